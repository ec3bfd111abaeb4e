"""Lists the links that could still meet a need of a chain, given the cards that it has."""

from __future__ import annotations

from loopfinder.graph.links import Link, Links
from loopfinder.mechanics.bodies import Cards


class Givers:
    """They serve chains of at most `size` cards that have none of the `proven` sets in them."""

    def __init__(self, links: Links, size: int, proven: list[Cards]) -> None:
        self.links, self.size, self.proven = links, size, proven
        self.done: set[Link] = set()  # those whose every chain has been found
        self.known: dict[Cards, dict[int, list[Link]]] = {}  # the answers of `of`
        self._live = list(links.givers)  # those that are not done
        self._left = [len(givers) for givers in links.givers]
        self._completions: dict[Cards, tuple[Cards, list[Cards]]] = {}

    def of(self, resource: int, cards: Cards) -> list[Link]:
        if len(live := self._live[resource]) > self._left[resource]:
            live = self._live[resource] = [giver for giver in live if giver not in self.done]
        outside, room, found = ~cards, self.size - cards.bit_count(), []
        if not room:
            for giver in live:
                if not giver.cards & outside:
                    found.append(giver)
            return found
        last_cards, rests = self._completions.get(cards) or self._to_complete(cards, room)
        for giver in live:
            more = giver.cards & outside
            if more & (last_cards | giver.barred) or more.bit_count() > room:
                continue
            if not (rests and more & more - 1 and _has_one_of(more, rests)):
                found.append(giver)
        return found

    def _to_complete(self, cards: Cards, room: int) -> tuple[Cards, list[Cards]]:
        """Give what these cards lack of a proven set: the single cards, and the rests of several."""
        last_cards, rests = 0, []
        for some in self.proven:
            if (lacked := (rest := some & ~cards).bit_count()) <= 1:
                last_cards |= rest or ~cards
            elif lacked <= room:
                rests.append(rest)
        return self._completions.setdefault(cards, (last_cards, rests))

    def retire(self, seed: Link) -> None:
        """Take a seed out, with whatever nothing else could renew."""
        leaving = [seed]
        while leaving:
            if (link := leaving.pop()) not in self.done:
                self.done.add(link)
                for resource in link.gains:
                    self._left[resource] -= 1
                    if not self._left[resource]:
                        leaving += self.links.dependants[resource]
        self.known.clear()


def _has_one_of(cards: Cards, sets: list[Cards]) -> bool:
    return any(some & cards == some for some in sets)
