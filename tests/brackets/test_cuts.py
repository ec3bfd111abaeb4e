"""The fewest cuts, against trying every set."""

import random
from itertools import combinations

import pytest

from loopfinder.brackets.cuts import fewest_cuts


@pytest.mark.parametrize("seed", range(20))
def test_it_is_the_first_of_the_shortest_lists(seed):
    chance = random.Random(seed)
    groups = [set(chance.sample("ABCDEFGZ", chance.randint(1, 4))) for _ in range(4)]
    quotas = [(group, chance.randrange(len(group))) for group in groups]
    lists = (list(cuts) for size in range(8) for cuts in combinations("ABCDEFG", size))
    best = next((cuts for cuts in lists if all(len(group - set(cuts)) <= most for group, most in quotas)), None)
    assert fewest_cuts(quotas, "ABCDEFG") == best
