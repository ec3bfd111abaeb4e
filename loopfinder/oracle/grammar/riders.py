"""Reads sentences that amend an earlier one. Each means a function from that sentence's effects to new ones."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import (
    Half,
    Pronoun,
    Provided,
    Rather,
    are_fixed,
    holds,
    kind,
    parts,
    rebuild,
    require,
    trigger,
    unzoned,
)
from loopfinder.oracle.grammar.mana import NOT_HAND, cast_from
from loopfinder.oracle.parser import phrases
from loopfinder.oracle.scope import Scope

Rider = Callable[[ir.Effects], ir.Effects]


def amend(sort: Any, change: Callable[[Any], ir.Node]) -> Rider:
    """Change every node of one kind. There must be one."""

    def visit(node: Any) -> Any:
        return change(node) if isinstance(node, sort) else rebuild(node, visit)

    def rider(effects: ir.Effects) -> ir.Effects:
        require(holds(effects, sort))
        return rebuild(effects, visit)

    return rider


def _restrict_mana(use: ir.Spend) -> Rider:
    return amend(ir.AddMana, lambda add: replace(add, only=use))


def _rewarding(spell: ir.Filter, effects: ir.Effects) -> Rider:
    """Mana is on credit, so which mana paid for what is not known. This mana is kept from such spells."""
    require(not holds(effects, ir.Target))
    scope, spell = Scope(), unzoned(spell)
    ability = scope.event(trigger(ir.On("cast", spell, ir.YOU)))
    bonus = replace(ability, effects=scope.effects(effects))
    if holds(effects, ir.Copy):
        return _for_the_next(spell, bonus)
    wider = replace(spell, tests=tuple(test for test in spell.tests if not isinstance(test, ir.Shares)))
    return _restrict_mana(ir.Spend(kind(besides=wider), kind(), other=True, bonus=bonus))


def _for_the_next(spell: ir.Filter, bonus: ir.Triggered) -> Rider:
    """To copy a spell is all that such mana is for. So it is kept for those spells, and goes to the next."""

    def rider(effects: ir.Effects) -> ir.Effects:
        adds = [effect for effect in effects if isinstance(effect, ir.AddMana)]
        require(len(adds) == 1 and adds[0].times == 1 and len(adds[0].mana) == 1)
        colors = adds[0].mana[0]
        spent = ir.Marks(f"spent {colors}", ir.THAT) if len(colors) == 1 else ir.Stat("mana spent", ir.THAT)
        waiting = ir.Later(replace(bonus, provided=ir.Compare(spent, ">=", 1)), until="end of step", alone=True)
        return (*_restrict_mana(ir.Spend(spell))(effects), waiting)

    return rider


def _entering_with(counters: tuple[ir.AddCounters, ...]) -> Rider:
    require(not holds(counters, Pronoun))

    def enter(move: ir.Move) -> ir.Move:
        require(move.to == "battlefield" and not move.counters)
        return replace(move, counters=counters)

    return amend(ir.Move, enter)


def _teach_tokens(abilities: tuple[ir.Ability, ...]) -> Rider:
    def teach(create: ir.Create) -> ir.Create:
        if isinstance(create.token, ir.Face):
            return replace(create, token=replace(create.token, abilities=create.token.abilities + abilities))
        return replace(create, changes=(*create.changes, ir.Gains(abilities)))

    return amend(ir.Create, teach)


def _inside(effects: ir.Effects, rider: Rider) -> ir.Effects:
    """Apply a rider under an "if you do" or "when you do", whose condition it shares."""
    match effects:
        case (ir.If(ir.Did(), then, ()),):
            return (ir.If(ir.Did(), _inside(then, rider)),)
        case (ir.Later(ability),) if not ability.on:
            return (ir.Later(replace(ability, effects=_inside(ability.effects, rider))),)
    return rider(effects)


def instead(condition: ir.Condition, new: ir.Effects) -> Rider:
    def rather(old: ir.Effects) -> ir.Effects:
        # With several instructions before it, only a like-for-like replacement says which it replaces.
        require(len(old) == 1 or [type(one) for one in old] == [type(one) for one in new])
        # A spell's exile of itself is only the end of what is replaced.
        require(len(new) == 1 or old != (ir.Move(ir.SELF, "exile"),))
        # A new size replaces only the size in "becomes a 4/3 creature".
        require(not (holds(old, ir.Becomes) and holds(new, ir.BaseSize)) or holds(new, ir.Becomes))
        return (Rather(old, condition, new),)

    return lambda effects: _inside(effects, rather)


def _more(condition: ir.Condition, sort: type, **fields: ir.Amount) -> Rider:
    """Read "Create five of those tokens instead" as the same instruction with another number."""

    def rather(old: ir.Effects) -> ir.Effects:
        require(len(old) == 1 and isinstance(old[0], sort))
        return (Rather(old, condition, (replace(old[0], **fields),)),)

    return lambda effects: _inside(effects, rather)


def _otherwise(other: ir.Effects) -> Rider:
    def rider(effects: ir.Effects) -> ir.Effects:
        last = effects[-1] if effects else None
        match last:
            case ir.If(ir.Did(), (ir.If(condition, _, ()),) as inner, ()) if not holds(condition, ir.Did):
                if not _says_where(inner[0]):  # it answers the nearer "if"
                    return (*effects[:-1], ir.If(ir.Did(), rider(inner)))
        require(isinstance(last, ir.If | Provided) and not last.otherwise)
        assert isinstance(last, ir.If | Provided)
        require(isinstance(last, ir.If) or not holds(last, ir.May))  # it may also mean "if you don't"
        return (*effects[:-1], replace(last, otherwise=other))

    return rider


def _says_where(effect: ir.Effect) -> bool:
    """Say whether its test is no printed "if", but only the zone that "return this card from your graveyard" names."""
    match effect:
        case ir.If(ir.Is(ir.SELF, _), (ir.Move(ir.SELF),)):
            return True
    return False


def _keeps_types(change: ir.Becomes) -> ir.Becomes:
    return replace(change, lose=change.lose & vocabulary.COLORS)


def _free_copy(free: bool) -> Rider:
    """ "Copy the exiled card. You may cast the copy" is one instruction, since a copy that is not cast vanishes."""

    def cast(copy: ir.Copy) -> ir.Effect:
        require(copy.times == 1)
        return ir.May((ir.Cast(copy.what, free, copy=True),))

    def rider(effects: ir.Effects) -> ir.Effects:
        match effects:
            case (ir.May((ir.Copy() as copy,)),):
                return (cast(copy),)
        return amend(ir.Copy, cast)(effects)

    return rider


def _round(op: Literal["/up", "/down"]) -> Rider:
    return amend(Half, lambda half: ir.Arithmetic(op, half.of, 2))


def _entering_as(changes: tuple[ir.Change, ...]) -> Rider:
    def describe(move: ir.Move) -> ir.Move:
        if move.to != "battlefield":
            return move
        return replace(move, changes=changes) if move.face_down is None else replace(move, face_down=changes)

    def rider(effects: ir.Effects) -> ir.Effects:
        require(are_fixed(changes) and not holds(effects, ir.Create))
        require(any(isinstance(part, ir.Move) and part.to == "battlefield" for part in parts(effects)))
        return amend(ir.Move, describe)(effects)

    return rider


def _arriving(way: dict[str, Any]) -> Rider:
    def arrive(move: ir.Move) -> ir.Move:
        require(move.to == "battlefield")
        return replace(move, **way)

    return amend(ir.Move, arrive)


def _countered_to(way: dict[str, Any]) -> Rider:
    def move(counter: ir.CounterSpell) -> ir.Effect:
        require(isinstance(counter.what, ir.Target))
        return ir.If(ir.Not(ir.Is(counter.what, kind("can't be countered"))), (ir.Move(counter.what, **way),))

    return amend(ir.CounterSpell, move)


phrases("paid for", {
    "(a|an) <noun>": lambda spell: spell if "spell" in spell.words else None,
    "your commander": kind("commander"),
})  # fmt: skip

phrases("rider", {
    "(when|if) (you spend this mana to cast|(this|that) mana is spent (to cast|on)) <paid for> , <instructions>":
        _rewarding,
    "an opponent chooses one of (those|the) piles": lambda: amend(
        ir.Separate, lambda piles: replace(piles, picker=ir.OPPONENTS)
    ),
    "(it|that creature) enters with <counters> on it": _entering_with,
    "[if you do ,] (you|they|that player) may choose (new targets|a new target) for (the|that|those|each)"
    " (copy|copies)":
        lambda: amend(ir.Copy, lambda copy: replace(copy, new_targets=True)),
    "[if you do ,] you may cast the copy [?without paying its mana cost]": _free_copy,
    "spend this mana only to <uses> [, and that spell can't be countered]": _restrict_mana,
    "this mana can't be spent to cast (a nonartifact spell|nonartifact spells)": lambda: _restrict_mana(
        ir.Spend(kind("artifact"), kind(), other=True)
    ),
    "until end of turn , you don't lose this mana as steps and phases end": lambda: amend(
        ir.AddMana, lambda add: replace(add, kept=True)
    ),
    "(it has|they have|the token has|those tokens have|those creatures have) <abilities>": _teach_tokens,
    "(the|that|those) token* enter* <posture>": lambda posture: amend(ir.Create, lambda one: replace(one, **posture)),
    "(it|they|that creature|those creatures|(a creature|creatures) destroyed this way) can't be regenerated":
        lambda: amend(ir.Destroy, lambda destroy: replace(destroy, regenerates=False)),
    "(it's|they're|he's|she's) still (a land|lands|a planeswalker|an enchantment|an artifact)": lambda: amend(
        ir.Becomes, _keeps_types
    ),
    "otherwise , <instructions>": _otherwise,
    "if it doesn't , <instructions>": _otherwise,
    "if <condition> , instead <instructions>": instead,
    "if <condition> , <instructions> instead": instead,
    "<clauses> instead if <condition>": lambda new, condition: instead(condition, new),
    "if <condition> , create <number> of those tokens instead":
        lambda condition, n: _more(condition, ir.Create, count=n),
    "if <condition> , add <number> mana of that type instead": lambda condition, n: _more(
        condition, ir.AddManaLike, times=n
    ),
    "if <condition> , (it|<self>) deals <number> damage instead": lambda condition, *rest: _more(
        condition, ir.Damage, amount=rest[-1]
    ),
    "(it|<self>) deals <number> damage instead if <condition>": lambda *given: _more(
        given[-1], ir.Damage, amount=given[-2]
    ),
    "if <condition> , [instead] create <number> of those tokens [instead] , where x is <amount>":
        lambda condition, n, x: _more(condition, ir.Create, count=x) if n == ir.X else None,
    "create <number> of those tokens instead if <condition>": lambda n, condition: _more(condition, ir.Create, count=n),
    "round up each time": lambda: _round("/up"),
    "round down each time": lambda: _round("/down"),
    "if (that spell|a spell cast this way) would be put into (your|a) graveyard , exile it instead":
        lambda: amend(ir.Cast | ir.MayPlay, lambda cast: replace(cast, then_exile=True)),
    "<static rider>": lambda rider: amend(ir.MayPlay, lambda play: rider((play,))[0]),
    "(this mana can't be spent|you can't spend this mana) to cast spells":
        lambda: _restrict_mana(ir.Spend(abilities=kind(), other=True)),
    "(this mana can't be spent|you can't spend this mana) to cast spells from your hand":
        lambda: _restrict_mana(ir.Spend(cast_from(kind(), NOT_HAND), kind(), other=True)),
    "this mana can't be spent to pay generic mana costs":
        lambda: _restrict_mana(ir.Spend(kind(), kind(), other=True, generic=False)),
    "(it's|they're|he's|she's) <identity> [named <name>]": lambda changes, _: _entering_as(changes),
    "it's <identity> , and it loses all other card types": _entering_as,
    "(it's|they're) <identity> and <traits>": lambda changes, more: _entering_as(more + changes),
    "(that creature|those creatures|each of those creatures) <traits>":
        lambda traits: _entering_as(traits) if isinstance(traits[0], ir.Becomes) else None,
    "(it|they|that card) enter* <posture>": _arriving,
    "if (that|the) spell is countered this way , exile it instead of putting it into its owner's graveyard":
        lambda: _countered_to({"to": "exile"}),
    "if (that|the) spell is countered this way , put it <destination> instead of into that player's graveyard":
        lambda way: _countered_to(way) if way["to"] != "battlefield" else None,
})  # fmt: skip
