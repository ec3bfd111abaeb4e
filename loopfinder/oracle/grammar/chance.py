"""Reads coins, dice, clashes, votes and choices at random, and the words that ask what came of them."""

from collections.abc import Iterator
from dataclasses import replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import ACTOR, Result, at_least, kind, none, require, restrict
from loopfinder.oracle.grammar.subjects import choose
from loopfinder.oracle.parser import Parser, Reading, phrases, scanner

_WINS, ROLL, _CLASH = Result("flips won"), Result("roll"), Result("clash")
_HALF = ir.Arithmetic("/down", ir.VOTES, 2)
_HALF_UP = ir.Arithmetic("/up", ir.VOTES, 2)
_DICE = {f"d{sides}": sides for sides in (4, 6, 8, 10, 12, 20)} | {"four-sided die": 4, "six-sided die": 6}


@scanner("ballot")
def _ballot(parser: Parser, at: int) -> Iterator[Reading]:
    if parser.tokens[at].isalpha():
        yield at + 1, parser.tokens[at]


def _at_random(chosen: ir.Choose) -> ir.Choose:
    return replace(chosen, at_random=True)


def _seek(wanted: ir.Choose) -> ir.Effects:
    require(isinstance(wanted.of, ir.Filter) and "card" in wanted.of.words and not wanted.of.among)
    return (ir.Move(_at_random(replace(wanted, of=restrict(wanted.of, kind(zone="library", owner=ACTOR)))), "hand"),)


phrases("die", _DICE)
phrases("act", {
    "flip (a coin|<number> coins)": lambda n=1: (ir.Flip(n),),
    "flip a coin until you lose a flip": (ir.Flip(None),),
    "roll a <die>": lambda sides: (ir.Roll(sides),),
    "clash with an opponent": (ir.Clash(),),
    "seek* <chosen>": _seek,
    "choose an opponent at random": (ir.Select(ir.Choose(ir.OPPONENTS, at_random=True)),),
    "choose a player at random": (ir.Select(ir.Choose(ir.PLAYERS, at_random=True)),),
})  # fmt: skip
phrases("clause", {
    "starting with you , each player votes for <ballot> or <ballot>": lambda *words: (ir.Vote(words),),
})  # fmt: skip

phrases("chosen", {
    "a random <noun>": lambda noun: _at_random(choose(noun)) if noun.zone or noun.among else None,
    "<quantity> <noun> chosen at random": lambda size, noun: _at_random(choose(noun, *size)),
    "<quantity> of <pronoun> [chosen] at random": lambda size, them: _at_random(choose(kind(among=them), *size)),
})  # fmt: skip
phrases("recipient", {"an opponent chosen at random": ir.Choose(ir.OPPONENTS, at_random=True)})

phrases("fact", {
    "you win the flip": at_least(_WINS),
    "you lose the flip": none(_WINS),
    "you (win|won)": at_least(_CLASH),
    "you roll (a|an) <bound>": lambda bound: ir.Compare(ROLL, *bound),
    "<ballot> gets more votes": lambda word: ir.Compare(Result(word), ">", _HALF),
    "<ballot> gets more votes or the vote is tied": lambda word: at_least(Result(word), _HALF_UP),
})  # fmt: skip
phrases("term", {"(the|that) result": ROLL})
phrases("counted", {"flip* you (win|won)": _WINS, "<ballot> vote*": Result})
