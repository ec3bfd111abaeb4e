"""Reads instructions that pick among some cards: those in a hand that was shown, in piles, or just turned up."""

from dataclasses import replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import (
    ACTOR,
    ASIDE,
    REST,
    THEM,
    NotCast,
    Pronoun,
    Provided,
    WasNamed,
    at_least,
    group,
    kind,
    narrow,
    require,
    unzoned,
)
from loopfinder.oracle.grammar.subjects import choose
from loopfinder.oracle.grammar.zones import Way, move, search
from loopfinder.oracle.parser import phrases

Nouns = tuple[ir.Filter, ...]
_ONE = choose(kind(among=THEM))
_THAT_HAND = kind(zone="hand", owner=Pronoun("hand"))
_LIBRARY = kind(zone="library", owner=ir.YOU)


def _each_if_there(nouns: Nouns, place: ir.Filter) -> ir.Subject:
    """Give up to one card for each description."""
    require(all("card" in noun.words and not noun.zone and not noun.among for noun in nouns))
    return group(choose(narrow(noun, place), 1, True) for noun in nouns)


def _take_each(nouns: Nouns, way: Way) -> ir.Effects:
    return move(_each_if_there(nouns, kind(among=ASIDE)), way)


def _extract(whose: ir.Subject, size: tuple[ir.Amount | None, bool] | None, noun: ir.Filter) -> ir.Effects:
    """CR 701.23b: of "all" such cards, those in a hidden zone need not be found."""
    require(noun != kind("card"))
    zones: tuple[ir.Zone, ...] = ("graveyard", "hand", "library")
    public, *hidden = (narrow(noun, kind(zone=zone, owner=whose)) for zone in zones)
    if size:
        return (ir.Move(choose(group((public, *hidden)), size[0], True), "exile"),)
    return (ir.Move(group((public, choose(group(hidden), None, True))), "exile"),)


def _cast_from(spell: ir.Filter, place: ir.Filter, more: ir.Filter | None) -> ir.Effects:
    require("spell" in spell.words)
    return (ir.Cast(choose(narrow(narrow(unzoned(spell), place), more or kind())), True),)


def _was_put(denied: bool, way: Way) -> ir.Condition:
    require(way["to"] in ("hand", "battlefield"))
    there = ir.Is(Pronoun("picked"), kind(zone=way["to"]))
    return ir.Not(there) if denied else there


def _among(cards: ir.Subject) -> ir.Filter | None:
    if isinstance(cards, ir.Filter):
        return replace(cards, words=cards.words - {"card"}) if cards.among and "card" in cards.words else None
    return kind(among=cards) if isinstance(cards, Pronoun) else None


phrases("qualifier", {
    "from it": _THAT_HAND,
    "from among [the] <plural>": _among,
    "from among <object>": lambda cards: _among(cards) if isinstance(cards, Pronoun) else None,
    "with that name": kind("chosen", tests=(WasNamed(),)),
})  # fmt: skip

phrases("one of each", {
    "(a|an) <noun> [,] (and|and/or) (a|an) <noun>": lambda *nouns: nouns,
    "(a|an) <noun> , <one of each>": lambda noun, nouns: (noun, *nouns),
})  # fmt: skip
phrases("any of each", {
    "(a|an) <noun> [,] and/or (a|an) <noun>": lambda *nouns: nouns,
    "(a|an) <noun> , <any of each>": lambda noun, nouns: (noun, *nouns),
})  # fmt: skip
phrases("turned up", {
    "(all|the) (revealed|exiled) cards": "",
    "(all|the) cards (revealed|exiled) this way": "",
})  # fmt: skip
phrases("object", {
    "(one|that|the chosen) pile": Pronoun("pile"),
    "the other pile": REST,
    "(the rest of those cards|the rest of the cards (revealed|exiled) this way)": REST,
    "<turned up> (not|that weren't) cast [this way]": lambda _: Pronoun("uncast"),
    "<turned up> that weren't put onto the battlefield [this way]": lambda _: ASIDE,
})  # fmt: skip

phrases("act", {
    "separate* <objects> into two piles": lambda what: (ir.Separate(what, ACTOR),),
    "choose* one": (ir.Select(_ONE),),
    "put* one <destination>": lambda way: move(_ONE, way),
    "exile* one [face down]": lambda: move(_ONE, {"to": "exile"}),
    "put* one of (them|those cards) <destination> , one <destination> , and one <destination>": lambda *ways: tuple(
        effect for way in ways for effect in move(choose(kind(among=ASIDE)), way)
    ),
    "may put <any of each> from among them <destination>": _take_each,
    "may reveal <any of each> from among them and put (them|those cards|the revealed cards) <destination>": _take_each,
    "search your library for <one of each>": lambda nouns: (ir.Select(_each_if_there(nouns, _LIBRARY)),),
    "search your library for any card": lambda: search(ir.YOU, choose(kind("card"))),
    "search your library for (a|an) <noun> or (a|an) <noun>": lambda *nouns: (
        search(ir.YOU, choose(group(nouns))) if all("card" in noun.words for noun in nouns) else None
    ),
    "search <whose> graveyard , hand , and library for (all <plural>|<quantity> <plural>) and exile them":
        lambda whose, *wanted: _extract(whose, wanted[0] if len(wanted) > 1 else None, wanted[-1]),
    "cast (a|an) <noun> from <place> [<qualifier>] without paying its mana cost": _cast_from,
    "may cast <definite> without paying its mana cost if that spell's mana value is <bound>": lambda what, bound: (
        Provided((ir.May((ir.Cast(what, True),), ACTOR),), ir.Compare(ir.Stat("mana value", what), *bound)),
    ),
    "mill* a card , then repeat* this process until (a|an) <noun> or <number> cards have been put into (their|your)"
    " graveyard this way , whichever comes first": lambda noun, most: (
        ir.MillUntil(narrow(noun, kind(zone="graveyard")), most, ACTOR),
    ),
})  # fmt: skip

phrases("fact", {
    "(you don't cast <definite>|<definite> wasn't cast this way)": NotCast,
    "you [?didn't|don't] put a card <destination> this way": _was_put,
    "one or more <plural> were put into that graveyard this way": lambda noun: at_least(
        ir.Count(narrow(noun, kind(among=Pronoun("milled"))))
    ),
})  # fmt: skip
