"""Shows what each pruning pass pays, by searching some decks with each switched off in turn.

    python benchmarks/pruning.py DECK...

LOOPFINDER_CARDS names the pool. Work is counted as the budget counts it, so the figures do not depend on the machine.
"""

from __future__ import annotations

import click

from loopfinder import open_pool, read_deck
from loopfinder.analysis.deck import DeckSearch
from loopfinder.analysis.store import Store
from loopfinder.analysis.suppliers import Supply
from loopfinder.game.table import Table
from loopfinder.graph.pruning import EVERY_PASS, Pruning
from loopfinder.oracle import compile_cards
from loopfinder.sources.cache import Cache


def searched(path: str, pruning: Pruning) -> DeckSearch:
    deck = read_deck(path, open_pool())
    cards = compile_cards(sorted((card for card, _ in deck.cards), key=lambda card: card.name))
    with Cache("searches") as cache:
        supply = Supply(cards, {card.name: count for card, count in deck.cards}, Store(cache))
        search = DeckSearch(supply, [card.name for card in deck.commanders], Table(), pruning=pruning)
        search.find_loops()
    return search


@click.command()
@click.argument("decks", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
def main(decks: tuple[str, ...]) -> None:
    click.echo(f"{'Switched off':16} {'Work':>8} {'Searched':>8} {'Loops':>6} {'Lost':>5}")
    usual = None
    for off in (Pruning(0), *Pruning):
        work, tried, loops = 0.0, 0, set()
        for path in decks:
            search = searched(path, EVERY_PASS & ~off)
            work, tried = work + search.work, tried + len(search.tried)
            loops |= {(path, loop.labels) for loop in search.loops if not loop.doubts}
        usual = usual or loops
        click.echo(f"{(off.name or 'none').lower():16} {work:8,.0f} {tried:8} {len(loops):6} {len(usual - loops):5}")


if __name__ == "__main__":
    main()
