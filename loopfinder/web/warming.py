"""Loads all that a search needs. It is imported once, by the process from which every worker is forked."""

import networkx  # noqa: F401
import z3  # noqa: F401

import loopfinder
from loopfinder.web import stages  # noqa: F401
from loopfinder.web.rendering import look

for name in loopfinder.__all__:
    getattr(loopfinder, name)
for template in look().list_templates(["html"]):
    look().get_template(template)
