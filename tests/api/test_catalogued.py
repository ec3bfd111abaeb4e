"""What the catalog adds to an answer, and the cards that it suggests."""

import json

import pytest
from click.testing import CliRunner
from small_decks import catalog_file, catalog_of, deck_of, listing, variant
from starter import printed

from loopfinder import analyze as analyze_deck
from loopfinder import bracket, explain, suggest
from loopfinder.analysis.deck import DeckSearch
from loopfinder.api import completions
from loopfinder.cli import cli
from loopfinder.sources import Ingredient
from loopfinder.sources.templates import fits

DECK = listing("Sanguine Bond", "Exquisite Blood", "Basalt Monolith", "Sol Ring", "Kitchen Finks")
VARIANTS = (
    variant("1-2", "Sanguine Bond", "Exquisite Blood"),
    variant("3-4", "Sol Ring", "Kitchen Finks"),
    variant("3--5", "Sol Ring", templates=["Persist Creature"]),
    variant("3--6", "Sol Ring", templates=["Haste Enabler"]),
    variant("3-7", "Sol Ring", "Gravecrawler"),
)


@pytest.fixture
def analyze(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPFINDER_CATALOG", str(catalog_file(tmp_path, *VARIANTS)))
    return lambda *args: CliRunner().invoke(cli, ["analyze", "-", *args], input=DECK).stdout


def test_proven_combos_get_ids_and_the_rest_are_catalogued(analyze):
    combos = {combo["spellbook_id"]: combo for combo in json.loads(analyze("--format", "json"))["combos"]}
    assert {key: combo["status"] for key, combo in combos.items()} == {
        "1-2": "proven", None: "proven", "3-4": "catalogued", "3--5": "catalogued", "3--6": "catalogued"
    }  # fmt: skip
    assert (combos[None]["cards"], combos[None]["in_catalog"]) == (["Basalt Monolith"], False)
    assert (combos["3--5"]["supplied_by"], combos["3--5"]["missing"]) == (["Kitchen Finks"], [])
    assert (combos["3--6"]["missing"], combos["3--6"]["unverified"]) == ([], ["Haste Enabler"])


def test_the_text_has_credit_and_links_unless_the_catalog_is_turned_off(analyze):
    text = analyze()
    assert "https://commanderspellbook.com/combo/3-4/" in text
    assert "the work of Commander Spellbook" in text
    assert "spellbook" not in analyze("--no-catalog").lower()


@pytest.mark.parametrize(
    ("template", "fitting"),
    [
        (Ingredient("Creature with Persist or Undying"), {"Kitchen Finks"}),
        (Ingredient("Noncreature Artifact with MV<=1"), {"Sol Ring"}),
        (Ingredient("Green Persist Creature"), {"Kitchen Finks"}),
        (Ingredient("Card that Animates a Land"), set()),
        (Ingredient("", query="mv<=1 (mana={0} or mana={1}) is:permanent -t:creature"), {"Sol Ring"}),
        (Ingredient("", query='-(t:artifact or o:"gain 2 life")'), {"Gravecrawler"}),
        (Ingredient("", query="t:creature -otag:unknown"), set()),
        (Ingredient("", query="keyword:persist t:creature -m<{0}"), {"Kitchen Finks"}),
        (Ingredient("", query="o:/^{T}: Add ({C})+/ produces:c c:c manavalue=1"), {"Sol Ring"}),
        (Ingredient("", query="id<=gw power>=3"), {"Kitchen Finks"}),
        (Ingredient("", query='c!=b -!"Sol Ring"'), {"Kitchen Finks"}),
        (Ingredient("", query='m:{B} o:"~ can\'t block" or otag:unknown'), {"Gravecrawler"}),
    ],
)
def test_which_cards_fit_a_template(template, fitting):
    names = ("Kitchen Finks", "Sol Ring", "Gravecrawler")
    assert {name for name in names if fits(template, printed(name))} == fitting


def test_suggestions_are_in_color_and_replayed(tmp_path):
    catalog = catalog_of(
        tmp_path,
        variant("1-2", "Sanguine Bond", "Exquisite Blood", produces=["Infinite lifeloss"]),
        variant("1-3", "Sanguine Bond", "Sol Ring"),
        variant("1-4", "Sanguine Bond", "Kitchen Finks"),
    )
    answer = suggest(deck_of("Sanguine Bond", commander="Teysa Karlov"), catalog=catalog)
    found = [(one.card, one.combos[0].status, one.combos[0].spellbook_id, one.bracket) for one in answer.suggestions]
    assert (found[0], found[-1]) == (("Exquisite Blood", "proven", "1-2", 3), ("Sol Ring", "catalogued", "1-3", 4))
    assert ("Bloodthirsty Conqueror", "proven", None, 3) in found
    assert "Kitchen Finks" not in [card for card, *_ in found]


def test_without_a_catalog_the_starter_pool_is_tried(monkeypatch):
    monkeypatch.setattr(completions, "starter_cards", lambda: map(printed, ("Sol Ring", "Blood Artist")))
    answer = suggest(deck_of("Gravecrawler", "Phyrexian Altar", "Diregraf Ghoul", commander="Teysa Karlov"))
    assert (answer.suggestions[0].card, answer.suggestions[0].combos[0].outcome) == ("Blood Artist", "win")


def test_the_library_uses_the_catalog_unless_told_not_to(analyze):
    cards = ["Sol Ring", "Kitchen Finks"]
    assert "3-4" in [combo.spellbook_id for combo in explain(cards).combos]
    assert (explain(cards, catalog=False).combos, explain(cards, catalog=False).catalog) == ((), None)


@pytest.mark.parametrize(
    ("query", "missing"), [(None, False), ("t:creature otag:haste", False), ("t:saga otag:haste", True)]
)
def test_a_template_is_missing_only_if_its_search_rules_out_every_card(tmp_path, query, missing):
    entry = variant("1", "Sol Ring", requires=[{"template": {"name": "Enabler", "scryfallQuery": query}}])
    (combo,) = analyze_deck(deck_of("Sol Ring"), catalog=catalog_of(tmp_path, entry)).combos
    assert (bool(combo.missing), bool(combo.unverified)) == (missing, not missing)


def test_a_proven_line_fills_a_template_that_cannot_be_checked(tmp_path):
    catalog = catalog_of(tmp_path, variant("1--2", "Sanguine Bond", templates=["Drain Mirror"]))
    (combo,) = analyze_deck(deck_of("Sanguine Bond", "Exquisite Blood"), catalog=catalog).combos
    assert (combo.status, combo.spellbook_id) == ("proven", "1--2")


@pytest.mark.parametrize(("others", "status"), [((), "catalogued"), (("Diregraf Ghoul",), "proven")])
def test_a_suggestion_is_proven_only_if_the_deck_can_play_it(tmp_path, others, status):
    cards = ("Gravecrawler", "Phyrexian Altar", "Blood Artist")
    catalog = catalog_of(tmp_path, variant("1", *cards, produces=["Infinite lifeloss"]))
    (one,) = suggest(deck_of(*cards[:2], *others, commander="Teysa Karlov"), catalog=catalog).suggestions
    assert (one.card, one.combos[0].status) == ("Blood Artist", status)


def test_a_listed_pair_that_the_graph_misses_gets_the_verdict_of_explain(tmp_path, monkeypatch):
    monkeypatch.setattr(DeckSearch, "find_loops", lambda self: None)
    cards = ("Exquisite Blood", "Sanguine Bond")
    catalog = catalog_of(tmp_path, variant("1", *cards, produces=["Infinite ETB"], description="Repeat."))
    (combo,) = bracket(deck_of(*cards), catalog=catalog).two_card_combos
    assert (combo.status, combo.outcome) == ("proven", explain(cards).combos[0].outcome)
