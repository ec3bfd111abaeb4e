"""Lists the reasons, other than unread text, for which the engine doubts what it has played."""

from enum import StrEnum


class Unsure(StrEnum):
    """It stands where a doubt has a card's text, and reads as its sentence."""

    SHUFFLED = "It depends on the order of a shuffled library."
    AT_RANDOM = "It depends on a choice made at random."
    OPPONENT_CHOOSES = "An opponent makes a choice that could break the loop."
    OPPONENT_COPIES = "An opponent copies a spell."
    OPPONENT_VENTURES = "An opponent ventures into a dungeon."
    OPPONENT_LIBRARY = "It depends on what an opponent's library holds."
    OPPONENT_HAND = "It depends on what an opponent's hand holds."
    OPPONENT_HOLDINGS = "It depends on what else an opponent has."
    OPPONENT_TALLY = "It counts events from an opponent's side."
    NOT_ALL_TRIED = "Not every moment at which it could be used was tried."
    GRAVEYARD_ORDER = "It depends on the order of a graveyard."
    COIN = "It depends on the flip of a coin."
    DIE = "It depends on the roll of a die."
    PERPETUAL = "A perpetual change is not followed off the battlefield."
    GRANTER = "Which card its ability names is not followed."
    MERGED = "What becomes of a mutated creature that leaves is not followed."
    RADIATION = "Rad counters are not played."
    BATTLE = "A battle's defense is not played."
    UNPREVENTABLE = "What it does with damage that cannot be prevented is not played."

    @property
    def is_chance(self) -> bool:
        return self in (Unsure.SHUFFLED, Unsure.AT_RANDOM, Unsure.COIN, Unsure.DIE)
