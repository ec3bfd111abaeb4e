"""Works out what some cards' text can notice. The engine keeps, and a position shows, no more history than that."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from loopfinder.game import marks
from loopfinder.game.marks import Mark
from loopfinder.oracle import ir
from loopfinder.value import Value


class WatchedHistory(Value):
    tallies: tuple[ir.On, ...]  # whoever does them
    marks: frozenset[Mark]
    restrictions: tuple[ir.Spend, ...]
    words: frozenset[str]  # all that any filter asks about
    events: frozenset[str]  # the kinds that anything watches for, with "dies"
    colors: str  # that any cost asks for, and first those that abilities ask for most
    counts_resolutions: bool
    takes_time: bool  # it makes extra combats or turns, so its lines may cross phases
    sees_bottom: bool = False  # of a library
    has_durations: bool = False  # "for as long as"
    merges: bool = False

    @classmethod
    def of(cls, cards: Iterable[ir.Card]) -> WatchedHistory:
        nodes = [node for card in cards for node in card.nodes]
        costs = [node.symbols for node in nodes if isinstance(node, ir.PayMana)]
        repeated = "".join(symbol for cost in costs for symbol in cost)
        costs += [node.cost or () for node in nodes if isinstance(node, ir.Face)]
        letters = {letter for cost in costs for symbol in cost for letter in symbol}
        filters = [node for node in nodes if isinstance(node, ir.Filter)]
        searching = {"action" for node in nodes if isinstance(node, ir.Rule) and node.name == "takes over searches"}
        return cls(
            tallies=tuple(dict.fromkeys(tallied(node) for node in nodes if isinstance(node, ir.Tally))),
            marks=frozenset(marks.named(node.name) for node in nodes if isinstance(node, ir.Marks)),
            restrictions=tuple(dict.fromkeys(node for node in nodes if isinstance(node, ir.Spend))),
            words=frozenset(word for node in filters for word in node.words | node.without),
            events=frozenset(_kind(node) for node in nodes if isinstance(node, ir.On)) | searching,
            colors="".join(sorted((one for one in "WUBRGC" if one in letters), key=repeated.count, reverse=True)),
            counts_resolutions=any(node is ir.RESOLVED for node in nodes),
            takes_time=any(isinstance(node, ir.ExtraCombat | ir.ExtraTurn) for node in nodes),
            sees_bottom=any(map(_minds_the_bottom, nodes)),
            has_durations=any(isinstance(node, ir.While) for node in nodes),
            merges=any(isinstance(node, ir.Merge) for node in nodes),
        )


def _minds_the_bottom(node: ir.Node) -> bool:
    return (
        node.bottom if isinstance(node, ir.Top) else isinstance(node, ir.Rule) and node.name == "draw from the bottom"
    )


def _kind(on: ir.On) -> str:
    return "dies" if on.kind == "move" and (on.to == "graveyard" or on.origin == "battlefield") else on.kind


@ir.per_node
def tallied(tally: ir.Tally) -> ir.On:
    return replace(tally.on, who=None)
