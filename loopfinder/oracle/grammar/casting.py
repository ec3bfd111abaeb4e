"""Reads static abilities about casting and activating: what it costs, and from where and when it may be done."""

from dataclasses import replace
from typing import Any

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import (
    ACTOR,
    IT,
    Pronoun,
    both,
    holds,
    kind,
    narrow,
    require,
    swap,
    times,
    trigger,
    unzoned,
)
from loopfinder.oracle.grammar.costs import ONE_OR_MORE
from loopfinder.oracle.grammar.events import spell
from loopfinder.oracle.grammar.mana import cast_from
from loopfinder.oracle.grammar.traits import bundled, lasting
from loopfinder.oracle.parser import Unreadable, phrases

Statics = tuple[ir.Static, ...]
_EVERYWHERE: tuple[ir.Zone, ...] = ("exile", "graveyard")
_OF_ITS_COLOR = kind("card", zone="hand", owner=ir.YOU, tests=(ir.Shares("color", ir.CANDIDATE, ir.SELF),))
_UNCOUNTERABLE = ir.Lasting(ir.Modify(ir.THAT, (ir.Gains((ir.Keyword("can't be countered"),)),)), "forever")
_NOT_MANA = ("loyalty", "other")


def by_mana(symbols: tuple[str, ...], sign: int, each: ir.Amount | None) -> ir.Discount:
    amount = times(sign, 1 if each is None else each)
    if len(symbols) == 1 and symbols[0].isdigit():
        return ir.Discount(ir.On("cast"), times(sign * int(symbols[0]), 1 if each is None else each))
    if symbols == ("X",):
        return ir.Discount(ir.On("cast"), times(amount, ir.X))
    return ir.Discount(ir.On("cast"), amount, symbols)


def discounting(on: ir.On, change: ir.Discount, **fields: Any) -> Statics:
    return (replace(change, on=on, **fields),)


def casting(what: ir.Filter, who: ir.Subject | None, more: ir.Filter | None, place: ir.Filter | None = None) -> ir.On:
    require(not more or more.zone is None)
    return ir.On("cast", spell(narrow(what, more or kind())), who, origin=place.zone if place else None)


def _first_each_turn(what: ir.Filter, change: ir.Discount) -> Statics:
    on = casting(what, ir.YOU, None)
    return discounting(on, change, condition=ir.Compare(ir.Tally(on), "==", 0))


def _nth_spell(n: int, what: ir.Filter, more: ir.Filter | None, yours: bool, change: ir.Discount) -> Statics:
    on = casting(what, ir.YOU, more)
    require(not holds(on, Pronoun) and ir.SELF not in on.nodes)
    due = both(ir.Compare(ir.Tally(on), "==", n - 1), ir.During(ir.YOU) if yours else None)
    return discounting(on, change, condition=due)


def _first_spell_has(what: ir.Filter, place: ir.Filter | None, abilities: tuple[ir.Ability, ...]) -> Statics | None:
    on = casting(what, ir.YOU, None, place)
    match abilities:
        case (ir.Keyword(), ir.Triggered(zone="stack", condition=None) as cast):
            first = ir.Compare(ir.Tally(on), "==", 1)
            watcher = trigger(on, effects=swap(cast.effects, ir.SELF, ir.THAT), provided=first, limit=1)
            return (ir.Modify(ir.SELF, (ir.Gains((replace(watcher, text=cast.text),)),)),)
    return None


def _equipping(what: ir.Subject, change: ir.Discount) -> Statics:
    aimed = ir.Is(ir.TargetsOf(ir.ACTIVATED), what)
    return discounting(ir.On("activate", who=ir.YOU), change, keyword="equip", condition=aimed)


def permit(play: ir.MayPlay, origins: tuple[ir.Zone, ...] | None, manner: dict[str, Any] | None) -> Statics | None:
    if origins is None and isinstance(play.what, Pronoun):
        origins = _EVERYWHERE  # wherever that card now is
    origins = origins or play.origins
    if not origins and not manner:
        return None
    what = play.what
    manner = {name: swap(way, IT, ir.CANDIDATE) for name, way in (manner or {}).items()}  # "its mana value"
    if isinstance(what, ir.Filter) and origins and not what.among:
        require(what.owner != ir.OPPONENTS)
        what = replace(what, owner=ir.YOU)
    return (replace(play, what=what, origins=origins or (), **manner),)


def _cards(what: ir.Filter, lands: bool = False) -> ir.MayPlay:
    require(what.zone in (None, "stack") or what.among)
    origins = _EVERYWHERE if isinstance(what.among, Pronoun) else ()  # wherever those cards now are
    return ir.MayPlay(unzoned(what), ("exile",) if what.among == ir.LINKED else origins, lands=lands)


def _lands(what: ir.Filter) -> ir.MayPlay:
    require(what.zone == "battlefield" and what.words <= vocabulary.LAND_TYPES | {"land"} and not what.either)
    return ir.MayPlay(replace(what, zone=None), spells=False, lands=True)


def _once(statics: Statics, condition: ir.Condition | None) -> Statics | None:
    plays = tuple(replace(one, limit=1, condition=condition) for one in statics if isinstance(one, ir.MayPlay))
    return plays if len(plays) == len(statics) == 1 else None


def _alternative(cost: ir.Effects, what: ir.Subject) -> Statics:
    return (ir.MayPlay(what, cost=swap(cost, ACTOR, ir.YOU)),)


def spells_have(on: ir.On, abilities: tuple[ir.Ability, ...]) -> Statics | None:
    """A keyword that matters as a spell is cast has to be in force before it is a spell."""
    assert isinstance(on.what, ir.Filter)
    spells = replace(on.what, words=on.what.words | {"spell"}, zone="stack", controller=ir.YOU)
    if any(isinstance(ability, ir.Extra) for ability in abilities):
        on_stack = all(getattr(one, "zone", "") == "stack" for one in abilities if isinstance(one, ir.Triggered))
        return (ir.Modify(spells, (ir.Gains(abilities),)),) if on_stack else None
    statics: list[ir.Static] = []
    for ability in abilities:
        if isinstance(ability, ir.Discount):
            statics.append(replace(ability, on=on))
        elif isinstance(ability, ir.Triggered) and ability.zone == "stack" and not ability.condition:
            watcher = replace(ability, on=(on,), effects=swap(ability.effects, ir.SELF, ir.THAT), zone="battlefield")
            statics.append(ir.Modify(ir.SELF, (ir.Gains((watcher,)),)))
        elif isinstance(ability, ir.Keyword):
            statics.append(ir.Modify(spells, (ir.Gains((ability,)),)))
        else:
            return None
    return tuple(statics)


def _gain_as_cast(what: ir.Filter, origins: tuple[ir.Zone, ...] | None, abilities: tuple[ir.Ability, ...]) -> Statics:
    match bundled(abilities):
        case (ir.Keyword(), ir.MayPlay(origins=()) as way):
            require(origins == ("hand",))
            return (replace(way, what=replace(unzoned(what), owner=ir.YOU), origins=("hand",)),)
    raise Unreadable


def _one_of_each_type(origins: tuple[ir.Zone, ...]) -> Statics:
    """A card of several types uses up only one of them."""
    return tuple(
        ir.MayPlay(kind(word, owner=ir.YOU), origins, spells=word != "land", lands=word == "land", limit=1)
        for word in sorted(vocabulary.PERMANENT_TYPES)
    )


def _next_spell_has(what: ir.Filter, who: ir.Subject, abilities: tuple[ir.Ability, ...]) -> ir.Effects | None:
    match abilities:
        case (ir.Keyword(), ir.Triggered(zone="stack", condition=None) as cast):
            watcher = trigger(casting(what, who, None), effects=swap(cast.effects, ir.SELF, ir.THAT))
            return (ir.Later(watcher, until="end of turn"),)
    return None


def until_next_turn(statics: Statics, until: ir.Duration = "your next turn") -> ir.Effects | None:
    """A permission that is cut short only loses options."""
    only_permits = all(isinstance(one, ir.MayPlay) for one in statics)
    return tuple(ir.Lasting(one, until) for one in statics) if only_permits else None


def _optional_extra(cost: ir.Effects) -> Statics:
    require(not any(isinstance(part, ir.PayMana) and part.times == ONE_OR_MORE for part in cost))  # nothing sets X
    return (ir.Extra(cost, "additional", True),)


phrases("activated keyword", {name: name for name in ("boast", "cycling", "equip", "ninjutsu", "unearth")})
phrases("caster", {"you cast": ir.YOU, "your opponents cast": ir.OPPONENTS})

phrases("cost change", {
    "cost* <symbols> less [to (cast|activate)] [for each <counted>]": lambda symbols, each: by_mana(symbols, 1, each),
    "cost* <symbols> more to (cast|activate) [for each <counted>]": lambda symbols, each: by_mana(symbols, -1, each),
})  # fmt: skip

phrases("playable", {
    "cast <definite>": ir.MayPlay,
    "play <definite>": lambda what: ir.MayPlay(what, lands=True),
    "cast <targets>": lambda what: ir.MayPlay(what, _EVERYWHERE),
    "play <targets>": lambda what: ir.MayPlay(what, _EVERYWHERE, lands=True),
    "play (a|an) <bare noun> or cast (a|an) <noun>": lambda land, what: ir.MayPlay(
        kind(either=(land, spell(what))), lands=True, limit=1
    ),
    "cast <plural>": _cards,
    "cast (a|an) <noun>": lambda what: replace(_cards(what), limit=1),
    "play (lands|land cards)": ir.MayPlay(kind("land"), spells=False, lands=True),
    "play a land": ir.MayPlay(kind("land"), spells=False, lands=True, limit=1),
    "play lands and cast spells": ir.MayPlay(kind(), lands=True),
    "play lands and cast <plural>":
        lambda what: None if what.among else ir.MayPlay(kind(either=(kind("land"), spell(what))), lands=True),
    "play <plural>": lambda what: _cards(what, True) if "card" in what.words else _lands(what),
    "play the top card of your library": ir.MayPlay(kind(), ("library",), lands=True),
    "play lands and cast spells from among <plural>": lambda what: (
        ir.MayPlay(unzoned(what), (what.zone,), lands=True) if what.zone == "exile" and not what.among else None
    ),
    "play cards": ir.MayPlay(kind(), lands=True),
    "play <plural> and cast <plural>":
        lambda land, what: None if what.among else ir.MayPlay(kind(either=(land, spell(what))), lands=True),
    "cast spells from among <plural>": lambda what: _cards(what) if what.among == ir.LINKED else None,
    "play lands and cast spells from among <noun>":
        lambda what: _cards(what, True) if what.among == ir.LINKED else None,
})  # fmt: skip

phrases("origins", {
    "from your graveyard": ("graveyard",),
    "from your hand": ("hand",),
    "from exile": ("exile",),
    "from the top of your library": ("library",),
    "from your graveyard or from exile": ("graveyard", "exile"),
    "from your hand or the top of your library": ("hand", "library"),
})  # fmt: skip

phrases("manner", {
    "as though (it|they) had flash": {"flash": True},
    "without paying (its|their) mana cost*": {"cost": ()},
    "without paying (its|their) mana cost* and as though (it|they) had flash": {"cost": (), "flash": True},
    "by <paying> rather than paying (its|their) mana cost*": lambda cost: {"cost": cost},
    "by <paying> in addition to paying (its|their) other costs": lambda cost: {"extra": cost},
    # Plain words for keywords; see cards/keywords.toml.
    "as though it had flash , as <words>": lambda name: {"flash": True, "name": name},
    "for <cost> [?, then exile it] , as <words>": lambda cost, exile, name: {
        "cost": cost, "then_exile": exile, "name": name
    },
    "with the additional cost <cost> [?, then exile it] , as <words>": lambda cost, exile, name: {
        "extra": cost, "then_exile": exile, "name": name
    },
    ", then exile it , as <words>": lambda name: {"then_exile": True, "name": name},
    "as though it had flash if you pay <symbols> more to cast it":
        lambda symbols: {"flash": True, "extra": (ir.PayMana(symbols),)},
    "as though it had flash by <paying> in addition to paying its other costs":
        lambda cost: {"flash": True, "extra": cost},
    "by <paying> in addition to (its|their) other costs": lambda cost: {"extra": cost},
})  # fmt: skip

phrases("permission", {"(you|any player) may <playable> [<origins>] [<manner>]": permit})

phrases("static", {
    # The spell itself is not counted until it has been cast.
    "<self> <cost change> if you've cast another <noun> this turn": lambda _, change, what: discounting(
        ir.On("cast", ir.SELF), change, condition=ir.Compare(ir.Tally(casting(what, ir.YOU, None)), ">=", 1)
    ),
    "(cast <self> only if|you can't cast <self> unless) you've cast another <noun> this turn": lambda _, what: (
        ir.Forbid(ir.On("cast", ir.SELF), condition=ir.Compare(ir.Tally(casting(what, ir.YOU, None)), "==", 0)),
    ),
    "<self> costs <symbols> less to cast for each other spell cast this turn": lambda _, symbols: discounting(
        ir.On("cast", ir.SELF), by_mana(symbols, 1, ir.Tally(ir.On("cast")))
    ),
    "<self> <cost change>": lambda _, change: discounting(ir.On("cast", ir.SELF), change),
    "<plural> [<caster>] [<qualifier>] <cost change>": lambda what, who, more, change: discounting(
        casting(what, who, more), change
    ),
    "activated abilities <cost change> unless they're mana abilities":
        lambda change: discounting(ir.On("activate", detail=_NOT_MANA), change),
    "abilities your opponents activate <cost change> unless they're mana abilities":
        lambda change: discounting(ir.On("activate", who=ir.OPPONENTS, detail=_NOT_MANA), change),
    "each spell a player casts cost* <symbols> more to cast for each other spell that player has cast this turn":
        lambda symbols: (by_mana(symbols, -1, ir.Tally(ir.On("cast", who=ir.THAT_PLAYER))),),
    "each spell that would cost less than <digits> mana to cast costs <digits> mana to cast":
        lambda n, same: (ir.Rule("least mana", ir.PLAYERS, n),) if n == same else None,
    "<plural> you cast from <place> <cost change>": lambda what, place, change: discounting(
        casting(what, ir.YOU, None, place), change
    ),
    "each <noun> you cast [<qualifier>] <cost change>": lambda what, more, change: discounting(
        casting(what, ir.YOU, more), change
    ),
    "the first <noun> you cast each turn <cost change>": _first_each_turn,
    "activated abilities of <objects> <cost change>": lambda what, change: discounting(ir.On("activate", what), change),
    "<possessor> activated abilities <cost change>": lambda what, change: discounting(ir.On("activate", what), change),
    "abilities you activate that aren't mana abilities <cost change>": lambda change: discounting(
        ir.On("activate", who=ir.YOU, detail=_NOT_MANA), change
    ),
    "<activated keyword> (abilities you activate|costs you pay) <cost change>": lambda keyword, change: discounting(
        ir.On("activate", who=ir.YOU), change, keyword=keyword
    ),
    "buyback costs <cost change>": lambda change: discounting(ir.On("cast"), change, keyword="buyback"),
    "plotting cards from your hand <cost change>":
        lambda change: discounting(ir.On("activate"), change, keyword="plot"),
    "<permission>": lambda plays: plays if plays[0].limit is None else None,
    "once (during each of your turns|each turn) , <permission>": lambda plays: _once(plays, ir.During(ir.YOU)),
    "you may <do list> rather than pay <self> 's mana cost": lambda cost, _: _alternative(cost, ir.SELF),
    "you may <do list> rather than pay the mana cost for <plural> [you cast]": lambda cost, what: _alternative(
        cost, spell(what)
    ),
    "you may play a land and cast a permanent spell of each permanent type <origins>": _one_of_each_type,
    "you may cast <self> from your graveyard , but not from anywhere else": lambda _: (
        ir.MayPlay(ir.SELF, ("graveyard",)),
        *(ir.Forbid(ir.On("cast", ir.SELF, origin=zone)) for zone in ("hand", "exile", "library", "command")),
    ),
    "rather than pay the mana cost for a spell , its controller may discard a card that shares a color with that spell":
        _alternative((ir.Discard(ir.Choose(_OF_ITS_COLOR)),), kind()),
    "<plural> you cast [<origins>] gain <abilities> as you cast them": _gain_as_cast,
    "as an additional cost to cast <plural> , you may <cost>": lambda what, cost: (
        ir.Discount(casting(what, ir.YOU, None), 0, price=cost),
    ),
    "as an additional cost to cast <self> , <cost>": lambda _, cost: (ir.Extra(cost),),
    "as an additional cost to cast <self> , you may <cost>": lambda _, cost: _optional_extra(cost),
    "<self> has the [?repeatable] option <cost> , as <words>": lambda _, repeatable, cost, name: (
        ir.Extra(cost, name, True, repeatable),
    ),
    "cast <self> only if <condition>": lambda _, condition: (
        ir.Forbid(ir.On("cast", ir.SELF), condition=ir.Not(condition)),
    ),
    "cast <self> only <moment>": lambda _, moment: (ir.Forbid(ir.On("cast", ir.SELF), condition=ir.Not(moment)),),
    "<plural> you cast [<qualifier>] have <abilities>": lambda what, more, abilities: spells_have(
        casting(what, ir.YOU, more), abilities
    ),
    "<plural> you cast from anywhere other than your hand <cost change>": lambda what, change: tuple(
        replace(change, on=replace(casting(what, ir.YOU, None), origin=zone))
        for zone in ("graveyard", "exile", "library", "command")
    ),
    "<plural> you cast from your graveyard or from exile <cost change>": lambda what, change: tuple(
        replace(change, on=replace(casting(what, ir.YOU, None), origin=zone)) for zone in _EVERYWHERE
    ),
    "you can't cast <self> unless <condition>": lambda _, condition: (
        ir.Forbid(ir.On("cast", ir.SELF), condition=ir.Not(condition)),
    ),
    "you can't cast additional spells": (ir.Forbid(ir.On("cast", who=ir.YOU)),),
    "you can't play lands or cast spells from your hand": tuple(
        ir.Forbid(ir.On(event, who=ir.YOU, origin="hand")) for event in ("play land", "cast")
    ),
    "you can't cast <self> from your hand": (ir.Forbid(ir.On("cast", ir.SELF, origin="hand")),),
    "each <noun> you cast has <abilities>": lambda what, abilities: spells_have(casting(what, ir.YOU, None), abilities),
    "<plural> you cast from exile have <keyword name>": lambda what, name: spells_have(
        casting(cast_from(what, ("exile",)), ir.YOU, None), (ir.Keyword(name),)
    ) if name in ("convoke", "delve", "improvise") else None,
    "your commander <cost change>": lambda change: discounting(ir.On("cast", kind("commander"), ir.YOU), change),
    "the first activated ability of (a|an) <bare noun> you activate each turn <cost change>": lambda what, change: (
        discounting(on := ir.On("activate", what, ir.YOU), change, condition=ir.Compare(ir.Tally(on), "==", 0))
    ),
    "<plural> that aren't on the battlefield have flash": lambda what: (ir.MayPlay(unzoned(what), flash=True),),
    "<plural> <qualifier> you cast <cost change>":
        lambda what, more, change: discounting(casting(what, ir.YOU, more), change),
    "the <ordinal> <noun> you cast [<qualifier>] each turn <cost change>":
        lambda n, what, more, change: _nth_spell(n, what, more, False, change),
    "the <ordinal> <noun> you cast [<qualifier>] during each of your turns <cost change>":
        lambda n, what, more, change: _nth_spell(n, what, more, True, change),
    "the first <noun> you cast [from <place>] each turn has <abilities>": _first_spell_has,
    "<plural> you cast from <place> [<qualifier>] have <abilities>": lambda what, place, more, abilities: spells_have(
        casting(cast_from(what, (place.zone,)), ir.YOU, more), abilities
    ) if place.zone in ("hand", "exile") and not holds(abilities, ir.Discount) else None,
    "<plural> <caster> <moment> <cost change>":
        lambda what, who, moment, change: discounting(casting(what, who, None), change, condition=moment),
    "<plural> your opponents cast from graveyards or from exile <cost change>": lambda what, change: tuple(
        replace(change, on=replace(casting(what, ir.OPPONENTS, None), origin=zone)) for zone in _EVERYWHERE
    ),
    "<plural> you cast but don't own <cost change>":
        lambda what, change: discounting(casting(what, ir.YOU, kind(owner=ir.OPPONENTS)), change),
    "each spell <cost change> except during its controller's turn":
        lambda change: discounting(ir.On("cast"), change, condition=ir.Not(ir.During(ir.THAT_PLAYER))),
    "equip abilities you activate that target <definite> <cost change>": _equipping,
    "equip abilities you activate of <plural> <cost change>":
        lambda what, change: discounting(ir.On("activate", what, ir.YOU), change, keyword="equip"),
    "loyalty abilities of <plural> <cost change>":
        lambda what, change: discounting(ir.On("activate", what, detail=("loyalty",)), change),
    "you can't cast <self> during your first , second , or third turns of the game": lambda _: (
        ir.Forbid(ir.On("cast", ir.SELF), condition=both(ir.During(ir.YOU), ir.Compare(ir.TURN_NUMBER, "<=", 3))),
    ),
    "you may pay <symbols> to cast <self>": lambda symbols, _: _alternative((ir.PayMana(symbols),), ir.SELF),
    "rather than pay <self> 's mana cost , you may <do list>": lambda _, cost: _alternative(cost, ir.SELF),
    "as an additional cost to cast <self> , <cost item> , <cost item> , or <cost item>": lambda _, *costs: (
        (ir.Extra((ir.Modal(tuple(map(ir.Mode, costs)), late=True),)),) if not holds(costs, ir.PayMana) else None
    ),
})  # fmt: skip

phrases("long while", {
    "until the end of your next turn": "your next turn",
    "until your next end step": "your next end step",
    "for as long as (it remains|they remain|that card remains) exiled": "your next turn",
})  # fmt: skip

phrases("clause", {
    "<long while> , <statics>": lambda until, statics: until_next_turn(statics, until),
    "<statics> <long while>": until_next_turn,
    "you may <playable> this turn <manner>": lambda play, manner: tuple(
        ir.Lasting(one) for one in permit(play, None, manner) or ()
    ) if play.limit is None else None,
    "<plural> you cast this turn [<qualifier>] <cost change>": lambda what, more, change: (
        ir.Lasting(replace(change, on=casting(what, ir.YOU, more))),
    ),
    "you may play (<targets>|<pronoun>) without paying its mana cost": lambda what: (ir.May((ir.Cast(what, True),)),),
    "you may cast <plural> from your graveyard this turn , and if <leaving> this turn , exile it instead":
        lambda what, on: lasting(
            (*(permit(_cards(what), ("graveyard",), None) or ()), ir.Divert(on, "exile")), "end of turn"
        ),
    "the next <noun> <anyone> cast this turn has <abilities>": _next_spell_has,
    "the next <noun> you cast this turn can't be countered": lambda what: (
        ir.Later(trigger(casting(what, ir.YOU, None), effects=(_UNCOUNTERABLE,)), until="end of turn"),
    ),
})  # fmt: skip
