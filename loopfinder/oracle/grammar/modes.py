"""Reads the sentences that say how the modes of a bulleted list are chosen (CR 700.2)."""

from loopfinder.oracle import ir
from loopfinder.oracle.parser import phrases

ALL = 9  # more modes than any list has

phrases("mode count", {
    "<digits>": lambda n: (n, n),
    "both": (2, 2),
    "up to <digits>": lambda n: (0, n),
    "one or both": (1, 2),
    "one or more": (1, ALL),
    "any number": (0, ALL),
})  # fmt: skip

# Each means a Modal that still lacks its modes.
phrases("modes", {
    "choose <mode count>": lambda count: ir.Modal((), *count),
    "you may choose one": ir.Modal((), 0),
    "choose up to x": ir.Modal((), 0, ir.X),
    "spree": ir.Modal((), 1, ALL),
    "tiered": ir.Modal(()),
    "choose one at random": ir.Modal((), at_random=True),
    "an opponent chooses one": ir.Modal((), chooser=ir.OPPONENTS),
})  # fmt: skip

phrases("other mode count", {
    "if <condition> [as you cast this spell] , [?you may] choose <mode count> instead": lambda condition, may, count: (
        ir.OtherNumber(condition, min(1, count[0]) if may else count[0], count[1])
    ),
})  # fmt: skip
