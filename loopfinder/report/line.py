"""Describes one line of play: what it amounts to, and how it goes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from loopfinder import Analysis, Combo, ComboLine
from loopfinder.english import kind_of, numbered, series
from loopfinder.report.page import Style, some, wrap

_WINS_BY = {"combat": " in combat", "next_draw": " as they next draw"}
_FINITE_WINS_BY = _WINS_BY | {"next_draw": " by your next draw step", "upkeep": " by your next upkeep"}
_ANSWERS = {"countering a spell": "countering {}", "countering an ability": "countering the ability of {}"}
_PARTS = {"setup": "Set-up step {}", "pass": "Step {}", "finish": "Step {} of the finish"}
_FROM_LIBRARIES = frozenset({"cards_drawn", "self_mill", "opponent_mill", "opponent_draws", "lands"})
_EVENTS = {"dies": "deaths", "enters": "arrivals", "leaves": "", "scry": "scrying", "surveil": "surveilling"}


def summary(lines: Sequence[ComboLine], with_class: bool = True) -> str:
    """Say what holds for every one of these lines, which have one outcome."""
    line = lines[0]
    if isinstance(line, Combo) and line.status == "catalogued":
        shared = [text for text in line.produces if all(text in getattr(one, "produces", ()) for one in lines)]
        return f"Catalogued, not proven{': ' if shared else ''}{some(shared, most=3)}."
    if line.locks:
        return f"A lock. {' '.join(line.locks)}"
    counts = sorted({count for one in lines if (count := one.shortcut.iterations)})
    least = f"{counts[0]:,} to " if len(counts) > 1 else ""
    after = f" after {least}{numbered(counts[-1], 'pass')}" if counts else ""
    ways = _FINITE_WINS_BY if line.loop_class == "finite" or line.finish else _WINS_BY
    how = ways.get(line.wins_by or "", "") if all(one.wins_by == line.wins_by for one in lines) else ""
    verdict = {
        "win": f"Wins{how}{after}.",
        "knockout": f"Knocks out some opponents, not all{',' if after else ''}{after}.",
        "draw": "Draws the game: nobody can stop it.",
    }.get(line.outcome, "Not shown to win by itself.")
    if line.bound and all(one.loop_class == "mandatory" for one in lines):
        verdict += " You cannot stop it, so it ends in your loss."
    kinds = series(sorted({one.loop_class for one in lines}), "or")
    return " ".join(filter(None, (verdict, yield_told(lines), f"[{kinds}]" if with_class else "")))


def yield_told(lines: Sequence[ComboLine]) -> str:
    """Say what all of these lines pile up or repeat, and for how long."""
    line = lines[0]
    results = series([kind_of(name) for name in line.results if all(name in one.results for one in lines)])
    events = series(
        [text for e in line.events if (text := _EVENTS.get(e, e)) and all(e in one.events for one in lines)]
    )
    limit = f", until your {line.bound} runs out" if line.bound else ""
    endless = all(one.outcome == "advantage" and one.shortcut.most_passes is None for one in lines)
    limit = limit or (" without limit" if endless and _FROM_LIBRARIES.isdisjoint(line.results) else "")
    yields = f"Piles up {results}{limit}." if results else f"Repeats {events}{limit}." if events else ""
    if not results and (varied := dict.fromkeys(kind_of(name) for one in lines for name in one.results)):
        yields = f"Some versions pile up {series(list(varied), 'or')}{limit}."
    return yields


def color_of(combo: Combo) -> Style:
    return "yellow" if combo.status != "proven" else "green" if combo.outcome == "win" else ""


def doubts(combo: Combo) -> Iterator[str]:
    yield from (f"Unconfirmed, because of {doubt.card}: “{doubt.text}”" for doubt in combo.doubts)
    yield from (f"Missing: no card was found to fit “{template}”." for template in combo.missing)
    yield from (f"Not checked: it needs “{template}”, which could not be checked." for template in combo.unverified)


def cautions(lines: Sequence[ComboLine]) -> Iterator[str]:
    """Say what gets out of these lines, what they survive, and which of your own cards stop them."""
    yield from lines[0].ways_out
    yield from {line.survives for line in lines[:1] if line.survives}
    if cards := sorted({card for line in lines for card in line.broken_by}):
        which = "It" if all(set(cards) == set(line.broken_by) for line in lines) else "Some of this"
        yield f"{which} does not work while your {series(cards, 'or')} is out."


def weak_points(line: ComboLine) -> Iterator[str]:
    """Give one sentence for each moment."""
    for (part, step, when), points in groupby(line.weak_points, key=lambda one: (one.part, one.step, one.when)):
        cards: dict[tuple[str, str], list[str]] = {}
        for point in points:
            unless = f" ({point.more_mana} more mana plays through it)" if point.more_mana else ""
            cards.setdefault((point.answer + " that exiles" * point.must_exile, unless), []).append(point.card)
        told = [
            _ANSWERS.get(answer, answer + " on {}").format(series(names, "or")) + unless
            for (answer, unless), names in cards.items()
        ]
        place = _PARTS[part].format(step) if step else "Later"
        yield f"{place}, {when}: {'; '.join(told)}."
    if line.all_weak_points and not line.weak_points:
        yield "No single removal spell, graveyard exile or counterspell was seen to stop it."
    elif line.weak_points and not line.all_weak_points:
        yield "Not every moment was tried, so there may be more."


def listing(lines: Sequence[ComboLine]) -> str:
    """Say what the catalog says of these lines, if one was used."""
    urls = [line.spellbook_url for line in lines if line.spellbook_url]
    if lines[0].in_catalog is None or not urls:
        return "" if lines[0].in_catalog is None else "Not in the catalog."
    return urls[0] + (f" ({len(urls)} of {len(lines)} versions are listed)" if len(lines) > 1 else "")


def credit(analysis: Analysis) -> str:
    used = any(line.in_catalog for combo in analysis.combos for line in (combo, *combo.payoffs))
    return f"The catalog is the work of {analysis.catalog}." if used else ""


def play(line: ComboLine, indent: int, in_full: bool = True) -> Iterator[str]:
    yield from wrap("In place: " + " ".join((*line.start, *line.requires)), indent, 2)
    if line.from_hand and in_full:
        yield from wrap("From hand: " + " ".join(line.from_hand), indent, 2)
    if line.setup:
        yield from wrap("Set-up:", indent)
        yield from (row for step in line.setup for row in wrap(f"- {step}", indent + 2, 2))
    if line.steps:
        yield from wrap("One pass:" if line.each_pass else "Each round:" if line.locks else "Steps:", indent)
    for number, step in enumerate(line.steps, 1):
        yield from wrap(f"{number}. {step}", indent + 2, len(f"{number}. "))
    if in_full and line.each_pass:
        yield from wrap(f"Each pass: {line.each_pass}", indent, 2)
    if line.finish:
        yield from wrap("Then, to finish:", indent)
    for number, step in enumerate(line.finish, 1):
        yield from wrap(f"{number}. {step}", indent + 2, len(f"{number}. "))
    if line.shortcut.text:
        yield from wrap(f"Say: {line.shortcut.text}", indent, 2)
    if in_full and line.shortcut.priority:
        yield from wrap(f"Responses: {line.shortcut.priority}", indent, 2)
    if points := [row for text in weak_points(line) for row in wrap(f"- {text}", indent + 2, 2)]:
        yield from (*wrap("Weak points:", indent), *points)
