"""Reads what players and objects can't do (CR 101.2)."""

from dataclasses import replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import at_least, require
from loopfinder.oracle.grammar.events import spell
from loopfinder.oracle.grammar.statics import Statics, provided
from loopfinder.oracle.parser import phrases

_ARTIFACT_CREATURE_OR_ENCHANTMENT = ir.Filter(
    either=tuple(ir.Filter(frozenset({kind})) for kind in ("artifact", "creature", "enchantment"))
)


def _forbid(event: ir.EventKind, who: ir.Subject | None = None, what: ir.Subject | None = None) -> Statics:
    return (ir.Forbid(ir.On(event, what, who)),)


def _not_cast(who: ir.Subject, what: ir.Filter, zones: tuple[ir.Zone, ...] | None) -> Statics:
    return tuple(ir.Forbid(ir.On("cast", spell(what), who, origin=zone)) for zone in zones or (None,))


def _rationed(who: ir.Subject, what: ir.Filter, most: int = 1) -> Statics:
    enough = at_least(ir.Tally(ir.On("cast", spell(what), ir.THAT_PLAYER)), most)
    return provided(enough, _not_cast(who, what, None))


def _dearer_than(counted: ir.Filter) -> ir.Condition:
    return ir.Compare(ir.Stat("mana value", ir.THAT), ">", ir.Count(replace(counted, controller=ir.THAT_PLAYER)))


def _kept_out(what: ir.Filter, zones: tuple[ir.Zone, ...]) -> Statics:
    require("card" in what.words)
    return tuple(ir.Forbid(ir.On("move", replace(what, zone=None), origin=zone, to="battlefield")) for zone in zones)


def _no_loyalty(who: ir.Subject) -> Statics:
    return (ir.Forbid(ir.On("activate", ir.Filter(frozenset({"planeswalker"})), who, detail=("loyalty",))),)


def _only_mana_abilities(who: ir.Subject) -> Statics:
    return (ir.Forbid(ir.On("activate", who=who, detail=("loyalty", "other"))),)


def _binds_opponents(event: str = "") -> Statics:
    return (ir.Rule("opponents only", detail=event),)


phrases("zones", {
    "graveyards": ("graveyard",),
    "graveyards (and|or) libraries": ("graveyard", "library"),
    "graveyards or exile": ("graveyard", "exile"),
    "anywhere other than (their hands|their hand|your hand)": ("graveyard", "library", "exile", "command"),
})  # fmt: skip

phrases("static", {
    "<player> can't gain life": lambda who: _forbid("gain life", who),
    "<player> can't lose the game": lambda who: _forbid("lose game", who),
    "<player> can't win the game": lambda who: _forbid("win game", who),
    "<player> can't draw cards": lambda who: _forbid("draw", who),
    "<player> can't draw more than one card each turn": lambda who: provided(
        at_least(ir.Tally(ir.On("draw", who=ir.THAT_PLAYER))), _forbid("draw", who)
    ),
    "<player> can't play lands": lambda who: _forbid("play land", who),
    "<player> can't get [<counter>] counters": lambda who, counter: (
        ir.Forbid(ir.On("counters", who, detail=(counter,) if counter else ())),
    ),
    "counters can't be put on <plural>": lambda what: _forbid("counters", None, what),
    "your life total can't change": _forbid("gain life", ir.YOU) + _forbid("lose life", ir.YOU),
    "activated abilities of <objects> can't be activated": lambda what: _forbid("activate", None, what),
    "<possessor> activated abilities can't be activated": lambda what: _forbid("activate", None, what),
    "activated abilities of <objects> can't be activated unless they're mana abilities": lambda what: (
        ir.Forbid(ir.On("activate", what, detail=("loyalty", "other"))),
    ),
    "if <anyone> would begin an extra turn , that player skips that turn instead":
        lambda who: _forbid("extra turn", who),
    "players can't cast spells from graveyards or activate abilities of cards in graveyards": (
        ir.Forbid(ir.On("cast", origin="graveyard")), ir.Forbid(ir.On("activate", ir.Filter(zone="graveyard")))
    ),
    "you can't spend mana to cast <self>": lambda _: (ir.Rule("no mana for this spell"),),
    "(players skip their untap steps|each player skips their untap step)":
        (ir.Forbid(ir.On("untap", detail=("untap step",))),),
    "you (have|gain) hexproof": (ir.Forbid(ir.On("target", ir.YOU, ir.OPPONENTS)),),
    "you (have|gain) shroud": _forbid("target", None, ir.YOU),
    "skip your draw step": provided(ir.During(ir.YOU, "draw"), _forbid("draw", ir.YOU)),
    "players can cast spells only during their own turns": provided(ir.During(ir.OPPONENTS), _forbid("cast", ir.YOU)),
    "each opponent can't cast <plural> with mana value greater than the number of <plural> that player controls":
        lambda what, counted: provided(_dearer_than(counted), _not_cast(ir.OPPONENTS, what, None)),
    "<player> can't cast <plural> [from <zones>]": _not_cast,
    "<player> can't cast spells during your turn": lambda who: provided(ir.During(ir.YOU), _forbid("cast", who)),
    "<player> can't cast spells or activate abilities of artifacts , creatures , or enchantments":
        lambda who: _forbid("cast", who) + _forbid("activate", who, _ARTIFACT_CREATURE_OR_ENCHANTMENT),
    "<plural> can't be cast": lambda what: _not_cast(ir.PLAYERS, what, None),
    "<player> can't cast more than <digits> <noun> each turn": lambda who, most, what: _rationed(who, what, most),
    "each player who has cast (a|an) <noun> this turn can't cast additional <plural>":
        lambda what, same: _rationed(ir.PLAYERS, what) if what == same else None,
    "<bare noun> in <zones> can't enter the battlefield": _kept_out,
    "players can't pay life or sacrifice <plural> to cast spells or activate abilities": lambda what: (
        ir.Forbid(ir.On("lose life", detail=("cost",))), ir.Forbid(ir.On("sacrifice", what, detail=("cost",)))
    ),
    "<player> can cast spells only any time they could cast a sorcery": lambda who: (ir.Rule("sorcery timing", who),),
    "no more than <digits> creature* can attack each combat": lambda n: (ir.Rule("most attackers", ir.PLAYERS, n),),
    # Opponents never block.
    "no more than <digits> creature* can block each combat": lambda _: _binds_opponents("block"),
    "creatures with power (less|greater) than <possessor> power can't block it": _binds_opponents("block"),
    # The rest of these is not read, so they cast doubt on a line if an opponent controls them.
    "(your opponents|each opponent) can't (cast|block|attack|activate|search) <anything>": _binds_opponents(),
    "creatures can't attack you [or planeswalkers you control] unless their controller pays <anything>":
        _binds_opponents("attack"),
    "spells your opponents cast that target <anything>": _binds_opponents("cast"),
    "(spells|abilities) your opponents (cast|activate) cost <symbols> more to (cast|activate) [for each target]":
        _binds_opponents(),
    "spells and abilities your opponents control can't cause you to sacrifice permanents":
        _binds_opponents("sacrifice"),
    "if an opponent would search a library , <anything>": _binds_opponents(),
    "<player> can't draw cards or gain life": lambda who: _forbid("draw", who) + _forbid("gain life", who),
    "<player> can't activate planeswalkers's loyalty abilities": _no_loyalty,
    "<player> can't cast spells or activate planeswalkers's loyalty abilities":
        lambda who: _forbid("cast", who) + _no_loyalty(who),
    "<player> can't activate abilities that aren't mana abilities": _only_mana_abilities,
    "<player> can't cast <plural> or activate abilities that aren't mana abilities":
        lambda who, what: _not_cast(who, what, None) + _only_mana_abilities(who),
    "<player> can't play land cards from graveyards":
        lambda who: (ir.Forbid(ir.On("play land", who=who, origin="graveyard")),),
    "players can cast spells and activate abilities only during their own turns":
        provided(ir.Not(ir.During(ir.THAT_PLAYER)), _forbid("cast") + _forbid("activate")),
    "no more than <digits> creature* can attack you each combat": lambda _: _binds_opponents("attack"),
    "each opponent must attack [you or a planeswalker you control] with at least one creature each combat if able":
        _binds_opponents("begin"),
    "creatures can't attack planeswalkers you control unless their controller pays <anything>":
        _binds_opponents("attack"),
    "abilities your opponents activate that target <referent> cost <symbols> more to activate":
        lambda *_: _binds_opponents("activate"),
    "spells and abilities your opponents control can't cause you to discard cards or sacrifice permanents":
        _binds_opponents(),
})  # fmt: skip
