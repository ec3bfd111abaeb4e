"""Says what a line takes for granted about unknown cards, which are of no type, and about what opponents have."""

from __future__ import annotations

from collections.abc import Iterable

from loopfinder.game.doubts import Unsure
from loopfinder.game.objects import BLANK, YOU, Context, GameObject
from loopfinder.game.state import Game
from loopfinder.oracle import ir

NOTHING_MORE = "Opponents have no other cards in hand or on the battlefield that would be counted."
_LAND = frozenset({"land"})


class NoSuchCard(str):
    """The fact that your library turns up no card of some types, as a sentence."""

    kinds: frozenset[str]
    card: str  # that asks

    @classmethod
    def of(cls, kinds: frozenset[str], asker: GameObject) -> NoSuchCard:
        fact = cls(f"Your library turns up no {' '.join(sorted(kinds))} card.")
        fact.kinds, fact.card = kinds, asker.face.name
        return fact


def mind_nonland(game: Game, context: Context, wanted: ir.Subject | None, found: Iterable[GameObject | None]) -> None:
    """An unknown card passes for "nonland". Of yours that is a fact to state, and of an opponent's a doubt."""
    if not isinstance(wanted, ir.Filter) or "land" not in wanted.without:
        return
    for card in found:
        if card and card.face is BLANK and card.kind == "card":
            if card.owner == YOU:
                game.assume(NoSuchCard.of(_LAND, context.source))
            else:
                game.doubt(context.source, Unsure.OPPONENT_HAND if card.zone == "hand" else Unsure.OPPONENT_LIBRARY)


def mind_holdings(game: Game, asked: ir.Node) -> None:
    """At the table an opponent has only what is listed, which is a fact to state if it is counted."""
    if _counts_holdings(asked):
        game.assume(NOTHING_MORE)


def mind_short_hands(game: Game, context: Context, discarded: ir.Subject) -> None:
    """The same goes for an opponent who has too few cards to discard, where the text asks how that went."""
    theirs = isinstance(discarded, ir.Choose) and discarded.chooser is not ir.YOU
    if theirs and any(node in (ir.THIS_WAY, ir.IT, ir.Did()) for node in context.source.face.nodes):
        game.assume(NOTHING_MORE)


@ir.per_node
def _counts_holdings(asked: ir.Node) -> bool:
    counted = [node.of for node in asked.nodes if isinstance(node, ir.Count) and isinstance(node.of, ir.Filter)]
    theirs = [one for one in counted if (one.controller or one.owner) in (ir.EACH, ir.SUCH_PLAYER)]
    return any(one.zone in ("hand", "battlefield") for one in theirs)
