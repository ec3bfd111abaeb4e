"""A card's partners in the whole pool, and the sweep of all pairs."""

import json
import os
import random
import sqlite3
import zlib
from contextlib import closing
from itertools import combinations

import pytest
from small_decks import catalog_of, variant
from small_pool import PAIRS, TYPED, pool_of

import loopfinder
from loopfinder import InputError, deck_led_by, discover, parse_cards, suggest, sweep, swept_combos
from loopfinder.analysis.pool import index, partners
from loopfinder.api.sweep import shard_of
from loopfinder.sources.sweep_file import packed, unpacked


@pytest.fixture
def pool(tmp_path):
    return pool_of(tmp_path)


def partners_of(card, pool, **options):
    combos = discover(card, pool=pool, **options).combos
    return [" + ".join(name for name in combo.cards if name != card) for combo in combos]


def swept(pool, **options):
    return {combo.cards for combo in swept_combos(pool=pool, **options)}


def test_partners_are_proven_and_near_misses_are_not(pool):
    answer = discover("Red Pact", pool=pool, certificates=True)
    assert {combo.cards for combo in answer.combos} == {("Old Abbot", "Red Pact"), ("Red Pact", "White Pact")}
    assert all(loopfinder.verify(combo.certificate, pool=pool).valid for combo in answer.combos) and answer.complete
    assert partners_of("Dull Stone", pool) == ["Oil Can"]
    assert partners_of("Plain Ox", pool) == partners_of("Slow Pact", pool) == []


def test_colors_commanders_and_bans_limit_them(pool):
    assert partners_of("Red Pact", pool, colors="wb") == ["White Pact"]
    assert partners_of("Dull Stone", pool, commanders=["Plain Ox"]) == []
    assert partners_of("Dull Stone", pool, colors="G", any_card=True) == ["Grease Pot"]
    with pytest.raises(InputError, match="WUBRG"):
        discover("Red Pact", colors="purple", pool=pool)


def test_each_is_marked_by_the_catalog(pool, tmp_path):
    catalog = catalog_of(tmp_path, variant("1", "Red Pact", "White Pact", produces=["Infinite lifeloss"]))
    marks = {combo.cards[0]: combo.in_catalog for combo in discover("Red Pact", pool=pool, catalog=catalog).combos}
    assert marks == {"Red Pact": True, "Old Abbot": False}
    assert partners_of("Red Pact", pool, catalog=catalog, new=True) == ["Old Abbot"]


def test_three_cards_are_folded_by_role(tmp_path):
    outlets = "".join(
        f"{name} | {{1}} | Artifact\n  Sacrifice a creature: Scry 1.\n" for name in ("Pit", "Pyre", "Well")
    )
    typed = TYPED + outlets + "Toll Man | {B} | Enchantment\n  Whenever a creature you control dies, add {B}.\n"
    answer = discover("Bone Rat", most_cards=3, pool=pool_of(tmp_path, typed))
    assert loopfinder.Role(name="free sacrifice outlet", cards=("Pit", "Pyre", "Well")) in answer.roles
    assert "budget" in answer.scope and not answer.complete


@pytest.mark.parametrize(
    ("typed", "is_a_combo"),
    [
        ("Vault | {2} | Artifact\n  This artifact doesn't untap during your untap step.\n"
         "  {T}: Take an extra turn after this one.\n"
         "Key | {1} | Artifact\n  {T}: Untap another target artifact.", True),
        ("Druid | {G} | Creature — Elf | 0/2\n  {T}: Add {G}.\n  Put a -1/-1 counter on this creature: Untap it.\n"
         "Nurse | {W} | Enchantment\n  If one or more -1/-1 counters would be put on a creature you control, that many "
         "-1/-1 counters minus one are put on it instead.", True),
        ("Sword | {1} | Artifact — Equipment\n  Equip {1}\n"
         "Squire | {W} | Enchantment\n  Equip abilities you activate cost {1} less to activate.", False),
        ("Chemist | {U} | Enchantment\n  If one or more tokens would be created under your control, those tokens plus "
         "a Mutagen token are created instead.\n"
         "Newt | {G} | Creature — Lizard | 2/2\n  Whenever one or more +1/+1 counters are put on this creature, "
         "you may create a Treasure token.", True),
        ("Vow | {W} | Enchantment\n  When you have 20 or more life, you lose the game.\n"
         "Knight | {W} | Planeswalker — Knight | 3\n  0: You get an emblem with \"You can't lose the game.\"", True),
    ],
    ids=["what stays tapped", "a static ability that frees another", "a loop in which nothing happens",
         "what a token does to another card", "a standoff that one card has to prepare"],
)  # fmt: skip
def test_what_counts_as_a_pair(tmp_path, typed, is_a_combo):
    pool = pool_of(tmp_path, typed)
    assert [len(partners_of(card.name, pool)) for card in pool] == [is_a_combo] * 2


def test_a_role_that_takes_the_longest_look_has_all_its_cards(tmp_path):
    frame = (
        "Frame | {5} | Artifact\n"
        "  {X}, {T}: You may exile an instant or sorcery card with mana value X from your hand.\n"
        "  At the beginning of your upkeep, you may copy a card exiled with this artifact. If you do, you may cast the "
        "copy without paying its mana cost.\n"
    )
    hours = [f"Hour {letter}" for letter in "ABCDEFGHI"]
    typed = "".join(f"{name} | {{3}}{{U}}{{U}} | Sorcery\n  Take an extra turn after this one.\n" for name in hours)
    assert sorted(partners_of("Frame", pool_of(tmp_path, frame + typed))) == hours


def test_only_changed_cards_are_indexed_again(pool, tmp_path, home):
    def indexed(pool):
        told = []
        loopfinder.index_pool(pool, progress=lambda done, total: told.append(total))
        return sum(told)

    assert [indexed(pool), indexed(pool_of(tmp_path))] == [len(pool), 0]
    assert indexed(pool_of(tmp_path, TYPED.replace("gain 2 life", "gain 20 life"))) == 1
    (home / "indexes" / f"partners-{index.VERSION}.sqlite").write_bytes(b"damaged" * 1000)
    assert indexed(pool_of(tmp_path)) == len(pool)


def test_suggest_starts_from_a_commander_and_leaves_out_what_it_is_told(tmp_path):
    pool = pool_of(tmp_path, TYPED.replace("Red Pact | {B}", "Red Pact | {U}"))
    deck = deck_led_by(["Old Abbot"], pool)
    assert [one.card for one in suggest(deck, pool=pool).suggestions] == ["Red Pact"]
    assert suggest(deck, exclude=["red pact"], pool=pool).suggestions == ()


def test_the_sweep_has_what_explain_proves_of_every_pair(pool):
    assert sweep(pool=pool).combos == len(PAIRS) and swept(pool) == PAIRS
    legal = sorted(card.name for card in pool if card.legality == "legal")
    for pair in random.Random(1).sample([*combinations(legal, 2)], 12):
        assert any(one.cards == pair for one in loopfinder.explain(pair, pool=pool).combos) == (pair in PAIRS)


@pytest.mark.parametrize("seed", range(3))
def test_a_sweep_in_any_pieces_equals_a_whole_one(pool, seed):
    chance = random.Random(seed)
    names, stop = [card.name for card in pool if card.legality == "legal"], chance.randrange(1, 4)

    def interrupt(done, total):
        if done == stop:
            raise KeyboardInterrupt

    sweep(shards={shard_of(name) for name in chance.sample(names, 3)}, pool=pool)
    with pytest.raises(KeyboardInterrupt):
        sweep(pool=pool, progress=interrupt)
    chosen = chance.choice(sorted(PAIRS))[0]
    sweep(cards=[chosen], pool=pool)
    assert swept(pool, cards=[chosen]) == {pair for pair in PAIRS if chosen in pair}
    answer = sweep(pool=pool)
    assert (answer.searched, answer.combos, swept(pool)) == (len(names), len(PAIRS), PAIRS)


def test_a_new_card_is_searched_and_a_changed_one_is_checked_again(pool):
    sweep(pool=pool)
    later = pool.with_cards(
        parse_cards("Oil Can | {U} | Enchantment\n\nNew Oil | {R} | Artifact\n" + TYPED.split("\n")[5])
    )
    assert swept(later) == PAIRS - {("Dull Stone", "Oil Can")}
    assert partners_of("Dull Stone", later) == ["New Oil"]
    totals = []
    sweep(pool=later, progress=lambda done, total: totals.append(total))
    assert totals == [2, 2] and ("Dull Stone", "New Oil") in swept(later)


def test_discover_reads_the_sweep_but_does_not_trust_it(pool, home, monkeypatch):
    sweep(pool=pool)
    with monkeypatch.context() as patch:
        patch.setattr(partners, "follow_plan", None)
        assert partners_of("Dull Stone", pool) == ["Oil Can"]
    with closing(sqlite3.connect(home / "sweep.sqlite")) as file, file:
        (words,) = file.execute("SELECT combo FROM combos WHERE second = 'Oil Can'").fetchone()
        file.execute(
            "UPDATE combos SET combo = ? WHERE second = 'Oil Can'", [packed(unpacked(words) | {"outcome": "win"})]
        )
    assert [combo.outcome for combo in discover("Dull Stone", pool=pool).combos] == ["advantage"]


@pytest.mark.parametrize("dies", [False, True])
def test_a_card_that_crashes_costs_only_its_own_pairs(pool, monkeypatch, dies):
    def follow(pieces, *more, original=partners.follow_plan):
        if any(piece.label == "Oil Can" for piece in pieces):
            os._exit(1) if dies else 1 / 0
        return original(pieces, *more)

    monkeypatch.setattr(partners, "follow_plan", follow)
    (crash,) = sweep(pool=pool, jobs=2).crashes
    assert {*crash.cards} <= {"Dull Stone", "Oil Can"} and ("died" if dies else "ZeroDivisionError") in crash.text
    assert swept(pool) == PAIRS - {("Dull Stone", "Oil Can")}


def test_a_sweep_of_version_1_opens(pool, home, request):
    stored = json.loads(request.path.with_name("sweep-1.json").read_text("utf-8"))
    with closing(sqlite3.connect(home / "sweep.sqlite")) as file, file:
        file.executescript(stored["schema"])
        parts = [zlib.compress(json.dumps(stored[part]).encode()) for part in ("combo", "certificate")]
        file.execute("INSERT INTO combos VALUES ('Red Pact', 'White Pact', 'win', ?, ?)", parts)
    assert swept(pool) == {("Red Pact", "White Pact")}
    assert sweep(pool=pool).combos == len(PAIRS)
