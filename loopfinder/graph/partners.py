"""Finds the cards that a loop's surplus could set off, and those that could set a loop off."""

from __future__ import annotations

from typing import NamedTuple

from loopfinder.graph.net import Chain, Net
from loopfinder.graph.surplus import Consumers, Surplus
from loopfinder.mechanics.bodies import Cards
from loopfinder.mechanics.transition import kind_of


class Partner(NamedTuple):
    cards: Cards  # just one
    harms: bool  # it could turn the loop into a win
    chosen: bool  # it takes a play of its own, so following the loop's steps will not use it
    chain: Chain  # with it


class Partners:
    def __init__(self, net: Net) -> None:
        self.net = net
        self.takers = Consumers(net.alive)
        # Cracking a Treasure is no choice to speak of.
        self.unchosen = Consumers(t for t in net.alive if not t.chosen or (t.makes and not t.cards))
        self.sinks = [transition for transition in net.alive if transition.pays and not transition.inputs]

    def of(self, chain: Chain, spare_mana: bool) -> list[Partner]:
        alone = Surplus.of(chain.firing, chain.cards, self.takers, room=1)
        unchosen = Surplus.of(chain.firing, chain.cards, self.unchosen, room=1)
        own, further = alone.fired, alone.further()
        sinks = self.sinks if spare_mana else []
        found = []
        for more in sorted({*further, *(sink.cards & ~chain.cards for sink in sinks)}):
            if more.bit_count() != 1:
                continue
            fed = {sink: 1 for sink in sinks if sink.cards & ~chain.cards == more}
            cards = chain.cards | more
            by_itself = unchosen.joined_by(more).fired
            by_choice = (Surplus.of(chain.firing | fed, cards, self.takers) if fed else alone.joined_by(more)).fired
            for fired, chosen in ((by_itself, False), (by_choice | fed, True)):
                new = [t for t, times in fired.items() if times > own.get(t, 0) and t.chosen <= chosen]
                plays = any(t.chosen and t.cards & more for t in new)
                yields = any(t.yields or t.makes for t in new)
                if (yields and plays >= chosen) or (chosen and plays and chain.cards.bit_count() == 1):
                    harms = any(transition.yields == "harm" for transition in new)
                    found.append(Partner(more, harms, chosen, Chain(cards, chain.firing, chain.extra | fired)))
        return found

    def starters(self, chain: Chain) -> list[Cards]:
        """Give cards that could set off, once, a chain of nothing but triggers."""
        if any(transition.chosen for transition in chain.firing):
            return []
        events = {transition.sees for transition in chain.firing}
        gentle = (t for t in self.net.spent if not any(kind_of(need) in ("on", "copy on") for need in t.needs))
        found = (transition.cards & ~chain.cards for transition in gentle if not events.isdisjoint(transition.gives))
        return [cards for cards in dict.fromkeys(found) if cards.bit_count() == 1]
