"""Reads what an ability triggers on. Each phrase means a `Triggered` that still lacks its effects."""

from dataclasses import replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import (
    ACTOR,
    OTHER,
    ThatMuch,
    at_least,
    both,
    group,
    holds,
    kind,
    narrow,
    none,
    parts,
    permanents,
    require,
    restrict,
    step,
    swap,
    trigger,
    unzoned,
)
from loopfinder.oracle.grammar.nouns import ATTACKING_YOU, attacking
from loopfinder.oracle.grammar.players import of_player
from loopfinder.oracle.parser import phrases

On = ir.On
THIS_DOOR = On("action", ir.SELF, detail=("unlock this door",))  # the compiler says which door that is
_COMMANDER = kind("commander", owner=ir.YOU)
_ATTACKED = ir.AttackedBy(ir.THAT)
Watched = tuple[ir.Subject, bool]  # and whether it is "one or more"


def _any_of(*triggers: ir.Triggered) -> ir.Triggered:
    first = triggers[0]
    require(all(replace(one, on=first.on) == first for one in triggers))
    return replace(first, on=tuple(on for one in triggers for on in one.on))


def _happens(watched: Watched, event: ir.Triggered) -> ir.Triggered:
    what, batch = watched
    event = swap(event, ACTOR, what)
    return replace(event, on=tuple(map(with_origin, event.on)), batch=batch or event.batch)


def with_origin(on: ir.On) -> ir.On:
    """CR 109.2: "a permanent" or "a creature" that goes somewhere comes from the battlefield."""
    nouns = on.what.members if isinstance(on.what, ir.Group) else (on.what,)
    in_play = all(noun is ir.HOST or (isinstance(noun, ir.Filter) and noun.zone == "battlefield") for noun in nouns)
    leaves = on.kind == "move" and on.origin is None and on.to != "battlefield"
    return replace(on, origin="battlefield") if leaves and in_play else on


def _owned(event: ir.Triggered, whose: ir.Subject) -> ir.Triggered:
    """A card goes to its owner's graveyard, so "your graveyard" is a test of the owner."""
    return event if whose == ir.PLAYERS else replace(event, provided=ir.Is(ir.OwnerOf(ir.THAT), whose))


def _moves(watched: Watched, whose: ir.Subject | None, origin: ir.Zone | None, to: ir.Zone | None) -> ir.Triggered:
    what, batch = watched
    if isinstance(what, ir.Filter) and whose not in (None, ir.PLAYERS):
        what, whose = narrow(what, kind(owner=whose)), None
    event = trigger(with_origin(On("move", what, origin=origin, to=to)), batch=batch)
    return _owned(event, whose) if whose else event


def _does(event: ir.EventKind, watched: Watched, **fields: ir.Zone | None) -> ir.Triggered:
    return trigger(On(event, watched[0], ACTOR, **fields), batch=watched[1])  # type: ignore[arg-type]


def spell(what: ir.Subject) -> ir.Subject:
    if isinstance(what, ir.Group):
        return group(spell(member) for member in what.members)
    if not isinstance(what, ir.Filter):
        return what
    require("spell" in what.words)
    return unzoned(what)


def _casts(watched: Watched, place: ir.Filter | None, *events: ir.EventKind) -> ir.Triggered:
    what = spell(watched[0])
    origin = place.zone if place else None
    if place and place.owner == ir.YOU and origin != "hand":  # no card is ever cast from another player's hand
        what = restrict(what, kind(owner=ir.YOU))
    # Abilities are copied too, so a copy has to say that it is a spell.
    on = tuple(On(event, what if event == "cast" else watched[0], ACTOR, origin=origin) for event in events)
    return trigger(*on, zone="stack" if what == ir.SELF else "battlefield")


def _nth(n: int, on: ir.On) -> ir.Triggered:
    counted = replace(on, who=ir.THAT_PLAYER)
    return trigger(on, provided=ir.Compare(ir.Tally(counted), "==", n))


def _damage(combat: tuple[str, ...], to: Watched | None) -> ir.Triggered:
    # With no recipient named, damage dealt to several at once is one event.
    return trigger(On("damage", to[0] if to else None, source=ACTOR, detail=combat), batch=to is None or to[1])


def _counters(counter: str | None, on: Watched, who: ir.Subject | None = None) -> ir.Triggered:
    return trigger(On("counters", on[0], who, detail=(counter,) if counter else ()), batch=on[1])


def _each_counter(event: ir.Triggered) -> ir.Triggered:
    """ "Whenever a counter is put on" triggers for each one. The effects go inside the Repeat."""
    return replace(event, effects=(ir.Repeat(ir.THAT_MUCH, ()),))


def _action(name: str, what: ir.Subject | None = None) -> ir.Triggered:
    return trigger(On("action", what, None if what else ACTOR, detail=(name,)))


def _activates(source: ir.Subject | None, *detail: str) -> ir.Triggered:
    return trigger(On("activate", source, ACTOR, detail=detail))


def _so_many_attack(what: ir.Filter, bound: tuple[str, ir.Amount], who: ir.Subject | None = None) -> ir.Triggered:
    enough = ir.Compare(ir.Count(narrow(what, kind("attacking"))), *bound)  # type: ignore[arg-type]
    return trigger(On("attack", what, who), batch=True, provided=enough)


def _in_company(one: ir.Subject, n: int, others: ir.Filter) -> ir.Triggered:
    company = narrow(replace(others, besides=one), kind("attacking"))
    return trigger(On("attack", one), provided=at_least(ir.Count(company), n))


def _heavy(event: ir.Triggered, bound: tuple[str, ir.Amount]) -> ir.Triggered:
    return replace(event, provided=ir.Compare(ir.THAT_MUCH, *bound))  # type: ignore[arg-type]


def _expends(n: int) -> ir.Triggered:
    """CR 700.14: it is the payment that takes the turn's total to that much."""
    spent = ir.Tally(On("action", who=ir.THAT_PLAYER, detail=("expend",)))
    reached = both(at_least(spent, n), ir.Compare(ir.Arithmetic("-", spent, ir.THAT_MUCH), "<", n))
    return replace(_action("expend"), provided=reached)


def _each_by_itself(*events: ir.Triggered) -> tuple[ir.Triggered, ...] | None:
    """Events of different kinds never happen as one, so each can have an ability of its own."""
    kinds = [one for event in events for one in {(on.kind, on.to) for on in event.on}]
    return events if len(kinds) == len(set(kinds)) and not any(event.limit for event in events) else None


def _each_of(watched: Watched, *events: ir.Triggered) -> tuple[ir.Triggered, ...] | None:
    return _each_by_itself(*(_happens(watched, event) for event in events))


def _or_another(first: ir.Subject, rest: Watched) -> Watched:
    what = rest[0]
    if isinstance(what, ir.Filter) and what.besides:
        what = replace(what, besides=first)
    return group((first, what)), rest[1]


phrases("watched", {
    "<definite>": lambda one: (one, False),
    "(a|an) <noun>": lambda noun: (noun, False),
    "another <noun>": lambda noun: (narrow(noun, kind(besides=ir.SELF)), False),
    "one or more <noun>": lambda noun: (noun, True),
    "<definite> (or|and/or) <watched>": _or_another,
    "another <noun> or (a|an) <noun>": lambda one, other: (
        (group((replace(one, besides=ir.SELF), other)), False) if one.controller == other.controller else None
    ),
    "(a|an) <noun> or (a|an) <noun>": lambda one, other: (group((one, other)), False)
    if bool(one.controller) == bool(other.controller) else None,
    "your commander": (kind("commander", owner=ir.YOU), False),
    "<targets>": lambda targets: (targets, False),
    "<self> or another <bare noun> with the same name": lambda _, noun: (
        narrow(noun, kind(tests=(ir.Shares("name", ir.CANDIDATE, ir.SELF),))), False
    ),
    "an <attachment> <noun>": lambda state, noun: (narrow(noun, kind(state)), False),
})  # fmt: skip

phrases("watched player", {
    "one or more [of your] opponents": (ir.OPPONENTS, True),
    "one or more players": (ir.PLAYERS, True),
    "<anyone>": lambda who: (who, False),
})  # fmt: skip
phrases("victim", {
    "<watched player>": lambda watched: watched,
    "<watched>": lambda watched: watched,
    "you or (a|an) <noun>": lambda noun: (group((ir.YOU, noun)), False),
    "a player or <bare noun>": lambda noun: (group((ir.PLAYERS, noun)), False),
    "an opponent or <bare noun>": lambda noun: (group((ir.OPPONENTS, noun)), False),
    "a <bare noun> or player": lambda noun: (group((noun, ir.PLAYERS)), False),
    "one or more permanents and/or players": (group((permanents(), ir.PLAYERS)), True),
    "<watched> or on yourself": lambda watched: (group((watched[0], ir.YOU)), watched[1]),
    "a <bare noun> or opponent": lambda noun: (group((noun, ir.OPPONENTS)), False),
    "<watched player> or a permanent (they control|that player controls)": lambda who: (
        None if who[0] in (ir.OPPONENTS, ir.PLAYERS) else (group((who[0], permanents(controller=who[0]))), False)
    ),
})  # fmt: skip

phrases("damage", {"damage": (), "combat damage": ("combat",), "noncombat damage": ("noncombat",)})
phrases("graveyard", {"<whose> graveyard*": lambda whose: whose, "(a graveyard|graveyards)": ir.PLAYERS})
phrases(
    "origin", {"the battlefield": "battlefield", "(your|a|their) library": "library", "(your|a|their) hand": "hand"}
)

# What an object does, with ACTOR for the object.
phrases("happening", {
    "enter* [the battlefield]": trigger(On("move", ACTOR, to="battlefield")),
    "enter* from a graveyard": trigger(On("move", ACTOR, origin="graveyard", to="battlefield")),
    "enter* from your graveyard": _owned(trigger(On("move", ACTOR, origin="graveyard", to="battlefield")), ir.YOU),
    "enter* from exile": trigger(On("move", ACTOR, origin="exile", to="battlefield")),
    "enter* <adjective>": lambda state: trigger(On("move", ACTOR, to="battlefield"), provided=ir.Is(ir.THAT, state)),
    "(die*|is put into a graveyard from the battlefield)": trigger(
        On("move", ACTOR, origin="battlefield", to="graveyard")
    ),
    "leave* the battlefield": trigger(On("move", ACTOR, origin="battlefield")),
    "(is|are) (put into exile|exiled) from the battlefield":
        trigger(On("move", ACTOR, origin="battlefield", to="exile")),
    "(is|are) put into exile": trigger(On("move", ACTOR, to="exile")),
    "attack*": trigger(On("attack", ACTOR)),
    "attack* (a player|an opponent|one of your opponents|a player or planeswalker)": trigger(On("attack", ACTOR)),
    "attack* alone": trigger(On("attack", ACTOR), provided=ir.Compare(ir.Count(permanents("attacking")), "==", 1)),
    "attack* you [or (a planeswalker|planeswalkers) you control]": trigger(On("attack", ACTOR, ir.OPPONENTS)),
    "(block*|become* blocked) [[by] <watched>]": lambda _: trigger(On("block", ACTOR)),
    "become* tapped": trigger(On("tap", ACTOR)),
    "become* untapped": trigger(On("untap", ACTOR)),
    "is tapped for mana": trigger(On("mana", ACTOR)),
    "(is|are) sacrificed": trigger(On("sacrifice", ACTOR)),
    "deal* <damage> [to <victim>]": _damage,
    "(is|are) dealt <damage>": lambda combat: trigger(On("damage", ACTOR, detail=combat)),
    "become* the target of a spell or ability": trigger(On("target", ACTOR)),
    "become* the target of a spell or ability <anyone> control*": lambda who: trigger(On("target", ACTOR, who)),
    "become* the target of (a|an) <noun>": lambda source: trigger(On("target", ACTOR, source=source)),
    "become* attached to <watched>": lambda host: trigger(On("attach", host[0], source=ACTOR)),
    "becomes monstrous": _action("monstrosity", ACTOR),
    "becomes level <digits>": lambda n: _action(f"level {n}", ACTOR),
    "exploits a creature": _action("exploit", ACTOR),
    "is turned face up": _action("turn face up", ACTOR),
    "mutates": _action("mutate", ACTOR),
    "is put into the command zone [from anywhere]": trigger(On("move", ACTOR, to="command")),
    "leave* the battlefield without dying": trigger(
        *(On("move", ACTOR, origin="battlefield", to=zone) for zone in ("exile", "hand", "library", "command"))
    ),
    "attack* you and aren't blocked": trigger(On("attack", ACTOR, ir.OPPONENTS)),
    "enter* from your hand": _owned(trigger(On("move", ACTOR, origin="hand", to="battlefield")), ir.YOU),
    "transform* into <self>": _action("transform", ACTOR),
    "become* unattached from a permanent": trigger(On("unattach", permanents(), source=ACTOR)),
    # Opponents never block. What is put onto the battlefield attacking before they could is unblocked too.
    "attack* [a player] and (isn't|aren't) blocked": trigger(
        On("move", ACTOR, to="battlefield"),
        On("attack", ACTOR),
        provided=both(ir.During(step="declare attackers"), ir.Is(ir.THAT, permanents("attacking"))),
    ),
    "attack* while saddled": trigger(On("attack", ACTOR), provided=at_least(ir.Marks("saddled this turn", ir.THAT))),
    "is tapped for mana of the chosen color": trigger(On("mana", ACTOR, detail=("chosen",))),
    "connive*": _action("connive", ACTOR),
    "explore*": _action("explore", ACTOR),
    "enter* [the battlefield] under <whose> control": lambda whose: trigger(On("move", ACTOR, whose, to="battlefield")),
    "attack* enchanted (player|opponent)": trigger(On("attack", ACTOR), provided=ir.Is(_ATTACKED, ir.HOST)),
    "attack* (one of your opponents|an opponent) or a planeswalker (they control|an opponent controls)":
        trigger(On("attack", ACTOR), provided=ir.Is(_ATTACKED, ir.OPPONENTS)),
    "attacks the player with the most life or tied for most life": trigger(
        On("attack", ACTOR), provided=at_least(ir.Stat("life", _ATTACKED), ir.Stat("life", ir.PLAYERS, "greatest"))
    ),
    "attacks a player who <player test>":
        lambda test: trigger(On("attack", ACTOR), provided=of_player(test, _ATTACKED)),
    "deals <damage> to a player who <player test>": lambda combat, test: replace(
        _damage(combat, (ir.PLAYERS, False)), provided=of_player(test, ir.THAT_PLAYER)
    ),
    "deals <how many> <damage> [to <victim>]": lambda bound, combat, to: _heavy(_damage(combat, to), bound),
    "is dealt <how many> <damage>": lambda bound, combat: _heavy(trigger(On("damage", ACTOR, detail=combat)), bound),
    "blocks <digits> or more creatures": lambda _: trigger(On("block", ACTOR)),
    "becomes untapped during your untap step": trigger(On("untap", ACTOR, ir.YOU, detail=("untap step",))),
    "(is|are) milled": trigger(On("mill", ACTOR)),
    "(is|are) returned to hand": trigger(On("move", ACTOR, origin="battlefield", to="hand")),
})  # fmt: skip

phrases("happenings", {
    "<happening>": lambda one: one,
    "<happening> or <happening>": _any_of,
    "<happening> , <happening> , or <happening>": _any_of,
})  # fmt: skip

# What a player does, with ACTOR for the player.
phrases("deed", {
    "cast* <watched> [from <place>]": lambda what, place: _casts(what, place, "cast"),
    "cast* or (copy|copies) <watched>": lambda what: _casts(what, None, "cast", "copy"),
    "(copy|copies) <watched>": lambda what: _casts(what, None, "copy"),
    "cast* <watched> from anywhere other than (your|their) hand": lambda what: trigger(
        *(On("cast", spell(what[0]), ACTOR, origin=zone) for zone in ("graveyard", "exile", "library", "command"))
    ),
    "cast* (your|their) <ordinal> <noun> (each|in a) turn": lambda n, what: _nth(n, On("cast", spell(what), ACTOR)),
    "cast* (your|their) <ordinal> <noun> <moment>": lambda n, what, moment: _during(
        _nth(n, On("cast", spell(what), ACTOR)), moment
    ),
    "play* a land [from <place>]": lambda place: trigger(On("play land", who=ACTOR, origin=place and place.zone)),
    "play* a card from <place>": lambda place: trigger(
        On("play land", who=ACTOR, origin=place.zone), On("cast", kind("card"), ACTOR, origin=place.zone)
    ),
    "draw* a card": trigger(On("draw", who=ACTOR)),
    "draw* one or more cards": trigger(On("draw", who=ACTOR), batch=True),
    "draw* (your|their) <ordinal> card (each|in a) turn": lambda n: _nth(n, On("draw", who=ACTOR)),
    "gain* life": trigger(On("gain life", who=ACTOR)),
    "lose* life": trigger(On("lose life", who=ACTOR)),
    "gain* or lose* life": trigger(On("gain life", who=ACTOR), On("lose life", who=ACTOR)),
    "(is|are) dealt <damage>": lambda combat: trigger(On("damage", ACTOR, detail=combat)),
    "lose* the game": trigger(On("lose game", who=ACTOR)),
    "sacrifice* <watched>": lambda what: _does("sacrifice", what),
    "[cycle or] discard* <watched>": lambda what: _does("discard", what),
    "mill* <watched>": lambda what: _does("mill", what),
    "create* <watched>": lambda what: _does("create", what),
    "create* or sacrifice* <watched>": lambda what: _any_of(_does("create", what), _does("sacrifice", what)),
    "attack*": trigger(On("attack", who=ACTOR), batch=True),
    "attack* with one or more <noun>": lambda what: trigger(On("attack", what, ACTOR), batch=True),
    "attack* with <digits> or more <noun>": lambda n, what: trigger(
        On("attack", what, ACTOR), batch=True, provided=at_least(ir.Count(narrow(what, kind("attacking"))), n)
    ),
    "tap* <watched> for mana": lambda what: trigger(On("mana", what[0], ACTOR)),
    "tap* <watched> for <symbol>": lambda what, symbol: trigger(On("mana", what[0], ACTOR, detail=(symbol,))),
    "put* one or more [<counter>] counters on <victim>": lambda counter, on: _counters(counter, on, ACTOR),
    "get* one or more {e}": _counters("energy", (ACTOR, False)),
    "activate* an ability [of <watched>]": lambda source: _activates(source and source[0]),
    "activate* an ability [of <watched>] (that|, if it) isn't a mana ability": lambda source: _activates(
        source and source[0], "loyalty", "other"
    ),
    "activate* a loyalty ability [of <watched>]": lambda source: _activates(source and source[0], "loyalty"),
    "<announced>": _action,
    "<announced> or <announced>": lambda *names: trigger(On("action", who=ACTOR, detail=names)),
    "attack* (a player|one or more of your opponents|an opponent)": trigger(On("attack", who=ACTOR), batch=True),
    "draw* a card except the first one (they|you) draw in each of (their|your) draw steps": trigger(
        On("draw", who=ACTOR), provided=ir.Not(ir.During(ir.THAT_PLAYER, "draw"))
    ),
    "put* (a|an) [<counter>] counter on <victim>": lambda counter, on: _each_counter(_counters(counter, on, ACTOR)),
    "play* another land": trigger(On("play land", permanents(besides=ir.SELF), ACTOR)),
    "cast* a spell other than (your|their) first spell each turn": trigger(
        On("cast", who=ACTOR), provided=at_least(ir.Tally(On("cast", who=ir.THAT_PLAYER)), 2)
    ),
    "cast* a spell during your turn other than your first spell that turn": trigger(
        On("cast", who=ACTOR), provided=both(ir.During(ir.YOU), at_least(ir.Tally(On("cast", who=ir.THAT_PLAYER)), 2))
    ),
    "activate* an ability that targets a creature or player": trigger(
        On("activate", who=ACTOR),
        provided=ir.Is(ir.TargetsOf(ir.ACTIVATED), group((permanents("creature"), ir.PLAYERS)))
    ),
    "<announced> , <announced> , <announced> , or <announced>":
        lambda *names: trigger(On("action", who=ACTOR, detail=names)),
    "turn* a permanent face up": trigger(On("action", permanents(), ACTOR, detail=("turn face up",))),
    "put* (a|an) <noun> onto the battlefield": lambda what: trigger(On("move", what, ACTOR, to="battlefield")),
    "expend <digits>": _expends,
    "(search|searches) (your|their) library": _action("search"),
    "cycle* another card": trigger(On("action", kind(besides=ir.SELF), ACTOR, detail=("cycle",))),
    "kick* a spell": trigger(On("cast", kind(tests=(at_least(ir.Marks("kicker", ir.CANDIDATE)),)), ACTOR)),
    "cast* a spell using teamwork":
        trigger(On("cast", kind(tests=(at_least(ir.Marks("teamwork", ir.CANDIDATE)),)), ACTOR)),
    "cast your commander": trigger(On("cast", _COMMANDER, ACTOR)),
    "play* a card": trigger(On("play land", who=ACTOR), On("cast", kind("card"), ACTOR)),  # a copy is no card
    "play* (a|an) <noun>": lambda land: (
        trigger(On("play land", land, ACTOR)) if land.zone == "battlefield" and not land.owner else None
    ),
    "attack* with creatures": trigger(On("attack", who=ACTOR), batch=True),
    "attack* with exactly <digits> <noun>": lambda n, what: _so_many_attack(what, ("==", n), ACTOR),
    "attack with your commander": trigger(On("attack", _COMMANDER, ACTOR), batch=True),
    "attack with <self> and/or your commander":
        lambda _: trigger(On("attack", group((ir.SELF, _COMMANDER)), ACTOR), batch=True),
    "attack* with creatures with total power <bound>": lambda bound: trigger(
        On("attack", who=ACTOR), batch=True, provided=ir.Compare(ir.Stat("power", permanents("attacking")), *bound)
    ),
    "attack* you with <how many> <noun>":
        lambda bound, what: _so_many_attack(narrow(what, ATTACKING_YOU), bound, ACTOR),
    "attack* you [and/or one or more planeswalkers you control]":
        trigger(On("attack", ATTACKING_YOU, ACTOR), batch=True),
    "attack* enchanted player with <how many> <noun>":
        lambda bound, what: _so_many_attack(narrow(what, attacking(ir.HOST)), bound, ACTOR),
    "become* the target of a spell": trigger(On("target", ACTOR, source=kind("spell"))),
    "become* the target of a spell or ability an opponent controls": trigger(On("target", ACTOR, ir.OPPONENTS)),
    "untap one or more permanents during your untap step":
        trigger(On("untap", who=ACTOR, detail=("untap step",)), batch=True),
})  # fmt: skip

phrases("announced", {
    "(scry|scries)": "scry", "surveil*": "surveil", "investigate*": "investigate", "proliferate*": "proliferate",
    "cycle* a card": "cycle", "exert* a creature": "exert",
    "fully unlock* a room": "fully unlock", "complete* a dungeon": "complete dungeon", "commit* a crime": "crime",
    "shuffle* (your|their) library": "shuffle", "venture* into the dungeon": "venture", "waterbend": "waterbend",
    "earthbend": "earthbend", "firebend": "firebend", "airbend": "airbend",
    # No effect that is read does these, so their triggers are understood and silent.
    "roll* (one or more dice|a die)": "roll", "win* a coin flip": "win flip", "flip* a coin": "flip",
})  # fmt: skip


def _during(event: ir.Triggered, moment: ir.Condition) -> ir.Triggered:
    return replace(event, provided=both(event.provided, moment))


phrases("simple event", {
    "<watched> <happenings>": _happens,
    "<watched player> <deed>": _happens,
    "<watched player> <deed> or <deed>": lambda who, *deeds: _happens(who, _any_of(*deeds)),
    "you're dealt <damage>": lambda combat: trigger(On("damage", ir.YOU, detail=combat)),
    "<watched> (is|are) put into <graveyard> from <origin>": lambda what, whose, origin: _moves(
        what, whose, origin, "graveyard"
    ),
    "<watched> (is|are) put into <graveyard> [from anywhere]":
        lambda what, whose: _moves(what, whose, None, "graveyard"),
    "<watched> (is|are) put into <graveyard> from anywhere other than the battlefield": lambda what, whose: _any_of(
        *(_moves(what, whose, origin, "graveyard") for origin in ("hand", "library", "stack", "exile"))
    ),
    "<watched> leave* <graveyard>": lambda what, whose: _moves(what, whose, "graveyard", None),
    "one or more [<counter>] counters are put on <victim>": _counters,
    "one or more [<counter>] counters are removed from <watched>": lambda counter, on: trigger(
        On("remove counters", on[0], detail=(counter,) if counter else ()), batch=on[1]
    ),
    "the last <counter> counter is removed from <self>": lambda counter, _: trigger(
        On("remove counters", ir.SELF, detail=(counter,)), provided=ir.Compare(ir.Counters(counter), "==", 0)
    ),
    "an ability of <watched> is activated , if it isn't a mana ability": lambda source: trigger(
        On("activate", source[0], detail=("loyalty", "other"))
    ),
    "you cycle <self>": trigger(On("action", ir.SELF, detail=("cycle",)), zone="graveyard"),
    "<self> and at least <digits> other creatures attack": lambda _, n: trigger(
        On("attack", ir.SELF), provided=at_least(ir.Count(permanents("attacking")), n + 1)
    ),
    "a spell or ability an opponent controls causes you to discard <self>": trigger(
        On("action", ir.SELF, detail=("forced discard",))
    ),
    "(a|an) [<counter>] counter is put on <victim>": lambda counter, on: _each_counter(_counters(counter, on)),
    "you unlock this door": trigger(THIS_DOOR),
    "(a spell or ability you control|you) counter* a spell": trigger(On("counter", kind("spell"), ir.YOU)),
    "a land's ability causes you to add one or more mana of the chosen color":
        trigger(On("mana", permanents("land"), ir.YOU, detail=("chosen",))),
    "the ring tempts you": trigger(On("action", who=ir.YOU, detail=("ring tempts",))),
    "the <ordinal> <counter> counter is put on <self>": lambda n, counter, _: replace(
        _counters(counter, (ir.SELF, False)),
        provided=both(
            at_least(ir.Counters(counter), n),
            ir.Compare(ir.Arithmetic("-", ir.Counters(counter), ir.THAT_MUCH), "<", n),
        ),
    ),
    "<watched> (is|are) returned to <whose> hand [from the battlefield]": lambda what, whose: _moves(
        what, whose, "battlefield", "hand"
    ),
    "<watched> (is|are) put into a library from anywhere": lambda what: _any_of(
        *(_moves(what, None, zone, "library") for zone in ("battlefield", "graveyard", "hand", "exile", "stack"))
    ),
    "one or more opponents each lose exactly <digits> life": lambda n: trigger(
        On("lose life", who=ir.OPPONENTS), batch=True, provided=ir.Compare(ir.THAT_MUCH, "==", n)
    ),
    "<watched> (is|are) put into exile from (graveyards and/or the battlefield)": lambda what: _any_of(
        _moves(what, None, "graveyard", "exile"), _moves(what, None, "battlefield", "exile")
    ),
    "day becomes night or night becomes day": trigger(On("action", detail=("day and night",))),
    "an opponent scries , surveils , or searches their library":
        trigger(On("action", who=ir.OPPONENTS, detail=("scry", "surveil", "search"))),
    "<digits> or more <noun> attack": lambda n, what: _so_many_attack(what, (">=", n)),
    "<definite> and at least <digits> <noun> attack": _in_company,
    "you attack with <self> and another <noun>": lambda one, others: _in_company(one, 1, others),
    "enchanted player is attacked": trigger(On("attack", attacking(ir.HOST)), batch=True),
    "one or more of your opponents are attacked": trigger(On("attack", attacking(ir.OPPONENTS)), batch=True),
    "<damage> is dealt to you": lambda combat: trigger(On("damage", ir.YOU, detail=combat)),
    "(a|an) <noun> is cast": lambda what: trigger(On("cast", spell(what))),
    "the <ordinal> <noun> of a turn is cast": lambda n, what: trigger(
        On("cast", spell(what)), provided=ir.Compare(ir.Tally(On("cast", spell(what))), "==", n)
    ),
    "(a|an) <counter> counter is removed from <self> [?while it's exiled]": lambda counter, _, exiled: _each_counter(
        trigger(On("remove counters", ir.SELF, detail=(counter,)), zone="exile" if exiled else "battlefield")
    ),
    "the last <counter> counter is removed from <self> while it's exiled": lambda counter, _: trigger(
        On("remove counters", ir.SELF, detail=(counter,)), provided=none(ir.Counters(counter)), zone="exile"
    ),
    "<watched> (is|are) put into exile from <graveyard>": lambda what, whose: _moves(what, whose, "graveyard", "exile"),
    "<watched> (is|are) put into exile from your library and/or your graveyard":
        lambda what: _any_of(_moves(what, ir.YOU, "library", "exile"), _moves(what, ir.YOU, "graveyard", "exile")),
    "<watched> (is|are) put into your graveyard from your hand or library":
        lambda what: _any_of(_moves(what, ir.YOU, "hand", "graveyard"), _moves(what, ir.YOU, "library", "graveyard")),
})  # fmt: skip

phrases("event", {
    "<simple event>": lambda event: event,
    "<simple event> [,] or <simple event>": _any_of,
    "<simple event> , or <simple event> , or <simple event>": _any_of,
    "<simple event> for the first time each turn": lambda event: _first_time(event),
    "<simple event> <moment>": _during,
    "<simple event> while <fact>": _during,
    "<simple event> , if it's the first time counters have been put on that <bare noun> this turn":
        lambda event, _: _during(event, ir.Compare(ir.Marks("got counters this turn", ir.THAT), "==", 1)),
    "<simple event> for the first time during each of your turns":
        lambda event: _during(_first_time(event), ir.During(ir.YOU)),
    "<simple event> for the first time during each of their turns":
        lambda event: _during(replace(_first_time(event), limit=None), ir.During(ir.THAT_PLAYER))
        if event.on[0].what is None and not event.batch else None,
})  # fmt: skip


def _state(fact: ir.Condition) -> ir.Triggered | None:
    """CR 603.8. A fact about what has happened is an event that was not read."""
    past = holds(fact, ir.Did, ir.Tally, ir.Marks, ThatMuch)
    return None if past else trigger(On("state"), provided=fact)


def _first_time(event: ir.Triggered) -> ir.Triggered:
    """The turn's first may have come before this permanent did, so count the turn's events where the IR can."""
    on = event.on[0]
    at_once = event.batch and on.kind not in ("create", "discard", "move")  # only these are tallied with their batch
    if len(event.on) > 1 or at_once or any(part in (ir.SELF, ir.HOST, OTHER) for part in parts(on)):
        require(all(one.what in (ir.SELF, ir.HOST) or one.source in (ir.SELF, ir.HOST) for one in event.on))
        return replace(event, limit=1)
    first = ir.Compare(ir.Tally(replace(on, who=on.who and ir.THAT_PLAYER)), "==", ir.THAT_MUCH)
    return replace(event, limit=1, provided=both(event.provided, first))


phrases("step", {
    "upkeep*": "upkeep", "draw step*": "draw", "end step*": "end", "combat": "beginning of combat",
    "(first|precombat) main phase*": "first main", "postcombat main phase*": "postcombat main",
    "cleanup step": "cleanup",
})  # fmt: skip

phrases("trigger", {
    "(when|whenever) <event>": lambda event: event,
    "(when|whenever) <event> and <trigger>": _any_of,
    "at the beginning of [each of] <whose> <step>": lambda whose, name: trigger(step(name, whose)),
    "at the beginning of (the|each) <step>": lambda name: trigger(step(name)),
    "at the beginning of combat on <whose> turn": lambda whose: trigger(step("beginning of combat", whose)),
    "at the beginning of the <step> of <player>": lambda name, whose: trigger(step(name, whose)),
    "at the beginning of your second main phase": trigger(
        step("postcombat main", ir.YOU), limit=1, provided=ir.Compare(ir.Tally(step("postcombat main")), "==", 1)
    ),
    "at the beginning of each of your main phases":
        trigger(step("first main", ir.YOU), step("postcombat main", ir.YOU)),
    "at end of combat": trigger(step("end of combat")),
    "at [the] end of combat on your turn": trigger(step("end of combat", ir.YOU)),
    "when <fact>": lambda fact: _state(fact),
})  # fmt: skip

# Events that are too unlike to share one ability.
phrases("triggers", {
    "(when|whenever) <simple event> [,] or <simple event>": _each_by_itself,
    "(when|whenever) <watched player> (<deed> or|<deed> , <deed> , or) <deed>":
        _each_of,
    "(when|whenever) <watched> <happening> or <happening>":
        _each_of,
    "(when|whenever) you cast or cycle <self>": lambda _: (
        trigger(On("cast", ir.SELF, ir.YOU), zone="stack"),
        trigger(On("action", ir.SELF, detail=("cycle",)), zone="graveyard"),
    ),
    "(when|whenever) you or <watched> becomes the target of a spell or ability an opponent controls":
        lambda what: (trigger(On("target", ir.YOU, ir.OPPONENTS)), trigger(On("target", what[0], ir.OPPONENTS))),
})  # fmt: skip
# When a delayed trigger fires.
phrases("next time", {
    "at the beginning of the next <step>": step,
    "at the beginning of your next <step>": lambda name: step(name, ir.YOU),
    "at the beginning of the next turn's upkeep": step("upkeep"),
    "at [the] end of combat": step("end of combat"),
})  # fmt: skip
