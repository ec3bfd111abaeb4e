"""The public API."""

import json
import re
import subprocess
import sys
from dataclasses import fields, is_dataclass
from inspect import isfunction
from pathlib import Path
from types import SimpleNamespace
from typing import get_args, get_origin, get_type_hints

import pytest

import loopfinder

MANUAL = Path(__file__).resolve().parents[2] / "docs/library.md"
DRAIN = ["Gravecrawler", "Phyrexian Altar", "Blood Artist"]
PUBLIC = {name: getattr(loopfinder, name) for name in loopfinder.__all__}


def test_every_public_name_and_field_is_documented():
    manual = MANUAL.read_text("utf-8")
    names = [*PUBLIC, *(field.name for kind in PUBLIC.values() if is_dataclass(kind) for field in fields(kind))]
    assert [name for name in names if not re.search(rf"`{name}[`(]", manual)] == []


def annotated_parts(public):
    """A function, or a class with its public methods and properties. A pool or catalog is opened, not constructed."""
    yield public
    if isinstance(public, type):
        yield from (base for base in public.__mro__[1:] if base.__module__.startswith("loopfinder"))
        members = (member for name, member in vars(public).items() if not name.startswith("_") or name == "__iter__")
        yield from filter(isfunction, (getattr(member, "fget", member) for member in members))


def types_in(hint):
    yield get_origin(hint) or hint
    for part in get_args(hint):
        for one in part if isinstance(part, list) else [part]:  # what a callback takes
            yield from types_in(one)


def test_every_type_that_the_library_takes_or_gives_is_public():
    used = set()
    for part in (part for public in PUBLIC.values() for part in annotated_parts(public)):
        hints = get_type_hints(part, localns={"nx": SimpleNamespace(DiGraph=list)})  # DiGraph[str] is only in stubs
        used |= {part, *(kind for hint in hints.values() for kind in types_in(hint))}
    ours = {kind for kind in used if isinstance(kind, type) and kind.__module__.startswith("loopfinder")}
    assert {loopfinder.Reason, loopfinder.Seat, loopfinder.Ingredient} <= ours
    assert ours - set(PUBLIC.values()) == set()


def test_help_loads_no_engine():
    script = (
        "import sys; from loopfinder.cli import cli; cli(['--help'], standalone_mode=False); "
        "print(*sys.modules, file=sys.stderr)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr.split()
    assert "loopfinder.cli.verify" in loaded
    assert {"loopfinder.game", "loopfinder.oracle", "networkx", "z3", "rich", "httpx"}.isdisjoint(loaded)


def test_the_json_holds_the_same_answer():
    answer = json.loads(json.dumps(loopfinder.explain(DRAIN, opponents=1, life=20).to_json()))
    (combo,) = answer["combos"]
    (payoff,) = combo["payoffs"]
    assert (answer["schema"], combo["cards"], combo["class"]) == (1, DRAIN[:2], "optional")
    assert (payoff["cards"], payoff["outcome"], payoff["shortcut"]["iterations"]) == (["Blood Artist"], "win", 20)


def test_a_card_is_read():
    reading = loopfinder.read_card("sol ring")
    assert (reading.name, reading.text, reading.unread) == ("Sol Ring", "{T}: Add {C}{C}.", ())


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"cards": "Gravecrawler"}, "a list of strings"),
        ({"cards": []}, "1 to 8 cards"),
        ({"life": 0}, "a life total must be a whole number"),
        ({"life": True}, "a life total must be a whole number"),
        ({"opponents": 21}, "from 1 to 20"),
        ({"opponents": 2, "opponent_life": [40]}, "one life total for each opponent"),
        ({"opponent_life": 40}, "must be a list"),
        ({"times": 1.5}, "the number of passes"),
        ({"against": ["Swords to Plowshares"] * 9}, "at most 8 cards"),
    ],
)
def test_bad_input_is_an_input_error(options, said):
    with pytest.raises(loopfinder.InputError, match=said):
        loopfinder.explain(**{"cards": DRAIN} | options)


def test_a_cycle_has_the_cards_that_act_and_what_each_gives():
    (combo,) = loopfinder.explain(DRAIN).combos
    gives = {link.card: set(link.gives) for link in combo.payoffs[0].cycle}
    assert gives == {
        "Phyrexian Altar": {"Gravecrawler dies", "mana"},
        "Blood Artist": {"life loss for opponents", "life gain"},
        "Gravecrawler": {"it is cast", "it enters"},
    }
    assert {link.card for link in combo.cycle} == set(DRAIN[:2])
