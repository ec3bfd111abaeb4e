"""Writes the text answer of `odds`, and the sentences that the other formats share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder import Chance, Odds
from loopfinder.english import numbered, series
from loopfinder.report.page import columns, paragraphs, some, wrap, wrap_all

MOST_SHOWN = 5  # wins, and linchpins


def odds_report(answer: Odds, detail: bool = False) -> str:
    if not answer.wins:
        return paragraphs([wrap(odds_headline(answer), style="bold"), wrap_all(odds_caveats(answer))])
    last, shown = answer.turns[-1].turn, None if detail else MOST_SHOWN
    wins = [f"{percent(one.ready)}: {win_told(one, detail)}" for one in answer.wins[:shown]]
    linchpins = [f"{one.card}: {percent(one.ready)}" for one in answer.linchpins[:shown] if one.fall or detail]
    return paragraphs(
        [
            wrap(odds_headline(answer), style="bold"),
            columns(turn_rows(answer)),
            wrap_all(meanings(answer)),
            [f"Ready by turn {last}, going for one win alone:", *wrap_all([*wins, *_rest(answer.wins, shown)], 2)],
            [f"Linchpins. Ready by turn {last} without each:", *wrap_all(linchpins, 2)] if linchpins else [],
            wrap_all([counted(answer, detail), *odds_caveats(answer)]),
        ]
    )


def _rest(items: Sequence[object], shown: int | None) -> list[str]:
    return [f"And {len(items) - shown} more."] if shown and items[shown:] else []


def percent(share: float, under: str = "under ") -> str:
    return f"{under}1%" if 0 < share <= 0.005 else f"{share:.0%}"


def cell(share: float) -> str:
    return percent(share, under="<")


def of_games(share: float) -> str:
    return f"in {percent(share or 0.001)} of games"  # that none of them had it does not rule it out


def turn_rows(answer: Odds) -> list[list[str]]:
    return [
        ["Turn", *(str(one.turn) for one in answer.turns)],
        ["Seen", *(f"{one.seen:.1%}" for one in answer.turns)],
        ["Ready", *(cell(one.ready) for one in answer.turns)],
    ]


def odds_headline(answer: Odds) -> str:
    return f"{answer.title}: {odds_verdict(answer)}"


def odds_verdict(answer: Odds) -> str:
    if not answer.wins:
        return "no winning combo was proven, so there are no odds to give."
    early, last = answer.turns[len(answer.turns) // 2 - 1], answer.turns[-1]
    sooner = f", and by turn {early.turn} in {percent(early.ready)}" if early.ready else ""
    return f"a win is ready to start by turn {last.turn} {of_games(last.ready)}{sooner}."


def meanings(answer: Odds) -> Iterator[str]:
    yield "Seen: every card of some win is a commander or has been drawn, with no mulligan, tutor or extra draw."
    yield (
        f"Ready: cast and able to start, in {answer.games:,} games of solitaire with mulligans. "
        f"Give or take {answer.margin * 100:.0f} points."
    )


def roles_told(chance: Chance, detail: bool = False) -> str:
    return " + ".join(f"({_one_of(role, detail)})" if role[1:] else role[0] for role in chance.roles)


def _one_of(names: Sequence[str], detail: bool) -> str:
    return " or ".join(names if detail or not names[2:] else (names[0], f"{len(names) - 1} others"))


def win_told(chance: Chance, detail: bool = False) -> str:
    payoffs = [" + ".join(cards) for cards in chance.payoffs]
    return roles_told(chance, detail) + (f", with {_one_of(payoffs, detail)}" if payoffs else "")


def counted(answer: Odds, detail: bool = False) -> str:
    kinds = {"other mana source": answer.ramp, "draw spell": answer.draw, "tutor": answer.tutors}
    parts = [
        numbered(len(cards), kind) + (f" ({some(cards, True)})" if detail and cards else "")
        for kind, cards in kinds.items()
    ]
    return f"Read from the cards' text: {series([numbered(answer.lands, 'land'), *parts])}."


def odds_caveats(answer: Odds) -> Iterator[str]:
    if answer.wins:
        yield f"Left out: {'; '.join(answer.left_out)}."
    if not answer.complete:
        yield "The search stopped early, so the odds may be higher: --effort 4 searches longer."
    yield from answer.notes
