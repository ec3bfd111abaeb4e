"""Adding a card to a deck hides no small combo, unless the answer says that it stopped early."""

import random

import pytest
from small_decks import deck_of

from loopfinder import analyze

COMBOS = [
    ("Splinter Twin", "Pestermite"),
    ("Heliod, Sun-Crowned", "Walking Ballista"),
    ("Power Artifact", "Grim Monolith"),
    ("Sanguine Bond", "Exquisite Blood"),
    ("Young Wolf", "Solemnity", "Thermopod"),
    ("Gravecrawler", "Phyrexian Altar", "Diregraf Ghoul"),
    ("Karmic Guide", "Reveillark", "Viscera Seer"),
]
BUSY = [
    "Ashnod's Altar", "Carrion Feeder", "Pitiless Plunderer", "Basalt Monolith", "Reassembling Skeleton",
    "Eternal Witness", "Myr Retriever", "Marauding Blight-Priest", "Zealous Conscripts", "Foundry Inspector",
]  # fmt: skip


def small_combos(names):
    answer = analyze(deck_of(*names), most_cards=3, catalog=False)
    return [set(combo.cards) for combo in answer.combos if combo.status == "proven"], answer


@pytest.mark.parametrize("seed", range(8))
def test_one_more_card_hides_no_combo(seed):
    chance = random.Random(seed)
    *others, added = chance.sample(BUSY, 3)
    names = [*(name for combo in chance.sample(COMBOS, 2) for name in combo), *others]
    (before, _), (after, answer) = small_combos(names), small_combos([*names, added])
    assert len(before) >= 2
    hidden = [cards for cards in before if not any(other <= cards for other in after)]
    # A search that ran out on other cards is no excuse.
    assert answer.out_of_budget or all(tuple(sorted(cards)) in answer.unsettled for cards in hidden)
