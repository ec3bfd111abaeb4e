"""Reads which objects and players an instruction is about."""

from dataclasses import replace
from itertools import count

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import (
    ACTOR,
    EARLIER,
    IT,
    OTHER,
    PLAYER,
    REST,
    THEM,
    Half,
    Pronoun,
    cards_in,
    group,
    kind,
    narrow,
    permanents,
    restrict,
    swap,
)
from loopfinder.oracle.grammar.nouns import qualify
from loopfinder.oracle.parser import phrases

_slots = count()  # tells apart two targets that read alike; `pronouns` numbers them afresh
_ANOTHER = kind(besides=OTHER)
_ONE_OWNER = ir.Total("owner", "same")
ANY_TARGET = ir.Group((permanents("creature"), permanents("planeswalker"), permanents("battle"), ir.PLAYERS))


def target(of: ir.Subject, number: ir.Amount | None = 1, up_to: bool = False) -> ir.Target:
    return ir.Target(of, next(_slots), number, up_to)


def divided(of: ir.Subject, among: tuple[int, bool]) -> ir.Target:
    return replace(target(of, up_to=among[1]), divided=among[0])


def another_target(of: ir.Subject, other: bool, number: ir.Amount | None = 1, up_to: bool = False) -> ir.Target:
    if not other:
        return target(of, number, up_to)
    players = any(one in (ir.PLAYERS, ir.OPPONENTS) for one in getattr(of, "members", (of,)))
    return replace(target(restrict(of, _ANOTHER), number, up_to), apart=EARLIER if players else ())


def _one_or_more(of: ir.Subject, most: int) -> ir.Subject:
    return ir.Group((target(of), another_target(of, True, most - 1, up_to=True)))


def choose(of: ir.Subject, number: ir.Amount | None = 1, up_to: bool = False) -> ir.Choose:
    return ir.Choose(of, number, up_to, ACTOR)


def _spell_or(noun: ir.Filter) -> ir.Subject:
    """What follows "spell or permanent" is said of both."""
    shared = noun if noun.words == {"permanent"} and not noun.without else kind(controller=noun.controller)
    return group((replace(shared, words=frozenset({"spell"}), zone="stack"), noun))


def _player_or(player: ir.Subject, objects: ir.Filter) -> ir.Subject:
    return group((player, objects))


phrases("self", {
    "~": ir.SELF,
    "this (creature|artifact|enchantment|land|permanent|planeswalker|card|spell|token|aura|equipment|vehicle|saga"
    "|class|case|battle|siege|spacecraft|room|planet|mount|food|emblem)": ir.SELF,
})  # fmt: skip

phrases("pronoun", {
    "it": IT,
    "(he|she|him|her)": ir.SELF,
    "(them|they|each of them)": THEM,
    "the chosen <bare noun>": lambda noun: Pronoun("chosen", noun),
    "(those|the|each of those) <bare plural>": lambda noun: Pronoun("that", noun, plural=True),
    "the <participle> <bare plural>": lambda verb, noun: Pronoun(verb, noun, plural=True),
    "each <participle> <bare noun>": lambda verb, noun: Pronoun(verb, noun, plural=True),
    "(the <bare plural>|all <bare plural>|each <bare noun>) <participle> this way":
        lambda noun, verb: Pronoun(verb, noun, plural=True),
    "(that|those|the|each of those) <bare noun>": lambda noun: Pronoun("that", noun),
    "(the|that) copy|(the|those) copies": Pronoun("copy"),
    "the <participle> <bare noun>": lambda verb, noun: Pronoun(verb, noun),
    "the <bare noun> <participle> this way": lambda noun, verb: Pronoun(verb, noun),
    "the <bare noun> that died": lambda _: Pronoun("departed"),
})  # fmt: skip

phrases("participle", {
    "exiled": "exiled", "sacrificed": "sacrificed", "discarded": "discarded", "tapped": "tapped", "milled": "milled",
    "revealed": "revealed", "returned": "returned", "destroyed": "destroyed", "created": "created", "drawn": "drawn",
    "put into (your|a) graveyard": "buried",
})  # fmt: skip

# One known object, or a known set of them.
phrases("definite", {
    "<self>": ir.SELF,
    "(enchanted|equipped) (creature|permanent|land|artifact|enchantment|planeswalker|creature card|forest|plains"
    "|island|swamp|mountain|equipment|wall|artifact creature|vehicle)": ir.HOST,
    "@": ir.GRANTER,
    "the creature (it|<self>) haunts": ir.HAUNTED,
    "<pronoun>": lambda pronoun: pronoun,
    "(a|the) creature (it's|<self> is) paired with": ir.PAIRED,
})  # fmt: skip

# What something is compared with: any one that fits.
phrases("referent", {
    "<definite>": lambda one: one,
    "(a|an|one or more) <noun>": lambda noun: noun,
    "another <noun>": lambda noun: narrow(noun, _ANOTHER),
    "your commander": kind("commander", owner=ir.YOU),
    "you": ir.YOU,
})  # fmt: skip

phrases("possessor", {
    "its": IT,
    "(his|her)": ir.SELF,
    "their": THEM,
    "<definite> 's": lambda one: None if one in (IT, THEM) else one,
    "<targets> 's": lambda one: one,
})  # fmt: skip

# How many to pick, and whether fewer will do.
phrases("quantity", {
    "<number>": lambda number: (number, False),
    "up to <number>": lambda number: (number, True),
    "any number of": (None, True),
})  # fmt: skip

# Among how many targets an amount is divided, and whether there may be none.
phrases("division", {"one or two": (2, False), "one , two , or three": (3, False), "any number of": (99, True)})
phrases("division", {"up to <digits>": lambda n: (n, True)})
phrases("targetable", {
    "<noun>": lambda noun: noun,
    "player*": ir.PLAYERS,
    "opponent*": ir.OPPONENTS,
    "player* (or|and/or) <noun>": lambda noun: _player_or(ir.PLAYERS, noun),
    "opponent or <noun>": lambda noun: _player_or(ir.OPPONENTS, noun),
    "<noun> (or|and/or) player*": lambda noun: group((noun, ir.PLAYERS)),
    "<noun> or opponent": lambda noun: group((noun, ir.OPPONENTS)),
    "opponent , <noun> , or <noun>": lambda one, other: group((ir.OPPONENTS, one, other)),
    "spell or <noun>": _spell_or,
    "<bare noun> , <bare noun> , or player": lambda one, other: group((one, other, ir.PLAYERS)),
    "<noun> or suspended card": lambda noun: noun,  # no card is ever suspended
    "<noun> or spell": lambda noun: group((noun, kind("spell", zone="stack"))) if not noun.controller else None,
    "<bare noun> , <bare noun> , <bare noun> , or <bare noun>": lambda *nouns: group(nouns),
    "<attachment> <noun>": lambda state, noun: None if noun.either else narrow(noun, kind(state)),
})  # fmt: skip

phrases("targets", {
    "[?another] target <targetable>": lambda other, of: another_target(of, other),
    "<quantity> [?other] target <targetable>": lambda size, other, of: another_target(of, other, *size),
    "any [?other] target": lambda other: another_target(ANY_TARGET, other),
    "another target": lambda: another_target(ANY_TARGET, True),
    "<quantity> targets": lambda size: target(ANY_TARGET, *size),
    "a second target <targetable>": lambda of: another_target(of, True),
    "any target of their choice": lambda: target(ANY_TARGET),
    "any target that isn't <description>": lambda what: target(
        restrict(ANY_TARGET, kind(tests=(ir.Not(ir.Is(ir.CANDIDATE, what)),)))
    ),
    "<quantity> target <noun> <total> [<qualifier>]": lambda size, noun, total, more: replace(
        target(qualify(noun, more or kind()), *size), total=total
    ),
    "one or two target <targetable>": lambda of: _one_or_more(of, 2),
    "one , two , or three target <targetable>": lambda of: _one_or_more(of, 3),
    "one or two targets": lambda: _one_or_more(ANY_TARGET, 2),
    "<quantity> target <noun> from a single graveyard":
        lambda size, noun: replace(target(qualify(noun, kind(zone="graveyard")), *size), total=_ONE_OWNER),
})  # fmt: skip

phrases("chosen", {
    "<quantity> <noun> [of (their|your) choice]": lambda size, noun: choose(noun, *size),
    "half the <plural> [of (their|your) choice] [<rounding>]": lambda noun, op: choose(
        noun, ir.Arithmetic(op, ir.Count(noun), 2) if op else Half(ir.Count(noun))
    ),
    "another <noun> [of their choice]": lambda noun: choose(narrow(noun, _ANOTHER)),
    "<quantity> of <pronoun>": lambda size, them: choose(kind(among=them), *size),
    "any number of <pronoun>": lambda them: choose(kind(among=them), None, True),
    "(a|an) <noun> or (a|an) <noun>": lambda one, other: _one_of(one, other),
    "another <bare noun> or (a|an) <bare noun>": lambda one, other: choose(group((narrow(one, _ANOTHER), other))),
    "<quantity> <noun> <total> [<qualifier>]": lambda size, noun, total, more: _adding_up(
        qualify(noun, more or kind()), size, total
    ),
    "<quantity> <noun> at random [<qualifier>]": lambda size, noun, more: replace(
        choose(qualify(noun, more or kind()), *size), at_random=True
    ),
    "<quantity> <noun> from a single graveyard":
        lambda size, noun: _adding_up(qualify(noun, kind(zone="graveyard")), size, _ONE_OWNER),
})  # fmt: skip


phrases("total", {
    "with total <stat> <bound>": lambda stat, bound: ir.Total(stat, *bound) if bound[0] in ("<=", ">=") else None,
    "with different names": ir.Total("name", "different"),
    "with different mana values": ir.Total("mana value", "different"),
    "with different powers": ir.Total("power", "different"),
    "that (each have|have) different names": ir.Total("name", "different"),
    "with different controllers": ir.Total("controller", "different"),
    "controlled by the same player": ir.Total("controller", "same"),
    "that share a creature type": ir.Total("creature type", "same"),
    "that share a land type": ir.Total("land type", "same"),
})  # fmt: skip


def _adding_up(noun: ir.Filter, size: tuple[ir.Amount | None, bool], total: ir.Total) -> ir.Choose | None:
    if total.op == "same" and size[0] == 1:
        return None  # it is the same as something else
    if total.op == ">=":
        return replace(choose(noun), total=total) if size[0] is None else None
    return replace(choose(noun, *size), total=total)


def _one_of(one: ir.Filter, other: ir.Filter) -> ir.Choose | None:
    # In "an Elf or a Goblin you control" the qualifier may cover both, so the two must agree or differ in zone.
    alike = (one.controller, one.owner, one.tests) == (other.controller, other.owner, other.tests)
    if one.zone is None and other.zone and "card" in one.words:
        one = replace(one, zone=other.zone, owner=other.owner)
        alike = one.tests == other.tests
    return choose(group((one, other))) if alike or (one.zone and one.zone != other.zone) else None


phrases("object", {
    "<definite>": lambda one: one,
    "[each of] <targets>": lambda targets: targets,
    "(all other cards|each other card|the other cards) (revealed|exiled) this way": REST,
    "(each|all|all the|every) <noun>": lambda noun: noun,
    "<chosen>": lambda chosen: chosen,
    "<plural>": lambda noun: noun,
    "the top [<number>] card* of <whose> library": lambda number, whose: ir.Top(number or 1, whose),
    "all but the bottom [<digits>] card* of <whose> library": lambda n, whose: ir.Top(
        ir.Arithmetic("-", ir.Count(cards_in("library", whose)), n or 1), whose
    ),
    "the top card": ir.Top(),
    "<whose> <private zone>": lambda whose, zone: cards_in(zone, whose),
    "(all|the|all the) cards (in|from) <whose> <private zone>": lambda whose, zone: cards_in(zone, whose),
    "all graveyards": cards_in("graveyard", None),
    "(the rest|the other|the rest of the cards)": REST,
    "(all other revealed cards|the rest of the revealed cards)": REST,
    "the bottom card of <whose> library": lambda whose: ir.Top(1, whose, bottom=True),
    "the top <bare noun> of your graveyard": lambda noun: ir.Newest(narrow(noun, kind(zone="graveyard", owner=ir.YOU))),
    "the <plural>": lambda noun: noun if noun.among == ir.LINKED else None,
    "all cards from all hands and graveyards": ir.Group((cards_in("hand", None), cards_in("graveyard", None))),
    "all opponents's graveyards": cards_in("graveyard", ir.OPPONENTS),
    "a number of cards from the top of your library equal to <amount>": ir.Top,
    "the chosen <noun>": lambda noun: narrow(noun, kind(among=Pronoun("revealed"))) if noun.controller else None,
    "all cards that aren't on the battlefield , spells , and permanents": kind(),
    "each <attachment> <noun>": lambda state, noun: narrow(noun, kind(state)),
})  # fmt: skip

phrases("attachment", {"enchanted": "enchanted", "equipped": "equipped"})

phrases("objects", {
    "<object>": lambda one: one,
    "<object> and <object>": lambda *members: _together(*members),
    "<object> , <object> , and <object>": lambda *members: _together(*members),
    "<targets> , <targets> , <targets> , and <targets>": lambda *members: group(members),
})  # fmt: skip


def _together(*members: ir.Subject) -> ir.Subject | None:
    first, last = members[0], members[-1]
    # "All Elves and all Goblins you control" leaves open whose Elves.
    if isinstance(first, ir.Filter) and isinstance(last, ir.Filter) and last.controller and not first.controller:
        return None
    if isinstance(first, ir.Filter) and isinstance(last, ir.Filter) and not (first.zone or first.among):
        # "Artifact cards and red creature cards in your hand"
        return group((*(restrict(one, kind(zone=last.zone, owner=last.owner)) for one in members[:-1]), last))
    if isinstance(first, ir.Ref) and isinstance(last, ir.Filter) and last.besides == OTHER:
        return group((*members[:-1], replace(last, besides=first)))
    if isinstance(first, ir.Target) and isinstance(last, ir.Filter) and last.besides == OTHER:
        members = (*members[:-1], replace(last, besides=group(members[:-1])))
    if isinstance(first, ir.Target | ir.Ref):  # "target creature and each Aura attached to it"
        return group(one if one == IT else swap(one, IT, first) for one in members)
    return group(members)


phrases("player", {
    "you": ir.YOU,
    "(each opponent|each other player|your opponents)": ir.OPPONENTS,
    "(each player|players|all players)": ir.PLAYERS,
    "(that player|the player|that opponent|that attacking player)": PLAYER,
    "target player": lambda: target(ir.PLAYERS),
    "target opponent": lambda: target(ir.OPPONENTS),
    "<quantity> target player* [each]": lambda size: target(ir.PLAYERS, *size),
    "<quantity> target opponent* [each]": lambda size: target(ir.OPPONENTS, *size),
    "[the] defending player": ir.DEFENDER,
    "the chosen (player|opponent)": ir.CHOSEN_PLAYER,
    "enchanted (player|opponent)": ir.HOST,
    "<possessor> controller*": ir.ControllerOf,
    "<possessor> owner*": ir.OwnerOf,
    "the controller of <object>": ir.ControllerOf,
    "the owner of <object>": ir.OwnerOf,
    "that player or that planeswalker's controller": ir.ControllerOf(Pronoun("that", permanents("planeswalker"))),
})  # fmt: skip

phrases("recipient", {
    "<player>": lambda player: player,
    "<objects>": lambda objects: objects,
    "itself": ACTOR,
    "<player> and <object>": lambda *members: group(members),
    "<object> and <player>": lambda *members: group(members),
    "<player> and <player>": lambda *members: group(members),
    "the player or planeswalker (it's|<self> is) attacking": ir.DEFENDER,
})  # fmt: skip

# Any one player, as the subject of an event or a test.
phrases("anyone", {
    "you": ir.YOU,
    "(an opponent|one or more opponents|one of your opponents|your opponents|another player)": ir.OPPONENTS,
    "(a player|one or more players|any player)": ir.PLAYERS,
    "(that player|the player|they)": PLAYER,
    "enchanted (player|opponent)": ir.HOST,
    "the chosen player": ir.CHOSEN_PLAYER,
    "defending player": ir.DEFENDER,
    "<possessor> controller": ir.ControllerOf,
})  # fmt: skip
