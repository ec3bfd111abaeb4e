"""The main flows of the web page."""

import gzip
import json
import struct
import threading
import zlib

import pytest
from serving import DRAIN, served, site_of, until
from small_decks import listing

HOSTILE = "<img src=x onerror=document.title='run'>"
UNLABELLED = """() => [...document.querySelectorAll(":is(input, select, textarea):not([type=hidden], [hidden])")]
    .filter(one => !one.labels.length && !one.ariaLabel).map(one => one.outerHTML)"""


@pytest.fixture(scope="module")
def server(tmp_path_factory, browser):
    with served(tmp_path_factory.mktemp("served"), "--jobs", "1") as client:
        yield client


def visit(page, server, address=""):
    page.goto(f"{server.base_url}{address}")


def answer(page, path="", place="#answer"):
    page.wait_for_url(f"**/{path}*")
    page.wait_for_selector(f"{place}[data-state=done]")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(UNLABELLED) == []
    return page.inner_text(place)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_a_pasted_list_is_mended_changed_and_come_back_to(page, server):
    visit(page, server)
    page.get_by_label("Your deck list").fill(f"Name: {HOSTILE}\n" + DRAIN.replace("Exquisite", "Exquisit"))
    page.reload()
    press(page, "Find its combos")
    assert "No combo was proven" in answer(page, "deck")
    with page.expect_navigation():
        press(page, "Exquisite Blood")
    assert "To reach bracket 2, cut 1 card" in answer(page)
    assert page.inner_text("h1") == HOSTILE and page.title().startswith(HOSTILE)
    press(page, "Copy for chat")
    assert "Exquisite Blood" in page.evaluate("navigator.clipboard.readText()")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert "How soon" in download.value.path().read_text("utf-8")

    page.get_by_label("Cut", exact=True).fill("Sanguine Bond")
    page.keyboard.press("Enter")
    assert "Lost" in answer(page, "compare")
    press(page, "Keep it, as a new list")
    assert "No combo was proven" in answer(page, "deck")
    page.go_back()
    page.go_back()
    assert "1 proven combo" in answer(page, "deck")


def test_a_combo_is_stepped_through_and_its_count_follows_the_table(page, server):
    visit(page, server, "explain")
    boxes = page.get_by_label("Card", exact=True)
    boxes.first.fill("gravec")
    page.wait_for_selector("#card-names option[value=Gravecrawler]", state="attached")
    for number, name in enumerate(["Gravecrawler", "Phyrexian Altar", "Blood Artist"]):
        boxes.nth(number).fill(name)
    with page.expect_navigation():
        press(page, "Explain")
    assert "this pass 120 times" in answer(page)
    for _ in range(2):
        press(page, "Next →")
    scene = page.locator(".scene.current").first
    assert scene.locator(".seat b").first.inner_text().startswith("39")
    assert "1 of any color" in scene.inner_text() and page.get_attribute("rect.acting", "data-card") == "Blood Artist"
    assert page.get_by_role("img", name="black mana").count()

    page.get_by_label("Opponent 1", exact=True).fill("7")
    page.keyboard.press("Tab")
    assert "this pass 87 times" in answer(page)
    page.get_by_label("An opponent has").first.fill("Rest in Peace")
    page.keyboard.press("Enter")
    assert "Rest in Peace breaks it" in answer(page)
    page.reload()
    assert "Rest in Peace breaks it" in answer(page)


def test_a_misspelt_card_is_mended_where_it_was_typed(page, server):
    visit(page, server, "explain?cards=Sanguine+Bond&cards=Exquisit+Blod")
    page.get_by_text("Did you mean Exquisite Blood?").wait_for()
    page.get_by_label("Card", exact=True).nth(1).fill("Exquisite Blood")
    page.keyboard.press("Enter")
    assert "Wins" in answer(page)


def test_several_files_get_one_table(page, server, tmp_path):
    files = {"drain.txt": DRAIN.encode("utf-16"), "plain.txt": listing("Sol Ring").encode(), "scan.pdf": b"%PDF-1.4"}
    for name, contents in files.items():
        (tmp_path / name).write_bytes(contents)
    visit(page, server)
    page.set_input_files("[type=file]", [tmp_path / name for name in files])
    assert "this is a PDF" in answer(page, "decks")
    assert page.locator(".overview td:nth-child(2)").all_inner_texts() == ["at least 3", "at least 1", ""]
    page.get_by_role("link", name="drain").click()
    assert "1 proven combo" in answer(page, "deck?")


def test_a_typed_card_gets_its_partners_and_a_deck_its_missing_card(page, server):
    visit(page, server, "discover")
    page.get_by_text("Type a new or custom card").click()
    page.fill(
        "[name=extra_cards]",
        "Leech Idol | {3} | Artifact\nWhenever an opponent loses life, you gain 1 life.\n{T}: Hum.",
    )
    with page.expect_navigation():
        press(page, "Discover")
    found = answer(page)
    assert found.index("not understood") < found.index("Sanguine Bond")

    key = server.post("/lists", content=listing("Basalt Monolith")).json()["deck"]
    visit(page, server, f"deck?deck={key}")
    press(page, "Find cards that complete a combo")
    assert "Rings of Brighthearth" in answer(page, place="#away")


def test_a_cancelled_search_frees_its_worker(page, server):
    visit(page, server, "deck?deck=teysa&effort=16")
    page.get_by_text("so far").wait_for()
    press(page, "Cancel")
    until(lambda: not server.searches(), 5)
    assert "not the whole answer" in page.inner_text("#answer")


def test_the_first_run_shows_its_download_and_then_has_pictures(page, tmp_path):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    dot = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0)) + chunk(b"IDAT", zlib.compress(b"\0\0"))
    files, go_on = {"/horn.png": b"\x89PNG\r\n\x1a\n" + dot + chunk(b"IEND", b"")}, threading.Event()
    with site_of(files) as site:
        cards = [
            {"name": name, "type_line": "Artifact", "oracle_text": text, "image_uris": {"normal": f"{site}/{picture}"}}
            for name, text, picture in (
                ("Horn", "{T}: You gain 1 life.", "horn.png"),
                ("Key", "{0}: Untap target artifact.", "missing.png"),
            )
        ]
        listed = {"data": [{"type": "oracle_cards", "jsonl_download_uri": f"{site}/cards"}]}
        files["/bulk-data"] = json.dumps(listed).encode()
        files["/cards"] = lambda: go_on.wait(30) and gzip.compress("\n".join(map(json.dumps, cards)).encode())
        ours = {"LOOPFINDER_OFFLINE": "0", "LOOPFINDER_SCRYFALL_URL": site, "LOOPFINDER_SPELLBOOK_URL": site}
        with served(tmp_path, "--jobs", "1", **ours) as server:
            visit(page, server)
            assert "Downloading Scryfall's cards" in page.inner_text("#download")
            go_on.set()
            page.get_by_text("A download failed").wait_for()  # The site has no catalog.
            visit(page, server, "explain?cards=Horn&cards=Key")
            answer(page)
            page.locator(".strip").first.scroll_into_view_if_needed()
            page.locator(".strip").first.locator("img[alt=Key]").wait_for(state="detached")
            until(lambda: page.evaluate("document.querySelector('img[alt=Horn]').naturalWidth"))
            assert page.get_by_role("link", name="Key").first.get_attribute("href").startswith("https://scryfall.com/")
