"""Invented cards, and a table at which to play them move by move."""

from itertools import count

from loopfinder.analysis.card_set import find
from loopfinder.game import layers, moves, table, zones
from loopfinder.game.objects import BLANK, Context, GameObject, Illegal, Mana
from loopfinder.game.settle import settle
from loopfinder.game.state import Game
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.oracle import compile_card, ir, unread
from loopfinder.search import start
from loopfinder.sources import OracleCard, OracleFace

ME, FOE = "you", "opponent"  # as choices
_serial = count(1)


def face(text="", types="Creature — Ox", cost="{0}", size="1/1", name=None):
    power, toughness = size.split("/") if "Creature" in types or "Vehicle" in types else (None, None)
    colors = tuple(color for color in "WUBRG" if color in cost)
    loyalty = "3" if "Planeswalker" in types else None
    return OracleFace(name or f"Card{next(_serial)}", cost, types, text, power, toughness, loyalty, colors)


def card_of(*faces, layout="normal", whole=True):
    compiled = compile_card(OracleCard(" // ".join(one.name for one in faces), faces, layout))
    assert not (whole and unread(compiled)), unread(compiled)
    return compiled


def card(*printed, whole=True, **more):
    return card_of(face(*printed, **more), whole=whole)


def relic(text, **more):
    return card(text, "Artifact", **more)


def instant(text, **more):
    return card(text, "Instant", **more)


def proven(*cards):
    """What the search proves with all of these cards, as the results of each loop."""
    loops = find(start.pieces_of(cards), table.Table(), 250).loops
    return [set(loop.replay.gains) for loop in loops if len(loop.pieces) == len(cards) and not loop.doubts]


class Table:
    """Mana is on credit unless `mana` gives a pool. Each action takes the choices to make, in order."""

    def __init__(self, *mine, theirs=(), mana=None, life=40, opponents=1, deck=20, unknown=BLANK, **elsewhere):
        cards = [*mine, *theirs, *(one for zone in elsewhere.values() for one in zone)]
        game = self.game = Game.new(WatchedHistory.of(cards), (life,) * (opponents + 1), deck)
        game.put(game.zone("library")[0].but(face=unknown))
        game.on_credit, game.pool = mana is None, tuple(map(Mana, mana or ""))
        for zone, there in elsewhere.items():
            for number, one in enumerate(there):
                self._add(one, zone, 0, depth=len(there) - number if zone == "library" else 0)
        for seat, there in enumerate((mine, theirs)):
            for one in there:
                thing = self._add(one, "hand", seat)
                for new in zones.move(game, Context(thing, seat), [thing], "battlefield"):
                    game.put(game.now(new).but(sick=False))
        game.triggers, game.tallies, game.log = (), (0,) * len(game.tallies), []
        settle(game)
        self.log = []

    def _add(self, one, zone, seat, depth=0):
        front = one.faces[0]
        thing = GameObject(0, front.name, zone, front, "card", seat, seat, one, True, zone == "command", depth=depth)
        return self.game.add(thing)

    def __getitem__(self, wanted):
        """The newest object that is this card, or has this name."""
        return [thing for thing in self.game.objects.values() if _is(thing, wanted)][-1]

    def count(self, word, zone="battlefield"):
        return sum(t.count for t in self.game.zone(zone) if t.owner == 0 and layers.has(self.game, t, word))

    def size(self, wanted):
        return layers.size(self.game, self[wanted])

    def has(self, wanted, word):
        return layers.has(self.game, self[wanted], word)

    @property
    def life(self):
        return [self.game.objects[seat].life for seat in self.game.seats]

    @property
    def paid(self):
        return sum(len(event.paid) for event in self.log)

    @property
    def made(self):
        return sum(len(event.made) for event in self.log)

    def use(self, wanted, *choices, saying="", hold=False):
        """Activate, cast or play it, and unless `hold` let the stack run out."""
        offered = [move for move in moves.moves_of(self.game, self[wanted]) if saying in move.name]
        if not offered:
            raise Illegal("there is no such move")
        choices = list(choices)
        self._play(offered[0], choices)
        return self if hold else self.resolve(*choices)

    def can(self, wanted, *choices, **how):
        game, log = self.game, list(self.log)
        try:
            self.use(wanted, *choices, **how)
        except Illegal:
            return False
        finally:
            self.game, self.log = game, log
        return True

    def resolve(self, *choices, most=200):
        choices = list(choices)
        for _ in range(most):
            if self.game.stack and not self.game.over:
                self._play(moves.resolution(self.game), choices)
        return self

    def until(self, step, *choices):
        """Pass priority until a step in which you get it."""
        while True:
            self._play(moves.Move("advance"), list(choices))
            self.resolve(*choices)
            if self.game.step == step or self.game.over:
                return self

    def _play(self, move, choices):
        def chooser(game, question):
            options, picked = list(question.options), []
            if choices and choices[0] is None and not question.least:
                return choices.pop(0) or []
            while choices and len(picked) < question.most and (fit := [o for o in options if _is(o, choices[0])]):
                choices.pop(0)
                picked.append(options.pop(options.index(fit[0])))
            return picked + options[: max(0, (question.least if picked else question.most) - len(picked))]

        self.game = moves.play(self.game, move, chooser)
        self.log += self.game.log


def _is(option, wanted):
    if not isinstance(option, GameObject):
        return type(option) is type(wanted) and option == wanted
    if isinstance(wanted, ir.Card):
        return option.card is wanted
    return wanted in (option.label, option.face.name)
