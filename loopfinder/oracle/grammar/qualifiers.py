"""Reads the rarer ways to describe objects, and to list them."""

from dataclasses import replace
from typing import Any

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import (
    OTHER,
    PLAYER,
    RING_BEARER,
    THEIR,
    THEM,
    Pronoun,
    at_least,
    cards_in,
    group,
    holds,
    kind,
    narrow,
    none,
    permanents,
    require,
)
from loopfinder.oracle.grammar.nouns import ITS_LIKE, attacking, has_parity, qualify
from loopfinder.oracle.grammar.players import of_player
from loopfinder.oracle.grammar.subjects import ANY_TARGET, another_target, choose, target
from loopfinder.oracle.parser import phrases

_ALL_COLORS = kind(*vocabulary.COLORS)
_ENCHANTED_OR_ENCHANTMENT = permanents("creature", either=(kind("enchanted"), kind("enchantment")))


def _test(*tests: ir.Condition) -> ir.Filter:
    return kind(tests=tests)


def _own(stat: Any) -> ir.Stat:
    return ir.Stat(stat, ir.CANDIDATE)


def _is_not(what: ir.Subject) -> ir.Filter:
    return _test(ir.Not(ir.Is(ir.CANDIDATE, what)))


def _colors(*letters: str) -> ir.Filter:
    return kind(either=tuple(kind(vocabulary.COLOR_OF[letter]) for letter in letters))


def _wearing(worn: ir.Filter) -> ir.Filter:
    require(not worn.tests and worn.zone == "battlefield")
    return _test(at_least(ir.Count(narrow(worn, kind(among=ir.AttachedTo(ir.CANDIDATE))))))


def _single(one: ir.Subject) -> ir.Subject:
    require(getattr(one, "count", None) == 1)
    return one


def _yours_in(*zones: ir.Zone) -> ir.Filter:
    return kind(among=ir.Group(tuple(kind(zone=zone, owner=ir.YOU) for zone in zones)))


def _in_hand_and_graveyard(cards: ir.Filter, whose: ir.Subject) -> ir.Subject:
    require("card" in cards.words)
    return group(narrow(cards, cards_in(zone, whose)) for zone in ("hand", "graveyard"))


def _some_of(noun: ir.Filter) -> ir.Filter | None:
    """ "Each of those creatures with flying"."""
    named = ir.Filter(noun.words & vocabulary.CARD_TYPES)
    narrower = noun != named and noun.zone == "battlefield" and not noun.among
    return narrow(noun, kind(among=Pronoun("that", named, plural=True))) if narrower else None


phrases("prefix", {
    "suspected": _test(at_least(ir.Marks("suspected", ir.CANDIDATE))),
})  # fmt: skip
phrases("extreme", {"(greatest|highest)": "greatest", "(least|lowest)": "least"})
phrases("keyword list", {
    "<keyword name> , (or|and) <keyword name>": lambda *names: names,
    "<keyword name> , <keyword list>": lambda name, names: (name, *names),
})  # fmt: skip
phrases("qualifier", {
    "each opponent controls": kind(controller=ir.OPPONENTS),
    "you own but don't control": kind(owner=ir.YOU, controller=ir.OPPONENTS),
    "from your (hand and/or graveyard|graveyard and/or hand)": _yours_in("hand", "graveyard"),
    "from your hand or from the command zone": _yours_in("hand", "command"),
    "attached to <targets>": lambda host: kind(among=ir.AttachedTo(_single(host))),
    "attached to you": kind(among=ir.AttachedTo(ir.YOU)),
    "other than <targets>": lambda one: kind(besides=_single(one)),
    "other than (a|an) <bare noun>": lambda what: _is_not(what),
    "with the same name as <targets>": lambda one: _test(ir.Shares("name", ir.CANDIDATE, _single(one))),
    "(that has|which have) the same name as <referent>": lambda other: _test(ir.Shares("name", ir.CANDIDATE, other)),
    "named <name> or <name>": lambda *names: _test(ir.AnyOf(tuple(map(ir.Called, names)))),
    "((that doesn't|that don't) have (a|an)|without an) <counter> counter on (it|them)":
        lambda counter: _test(none(ir.Counters(counter, ir.CANDIDATE))),
    "that have <counter> counters on them": lambda counter: _test(at_least(ir.Counters(counter, ir.CANDIDATE))),
    "that (has|have|each have) <stat> <bound>": lambda stat, bound: _test(ir.Compare(_own(stat), *bound)),
    "that each have a basic land type": kind(either=tuple(map(kind, sorted(vocabulary.BASIC_LAND_TYPES)))),
    "with <relative> <stat> than <definite>":
        lambda op, stat, one: _test(ir.Compare(_own(stat), op, ir.Stat(stat, one))),
    "with <stat> less than <self> 's": lambda stat, _: _test(ir.Compare(_own(stat), "<", ir.Stat(stat))),
    "with the <extreme> <stat>": lambda fold, stat: _test(ir.Compare(_own(stat), "==", ir.Stat(stat, ITS_LIKE, fold))),
    "with the highest <stat> among <plural>":
        lambda stat, among: _test(ir.Compare(_own(stat), "==", ir.Stat(stat, among, "greatest"))),
    "with <parity> power": lambda odd: _test(has_parity(_own("power"), odd)),
    "with power , toughness , or mana value <digits>": lambda n: _test(
        ir.AnyOf(tuple(ir.Compare(_own(stat), "==", n) for stat in ("power", "toughness", "mana value")))
    ),
    "with <digits> or more card types": lambda n: _test(at_least(ir.Distinct("card types", ir.CANDIDATE), n)),
    "with <keyword name> , <keyword name> , <keyword name> , or <keyword name>":
        lambda *names: kind(either=tuple(map(kind, names))),
    "without <keyword name> , <keyword name> , or <keyword name>": lambda *names: kind(without=frozenset(names)),
    "with (a|an) <noun> attached to it": _wearing,
    "(that's|that are) enchanted by (an <noun>|<plural>)": _wearing,
    "that isn't exactly <digits> colors":
        lambda n: _test(ir.Not(ir.Compare(ir.Distinct("colors", ir.CANDIDATE), "==", n))),
    "that's <color> , <color> , <color> , or <color>": _colors,
    "dealt damage this turn": _test(at_least(ir.Marks("was dealt damage this turn", ir.CANDIDATE))),
    "that didn't attack or enter this turn": _test(
        none(ir.Marks("attacked this turn", ir.CANDIDATE)), none(ir.Marks("entered this turn", ir.CANDIDATE))
    ),
    "that attacked or blocked this turn": _test(at_least(ir.Marks("attacked this turn", ir.CANDIDATE))),
    "cast from a graveyard": _test(at_least(ir.Marks("cast from graveyard", ir.CANDIDATE))),
    "that wasn't cast from its owner's hand": _test(none(ir.Marks("cast from hand", ir.CANDIDATE))),
    "[that's] attacking that player": attacking(PLAYER),
    "that targets a player":
        _test(at_least(ir.PerPlayer(ir.PLAYERS, ir.Is(ir.SUCH_PLAYER, ir.TargetsOf(ir.CANDIDATE))))),
    "that targets only a player":
        _test(ir.Compare(_own("targets"), "==", 1), ir.Is(ir.TargetsOf(ir.CANDIDATE), ir.PLAYERS)),
    "whose controller <player test>": lambda test: (
        None if holds(test, ir.Tally, ir.PerPlayer) else _test(of_player(test, ir.ControllerOf(ir.CANDIDATE)))
    ),
    "<targeted player> owns": lambda who: kind(owner=who),
})  # fmt: skip
phrases(
    "targeted player", {"target player": lambda: target(ir.PLAYERS), "target opponent": lambda: target(ir.OPPONENTS)}
)
phrases("description", {
    "all colors": _ALL_COLORS,
    "(a|an) <noun> or (a|an) <noun>": lambda one, other: (
        kind(either=(one, other)) if "card" in one.words & other.words and not (other.zone or other.among) else None
    ),
    "an enchanted creature or enchantment creature": replace(_ENCHANTED_OR_ENCHANTMENT, zone=None),
})  # fmt: skip
phrases("total", {
    "controlled by different players": ir.Total("controller", "different"),
})  # fmt: skip
phrases("targetable", {
    "enchanted creature or enchantment creature [<qualifier>]":
        lambda more: qualify(_ENCHANTED_OR_ENCHANTMENT, more or kind()),
    "<bare noun> , <bare noun> , <bare noun> , or opponent": lambda *nouns: group((*nouns, ir.OPPONENTS)),
    "<bare noun> , <bare noun> , and/or players": lambda *nouns: group((*nouns, ir.PLAYERS)),
    "<bare noun> , player , or <bare noun>": lambda *nouns: group((*nouns, ir.PLAYERS)),
    "player , <bare noun> , or <bare noun>": lambda *nouns: group((ir.PLAYERS, *nouns)),
    "<bare noun> (from|on) the battlefield (or|and/or) <noun>":
        lambda one, cards: group((one, cards)) if one.zone and cards.zone == "graveyard" else None,
    "spell , <bare noun> , or card in a graveyard":
        lambda noun: group((kind("spell", zone="stack"), noun, cards_in("graveyard", None))),
})  # fmt: skip
phrases("targets", {
    "one or more target <noun>": lambda of: ir.Group((target(of), another_target(of, True, None, True))),
    "a third target [<targetable>]": lambda of: another_target(of or ANY_TARGET, True),
    "<quantity> other targets": lambda size: another_target(ANY_TARGET, True, *size),
    "<quantity> other target <noun> <total>":
        lambda size, noun, total: replace(another_target(noun, True, *size), total=total),
})  # fmt: skip
phrases("target list", {
    "<targets> , (and|and/or) <targets>": lambda *targets: targets,
    "<targets> , <target list>": lambda one, rest: (one, *rest),
})  # fmt: skip
phrases("chosen", {
    "(a|an) <bare noun> or another <bare noun>":
        lambda one, other: choose(group((one, narrow(other, kind(besides=OTHER))))),
})  # fmt: skip
phrases("pronoun", {
    "the <bare noun> you control": lambda noun: Pronoun("such target", replace(noun, controller=ir.YOU)),
    "the <bare noun> (an opponent controls|you don't control)":
        lambda noun: Pronoun("such target", replace(noun, controller=ir.OPPONENTS)),
})  # fmt: skip
phrases("object", {
    "(each|all) <noun> except for (<plural>|<self>)": lambda noun, spared: narrow(noun, _is_not(spared)),
    "each of those <noun>": _some_of,
    "any of them that are <description>": lambda what: narrow(what, kind(among=THEM)),
    "all <plural> from <whose> hand and graveyard": _in_hand_and_graveyard,
    "all cards from all opponents's hands and graveyards": _in_hand_and_graveyard(kind("card"), ir.OPPONENTS),
    "<whose> graveyard and hand": lambda whose: _in_hand_and_graveyard(kind("card"), whose),
    "<number> cards from the top of <whose> library": ir.Top,
    "your ring-bearer": RING_BEARER,
})  # fmt: skip
phrases("objects", {
    "<targets> , <targets> , <target list>": lambda one, other, rest: group((one, other, *rest)),
    "all <bare plural> and graveyards": lambda what: group((what, cards_in("graveyard", None))),
    "their hand , graveyard , and all permanents they own":
        group((_in_hand_and_graveyard(kind("card"), THEIR), permanents(owner=THEIR))),
})  # fmt: skip
phrases("recipient", {
    "(himself|herself)": ir.SELF,
    "that player or a planeswalker that player controls":
        ir.Choose(group((PLAYER, permanents("planeswalker", controller=PLAYER)))),
    "the player or planeswalker that creature is attacking": ir.DEFENDER,
})  # fmt: skip
phrases("player", {
    "opponents": ir.OPPONENTS,
    "another target player": lambda: another_target(ir.PLAYERS, True),
})  # fmt: skip
phrases("quality", {
    "mana value <bound>": lambda bound: _test(ir.Compare(_own("mana value"), *bound)),
    "arcane": kind("arcane"),
    "ring-bearers": kind(tests=RING_BEARER.tests),
    "each of your opponents": kind(controller=ir.OPPONENTS),
    "the chosen player": kind(controller=ir.CHOSEN_PLAYER),
    "the chosen card (name|type)": kind("chosen"),
    "<color> , <color> , and <color>": _colors,
})  # fmt: skip
