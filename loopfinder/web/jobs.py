"""Works out the answers of the JSON API. All of this runs in a worker."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

import loopfinder
from loopfinder import DeckFile, InputError
from loopfinder.report import graphs
from loopfinder.web import questions
from loopfinder.web.failures import failure_of
from loopfinder.web.questions import Data, Setup

Tell = Callable[[Any], None]
OfADeck = questions.Analyze | questions.Bracket | questions.Odds | questions.Compare | questions.Suggest


def attempt(work: Callable[..., object], question: questions.Question, setup: Setup, given: Any, tell: Tell) -> None:
    """A job gets its question, the data, what came with the request, and the way to report."""
    try:
        work(question, question.data(setup), given, tell)
    except Exception as error:
        tell(failure_of(error))


def of_a_deck(question: OfADeck, data: Data, body: bytes, tell: Tell) -> None:
    tell(json.dumps(question.answer(question.read(DeckFile("-", body), data), data).to_json()))


def of_cards(
    question: questions.Explain | questions.Discover | questions.Card, data: Data, _: None, tell: Tell
) -> None:
    tell(json.dumps(question.answer(data).to_json()))


def check(question: questions.Check, data: Data, body: bytes, tell: Tell) -> None:
    tell(json.dumps(question.to_json(DeckFile("-", body), data)))


def verify(question: questions.Verify, data: Data, body: bytes, tell: Tell) -> None:
    tell(json.dumps(loopfinder.verify(parsed(body), passes=question.passes, pool=data.pool).to_json()))


def graph(question: questions.Graph, data: Data, body: bytes, tell: Tell) -> None:
    whole = loopfinder.resource_graph(question.read(DeckFile("-", body), data))
    tell("".join(f"{row}\n" for row in graphs.rows_of(whole, question.format, question.cycles)))


def parsed(text: bytes | str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("this is not valid JSON") from None
