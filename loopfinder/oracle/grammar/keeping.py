"""Reads choices of one thing of each kind, and instructions that keep what was chosen and give up the rest."""

from dataclasses import replace

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import ACTOR, ASIDE, IT, cards_in, group, kind, narrow, require
from loopfinder.oracle.grammar.subjects import choose, target
from loopfinder.oracle.grammar.zones import Way, move
from loopfinder.oracle.parser import phrases

Nouns = tuple[ir.Filter, ...]
_LIBRARY = kind(zone="library", owner=ir.YOU)


def _kinds(words: frozenset[str]) -> Nouns:
    return tuple(kind(word) for word in sorted(words))


def _one_each(kinds: Nouns, among: ir.Filter, up_to: bool = False) -> ir.Subject:
    return group(choose(narrow(among, replace(one, zone=None)), 1, up_to) for one in kinds)


def _keep(kinds: Nouns, among: ir.Filter) -> ir.Effects:
    """One permanent may be kept for several of its kinds."""
    require(among.zone == "battlefield" and among.controller and not among.besides)
    theirs = replace(among, controller=ACTOR)
    return ir.Select(_one_each(kinds, theirs)), ir.Sacrifice(replace(theirs, besides=IT))


def _target_each(kinds: Nouns, cards: ir.Filter, place: ir.Filter, way: Way) -> ir.Effects:
    return move(group(target(narrow(narrow(cards, one), place), 1, True) for one in kinds), way)


def _search(nouns: Nouns, zones: tuple[ir.Zone, ...], together: bool) -> ir.Effects:
    require(all("card" in noun.words and not noun.zone for noun in nouns))
    each = [group(narrow(noun, cards_in(zone, ir.YOU)) for zone in zones) for noun in nouns]
    return (ir.Select(group(choose(one, 1, True) for one in each) if together else choose(group(each), 1, True)),)


def _take_either(nouns: Nouns, way: Way) -> ir.Effects:
    """The cards that the last is said to be among are where all of them are."""
    *firsts, last = nouns
    require(last.among and all("card" in one.words and not (one.zone or one.among) for one in firsts))
    return move(choose(kind(either=(*firsts, replace(last, among=None)), among=last.among), 1, True), way)


phrases("kinds", {
    "color": _kinds(vocabulary.COLORS),
    "card type": _kinds(vocabulary.CARD_TYPES),
    "permanent type": _kinds(vocabulary.PERMANENT_TYPES),
    "basic land type": _kinds(vocabulary.BASIC_LAND_TYPES),
})  # fmt: skip
phrases("any one of", {
    "(a|an) <noun> [,] or (a|an) <noun>": lambda *nouns: nouns,
    "(a|an) <noun> , <any one of>": lambda noun, nouns: (noun, *nouns),
})  # fmt: skip
phrases("the rest goes", {"(, then|and) sacrifice* the rest": ""})

phrases("act", {
    "choose* <one of each> from among the <plural> <the rest goes>": lambda kinds, among, _: _keep(kinds, among),
    "choose* from among the <plural> <one of each> <the rest goes>": lambda among, kinds, _: _keep(kinds, among),
    "choose* (a|an) <noun> of each <kinds> <the rest goes>": lambda among, kinds, _: _keep(kinds, among),
    "choose* from the <plural> a land of each <kinds> <the rest goes>": lambda among, kinds, _: _keep(kinds, among),
    "choose (a|an) <noun> of each <kinds>":
        lambda among, kinds: (ir.Select(_one_each(kinds, among)),) if among.zone else None,
    "search your library for (a|an) <noun> of each <kinds>":
        lambda cards, kinds: (ir.Select(_one_each(kinds, narrow(cards, _LIBRARY), True)),),
    "search your <searched> for <one of each>": lambda zones, nouns: _search(nouns, zones, True),
    "search your <searched> for <any one of>": lambda zones, nouns: _search(nouns, zones, False),
    "may put <any one of> <destination>": _take_either,
    "may reveal <any one of> and put (it|that card) <destination>": _take_either,
    "put <any of each> from your hand <destination>":
        lambda nouns, way: move(_one_each(nouns, kind(zone="hand", owner=ir.YOU), True), way),
})  # fmt: skip
phrases("stage", {
    "for each <kinds> , return up to one target <noun> of that color from <place> <destination>": _target_each,
    "for each <kinds> , you may put a card of that type from among the revealed cards <destination>":
        lambda kinds, way: move(_one_each(kinds, kind("card", among=ASIDE), True), way),
})  # fmt: skip
