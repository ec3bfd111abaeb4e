"""Keeps what playing chains out has shown, so that chaining does not build on one that is refuted."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from math import inf

from loopfinder.graph.mana_balance import mana_of
from loopfinder.graph.net import Chain, Firing
from loopfinder.mechanics.bodies import Cards, each_card, union
from loopfinder.mechanics.transition import Transition, kind_of

Deeds = int  # a set of the things that cards do in chains, one bit each


def includes_any(whole: int, sets: Iterable[int]) -> bool:
    return not all(map((~whole).__and__, sets))


@dataclass
class Nogoods:
    """The graph promises too much. Where a chain has failed, so does every chain that is built on it."""

    proven: list[Cards] = field(default_factory=list)  # larger sets only add payoffs
    broken: list[Deeds] = field(default_factory=list)  # they do not come round, even with mana on credit
    short: dict[Deeds, float] = field(default_factory=dict)  # they do, but the graph must promise this much spare mana
    _bits: dict[Hashable, Deeds] = field(default_factory=dict)
    _known: dict[Transition, Deeds] = field(default_factory=dict)  # until there are more bits

    def note(self, chain: Chain, mana_lacking: float) -> None:
        """Note a chain that has failed. One that does not come round lacks more than any amount."""
        # Where further cards were there to pay for it, the fault may have been theirs.
        if mana_lacking == inf and chain.core == chain.texts:
            self.broken.append(self._suspected(chain.firing))
        else:
            self.short[self._suspected(chain.firing | chain.extra)] = _spare_mana(chain) + mana_lacking

    def deed(self, transition: Transition) -> Deeds:
        """Only a deed of some failed chain has a bit."""
        if (deed := self._known.get(transition)) is None:
            deed = self._known[transition] = self._bits.get(_deed(transition), 0)
        return deed

    def rules_out(self, chain: Chain) -> bool:
        known = includes_any(chain.cards, self.proven) or includes_any(self._deeds(chain.firing), self.broken)
        return known or self.is_short(chain)

    def is_broken(self, firing: Firing) -> bool:
        """Say whether no amount of mana would help."""
        deeds = self._deeds(firing)
        hopeless = (some for some, mana in self.short.items() if mana == inf)
        return includes_any(deeds, self.broken) or includes_any(deeds, hopeless)

    def is_short(self, chain: Chain) -> bool:
        """Say whether it promises too little more mana than a chain that it is built on."""
        deeds = self._deeds(chain.firing | chain.extra) if self.short else 0
        asked = [mana for some, mana in self.short.items() if deeds & some == some]
        return bool(asked) and _spare_mana(chain) < max(asked)

    def never_together(self, transitions: Iterable[Transition]) -> list[list[list[Transition]]]:
        """Give the broken chains that could be made of these: for each, the transitions of each of its deeds."""
        doing: dict[Deeds, list[Transition]] = {}
        for transition in transitions:
            doing.setdefault(self.deed(transition), []).append(transition)
        every = union(doing)
        return [[doing[deed] for deed in each_card(deeds)] for deeds in self.broken if every & deeds == deeds]

    def _deeds(self, firing: Firing) -> Deeds:
        return union(map(self.deed, firing))

    def _suspected(self, firing: Firing) -> Deeds:
        self._known.clear()
        return union(self._bits.setdefault(_deed(t), 1 << len(self._bits)) for t in firing)


def _deed(transition: Transition) -> Hashable:
    """Give what it does for a chain, whichever prop or token it does it with."""
    play = transition.play if isinstance(transition.play, str) else "cast"
    event, subject = transition.sees and kind_of(kind_of(transition.sees)), transition.pick and transition.pick[0]
    return transition.texts, transition.cards, play, event, subject


def _spare_mana(chain: Chain) -> int:
    made, paid = mana_of(chain.firing)
    return len(made) + len(mana_of(chain.extra)[0]) - len(paid)
