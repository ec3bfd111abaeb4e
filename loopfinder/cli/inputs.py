"""Holds what the commands share: their options, and the pool and catalog for their inputs."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence, Sized
from contextlib import suppress
from typing import Any, TypeVar

import click

import loopfinder
from loopfinder import (
    Catalog,
    DeckFile,
    InputError,
    OracleCard,
    Pool,
    deck_files,
    open_catalog,
    open_pool,
    read_cards,
    read_deck,
)
from loopfinder.cli.terminal import Bar, warn
from loopfinder.sources.home import home, is_offline

Command = TypeVar("Command", bound=Callable[..., Any])

_MOST_COMPLETIONS = 200
_EXTRA_CARDS = "loopfinder.extra_cards"


def format_option(*choices: str) -> Callable[[Command], Command]:
    """Make `--format`, which is passed as `output_format`. The first choice is the default."""
    return click.option(
        "--format", "output_format", type=click.Choice(choices), default=choices[0], show_default=True, help="Output."
    )


def card_names(_context: click.Context, _parameter: click.Parameter, start: str) -> list[str]:
    """Complete a card's name for the shell."""
    try:
        return open_pool().starting(start)[:_MOST_COMPLETIONS]
    except InputError:
        return []


PATH = click.Path(readable=False, allow_dash=True)  # So that a shell completes it. Reading it says what is wrong.


def decks_argument(required: bool = True) -> Callable[[Command], Command]:
    return click.argument(
        "decks",
        metavar="DECK..." if required else "[DECK...]",
        nargs=-1,
        required=required,
        type=PATH,
        callback=lambda context, _parameter, paths: [] if context.resilient_parsing else deck_files(paths),
    )


commander_option = click.option(
    "--commander",
    "commanders",
    metavar="NAME",
    multiple=True,
    shell_complete=card_names,
    help="This card is a commander. Repeat it for a pair.",
)
jobs_option = click.option(
    "--jobs", metavar="N", type=click.IntRange(1, 256), default=1, help="Work on N inputs at a time."
)
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address.")
extra_cards_option = click.option(
    "--extra-cards",
    metavar="FILE",
    type=PATH,
    multiple=True,
    expose_value=False,
    callback=lambda context, _parameter, paths: context.meta.update({_EXTRA_CARDS: paths}),
    help="Add these cards to the pool: typed as in cards/starter.txt, or Scryfall's JSON.",
)
no_catalog_option = click.option("--no-catalog", is_flag=True, help="Do without Commander Spellbook's catalog.")
constructed_option = click.option("--constructed", is_flag=True, help="A 60-card deck, not a Commander deck.")
detail_option = click.option("--detail", is_flag=True, help="Leave nothing out for the sake of length.")
effort_option = click.option(
    "--effort", metavar="N", type=click.IntRange(1, 100), default=1, help="Search with N times the usual budget."
)


def search_options(command: Command) -> Command:
    """Add the last options of every command that searches decks."""
    return effort_option(no_catalog_option(extra_cards_option(jobs_option(scheduler_option(command)))))


def check_constructed(constructed: bool, commanders: Sized) -> None:
    if constructed and commanders:
        raise click.UsageError("a --constructed deck has no --commander")


def pool_for_decks(decks: Iterable[DeckFile], commanders: Iterable[str] = ()) -> Pool:
    """Give the pool for these decks. The first run that needs more than the starter pool downloads every card."""
    return _pool(lambda pool: _lacks_any(pool, commanders) or any(_has_unknown(deck, pool) for deck in decks))


def head_start(decks: Sequence[DeckFile], pool: Pool) -> None:
    if decks and threading.active_count() == 1:
        with suppress(InputError):  # Reported when its turn comes.
            loopfinder.head_start(read_deck(decks[0], pool))


def pool_for_names(names: Iterable[str]) -> Pool:
    """Give the pool for cards that are given by name, as `pool_for_decks` does for decks."""
    return _pool(lambda pool: _lacks_any(pool, names))


def pool_of_all_cards() -> Pool:
    return _pool(lambda pool: True, "This searches every card")


def index_with_progress(pool: Pool) -> None:
    with Bar("Indexing cards", is_long=True) as bar:
        loopfinder.index_pool(pool, jobs=os.cpu_count() or 1, progress=bar.show)


def catalog_unless(no_catalog: bool, *, needed: bool = False) -> Catalog | None:
    """Give the catalog, unless the user has turned it off. The first run for which it is `needed` downloads it."""
    if no_catalog:
        return None
    if needed and not is_offline() and not os.environ.get("LOOPFINDER_CATALOG") and not _has_catalog():
        from loopfinder.sources.services import update_catalog

        warn(f"This needs a catalog of combos. Downloading Commander Spellbook's (about 30 MB) to {home()}.")
        _download("Catalog", update_catalog)
    catalog = open_catalog()
    if catalog is not None and catalog.notice:
        warn(catalog.notice)
    return catalog


def _has_catalog() -> bool:
    try:
        return open_catalog() is not None
    except InputError:
        return False


def extra_cards() -> list[OracleCard]:
    return [card for path in click.get_current_context().meta.get(_EXTRA_CARDS, ()) for card in read_cards(path)]


def _pool(falls_short: Callable[[Pool], bool], why: str = "The starter pool lacks some of these cards") -> Pool:
    extra = extra_cards()
    pool = open_pool().with_cards(extra)
    for card in extra:
        for text in loopfinder.read_card(card.name, pool=pool).unread:
            warn(f"{card.name}: not understood, so its combos are missed: “{text}”")
    if pool.is_starter and not is_offline() and falls_short(pool):
        from loopfinder.sources.services import update_cards

        warn(f"{why}. Downloading Scryfall's (about 25 MB) to {home()}.")
        _download("Cards", update_cards)
        pool = open_pool().with_cards(extra)
    if pool.notice:
        warn(pool.notice)
    return pool


def _download(label: str, update: Callable[..., None]) -> None:
    try:
        with Bar(label, in_bytes=True) as bar:
            update(bar.show, only_if_missing=True)
    except InputError as error:
        warn(f"The download failed: {error}")


def _lacks_any(pool: Pool, names: Iterable[str]) -> bool:
    return any(pool.get(name) is None for name in names)


def _has_unknown(deck: DeckFile, pool: Pool) -> bool:
    try:
        read = read_deck(deck, pool)
    except InputError:  # Reported when its turn comes.
        return False
    return bool(read.unknown or read.passed_over)
