"""Static abilities whose reach turns on the traits of other objects."""

import pytest
from game.tabletop import Table, card, relic

CRAFT = "As long as you control three or more artifacts, creatures you control have flying."


@pytest.mark.parametrize("oxen", [3, 150])
@pytest.mark.parametrize(("relics", "flies"), [(3, True), (2, False)])
def test_a_condition_that_counts_other_objects_holds_on_a_table_of_any_size(oxen, relics, flies):
    herd = [card() for _ in range(oxen)]
    table = Table(*herd, *(relic("") for _ in range(relics - 1)), relic(CRAFT))
    assert {table.has(ox, "flying") for ox in herd} == {flies}
