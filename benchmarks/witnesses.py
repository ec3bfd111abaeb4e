"""Test the graph against the proofs: each proven loop is a witness that its cards must have a chain.

    python benchmarks/witnesses.py FILE.jsonl [--cache FILE] [--limit N] [--list]

A line of FILE is a case, with "cards" and optionally "commanders", or an answer of `explain --certificates --format
json`. A case is explained only if no chain takes all of its cards, and is left out if no loop is then proven. So give
cases that are known to be proven. LOOPFINDER_CARDS names the pool.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import click

import loopfinder
from loopfinder.check.certificate import Certificate
from loopfinder.check.encoding import from_json
from loopfinder.check.proof import prove
from loopfinder.check.refusal import Refusal
from loopfinder.graph.budget import Budget
from loopfinder.graph.chains import Chains
from loopfinder.graph.net import Net
from loopfinder.graph.partners import Partners
from loopfinder.graph.pruning import EVERY_PASS, KEEPING_CARDS_OUT
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.mechanics.bodies import union
from loopfinder.oracle import compile_card, ir
from loopfinder.sources import open_pool

Json = dict[str, Any]
CardNamed = Callable[[str], ir.Card]

STEPS = 20_000  # of chaining, for one set


class Miss(NamedTuple):
    """A proven loop has no chain."""

    cards: tuple[str, ...]
    stranded: tuple[str, ...]  # the cards whose text lies on no cycle
    effects: tuple[str, ...]  # that the proof uses on those cards, or on any if there are none

    def __str__(self) -> str:
        where = f"no cycle has {', '.join(self.stranded)}" if self.stranded else "no cycle balances"
        return f"{' + '.join(self.cards)}: {where} ({', '.join(self.effects)})"


def net_of(cards: Sequence[ir.Card], commanders: Sequence[str]) -> Net:
    return Net(transitions_of(cards, commanders, any_props=True))


def chained(cards: Sequence[ir.Card], commanders: Sequence[str], partners: bool = False) -> list[set[str]]:
    """Give the names of the cards in each chain.

    A proof may also need `partners`, which the graph finds from a chain of the others: a card that only sets the loop
    off, or a payoff of a loop of one card, since a proof's core keeps two.
    """
    net = net_of(cards, commanders)
    chains = Chains(net, EVERY_PASS & ~KEEPING_CARDS_OUT).of_size(len(cards), Budget(STEPS))
    sets = [chain.cards for chain in chains]
    if partners:
        offers = Partners(net)
        for chain in chains:
            sets += [chain.cards | starter for starter in offers.starters(chain)]
            if chain.cards.bit_count() == 1:
                sets += [chain.cards | payoff.cards for payoff in offers.of(chain, spare_mana=False)]
    return [{card.name for bit, card in enumerate(cards) if some >> bit & 1} for some in sets]


def miss_of(certificate: Certificate, card_named: CardNamed) -> Miss | None:
    """Give None if some chain has each card whose text the proof needs."""
    pieces = certificate.start.pieces
    cards, leaders = [card_named(one.card) for one in pieces], [one.card for one in pieces if one.commander]
    known = {name: card_named(name) for name in certificate.cards}
    needed = {card.name for card in cards if not _is_a_mere_body(card, certificate, known)}
    if any(needed <= names for names in chained(cards, leaders, partners=True)):
        return None
    cyclic = union(transition.texts for transition in net_of(cards, leaders).cyclic)
    stranded = [card for bit, card in enumerate(cards) if card.name in needed and not cyclic >> bit & 1]
    played = _played(certificate, known)
    effects = {name for card in stranded or cards for name in _effects(card, played)}
    return Miss(tuple(card.name for card in cards), tuple(card.name for card in stranded), tuple(sorted(effects)))


def _is_a_mere_body(card: ir.Card, certificate: Certificate, known: dict[str, ir.Card]) -> bool:
    """The certificate holds with the card's text struck out."""
    blank = replace(card, faces=tuple(replace(face, abilities=()) for face in card.faces))
    try:
        prove(replace(certificate, stop=None, ending=None), known | {card.name: blank})
    except Refusal:
        return False
    return True


def _played(certificate: Certificate, known: dict[str, ir.Card]) -> list[ir.Ability]:
    """Give the abilities that are activated or resolve in a pass."""
    loop = prove(certificate, known).loop
    moves = [played.move for played in loop.passes[-1].stretch.played] if loop else []
    return [ability for move in moves if (ability := move.ability or (move.thing and move.thing.ability))]


def _effects(card: ir.Card, played: Sequence[ir.Ability]) -> set[str]:
    """Name the effects and events in those of its abilities that were played, or that work without being played."""
    names = set()
    for ability in (ability for face in card.faces for ability in face.abilities):
        if ability in played or isinstance(ability, ir.Static | ir.Spell):
            for node in ability.nodes:
                if isinstance(node, ir.Rule):
                    names.add(f"Rule {node.name}")
                elif isinstance(node, ir.On):
                    names.add(f"On {node.kind}")
                elif isinstance(node, ir.Effect | ir.Static | ir.Change):
                    names.add(type(node).__name__)
    return names


@cache
def _card(name: str) -> ir.Card:
    return compile_card(open_pool().find(name))


def _cores(answer: Json) -> list[Json]:
    """Give the certificates of the proven loops that take the most cards, payoffs counted but left out."""

    def size(combo: Json) -> int:
        return len(combo["cards"]) + max((len(payoff["cards"]) for payoff in combo["payoffs"]), default=0)

    proven = [combo for combo in answer["combos"] if combo["status"] == "proven" and combo.get("certificate")]
    largest = max(map(size, proven), default=0)
    loops = (combo["certificate"] for combo in proven if size(combo) == largest)
    return [certificate for certificate in loops if certificate["pass"]]


class Witnesses:
    """It keeps the certificates of each case in a file, since finding them takes far longer than chaining."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        lines = path.read_text("utf-8").splitlines() if path and path.exists() else []
        self.known = {json.dumps(entry["case"]): entry["cores"] for entry in map(json.loads, lines)}

    def of(self, cards: list[str], commanders: list[str]) -> list[Json]:
        case = [cards, commanders]
        if (key := json.dumps(case)) not in self.known:
            answer = loopfinder.explain(cards, commanders=commanders, certificates=True, catalog=False)
            self.known[key] = _cores(answer.to_json())
            if self.path:
                with self.path.open("a", encoding="utf-8") as file:
                    print(json.dumps({"case": case, "cores": self.known[key]}), file=file)
        return self.known[key]


def judged(line: Json, witnesses: Witnesses) -> Miss | str:
    if "combos" in line:
        cores = _cores(line)
    else:
        cards, leaders = [_card(name) for name in line["cards"]], line.get("commanders", [])
        if {card.name for card in cards} in chained(cards, leaders):
            return "a chain of all the cards"
        cores = witnesses.of(line["cards"], leaders)
    misses = [miss_of(from_json(core), _card) for core in cores]
    if not misses:
        return "not proven"
    return misses[0] if misses[0] and all(misses) else "a chain of the proof's core"


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--cache", "kept", type=click.Path(dir_okay=False, path_type=Path), help="Keep certificates here.")
@click.option("--limit", type=click.IntRange(1), help="Use about N lines, evenly spread.")
@click.option("--top", type=int, default=10, help="Effects to list.")
@click.option("--list", "listing", is_flag=True, help="Print each miss.")
def main(file: Path, kept: Path | None, limit: int | None, top: int, listing: bool) -> None:
    lines = [json.loads(line) for line in file.read_text("utf-8").splitlines() if line.strip()]
    if limit:
        lines = lines[:: max(1, len(lines) // limit)]
    witnesses = Witnesses(kept)
    verdicts = [judged(line, witnesses) for line in lines]
    misses = [verdict for verdict in verdicts if isinstance(verdict, Miss)]
    tally = Counter("no chain" if isinstance(verdict, Miss) else verdict for verdict in verdicts)
    for verdict, count in tally.most_common():
        click.echo(f"{count:6}  {verdict}")
    if proven := len(verdicts) - tally["not proven"]:
        click.echo(f"{proven - len(misses)} of {proven} proven loops have a chain: {1 - len(misses) / proven:.1%}")
    for title, stranded in (("on cards that no cycle has", True), ("where no cycle balances", False)):
        effects = Counter(name for miss in misses if bool(miss.stranded) == stranded for name in miss.effects)
        if ranked := sorted(effects.items(), key=lambda entry: (-entry[1], entry[0]))[:top]:
            click.echo(f"\nEffects {title}:")
            click.echo("\n".join(f"{count:6}  {name}" for name, count in ranked))
    if listing and misses:
        click.echo("\n" + "\n".join(map(str, misses)))


if __name__ == "__main__":
    main()
