"""Writes the text answers of `discover`, and the sentences that the other formats share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder import Combo, Discovery, Sweep
from loopfinder.api.families import Family, families
from loopfinder.english import numbered
from loopfinder.report.line import color_of, credit, play, summary
from loopfinder.report.page import paragraphs, some, wrap, wrap_all

MOST_SHOWN = 12


def discovery_report(answer: Discovery, detail: bool = False) -> str:
    folded = groups(answer)
    shown = folded if detail else folded[:MOST_SHOWN]
    blocks = [wrap(f"{answer.title}: {verdict(answer)}", style="bold"), wrap_all(not_understood(answer))]
    for number, family in enumerate(shown, 1):
        heading = wrap(f"{number}. {title(family, answer)}", 0, 3, "bold")
        told = wrap(summary(family.combos, with_class=False), 3, style=color_of(family.combos[0]))
        blocks.append([*heading, *told, *wrap_all(particulars(family, detail), 3)])
        blocks += [_example(combo) for combo in family.combos] if detail else []
    if rest := [title(family, answer).removeprefix("With ") for family in folded[len(shown) :]]:
        blocks.append(wrap(f"Also with: {some(rest, most=MOST_SHOWN)}", 0, 2))
    if folded and not detail:
        blocks.append(_example(folded[0].combos[0]))
    more = ["For every partner's steps, add --detail."] if folded and not detail else []
    return paragraphs([*blocks, wrap_all([*caveats(answer, detail), credit(answer), *more])])


def groups(answer: Discovery) -> list[Family]:
    """Fold the combos that end alike and need the same."""
    return families(answer.combos, by_needs=True)


def verdict(answer: Discovery) -> str:
    proven = [combo for combo in answer.combos if combo.status == "proven"]
    listed = len(answer.combos) - len(proven)
    also = f" The catalog lists {listed}{' more' if proven else ''}." if listed else ""
    if not proven:
        return f"no combo was proven.{also}"
    wins, new = sum(combo.outcome == "win" for combo in proven), sum(combo.in_catalog is False for combo in proven)
    winning = f"{wins} of them {'wins' if wins == 1 else 'win'}" if wins else "none was shown to win"
    unlisted = f" {new} {'is' if new == 1 else 'are'} not in the catalog." if new else ""
    return f"{numbered(len(proven), 'proven combo')}; {winning}.{unlisted}{also}"


def not_understood(answer: Discovery) -> Iterator[str]:
    yield from (f"Not understood, so its combos are missed: “{item.text}”" for item in answer.unread)


def title(family: Family, answer: Discovery) -> str:
    names = {role.cards: role.name for role in answer.roles}
    parts = []
    for cards in (tuple(sorted(role)) for role in sorted(family.roles, key=len) if role != {answer.title}):
        name = names.get(cards)
        many = f"any {name}: these {len(cards)}" if name else f"any of {len(cards)}, such as {cards[0]}"
        parts.append(many if len(cards) > 2 else " or ".join(cards))
    return f"With {' + '.join(parts)}"


def particulars(family: Family, detail: bool) -> Iterator[str]:
    """Give the cards of each large role, what else it needs, and what the catalog says."""
    unlisted = {card for combo in family.combos if combo.in_catalog is False for card in combo.cards}
    unlisted -= {card for combo in family.combos if combo.in_catalog for card in combo.cards}
    is_mixed = len({combo.in_catalog for combo in family.combos}) > 1
    for role in (role for role in family.roles if len(role) > 2 or (is_mixed and len(role) > 1)):
        yield some([card + "*" * (is_mixed and card in unlisted) for card in sorted(role)], detail, 2 * MOST_SHOWN)
    first = family.combos[0]
    if first.needs:
        yield f"Needs: {' '.join(first.needs)}"
    if is_mixed:
        yield "* Not in the catalog."
    elif first.in_catalog is not None:
        single = first.spellbook_url if len(family.combos) == 1 else None
        yield (single or "All are in the catalog.") if first.in_catalog else "Not in the catalog."


def caveats(answer: Discovery, detail: bool = False) -> Iterator[str]:
    yield answer.scope
    if answer.out_of_budget:
        yield "The search stopped early, so there may be more: --effort 4 searches longer."
    if sets := [" + ".join(card for card in cards if card != answer.title) for cards in answer.unsettled]:
        yield f"Neither proven nor ruled out (`explain` searches one longer): {some(sets, detail, 3)}"
    yield from answer.notes


def _example(combo: Combo) -> list[str]:
    return [*wrap(f"To play {' + '.join(combo.cards)}:", 0, 3, "bold"), *play(combo, 3, in_full=False)]


def sweep_report(answer: Sweep, detail: bool = False) -> str:
    hours, wins = answer.seconds / 3600, numbered(answer.wins, "win")
    rows: Sequence[str] = [
        f"{answer.searched:,} of {answer.cards:,} cards have been searched, in {hours:.2f} core-hours.",
        f"{numbered(answer.combos, 'two-card combo')}, with {wins} among them, are in {answer.file}",
        f"{numbered(answer.unsettled, 'pair')} were neither proven nor ruled out, and "
        f"{numbered(answer.stopped_early, 'card')} stopped early.",
        *(f"Failed: {' + '.join(crash.cards)}: {crash.text}" for crash in answer.crashes),
        "`loopfinder discover --all --export csv` lists them.",
    ]
    return paragraphs([wrap_all(rows)])
