"""Renders the page's templates, which are the report's with a frame around them and its hooks filled."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import jinja2

from loopfinder.report.html import environment
from loopfinder.report.plain import printable
from loopfinder.sources.home import THIS_MACHINE, is_offline
from loopfinder.web import tabletop

FOLDER = Path(__file__).parent


def rendered(template: str, **values: Any) -> str:
    return printable(look().get_template(template).render(**values))


@cache
def look() -> jinja2.Environment:
    made = environment(FOLDER / "templates")
    made.globals.update(address=address, tabletop=tabletop)
    made.tests["loadable"] = may_load
    return made


def address(page: str, **options: Any) -> str:
    given = {name: value for name, value in options.items() if value}
    return f"/{page}?{urlencode(given, doseq=True, errors='replace')}"


def may_load(picture: str) -> bool:
    return not is_offline() or urlsplit(picture).hostname in THIS_MACHINE
