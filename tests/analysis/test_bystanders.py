"""A card whose text does nothing is in a combo only if the others need something like it."""

import pytest
from small_pool import pool_of

from loopfinder import explain

TYPED = """
Tree Spirit | {4}{G}{G} | Creature — Spirit | 6/6
  Whenever another permanent you control enters, if it wasn't put onto the battlefield with this ability, you may put \
a permanent card with equal or lesser mana value from your hand onto the battlefield.
Forager | {2}{G} | Creature — Elf | 3/2
  Whenever a land you control enters, create a Food token or a Treasure token.
Ferry | | Land
  This land enters tapped.
  When this land enters, return a land you control to its owner's hand.
Hearth | {1}{W} | Enchantment
  Whenever an opponent casts a red spell, you gain 2 life.
Renewal | {2}{W}{W} | Enchantment
  Whenever a creature is put into your graveyard from the battlefield, return it to your hand.
Font | {2} | Artifact
  Sacrifice a creature: Add {C}.
Kite | {0} | Artifact Creature — Thopter | 0/2
"""


@pytest.fixture
def combos_of(tmp_path):
    return lambda *names: explain(names, pool=pool_of(tmp_path, TYPED), catalog=False).combos


def test_one_that_only_sets_the_loop_off_in_another_way_is_left_out(combos_of):
    combos = combos_of("Tree Spirit", "Forager", "Ferry", "Hearth")
    assert [combo.cards for combo in combos] == [("Ferry", "Forager", "Tree Spirit")]


def test_one_that_spares_a_prop_stays(combos_of):
    assert ("Font", "Kite", "Renewal") in [combo.cards for combo in combos_of("Renewal", "Font", "Kite")]
