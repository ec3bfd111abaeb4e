"""An answer from the store is the same as a cold one, and is checked again."""

import io
import os
import pickle
import subprocess
import sys

import pytest
from small_decks import deck_of, listing

from loopfinder import analyze
from loopfinder.analysis import finite_wins, leads, store, workbench
from loopfinder.check.refusal import Fault, Refusal
from loopfinder.search.certify import submit
from loopfinder.sources.cache import Cache

LOOPS = ("Gravecrawler", "Phyrexian Altar", "Diregraf Ghoul", "Cruel Celebrant", "Splinter Twin", "Pestermite")
FINITE = ("Thassa's Oracle", "Demonic Consultation")


def answer(*cards, **options):
    return analyze(deck_of(*cards), catalog=False, certificates=True, **options).to_json()


@pytest.fixture
def searches(monkeypatch):
    """Grows by the number of cards of each search that is made."""
    made = []
    for module, name in ((workbench, "follow_plan"), (finite_wins, "FiniteSearch")):
        search = getattr(module, name)
        monkeypatch.setattr(module, name, lambda some, *more, to=search: made.append(len(some)) or to(some, *more))
    return made


def test_a_second_answer_is_the_same_and_takes_no_search(searches):
    cold = answer(*LOOPS, *FINITE)
    assert {combo["class"] for combo in cold["combos"]} >= {"finite", "optional"}
    searches.clear()
    assert answer(*LOOPS, *FINITE) == cold
    assert searches == []


def test_one_more_card_takes_only_its_own_searches_and_gives_the_cold_answer(searches, home):
    answer(*LOOPS)
    searches.clear()
    warm, again = answer(*LOOPS, "Zealous Conscripts"), len(searches)
    (home / "cache").rename(home / "old")
    assert answer(*LOOPS, "Zealous Conscripts") == warm
    assert 0 < again < len(searches) - again


def test_a_card_that_a_prop_stands_for_takes_no_new_graph(monkeypatch, home):
    answer(*LOOPS, "Mind Stone")
    with monkeypatch.context() as patch:
        patch.setattr(leads, "net_within", lambda *_: pytest.fail("the graph was built"))
        warm = answer(*LOOPS, "Mind Stone", "Arcane Signet")
    (home / "cache").rename(home / "old")
    assert answer(*LOOPS, "Mind Stone", "Arcane Signet") == warm


def test_a_dialogue_that_takes_a_new_turn_is_caught_up_on_all_that_was_said():
    def total(*numbers):
        with Cache("test") as cache:
            dialogue = store.Dialogue(store.Store(cache), list, [1])
            for number in numbers:
                dialogue.tell(list.append, number)
                last = dialogue.ask(sum)
            return last, "listener" in vars(dialogue)

    assert [total(2, 3), total(2, 3), total(2, 4)] == [(6, True), (6, False), (7, True)]


def test_another_table_is_another_question():
    answer(*LOOPS)
    combos = answer(*LOOPS, opponent_life=[7])["combos"]
    assert {payoff["shortcut"]["iterations"] for combo in combos for payoff in combo["payoffs"]} == {7}


def test_a_deck_with_other_mana_sources_is_searched_again():
    pair = ("Dramatic Reversal", "Isochron Scepter")
    assert answer(*pair, "Mind Stone")["combos"] == []
    assert answer(*pair, "Mind Stone", "Thran Dynamo", "Sol Ring")["combos"]


def test_nothing_from_the_store_is_proven_without_the_checker(monkeypatch):
    def refuse(*_):
        raise Refusal(Fault.ILLEGAL_MOVE)

    assert len(answer(*LOOPS[:3], *FINITE)["combos"]) == 2
    monkeypatch.setattr(submit, "prove", refuse)
    monkeypatch.setattr(submit, "conclude", refuse)
    assert answer(*LOOPS[:3], *FINITE)["combos"] == []


def test_another_process_with_another_hash_seed_reads_it(tmp_path, home):
    (tmp_path / "deck.txt").write_text(listing(*LOOPS, *FINITE))

    def run(seed):
        command = [sys.executable, "-c", "from loopfinder.cli import main; main()", "analyze", tmp_path / "deck.txt"]
        env = os.environ | {"PYTHONHASHSEED": seed}
        done = subprocess.run(
            [*command, "--format", "json", "--certificates"], env=env, capture_output=True, check=True
        )
        return done.stdout, Cache("searches").path.read_bytes()

    assert run("1") == run("2")


def test_a_stored_file_cannot_name_code_to_run():
    for foreign in (io.StringIO, store._written):
        with Cache("test") as cache:
            cache.put(store._written("question"), pickle.dumps(foreign))
        with Cache("test") as cache:
            assert store.Store(cache).recall("question", (), lambda: "worked out") == "worked out"
