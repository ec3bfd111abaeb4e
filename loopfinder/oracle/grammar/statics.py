"""Reads static abilities: who has which traits, under what condition, and changes to the rules."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import OTHER, THEM, at_least, both, group, holds, kind, permanents, require, swap
from loopfinder.oracle.grammar import durations  # noqa: F401  (the import fills the tables)
from loopfinder.oracle.grammar.events import spell
from loopfinder.oracle.grammar.traits import apply, gains, lasting
from loopfinder.oracle.parser import Parser, Reading, phrases, scanner

Statics = tuple[ir.Static, ...]


_UNBLOCKABLE = gains(ir.Keyword("can't be blocked"))
_OFF_TURN = (ir.Rule("opponents only", detail="begin"),)


def provided(condition: ir.Condition, statics: Statics) -> Statics:
    return tuple(replace(static, condition=both(static.condition, condition)) for static in statics)


def _sized(what: ir.Subject, power: ir.Amount | None, toughness: ir.Amount | None) -> Statics:
    return (ir.Modify(what, (ir.BaseSize(power, toughness),)),)


def _retrigger(cause: ir.Triggered | None, of: ir.Subject) -> Statics:
    return (ir.Retrigger(of, cause.on if cause else ()),)


def _cause(what: tuple[ir.Subject, bool], *events: ir.On) -> ir.Triggered:
    return ir.Triggered(tuple(replace(on, what=what[0]) for on in events), ())


def _enters_as_copy(_: ir.Subject, tapped: bool, of: ir.Filter, changes: tuple[ir.Change, ...] | None) -> Statics:
    return (ir.EntersAsCopy(of, changes or (), tapped=tapped),)


def _with_x(statics: Statics, x: ir.Amount) -> Statics:
    """An ability that is granted was compiled by itself, so an X inside it cannot be filled in."""
    filled = swap(statics, ir.X, x)
    require(not any(node is ir.X for static in filled for node in static.walk()))
    return filled


def _flag(what: ir.Subject, name: str) -> Statics:
    return apply(what, gains(ir.Keyword(name)))


def _enters_with(counters: tuple[ir.AddCounters, ...] | None, abilities: tuple[ir.Ability, ...]) -> Statics:
    gaining = ir.Lasting(ir.Modify(ir.SELF, (ir.Gains(abilities),)), "forever")
    return (ir.Enters(counters=counters or (), effects=(gaining,)),)


def _enters_with_one_of(*kinds: str) -> Statics:
    return (ir.Enters(effects=(ir.Modal(tuple(ir.Mode((ir.AddCounters(one),)) for one in kinds), late=True),)),)


def _out_of_reach(*sources: ir.Filter | None) -> Statics:
    """Give hexproof for you, from everything or from some qualities (CR 702.11c, d)."""
    aimers = [one and group((one, kind(tests=(ir.Is(ir.SourceOf(ir.CANDIDATE), one),)))) for one in sources]
    return tuple(ir.Forbid(ir.On("target", ir.YOU, ir.OPPONENTS, one)) for one in aimers)


_EMBALMED = ir.Is(ir.SELF, kind("token", "white", "zombie"))
_ENTERS = ir.On("move", to="battlefield")
_DIES = ir.On("move", origin="battlefield", to="graveyard")

phrases("gerund", {
    "entering [the battlefield]": (_ENTERS,),
    "dying": (_DIES,),
    "attacking": (ir.On("attack"),),
    "entering or leaving the battlefield": (_ENTERS, ir.On("move", origin="battlefield")),
    "entering or dying": (_ENTERS, _DIES),
    "entering or attacking": (_ENTERS, ir.On("attack")),
    "being dealt damage": (ir.On("damage"),),
})  # fmt: skip

phrases("original", {
    "(any|a|an) <noun>": lambda noun: noun if noun.zone else None,
    "another <noun>": lambda noun: replace(noun, besides=ir.SELF) if noun.zone else None,
})  # fmt: skip

phrases("static", {
    "<objects> [each|also] <traits>": lambda what, traits: None if holds(what, ir.Top) else apply(what, traits),
    "they're <identity>": lambda identity: apply(THEM, identity),
    "<possessor> power and toughness are each equal to <amount>": lambda what, n: _sized(what, n, n),
    "<possessor> power is equal to <amount>": lambda what, n: _sized(what, n, None),
    "<possessor> toughness is equal to <amount>": lambda what, n: _sized(what, None, n),
    "<possessor> power is equal to <amount> and its toughness is equal to that number plus <digits>":
        lambda what, n, more: _sized(what, n, ir.Arithmetic("+", n, more)),
    "<self> escapes with <counters> on it": lambda _, counters: (
        ir.Enters(counters=counters, condition=at_least(ir.Marks("escape"))),
    ),
    "you may have <self> enter [?tapped] as a copy of <original> [<exceptions>]": _enters_as_copy,
    "you may have <self> enter as a copy of <original> , except it has <self> 's other abilities": lambda _, of, __: (
        ir.EntersAsCopy(of, keeps_abilities=True),
    ),
    "as <self> enters , you may have it become a copy of <original> until end of turn [<exceptions>]":
        lambda _, of, changes: (ir.EntersAsCopy(of, changes or (), until_end_of_turn=True),),
    "if <watched> <gerund> causes a triggered ability of <referent> to trigger , that ability triggers an"
    " additional time":
        lambda what, events, of: _retrigger(_cause(what, *events), of),
    "if (a triggered|an) ability of <referent> triggers , (it|that ability) triggers an additional time":
        lambda of: _retrigger(None, of),
    "if you casting or copying <watched> causes a triggered ability of <referent> to trigger , that ability triggers an"
    " additional time": lambda what, of: (
        ir.Retrigger(of, (ir.On("cast", spell(what[0]), ir.YOU), ir.On("copy", spell(what[0]), ir.YOU))),
    ),
    "<plural> <gerund> don't cause abilities to trigger": lambda what, events: (
        ir.Retrigger(kind(), _cause((what, False), *events).on, never=True),
    ),
    "you (have|gain) protection from <quality>": lambda against: (ir.Protection(against, ir.YOU),),
    "you may play [up to] <number> additional land* [on each of your turns]":
        lambda n: (ir.Rule("extra land plays", amount=n),),
    "each player may play an additional land on each of their turns": (ir.Rule("extra land plays"),),
    "(you|players) have no maximum hand size": (ir.Rule("no maximum hand size"),),
    "you don't lose the game for having 0 or less life": (ir.Rule("no loss at zero life"),),
    "(you|players) don't lose unspent [<color>] mana as steps and phases end": lambda color: (
        ir.Rule("keep mana", detail=color or ""),
    ),
    "(you|players) may spend mana as though it were mana of any color": (ir.Rule("mana as any color"),),
    "for each <symbol> in a cost , you may pay 2 life rather than pay that mana": lambda symbol: (
        ir.Rule("life for mana", detail=symbol),
    ),
    'the <legend rule> doesn\'t apply [to <plural>]':
        lambda _, what: (ir.Rule("no legend rule", what or permanents()),),
    "you may activate abilities of <plural> as though those creatures had haste": lambda what: (
        ir.Rule("activate as though hasty", what),
    ),
    "you may activate loyalty abilities of <objects> on any player's turn any time you could cast an instant":
        lambda what: (ir.Rule("loyalty at instant speed", what),),
    "you may activate [the] loyalty abilities of <objects> (twice each turn rather than only once|an"
    " additional time)": lambda what: (
        ir.Rule("extra loyalty activations", what),
    ),
    "you may look at the top card of your library any time": (ir.Rule("information"),),
    "[players|your opponents] play with (the top card of (your library|their libraries)|(your hand|their hands))"
    " revealed":
        (ir.Rule("information"),),
    "<self> can be your commander": (ir.Rule("before the game"),),
    "a deck can have (any number of|up to <digits>) cards named ~": (ir.Rule("before the game"),),
    "if <self> is in your opening hand , you may begin the game with it on the battlefield":
        (ir.Rule("before the game"),),
    "you may play any number of lands on each of your turns": (ir.Rule("extra land plays", amount=ir.ANY_NUMBER),),
    "each player may play an additional land during each of their turns": (ir.Rule("extra land plays"),),
    "<plural> <gerund> don't cause abilities of <plural> to trigger": lambda what, events, of: (
        ir.Retrigger(of, _cause((what, False), *events).on, never=True),
    ),
    # No roll is ever read, so this has nothing to change.
    "if you would roll one or more dice , instead roll that many dice plus one and ignore the lowest roll":
        apply(ir.SELF, gains(ir.Keyword("rolls an extra die"))),
    "you control <definite>": lambda what: (ir.Rule("control", what),) if what == ir.HOST else None,
    "damage isn't removed from <objects> during cleanup steps": lambda what: (ir.Rule("damage stays", what),),
    "you have no maximum hand size and don't lose the game for having 0 or less life":
        (ir.Rule("no maximum hand size"), ir.Rule("no loss at zero life")),
    "as (a|an) <noun> enters , it becomes <identity>": lambda what, changes: (ir.Enters(what, changes=changes),),
    "you (may|can) spend mana of any type to cast <plural>": lambda what: (ir.Rule("mana as any color", what),),
    "you may spend mana as though it were mana of any color to activate abilities of <plural>":
        lambda what: (ir.Rule("mana as any color", what),) if what.zone == "battlefield" else None,
    "you draw cards from the bottom of your library rather than the top": (ir.Rule("draw from the bottom"),),
    "damage that would reduce your life total to less than 1 reduces it to 1 instead":
        (ir.Rule("damage leaves 1 life"),),
    "damage can't be prevented": (ir.Rule("no prevention", ir.PLAYERS),),
    "all damage is dealt as though its source had wither": (ir.Rule("damage as though wither", ir.PLAYERS),),
    "if a triggered ability of <referent> or another <noun> triggers , that ability triggers an additional time":
        lambda one, other: _retrigger(None, group((one, replace(other, besides=ir.SELF)))),
    "room abilities of dungeons you own trigger an additional time": _retrigger(None, kind("dungeon")),
    # Only your own turns are played.
    "untap (all|each) <noun> during each (other player's|opponent's) untap step": lambda _: _OFF_TURN,
    "you draw a card during each opponent's draw step": _OFF_TURN,
    "untap <self> during each other player's untap step": lambda _: _OFF_TURN,
    "all damage is dealt to you as though its source had infect": (ir.Rule("damage as though infect"),),
    "<self> isn't legendary if it's a token": lambda _: provided(
        ir.Is(ir.SELF, kind("token")), (ir.Modify(ir.SELF, (ir.Becomes(lose=frozenset({"legendary"})),)),)
    ),
    "you , <plural> , and <plural> have hexproof": lambda *things: (
        ir.Forbid(ir.On("target", ir.YOU, ir.OPPONENTS)),
        *apply(swap(group(things), OTHER, ir.SELF), gains(ir.Keyword("hexproof"))),
    ),
    "while voting , you (may vote an additional time|get an additional vote)": (ir.Rule("extra votes"),),
    "planeswalkers's loyalty abilities you activate cost an additional <words> to activate": lambda more: (
        (ir.Rule("extra loyalty cost", permanents("planeswalker", controller=ir.YOU)),) if more == "+1" else None
    ),
    "you may have <self> enter as a copy of <original> , except if <self> was embalmed , <exception list>":
        lambda _, of, __, changes: (
            ir.EntersAsCopy(of, changes, condition=_EMBALMED), ir.EntersAsCopy(of, condition=ir.Not(_EMBALMED))
        ),
    "you may choose not to untap <self> during your untap step": lambda _: (ir.Rule("may stay tapped", ir.SELF),),
    "players can't untap more than <digits> <noun> during their untap steps":
        lambda n, what: (ir.Rule("most untaps", what, n),),
    "you can't untap more than <digits> <noun> during your untap step":
        lambda n, what: (ir.Rule("most untaps", replace(what, controller=ir.YOU), n),),
    "<whose> maximum hand size is [equal to] <amount>": lambda whose, n: (ir.Rule("maximum hand size", whose, n),),
    "<whose> maximum hand size is increased by <digits>": lambda whose, n: (ir.Rule("larger hand", whose, n),),
    "<whose> maximum hand size is reduced by <digits>": lambda whose, n: (ir.Rule("larger hand", whose, -n),),
    "you may activate equip abilities any time you could cast an instant": (ir.Rule("equip at instant speed"),),
    "you may activate (her|his|its) loyalty abilities any time you could cast an instant":
        (ir.Rule("loyalty at instant speed", ir.SELF),),
    "you control your opponents while they're searching their libraries":
        (ir.Rule("takes over searches", ir.OPPONENTS),),
    "while an opponent is searching their library , they exile each card they find":
        (ir.Rule("takes over searches", ir.OPPONENTS, detail="exile"),),
    "you and <objects> (have|gain) hexproof": lambda what: _out_of_reach(None) + _flag(what, "hexproof"),
    "you and <objects> (have|gain) hexproof from <quality> and from <quality>":
        lambda what, *qualities: _out_of_reach(*qualities) + _flag(what, "hexproof from"),
    "you may look at [the top card of your library and at] [the] <plural> [any time]":
        lambda _: (ir.Rule("information"),),
    "if <self> is in your opening hand and you're not the starting player , you may begin the game with <self> on the"
    " battlefield with <counters> on it": lambda *_: (ir.Rule("before the game"),),
    "you may reveal <self> from your opening hand": lambda _: (ir.Rule("before the game"),),
    "(you|players) may spend mana as though it were mana of any color to cast <plural>":
        lambda what: (ir.Rule("mana as any color", what),),
    "you may spend mana as though it were mana of any color to pay the activation costs of <self> 's abilities":
        lambda _: (ir.Rule("mana as any color", permanents(among=ir.SELF)),),
    "(<self>|it) enters with [<counters> on it and with] <abilities>": lambda *given: _enters_with(*given[-2:]),
    "<self> enters with your choice of (a|an) <counter> counter or (a|an) <counter> counter on it":
        lambda _, *kinds: _enters_with_one_of(*kinds),
    "<self> enters with your choice of (a|an) <counter> , <counter> , or <counter> counter on it":
        lambda _, *kinds: _enters_with_one_of(*kinds),
    "<self> escapes with <abilities>":
        lambda _, abilities: provided(at_least(ir.Marks("escape")), _enters_with(None, abilities)),
    "if a player drawing a card causes a triggered ability of <referent> to trigger , that ability triggers an"
    " additional time": lambda of: (ir.Retrigger(of, (ir.On("draw"),)),),
    "if a triggered ability of <self> or an equipment attached to it triggers , that ability triggers an additional"
    " time": lambda _: _retrigger(None, group((ir.SELF, permanents("equipment", among=ir.AttachedTo(ir.SELF))))),
    # Nothing is ever blocked.
    "all <plural> able to block <objects> do so": lambda _, what: _flag(what, "must be blocked"),
    "all <plural> able to block <self> or enchanted creature do so":
        lambda *_: _flag(group((ir.SELF, ir.HOST)), "must be blocked"),
    "you may have <object> assign (its|his|her) combat damage as though (it|he|she)"
    " weren't blocked": lambda what: _flag(what, "assigns as though unblocked"),
    "for each <noun> , you may have that creature assign its combat damage as though it weren't blocked":
        lambda what: _flag(what, "assigns as though unblocked"),
})  # fmt: skip

phrases("clause", {
    "all <plural> able to block <objects> this turn do so":
        lambda _, what: lasting(_flag(what, "must be blocked"), "end of turn"),
})  # fmt: skip
phrases("statics", {
    "<static>": lambda statics: statics,
    "<static> (and|, and) <statics>": lambda statics, rest: statics + rest,
})  # fmt: skip

phrases("conditional ability", {"<granted> (if|as long as) <fact>": lambda *pair: (pair,)})
phrases("conditional abilities", {
    "<conditional ability> [,] and <conditional ability>": lambda one, other: one + other,
    "<conditional ability> , <conditional abilities>": lambda one, rest: one + rest,
})  # fmt: skip
phrases("static sentence", {
    "<statics>": lambda statics: statics,
    "as long as <self> is paired with another creature , (each of those creatures|both creatures) <traits>":
        lambda _, traits: provided(ir.Is(ir.SELF, kind("paired")), apply(group((ir.SELF, ir.PAIRED)), traits)),
    "as long as <self> is in your graveyard [and <condition>] , <statics>": lambda _, condition, statics: tuple(
        replace(static, zone="graveyard", condition=both(static.condition, condition)) for static in statics
    ),
    "as long as <condition> , <statics>": provided,
    "<statics> as long as <condition>": lambda statics, condition: provided(condition, statics),
    "<moment> , <statics>": provided,
    "<statics> <moment>": lambda statics, moment: provided(moment, statics),
    "if <condition> , <statics>": lambda condition, statics: _on_the_way(condition, statics),
    "<statics> if <condition>": lambda statics, condition: _on_the_way(condition, statics),
    "<statics> unless <condition>": lambda statics, condition: provided(ir.Not(condition), statics),
    "<statics> , where x is <amount>": lambda statics, x: swap(statics, ir.X, x),
    "<moment> , as long as <condition> , <statics>":
        lambda moment, condition, statics: provided(ir.All((moment, condition)), statics),
    "as long as <condition> , <statics> , where x is <amount>":
        lambda condition, statics, x: provided(condition, _with_x(statics, x)),
    "if <condition> , <statics> , where x is <amount>":
        lambda condition, statics, x: _on_the_way(condition, _with_x(statics, x)),
    "<moment> , <statics> , where x is <amount>": lambda moment, statics, x: provided(moment, _with_x(statics, x)),
    "<objects> (has|have) <conditional abilities>": lambda what, each: tuple(
        static for abilities, condition in each for static in provided(condition, apply(what, gains(*abilities)))
    ),
    "if <condition> , this spell can't be countered": lambda condition: (
        ir.Modify(ir.SELF, (ir.Gains((ir.Keyword("can't be countered"),)),), condition=condition, zone="stack"),
    ),
})  # fmt: skip


def _on_the_way(condition: ir.Condition, statics: Statics) -> Statics | None:
    """ "If" suits only what applies at one moment: on entering, being cast, untapping or being blocked."""
    kinds = ir.Enters | ir.EntersAsCopy | ir.Discount | ir.MayPlay | ir.Forbid
    momentary = all(isinstance(one, kinds) or getattr(one, "changes", ()) == _UNBLOCKABLE for one in statics)
    return provided(condition, statics) if momentary else None


@scanner("legend rule")
def _legend_rule(parser: Parser, at: int) -> Iterator[Reading]:
    if parser.tokens[at] == '"legend rule"':
        yield at + 1, ""


@scanner("anything")
def _anything(parser: Parser, at: int) -> Iterator[Reading]:
    """Read the rest of the sentence, where no wording of it could matter, so long as it starts no new clause."""
    rest = parser.tokens[at:-1]
    if "." not in rest and not any(pair in (("and", "you"), (",", "and")) for pair in pairwise(rest)):
        yield len(parser.printed), ""
