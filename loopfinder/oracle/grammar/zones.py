"""Reads instructions that move cards between zones, or search for them."""

from dataclasses import replace
from typing import Any

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import (
    ACTOR,
    IT,
    REST,
    THEM,
    Pronoun,
    are_fixed,
    cards_in,
    group,
    kind,
    require,
    restrict,
)
from loopfinder.oracle.grammar.costs import either
from loopfinder.oracle.grammar.nouns import qualify
from loopfinder.oracle.grammar.subjects import choose
from loopfinder.oracle.parser import phrases

_LAND = frozenset({"land"})
Way = dict[str, Any]  # fields of a Move


def move(what: ir.Subject, way: Way, place: ir.Filter | None = None) -> ir.Effects:
    require(not isinstance(what, ir.Group) or REST not in what.members)
    what = _in_one_place(what)
    require("host" not in way or not (isinstance(what, Pronoun) and isinstance(way["host"], Pronoun)))
    require(way["to"] != "battlefield" or not isinstance(what, ir.Choose) or getattr(what.of, "zone", "") != way["to"])
    require(not way.get("until_leaves") or getattr(getattr(what, "of", what), "zone", "") != "hand")  # CR 610.3
    controller = {"controller": ACTOR} if way["to"] == "battlefield" else {}
    moving = ir.Move(what, **{**controller, **way})
    if place is None:
        return (moving,)
    require(isinstance(what, ir.Ref | Pronoun))
    return (ir.If(ir.Is(what, kind(zone=place.zone)), (moving,)),) if what == ir.SELF else (moving,)


def _in_one_place(what: ir.Subject) -> ir.Subject:
    """In "target land card and target Elf card from your graveyard", the place is that of both."""
    if isinstance(what, ir.Choose) and isinstance(what.of, ir.Group):
        return replace(what, of=_in_one_place(what.of))
    if not isinstance(what, ir.Group):
        return what
    *firsts, last = (getattr(one, "of", one) for one in what.members)
    if not isinstance(last, ir.Filter) or not all(_is_nowhere(one) for one in firsts):
        return what
    return restrict(what, kind(zone=last.zone, owner=last.owner, among=last.among))


def _is_nowhere(cards: ir.Subject) -> bool:
    return isinstance(cards, ir.Filter) and "card" in cards.words and not (cards.zone or cards.among)


def _sacrifice(what: ir.Subject) -> ir.Effects:
    if isinstance(what, ir.Filter | ir.Choose | ir.Group):
        return (ir.Sacrifice(_own(what, controller=ACTOR)),)
    return (ir.Sacrifice(what, ACTOR),)


def _dig(whose: ir.Subject, wanted: ir.Filter, exiles: bool, count: ir.Amount = 1) -> ir.Effects:
    require("card" in wanted.words and wanted.zone is None)
    return (ir.Dig(replace(wanted, zone="library"), whose, exiles, count),)


def _search_all(zones: tuple[ir.Zone, ...], wanted: ir.Choose) -> ir.Effects:
    places = group(restrict(wanted.of, kind(zone=zone, owner=ir.YOU)) for zone in zones)
    return (ir.Select(replace(wanted, of=places, up_to=True)),)


def _search_everywhere(wanted: ir.Choose) -> ir.Effects:
    """Only a search of hidden zones may fail (CR 701.23b)."""
    [freely] = _search_all(("graveyard", "hand", "library"), wanted)
    assert isinstance(freely, ir.Select) and isinstance(freely.what, ir.Choose)
    buried = ir.Count(restrict(wanted.of, kind(zone="graveyard", owner=ir.YOU)))
    return (ir.If(ir.Compare(buried, ">=", 1), (ir.Select(replace(freely.what, up_to=wanted.up_to)),), (freely,)),)


def _each_takes_back_a_type() -> ir.Effects:
    yours = kind("card", "chosen", zone="graveyard", owner=ir.YOU)
    theirs = ir.Choose(kind("card", "creature", zone="graveyard", owner=ir.EACH), None, chooser=ir.EACH)
    return (
        ir.Name("creature type"),
        ir.Move(ir.Choose(yours, None), "hand"),
        ir.ForEach(ir.OPPONENTS, (ir.Move(theirs, "hand"),)),
    )


def _described(what: ir.Subject) -> list[ir.Filter]:
    """Give the filters that a subject picks from, and not those that it is compared with."""
    if isinstance(what, ir.Group):
        return [one for member in what.members for one in _described(member)]
    if isinstance(what, ir.Choose | ir.Target):
        return _described(what.of)
    return [what] if isinstance(what, ir.Filter) else []


def _own(what: ir.Subject, **whose: Any) -> ir.Subject:
    """A player sacrifices and discards only what is theirs."""
    stated = any(one.controller or (one.owner and one.zone == "hand") for one in _described(what))
    return what if stated or isinstance(what, ir.Target) else restrict(what, kind(**whose))


def search(whose: ir.Subject, wanted: ir.Choose) -> ir.Effects:
    # CR 701.23b: a search for a stated quality may fail.
    may_fail = wanted.up_to or wanted.of != kind("card")
    return (ir.Select(replace(wanted, of=restrict(wanted.of, kind(zone="library", owner=whose)), up_to=may_fail)),)


def _take(noun: ir.Filter, size: tuple[ir.Amount | None, bool], way: Way) -> ir.Effects:
    require(noun.among)
    return move(choose(noun, size[0], True), way)


def _keep_on_top() -> ir.Effects:
    rest = kind(zone="library", among=Pronoun("looked at"), besides=ir.IT)
    return ir.Select(choose(kind(among=THEM), 1, True)), ir.Move(rest, "library", "scattered")


phrases("owner's", {"(its|their|his|her) (owner's|owners's)": "", "(your|their|that|that player's)": ""})

phrases("arrival", {
    "tapped": {"tapped": True},
    "tapped and attacking [that (player|opponent)]": {"tapped": True, "attacking": True},
    "transformed": {"transformed": True},
    "tapped and transformed": {"tapped": True, "transformed": True},
    "under your control": {"controller": ir.YOU},
    "under (its|their|his|her) (owner's|owners's) control": {"controller": "owner"},
    "with <counters> on (it|them|him|her|each of them)": lambda counters: {"counters": counters},
    "marked <words>": lambda name: {"mark": name},
    "converted": {"transformed": True},
    "face down": {"face_down": ()},
    "face down and tapped": {"face_down": (), "tapped": True},
    "attached to <object>": lambda host: {"host": host},
    "under the control of <player>": lambda who: {"controller": who},
})  # fmt: skip

phrases("clause", {
    "each player chooses a creature type and returns any number of cards of that type from their graveyard to their"
    " hand": _each_takes_back_a_type,
})  # fmt: skip

phrases("searched", {
    "(library and/or graveyard|graveyard and/or library)": ("graveyard", "library"),
    "library , graveyard , and/or outside the game": ("graveyard", "library"),
    "(hand and/or library|library and/or hand)": ("hand", "library"),
    "library and graveyard": ("graveyard", "library"),
    "(graveyard , hand , and/or library|library , hand , and/or graveyard)": ("graveyard", "hand", "library"),
})  # fmt: skip

phrases("arrivals", {"<arrival>": lambda way: way, "<arrival> <arrivals>": lambda way, more: way | more})

phrases("destination", {
    "(to|onto) the battlefield [<arrivals>]": lambda way: {"to": "battlefield", **(way or {})},
    "(to|onto) the battlefield [<arrivals>] and it's <identity>": lambda way, changes: (
        {"to": "battlefield", **(way or {}), "changes": changes} if are_fixed(changes) else None
    ),
    "(to|into) <owner's> hand*": {"to": "hand"},
    "(to|into) <owner's> graveyard*": {"to": "graveyard"},
    "into exile": {"to": "exile"},
    "[back] on top [of <owner's> (library|libraries)] [in any order]": {"to": "library"},
    "on the bottom [of <owner's> (library|libraries)] [in any order]": {"to": "library", "position": "bottom"},
    "on the bottom [of <owner's> (library|libraries)] in a random order": {"to": "library", "position": "scattered"},
    "into <owner's> library <ordinal> from the top": lambda _, n: {"to": "library", "beneath": n - 1},
    "<ordinal> from the top": lambda n: {"to": "library", "beneath": n - 1},
    "(to|into) the command zone": {"to": "command"},
})  # fmt: skip

phrases("act", {
    "put* up to one of them on top of your library and the rest on the bottom of your library in a random order":
        _keep_on_top,
    "(return*|put*) <objects> <destination>": move,
    "(return*|put*) <definite> from <place> <destination>": lambda what, place, way: move(what, way, place),
    "(return*|put*) <definite> <destination> from <place>": move,
    "(return*|put*) <destination> <objects>": lambda way, what: move(what, way),
    "(return*|put*) <object> <destination> and <object> <destination>": lambda one, here, other, there: (
        move(one, here) + move(other, there)
    ),
    "exile* <objects> [face down]": lambda what: move(what, {"to": "exile"}),
    "exile* <definite> from <place>": lambda what, place: move(what, {"to": "exile"}, place),
    "exile* <objects> until <self> leaves the battlefield": lambda what, _: move(
        what, {"to": "exile", "until_leaves": True}
    ),
    "exile* <objects> with <counters> on it": lambda what, counters: move(what, {"to": "exile", "counters": counters}),
    "shuffle* <objects> into <owner's> (library|libraries)": lambda what, _: move(
        what, {"to": "library", "position": "shuffled"}
    ),
    "shuffle* <whose> hand and graveyard into <owner's> library": lambda whose, _: move(
        ir.Group((cards_in("hand", whose), cards_in("graveyard", whose))), {"to": "library", "position": "shuffled"}
    ),
    "sacrifice* <objects>": _sacrifice,
    "destroy* <objects>": lambda what: (ir.Destroy(what),),
    "discard* <whose> hand": lambda whose: (ir.Discard(cards_in("hand", whose)),),
    "discard* all the cards in <whose> hand": lambda whose: (ir.Discard(cards_in("hand", whose)),),
    "discard* <chosen>": lambda what: (ir.Discard(_own(what, zone="hand", owner=ACTOR)),),
    "discard* <definite>": lambda what: (ir.Discard(what),),
    "draw* <cards>": lambda n: (ir.Draw(n, ACTOR),),
    "mill* <cards>": lambda n: (ir.Mill(n, ACTOR),),
    "shuffle* [(your|their) library]": (ir.Shuffle(ACTOR),),
    "(search|searches) <whose> library for <chosen>": search,
    "(look* at|reveal*|choose*) <objects>": lambda what: () if what in (IT, THEM) else (ir.Select(what),),
    "put* them back in any order": (),
    "exile* <objects> until it leaves the battlefield": lambda what: move(what, {"to": "exile", "until_leaves": True}),
    "exile* cards equal to <amount> from the top of <whose> library": lambda n, whose: move(
        ir.Top(n, whose), {"to": "exile"}
    ),
    "exile* <number> card* from the top of <whose> library": lambda n, whose: move(ir.Top(n, whose), {"to": "exile"}),
    "(look* at|reveal*) <number> cards from the top of <whose> library":
        lambda n, whose: (ir.Select(ir.Top(n, whose)),),
    "put* one <destination> and the (other|rest) <destination>": lambda here, there: (
        move(choose(kind(among=THEM)), here) + move(REST, there)
    ),
    "search your library for up to two <plural> , reveal (those cards|them) , put one <destination> and the other"
    " <destination>": lambda what, here, there: (
        *search(ir.YOU, choose(what)), *move(IT, here), *search(ir.YOU, choose(what)), *move(IT, there)
    ),
    "skip* that draw": (),
    "(search|searches) your <searched> for <chosen>": _search_all,
    "search your graveyard , hand , and library for <chosen>": _search_everywhere,
    "reveal* cards from the top of <whose> library until (you|they) reveal (a|an) <noun>":
        lambda whose, wanted: _dig(whose, wanted, False),
    "exile* cards from the top of <whose> library until (you|they) exile (a|an) <noun>":
        lambda whose, wanted: _dig(whose, wanted, True),
    "choose land or nonland and reveal cards from the top of your library until you reveal a card of the chosen kind":
        lambda: either(*(_dig(ir.YOU, one, False) for one in (kind("card", without=_LAND), kind("card", "land")))),
    # CR 903.11: in Commander, no card comes from outside the game.
    "reveal (a|an) <noun> from outside the game or choose <chosen>": lambda _, wanted: (ir.Select(wanted),),
    "look* at a card at random in <player> 's hand": lambda whose: (ir.Select(cards_in("hand", whose)),),
    "put* <object> into <owner's> library <ordinal> from the top or on the bottom": lambda what, _, n: either(
        move(what, {"to": "library", "beneath": n - 1}), move(what, {"to": "library", "position": "bottom"})
    ),
    "put* <definite> into your hand or graveyard": lambda what: either(
        move(what, {"to": "hand"}), move(what, {"to": "graveyard"})
    ),
    "reveal* cards from the top of <whose> library until (you|they) reveal <number> <plural>":
        lambda whose, n, wanted: _dig(whose, wanted, False, n),
    "reveal* cards from the top of <whose> library until <number> <noun> (is|are) revealed":
        lambda whose, n, wanted: _dig(whose, wanted, False, n),
    "discard* all <plural>": lambda what: (ir.Discard(_own(what, zone="hand", owner=ACTOR)),),
    "discard* [a number of] cards equal to <amount>": lambda n: (ir.Discard(choose(cards_in("hand", ACTOR), n)),),
    "reveal* a number of cards from their hand equal to <amount>":
        lambda n: (ir.Select(choose(cards_in("hand", ACTOR), n)),),
    "sacrifice* <quantity> <noun> of their choice <qualifier>": lambda size, noun, more: _sacrifice(
        choose(qualify(noun, more), *size)
    ),
    "destroy all <plural> or all <plural>": lambda *nouns: either(*((ir.Destroy(noun),) for noun in nouns)),
    "exile the top <number> cards": lambda n: move(ir.Top(n), {"to": "exile"}),
    "put* <object> on ((your|their) choice of the top or|the top or) bottom of <owner's> library":
        lambda what, _: either(move(what, {"to": "library"}), move(what, {"to": "library", "position": "bottom"})),
    "shuffle* <definite> into <owner's> library from <place>": lambda what, _, place: move(
        what, {"to": "library", "position": "shuffled"}, place
    ),
    "exile* one [face down] and put the (other|rest) <destination>": lambda there: (
        move(choose(kind(among=THEM)), {"to": "exile"}) + move(REST, there)
    ),
    "(return*|put*) your commander <destination> from the command zone": lambda way: move(
        choose(kind("commander", zone="command", owner=ir.YOU)), way
    ),
})  # fmt: skip

# Taking none is the same as declining, and leaves a count for "the rest".
phrases("act", {
    "may put <quantity> <noun> <destination>": lambda size, noun, way: _take(noun, size, way),
    "may reveal <quantity> <noun> and put (it|that card|them|those cards|the revealed cards) <destination>":
        lambda size, noun, way: _take(noun, size, way),
    "may put any number of them <destination> and the rest <destination>": lambda here, there: (
        move(choose(kind(among=THEM), None, True), here) + move(REST, there)
    ),
})  # fmt: skip
