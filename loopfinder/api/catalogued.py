"""Adds what the catalog knows: ids for the combos that were proven, and entries for those that were not."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Literal, TypeVar

from loopfinder.analysis.odds.parts import Part
from loopfinder.analysis.timing.timetable import Job, timetables
from loopfinder.api.lines import is_idle, lines_of
from loopfinder.api.results import Analysis, Combo, ComboLine, Shortcut
from loopfinder.brackets.marks import gives_land_denial, gives_turns
from loopfinder.check.verdicts import Outcome
from loopfinder.english import sentence, series
from loopfinder.errors import InputError
from loopfinder.game.mana import pips_of
from loopfinder.shortcut.from_hand import Price
from loopfinder.sources import Catalog, OracleCard, Pool, Variant, open_catalog
from loopfinder.sources.card import mana_value
from loopfinder.sources.catalog import CREDIT
from loopfinder.sources.names import fold
from loopfinder.sources.templates import fits
from loopfinder.value import Value

Held = Sequence[tuple[OracleCard, int]]
AnyLine = TypeVar("AnyLine", bound=ComboLine)

_PLACES = {
    "B": "on the battlefield",
    "H": "in your hand",
    "G": "in your graveyard",
    "E": "in exile",
    "L": "in your library",
    "C": "in the command zone",
}
_ZONES = {"B": "battlefield", "H": "hand", "C": "hand", "G": "graveyard", "E": "exile", "L": "library"}
_RUTHLESS = "R"  # the catalog's tag for a combo that its editors hold to be fast, whatever it needs
_SYMBOLS = re.compile(r"(?:\{[^}]*\})+")
_SYMBOL = re.compile(r"\{([^}]*)\}")
_MATTERS = ("S", "C")  # the statuses of a feature that matters by itself: always, or in the right context
_ENDINGS: dict[Outcome, str] = {
    "win": r"Win the game.*|Each opponent loses the game.*",
    "knockout": r"Target (opponent|player) loses the game.*",
    "draw": r"Draw the game",
}
_LETHAL: dict[Outcome, str] = {
    "win": r"Infinite (damage|lifeloss|mill|combat (damage|phases))",
    "knockout": r"Infinite (damage to one|lifeloss for target) opponent",
}
# Only for a file whose features have no status.
_MERE_EVENTS = re.compile(r"(Near-i|I)nfinite (ETB|LTB|storm count|blinking.*|.* triggers)")


class Entry(Value):
    """A variant, as some cards can fill it."""

    variant: Variant
    pieces: tuple[OracleCard, ...]  # for `variant.uses`, in order
    fillers: tuple[tuple[str, ...], ...]  # for each template, the cards that fit it
    cheapest: tuple[int, ...]  # the mana values of the cheapest of those, once for each that it takes
    candidates: tuple[tuple[str, ...], ...]  # for each template that has none, the cards that might

    @property
    def cards(self) -> tuple[str, ...]:
        uses = zip(self.pieces, self.variant.uses, strict=True)
        return tuple(sorted(card.name for card, use in uses for _ in range(use.quantity)))

    @property
    def missing(self) -> tuple[str, ...]:
        return self._unfilled(checked=True)

    @property
    def unverified(self) -> tuple[str, ...]:
        return self._unfilled(checked=False)

    def _unfilled(self, checked: bool) -> tuple[str, ...]:
        templates = zip(self.variant.requires, self.fillers, self.candidates, strict=True)
        return tuple(template.name for template, cards, maybe in templates if not cards and checked != bool(maybe))

    def is_played_by(self, cards: Collection[str]) -> bool:
        """A card that a proven line needs, beside the named ones, fills a template that could not be checked."""
        rest = set(cards) - set(self.cards) - {card for cards in self.fillers for card in cards}
        places = sum(one.quantity for one, maybe in zip(self.variant.requires, self.candidates, strict=True) if maybe)
        fitting = rest <= {card for cards in self.candidates for card in cards} and len(rest) <= places
        return set(self.cards) <= set(cards) and fitting


def chosen_catalog(catalog: Catalog | bool) -> Catalog | Literal[False]:
    """True stands for the one that the commands use, if there is one."""
    return (open_catalog() or False) if catalog is True else catalog


def entry_of(variant: Variant, held: Held, commanders: Collection[str]) -> Entry | None:
    """Fill a variant with these cards, or give None if a named card is lacking in the number or role that it needs."""
    by_name = {fold(card.name): (card, count) for card, count in held}
    pieces = []
    for use in variant.uses:
        card, count = by_name.get(fold(use.name), (None, 0))
        if not card or count < use.quantity or (use.must_be_commander and card.name not in commanders):
            return None
        pieces.append(card)
    fillers, candidates, cheapest = [], [], list[int]()
    others = Counter({card: count for card, count in held if card not in pieces})
    for template in variant.requires:
        answers = {c: fits(template, c) for c in +others if c.name in commanders or not template.must_be_commander}
        fitting = [card for card, answer in answers.items() if answer]
        possible = [card for card, answer in answers.items() if answer is not False]
        sure, maybe = (sum(others[card] for card in cards) >= template.quantity for cards in (fitting, possible))
        fillers.append(tuple(sorted(card.name for card in fitting)) if sure else ())
        candidates.append(tuple(card.name for card in possible) if maybe and not sure else ())
        cheapest += sorted(map(_value, fitting))[: template.quantity]
        others.subtract(fitting[: template.quantity])  # one card cannot fill two places
    return Entry(variant, tuple(pieces), tuple(fillers), tuple(cheapest), tuple(candidates))


def _value(card: OracleCard) -> int:
    return mana_value(card.faces[0].mana_cost)


def listed_pairs(held: Held, catalog: Catalog | bool) -> list[tuple[str, ...]]:
    """Give the catalog's loops of just two of these cards. A bracket depends on them, so each is worth a search."""
    chosen = chosen_catalog(catalog)
    variants = chosen.within(card.name for card, _ in held) if chosen else []
    return [
        one.cards for one in variants if len(one.uses) == 2 and not one.requires and "repeat" in one.description.lower()
    ]


def with_catalog(analysis: Analysis, held: Held, commanders: Collection[str], catalog: Catalog | bool) -> Analysis:
    if not (chosen := chosen_catalog(catalog)):
        return analysis
    variants = chosen.within(card.name for card, _ in held)
    entries = [entry for variant in variants if (entry := entry_of(variant, held, commanders))]
    entries.sort(key=lambda entry: len(entry.fillers))
    proven = [line for line in lines_of(analysis.combos) if line.status == "proven"]
    # The catalog knows nothing of an opponent's cards.
    listed = [] if analysis.against else [catalogued(e) for e in entries if not any(covers(p, e) for p in proven)]
    listed.sort(
        key=lambda combo: (bool(combo.missing), bool(combo.unverified), combo.outcome != "win", len(combo.cards))
    )
    marked = [
        replace(
            identified(combo, combo.cards, entries),
            payoffs=tuple(identified(payoff, combo.cards + payoff.cards, entries) for payoff in combo.payoffs),
        )
        for combo in analysis.combos
    ]
    return replace(analysis, combos=(*marked, *listed), catalog=CREDIT)


def check_new(new: bool, chosen: Catalog | bool) -> None:
    if new and not chosen:
        raise InputError("--new needs Commander Spellbook's catalog; see `loopfinder data update --help`")


def listed(combo: Combo, pool: Pool, commanders: Collection[str], catalog: Catalog) -> Combo:
    """Mark a combo as in the catalog or not, by its cards alone."""
    held = [(pool.find(name), count) for name, count in Counter(combo.cards).items()]
    leaders = [*commanders, *combo.cards]  # a line that needs no commander works with one too
    entries = (entry_of(variant, held, leaders) for variant in catalog.within(combo.cards))
    return identified(combo, combo.cards, (entry for entry in entries if entry and entry.cards == combo.cards))


def listed_with(
    card: OracleCard, partners: Collection[str], pool: Pool, commanders: Collection[str], catalog: Catalog
) -> Iterator[Entry]:
    """Give the catalog's combos of a card with just one of these."""
    for variant in catalog.within([card.name], missing=1):
        held = [(one, 1) for one in map(pool.get, variant.cards) if one and (one == card or one.name in partners)]
        if len(held) == 2 and not variant.requires and (entry := entry_of(variant, held, commanders)):
            yield entry


def covers(line: Combo, entry: Entry) -> bool:
    """Say whether it is that combo, and the catalog knows no result that it lacks and that a bracket depends on."""
    produces = entry.variant.produces
    knows_more = (
        (is_idle(line) and bool(produces) and _outcome(entry.variant) != "none")
        or (gives_turns(produces) and "turns" not in line.results)
        or gives_land_denial(produces)
    )
    return entry.is_played_by(line.cards) and not knows_more


def identified(line: AnyLine, cards: Collection[str], entries: Iterable[Entry]) -> AnyLine:
    variant = next((entry.variant for entry in entries if entry.is_played_by(cards)), None)
    if not variant:
        return replace(line, in_catalog=False)
    return replace(line, in_catalog=True, spellbook_id=variant.id, spellbook_url=variant.url)


def catalogued(entry: Entry) -> Combo:
    variant, outcome = entry.variant, _outcome(entry.variant)
    text = variant.description.lower()
    turns = gives_turns(variant.produces) or (not variant.produces and "extra turn" in text and "repeat" in text)
    mana = found[0] if (found := _SYMBOLS.match(variant.mana_needed)) else ""
    unusual = [sentence(f"you have {variant.mana_needed}")] if variant.mana_needed.rstrip(",") != mana else []
    if variant.is_example:
        unusual = ["The catalog does not say what mana or conditions it takes."]
    endless = any(name.startswith(("Infinite", "Near-infinite")) for name in variant.produces)
    repeats = endless if variant.is_example else "repeat" in text
    zones = [use.zones[:1] or "B" for use in variant.uses]
    placed = {zone: [c for c, at in zip(entry.pieces, zones, strict=True) if at == zone] for zone in _PLACES}
    casts = [*map(_value, placed["B"]), *entry.cheapest]
    price = Price.of(sum(casts), sum(map(_value, placed["H"] + placed["C"])), mana_value(mana))
    conditions = [f"You have a card that fits “{template.name}”." for template in variant.requires]
    conditions += variant.prerequisites.splitlines()
    to_start = [f"You have {mana} to start."] if mana else []
    return Combo(
        cards=entry.cards,
        status="catalogued",
        loop_class="finite" if not repeats else "optional" if outcome == "none" else "net-positive",
        outcome=outcome,
        wins_by=None,
        bound=None,
        results=("turns",) if turns else (),
        events=(),
        start=tuple(
            sentence(f"{series([card.name for card in cards])} {_PLACES[zone]}")
            for zone, cards in placed.items()
            if cards
        ),
        requires=(*conditions, *to_start, *unusual),
        needs=(*conditions, *unusual),
        unstated=variant.is_example,
        from_hand=(f"That is {sum(price)} mana {'for its cards alone' if variant.is_example else 'in all'}.",),
        **price._asdict(),
        earliest_turn=next(timetables([*map(Job, casts)], mana_value(mana))).start,
        parts=tuple(_parts(entry)),
        starting_mana=tuple(pip.colors for pip in pips_of(_SYMBOL.findall(mana))),
        setup=(),
        steps=tuple(filter(None, variant.description.splitlines())),
        each_pass="",
        shortcut=Shortcut(iterations=None, passes=None, most_passes=None, text="", priority=""),
        in_catalog=True,
        spellbook_id=variant.id,
        spellbook_url=variant.url,
        supplied_by=tuple(sorted({card for cards in entry.fillers for card in cards})),
        produces=variant.produces,
        templates=tuple(template.name for template in variant.requires for _ in range(template.quantity)),
        unchecked=() if variant.bracket_tag == _RUTHLESS else (*variant.notable.splitlines(), *unusual),
        missing=entry.missing,
        unverified=entry.unverified,
    )


def _parts(entry: Entry) -> Iterator[Part]:
    for card, use in zip(entry.pieces, entry.variant.uses, strict=True):
        yield Part(cards=(card.name,), count=use.quantity, zone=_ZONES[use.zones[:1] or "B"])
    for cards, template in zip(entry.fillers, entry.variant.requires, strict=True):
        yield Part(cards=cards, count=template.quantity, zone=_ZONES[template.zones[:1] or "B"], is_piece=False)


def _outcome(variant: Variant) -> Outcome:
    """An end of the game counts whatever its status, as do the results that a bracket limits."""
    features = zip_longest(variant.produces, variant.statuses)
    mattering = [
        name for name, status in features if (status in _MATTERS if status else not _MERE_EVENTS.fullmatch(name))
    ]
    for outcome, ending in _ENDINGS.items():
        lethal = outcome in _LETHAL and any(re.fullmatch(_LETHAL[outcome], name) for name in mattering)
        if lethal or any(re.fullmatch(ending, name) for name in variant.produces):
            return outcome
    limited = gives_turns(variant.produces) or gives_land_denial(variant.produces)
    return "advantage" if mattering or limited or not variant.produces else "none"
