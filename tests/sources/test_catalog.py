"""The index of Commander Spellbook's bulk file."""

import json
from dataclasses import replace

import pytest

from loopfinder.errors import InputError
from loopfinder.sources import Ingredient, choice, open_catalog


def variant(variant_id, *names, **fields):
    return {"id": variant_id, "uses": [{"card": {"name": name}} for name in names]} | fields


def catalog_of(tmp_path, *variants):
    (tmp_path / "variants").write_text(json.dumps({"variants": variants, "aliases": []}))
    return open_catalog(tmp_path / "variants")


def test_a_variant_by_id_or_url(tmp_path):
    requires = [{"template": {"name": "A Zombie", "scryfallQuery": "t:zombie"}, "zoneLocations": ["B"], "quantity": 2}]
    produces = [{"feature": {"name": "Infinite ETB"}}]
    catalog = catalog_of(tmp_path, variant("1-2--3", "A", "B", requires=requires, produces=produces))
    found = catalog.get("1-2--3")
    assert (found.cards, found.produces) == (("A", "B"), ("Infinite ETB",))
    assert found.requires == (Ingredient("A Zombie", 2, "B", query="t:zombie"),)
    assert catalog.get(found.url + "?from=search") == found
    assert catalog.get("1-2") is None


def test_the_variants_within_some_cards(tmp_path):
    catalog = catalog_of(
        tmp_path,
        variant("abc", "A", "B", "C"),
        variant("ab", "A", "B", popularity=1),
        variant("bc", "B", "C", popularity=9),
        variant("ad", "A", "D"),
        variant("ade", "A", "D", "E"),
    )
    assert [found.id for found in catalog.within(["A", "B", "C"])] == ["bc", "ab", "abc"]
    assert [found.id for found in catalog.within(["A", "A"], missing=1)] == ["ab", "ad"]


def test_there_may_be_no_catalog():
    assert open_catalog() is None


@pytest.mark.parametrize(("variants", "cause"), [([], "no variants"), ([{"id": "1"}], "entry 1 is not a variant")])
def test_a_bad_catalog(tmp_path, variants, cause):
    with pytest.raises(InputError, match=cause):
        catalog_of(tmp_path, *variants)


def test_real_variants(shared, tmp_path):
    page = json.loads((shared / "data/samples/spellbook-variants-page-2025-11.json").read_bytes())
    catalog = catalog_of(tmp_path, *page["results"])
    first = catalog.get(page["results"][0]["id"])
    assert len(catalog) == 100
    assert first in catalog.within(first.cards)


def test_an_index_of_an_earlier_version_is_rebuilt(tmp_path, monkeypatch):
    entry = variant("ab", "A", "B", notablePrerequisites="You control seven creatures.")
    with monkeypatch.context() as earlier:
        earlier.setattr(choice, "CATALOG", replace(choice.CATALOG, version=1, fill=lambda connection, source: None))
        catalog_of(tmp_path, entry)
    assert open_catalog(tmp_path / "variants").get("ab").notable == "You control seven creatures."


def test_an_old_id_leads_to_its_successor(tmp_path):
    leads = {"old": "new", "older": "old", "gone": None, "round": "round", "new": "other"}
    aliases = [{"id": old, "variant": new} for old, new in leads.items()]
    (tmp_path / "variants").write_text(
        json.dumps({"variants": [variant("other", "B"), variant("new", "A")], "aliases": aliases})
    )
    catalog = open_catalog(tmp_path / "variants")
    assert [(found := catalog.get(old)) and found.id for old in leads] == ["new", "new", None, None, "new"]
