"""When one state holds all that another did, and what a number that stands for every pass lets be known."""

import operator
import random
from dataclasses import fields

import pytest
from game.tabletop import Table, card, relic

from loopfinder.check.counts import Guards, at
from loopfinder.check.states import match
from loopfinder.game.objects import GameObject, Mana

OX = card()
CHANGES = {
    "tapped": True,
    "sick": True,
    "chosen": "elf",
    "controller": 1,
    "attacking": 1,
    "paired": 0,
    "controller_before": 1,
    "counters": (("stun", 1),),
    "zone": "exile",
    "face": card().faces[0],
}


@pytest.mark.parametrize("field", CHANGES)
def test_any_change_to_an_object_counts(field):
    assert field in {one.name for one in fields(GameObject)}
    table = Table(OX)
    changed = table.game.copy()
    changed.put(table[OX].but(**{field: CHANGES[field]}))
    assert match(table.game, table.game.copy())
    assert not match(table.game, changed)


def test_more_is_no_loss_and_less_is():
    table = Table(OX)
    more = table.game.copy()
    more.add(table[OX])
    more.pool = (Mana("G"),)
    assert len(match(table.game, more).spare) == 1
    assert not match(more, table.game)


def test_the_moment_counts():
    before = Table(OX).game
    later = before.copy()
    later.step = "end"
    assert not match(before, later)


def test_what_waits_on_the_stack_counts():
    bell, horn = relic("{0}: You gain 1 life."), relic("{0}: Draw a card.")
    ringing, blowing = (Table(bell, horn).use(one, hold=True).game for one in (bell, horn))
    assert match(ringing, ringing.copy())
    assert not match(ringing, blowing)
    assert not match(ringing, Table(bell, horn).game)


USES = [
    lambda x, y: max(x - y, 0),
    lambda x, y: min(x, y, 40),
    lambda x, y: x * 2 + y if x > y else y,
    lambda x, y: 7 if x == y else x,
    lambda x, y: x if x - y else 3,
    lambda x, y: sorted([x, y, 25])[1],
    lambda x, y: x * y if x <= 30 else 0,
    lambda x, y: 6 * x // 3,
    lambda x, y: int(str(x)),
    lambda x, y: len({x, y}),
    lambda x, y: operator.neg(x) if x != 12 else x,
]


@pytest.mark.parametrize("number", range(len(USES)))
def test_a_count_is_right_for_every_pass_before_its_first_failure(number):
    chance, use = random.Random(number), USES[number]
    for _ in range(8):
        (x, dx), (y, dy) = ((chance.randint(0, 40), chance.randint(-3, 3)) for _ in range(2))
        guards = Guards()
        result = use(x + dx * guards.n, y + dy * guards.n)
        failure = guards.first_failure()
        assert failure != 0
        assert all(at(result, n) == use(x + dx * n, y + dy * n) for n in range(failure or 90))


def test_the_first_failure_is_the_least():
    guards = Guards()
    assert 1_000_000 - 7 * guards.n > 0
    assert guards.n * guards.n < 10**8
    assert guards.first_failure() == 10**4
