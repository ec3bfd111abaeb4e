"""These rows are for life totals, and for winning and losing the game."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.mechanics.bodies import MANY
from loopfinder.mechanics.events import of_players, of_you
from loopfinder.mechanics.registry import Hint, Size, responds_to, sized, told, unwatched, unwired, watches, wires
from loopfinder.mechanics.resources import least, most, to_players, whom
from loopfinder.mechanics.sizes import EVERYONE
from loopfinder.mechanics.wiring import Site, Wiring
from loopfinder.oracle import ir

unwired(ir.SetLife, ir.ExchangeLife, because="A second time it changes nothing, or undoes the first.")
unwired("no loss at zero life", "damage leaves 1 life", because="The graph does not count small losses of life.")
watches("gain life")(of_you)
watches("lose life")(of_players)
unwatched("lose game", "win game", because="It happens only once to each player.")
told("win game", words="you win the game")


@wires(ir.GainLife, Hint.HARMLESS)
def gain_life(at: Site, effect: ir.GainLife) -> None:
    at.main.give("gain life")
    # An amount that varies is taken to be enough for any payment.
    at.main.give("life", count=most(effect.amount) if isinstance(effect.amount, int) else _dearest(at.wiring))
    at.gains()


def _dearest(wiring: Wiring) -> int:
    return max([MANY, *(least(loss.amount) for _, loss in wiring.bodies.having(ir.LoseLife))])


@sized(ir.GainLife)
def life_gained(effect: ir.GainLife) -> Iterator[Size]:
    yield Size("gain life", effect.amount)


@wires(ir.LoseLife, Hint.HARMS | Hint.ELIMINATES | Hint.DISPLACES | Hint.SAME_TARGET | Hint.HARMLESS)
def lose_life(at: Site, effect: ir.LoseLife) -> None:
    if at.cost and least(effect.amount) >= MANY:  # any less can simply be spent, many times over
        at.main.need("life", least(effect.amount))
    to_players(at.main, effect.who, "lose life")
    if "opponent" in whom(effect.who):
        at.harms()


@sized(ir.LoseLife)
def life_lost(effect: ir.LoseLife) -> Iterator[Size]:
    if effect.who is not ir.YOU:
        yield Size("lose life", effect.amount, to_all=effect.who in EVERYONE)


@responds_to("lose life")
def losses_seen(on: ir.On) -> tuple[str, ...]:
    return () if ir.YOU in (on.what, on.who) else ("damage", "lose life")


@sized(ir.SetLife)
def life_set(effect: ir.SetLife) -> Iterator[Size]:
    yield Size("gain life", ir.Arithmetic("-", effect.amount, 1))
    if effect.who is not ir.YOU:
        yield Size("lose life", ir.Arithmetic("-", ir.Stat("life", effect.who), effect.amount))


@wires(ir.Win)
def win(at: Site, effect: ir.Win) -> None:
    at.harms()


@wires(ir.Lose, Hint.HARMS | Hint.ELIMINATES)
def lose(at: Site, effect: ir.Lose) -> None:
    at.harms()


@sized(ir.Win)
def game_won(effect: ir.Win) -> Iterator[Size]:
    yield Size("win game")


@sized(ir.Lose)
def game_lost(effect: ir.Lose) -> Iterator[Size]:
    if effect.who is ir.YOU:  # for whoever is given the card
        yield Size("lose game", ir.Arithmetic("-", ir.THAT_MUCH, 1), ("gift",))
    else:
        yield Size("lose game")
