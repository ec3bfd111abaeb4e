"""Says how soon a deck has a win."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from os import PathLike

from loopfinder.analysis.odds.games import MARGIN, Games
from loopfinder.analysis.odds.goals import Goal
from loopfinder.analysis.odds.seen import chances_of_seeing
from loopfinder.analysis.odds.shuffles import GAMES, HAND, Card, Shuffles
from loopfinder.api.deck import analyze
from loopfinder.api.deck_results import Chance, Linchpin, Odds, TurnOdds
from loopfinder.api.families import Family, families
from loopfinder.api.lines import lines_of
from loopfinder.api.results import Analysis, Combo
from loopfinder.api.table import deck_given
from loopfinder.decks import Deck
from loopfinder.oracle import compile_cards
from loopfinder.sources import Pool

TURNS = 10
PLACES = 4  # after the decimal point

LEFT_OUT = (
    "opponents, and whatever turns on them",
    "mana, card draw and tutors that take a condition, a sacrifice or a repeated activation",
    "cost reductions",
    "how a card gets into your graveyard",
    "the event that sets a loop off",
)


def odds(deck: Deck | str | PathLike[str], *, effort: int = 1, pool: Pool | None = None) -> Odds:
    """The chance of having seen the cards of a proven win, and of being ready to start it, by each turn."""
    deck = deck_given(deck, pool)
    return odds_of(deck, analyze(deck, effort=effort, catalog=False))


def odds_of(deck: Deck, analysis: Analysis) -> Odds:
    """Give the odds of a deck that has been analyzed, with no further search."""
    chances, proven = Chances(deck), [combo for combo in analysis.combos if combo.status == "proven"]
    wins = [line for line in lines_of(proven) if line.outcome == "win"]
    goals, games = chances.goals(wins), chances.games(TURNS)
    won = games.played(goals)
    uses = Counter(card for line in wins for card in dict.fromkeys(line.cards))
    falls = {card: games.lost_without(card, goals, won) for card in uses}
    seen = chances.of_seeing(wins, [HAND + turn for turn in range(1, TURNS + 1)])
    cards = chances.shuffles.cards
    return Odds(
        title=deck.title,
        turns=tuple(
            TurnOdds(turn=turn, seen=chance, ready=_share(sum(ready.turn <= turn for ready in won.values())))
            for turn, chance in enumerate(seen, 1)
        ),
        wins=chances.of_wins(proven),
        linchpins=tuple(
            Linchpin(card=card, ready=_share(len(won) - falls[card]), fall=_share(falls[card]))
            for card in sorted(falls, key=lambda card: (-falls[card], -uses[card], card))
        ),
        games=GAMES,
        margin=round(MARGIN, PLACES),
        lands=sum(card.land is not None for card in cards),
        ramp=_named(cards, lambda card: card.use and (card.use.ramps or card.use.burst)),
        draw=_named(cards, lambda card: card.use and card.use.digs),
        tutors=_named(cards, lambda card: card.use and card.use.finds),
        left_out=LEFT_OUT,
        complete=analysis.complete,
        unread=analysis.unread,
        unknown=analysis.unknown,
        notes=analysis.notes,
    )


class Chances:
    """It plays one deck's games toward whichever of its lines are asked about."""

    def __init__(self, deck: Deck) -> None:
        held = deck.with_companions.cards
        cards = dict(zip(compile_cards(card for card, _ in held), (count for _, count in held), strict=True))
        self.commanders = [card.name for card in deck.commanders]
        companions = [card.name for card in deck.companions if card not in dict(deck.cards)]
        unknown = sum(entry.count for entry in deck.unknown if not entry.is_commander)
        self.shuffles = Shuffles(cards, self.commanders, companions, unknown)
        self.games = cache(partial(Games, self.shuffles))  # for a number of turns
        self._goal = cache(partial(Goal.of, deck=self.shuffles))

    def goals(self, lines: Iterable[Combo]) -> list[Goal]:
        return [self._goal(line.parts, line.starting_mana) for line in lines]

    def of_seeing(self, lines: Iterable[Combo], depths: Sequence[int]) -> list[float]:
        library = self.shuffles.library
        wins = (Counter(line.cards) - Counter(self.commanders) for line in lines)
        return chances_of_seeing(wins, Counter(card.name for card in library), len(library), depths)

    def of_being_ready(self, lines: Iterable[Combo], turn: int) -> float:
        return _share(len(self.games(turn).played(self.goals(lines))))

    def of_family(self, family: Family, lines: Sequence[Combo], turn: int) -> Chance:
        """`lines` are the ways to play it that count."""
        own = frozenset().union(*family.roles)
        payoffs = sorted({tuple(card for card in line.cards if card not in own) for line in lines}, key=_fewest)
        return Chance(
            roles=tuple(sorted((tuple(sorted(role)) for role in family.roles), key=_fewest)),
            payoffs=() if () in payoffs else tuple(payoffs),
            proven=family.combos[0].status == "proven",
            turn=turn,
            ready=self.of_being_ready(lines, turn),
        )

    def of_wins(self, combos: Sequence[Combo], counts: Callable[[Combo], bool] = lambda _: True) -> tuple[Chance, ...]:
        """Give each family of combos that can win in a way that `counts`, the likeliest first."""

        def wins(some: Iterable[Combo]) -> Iterator[Combo]:
            return (line for line in lines_of(some) if line.outcome == "win" and counts(line))

        folded = families([combo for combo in combos if any(wins([combo]))])
        found = (self.of_family(family, list(wins(family.combos)), TURNS) for family in folded)
        return tuple(sorted(found, key=lambda one: -one.ready))


def _share(games: int) -> float:
    return round(games / GAMES, PLACES)


def _fewest(cards: Sequence[str]) -> tuple[int, Sequence[str]]:
    return len(cards), cards


def _named(cards: Iterable[Card], test: Callable[[Card], object]) -> tuple[str, ...]:
    return tuple(sorted({card.name for card in cards if test(card)}))
