"""Writes a combo with what a submission to Commander Spellbook asks for, as a row of CSV or a line of JSON."""

from __future__ import annotations

import json
from typing import Any

from loopfinder import Combo
from loopfinder.report.csv import csv_row
from loopfinder.report.line import summary

COLUMNS = ("cards", "prerequisites", "steps", "results", "outcome", "in_catalog", "spellbook_url")


def submission(combo: Combo) -> dict[str, Any]:
    steps = [*combo.setup, *combo.steps]
    if combo.loop_class != "finite":
        steps.append(f"Repeat from step {len(combo.setup) + 1}.")
    return {
        "cards": combo.cards,
        "prerequisites": (*combo.start, *combo.requires),
        "steps": (*steps, *combo.finish),
        "results": summary([combo], with_class=False),
        "outcome": combo.outcome,
        "in_catalog": combo.in_catalog,
        "spellbook_url": combo.spellbook_url,
    }


def as_json(combo: Combo, certificates: bool) -> str:
    more = {"class": combo.loop_class, "piles_up": combo.results}
    return json.dumps(submission(combo) | more | ({"certificate": combo.certificate} if certificates else {}))


def as_csv(combo: Combo) -> str:
    fields = submission(combo)
    fields["cards"], fields["prerequisites"] = " + ".join(fields["cards"]), " ".join(fields["prerequisites"])
    fields["steps"] = " ".join(f"{number}. {step}" for number, step in enumerate(fields["steps"], 1))
    fields["in_catalog"] = {True: "yes", False: "no", None: ""}[fields["in_catalog"]]
    return csv_row(fields[column] or "" for column in COLUMNS)
