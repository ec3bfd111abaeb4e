"""These rows are for tapping and untapping."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from loopfinder.mechanics.bodies import Body, Option
from loopfinder.mechanics.events import Cause, of_bodies
from loopfinder.mechanics.prop_kinds import PropKinds
from loopfinder.mechanics.props import Prop
from loopfinder.mechanics.registry import Hint, suggests_props, told, watches, wires, wires_rule
from loopfinder.mechanics.resources import untap
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import CARD_TYPES

watches("untap")(of_bodies)
told("tap", words="tap {what}")
told("untap", words="untap {what}")


@wires(ir.Tap, Hint.USES_UP)
def tap(at: Site, effect: ir.Tap) -> None:
    for part, body, _ in at.each(effect.what):
        part.need(("tappable", body))
        part.give(("tap", body))


@watches("tap")
def tappings(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    yield from of_bodies(wiring, scope, on)
    if on.what is ir.SELF and "creature" in scope.source.words and "vigilance" not in scope.source.words:
        yield "combat", Option(scope.source)  # CR 508.1f


@wires(ir.Untap)
def untap_objects(at: Site, effect: ir.Untap) -> None:
    parts = at.each(effect.what, twins=True)
    props = {body.face.words for _, body, _ in parts if body.prop}
    for part, body, count in parts:
        untap(part, body, count)
        if isinstance(effect.what, ir.Target):  # "tap or untap" has both in one part, and you need not tap
            part.needs.pop(("tappable", body), None)
        if body.prop and "land" not in body.words:
            part.gives["untapped", body] = min(count, at.wiring.bodies.sources_among(effect.what, body))
        elif part is not at.main and "creature" in body.words and "haste" not in body.words:
            part.stay |= body.cards  # a new object could not be tapped anyway (CR 302.6)
        if part is not at.main and _is_a_plain_token(body) and body.words & CARD_TYPES in props:
            del part.gives["tappable", body]  # a prop does as well, to be tapped for a cost and untapped again


def _is_a_plain_token(body: Body) -> bool:
    return not body.is_card and all(isinstance(ability, ir.Keyword) for ability in body.face.abilities)


@wires_rule("activate as though hasty")
def as_though_hasty(wiring: Wiring, scope: Scope, rule: ir.Rule) -> None:
    for one in wiring.options(scope, rule.what):
        wiring.add(scope, one, ("fresh", one.body)).give(("untapped", one.body))


@suggests_props(ir.Untap)
def props_to_untap(kinds: PropKinds, node: ir.Untap) -> Iterator[Prop]:
    subject = node.what
    if subject is ir.IT:  # an ability that was given to some permanents, which may untap one another
        earlier = takewhile(lambda other: other is not node, kinds.nodes)
        given = [other.what for other in earlier if isinstance(other, ir.Modify) and isinstance(other.what, ir.Filter)]
        subject = ir.Choose(given[-1], 2) if given else subject
    return kinds.mana_sources(subject, stay_ready=True)
