"""Reads the rarer events that an ability triggers on."""

from dataclasses import replace
from typing import Any

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import (
    ACTOR,
    RING_BEARER,
    at_least,
    both,
    group,
    kind,
    narrow,
    permanents,
    require,
    step,
    trigger,
)
from loopfinder.oracle.grammar.events import spell
from loopfinder.oracle.grammar.nouns import attacking
from loopfinder.oracle.parser import phrases

On = ir.On
_DRAWN = ir.Tally(On("draw", who=ir.THAT_PLAYER))
_TEMPTS = On("action", who=ir.YOU, detail=("ring tempts",))


def _by_it(name: str, provided: ir.Condition | None = None) -> ir.Triggered:
    return trigger(On("action", ACTOR, detail=(name,)), provided=provided)


def _rolls(*values: tuple[Any, ir.Amount]) -> ir.Triggered:
    """Every roll is a doubt, and none is announced."""
    results = ir.AnyOf(tuple(ir.Compare(ir.THAT_MUCH, *value) for value in values))
    return trigger(On("action", who=ACTOR, detail=("roll",)), provided=results)


def _nth_from(n: int, what: ir.Filter, place: ir.Filter) -> ir.Triggered:
    require(place.owner == ir.YOU and not what.tests)
    cards = spell(narrow(what, kind(owner=ir.YOU)))
    counted = ir.Tally(On("cast", cards, ir.THAT_PLAYER, origin=place.zone))
    return trigger(On("cast", cards, ACTOR, origin=place.zone), provided=ir.Compare(counted, "==", n))


def _not_the_first(what: ir.Filter, same: ir.Filter) -> ir.Triggered | None:
    counted = ir.Tally(On("cast", spell(what), ir.THAT_PLAYER))
    return trigger(On("cast", spell(what), ACTOR), provided=at_least(counted, 2)) if what == same else None


def _ganging_up(n: int, what: ir.Filter) -> ir.Triggered:
    enough = at_least(ir.Count(narrow(what, attacking(ir.SUCH_PLAYER))), n)
    return trigger(On("attack", what), batch=True, provided=at_least(ir.PerPlayer(ir.OPPONENTS, enough)))


def _just_then(event: ir.Triggered, fact: ir.Condition) -> ir.Triggered:
    """Its "if" is about the moment of the event, and so is still true as it resolves."""
    return replace(event, provided=both(event.provided, fact))


def _in_force(event: ir.Triggered, bound: tuple[Any, ir.Amount]) -> ir.Triggered:
    require(all(on.kind == "attack" for on in event.on))
    return _just_then(event, ir.Compare(ir.Stat("power", permanents("attacking", controller=ir.YOU)), *bound))


def _wore(event: ir.Triggered, worn: ir.Filter) -> ir.Triggered:
    require(all(on.origin == "battlefield" for on in event.on) and not event.batch)
    return _just_then(event, at_least(ir.Count(narrow(worn, kind(among=ir.AttachedTo(ir.THAT))))))


phrases("happening", {
    "becomes renowned": _by_it("renown"),
    "evolves": _by_it("evolve"),
    "transforms": _by_it("transform"),
    "transforms into <description>": lambda what: _by_it("transform", ir.Is(ir.THAT, what)),
    "attacks a battle": trigger(On("attack", ACTOR), provided=ir.Is(ir.AttackedBy(ir.THAT), permanents("battle"))),
    "enters with a counter on it":
        trigger(On("move", ACTOR, to="battlefield"), provided=at_least(ir.Counters(None, ir.THAT))),
})  # fmt: skip
phrases("announced", {"forage": "forage", "collect evidence": "collect evidence"})
phrases("deed", {
    "roll a <bound> [on a die]": _rolls,
    "roll a <digits> or <digits>": lambda *values: _rolls(*(("==", n) for n in values)),
    "cast your <ordinal> <noun> from <place> each turn": _nth_from,
    "casts (a|an) <noun> other than the first <noun> (that player casts|they cast) each turn": _not_the_first,
    "draws their second card during their turn": trigger(
        On("draw", who=ACTOR), provided=ir.All((ir.Compare(_DRAWN, "==", 2), ir.During(ir.THAT_PLAYER)))
    ),
    "attack a player [or planeswalker] with one or more <noun>":
        lambda what: trigger(On("attack", what, ACTOR), batch=True),
    "attacks one of your opponents": trigger(On("attack", attacking(ir.OPPONENTS), ACTOR), batch=True),
    "choose a creature as your ring-bearer":
        trigger(replace(_TEMPTS, who=ACTOR), provided=at_least(ir.Count(RING_BEARER))),
})  # fmt: skip
phrases("victim", {
    "a player , planeswalker , or battle":
        (group((ir.PLAYERS, permanents(either=(kind("planeswalker"), kind("battle"))))), False),
})  # fmt: skip
phrases("simple event", {
    "<digits> or more <noun> attack a player": _ganging_up,
    "one or more <counter> counters are put on <plural>":
        lambda counter, on: trigger(On("counters", on, detail=(counter,)), batch=True),
    "<self> is put into your hand from your graveyard":
        lambda _: trigger(On("move", ir.SELF, origin="graveyard", to="hand"), zone="graveyard"),
    "a player doesn't pay <self> 's cumulative upkeep":
        lambda _: trigger(On("action", ir.SELF, ir.PLAYERS, detail=("unpaid upkeep",))),
    "a player or permanent becomes the target of an ability you control":
        trigger(On("target", group((ir.PLAYERS, permanents())), ir.YOU, kind("ability"))),
})  # fmt: skip
phrases("event", {
    "<simple event> , if you attacked with creatures with total power <bound> this combat": _in_force,
    "<simple event> , if an <noun> was attached to it": _wore,
    "the ring tempts you , if you chose a creature other than <self> as your ring-bearer":
        lambda _: trigger(_TEMPTS, provided=at_least(ir.Count(replace(RING_BEARER, besides=ir.SELF)))),
    "<simple event> , if that player had another land enter the battlefield under their control this turn":
        lambda event: _just_then(
            event, at_least(ir.Tally(On("move", kind("land"), ir.ControllerOf(ir.THAT), to="battlefield")), 2)
        ) if all(on.to == "battlefield" and "land" in getattr(on.what, "words", ()) for on in event.on) else None,
})  # fmt: skip
phrases("trigger", {
    "at the beginning of your combat step": trigger(step("beginning of combat", ir.YOU)),
    "whenever there are <how many> <counter> counters on <self>":
        lambda bound, counter, _: trigger(On("state"), provided=ir.Compare(ir.Counters(counter), *bound)),
})  # fmt: skip
