"""Reads counts and tests of what has happened this turn, beyond the common ones."""

from dataclasses import replace

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import THEM, Pronoun, at_least, kind, narrow, none, permanents, require, sum_of, unzoned
from loopfinder.oracle.parser import phrases
from loopfinder.oracle.pronouns import Resolved

On = ir.On
_CONTROLLED = "controlled as it was cast"  # `rewording` adds a line that leaves this mark
_UNSPOKEN = Resolved(ir.SELF)  # the source, which a later "it" does not mean


def _plain(what: ir.Filter) -> ir.Filter:
    """A tally knows no particular object."""
    require(not what.besides and not what.tests and not what.among)
    return what


def _marked(one: ir.Subject, name: str) -> ir.Condition:
    return at_least(ir.Marks(name, one))


def _others_cast(spell: ir.Filter, who: ir.Subject | None) -> ir.Amount:
    """The tally has counted the source too, if that fits and was cast this turn."""
    require("spell" in spell.words)
    what = _plain(unzoned(spell))
    lately = ir.AnyOf((ir.Is(ir.CANDIDATE, kind("spell")), _marked(ir.CANDIDATE, "entered this turn")))
    itself = narrow(what, kind(among=ir.SELF, tests=(_marked(ir.CANDIDATE, "cast"), lately)))
    return ir.Arithmetic("-", ir.Tally(On("cast", what, who)), ir.Count(itself))


def _another_died(what: ir.Filter, yours: bool) -> ir.Condition:
    """The tally may have counted the source too, if that has died."""
    what = narrow(_plain(what), kind(controller=ir.YOU if yours else None))
    itself = narrow(replace(what, zone=None), kind(among=Pronoun("alone")))
    died = ir.Arithmetic("*", ir.Count(itself), ir.PerPlayer(ir.YOU, ir.Not(ir.Is(_UNSPOKEN, permanents()))))
    return ir.Compare(ir.Tally(On("move", what, origin="battlefield", to="graveyard")), ">", died)


def _card_types(on: ir.On) -> ir.Amount:
    assert isinstance(on.what, ir.Filter)
    tallies = [ir.Tally(replace(on, what=narrow(on.what, kind(word)))) for word in sorted(vocabulary.CARD_TYPES)]
    return sum_of(ir.Arithmetic("min", tally, 1) for tally in tallies)


def _put_in_your_graveyard(*origins: ir.Zone) -> ir.Amount:
    cards = kind("card", owner=ir.YOU)
    return sum_of(ir.Tally(On("move", cards, origin=zone, to="graveyard")) for zone in origins)


def _came_from(one: ir.Subject, zone: str) -> ir.Condition:
    return ir.AnyOf((_marked(one, f"entered from {zone}"), _marked(one, f"cast from {zone}")))


def _colors_spent(colors: tuple[str, ...], spell: ir.Subject) -> ir.Condition | None:
    different = len(set(colors)) == len(colors) > 1 and "C" not in colors
    return ir.All(tuple(_marked(spell, f"spent {color}") for color in colors)) if different else None


_AS_CAST = ir.All((_marked(_UNSPOKEN, "cast"), _marked(_UNSPOKEN, _CONTROLLED)))

phrases("counted", {
    "other <noun> cast this turn": lambda spell: _others_cast(spell, None),
    "spell you've cast this turn other than the first":
        ir.Arithmetic("max", ir.Arithmetic("-", ir.Tally(On("cast", who=ir.YOU)), 1), 0),
    "card type* among spells you've cast this turn": lambda: _card_types(On("cast", kind(), ir.YOU)),
    "card type* among permanents you've sacrificed this turn": lambda: _card_types(On("sacrifice", kind(), ir.YOU)),
    "<counter> counter* you've put on <bare plural> under your control this turn": lambda counter, on: ir.Tally(
        On("counters", replace(on, controller=ir.YOU), ir.YOU, detail=(counter,))
    ),
    "cards <known player> discarded this turn": lambda who: ir.Tally(On("discard", who=who)),
    "cards that were put into your graveyard from your hand or library this turn":
        lambda: _put_in_your_graveyard("hand", "library"),
    "creature* <definite> devoured": lambda one: ir.Marks("devoured", one),
})  # fmt: skip
phrases("term", {
    "the total amount of noncombat damage dealt to your opponents this turn":
        ir.Tally(On("damage", ir.OPPONENTS, detail=("noncombat",))),
    "the damage [already] dealt to <known player> this turn": lambda who: ir.Tally(On("damage", ir.PLAYERS, who)),
})  # fmt: skip
phrases("fact", {
    "you've cast another <noun> this turn": lambda spell: at_least(_others_cast(spell, ir.YOU)),
    "another <noun> died [?under your control] this turn": _another_died,
    "(a|an) <counter> counter was put on (a|an) <bare noun> under your control this turn": lambda counter, on: at_least(
        ir.Tally(On("counters", replace(on, controller=ir.YOU), detail=(counter,)))
    ),
    "(a|an) <any player> was dealt <damage> by (a|an) <noun> this turn":
        lambda who, combat, source: at_least(ir.Tally(On("damage", who, source=_plain(source), detail=combat))),
    "<self> dealt damage to an opponent this turn":
        lambda _: at_least(ir.Marks("was dealt damage this turn", ir.OPPONENTS, ir.SELF)),
    "(a|an) <noun> entered the battlefield under an opponent's control this turn":
        lambda what: at_least(ir.Tally(On("move", _plain(what), ir.OPPONENTS, to="battlefield"))),
    "<self> or another <bare noun> entered the battlefield under your control this turn": lambda _, what: ir.AnyOf((
        _marked(ir.SELF, "entered this turn"), at_least(ir.Tally(On("move", what, ir.YOU, to="battlefield")))
    )),
    "a permanent was put into your hand from the battlefield this turn":
        at_least(ir.Tally(On("move", kind(owner=ir.YOU), origin="battlefield", to="hand"))),
    "<digits> or more cards were put into your graveyard from anywhere other than the battlefield this turn":
        lambda n: at_least(_put_in_your_graveyard("hand", "library", "stack", "exile", "command"), n),
    "you didn't play a card from exile this turn": ir.All((
        none(ir.Tally(On("cast", kind("card"), ir.YOU, origin="exile"))),
        none(ir.Tally(On("play land", who=ir.YOU, origin="exile"))),
    )),
    "you've played a land this turn": at_least(ir.Tally(On("play land", who=ir.YOU))),
    "this is the first or second time this ability has resolved this turn": ir.Compare(ir.RESOLVED, "<=", 2),
    "it's the first combat phase of your turn":
        ir.All((ir.During(ir.YOU), ir.Compare(ir.Tally(On("step", detail=("beginning of combat",))), "==", 1))),
    "<definite> entered under your control": lambda one: ir.Is(one, permanents(controller=ir.YOU)),
    "<definite> entered from your library or was cast from your library":
        lambda one: ir.All((_came_from(one, "library"), ir.Is(ir.OwnerOf(one), ir.YOU))),
    "one or more of them entered from a graveyard or was cast from a graveyard": _came_from(THEM, "graveyard"),
    "none of them were cast or no mana was spent to cast them": none(ir.Stat("mana spent", THEM)),
    "<made> was spent to cast <definite>": _colors_spent,
    "you controlled <some> as you cast this spell": lambda _: _AS_CAST,
    "you revealed (a|an) <bare noun> or controlled <some> as you cast this spell":
        lambda *_: ir.AnyOf((_marked(_UNSPOKEN, "additional"), _AS_CAST)),
})  # fmt: skip
phrases("static", {
    "as an additional cost to cast <self> , note whether <fact>":
        lambda _, fact: (ir.Extra((ir.If(fact, (ir.Mark(_CONTROLLED),)),)),),
})  # fmt: skip
