"""One deck in every structured format, files that are no deck, and fuzzing of both."""

import gzip
import json
import random

import pytest

from loopfinder.decks import deck_files, limits, parse_deck, read_deck
from loopfinder.errors import InputError

TEYSA = "Teysa, Orzhov Scion"
DECK = {TEYSA: 1, "Nazgûl": 9, "Ashnod's Altar": 1}
TEXT = f"Commander\n1 {TEYSA}\n\nDeck\n9 Nazgûl\n1 Ashnod’s Altar\n\nSideboard\n1 Sol Ring\n"


def boards(entry):
    main = [entry("Nazgûl", 9), entry("Ashnod's Altar", 1)]
    return [entry(TEYSA, 1)], main, [entry("Sol Ring", 1)]


def moxfield():
    lists = boards(lambda name, count: (name, {"quantity": count, "card": {"name": name}}))
    return dict(zip(("commanders", "mainboard", "sideboard"), map(dict, lists), strict=True))


def archidekt(name, count, *categories):
    return {"quantity": count, "categories": categories, "card": {"oracleCard": {"name": name}}}


JSON = {
    "moxfield v2": {"name": "Drain", "main": {"name": "Lava Axe"}, "tokens": [{"name": "Spirit"}], **moxfield()},
    "moxfield v3": {"boards": {key: {"count": 1, "cards": cards} for key, cards in moxfield().items()}},
    "archidekt": {
        "categories": [{"name": "Cuts", "includedInDeck": False}],
        "cards": [
            archidekt(TEYSA, 1, "Commander"),
            archidekt("Nazgûl", 9, "Tokens"),
            archidekt("Ashnod's Altar", 1, "Ramp", "Cuts"),
            archidekt("Sol Ring", 1, "Cuts"),
        ],
    },
    "mtgjson": {
        "data": dict(
            zip(("commander", "mainBoard", "sideBoard"), boards(lambda n, c: {"name": n, "count": c}), strict=True)
        )
    },
    "deckstats": {
        "sections": [
            {"name": "Main", "cards": [{"name": n, "amount": c, "isCommander": n == TEYSA} for n, c in DECK.items()]}
        ],
        "sideboard": [{"name": "Sol Ring", "amount": 1}],
    },
    "tappedout": {"inventory": [[n, {"qty": c, "b": "main", "cmdr": n == TEYSA}] for n, c in DECK.items()]},
    "check's own": {"commanders": [TEYSA], "cards": DECK},
    "strings": {"commander": TEYSA, "deck": ["9 Nazgûl", "Ashnod's Altar"]},
}
FILES = {name: json.dumps(content) for name, content in JSON.items()} | {
    "text": TEXT,
    "double spaced": TEXT.replace("\n", "\n\n"),
    "fenced": f"```json\n{json.dumps(JSON['mtgjson'])}\n```",
    "csv": f'Board,Qty,Name,Commander\nmain,1,"{TEYSA}",True\nmain,9,Nazgûl,\n,,,\nmain,1,Ashnod\'s Altar,\n'
    "side,1,Sol Ring,",
    "unquoted comma": f"Count,Name,Section\n1,{TEYSA},commanders\n9,Nazgûl,nonlands\n1,Ashnod's Altar,nonlands",
    "semicolons and a title": f"sep=;\nDrain;;\n;;\nCard Name;Quantity;Category\n{TEYSA};1;Commander\nNazgûl;9,0;\n"
    "Ashnod's Altar;1;Ramp\nTotal;11;",
    "tsv": f"Tradelist Count\tCount\tName\tTags\n0\t1\t{TEYSA}\tCommander\n0\t9\tNazgûl\t\n5\t1\tAshnod's Altar\t",
    "no header": f'1,"{TEYSA}",gpt,Commander\n9,Nazgûl,ltr,Creature\n1,Ashnod\'s Altar,atq,Ramp',
    "markdown table": f"| # | Card | Role |\n|--|--|--|\n| 1 | [[{TEYSA}]] | Commander |\n| 9 | Nazgûl | |\n"
    "| 1 | Ashnod's Altar | |",
    "dek": f'<?xml version="1.0" encoding="utf-16"?><Deck><Cards Quantity="9" Sideboard="false" Name="Nazgûl"/>'
    f'<Cards Quantity="1" Name="Ashnod&apos;s Altar"/><Cards Quantity="1" Sideboard="true" Name="{TEYSA}"/></Deck>',
    "cod": f'<cockatrice_deck><bannerCard>{TEYSA}</bannerCard><zone name="main"><card number="9" name="Nazgûl"/>'
    f'<card number="1" name="{TEYSA}"/><card number="1" name="Ashnod\'s Altar"/></zone>'
    '<zone name="side"><card number="1" name="Sol Ring"/></zone></cockatrice_deck>',
    "xmage": f"NAME:Drain\n9 [LTR:100] Nazgûl\n1 [ATQ:38] Ashnod's Altar\nSB: 1 [GPT:134] {TEYSA}\nLAYOUT MAIN:(1,1)",
}


def reading(deck):
    return [card.name for card in deck.commanders], {card.name: count for card, count in deck.cards}, deck.unknown


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\r"), ("cp1252", "\r\r\n")],
)
def test_every_format_reads_the_same(pool, tmp_path, name, encoding, line_end):
    path = tmp_path / "deck"
    path.write_bytes(FILES[name].replace("\n", line_end).encode(encoding))
    assert reading(read_deck(path, pool)) == ([TEYSA], DECK, ())


BAD_FILES = {
    "the file is empty": b" \n",
    "no cards in the file": b"Count,Name\n",
    "no cards in the main deck": b"Sideboard\n1 Sol Ring",
    "a picture": b"\x89PNG\r\n\x1a\n" + bytes(99),
    "a gzip archive": gzip.compress(b"1 Sol Ring"),
    "binary data": bytes(range(256)),
    "not a deck list": b"Dear all,\nhere\nare\nthe\nminutes\nof\nour\nmeeting",
    "the JSON is cut off": FILES["archidekt"][:-30].encode(),
    "bad JSON at line 2": b'{"cards":\n[1,]}',
    "holds no deck": b'{"error": "private"}',
    "the XML is cut off": FILES["dek"][:-30].encode(),
    "declares an entity": b'<!DOCTYPE Deck [<!ENTITY a "Sol Ring">]><Deck><Cards Name="&a;"/></Deck>',
    "a web page": b"<!DOCTYPE html><html>",
    "use the site's Export": b"https://example.invalid/decks/abc\n",
    "line 2: 'many' is not a number": b"Count,Name\nmany,Swamp",
    "line 2: a quotation mark is never closed": b'Count,Name\n1,"Swamp\n1,Plains\n',
    "no column called Name": b"Board,Qty,Set\nmain,1,M21",
    "16,000,000 bytes": b"\n" * (limits.BYTES + 1),
    "20,000 lines": b"1 Swamp\n" * 20_001,
    "20,000 entries": json.dumps(["a"] * 20_001).encode(),
    "of 20,000 entries": (b"a;" * 15_000 + b"\n") * 2,
    "1,000,000 JSON values": b"[" + b"{}," * 600_000 + b"{}]",
    "20,000 elements": b"<Deck>" + b"<a/>" * 20_001 + b"</Deck>",
    "50,000 characters": b"1 " + b"a" * 50_000,
    "10,000 copies": b"99999999999999999999 Swamp",
    "50 levels": b"[" * 100_000,
    "limit of 50 levels": b"<a>" * 51,
    "levels of nesting": b'{"cards":' * 51 + b"[]" + b"}" * 51,
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_gets_one_line_with_the_cause(pool, tmp_path, cause):
    path = tmp_path / "deck.txt"
    path.write_bytes(BAD_FILES[cause])
    with pytest.raises(InputError, match=cause) as raised:
        read_deck(path, pool)
    assert str(raised.value).startswith(f"{path}: ")
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("path", "cause"), [("no/such.txt", "No such file"), ("https://example.invalid/decks/1", "use the site's Export")]
)
def test_a_path_that_is_no_file(pool, path, cause):
    with pytest.raises(InputError, match=cause):
        read_deck(path, pool)


def test_a_folder_stands_for_its_deck_files(tmp_path):
    for name in ("b.txt", "a/c.dek", "README.md", "art.png", ".git/config"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [file.path for file in deck_files([tmp_path])] == [str(tmp_path / "a/c.dek"), str(tmp_path / "b.txt")]


SPLINTERS = [*"\n\t\0\"',;|[]{}<>()#*/:x0-", "\n\n", "null", "[]", "{}", "²", "٣", "\\ud800", "9" * 5000, "Sideboard\n"]


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_read_or_refused(pool, name):
    chance = random.Random(name)
    for _ in range(150):
        text = FILES[name]
        for _ in range(chance.randint(1, 4)):
            at = chance.randint(0, len(text))
            text = text[:at] + chance.choice([*SPLINTERS, ""]) + text[at + chance.choice([0, 0, 1, 5, 40]) :]
        assert_read_or_refused(text, pool)


def test_json_of_any_shape_is_read_or_refused(pool):
    chance = random.Random(0)
    keys = ["cards", "data", "name", "card", "commander", "main", "count", "categories", "board", "Sol Ring", "boards"]

    def value(depth):
        match chance.randrange(3) if depth else 0:
            case 0:
                return chance.choice([None, True, -1, 2, 1.5, "", "Swamp", "2 Swamp", "\ud800"])
            case 1:
                return [value(depth - 1) for _ in range(chance.randrange(3))]
        return {chance.choice(keys): value(depth - 1) for _ in range(chance.randrange(4))}

    for _ in range(2000):
        assert_read_or_refused(json.dumps({chance.choice(keys): value(4), "cards": value(3)}), pool)


def assert_read_or_refused(text, pool):
    try:
        deck = parse_deck(text, pool)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert deck.size > 0
        assert set(deck.commanders) <= {card for card, _ in deck.cards}
        assert all(words.isprintable() for words in (deck.title, *deck.notes, *map(str, deck.unknown)))


@pytest.mark.parametrize("remark", ["// Exported today\n", "# one\r\n\r\n// two\n", "/* a\nb */ "])
def test_a_comment_above_json_is_passed_over(pool, remark):
    deck = parse_deck(remark + json.dumps({"commanders": [TEYSA]}, indent=1), pool)
    assert [card.name for card in deck.commanders] == [TEYSA]
    with pytest.raises(InputError, match=f"bad JSON at line {remark.count(chr(10)) + 2}"):
        parse_deck(remark + '{"commanders":\n[,]}', pool)
