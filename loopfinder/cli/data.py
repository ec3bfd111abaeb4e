"""Runs `loopfinder data`, which manages the card pool and the combo catalog."""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import click

from loopfinder import Catalog, InputError, Pool, open_catalog, open_pool
from loopfinder.cli import inputs
from loopfinder.cli.terminal import Bar, warn
from loopfinder.report.plain import printable
from loopfinder.sources.catalog import CREDIT
from loopfinder.sources.home import data_home, home, is_offline
from loopfinder.sources.store import CARD_STORE, CATALOG_STORE, KeptFile, import_file


@dataclass(frozen=True)
class _Kind:
    name: str
    unit: str
    variable: str
    store: KeptFile
    open: Callable[[Path | None], Pool | Catalog | None]


@dataclass(frozen=True)
class _Status:
    count: int = 0
    source: str | None = None
    date: str | None = None
    notice: str | None = None


_CARDS = _Kind("cards", "cards", "LOOPFINDER_CARDS", CARD_STORE, open_pool)
_CATALOG = _Kind("catalog", f"combos from {CREDIT}", "LOOPFINDER_CATALOG", CATALOG_STORE, open_catalog)
_CARD_FILES = {"oracle": "oracle_cards", "printed": "default_cards", "foreign": "all_cards"}  # Scryfall's types.


@click.group("data")
def command() -> None:
    """Manage the card pool and the combo catalog.

    \b
    Example: loopfinder data status
    """


@command.command()
@click.option(
    "--names",
    type=click.Choice(list(_CARD_FILES)),
    help="Which names of cards to know: Oracle names (25 MB), every English printing's too (80 MB), or every "
    "language's (400 MB).  [default: as last time, at first oracle]",
)
@inputs.no_catalog_option
def update(names: str | None, no_catalog: bool) -> None:
    """Download Scryfall's cards and Commander Spellbook's catalog.

    \b
    Example: loopfinder data update --no-catalog
    """
    if is_offline():
        raise InputError("LOOPFINDER_OFFLINE is set, so nothing is downloaded. `loopfinder data import` takes a file")
    from loopfinder.sources.services import update_cards, update_catalog

    fetches: dict[_Kind, Callable[..., None]] = {_CARDS: partial(update_cards, kind=_CARD_FILES.get(names or ""))}
    if not no_catalog:
        fetches[_CATALOG] = update_catalog
    failed = False
    for kind, fetch in fetches.items():
        warn(f"Downloading and indexing the {kind.name}.")
        try:
            with Bar(kind.name.title(), in_bytes=True) as bar:
                fetch(bar.show)
            _report_kept(kind)
        except InputError as error:
            warn(f"error: could not update the {kind.name}: {error}")
            failed = True
    sys.exit(2 if failed else 0)


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--force", is_flag=True, help="Import it even if it is less than half the size of the data in use.")
def import_(file: Path, force: bool) -> None:
    """Keep a copy of a bulk file, and use it from now on.

    FILE holds Scryfall's cards, MTGJSON's AtomicCards or Commander Spellbook's variants, gzipped or not.

    \b
    Example: loopfinder data import variants.json.gz
    """
    _report_kept(_CARDS if import_file(file, force=force) is CARD_STORE else _CATALOG)


@command.command()
@inputs.format_option("text", "json")
def status(output_format: str) -> None:
    """Show the source, date and size of the data in use.

    \b
    Example: loopfinder data status --format json
    """
    found = {kind: _status(kind) for kind in (_CARDS, _CATALOG)}
    if output_format == "json":
        folders = {"home": str(home()), "data_home": str(data_home())}
        click.echo(json.dumps({"schema": 1} | folders | {k.name: asdict(s) for k, s in found.items()}))
    else:
        click.echo("\n".join([*(_text(*pair) for pair in found.items()), printable(f"Folder: {home()}")]))
        if data_home() != home():
            click.echo(printable(f"Folder of imports: {data_home()}"))


def _report_kept(kind: _Kind) -> None:
    kept = kind.store.provenance()
    click.echo(_text(kind, _Status(len(kind.open(kind.store.path) or ()), kept.origin, kept.dated.isoformat())))
    if kind.store.set_aside.exists():
        warn(f"The last import that was replaced is kept as {kind.store.set_aside}.")
    if os.environ.get(kind.variable):
        warn(f"{kind.variable} is set, and its file is used instead of this one.")


def _status(kind: _Kind) -> _Status:
    try:
        data = kind.open(None)
    except InputError as error:
        return _Status(notice=str(error))
    if data is None:
        return _Status(notice="`loopfinder data update` gets it.")
    if chosen := os.environ.get(kind.variable):
        return _Status(len(data), chosen, notice=f"Chosen by {kind.variable}.")
    if isinstance(data, Pool) and data.is_starter:
        return _Status(len(data), "starter pool", notice=data.notice)
    kept = kind.store.provenance()
    return _Status(len(data), kept.origin, kept.dated.isoformat(), data.notice)


def _text(kind: _Kind, found: _Status) -> str:
    amount = f"{found.count:,} {kind.unit}" if found.count else "none"
    details = (found.source and f"Source: {found.source}", found.date and f"Dated: {found.date}", found.notice)
    return printable("\n  ".join([f"{kind.name.title()}: {amount}", *filter(None, details)]))
