"""Reads instructions that let you play certain cards: how many, for how long, and on what terms."""

from dataclasses import replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import IT, Pronoun, at_least, holds, kind, narrow, none, require, step, trigger, unzoned
from loopfinder.oracle.grammar.casting import Statics, permit, until_next_turn
from loopfinder.oracle.grammar.riders import Rider, amend
from loopfinder.oracle.grammar.subjects import choose
from loopfinder.oracle.grammar.traits import lasting
from loopfinder.oracle.parser import phrases

_IN_A_GRAVEYARD = kind(zone="graveyard")


def _playing(nodes: tuple[ir.Node, ...]) -> tuple[ir.Node, ...]:
    """The easier payment is left out, which only loses options."""
    require(holds(nodes, ir.MayPlay, ir.Cast))
    return nodes


def _counted(plays: Statics) -> Statics:
    """A lasting permission with a limit ends as it is used."""
    require(all(isinstance(one, ir.MayPlay) and one.limit == 1 for one in plays))
    return plays


def _from_among(what: ir.Filter, cards: ir.Filter, lands: bool = False) -> ir.MayPlay:
    require(cards.zone == "graveyard" and cards.owner == ir.YOU and not what.among)
    return ir.MayPlay(narrow(unzoned(what), unzoned(cards)), ("graveyard",), lands=lands, limit=1)


def _if_yours(card: ir.Subject, plays: Statics | None) -> ir.Effects:
    """Only you ever play cards from exile."""
    return (ir.If(ir.Is(ir.OwnerOf(card), ir.YOU), until_next_turn(plays or ()) or ()),)


def _owner_may(verb: str, free: bool) -> ir.Effects:
    return _if_yours(IT, permit(ir.MayPlay(IT, lands=verb == "play"), None, {"cost": ()} if free else None))


def _plotted(card: ir.Subject) -> ir.Effects:
    """CR 702.170d."""
    require(isinstance(card, Pronoun))
    slowly = ir.During(ir.YOU, "main"), none(ir.Count(kind(zone="stack")))
    fresh = kind(zone="exile", among=card, tests=(at_least(ir.Marks("plotted this turn", ir.CANDIDATE)),))
    later = ir.All((none(ir.Count(fresh)), *slowly))
    play = ir.Lasting(ir.MayPlay(card, ("exile",), (), name="plot", condition=later), "forever")
    return ir.Mark("plotted this turn", card), ir.If(ir.Is(ir.OwnerOf(card), ir.YOU), (play,))


def _on_such_turns(condition: ir.Condition, plays: Statics) -> ir.Effects | None:
    require(all(isinstance(one, ir.MayPlay) and one.limit is None for one in plays))
    return until_next_turn(tuple(replace(one, condition=condition) for one in plays))


def _while(plays: Statics, lasts: ir.Condition) -> ir.Effects:
    match plays:
        case (ir.MayPlay(Pronoun() as card, limit=None) as play,):
            return (ir.Lasting(ir.While(card, replace(play, what=ir.EACH), lasts), "forever"),)
    return ()


def _cast_copies(free: bool) -> Rider:
    """A copy that is not cast vanishes, so each is made only as it is cast."""

    def cast(copy: ir.Copy) -> ir.Effect:
        require(not holds(copy.what, ir.Choose, ir.Target) and not copy.changes)
        one = ir.May((ir.Cast(ir.EACH, free, copy=True),))
        return ir.ForEach(copy.what, (one,) if copy.times == 1 else (ir.Repeat(copy.times, (one,)),))

    return amend(ir.Copy, cast)


def _dearer(symbols: tuple[str, ...]) -> Rider:
    return amend(ir.MayPlay, lambda play: replace(play, extra=(*play.extra, ir.PayMana(symbols))))


def _cast_now(spell: ir.Filter, place: ir.Filter) -> ir.Effects:
    require("spell" in spell.words and place.owner == ir.YOU)
    return (ir.Cast(choose(narrow(unzoned(spell), place))),)


phrases("those spells", {"(it|them|that spell|those spells|a spell this way|spells this way)": ""})
phrases("easier payment", {
    "mana of any type can be spent to cast <those spells>": "",
    "(you|they) may spend [colorless] mana as though it were mana of any (color|type) to cast <those spells>": "",
})  # fmt: skip
phrases("clauses", {"<timed clause> <and> <easier payment>": lambda effects, *_: _playing(effects)})
phrases("statics", {"<static> <and> <easier payment>": lambda statics, *_: _playing(statics)})
phrases("static rider", {"[if you cast a spell this way ,] <easier payment>": lambda _: _playing})
phrases("rider", {
    "you may cast [any number of] the copies [?without paying their mana costs]": _cast_copies,
    "(a|each) spell cast this way costs <symbols> more to cast": _dearer,
    "a spell cast by an opponent this way costs <symbols> more to cast": lambda _: _playing,
})  # fmt: skip
phrases("static rider", {
    "if you cast a spell this way , [you] pay life equal to (its|that spell's) mana value rather than (pay|paying) its"
    " mana cost": lambda: amend(
        ir.MayPlay, lambda play: replace(play, cost=(ir.LoseLife(ir.Stat("mana value", ir.CANDIDATE)),))
    ),
})  # fmt: skip

phrases("play verb", {"cast": "cast", "play": "play"})
phrases("playable", {
    "look at and play <definite>": lambda what: ir.MayPlay(what, lands=True),
    "<play verb> one of <pronoun>": lambda verb, cards: ir.MayPlay(cards, lands=verb == "play", limit=1),
    "play (a|an) <noun>": lambda cards: (
        ir.MayPlay(unzoned(cards), ("exile",), lands=True, limit=1) if cards.among == ir.LINKED else None
    ),
    "play lands and cast spells from among <pronoun>": lambda cards: ir.MayPlay(cards, lands=True),
    "play lands and cast spells from among cards <participle> this way":
        lambda verb: ir.MayPlay(Pronoun(verb), lands=True),
    "play a land or cast (a|an) <noun> from among <plural>":
        lambda spell, cards: _from_among(kind(either=(kind("land"), unzoned(spell))), cards, True),
})  # fmt: skip
phrases("permission", {
    "you may cast (a|an) <noun> <origins> <qualifier>": lambda spell, origins, more: (
        permit(ir.MayPlay(narrow(unzoned(spell), more), limit=1), origins, None)
        if "spell" in spell.words and not (more.zone or more.among or spell.among) else None
    ),
    "you may play a land from your graveyard or cast (a|an) <noun> from your graveyard": lambda spell: permit(
        ir.MayPlay(kind(either=(kind("land"), unzoned(spell))), lands=True, limit=1), ("graveyard",), None
    ),
})  # fmt: skip
phrases("long while", {
    "for as long as (those cards remain exiled|it's in your graveyard)": "your next turn",
    "until (the beginning of your next upkeep|end of combat on your next turn)": "your next turn",
})  # fmt: skip
phrases("such turn", {
    "you attacked with (a|an) <noun>": lambda what: at_least(ir.Tally(ir.On("attack", what, ir.YOU))),
    "you attacked with <self>": lambda _: at_least(ir.Marks("attacked this turn")),
})  # fmt: skip
phrases("clause", {
    "<duration> , <permission>": lambda until, plays: lasting(_counted(plays), until),
    "<permission> <duration>": lambda plays, until: lasting(_counted(plays), until),
    "<long while> , <permission>": lambda until, plays: until_next_turn(_counted(plays), until),
    "<long while> , its owner may <play verb> it [?without paying its mana cost]":
        lambda until, verb, free: _owner_may(verb, free) if until == "your next turn" else None,
    "its owner may <play verb> it until the end of their next turn": lambda verb: _owner_may(verb, False),
    "<permission> <while>": lambda plays, lasts: _while(plays, lasts) or None,
    "during any turn <such turn> , <permission>": _on_such_turns,
    "during your next turn , <permission>": lambda plays: (
        ir.Later(trigger(step("upkeep", ir.YOU), effects=lasting(plays, "end of turn"))),
    ),
    "<definite> becomes plotted": _plotted,
})  # fmt: skip
phrases("act", {
    "cast <definite> from your graveyard [?without paying its mana cost]": lambda card, free: (
        (ir.If(ir.Is(card, _IN_A_GRAVEYARD), (ir.Cast(card, free),)),) if card in (ir.SELF, IT) else None
    ),
    "cast (a|an) <noun> from <place>": _cast_now,
    "cast your commander from the command zone without paying its mana cost":
        lambda: (ir.Cast(choose(kind("commander", zone="command", owner=ir.YOU)), True),),
})  # fmt: skip
