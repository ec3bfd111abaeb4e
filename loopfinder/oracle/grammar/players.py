"""Reads tests of one player, and what is counted or asked about several: "an opponent who has no cards in hand"."""

from typing import Any

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import PLAYER, at_least, cards_in, kind, narrow, none, rebuild, require, unzoned
from loopfinder.oracle.grammar.subjects import target
from loopfinder.oracle.parser import later_phrases, phrases

SUCH = ir.SUCH_PLAYER
Bound = tuple[Any, ir.Amount]
_SOME: Bound = (">=", 1)
_LIFE = ir.Stat("life", SUCH)
_HAND = ir.Count(cards_in("hand", SUCH))


def _controlled(what: ir.Filter) -> ir.Amount:
    require(what.zone == "battlefield")
    return ir.Count(narrow(what, kind(controller=SUCH)))


def _done(event: ir.EventKind, what: ir.Filter | None = None, **fields: Any) -> ir.Amount:
    """A tally knows no particular object, so it cannot set one aside."""
    require(what is None or (what.besides is None and not what.tests))
    return ir.Tally(ir.On(event, what, SUCH, **fields))


def _spells(spell: ir.Filter) -> ir.Amount:
    require("spell" in spell.words)
    return _done("cast", unzoned(spell))


def _damage(combat: tuple[str, ...]) -> ir.Amount:
    return ir.Tally(ir.On("damage", ir.PLAYERS, SUCH, detail=combat))


def _versus(op: Any, amount: ir.Amount, other: ir.Subject, margin: int = 0) -> ir.Condition:
    """Compare the player with another, or with each of several."""
    if other not in (ir.OPPONENTS, ir.PLAYERS):
        theirs = of_player(amount, other)
        return ir.Compare(amount, op, ir.Arithmetic("+", theirs, margin) if margin else theirs)
    require(op == ">" and not margin)
    most = ir.PerPlayer(other, amount, "greatest")
    if other == ir.OPPONENTS:
        return ir.Compare(amount, ">", most)
    return ir.All((at_least(amount, most), ir.Compare(ir.PerPlayer(other, at_least(amount, most)), "==", 1)))


def _leads(amount: ir.Amount) -> ir.Condition:
    return at_least(amount, ir.PerPlayer(ir.PLAYERS, amount, "greatest"))


def of_player(node: Any, who: ir.Subject) -> Any:
    """Give a test or an amount as it applies to one known player. A PerPlayer inside it asks about its own."""
    if isinstance(node, ir.PerPlayer):
        return node
    return who if node is SUCH else rebuild(node, lambda part: of_player(part, who))


phrases("more or less", {"more": ">", "(fewer|less)": "<"})
phrases("rival", {
    "you [do]": ir.YOU,
    "each opponent": ir.OPPONENTS,
    "each other player": ir.PLAYERS,
    "that player": PLAYER,
    "defending player": ir.DEFENDER,
})  # fmt: skip
phrases("holding", {
    "life": _LIFE,
    "card* in hand": _HAND,
    "<bare noun> in hand": lambda what: ir.Count(narrow(what, cards_in("hand", SUCH))),
    "<bare noun> in (their|your) graveyard": lambda what: ir.Count(narrow(what, cards_in("graveyard", SUCH))),
    "<counter> counter*": lambda counter: ir.Counters(counter, SUCH),
})  # fmt: skip
phrases("player test", {
    "(has|have) <how many> <holding>": lambda bound, amount: ir.Compare(amount, *bound),
    "(has|have) <more or less> <holding> than <rival>": _versus,
    "(has|have) at least <digits> more <holding> than you": lambda n, amount: _versus(">=", amount, ir.YOU, n),
    "(has|have) the most life or (is|are) tied for most life": _leads(_LIFE),
    "control* <how many> <noun>": lambda bound, what: ir.Compare(_controlled(what), *bound),
    "control* <more or less> <plural> than <rival>": lambda op, what, other: _versus(op, _controlled(what), other),
    "control* at least <digits> more <plural> than you": lambda n, what: _versus(">=", _controlled(what), ir.YOU, n),
    "control* the most <plural> or (is|are) tied for the most": lambda what: _leads(_controlled(what)),
    "own* a card in exile": at_least(ir.Count(cards_in("exile", SUCH))),
    "(is|are) poisoned": at_least(ir.Counters("poison", SUCH)),
    "(is|are) the monarch": at_least(ir.Marks("monarch", SUCH)),
    "[has|have] cast <how many> <noun> this turn": lambda bound, spell: ir.Compare(_spells(spell), *bound),
    "(didn't|hasn't) cast (a|an) <noun> this turn": lambda spell: none(_spells(spell)),
    "(drew|has drawn|have drawn) <how many> card* this turn": lambda bound: ir.Compare(_done("draw"), *bound),
    "discarded <how many> card* this turn": lambda bound: ir.Compare(_done("discard"), *bound),
    "[has|have] lost [<how many>] life this turn": lambda bound: ir.Compare(_done("lose life"), *(bound or _SOME)),
    "(was|were|has been|have been) dealt [<how many>] <damage> this turn":
        lambda bound, combat: ir.Compare(_damage(combat), *(bound or _SOME)),
    "had <how many> <noun> enter the battlefield under (their|your) control this turn":
        lambda bound, what: ir.Compare(_done("move", what, to="battlefield"), *bound),
    "played a land this turn": at_least(_done("play land")),
    "didn't play a land this turn": none(_done("play land")),
    "(doesn't|don't) control (a|an) <noun>": lambda what: none(_controlled(what)),
})  # fmt: skip
phrases("known player", {
    "you": ir.YOU,
    "(that player|the player|that opponent|they)": PLAYER,
    "defending player": ir.DEFENDER,
    "<possessor> controller": ir.ControllerOf,
    "target opponent": lambda: target(ir.OPPONENTS),
    "target player": lambda: target(ir.PLAYERS),
})  # fmt: skip
phrases("any player", {"(opponent*|of your opponents|your opponents)": ir.OPPONENTS, "player*": ir.PLAYERS})
# These come after the other rows, whose sums say more to whatever lays out props.
later_phrases("fact", lambda: {
    "<known player> <player test>": lambda who, test: of_player(test, who),
    "(a|an) <any player> <player test>": lambda among, test: at_least(ir.PerPlayer(among, test)),
    "a player other than you <player test>": lambda test: at_least(ir.PerPlayer(ir.OPPONENTS, test)),
    "no <any player> <player test>": lambda among, test: none(ir.PerPlayer(among, test)),
    "each <any player> <player test>": lambda among, test: none(ir.PerPlayer(among, ir.Not(test))),
    "you have more life than an opponent": at_least(ir.PerPlayer(ir.OPPONENTS, _versus("<", _LIFE, ir.YOU))),
    "you control fewer <plural> than each opponent": lambda what: none(
        ir.PerPlayer(ir.OPPONENTS, _versus("<=", _controlled(what), ir.YOU))
    ),
    "(a graveyard has <how many> cards in it|there are <how many> cards in a single graveyard)": lambda bound: at_least(
        ir.PerPlayer(ir.PLAYERS, ir.Compare(ir.Count(cards_in("graveyard", SUCH)), *bound))
    ),
    "a library has <how many> cards in it": lambda bound: at_least(
        ir.PerPlayer(ir.PLAYERS, ir.Compare(ir.Count(cards_in("library", SUCH)), *bound))
    ),
})  # fmt: skip
later_phrases("counted", lambda: {
    "<any player> (who|that) <player test>": ir.PerPlayer,
    "<any player> with <how many> <holding>":
        lambda among, bound, amount: ir.PerPlayer(among, ir.Compare(amount, *bound)),
    "graveyard* with <how many> cards in (it|them)":
        lambda bound: ir.PerPlayer(ir.PLAYERS, ir.Compare(ir.Count(cards_in("graveyard", SUCH)), *bound)),
    "<noun> (they've|that player has) cast this turn": lambda spell: of_player(_spells(spell), PLAYER),
    "<noun> your opponents have cast this turn": lambda spell: of_player(_spells(spell), ir.OPPONENTS),
    "card* (they've|that player has) drawn this turn": of_player(_done("draw"), PLAYER),
    "<counter> counter* <known player> (has|have)": ir.Counters,
    "<noun> you had enter the battlefield under your control this turn":
        lambda what: of_player(_done("move", what, to="battlefield"), ir.YOU),
    "<noun> (you|you've) created this turn": lambda what: of_player(_done("create", what), ir.YOU),
    "1 life you gained this turn": of_player(_done("gain life"), ir.YOU),
    "1 damage dealt to you this turn": of_player(_damage(()), ir.YOU),
    "(opponent*|player*) (being attacked|you're attacking)":
        ir.Count(ir.AttackedBy(ir.Filter(frozenset({"attacking"})))),
})  # fmt: skip
later_phrases("term", lambda: {
    "the greatest number of <plural> (a|an) <any player> controls":
        lambda what, among: ir.PerPlayer(among, _controlled(what), "greatest"),
    "the greatest number of cards an opponent has drawn this turn":
        ir.PerPlayer(ir.OPPONENTS, _done("draw"), "greatest"),
    "the number of cards in the hand of the opponent with the most cards in hand":
        ir.PerPlayer(ir.OPPONENTS, _HAND, "greatest"),
})  # fmt: skip
