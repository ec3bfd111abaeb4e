"""Writes the text answer of `analyze`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from loopfinder import Analysis, Combo, Payoff
from loopfinder.api.families import Family, families
from loopfinder.english import numbered, series
from loopfinder.report.line import cautions, color_of, credit, doubts, listing, play, summary
from loopfinder.report.page import paragraphs, some, wrap, wrap_all

MOST_SHOWN = 5  # loops that get an entry; as many again get a line


def deck_report(analysis: Analysis, detail: bool = False) -> str:
    """Write the verdict, each loop once, and how to play the first. With `detail`, say how to play every version."""
    folded = folded_combos(analysis)
    shown = folded if detail else folded[:MOST_SHOWN]
    blocks = [wrap(headline(folded, analysis), style="bold")]
    for number, family in enumerate(shown, 1):
        blocks.append(list(_entry(number, family, detail)))
        blocks += [list(_version(combo)) for combo in family.combos] if detail else []
    blocks.append(list(_briefly(folded, len(shown))))
    if folded and not detail:
        blocks.append(list(_example(folded[0].combos[0])))
    return paragraphs([*blocks, _hindered(analysis, detail), _footer(analysis, detail)])


def folded_combos(analysis: Analysis) -> list[Family]:
    return families([combo for combo in analysis.combos if not _idle(combo)])


def idle_loops(analysis: Analysis) -> list[str]:
    return [title(family) for family in families([combo for combo in analysis.combos if _idle(combo)])]


def _briefly(folded: Sequence[Family], first: int) -> Iterator[str]:
    listed = folded[first : first + MOST_SHOWN]
    for number, family in enumerate(listed, first + 1):
        yield from wrap(f"{number}. {title(family)}{_tag(family)}", 0, 3, "bold")
    if rest := len(folded) - first - len(listed):
        yield f"And {rest} more."


def _idle(combo: Combo) -> bool:
    alone = len(combo.cards) == 1 and combo.bound is not None and combo.outcome == "advantage"
    return not combo.payoffs and (combo.outcome == "none" or alone)


def _wins(combo: Combo) -> bool:
    return any(line.outcome == "win" for line in (combo, *combo.payoffs))


def headline(folded: Sequence[Family], analysis: Analysis) -> str:
    against = f", against {series(analysis.against)}" if analysis.against else ""
    return f"{analysis.title}{against}: {verdict(folded, analysis)}"


def verdict(folded: Sequence[Family], analysis: Analysis) -> str:
    proven = [family.combos for family in folded if family.combos[0].status == "proven"]
    firsts = [family.combos[0] for family in folded]
    listed = sum(one.status == "catalogued" and not (one.missing or one.unverified) for one in firsts)
    also = f" The catalog lists {listed}{' more' if proven else ''}." if listed else ""
    if not proven:
        known = f" among the known cards ({len(analysis.unknown)} unknown)" if analysis.unknown else ""
        return f"no combo was proven{known}.{also}"
    wins = sum(any(map(_wins, combos)) for combos in proven)
    draws = sum(combos[0].outcome == "draw" for combos in proven)
    parts = [f"{count} can {end}" for count, end in ((wins, "win the game"), (draws, "force a draw")) if count]
    versions = f", in {total} versions" if (total := sum(map(len, proven))) > len(proven) else ""
    return f"{numbered(len(proven), 'proven combo')}{versions}; {series(parts) or 'none was shown to win'}.{also}"


def title(family: Family) -> str:
    roles = sorted((sorted(role) for role in family.roles), key=lambda role: (len(role), role))
    return " + ".join(f"({' or '.join(role)})" if role[1:] else role[0] for role in roles)


def _tag(family: Family) -> str:
    first = family.combos[0]
    if first.status != "proven":
        return f": {first.status}"
    helped = ": wins with a payoff" if all(map(_wins, family.combos)) else ": a lock" if first.locks else ""
    return {"win": ": wins", "draw": ": draws the game"}.get(first.outcome, helped)


def _entry(number: int, family: Family, detail: bool) -> Iterator[str]:
    yield from wrap(f"{number}. {title(family)}", 0, 3, "bold")
    yield from wrap(summary(family.combos), 3, style=color_of(family.combos[0]))
    yield from wrap_all([*doubts(family.combos[0]), *helpers(family, detail), listing(family.combos)], 3)


def helpers(family: Family, detail: bool) -> Iterator[str]:
    """Give what else it needs, and the cards that make more of it."""
    yield from _needs(family)
    yield from cautions(family.combos)
    if family.combos[0].outcome == "win":
        return
    payoffs = family.payoffs()
    wins = [cards for cards, lines in payoffs.items() if any(line.outcome == "win" for line in lines)]
    lists = {
        "Wins with": [cards for cards in wins if family.wins_with(cards)],
        "Some versions win with": [cards for cards in wins if not family.wins_with(cards)],
        "Yields more with": [
            cards for cards, lines in payoffs.items() if len(lines) == len(family.combos) and not wins
        ],
    }
    for heading, found in lists.items():
        if found:
            yield f"{heading}: {some([' + '.join(cards) for cards in found], detail, 4)}"


def _needs(family: Family) -> Iterator[str]:
    """Say what else the deck must supply. Starting mana is left to the steps."""
    needs = Counter(text for combo in family.combos if combo.supplied_by for text in combo.needs)
    if shared := [text for text in needs if needs[text] == len(family.combos)]:
        yield f"Needs: {' '.join(shared)}"
    if varied := [text for text in needs if text not in shared]:
        yield f"Some versions need: {' '.join(varied[:2])}{' And more.' if varied[2:] else ''}"


def _example(combo: Combo) -> Iterator[str]:
    """Give the best line of the first loop."""
    payoff = next((one for one in combo.payoffs if one.outcome == "win" != combo.outcome), None)
    yield from wrap(
        f"To play {' + '.join(combo.cards)}{f', with {series(payoff.cards)}' if payoff else ''}:", 0, 3, "bold"
    )
    yield from play(payoff or combo, 3, in_full=False)
    yield from _supply(combo, False)


def _version(combo: Combo) -> Iterator[str]:
    yield from wrap(f"To play {' + '.join(combo.cards)}:", 3, 2)
    yield from play(combo, 5)
    yield from _supply(combo, True, 5)
    for payoff in combo.payoffs:
        yield from wrap(_payoff(payoff), 5, 2)


def _payoff(payoff: Payoff) -> str:
    return f"With {series(payoff.cards)}: {summary([payoff])}"


def _supply(combo: Combo, detail: bool, indent: int = 3) -> list[str]:
    if not combo.supplied_by:
        return []
    return wrap(f"This deck can supply that with: {some(combo.supplied_by, detail, 3)}", indent, 2)


def _hindered(analysis: Analysis, detail: bool) -> Iterator[str]:
    reasons = analysis.why_not
    if analysis.against:
        yield "Broken or weakened:" if reasons else "No combo that was found is broken or weakened."
    listed = reasons if detail else reasons[: MOST_SHOWN // 2]
    for reason in listed:
        yield from wrap(f"{' + '.join(reason.cards)}: {reason.text}", 3, 2)
    if rest := [" + ".join(reason.cards) for reason in reasons[len(listed) :]]:
        yield from wrap(f"Also: {some(rest, most=3)}", 3, 2)


def _footer(analysis: Analysis, detail: bool) -> Iterator[str]:
    if idle := idle_loops(analysis):
        yield from wrap(f"Loops that do nothing by themselves: {some(idle, detail, 2)}", 0, 2)
    if not analysis.complete:
        yield from wrap("The search stopped early, so there may be more: --effort 4 searches longer.", style="yellow")
    if sets := [" + ".join(cards) for cards in analysis.unsettled]:
        yield from wrap(f"Neither proven nor ruled out (`explain` searches one longer): {some(sets, detail, 2)}", 0, 2)
    if cards := list(dict.fromkeys(item.card for item in analysis.unread)):
        count = f"{len(cards)} cards have" if len(cards) > 1 else "One card has"
        yield from wrap(f"{count} text that was not understood, where a combo could hide: {some(cards, detail)}", 0, 2)
    for note in (*analysis.notes, credit(analysis)):
        yield from wrap(note, 0, 2)
    if not detail and (analysis.combos or analysis.why_not or cards):
        yield "For every version's steps and the full lists, add --detail."
