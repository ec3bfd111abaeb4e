"""Reading card files, and looking names up."""

import gzip
import json
import pickle

import pytest

from loopfinder.errors import InputError
from loopfinder.sources import OracleCard, OracleFace, open_pool
from loopfinder.sources.starter import parse_starter


def record(name, **fields):
    return {"name": name, "type_line": "Artifact"} | fields


def two_faced(front, back, **fields):
    return record(f"{front['name']} // {back['name']}", card_faces=[front, back], **fields)


RECORDS = [
    record("Llanowar Elves", layout="token", type_line="Token Creature — Elf Druid"),
    record("Llanowar Elves", type_line="Creature — Elf Druid", mana_cost="{G}", power="1", toughness="1", novel=[1]),
    two_faced(record("Lava Axe"), record("Lava Axe"), layout="art_series"),
    record("Lava, Axe", legalities={"commander": "not_legal"}),
    record("Lava Axe", layout="a layout of the future"),
    two_faced(record("Emeritus of Woe"), record("Demonic Tutor"), layout="prepare"),
    record("Demonic Tutor", game_changer=True),
    two_faced(record("Alive", mana_cost="{3}{G}"), record("Well", mana_cost="{W}"), colors=["G", "W"]),
    two_faced(record("Akki Lavarunner", mana_cost="{3}{R}"), record("Tok-Tok"), colors=["R"], layout="flip"),
    two_faced(record("Stitch in Time"), record("Stitch in Time"), layout="reversible_card"),
    record("Sky Scourer", mana_cost="{1}{B}", oracle_text="Devoid"),
    record("Éowyn, Shieldmaiden"),
    record("Yawgmoth, Thran Physician", flavor_name="The Emperor, Hell Tyrant"),
    record("Mikaeus, the Lunarch"),
    record("Mikaeus, the Unhallowed"),
]
LINES = "".join(json.dumps(card) + "\n" for card in RECORDS).encode()


@pytest.fixture
def pool(tmp_path):
    (tmp_path / "cards").write_bytes(LINES)
    return open_pool(tmp_path / "cards")


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: b"\xef\xbb\xbf" + data])
@pytest.mark.parametrize("content", [LINES, json.dumps(RECORDS, indent=1).encode()], ids=["lines", "array"])
def test_every_form_of_file(tmp_path, monkeypatch, pack, content):
    (tmp_path / "cards").write_bytes(pack(content))
    monkeypatch.setenv("LOOPFINDER_CARDS", str(tmp_path / "cards"))
    pool = open_pool()
    assert (len(pool), len(list(pool)), pool.is_starter, pool.notice) == (13, 13, False, None)
    face = OracleFace("Llanowar Elves", "{G}", "Creature — Elf Druid", "", "1", "1", None, ("G",))
    assert pool.get("Llanowar Elves") == OracleCard("Llanowar Elves", (face,), color_identity=("G",))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("EOWYN shieldmaiden", "Éowyn, Shieldmaiden"),
        ("alive/well", "Alive // Well"),
        ("Well", "Alive // Well"),
        ("Demonic Tutor", "Demonic Tutor"),
        ("lava-axe", "Lava Axe"),
        ("lava, axe", "Lava, Axe"),
        ("Stitch in Time", "Stitch in Time"),
        ("The Emperor, Hell Tyrant", "Yawgmoth, Thran Physician"),
    ],
)
def test_names(pool, typed, name):
    assert pool.get(typed).name == name


def test_short_forms_and_misses(pool):
    assert pool.get("Mikaeus, the Unh") is pool.get("") is pool.get("\ud800") is None
    assert pool.find("Mikaeus, the Unh").name == "Mikaeus, the Unhallowed"
    with pytest.raises(InputError, match="could be: Mikaeus, the Lunarch; Mikaeus, the Unhallowed"):
        pool.find("Mikaeus")
    with pytest.raises(InputError, match=r"Did you mean Llanowar Elves\?"):
        pool.find("Lanowar Elfs")
    assert pool.suggest("Nothing like it") == []


@pytest.mark.parametrize(
    ("name", "colors"), [("Alive", [("G",), ("W",)]), ("Tok-Tok", [("R",), ("R",)]), ("Sky Scourer", [()])]
)
def test_each_face_has_its_colors(pool, name, colors):
    assert [face.colors for face in pool.get(name).faces] == colors


def test_mtgjson(tmp_path):
    front = {"name": "A // B", "faceName": "A", "side": "a", "type": "Creature", "layout": "transform"}
    front |= {"colorIdentity": ["B", "W"], "legalities": {"commander": "Banned"}}
    back = front | {"faceName": "B", "side": "b", "type": "Planeswalker", "text": "[+1]: Scry 1.\n[−X]: Draw X cards."}
    (tmp_path / "atomic").write_text(json.dumps({"meta": {}, "data": {"A // B": [back, front]}}))
    [card] = open_pool(tmp_path / "atomic")
    assert (card.name, card.color_identity, card.legality) == ("A // B", ("W", "B"), "banned")
    assert card.faces[1].text == "+1: Scry 1.\n−X: Draw X cards."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"1 Sol Ring", "not a file of Scryfall cards"),
        (b"[]", "holds no cards"),
        (b"[1]", "entry 1 is not a card"),
        (LINES[:-9], "line 15 is cut off"),
        (json.dumps(RECORDS).encode()[:-9], "JSON is cut off"),
        (gzip.compress(LINES)[:-9], "gzip data is cut off"),
        (b'{"variants": []}', "combo catalog, not a card pool"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file(tmp_path, content, cause):
    (tmp_path / "cards").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        open_pool(tmp_path / "cards")


def test_the_index_is_reused_until_its_source_changes(pool, tmp_path, home):
    [index] = home.glob("indexes/*.sqlite")
    built = index.stat().st_mtime_ns
    assert len(open_pool(tmp_path / "cards")) == len(pickle.loads(pickle.dumps(pool))) == 13
    assert index.stat().st_mtime_ns == built
    (tmp_path / "cards").write_text(json.dumps(record("Sol Ring")))
    assert [card.name for card in open_pool(tmp_path / "cards")] == ["Sol Ring"]


def test_an_index_does_not_outlive_its_source(pool, tmp_path, home):
    open_pool((tmp_path / "cards").rename(tmp_path / "moved"))
    assert len(list(home.glob("indexes/*.sqlite"))) == 1


def test_a_folder_that_cannot_be_written_costs_only_time(pool, tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPFINDER_HOME", str(tmp_path / "cards" / "not a folder"))
    assert len(open_pool(tmp_path / "cards")) == 13


def test_the_starter_pool_says_what_it_is():
    pool = open_pool()
    assert pool.is_starter and "loopfinder data update" in pool.notice
    assert pool.get("Swamp").color_identity == ("B",)


def test_the_starter_form():
    text = (
        "# A comment.\n"
        "Day | {1}{W} | Creature — Human | 1/* | layout transform, game changer, banned\n  Flying\n  {U}: Scry 1.\n"
        "// Night | | Planeswalker | 4 | colors B\n"
    )
    day = OracleFace("Day", "{1}{W}", "Creature — Human", "Flying\n{U}: Scry 1.", "1", "*", None, ("W",))
    night = OracleFace("Night", "", "Planeswalker", "", None, None, "4", ("B",))
    assert list(parse_starter(text)) == [
        OracleCard("Day // Night", (day, night), "transform", ("W", "U", "B"), "banned", game_changer=True)
    ]


def test_the_services_own_replies(shared):
    samples = shared / "data/samples"
    assert {card.name.split()[0] for card in open_pool(samples / "scryfall-cards-layouts-pre2026.jsonl")} == {
        "Anaconda",
        "Arlinn,",
        "Driven",
        "Orochi",
        "Stitch",
        "Turntimber",
    }
    assert open_pool(samples / "scryfall-cards-2026-06.jsonl").get("Bronze Tablet").legality == "banned"
    assert open_pool(samples / "mtgjson-AtomicCards-excerpt.json").get("Heart's Desire").faces[1].mana_cost == "{G}"


@pytest.mark.parametrize("order", [list, reversed])
def test_of_two_mtgjson_cards_with_one_name_the_legal_one_wins(tmp_path, order):
    joke = {"name": "Twin", "type": "Sorcery", "text": "Win.", "foreignData": [{"name": "Scherz"}]}
    real = joke | {"text": "Scry 1.", "legalities": {"commander": "Legal"}, "foreignData": [{"name": "Zwilling"}]}
    (tmp_path / "atomic").write_text(json.dumps({"meta": {}, "data": {"Twin": list(order([joke, real]))}}))
    pool = open_pool(tmp_path / "atomic")
    assert (pool.get("Twin").faces[0].text, pool.get("zwilling").name, pool.get("Scherz")) == ("Scry 1.", "Twin", None)


def test_a_foreign_name_must_be_that_of_one_card(tmp_path):
    printings = [
        record("Sin", printed_name="Péché"),
        record("Peach", printed_name="Pêche"),
        record("Gift", printed_name="Geschenk"),
        record("Poison", printed_name="Gift"),
        two_faced(record("Day", printed_name="Tag"), record("Night", printed_name="Nacht")),
    ]
    (tmp_path / "cards").write_text(json.dumps(printings))
    pool = open_pool(tmp_path / "cards")
    found = [card and card.name for card in map(pool.get, ["pêche", "Peche", "Gift", "Tag/Nacht", "Nacht"])]
    assert found == ["Peach", None, "Gift", "Day // Night", "Day // Night"]
