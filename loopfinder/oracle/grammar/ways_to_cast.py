"""Reads the keywords that change how a card is cast, where plain rules text cannot say what they do."""

from dataclasses import replace
from functools import partial

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import at_least, kind, none, permanents, step, trigger
from loopfinder.oracle.parser import phrases
from loopfinder.oracle.scope import Scope

NAMES = (
    "awaken", "cleave", "disturb", "foretell", "freerunning", "gift", "harmonize", "miracle", "more than meets the eye",
    "overload", "plot", "prowl", "sneak", "splice", "suspend",
)  # fmt: skip
OF_ITS_TYPES = kind("of its creature types", controller=ir.YOU)  # the compiler says which those are
TRANSFORMED = ("disturb", "converted")  # the compiler moves these ways to the back face
_EMPTY_STACK = none(ir.Count(kind(zone="stack")))
_IN_EXILE = ir.Is(ir.SELF, kind(zone="exile"))


def _paid(cost: ir.Effects) -> ir.Effects:
    return Scope().cost(cost)


def _way(name: str, cost: ir.Effects, *origins: ir.Zone, when: ir.Condition | None = None) -> ir.MayPlay:
    return ir.MayPlay(ir.SELF, origins, _paid(cost), name=name, condition=when)


def _set_aside(name: str, mark: str, cost: ir.Effects, when: ir.Condition) -> ir.Activated:
    """Give the special action that exiles a card until a later turn."""
    effects = ir.Move(ir.SELF, "exile", mark=mark), ir.Mark(f"{mark} this turn")
    return ir.Activated(
        cost, effects, zone="hand", condition=when, keyword=name, special=True, text=f"{name.title()} it."
    )


def _since_an_earlier_turn(mark: str) -> ir.Condition:
    return ir.All((at_least(ir.Marks(mark)), none(ir.Marks(f"{mark} this turn"))))


def _foretell(cost: ir.Effects) -> ir.Abilities:
    """Give the abilities of foretell (CR 702.143a)."""
    exiling = _set_aside("foretell", "foretold", (ir.PayMana(("2",)),), ir.During(ir.YOU))
    return ir.Keyword("foretell"), exiling, _way("foretell", cost, "exile", when=_since_an_earlier_turn("foretold"))


def _plot(cost: ir.Effects) -> ir.Abilities:
    """Give the abilities of plot (CR 702.170)."""
    slowly = ir.All((ir.During(ir.YOU, "main"), _EMPTY_STACK))
    later = ir.All((_since_an_earlier_turn("plotted"), slowly))
    return ir.Keyword("plot"), _set_aside("plot", "plotted", _paid(cost), slowly), _way("plot", (), "exile", when=later)


def _suspend(time: int, cost: ir.Effects) -> ir.Abilities:
    """Give the abilities of suspend (CR 702.62a)."""
    exiling = (ir.Move(ir.SELF, "exile", counters=(ir.AddCounters("time", time),)),)
    waiting = ir.All((_IN_EXILE, at_least(ir.Counters("time"))))
    hasty = ir.Lasting(ir.Modify(ir.SELF, (ir.Gains((ir.Keyword("haste"),)),)), "forever")
    casting = ir.May((ir.Cast(ir.SELF, free=True), ir.If(ir.Is(ir.SELF, kind("creature")), (hasty,))))
    last = ir.On("remove counters", ir.SELF, detail=("time",))
    return (
        ir.Keyword("suspend"),
        ir.Activated(_paid(cost), exiling, zone="hand", keyword="suspend", special=True, text="Suspend it."),
        trigger(step("upkeep", ir.YOU), effects=(ir.RemoveCounters("time"),), condition=waiting, zone="exile"),
        trigger(last, effects=(casting,), provided=none(ir.Counters("time")), condition=_IN_EXILE, zone="exile"),
    )


def _miracle(cost: ir.Effects) -> ir.Abilities:
    """Give the abilities of miracle (CR 702.94a)."""
    first = ir.Compare(ir.Tally(ir.On("draw", who=ir.YOU)), "==", 1)
    casting = (ir.May((ir.Cast(ir.SELF, price=_paid(cost)),)),)
    drawn = ir.On("draw", ir.SELF, ir.YOU)
    return ir.Keyword("miracle"), trigger(drawn, effects=casting, provided=first, limit=1, zone="hand")


def _harmonize(cost: ir.Effects) -> ir.Abilities:
    """Give the abilities of harmonize (CR 702.180a)."""
    tapping = (ir.Tap(ir.Choose(permanents("creature", "untapped", controller=ir.YOU))),)
    power = ir.Arithmetic("max", ir.Stat("power", ir.PAID), 0)
    return (
        ir.Keyword("harmonize"),
        ir.MayPlay(ir.SELF, ("graveyard",), _paid(cost), then_exile=True, name="harmonize"),
        ir.Discount(ir.On("cast", ir.SELF), power, price=tapping, condition=at_least(ir.Marks("harmonize"))),
    )


def _sneak(cost: ir.Effects) -> ir.Abilities:
    """Give the abilities of sneak (CR 702.190a). Nobody blocks, so that step is the end of the one before it."""
    back = ir.Move(ir.Choose(permanents("creature", "attacking", controller=ir.YOU)), "hand")
    unblocked = ir.All((ir.During(ir.YOU, "declare attackers"), _EMPTY_STACK))
    way = ir.MayPlay(ir.SELF, cost=(*_paid(cost), back), flash=True, name="sneak", condition=unblocked)
    return ir.Keyword("sneak"), way


def _after_a_hit(name: str, source: ir.Filter, cost: ir.Effects) -> ir.Abilities:
    """Give the abilities of prowl or freerunning (CR 702.76a, 702.173a)."""
    hit = at_least(ir.Tally(ir.On("damage", ir.PLAYERS, source=source, detail=("combat",))))
    return ir.Keyword(name), _way(name, cost, when=hit)


def _reworded(name: str, cost: ir.Effects) -> ir.Abilities:
    """The compiler gives it its instructions."""
    return ir.Keyword(name), ir.Guise(name, _paid(cost), text=name.title())


def _splice(onto: ir.Filter, cost: ir.Effects) -> ir.Abilities:
    return ir.Keyword("splice"), ir.Splice(onto, _paid(cost), zone="hand")


def _craft(number: int, material: ir.Filter, symbols: tuple[str, ...]) -> ir.Abilities:
    """Give the ability of craft (CR 702.167a). The mark finds its card again, among the materials."""
    yours = replace(material, controller=ir.YOU, besides=ir.SELF), replace(material, zone="graveyard", owner=ir.YOU)
    cost = (
        ir.PayMana(symbols),
        ir.Move(ir.Choose(ir.Group(yours), number), "exile"),
        ir.Move(ir.SELF, "exile", mark="craft"),
    )
    itself = kind(zone="exile", among=ir.LINKED, tests=(at_least(ir.Marks("craft", ir.CANDIDATE)),))
    back = ir.Move(itself, "battlefield", controller="owner", transformed=True)
    return ir.Keyword("craft"), ir.Activated(cost, (back,), timing="sorcery", keyword="craft")


_FREERUNNER = kind(either=(kind("assassin", "creature"), kind("commander")), controller=ir.YOU)
phrases("keyword abilities", {
    "foretell <price>": _foretell,
    "plot <price>": _plot,
    "suspend <digits> — <price>": _suspend,
    "miracle <price>": _miracle,
    "harmonize <price>": _harmonize,
    "sneak [—] <price>": _sneak,
    "prowl <price>": partial(_after_a_hit, "prowl", OF_ITS_TYPES),
    "freerunning [—] <price>": partial(_after_a_hit, "freerunning", _FREERUNNER),
    "overload <price>": partial(_reworded, "overload"),
    "cleave <price>": partial(_reworded, "cleave"),
    "awaken <digits> — <price>": lambda _, cost: _reworded("awaken", cost),
    "splice onto arcane [—] <price>": partial(_splice, kind("arcane")),
    "splice onto instant or sorcery <price>": partial(_splice, kind(either=(kind("instant"), kind("sorcery")))),
    "disturb <price>": lambda cost: (ir.Keyword("disturb"), _way("disturb", cost, "graveyard")),
    "more than meets the eye <price>": lambda cost: (ir.Keyword("more than meets the eye"), _way("converted", cost)),
    "<self> has a gift": lambda _: (ir.Keyword("gift"), ir.Extra((ir.Name("opponent"),), "gift", optional=True)),
    "craft with [<digits>] <bare noun> <symbols>": lambda n, material, symbols: _craft(n or 1, material, symbols),
})  # fmt: skip
