"""A proof is a witness that the graph must have a chain. This is `benchmarks/witnesses.py` on the starter pool."""

import importlib.util
from pathlib import Path

import pytest
from starter import compiled, loops_of

from loopfinder.mechanics import registry
from loopfinder.oracle import ir

_spec = importlib.util.spec_from_file_location("witnesses", Path(__file__).parents[2] / "benchmarks" / "witnesses.py")
witnesses = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(witnesses)

LOOPS = [
    "Great Whale + Deadeye Navigator",
    "Gravecrawler + Rooftop Storm + Carrion Feeder",
    "Young Wolf + Solemnity + Thermopod",
    "Putrid Goblin + Vizier of Remedies + Skirk Prospector",
    "Devoted Druid + Vizier of Remedies",
    "Ministrant of Obligation + Nim Deathmantle + Ashnod's Altar",
    "Marauding Blight-Priest + Exquisite Blood",
    "Splinter Twin + Pestermite",
    "Splinter Twin + Midnight Guard",
    "Presence of Gond + Midnight Guard",
    "Power Artifact + Grim Monolith",
    "Misthollow Griffin + Food Chain",
    "Niv-Mizzet, the Firemind + Ophidian Eye",
    "Fiend Hunter + Sun Titan + Thermopod",
    "Saffi Eriksdotter + Sun Titan + Thermopod",
    "Aggravated Assault + Bear Umbra",
]


def miss_of(names):
    loop = loops_of(names)[0]
    return witnesses.miss_of((loop.core or loop).proof.certificate, lambda name: compiled(name)[0])


@pytest.mark.parametrize("names", LOOPS)
def test_a_proven_loop_has_a_chain(names):
    miss = miss_of(names)
    assert miss is None, str(miss)


def test_a_miss_names_the_effect_that_the_graph_lacks(monkeypatch):
    monkeypatch.setitem(registry.ROWS, ir.Untap, registry.Row(why_not="It was forgotten."))
    miss = miss_of("Presence of Gond + Midnight Guard")
    assert "Midnight Guard" in miss.stranded and "Untap" in miss.effects
