"""Loads all that a search needs. It is imported once, by the process from which every worker is forked."""

from itertools import islice

import networkx  # noqa: F401
import z3  # noqa: F401

import loopfinder
from loopfinder.sources import starter_pool
from loopfinder.web import stages  # noqa: F401
from loopfinder.web.rendering import look

_STARTER = starter_pool()

for name in loopfinder.__all__:
    getattr(loopfinder, name)
for card in islice(_STARTER, 0, None, 10):  # the grammar builds its tables as they are needed
    loopfinder.read_card(card.name, pool=_STARTER)
for template in look().list_templates(["html"]):
    look().get_template(template)
