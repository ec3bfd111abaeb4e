"""Finds the cards that could end a game without a loop, by how large their effects could be at most.

Like the rest of the graph, it may promise too much. It only decides what is worth playing out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from loopfinder.game.life import LETHAL_POISON
from loopfinder.game.meaning import ARITHMETIC
from loopfinder.game.table import LARGEST
from loopfinder.game.turn import HAND_SIZE
from loopfinder.mechanics.sizes import seen_by, sizes_of
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

Sizes = Counter[str]  # how much has been brought about, by the kind of event or of thing

_FLAGS = frozenset({"fetch", "gift", "copies"})  # these matter however small they are
_SINGLY = frozenset({"your draws", "their draws", "mill", "tokens"})  # while life comes and goes all at once


class Stakes(NamedTuple):
    """They describe the table, as far as it matters here."""

    life: int
    opponent_life: Sequence[int]
    library: int
    props: int = LARGEST  # the most that they could add to any one count
    x: int = 18  # the most that a line may pay for X


def could_end(cards: Sequence[ir.Card], stakes: Stakes) -> bool:
    """Say whether these cards come near enough, in any order, for an attack or a last point of damage to win."""
    orders = (cards, cards[::-1], [*cards[1::2], *cards[::2]])
    return any(_lethal(_through(order, stakes), stakes, slack=1) for order in orders)


def lethal_sets(cards: Sequence[ir.Card], stakes: Stakes, most: int) -> list[tuple[int, ...]]:
    """Give the smallest sets, by index, in which each card makes more of what the others did until that is lethal."""
    alone = {number: _after(card, Sizes(), stakes) for number, card in enumerate(cards) if sizes_of(card)}
    chains: list[tuple[tuple[int, ...], Sizes]] = [((number,), sizes) for number, sizes in alone.items()]
    found: dict[frozenset[int], None] = {}
    for _ in range(most - 1):
        longer = []
        for chain, sizes in chains:
            large = _large(sizes)
            for number in alone:
                if number in chain or large.isdisjoint(reads(cards[number])):
                    continue
                more = _after(cards[number], sizes, stakes)
                if not more - sizes - alone[number] or any(known <= {*chain, number} for known in found):
                    continue
                if _lethal(more, stakes) > max(_lethal(sizes, stakes), _lethal(alone[number], stakes)):
                    found[frozenset((*chain, number))] = None
                else:
                    longer.append(((*chain, number), more))
        chains = longer
    return [tuple(sorted(chain)) for chain in found if not any(other < chain for other in found)]


def large_alone(card: ir.Card, stakes: Stakes) -> set[str]:
    """Give the sizes of a card that another could make more of."""
    return _large(_after(card, Sizes(), stakes))


def _large(sizes: Sizes) -> set[str]:
    """Less than a new hand of anything is not worth building on."""
    return {name for name, size in sizes.items() if size >= HAND_SIZE or name in _FLAGS}


def _through(cards: Sequence[ir.Card], stakes: Stakes) -> Sizes:
    sizes = Sizes()
    for card in cards:
        sizes = _after(card, sizes, stakes)
    return sizes


def _lethal(sizes: Sizes, stakes: Stakes, slack: int = 0) -> int:
    """Give two for a win outright, one for a player beaten."""
    harm = sizes["damage"] + sizes["lose life"] + slack
    decked = sizes["mill"] + sizes["their draws"] >= stakes.library
    poison = sizes["poison"] + (sizes["damage"] if sizes["infect"] else 0)
    beaten = harm >= min(stakes.opponent_life) or decked or poison >= LETHAL_POISON or bool(sizes["lose game"])
    return 2 if sizes["win game"] else int(beaten)


def _after(card: ir.Card, before: Sizes, stakes: Stakes) -> Sizes:
    sizes = before.copy()
    last = 0
    for outcome in sizes_of(card):
        bound = _Bound(sizes, stakes, outcome.cause, last)
        if all(map(bound.could_hold, outcome.conditions)):
            size = bound.of(outcome.amount) * bound.times(outcome.amount) * bound.of(outcome.times)
            sizes[outcome.gives] += max(0, size)
            last = size * (len(stakes.opponent_life) if outcome.to_all else 1)
    return +sizes


class _Bound(NamedTuple):
    """It gives the most that amounts could be."""

    sizes: Sizes
    stakes: Stakes
    cause: tuple[str, ...]
    last: int  # what the effect before did

    def happened(self, names: tuple[str, ...]) -> int:
        if names == ("combat damage",):
            return LARGEST - 1  # that a line without a loop may deal
        return max(1, sum(self.sizes[name] for name in names))

    def times(self, amount: ir.Amount) -> int:
        singly = not _SINGLY.isdisjoint(self.cause) and ir.THAT_MUCH not in _nodes(amount)
        return self.happened(self.cause) if singly else 1

    def of(self, amount: ir.Amount) -> int:
        sizes, stakes = self.sizes, self.stakes
        match amount:
            case int():
                return amount
            case ir.Arithmetic("-", left, right):
                return self.of(left) - (right if isinstance(right, int) else 0)
            case ir.Arithmetic(op, left, right):
                return ARITHMETIC[op](self.of(left), self.of(right))
            case ir.Stat("life", ir.YOU):
                return stakes.life + stakes.props + sizes["gain life"]
            case ir.Stat("life"):
                return max(stakes.opponent_life)
            case ir.Stat("power" | "toughness"):
                return max(stakes.props, sizes["power"] + sizes["counters"])
            case ir.Count(ir.Filter(zone="library")):
                return stakes.library
            case ir.Count(ir.Filter() as wanted):
                there = (stakes.props if is_plain(wanted) else 0) + sum(sizes[name] for name in _counted_by(wanted))
                return there if all(map(self.could_grow_to, wanted.tests)) else 0
            case ir.Namesakes(ir.Filter() as wanted):
                return 1 + sum(sizes[name] for name in _counted_by(wanted))
            case ir.Counters():
                return stakes.props + sizes["counters"]
            case ir.Tally(on):
                return self.happened(seen_by(on))
            case ir.Marks():
                return 1
        known: dict[ir.Amount, int] = {
            ir.X: stakes.x,
            ir.THAT_MUCH: self.happened(self.cause),
            ir.THIS_WAY: self.last or stakes.props,
            ir.STARTING_LIFE: stakes.life,
            ir.NAMESAKES_CAST: int(bool(sizes["fetch"]) or sizes["your library"] >= HAND_SIZE),
        }
        return known.get(amount, stakes.props) if isinstance(amount, ir.Variable) else stakes.props

    def could_grow_to(self, test: ir.Node) -> bool:
        match test:
            case ir.Compare(ir.Stat("power" | "toughness"), ">" | ">=", int() as least):
                return self.stakes.props + self.sizes["power"] + self.sizes["counters"] >= least
        return True

    def could_hold(self, condition: ir.Condition) -> bool:
        match condition:
            case ir.All(parts):
                return all(map(self.could_hold, parts))
            case ir.Compare(left, _, right) if any(map(_is_library, (left, right))):
                return self.sizes["your library"] >= self.stakes.library - self.stakes.props
            case ir.Compare(left, ">" | ">=", int() as least):
                return self.of(left) >= least
        return True


def is_plain(wanted: ir.Filter) -> bool:
    """Props could fit it. There is no Treasure without its ability, and no prop has a card's name."""
    return wanted.words.isdisjoint(words.ARTIFACT_TYPES) and not any(isinstance(t, ir.Shares) for t in wanted.tests)


def _is_library(amount: ir.Amount) -> bool:
    return isinstance(amount, ir.Count) and isinstance(amount.of, ir.Filter) and amount.of.zone == "library"


def _nodes(amount: ir.Node | int) -> tuple[ir.Node, ...]:
    return () if isinstance(amount, int) else amount.nodes


def _counted_by(wanted: ir.Filter) -> tuple[str, ...]:
    if wanted.zone == "battlefield":
        kinds = wanted.words & words.ARTIFACT_TYPES or wanted.words
        return ("copies", *(f"tokens: {word}" for word in sorted(kinds)[-1:]))
    yours = wanted.owner is ir.YOU
    if wanted.zone == "hand":
        return ("your draws" if yours else "their draws",)
    return ("mill",) if wanted.zone == "graveyard" and not yours else ()


@ir.per_node
def reads(card: ir.Card) -> frozenset[str]:
    """Give the sizes that its own depend on."""
    found: set[str] = set()
    for outcome in sizes_of(card):
        found.update(outcome.cause)
        for node in (node for part in (outcome.amount, *outcome.conditions) for node in _nodes(part)):
            match node:
                case ir.Count(ir.Filter(zone="library")) | ir.NAMESAKES_CAST:
                    found |= {"your library", "fetch"}
                case ir.Count(ir.Filter() as wanted) | ir.Namesakes(ir.Filter() as wanted):
                    found.update(_counted_by(wanted))
                case ir.Stat(name):
                    found |= {"gain life"} if name == "life" else {"power", "counters"}
                case ir.Counters():
                    found.add("counters")
                case ir.Tally(on):
                    found.update(seen_by(on))
    return frozenset(found)
