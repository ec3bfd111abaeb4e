"""From Oracle text to typed abilities."""

from loopfinder.oracle.compiler import compile_card, restated_count
from loopfinder.oracle.keywords import token
from loopfinder.oracle.printer import show, unread

__all__ = ["compile_card", "restated_count", "show", "token", "unread"]
