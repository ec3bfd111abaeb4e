"""Runs `loopfinder graph`, which exports a deck's resource-transition graph."""

import sys

import click

import loopfinder
from loopfinder import InputError, deck_files, read_deck
from loopfinder.cli import inputs
from loopfinder.cli.terminal import warn


@click.command("graph")
@click.argument("path", metavar="DECK", type=inputs.PATH)
@inputs.format_option("graphml", "dot")
@click.option("--cycles", is_flag=True, help="Only the nodes that lie on a cycle.")
@inputs.commander_option
@inputs.extra_cards_option
def command(path: str, output_format: str, cycles: bool, commanders: tuple[str, ...]) -> None:
    """Export a deck's graph of resources and transitions.

    DECK is a file, or - for standard input.

    \b
    Example: loopfinder graph examples/teysa.txt --format dot
    """
    from loopfinder.report.graphs import rows_of

    files = deck_files([path])
    if len(files) != 1:
        raise InputError(f"{path}: a graph is of one deck, and this folder has {len(files)}")
    deck = read_deck(files[0], inputs.pool_for_decks(files, commanders), commanders)
    for note in deck.notes:
        warn(note)
    for entry in deck.unknown:
        warn(f"Unknown name: {entry}")
    graph = loopfinder.resource_graph(deck)
    output = sys.stdout.buffer
    output.writelines(f"{row}\n".encode() for row in rows_of(graph, output_format, cycles))
    output.flush()
