"""Works out each page's answer, and tells it in stages, the quickest first. All of this runs in a worker."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field

import loopfinder
from loopfinder import Combo, Deck, DeckFile, InputError
from loopfinder.decks.decoding import decode
from loopfinder.errors import cause_of
from loopfinder.report import csv, html, markdown
from loopfinder.report.certificates import certificates_in, verification_told
from loopfinder.report.listing import changed_list
from loopfinder.report.overview import Overview, Row, row_of
from loopfinder.report.plain import printable
from loopfinder.web import questions
from loopfinder.web.jobs import Tell, parsed
from loopfinder.web.questions import Data, Name
from loopfinder.web.rendering import look, rendered

_MOST_DECKS = 500
_FREE_OF_LIMITS = 2  # the bracket below which no cut can take a deck


class DeckPage(questions.Analyze):
    deck: Annotated[list[Name], Field(min_length=1, max_length=1)]
    at_most: int | None = Field(None, ge=1, le=5)


class DecksPage(questions.Bracket):
    deck: Annotated[list[Name], Field(min_length=1, max_length=_MOST_DECKS)]


class ComparePage(questions.Compare):
    deck: Annotated[list[Name], Field(min_length=1, max_length=2)]


class SuggestPage(questions.Suggest):
    deck: list[Name] = Field(default=[], max_length=1)


class CardPage(questions.Card):
    card: Name = ""


def deck(question: DeckPage, data: Data, files: Sequence[DeckFile], tell: Tell) -> None:
    with suppress(InputError):  # so that a list that cannot be read can be mended
        tell({"list": decode(files[0].load())})
    read = question.read(files[0], data)
    has_a_bracket = bool(read.commanders and not question.against)
    context = _context(question, read)
    about = {"read": read, "problems": question.problems(read), "question": question}
    tell({"title": read.title, "slots": {name: rendered(f"{name}.html", **about) for name in ("names", "held")}})

    def show(analysis: loopfinder.Analysis, status: str, progress: float, **parts: Any) -> None:
        page = _shown("deck", analysis, data, **context, **parts, so_far=True)
        tell({"slots": {"answer": page}, "status": status, "progress": progress})

    if not has_a_bracket:
        tell({"status": "Searching for combos"})
        return _finish("deck", question.answer(read, data, weak_points=True), data, tell, context)
    listed = loopfinder.look_up(read, catalog=data.catalog)
    show(listed, "Proving two-card combos", 0.1, judged=loopfinder.bracket_of(read, listed), searched=False)
    pairs = question.answer(read, data, most_cards=2)
    show(pairs, "Searching for larger combos", 0.3, judged=(judged := loopfinder.bracket_of(read, pairs)))
    analysis = question.answer(read, data, weak_points=True)
    show(analysis, "Settling the bracket and the odds", 0.8, judged=judged)
    judged = loopfinder.bracket_of(read, analysis, pairs)
    # Unless a bracket is asked for, the cuts are those that reach the next one down.
    if at_most := question.at_most or (judged.bracket > _FREE_OF_LIMITS and judged.bracket - 1):
        catalog = data.catalog is not True and data.catalog
        judged = loopfinder.bracket(read, at_most=at_most, effort=question.effort, catalog=catalog)
    return _finish("deck", analysis, data, tell, context, judged=judged, chances=loopfinder.odds_of(read, analysis))


def decks(question: DecksPage, data: Data, files: Sequence[DeckFile], tell: Tell) -> None:
    rows = [Row(str(file), "…") for file in files]
    for number, file in enumerate(files):
        table = _shown("overview", Overview(rows), data, keys=question.deck)
        tell(
            {"slots": {"answer": table}, "status": f"Deck {number + 1} of {len(rows)}", "progress": number / len(rows)}
        )
        try:
            rows[number] = row_of(question.answer(question.read(file, data), data))
        except Exception as error:  # It costs only its own row.
            rows[number] = Row(str(file), problems=cause_of(error))
    _finish("overview", Overview(rows), data, tell, {"keys": question.deck})


def compare(question: ComparePage, data: Data, files: Sequence[DeckFile], tell: Tell) -> None:
    first, *other = (question.read(file, data) for file in files)
    tell({"status": "Searching the deck before and after", "slots": {"held": rendered("held.html", read=first)}})
    answer = question.answer(first, data, *other)
    if not other:
        tell({"list": changed_list(first, answer.added, answer.cut)})
    _finish("comparison", answer, data, tell, _context(question, first))


def suggest(question: SuggestPage, data: Data, files: Sequence[DeckFile], tell: Tell) -> None:
    read = question.read(files[0], data) if files else loopfinder.deck_led_by(question.commanders, data.pool)
    _index(data, tell)
    tell({"status": "Searching the pool beside each card. This can take a minute"})
    answer, context = question.answer(read, data), _context(question, read)
    if files:  # it is a part of that deck's page
        tell({"slots": {"answer": rendered("away.html", answer=answer, pool=data.pool, **context)}})
    else:
        _finish("suggestions", answer, data, tell, context)


def explain(question: questions.Explain, data: Data, _: bytes, tell: Tell) -> None:
    tell({"status": "Searching", "slots": {"typed": _typed(question, data)}})
    if not question.cards and not question.combo:
        question = question.model_copy(update={"cards": [card.name for card in question.typed_cards()]})
    _finish("cards", question.answer(data, certificates=True), data, tell, _context(question))


def discover(question: questions.Discover, data: Data, _: bytes, tell: Tell) -> None:
    tell({"slots": {"typed": _typed(question, data)}})
    card, found = question.subject(data), dict[str, None]()
    _index(data, tell)

    def show() -> None:
        page = rendered("found.html", card=card, found=[*found], pool=data.pool)
        tell({"slots": {"answer": page}, "status": "Searching the whole pool"})

    def hear(combo: Combo) -> None:
        found[" + ".join(name for name in combo.cards if name != card.name)] = None
        show()

    show()
    _finish("discovery", question.answer(data, on_combo=hear), data, tell, _context(question))


def card(question: CardPage, data: Data, _: bytes, tell: Tell) -> None:
    names = [question.card] if question.card else [one.name for one in question.typed_cards()]
    readings = [loopfinder.read_card(name, pool=data.pool) for name in names]
    tell({"slots": {"answer": rendered("reading.html", readings=readings, pool=data.pool, **_context(question))}})


def verify(question: questions.Verify, data: Data, body: bytes, tell: Tell) -> None:
    lines = {f"line {number}": line for number, line in enumerate(decode(body).splitlines(), 1) if line.strip()}
    found = [(where, one) for where, line in lines.items() for one in certificates_in(parsed(line))]
    if not found:
        raise InputError("it holds no certificate")
    answers = [(where, loopfinder.verify(one, passes=question.passes, pool=data.pool)) for where, one in found]
    told = [(answer.valid, verification_told(answer, where)) for where, answer in answers]
    tell({"slots": {"answer": rendered("verified.html", told=told)}})


def _index(data: Data, tell: Tell) -> None:
    began = time.monotonic()

    def progress(done: int, total: int) -> None:
        minutes = (time.monotonic() - began) * (total - done) / done / 60
        tell({"status": f"Indexing every card, just this once: about {minutes:.1f} min left", "progress": done / total})

    tell({"status": "Opening the index of cards"})
    loopfinder.index_pool(data.pool, jobs=os.cpu_count() or 1, progress=progress)


def _typed(question: questions.Question, data: Data) -> str:
    readings = [loopfinder.read_card(one.name, pool=data.pool) for one in question.typed_cards()]
    return rendered("typed.html", readings=readings)


def _context(question: questions.Question, read: Deck | None = None) -> dict[str, Any]:
    """Give what the links of a page pass on."""
    leaders = [one.name for one in read.commanders] if read else getattr(question, "commanders", [])
    return {"question": question, "leaders": leaders}


def _shown(kind: str, answer: Any, data: Data, **values: Any) -> str:
    return printable(html.WRITERS[kind](answer, data.pool, look=look(), **values))


def _finish(kind: str, answer: Any, data: Data, tell: Tell, context: dict[str, Any], **parts: Any) -> None:
    """Show the answer, and then send the forms in which it can be taken away."""
    tell({"title": answer.title, "slots": {"answer": _shown(kind, answer, data, **context, **parts)}})
    chat = [markdown.WRITERS[kind](answer)]
    chat += [markdown.bracket_markdown(parts["judged"])] if parts else []
    files = {
        "chat": "\n\n".join(chat),
        "html": html.head_of(answer.title) + html.WRITERS[kind](answer, data.pool, **parts),
    }
    files |= {"csv": csv.overview_csv(answer)} if kind == "overview" else {"json": json.dumps(answer.to_json())}
    tell({"files": {form: printable(text) for form, text in files.items()}})


PAGES: dict[str, tuple[type[questions.Question], Callable[..., None]]] = {
    "deck": (DeckPage, deck),
    "decks": (DecksPage, decks),
    "compare": (ComparePage, compare),
    "suggest": (SuggestPage, suggest),
    "explain": (questions.Explain, explain),
    "discover": (questions.Discover, discover),
    "card": (CardPage, card),
    "verify": (questions.Verify, verify),
}
