"""Certificates that are written by hand, about invented cards. No search has a part in them."""

from loopfinder.check.encoding import from_json
from loopfinder.check.proof import prove, verify

OPPONENT = {"label": "next opponent", "zone": "table"}
ADVANCE = {"do": "advance"}


def ability(card, index=0):
    return {"card": card.name, "index": index}


def it(card, zone="battlefield", **more):
    return {"label": card.name, "zone": zone, **more}


def on_stack(card, index=0):
    return it(card, "stack", ability=ability(card, index))


def choice(topic, card, *answers, index=0, **more):
    key = "picks" if answers and isinstance(answers[0], dict) else "values"
    return {"topic": topic, "asked_by": card and ability(card, index), key: list(answers), **more}


def activate(card, index=0, *choices, **more):
    return {"do": "activate", "what": it(card), "ability": ability(card, index), "choices": list(choices), **more}


def resolve(card, index=0, *choices):
    return {"do": "resolve", "on": on_stack(card, index), "choices": list(choices)}


def use(card, index=0, *choices):
    return [activate(card, index, *choices), resolve(card, index)]


def cast(card, zone, *choices):
    return [
        {"do": "play", "what": it(card, zone), "choices": list(choices)},
        {"do": "resolve", "on": it(card, "stack")},
    ]


def event(name):
    return {"do": "event", "event": name}


class Written:
    """A certificate with its cards. `places` has the zones of those that do not start on the battlefield."""

    def __init__(self, cards, moves, setup=(), places=None, others=(), start=None, **more):
        self.cards = {card.name: card for card in (*cards, *others)}
        zones = {card.name: zone for card, zone in (places or {}).items()}
        pieces = [
            {"card": card.name, "label": card.name, "zone": zones.get(card.name, "battlefield")} for card in cards
        ]
        pieces = [piece | {"commander": piece["zone"] == "command"} for piece in pieces]
        start = {"pieces": pieces} | (start or {})
        self.json = {"version": 1, "cards": [*self.cards], "start": start, "setup": [*setup], "pass": [*moves]}
        self.json |= {"claim": {}} | more

    def proof(self):
        return prove(from_json(self.json), self.cards)

    @property
    def verdict(self):
        claim = self.proof().claim
        return claim.loop_class, claim.outcome, claim.iterations

    def claiming(self, loop_class, outcome, iterations=None):
        claim = {"class": loop_class, "outcome": outcome, "iterations": iterations}
        return verify(self.json | {"claim": claim}, self.cards.__getitem__)
