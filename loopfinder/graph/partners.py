"""The cards that a loop's surplus could set off."""

from __future__ import annotations

from typing import NamedTuple

from loopfinder.graph.bodies import Cards
from loopfinder.graph.chains import Chain, Net


class Partner(NamedTuple):
    cards: Cards  # just one
    harms: bool  # it could turn the loop into a win
    chosen: bool  # it takes a play of its own, so following the loop's steps will not use it


def partners(net: Net, chain: Chain, spare_mana: bool) -> list[Partner]:
    own, further = net.follow_on(chain, chain.cards)
    sinks = [t for t in net.alive if t.pays and not t.inputs] if spare_mana else []
    found = []
    for more in sorted({*further, *(sink.cards & ~chain.cards for sink in sinks)}):
        if more.bit_count() != 1:
            continue
        fed = {sink: 1 for sink in sinks if sink.cards & ~chain.cards == more}
        cards = chain.cards | more
        by_itself, _ = net.follow_on(chain, cards, net.unchosen)
        by_choice, _ = net.follow_on(chain._replace(firing=chain.firing | fed), cards)
        for fired, chosen in ((by_itself, False), (by_choice | fed, True)):
            new = [t for t, times in fired.items() if times > own.get(t, 0) and t.chosen <= chosen]
            if any(t.yields or t.makes for t in new) and (not chosen or any(t.chosen and t.cards & more for t in new)):
                found.append(Partner(more, any(t.yields == "harm" for t in new), chosen))
            elif chosen and chain.cards.bit_count() == 1 and any(t.chosen for t in new):
                found.append(Partner(more, False, True))
    return found
