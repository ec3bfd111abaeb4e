"""Reads how instructions join into a sentence: who acts, "may", "if", "unless", "for each", "then", and when."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import (
    ACTOR,
    BOUND,
    IT,
    OWN,
    PLAYER,
    THEIR,
    THEM,
    About,
    Bound,
    Pronoun,
    Provided,
    ThatMuch,
    Unless,
    Where,
    at_least,
    holds,
    kind,
    narrow,
    parts,
    rebuild,
    require,
    step,
    swap,
    times,
    trigger,
    unzoned,
)
from loopfinder.oracle.grammar.costs import either
from loopfinder.oracle.grammar.subjects import target
from loopfinder.oracle.grammar.traits import lasting
from loopfinder.oracle.moments import together
from loopfinder.oracle.parser import Parser, Reading, Unreadable, phrases, scanner

_COUNT_OF = {
    ir.Draw: "count", ir.Mill: "count", ir.Create: "count", ir.AddCounters: "count", ir.GainLife: "amount",
    ir.LoseLife: "amount", ir.AddMana: "times", ir.PayMana: "times", ir.Copy: "times", ir.ExtraTurn: "count",
}  # fmt: skip
# These have no field for who does them, so only you can.
_ONLY_YOURS = (ir.Cast, ir.Proliferate, ir.Name, ir.Venture, ir.Again, ir.Flip, ir.Roll, ir.Clash, ir.Retarget)


def _third_person(word: str) -> bool:
    return word.endswith("s") and not word.endswith("ss")


@scanner("do")
def _do(parser: Parser, at: int) -> Iterator[Reading]:
    """Agreement tells "target player mills a card and draws" from "... and draw"."""
    if not _third_person(parser.tokens[at]):
        yield from parser.parse("scaled act", at)


@scanner("does")
def _does(parser: Parser, at: int) -> Iterator[Reading]:
    if _third_person(parser.tokens[at]) or parser.tokens[at] in ("may", "also", "simultaneously"):
        yield from parser.parse("scaled act", at)


def scaled(effects: ir.Effects, each: ir.Amount) -> ir.Effects | None:
    if len(effects) != 1:  # a keyword action is done that many times
        announced = len(effects) == 2 and isinstance(effects[0], ir.Create) and isinstance(effects[1], ir.Action)
        return (ir.Repeat(each, effects),) if announced else None
    effect = effects[0]
    if name := _COUNT_OF.get(type(effect)):
        require(not isinstance(effect, ir.AddMana) or len(effect.mana[0]) == 1 or effect.times == 1)
        return (replace(effect, **{name: times(getattr(effect, name), each)}),)
    match effect:
        case ir.Together(members):
            larger = tuple(one for member in members for one in scaled((member,), each) or ())
            return (ir.Together(larger),) if [*map(type, larger)] == [*map(type, members)] else None
        case ir.Discard(ir.Choose(count=1, up_to=False, total=None) as cards):
            return (ir.Discard(replace(cards, count=each)),)
        case ir.Lasting(ir.Modify(_, (ir.Pump(power, toughness),)) as modify):
            return (
                replace(effect, static=replace(modify, changes=(ir.Pump(times(power, each), times(toughness, each)),))),
            )
    return None if holds(effect, ir.Target, ir.May, ir.Lasting) else (ir.Repeat(each, effects),)


def _once_for_each(each: ir.Amount, effects: ir.Effects) -> ir.Effects | None:
    """In "for each card exiled this way, create a copy of that card", the pronoun already stands for them all."""
    if (
        isinstance(each, ThatMuch)
        and each.noun
        and any(isinstance(getattr(one, "token", 0), Pronoun) for one in effects)
    ):
        return effects
    return None if isinstance(each, ir.Count) else scaled(effects, each)


def _both_scaled(each: ir.Amount, one: ir.Effects, other: ir.Effects) -> ir.Effects:
    """The first may not change what the second counts."""
    require(len(one) == len(other) == 1 and isinstance(one[0], ir.AddMana | ir.GainLife | ir.LoseLife))
    require(type(other[0]) in _COUNT_OF and not holds(each, ir.Stat, ir.Tally) and IT not in parts(one + other))
    require(not any(getattr(part, "without", None) for part in parts(each)))  # an unknown card would count as nonland
    return (scaled(one, each) or ()) + (scaled(other, each) or ())


def acted(who: ir.Subject, effects: ir.Effects) -> ir.Effects:
    """Give the effects as done by a player, or by each of several."""
    if who == ir.YOU:
        return swap(effects, ACTOR, who)
    if holds(effects, ir.AddManaLike):  # it has no `who`, and another player's mana is never spent
        require(len(effects) == 1 and not holds(who, ir.Target))
        return (ir.If(ir.Is(who, ir.YOU), effects),)
    effects = swap(tuple(map(_by_the_actor, effects)), THEIR, ACTOR)
    several = who in (ir.OPPONENTS, ir.PLAYERS) or (isinstance(who, ir.Target) and who.count != 1)
    changes_it = holds(effects, ir.Choose) or holds(effects[:-1], ir.Create)
    if isinstance(who, ir.ControllerOf | ir.OwnerOf) and holds(who, Pronoun) and changes_it:
        return (Bound(who, swap(effects, ACTOR, BOUND)),)  # what they choose must not change who "its controller" is
    named = who.of if isinstance(who, ir.ControllerOf | ir.OwnerOf) else None
    if named and (named in (ir.HOST, ir.SELF) or isinstance(named, ir.Target)) and IT in parts(effects):
        return (About(named, swap(effects, ACTOR, who)),)
    if not several:
        return swap(effects, ACTOR, who)
    effects = swap(effects, PLAYER, ACTOR)
    if holds(effects, ir.May, ThatMuch) or any(
        isinstance(part, Pronoun) and part not in (ACTOR, OWN) for part in parts(effects)
    ):
        return _for_each_player(who, effects)
    return tuple(one for effect in effects for one in _for_each_player(who, (effect,)))


def _by_the_actor(node: Any) -> Any:
    """Give another player the choices and keyword actions that would be yours."""
    match node:
        case ir.May((ir.Cast(),), who) if who == ACTOR:  # it is only ever played where that player is you
            return node
        case ir.Modal():
            return replace(rebuild(node, _by_the_actor), chooser=ACTOR)
        case ir.Action("scry" | "surveil"):
            return replace(node, who=ACTOR)
    require(not isinstance(node, _ONLY_YOURS) and not (isinstance(node, ir.Action) and node.who == ir.YOU))
    return rebuild(node, _by_the_actor)


def _for_each_player(who: ir.Subject, effects: ir.Effects) -> ir.Effects:
    if len(effects) == 1 and _is_simple(effects[0]):
        return swap(effects, ACTOR, who)
    return (ir.ForEach(who, swap(effects, ACTOR, ir.EACH)),)


def _is_simple(effect: ir.Effect) -> bool:
    """Say whether the actor is only its `who`, so that it can name several players."""
    return type(effect) in _COUNT_OF and sum(part == ACTOR for part in parts(effect)) == 1


def _unless(effects: ir.Effects, who: ir.Subject, cost: ir.Effects) -> ir.Effects:
    require(who not in (ir.OPPONENTS, ir.PLAYERS))
    if later := _put_off(effects):
        return effects[:-1] + _within(later, _unless(later.trigger.effects, who, cost))
    if isinstance(effects[0], ir.ForEach):
        require(len(effects) == 1 and who == PLAYER)
        return (replace(effects[0], effects=_unless(effects[0].effects, ir.EACH, cost)),)
    match effects:
        case (ir.LoseLife(_, ir.OPPONENTS | ir.PLAYERS as each) as loss,) if who == PLAYER:
            return (ir.ForEach(each, _unless((replace(loss, who=ir.EACH),), ir.EACH, cost)),)
    several = sum(part in (ir.OPPONENTS, ir.PLAYERS) for part in parts(effects))
    require(who != PLAYER or several == sum(map(_is_one_player, parts(effects))))
    return (Unless(effects, who, acted(who, cost)),)


def _is_one_player(node: ir.Node) -> bool:
    if not isinstance(node, ir.Target) or node.count != 1:
        return False
    return node.of in (ir.OPPONENTS, ir.PLAYERS) or getattr(node.of, "controller", None) == ir.OPPONENTS


def _later(when: ir.On, effects: ir.Effects) -> ir.Effects:
    return (ir.Later(trigger(when, effects=effects)),)


def _within(later: ir.Later, effects: ir.Effects) -> ir.Effects:
    return (replace(later, trigger=replace(later.trigger, effects=effects)),)


def _put_off(effects: ir.Effects) -> ir.Later | None:
    """Give the last instruction, if it waits for a step. What is said right after it waits too."""
    match effects:
        case (*_, ir.Later(ir.Triggered((ir.On("step"),))) as later):
            return later
    return None


def _delayed(event: ir.Triggered, effects: ir.Effects, once: bool, until: ir.Duration) -> ir.Effects:
    return (ir.Later(replace(event, effects=effects), once, until),)


def _for_each(what: ir.Subject, effects: ir.Effects) -> ir.Effects:
    require(not holds(effects, ir.Target))
    about_each = any(
        isinstance(part, Pronoun) or (isinstance(part, ir.Create) and part.attacking) for part in parts(effects)
    )
    if not about_each and len(effects) == 1 and type(effects[0]) in _COUNT_OF:
        return scaled(effects, ir.Count(what)) or ()
    return (ir.ForEach(what, effects),)


def _for_one(who: ir.Subject, effects: ir.Effects) -> ir.Effects:
    """ "For each player, ... up to one target ... of that player's": targeting for only one of them is legal."""
    match effects:
        case (ir.Select() | ir.Destroy() | ir.Move() | ir.GainControl() | ir.Tap() | ir.Damage() | ir.Lasting(),):
            targets = [part for part in parts(effects) if isinstance(part, ir.Target)]
            require(len(targets) == 1 and targets[0].up_to and PLAYER in parts(targets[0]))
            return swap(effects, PLAYER, who)
    raise Unreadable


def _indefinite(statics: tuple[ir.Static, ...]) -> ir.Effects | None:
    """With no duration, only a change to known objects makes sense as an instruction."""
    known = all(isinstance(one, ir.Modify) and not one.condition for one in statics)
    return lasting(statics, "forever") if known else None


phrases("then", {"(, then|then|, and then)": ""})
phrases("and", {"(and|,|, and)": ""})

phrases("scaled act", {
    "<act>": lambda effects: effects,
    "<act> for each <counted>": scaled,
    "<keyword action>": lambda effects: effects,
    "<keyword action> for each <counted>": scaled,
    "<keyword action> <times>": lambda effects, n: (ir.Repeat(n, effects),),
    "proliferate <times>": lambda n: (ir.Repeat(n, (ir.Proliferate(),)),),
    "may <do list>": lambda effects: (ir.May(effects, ACTOR),),
    "may <do> or <do>": lambda *options: (ir.May(either(*options), ACTOR),),
    "have <player> <do list>": acted,
    "also <act>": lambda effects: effects,
    "may <open payment>": lambda effects: (ir.May(effects, ACTOR, chooses_x=True),),
    "may draw up to <digits> cards": lambda n: (
        (ir.May(either(*((ir.Draw(some, ACTOR),) for some in range(n, 0, -1))), ACTOR),) if n <= 7 else None
    ),
    "<keyword action> once for each <counted>": scaled,
})  # fmt: skip

phrases("do list", {
    "<do>": lambda one: one,
    "<do> (<and>|<then>) <do list>": lambda one, _, rest: one + rest,
})  # fmt: skip
phrases("does list", {
    "<does>": lambda one: one,
    "<does> (<and>|<then>) <does list>": lambda one, _, rest: one + rest,
})  # fmt: skip

phrases("clause", {
    "[you] <do>": lambda effects: acted(ir.YOU, effects),
    "<player> <does list>": acted,
    "<player> <do list>":
        lambda who, effects: acted(who, effects) if isinstance(who, ir.Target) and who.count != 1 else None,
    "each player other than <player> <does list>": lambda who, effects: (
        ir.ForEach(ir.PLAYERS, (ir.If(ir.Not(ir.Is(ir.EACH, who)), acted(ir.EACH, effects)),)),
    ),
    "they <do list>": lambda effects: acted(PLAYER, effects),
    "you and <player> each <do list>": lambda who, effects: together(*acted(ir.YOU, effects), *acted(who, effects)),
    "<do> [,] or <do>": lambda *options: acted(ir.YOU, either(*options)),
    "<statics> <duration>": lasting,
    "<duration> , <statics>": lambda until, statics: lasting(statics, until),
    "<object> get* <boost> <duration> for each <counted>": lambda what, boost, until, each: lasting(
        (ir.Modify(what, (ir.Pump(*(times(n, each) for n in boost)),)),), until
    ),
    "<object> gets <boost> or <boost> <duration>": lambda what, one, other, until: either(
        *(lasting((ir.Modify(what, (ir.Pump(*boost),)),), until) for boost in (one, other))
    ),
    "<object> gains your choice of <choices> <duration>": lambda what, choices, until: either(
        *(lasting((ir.Modify(what, (ir.Gains(one),)),), until) for one in choices)
    ),
    "<statics>": _indefinite,
    "<player> get* an emblem with <abilities>": lambda who, abilities: _emblem(abilities, who, "forever"),
    "<duration> , you have an emblem with <abilities>": lambda until, abilities: _emblem(abilities, ir.YOU, until),
})  # fmt: skip

phrases("choices", {
    "<granted> [,] or <granted>": lambda *choices: choices,
    "<granted> , <choices>": lambda one, rest: (one, *rest),
})  # fmt: skip


def _emblem(abilities: tuple[ir.Ability, ...], who: ir.Subject, until: ir.Duration) -> ir.Effects:
    # Unread text in an emblem would cast doubt on its card even in a line that never makes it.
    require(not any(isinstance(node, ir.Unread) for ability in abilities for node in ability.walk()))
    return (ir.Emblem(abilities, who, until),)


phrases("timed clause", {
    "<clause>": lambda effects: effects,
    "<clause> <next time>": lambda effects, when: _later(when, effects),
})  # fmt: skip

phrases("clauses", {
    "<timed clause>": lambda one: one,
    "<timed clause> <and> <clauses>": lambda one, _, rest: one + rest,
})  # fmt: skip

phrases("stage", {
    "<clauses>": lambda effects: effects,
    "<clauses> if <condition>": lambda effects, condition: if_last(condition, effects),
    "<clauses> unless <condition>": lambda effects, condition: if_last(ir.Not(condition), effects),
    "<clauses> unless <payer> <scaled act>": _unless,
    "<clauses> unless <payer> <act> or <act>": lambda effects, who, *costs: _unless(effects, who, either(*costs)),
    "<clauses> [,] where x is <amount>": lambda effects, x: (Where(effects, x),),
    "if <condition> , <instructions>": lambda condition, effects: (ir.If(condition, effects),),
    "<next time> , <instructions>": _later,
    "for each <each> , <instructions>": _for_each,
    "for each <counted> , <instructions>": _once_for_each,
    "for each opponent other than <player> , <instructions>": lambda who, effects: (
        ir.ForEach(ir.OPPONENTS, (ir.If(ir.Not(ir.Is(ir.EACH, who)), effects),)),
    ),
    "for each player , <instructions>": lambda effects: _for_one(ir.YOU, effects),
    "for any number of opponents , destroy target <noun> that player controls": lambda noun: (
        ir.Destroy(target(narrow(noun, kind(controller=ir.OPPONENTS)), up_to=True)),
    ),
    "when you <done this way> , <instructions>": lambda fact, effects: (
        ir.If(fact, (ir.Later(trigger(effects=effects)),)),
    ),
    "<clauses> when <event>": lambda effects, event: (  # a source that has paid with itself is not followed
        None if ir.SELF in parts(effects) else _delayed(event, effects, True, "forever")
    ),
    "for each <noun> , <instructions>": lambda cards, effects: (
        (ir.ForEach(cards, effects),) if cards.among and holds(effects, ir.Cast) else None
    ),
    "for each <counted> , <clause> and <clause>": _both_scaled,
    "when they do , <instructions>": lambda effects: (ir.If(ir.Did(), (ir.Later(trigger(effects=effects)),)),),
    "for each opponent , <instructions>": lambda effects: _for_one(ir.OPPONENTS, effects),
    "at the beginning of that turn's end step , <instructions>": lambda effects: _later(
        step("upkeep", ir.YOU), _later(step("end"), effects)
    ),
    "when <fact> , <instructions>": lambda fact, effects: (
        (ir.If(fact, (ir.Later(trigger(effects=effects)),)),) if holds(fact, ThatMuch) else None
    ),
    "when you do , if <condition> , <instructions>": lambda condition, effects: (
        ir.If(ir.Did(), (ir.Later(trigger(effects=effects, condition=condition)),)),  # CR 603.4
    ),
    "when you do , <instructions>": lambda effects: (ir.If(ir.Did(), (ir.Later(trigger(effects=effects)),)),),
    "<duration> , whenever <event> , <instructions>":
        lambda until, event, effects: _delayed(event, effects, False, until),
    "whenever <event> <duration> , <instructions>":
        lambda event, until, effects: _delayed(event, effects, False, until),
    "when <event> [<duration>] , <instructions>": lambda event, until, effects: _delayed(
        event, effects, True, until or "forever"
    ),
    "when you next <deed> this turn , <instructions>": lambda deed, effects: _delayed(
        swap(deed, ACTOR, ir.YOU), effects, True, "end of turn"
    ),
    "<duration> , when <event> , <instructions>": lambda until, event, effects: _delayed(event, effects, True, until),
    "when you next <deed> this turn by spending <digits> or more mana to activate it , <instructions>":
        lambda deed, n, effects: _delayed(
            replace(swap(deed, ACTOR, ir.YOU), provided=at_least(ir.Stat("mana spent", ir.ACTIVATED), n)),
            effects, True, "end of turn",
        ),
})  # fmt: skip


def if_last(condition: ir.Condition, effects: ir.Effects) -> ir.Effects:
    if later := _put_off(effects):
        require(len(effects) == 1)
        return _within(later, if_last(condition, later.trigger.effects))
    picks = any(isinstance(part, ir.Choose) and getattr(part.of, "among", None) for part in parts(effects))
    require(not (picks and IT in parts(condition)))  # "it" is what has not been picked yet
    match condition:
        case ir.Is(card, ir.Filter() as spell) if "spell" in spell.words and holds(effects, ir.Cast):
            require(not holds(spell, Pronoun))  # "lesser" is measured against some other spell
            condition = ir.Is(card, narrow(unzoned(spell), kind(without=frozenset({"land"}))))
    return (Provided(effects, condition) if holds(condition, Pronoun) else ir.If(condition, effects),)


phrases("verb", {"discard": "discarded", "sacrifice": "sacrificed", "exile": "exiled", "mill": "milled"})
phrases("done this way", {
    "<verb> (a|an|one or more) <noun> this way": lambda verb, noun: at_least(ThatMuch(verb, noun)),
})  # fmt: skip
phrases("fact", {"you <done this way>": lambda fact: fact})
phrases("next time", {
    "at the beginning of your next main phase": ir.On("step", who=ir.YOU, detail=("first main", "postcombat main")),
})  # fmt: skip

phrases("payer", {"<player>": lambda who: who, "they": PLAYER})

phrases("each", {
    "<noun>": lambda noun: noun if noun.zone else None,
    "opponent": ir.OPPONENTS,
    "player": ir.PLAYERS,
    "of them": THEM,
    "of those <bare noun>": lambda noun: Pronoun("that", noun),
    "of <targets>": lambda targets: targets,
})  # fmt: skip


def _then(first: ir.Effects, rest: ir.Effects) -> ir.Effects:
    """An X that is defined at the end is also the X of what came before."""
    if len(rest) == 1 and isinstance(rest[0], Where) and ir.X in parts(first):
        return (Where(first + rest[0].effects, rest[0].x),)
    if later := _put_off(first):
        return first[:-1] + _within(later, later.trigger.effects + rest)
    return first + rest


phrases("instructions", {
    "<stage>": lambda effects: effects,
    "<stage> <then> <instructions>": lambda first, _, rest: _then(first, rest),
    "<clauses> , where x is <amount> , [and] <instructions>": lambda effects, x, rest: (Where(effects + rest, x),),
})  # fmt: skip

phrases("sentence", {"[then] [,] <instructions>": lambda effects: effects})
