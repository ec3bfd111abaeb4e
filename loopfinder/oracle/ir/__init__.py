"""Says what a card does, in typed and immutable nodes: the IR. Import it as `from loopfinder.oracle import ir`."""

from loopfinder.oracle.ir.abilities import *  # noqa: F403
from loopfinder.oracle.ir.effects import *  # noqa: F403
from loopfinder.oracle.ir.node import Named as Named
from loopfinder.oracle.ir.node import Node as Node
from loopfinder.oracle.ir.node import per_node as per_node
from loopfinder.oracle.ir.terms import *  # noqa: F403
