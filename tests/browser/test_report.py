"""The report in a real browser."""

from click.testing import CliRunner
from small_decks import listing

from loopfinder.cli import cli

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


def test_the_report_fits_a_phone_and_a_desktop_and_loads_nothing(page, tmp_path):
    report = tmp_path / "report.html"
    report.write_text(CliRunner().invoke(cli, ["analyze", "-", "--format", "html"], input=DECK).stdout)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    assert requests == [report.as_uri()]
    assert page.inner_text("h1").startswith("<img src=x")
    assert page.locator(".combo").first.bounding_box()["y"] < 740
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
