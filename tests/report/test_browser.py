"""The page in a real browser. With LOOPFINDER_NEEDS_BROWSER set, a missing browser is a failure."""

import os
import shutil
from importlib.util import find_spec

import pytest
from click.testing import CliRunner
from small_decks import listing

from loopfinder.cli import cli

BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
DECK = "Name: <img src=x onerror=document.title='run'>" + "W" * 60 + "\n"
DECK += listing("Gravecrawler", "Phyrexian Altar", "Blood Artist", "Diregraf Ghoul", "Sanguine Bond", "Exquisite Blood")

# Labels that leave their picture, or that touch one another or the edge of a box.
MISPLACED = """() => [...document.querySelectorAll("svg")].flatMap(svg => {
    const box = node => node.getBoundingClientRect(), labels = [...svg.querySelectorAll("text")];
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const inside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
    return labels.filter(one => !inside(box(one), box(svg))
        || labels.some(other => other !== one && meet(box(one), box(other)))
        || [...svg.querySelectorAll("rect")].some(rect => meet(box(one), box(rect)) && !inside(box(one), box(rect)))
    ).map(one => one.textContent);
})"""


@pytest.mark.skipif(
    not (BROWSER and find_spec("playwright")) and not os.environ.get("LOOPFINDER_NEEDS_BROWSER"),
    reason="it needs Chromium and playwright",
)
def test_the_page_fits_a_phone_and_a_desktop_and_loads_nothing(tmp_path):
    from playwright.sync_api import sync_playwright

    assert BROWSER
    report = tmp_path / "report.html"
    report.write_text(CliRunner().invoke(cli, ["analyze", "-", "--format", "html"], input=DECK).stdout)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=BROWSER, args=["--disable-gpu", "--disable-quic"]).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(report.as_uri())
        assert requests == [report.as_uri()]
        assert page.inner_text("h1").startswith("<img src=x")
        assert not page.locator(".cards").first.is_visible()
        page.get_by_text("Card text, casting and responses").first.click()
        assert "Whenever you gain life" in page.locator(".cards").first.inner_text()
        assert page.locator("svg text").count() > 8
        for width in (320, 1200):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate(MISPLACED) == []
        paper = "getComputedStyle(document.body).backgroundColor"
        light = page.evaluate(paper)
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(paper) != light
        page.emulate_media(media="print")
        assert page.evaluate(paper) == "rgb(255, 255, 255)"
