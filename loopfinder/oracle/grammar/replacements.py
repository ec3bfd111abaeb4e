"""Reads replacement and prevention effects (CR 614, 615)."""

from dataclasses import replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import ACTOR, ThatMuch, group, holds, kind, narrow, require, swap
from loopfinder.oracle.grammar.events import with_origin
from loopfinder.oracle.parser import phrases

On = ir.On
Statics = tuple[ir.Static, ...]
Factor = tuple[int, ir.Amount]  # times, plus


def _scale(on: ir.On, factor: Factor, effects_only: bool = False) -> Statics:
    return (ir.Scale(on, *factor, effects_only),)


def _counters(counter: str | None, on: ir.Subject, who: ir.Subject | None = None) -> ir.On:
    return On("counters", on, who, detail=(counter,) if counter else ())


def _more_tokens(on: ir.On, tokens: ir.Create) -> Statics:
    require(isinstance(tokens.token, ir.Face) and not tokens.changes and not tokens.tapped)
    assert isinstance(tokens.token, ir.Face)
    return (ir.MoreTokens(on, (tokens.token,), swap(tokens.count, ThatMuch(), ir.THAT_MUCH)),)


def _other_tokens(on: ir.On, tokens: ir.Create, optional: bool) -> ir.MoreTokens:
    require(isinstance(tokens.token, ir.Face) and not tokens.changes)
    assert isinstance(tokens.token, ir.Face)
    return ir.MoreTokens(on, (tokens.token,), instead=True, optional=optional)


def points(n: ir.Amount, to: ir.Subject, instead: ir.Subject | None = None) -> ir.Effects:
    """Give a shield for each point, so that each is either there or used up."""
    require(not holds((to, instead), ir.Choose) and not isinstance(to, ir.Filter))
    shield = ir.Lasting(ir.Shield(On("damage", to), instead, covers="next point"))
    return (shield,) if n == 1 else (ir.Repeat(n, (shield,)),)


def _next_from_chosen_source(to: ir.Subject, instead: ir.Subject | None) -> ir.Effects:
    shield = ir.Shield(On("damage", to, source=ir.IT), instead, covers="next time")
    return ir.Select(ir.Choose(ir.Filter())), ir.Lasting(shield)


def _next_from_one_like(source: ir.Filter, to: ir.Subject) -> ir.Effects:
    """CR 609.7b: the source has to fit still, as it deals the damage."""
    shield = ir.Shield(
        On("damage", to, source=narrow(replace(source, zone=None), kind(among=ir.IT))), covers="next time"
    )
    return ir.Select(ir.Choose(replace(source, zone="battlefield"))), ir.Lasting(shield)


def _to_graveyard(what: tuple[ir.Subject, bool], whose: ir.Subject, origin: ir.Zone | None) -> ir.On:
    subject = what[0]
    if whose != ir.PLAYERS and isinstance(subject, ir.Filter):
        subject = narrow(subject, kind(owner=whose))
    return with_origin(On("move", subject, origin=origin, to="graveyard"))


def _instead(on: ir.On, effects: ir.Effects, optional: bool = False) -> Statics | None:
    return None if holds(effects, ir.Target) or holds(effects[:1], ir.May) else (ir.Instead(on, effects, optional),)


def _prevent(combat: tuple[str, ...], to: ir.Subject | None, source: ir.Subject | None) -> Statics:
    return (ir.Scale(On("damage", to, source=source, detail=combat), times=0),)


phrases("factor", {
    "(twice|double) (that many|that much|that)": (2, 0),
    "(three times|triple) (that many|that much|that)": (3, 0),
    "(that many|that much) plus <digits>": lambda n: (1, n),
})  # fmt: skip

phrases("creating", {
    "an effect would create one or more <noun> under your control": lambda what: On("create", what, ir.YOU),
    "one or more <noun> would be created under your control": lambda what: On("create", what, ir.YOU),
    "one or more <noun> would be created": lambda what: On("create", what),
    "you would create one or more <noun>": lambda what: On("create", what, ir.YOU),
})  # fmt: skip

phrases("placing", {
    "one or more [<counter>] counters would be put on <victim>": lambda counter, on: _counters(counter, on[0]),
    "you would put one or more [<counter>] counters on <victim>": lambda counter, on: _counters(counter, on[0], ir.YOU),
})  # fmt: skip

phrases("placed", {
    "<factor> [<counter>] counters are put on (it|that <bare noun>)": lambda factor, *_: factor,
    "<factor> of each of those kinds of counters are put on (it|that <bare noun>)": lambda factor, *_: factor,
    "[it] put* <factor> (of those|of each of those kinds of|<counter>) counters on (it|that <bare noun> [or player])":
        lambda factor, *_: factor,
    "that many <counter> counters minus one are put on it": (1, -1),
})  # fmt: skip

phrases("harmed", {
    "<victim>": lambda victim: victim[0],
    "an opponent or a permanent an opponent controls": group((ir.OPPONENTS, ir.Filter(controller=ir.OPPONENTS))),
})  # fmt: skip

phrases("hitting", {
    "<damage> would be dealt to <victim>": lambda combat, to: On("damage", to[0], detail=combat),
    "<watched> would deal <damage> to <victim>": lambda source, combat, to: On(
        "damage", to[0], source=source[0], detail=combat
    ),
    "<watched> would be dealt <damage>": lambda to, combat: On("damage", to[0], detail=combat),
})  # fmt: skip

phrases("leaving", {
    "<watched> would die": lambda what: On("move", what[0], origin="battlefield", to="graveyard"),
    "<watched> would be put into <graveyard> [from anywhere]": lambda what, whose: _to_graveyard(what, whose, None),
    "<watched> would be put into <graveyard> from the battlefield": lambda what, whose: _to_graveyard(
        what, whose, "battlefield"
    ),
    "a card or token would be put into <graveyard> from anywhere":
        lambda whose: _to_graveyard((kind(), False), whose, None),
    "<watched> would leave the battlefield": lambda what: On("move", what[0], origin="battlefield"),
})  # fmt: skip

phrases("elsewhere", {
    "exile (it|that card|that creature)": ("exile",),
    "[reveal <self> and] shuffle it into its owner's library": ("library", "shuffled"),
    "put it on top of its owner's library": ("library", "top"),
    "put it on the bottom of its owner's library": ("library", "bottom"),
    "return it to its owner's hand": ("hand",),
    "that card is revealed and put on the bottom of that player's library": ("library", "bottom"),
    "exile (it|that card) with <counters> on it": lambda counters: (
        "exile", "top", tuple(replace(one, on=ir.THAT) for one in counters)
    ),
    "exile (it|that card|that creature) and <clauses>": lambda effects: ("exile", "top", effects),
})  # fmt: skip

phrases("diversion", {
    "if <leaving> , <elsewhere> instead [of putting it anywhere else]": lambda on, to: ir.Divert(on, *to),
    "if <leaving> , instead <elsewhere>": lambda on, to: ir.Divert(on, *to),
})  # fmt: skip

phrases("static", {
    "if <creating> , (it creates <factor> of those tokens|<factor> of those tokens are created) instead": _scale,
    "if <creating> , those tokens plus <extra tokens> are created instead": _more_tokens,
    "if <creating> , instead create those tokens plus <extra tokens>": _more_tokens,
    "if <creating> , create those tokens plus <extra tokens> instead": _more_tokens,
    "if you would create a <predefined> , <predefined> , or <predefined> token , instead create one of each":
        lambda *faces: (
            ir.MoreTokens(
                On("create", kind(either=tuple(kind(face.name.lower()) for face in faces)), ir.YOU), faces, instead=True
            ),
        ),
    "if <placing> , <placed> instead": _scale,
    "if an effect would put one or more [<counter>] counters on <victim> , <placed> instead":
        lambda counter, on, factor: _scale(_counters(counter, on[0]), factor, effects_only=True),
    "if <creating> , that many <token> are created instead": lambda on, token: (_other_tokens(on, token, False),),
    "if <creating> , you may instead create that many <token> or that many <token>": lambda on, *tokens: tuple(
        _other_tokens(on, token, True) for token in tokens
    ),
    "if <anyone> would gain life , (you gain|that player gains) <factor> life instead": lambda who, factor: _scale(
        On("gain life", who=who), factor
    ),
    "if you would gain life , you gain that much life plus <digits> instead": lambda n: _scale(
        On("gain life", who=ir.YOU), (1, n)
    ),
    "if an opponent would lose life during your turn , they lose twice that much life instead": (
        ir.Scale(On("lose life", who=ir.OPPONENTS), 2, condition=ir.During(ir.YOU)),
    ),
    "if <anyone> would mill one or more cards , they mill <factor> cards instead": lambda who, factor: _scale(
        On("mill", who=who), factor
    ),
    "if <anyone> would mill one or more cards , they mill that many cards plus <digits> instead":
        lambda who, n: _scale(On("mill", who=who), (1, n)),
    "if <damage> would be dealt to you , <instructions> instead": lambda combat, effects: (
        ir.Shield(On("damage", ir.YOU, detail=combat), then=effects),
    ),
    "double all damage that <plural> would deal": lambda sources: _scale(On("damage", source=sources), (2, 0)),
    "if you would get one or more {e} , you get <factor> {e} instead": lambda factor: _scale(
        _counters("energy", ir.YOU), factor
    ),
    "if you would scry a number of cards , <instructions> instead": lambda effects: _instead(
        On("action", who=ir.YOU, detail=("scry",)), swap(effects, ThatMuch(), ir.THAT_MUCH)
    ),
    "if you would proliferate , proliferate twice instead": _scale(
        On("action", who=ir.YOU, detail=("proliferate",)), (2, 0)
    ),
    "if you would draw a card , draw two cards instead": _scale(On("draw", who=ir.YOU), (2, 0)),
    "if you tap <watched> for mana , it produces twice as much of that mana instead": lambda what: _scale(
        On("mana", what[0], ir.YOU), (2, 0)
    ),
    "if you tap <watched> for mana , it produces three times as much of that mana instead": lambda what: _scale(
        On("mana", what[0], ir.YOU), (3, 0)
    ),
    "if <watched> would deal <damage> [to <harmed>] , (it|that source) deals <factor> damage"
    " [to that (permanent or player|player or permanent|player|creature)] instead":
        lambda source, combat, to, factor: _scale(On("damage", to, source=source[0], detail=combat), factor),
    "if <watched> would deal <damage> [to <harmed>] , it deals that much damage plus <digits>"
    " [to that (permanent or player|player or permanent|player)] instead":
        lambda source, combat, to, n: _scale(On("damage", to, source=source[0], detail=combat), (1, n)),
    "<diversion>": lambda divert: (divert,),
    "if <anyone> would draw a card , (<instructions> instead|instead <instructions>)": lambda who, effects: _instead(
        On("draw", who=who), effects
    ),
    "if you would draw a card , you may <do list> instead": lambda effects: _instead(
        On("draw", who=ir.YOU), swap(effects, ACTOR, ir.YOU), True
    ),
    "if you would draw a card while <condition> , (<instructions> instead|instead <instructions>)":
        lambda condition, effects: (
        ir.Instead(On("draw", who=ir.YOU), effects, condition=condition),
    ),
    "if <anyone> would gain life , <instructions> instead":
        lambda who, effects: _instead(On("gain life", who=who), effects),
    "all <damage> that would be dealt to <recipient> [by <objects>] is dealt to <definite> instead":
        lambda combat, to, source, other: (ir.Shield(On("damage", to, source=source, detail=combat), other),),
    "prevent all <damage> that would be dealt [to <recipient>] [by <objects>]": _prevent,
    "prevent all <damage> that would be dealt to and dealt by <object>": lambda combat, what: (
        _prevent(combat, what, None) + _prevent(combat, None, what)
    ),
    "if you would draw a card except the first one you draw in each of your draw steps , draw two cards instead": (
        ir.Scale(On("draw", who=ir.YOU), 2, condition=ir.Not(ir.During(ir.YOU, "draw"))),
    ),
    "if an opponent would draw a card except the first one they draw in each of their draw steps , instead"
    " <instructions>":
        lambda effects: (
            ir.Instead(On("draw", who=ir.OPPONENTS), effects, condition=ir.Not(ir.During(ir.THAT_PLAYER, "draw"))),
        ),
    "if you would copy a spell one or more times , instead copy it that many times plus an additional time": _scale(
        On("copy", kind("spell"), ir.YOU), (1, 1)
    ),
    "if you would get one or more counters , you get <factor> of each of those kinds of counters instead":
        lambda factor: _scale(_counters(None, ir.YOU), factor),
    "if <hitting> [while <condition>] , prevent that damage [(and|,) <instructions>]": lambda on, condition, effects: (
        ir.Shield(on, then=effects or (), condition=condition),
    ),
    "if <hitting> , prevent all but 1 of that damage": lambda on: (ir.Shield(on, covers="all but one"),),
    "if <hitting> , prevent half that damage , rounded up": lambda on: (ir.Shield(on, covers="half"),),
    "if <hitting> , prevent <digits> of that damage": lambda on, n: _scale(on, (1, -n)),
    "if <damage> would be dealt to <victim> , put that many <counter> counters on it instead":
        lambda combat, to, counter: (
            ir.Shield(On("damage", to[0], detail=combat), then=(ir.AddCounters(counter, ir.THAT_MUCH, ir.THAT),)),
        ),
    "if an opponent would put one or more counters on a permanent or player , they put half <anything>": (
        ir.Rule("opponents only", detail="counters"),
    ),
    "if <anyone> would gain life , that player gains no life instead":
        lambda who: _scale(On("gain life", who=who), (0, 0)),
    "if (a|an) <noun> would enter and it wasn't cast , exile it instead": lambda what: tuple(
        ir.Divert(On("move", what, origin=zone, to="battlefield"), "exile")
        for zone in ("graveyard", "hand", "library", "exile", "command")
    ) if "token" in what.without else None,
    "if you would lose the game , instead <instructions>":
        lambda effects: _instead(On("lose game", who=ir.YOU), effects),
    "if you would gain life while <condition> , you gain <factor> life instead": lambda condition, factor: (
        ir.Scale(On("gain life", who=ir.YOU), *factor, condition=condition),
    ),
    "if you would create (a|an) <bare noun> , create (a|an) <token> instead":
        lambda what, token: (_other_tokens(On("create", what, ir.YOU), token, False),),
    "if <hitting> , (<instructions> instead|instead <instructions>)": lambda on, effects: (
        None if holds(effects, ir.Damage, ir.May, ir.Target) else (ir.Shield(on, then=effects),)
    ),
    "if <hitting> , it deals that much damage minus <digits> to that (creature|permanent or player) instead":
        lambda on, n: _scale(on, (1, -n)),
    "if <hitting> , prevent x of that damage": lambda on: _scale(on, (1, ir.Arithmetic("*", -1, ir.X))),
    "if <watched> would deal <damage> [to <harmed>] , (it deals that much damage plus x instead|instead it deals that"
    " much damage plus x)":
        lambda source, combat, to: _scale(On("damage", to, source=source[0], detail=combat), (1, ir.X)),
    "prevent all <damage> [that] <objects> would deal [to <recipient>]":
        lambda combat, source, to: _prevent(combat, to, source),
    "all <damage> that would be dealt to enchanted creature is dealt to its controller instead":
        lambda combat: (ir.Shield(On("damage", ir.HOST, detail=combat), ir.ControllerOf(ir.HOST)),),
})  # fmt: skip

phrases("extra tokens", {"<tokens>": lambda tokens: tokens, "an additional <token>": lambda token: token})

phrases("clause", {
    "if <definite> would die this turn , exile it instead": lambda what: (
        ir.Lasting(ir.Divert(On("move", what, origin="battlefield", to="graveyard"), "exile")),
    ),
    "if <definite> would leave the battlefield , exile it instead [of putting it anywhere else]": lambda what: (
        ir.Lasting(ir.Divert(On("move", what, origin="battlefield"), "exile"), "forever"),
    ),
    "prevent all <damage> that would be dealt this turn by <objects>": lambda combat, source: (
        ir.Lasting(_prevent(combat, None, source)[0]),
    ),
    "prevent the next <number> damage that would be dealt to <recipient> this turn": points,
    "the next <number> damage that would be dealt to <recipient> this turn is dealt to <recipient> instead": points,
    "the next time a source of your choice would deal damage to <recipient> this turn , prevent that damage":
        lambda to: _next_from_chosen_source(to, None),
    "the next time a source of your choice would deal damage to <recipient> this turn , that damage is dealt to"
    " <recipient> instead": _next_from_chosen_source,
    # The source that is chosen is one that deals no damage.
    "the next time a source of your choice would deal damage to you this turn , prevent half that damage <rounding>":
        lambda _: (),
    "the next time <hitting> this turn , (prevent that damage|it deals that damage to <recipient> instead)":
        lambda on, to=None: (ir.Lasting(ir.Shield(on, to, covers="next time")),),
    "if <hitting> this turn , prevent that damage [and <instructions>]": lambda on, effects: (
        ir.Lasting(ir.Shield(on, then=effects or ())),
    ),
    "all <damage> that would be dealt to <recipient> this turn is dealt to <recipient> instead":
        lambda combat, to, other: (ir.Lasting(ir.Shield(On("damage", to, detail=combat), other)),),
    "the next time you would draw a card this turn , <instructions> instead": lambda effects: (
        None if holds(effects, ir.Target) else (ir.Lasting(ir.Instead(On("draw", who=ir.YOU), effects, once=True)),)
    ),
    "if (a|any) <noun> would deal <damage> [to <harmed>] this turn , it deals <factor> damage"
    " [to that (permanent or player|player or permanent)] instead": lambda source, combat, to, factor: (
        ir.Lasting(ir.Scale(On("damage", to, source=source, detail=combat), *factor)),
    ),
    "if <leaving> this turn , exile (it|that card) instead": lambda on: (ir.Lasting(ir.Divert(on, "exile")),),
    "prevent all <damage> that would be dealt this turn to <recipient> [by <objects>]":
        lambda combat, to, source: (ir.Lasting(_prevent(combat, to, source)[0]),),
    "prevent all <damage> that would be dealt to <recipient> this turn by <objects>":
        lambda combat, to, source: (ir.Lasting(_prevent(combat, to, source)[0]),),
    "prevent the next <number> damage that would be dealt this turn to <recipient>": points,
    "the next time (a|an) <noun> of your choice would deal damage to <recipient> this turn , prevent that damage":
        _next_from_one_like,
})  # fmt: skip
