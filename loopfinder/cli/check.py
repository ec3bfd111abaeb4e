"""Runs `loopfinder check`, which shows how a list was read, and whether it is legal."""

import json
import sys
from functools import partial

import click

from loopfinder import Deck, DeckFile, Pool, commander_problems, constructed_problems, read_deck
from loopfinder.cli import inputs
from loopfinder.cli.answers import Printout, answer_each
from loopfinder.report.listing import checked
from loopfinder.report.plain import printable

_WITH_YORION = 80  # The largest that a "60-card" deck usually gets.


@click.command("check")
@inputs.decks_argument()
@inputs.format_option("text", "json")
@inputs.commander_option
@inputs.constructed_option
@click.option("--list", "with_list", is_flag=True, help="Also print every card as it was read.")
@inputs.extra_cards_option
@inputs.jobs_option
def command(
    decks: list[DeckFile],
    output_format: str,
    commanders: tuple[str, ...],
    constructed: bool,
    with_list: bool,
    jobs: int,
) -> None:
    """Show how a list was read, and whether it is legal.

    DECK is a file, a folder of them, or - for standard input. The exit status is 1 if a deck is illegal.

    \b
    Example: loopfinder check examples/teysa.txt
    """
    inputs.check_constructed(constructed, commanders)
    pool = inputs.pool_for_decks(decks, commanders)
    work = partial(_check, pool, commanders, constructed, output_format, with_list)
    sys.exit(answer_each(work, decks, output_format=output_format, jobs=jobs))


def _check(
    pool: Pool, commanders: tuple[str, ...], constructed: bool, output_format: str, with_list: bool, file: DeckFile
) -> Printout:
    deck = read_deck(file, pool, commanders, infer=not constructed)
    problems = constructed_problems(deck) if constructed else commander_problems(deck)
    if output_format == "json":
        return Printout(json.dumps(checked(file, deck, problems)), passed=not problems)
    if (
        problems
        and not constructed
        and not deck.commanders
        and not constructed_problems(deck)
        and deck.size <= _WITH_YORION
    ):
        problems = [*problems, "If this is a 60-card deck, check it with --constructed."]
    rules = "as a 60-card deck (bans are not checked)" if constructed else "in Commander"
    return Printout(printable(_text(file, deck, problems, rules, with_list)), passed=not problems)


def _text(file: DeckFile, deck: Deck, problems: list[str], rules: str, with_list: bool) -> str:
    name = str(file) if deck.title == file.stem else f"{deck.title} ({file})"
    leaders = " and ".join(card.name for card in deck.commanders)
    lines = [f"{name}: {deck.size} {'card' if deck.size == 1 else 'cards'}{f', led by {leaders}' if leaders else ''}"]
    if with_list:
        lines += (f"  {count} {card.name}" for card, count in deck.cards)
    lines += (f"  {note}" for note in deck.notes)
    if deck.unknown:
        lines += ["Unknown names:", *(f"  {entry}" for entry in deck.unknown)]
    if problems:
        lines += [f"Not legal {rules}:", *(f"  {problem}" for problem in problems)]
    elif deck.passed_over and not deck.unknown:
        lines.append("No problem found, but what was passed over is not checked.")
    else:
        lines.append("No problem found, but the unknown names are not checked." if deck.unknown else f"Legal {rules}.")
    return "\n".join(lines)
