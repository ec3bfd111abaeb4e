"""Lists the reasons for which a certificate is not accepted."""

from __future__ import annotations

from enum import Enum


class Fault(Enum):
    MALFORMED = "it is not a certificate"
    VERSION = "it is in a format that this release does not know"
    UNKNOWN_CARD = "it names a card that is not there"
    ASSUMES_TOO_MUCH = "it assumes more than a line may"
    EVENT = "only one event may be assumed, and only in the set-up"
    ILLEGAL_MOVE = "a move cannot be made"
    MISSING_CHOICE = "a choice is not written"
    YOU_LOSE = "you lose the game"
    TOO_LARGE = "it is too large to play out"
    OTHER_PLAYS = "a first pass makes other plays than the rest"
    DOES_NOT_RETURN = "a pass does not end where it began"
    UNPAID = "a pass spends more mana than it makes"
    RUNS_OUT = "something that it relies on will not last"
    IRREGULAR = "one pass does not show what the next will do"
    NO_WHOLE_PASS = "not one pass can be played at this table"
    BAD_ENDING = "its ending is not one that a line may have"
    NOBODY_LOSES = "no opponent has lost at the end"
    REPEATS = "a line without a loop repeats itself"
    NO_LOCK = "it keeps no opponent from playing"
    IN_DOUBT = "it rests on something that was not decided"
    WRONG_CLAIM = "the claim is not what its moves show"


class Refusal(Exception):
    def __init__(self, fault: Fault, detail: str = "") -> None:
        super().__init__(f"{fault.value}: {detail}" if detail else fault.value)
        self.fault = fault
