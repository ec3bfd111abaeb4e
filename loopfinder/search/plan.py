"""Reads the plays and choices that a chain of the graph calls for, which a search tries first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from loopfinder.game.moves import Move
from loopfinder.game.objects import Event, GameObject
from loopfinder.game.state import Question
from loopfinder.game.table import TAP_FOR_ANY, plain
from loopfinder.graph.net import Chain, Firing
from loopfinder.mechanics.bodies import Body
from loopfinder.mechanics.hints import taps_for_mana
from loopfinder.mechanics.props import Prop, Use
from loopfinder.mechanics.transition import BEARER, Resource
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import BASIC_LAND_TYPES
from loopfinder.value import Value

_PROP = ""  # in place of a name
_OF_TURNS = ("attack", "extra combat", "extra turn")
_ZONES = {"on": "battlefield", "enters": "battlefield", "copy on": "battlefield", "dies": "graveyard"}
_ZONES |= {zone: zone for zone in ("graveyard", "hand", "exile", "library")}
_ZONES |= {"linked": "exile", "top": "library", "bottom": "library"}


class Plan(Value):
    plays: Counter[str]  # in a pass: abilities by their text, and spells by their name
    picks: dict[int, set[str]]  # by the key of a subject
    zones: dict[str, set[str]]  # that each card or token goes to
    faces: set[str]  # whose text it uses
    harms: bool  # it could end the game
    gains: bool  # it could pile something up
    uses_props: bool
    mills_you: bool  # to pay with cards from the graveyard
    energy: int  # the most that it pays at once
    pays_mana: bool
    taps_lands: bool  # plain ones
    takes_time: bool  # a pass has a combat or a turn of its own
    props: tuple[Prop, ...]  # those that it casts, or needs several of
    is_all_triggers: bool  # it makes no play but to pay for one, so something has to set it off
    buries_a_commander: bool  # and takes it back from the graveyard, so it must not go to the command zone

    @classmethod
    def of(cls, chain: Chain) -> Plan:
        def name(body: Body) -> str:
            return _PROP if body.prop or body.cards & ~chain.cards else body.face.name

        firing = chain.extra | chain.firing
        needs = [need for transition in firing for need in transition.needs]
        held = {one.copies for one in firing} - {one.casts for one in firing} - {None}
        takes_turns = any(transition.sees == "turn" or "turn" in transition.gives for transition in firing)
        cast = dict.fromkeys(one.casts.face for one in firing if one.casts and one.casts.prop)
        spells = (Prop(plain(face.words, cost=face.cost), 1, "hand", use=Use.HOST) for face in cast)
        is_all_triggers = all(not one.play or one.play == TAP_FOR_ANY.text for one in chain.firing)
        faces = {transition.label for transition in firing if transition.texts}
        plan = cls(
            plays=Counter(),
            picks={},
            zones={},
            faces=faces,
            harms=any(transition.yields == "harm" for transition in firing),
            gains=any(transition.yields or transition.makes for transition in firing),
            uses_props=bool(held) or "fuel" in needs or "card" in needs or _acts_on_props(chain),
            mills_you="fuel" in needs,
            energy=max(transition.needs.get("energy", 0) for transition in firing),
            pays_mana=any(transition.pays for transition in firing),
            taps_lands=takes_turns or any(map(_is_a_plain_land, needs)),
            takes_time=takes_turns or any(transition.sees == "combat" for transition in firing),
            props=(*spells, *_several(firing, is_all_triggers)),
            is_all_triggers=is_all_triggers,
            buries_a_commander=any(map(_is_a_buried_commander, needs)),
        )
        for transition, times in firing.items():
            if play := transition.play:
                plan.plays[play if isinstance(play, str) else name(play)] += times
            if transition.pick:
                plan.picks.setdefault(transition.pick[0], set()).add(name(transition.pick[1]))
            for resource in transition.gives:
                if isinstance(resource, tuple) and resource[0] in _ZONES and isinstance(resource[-1], Body):
                    plan.zones.setdefault(name(resource[-1]), set()).add(_ZONES[resource[0]])
        for spell in filter(None, held):  # it is cast once, and stays on the stack
            plan.plays[name(spell)] += 1
            plan.zones[name(spell)] = {"hand"}
        for key, body in filter(None, (transition.pick for transition in firing)):
            if _is_a_stray_token(body, firing):
                plan.picks[key] |= {_PROP, *(faces - plan.zones.keys())}
        return plan

    def calls_for(self, move: Move) -> bool:
        assert move.thing
        if move.ability:
            by_its_type = taps_for_mana(move.ability) and not move.thing.face.words.isdisjoint(BASIC_LAND_TYPES)
            return move.name in self.plays or (by_its_type and TAP_FOR_ANY.text in self.plays)
        return (move.face.name if move.face and move.thing.named else _PROP) in self.plays

    def choices(self, question: Question) -> list[GameObject] | None:
        """Give those of a question's objects that it would choose, or None if it has no view."""
        if not question.about and question.topic != "host":
            return None
        keys = _subjects(question.about) if question.about else [BEARER]
        names = {name for key in keys for name in self.picks.get(key, ())}
        if not names or not isinstance(question.options[0], GameObject):
            return None
        return [thing for thing in question.options if thing.kind != "player" and not names.isdisjoint(_names(thing))]

    def picks_for(self, mode: ir.Node) -> bool:
        """Say whether it chooses an object for something in this mode."""
        return any(isinstance(node, ir.Target | ir.Choose) and node.key in self.picks for node in mode.nodes)

    def milestones(self, log: Iterable[Event]) -> dict[Hashable, int]:
        """Give the events that are part of a pass, each with how often a pass has it."""
        found: dict[Hashable, int] = {}
        for event in log:
            if event.kind == "use" and event.what:
                play = event.detail or (event.what.face.name if event.what.named else _PROP)
                if play in self.plays:
                    found[play] = self.plays[play]
            elif event.kind in _OF_TURNS:
                found[event.kind] = 1
            piece = event.what if event.kind == "move" and event.what and event.what.named else None
            if piece and any(event.to in self.zones.get(name, ()) for name in _names(piece)):
                found[piece.label, event.to] = 1
        return found


def _acts_on_props(chain: Chain) -> bool:
    picks_a_prop = any(one.pick[1].prop for one in (*chain.firing, *chain.extra) if one.pick)
    needs_a_first_token = any(one.serves and one.pick and not one.pick[1].is_card for one in chain.firing)
    return chain.has_extras or picks_a_prop or needs_a_first_token


def _several(firing: Firing, is_all_triggers: bool) -> Iterator[Prop]:
    """Two of a kind can take turns, where one pays and the other is aimed at. Triggers need their first tokens."""
    picks = {one.pick: one for one in firing if one.pick and one.pick[0] != BEARER and "creature" in one.pick[1].words}
    for (_, body), one in picks.items():
        if body.prop and one.serves and any(other is body and not t.serves for (_, other), t in picks.items()):
            yield Prop(plain(body.face.words), 2)
        elif not body.is_card and is_all_triggers:
            yield Prop(body.face, 2, token=True)


def _is_a_stray_token(body: Body, firing: Firing) -> bool:
    """The graph takes any token to be there. Where a pass neither makes nor moves it, whatever stays will do."""
    return not body.is_card and not any(("enters", body) in one.gives or ("on", body) in one.needs for one in firing)


def _is_a_plain_land(need: Resource) -> bool:
    match need:
        case ("untapped", Body(prop=True) as body):
            return "land" in body.face.words
    return False


def _is_a_buried_commander(need: Resource) -> bool:
    match need:
        case ("graveyard", Body() as body):
            return "commander" in body.words
    return False


@ir.per_node
def _subjects(about: ir.Node) -> list[int]:
    keys = [node.key for node in about.nodes if isinstance(node, ir.Subject)]
    return [*keys, BEARER] if isinstance(about, ir.Attach | ir.Select | ir.Lasting | ir.Pair) else keys


def _names(thing: GameObject) -> tuple[str, ...]:
    return (thing.face.name, thing.label if thing.named else _PROP)
