"""Laying pieces out takes a short cut for most cards, which must leave the same table as entering does."""

import random

import pytest
from game.tabletop import card, relic

from loopfinder.game import layout
from loopfinder.game.objects import Illegal
from loopfinder.game.state import first_options
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.oracle import compile_card
from loopfinder.search.position import position_of
from loopfinder.search.start import Start, lay_out, pieces_of
from loopfinder.sources import starter_pool


def on_the_battlefield(game, question):
    if question.topic == "zone" and "battlefield" in question.options:
        return ["battlefield"]
    return question.options[: question.most]


def laid_out(*cards):
    return lay_out(Start(pieces_of(cards), WatchedHistory.of(cards)), on_the_battlefield)


@pytest.mark.parametrize("seed", range(4))
def test_the_short_cut_leaves_the_same_position(seed, monkeypatch):
    pool, rng = sorted(starter_pool(), key=lambda one: one.name), random.Random(seed)
    sets = [[compile_card(one) for one in rng.sample(pool, 4)] for _ in range(25)]

    def position(cards):
        try:
            return position_of(laid_out(*cards))
        except Illegal:
            return None

    quickly = [position(cards) for cards in sets]
    monkeypatch.setattr(layout, "_enters_in_its_own_way", lambda face: True)
    assert quickly == [position(cards) for cards in sets]
    assert sum(map(bool, quickly)) > len(sets) / 2


def test_a_piece_still_enters_as_another_says(monkeypatch):
    ox = card()
    patron = relic("Each creature you control enters with an additional +1/+1 counter on it.")
    monkeypatch.setattr("loopfinder.search.start.rank", lambda one: one is ox)
    counters = [thing.counters for thing in laid_out(patron, ox).zone("battlefield") if thing.card is ox]
    assert counters == [(("+1/+1", 1),)]


def test_a_line_starts_after_the_turns_draw():
    counter = relic("{T}: You gain 1 life for each card you've drawn this turn.")
    assert lay_out(Start(pieces_of([counter]), WatchedHistory.of([counter])), first_options).tallies[0] == 1
