"""Says whether a deck may be played. An unknown card counts toward the deck's size, and is otherwise not judged."""

from collections import Counter
from collections.abc import Iterable, Iterator

from loopfinder.decks.companions import companion_problems, is_banned_as_companion
from loopfinder.decks.construction import (
    DECK_SIZE,
    MINIMUM_SIZE,
    SIDEBOARD_SIZE,
    can_command,
    can_pair,
    chooses_color,
    color_identity,
    copies_allowed,
    is_background,
)
from loopfinder.decks.deck import Deck
from loopfinder.sources import OracleCard
from loopfinder.sources.colors import in_order


def commander_problems(deck: Deck) -> list[str]:
    """Say what stops this from being a Commander deck (CR 903.5), in a sentence for each."""
    problems = [] if deck.size == DECK_SIZE else [f"The deck has {_cards(deck.size)}, not {DECK_SIZE}."]
    if not any(entry.is_commander for entry in deck.unknown):
        problems += _leadership(deck.commanders)
        problems += _off_color(deck.with_companions)
    problems += _too_many((Counter(dict(deck.cards)) + Counter(deck.companions)).items(), 1)
    problems += (f"{card.name} is banned as a companion." for card in filter(is_banned_as_companion, deck.companions))
    problems += companion_problems(deck, DECK_SIZE)
    for card, _ in deck.with_companions.cards:
        if card.legality != "legal":
            problems.append(f"{card.name} is {'banned' if card.legality == 'banned' else 'not legal'} in Commander.")
    return problems


def constructed_problems(deck: Deck) -> list[str]:
    """Say what stops this from being a 60-card deck (CR 100.2a, 100.4a). Bans differ by format, and are not checked."""
    problems = []
    if deck.size < MINIMUM_SIZE:
        problems.append(f"The deck has {_cards(deck.size)}, fewer than {MINIMUM_SIZE}.")
    if deck.sideboard_size > SIDEBOARD_SIZE:
        problems.append(f"The sideboard has {_cards(deck.sideboard_size)}, more than {SIDEBOARD_SIZE}.")
    together = Counter(dict(deck.cards)) + Counter(dict(deck.sideboard))
    return [*problems, *_too_many(together.items(), 4), *companion_problems(deck, MINIMUM_SIZE)]


def _leadership(commanders: tuple[OracleCard, ...]) -> Iterator[str]:
    match commanders:
        case ():
            yield "The deck has no commander. Put it under a “Commander” heading, or name it with --commander."
        case (card,) if not can_command(card):
            unless = " without a commander that has Choose a Background" if is_background(card) else ""
            yield f"{card.name} cannot be a commander{unless}."
        case (one, other) if not can_pair(one, other):
            yield f"{one.name} and {other.name} cannot be commanders together."
        case (_, _, _, *_):
            yield f"The deck has {len(commanders)} commanders, and may have two at most."


def _off_color(deck: Deck) -> Iterator[str]:
    if not deck.commanders:
        return
    colors = color_identity(deck.commanders)
    # A color that the owner chooses is taken to be the one that the deck needs most.
    wanted = Counter(color for card, _ in deck.cards for color in card.color_identity if color not in colors)
    colors |= {color for color, _ in wanted.most_common(sum(map(chooses_color, deck.commanders)))}
    for card, _ in deck.cards:
        if outside := set(card.color_identity) - colors:
            yield f"{card.name} has {_symbols(outside)}, outside the commander's color identity ({_symbols(colors)})."


def _too_many(cards: Iterable[tuple[OracleCard, int]], usual: int) -> Iterator[str]:
    for card, count in cards:
        if (allowed := copies_allowed(card, usual)) is not None and count > allowed:
            yield f"{card.name} has {count} copies, and may have {allowed}."


def _symbols(colors: set[str]) -> str:
    return "".join(f"{{{color}}}" for color in in_order(colors)) or "colorless"


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"
