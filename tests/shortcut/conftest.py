# ruff: noqa: E501
"""The starter pool, with cards invented to make a verdict hard."""

import pytest

import loopfinder
from loopfinder.sources import Pool
from loopfinder.sources.index import Index
from loopfinder.sources.packaged import packaged
from loopfinder.sources.pool import STARTER

INVENTED = """
Crank | {1} | Artifact
  {0}: You gain 1 life.
Pact of Ash | {1} | Enchantment
  Whenever you gain life, each player loses 2 life.
Blood Dart | {1} | Artifact
  Pay 1 life: Each opponent loses 1 life.
Leech Dart | {1} | Artifact
  Pay 5 life: Each opponent loses 1 life and you gain 4 life.
Scholar's Dart | {1} | Artifact
  {0}: Draw a card. Each opponent loses 1 life.
Gift Horn | {1} | Artifact
  {0}: Each opponent draws a card.
Shared Horn | {1} | Artifact
  {0}: Each player draws a card.
Venom Vial | {1} | Artifact
  {0}: Target opponent gets a poison counter.
Toll Gate | {1} | Artifact
  {3}: Target opponent loses 1 life. Create a Treasure token for each opponent you have.
Rising Pyre | {1} | Artifact
  {0}: Put a charge counter on this artifact. Each opponent loses life equal to the number of charge counters on this artifact.
Rising Dart | {1} | Artifact
  {0}: Put a charge counter on this artifact. Target opponent loses life equal to the number of charge counters on this artifact.
Doubling Pyre | {1} | Artifact
  {0}: Put a charge counter on this artifact. Double the number of charge counters on this artifact. Each opponent loses life equal to the number of charge counters on this artifact.
Rich Dart | {1} | Artifact
  {0}: Put a charge counter on this artifact. Each opponent loses 1 life. Add {C} for each charge counter on this artifact.
Slow Nest | {1} | Artifact
  {0}: Create a 2/2 red Goblin creature token.
Quick Nest | {1} | Artifact
  {0}: Create a 2/2 red Goblin creature token with haste.
Tired Nest | {1} | Artifact
  {0}: Create a tapped 2/2 red Goblin creature token with haste.
Hollow Nest | {1} | Artifact
  {0}: Create a 0/1 red Goblin creature token with haste.
Doomed Nest | {1} | Artifact
  {0}: Create a 2/2 red Goblin creature token with haste.
  At the beginning of combat on your turn, destroy all creatures.
Gambler's Cup | {1} | Artifact
  {0}: You gain 1 life. Activate only as a sorcery.
  Whenever you gain life, flip a coin. If you lose the flip, sacrifice this artifact.
Shy Warden | {W} | Creature — Human | 1/1
  Whenever another creature enters, you may gain 1 life.
Tidy Battery | {3} | Artifact
  {T}: Add {C}{C}.
  {1}: Untap this artifact. Activate only once each turn.
Second Wind | {1} | Enchantment
  Whenever a creature you control dies, return it to the battlefield.
Goblin Pit | {1} | Artifact
  Sacrifice a token: You gain 1 life.
Veil of Calm | {1} | Enchantment
  You have hexproof.
Veil of Mist | {1} | Enchantment
  You have shroud.
Veil of Light | {1} | Enchantment
  You have protection from black.
Tax Office | {1} | Artifact
  Spells cost {1} more to cast.
Dry Well | {1} | Enchantment
  Your opponents can't gain life.
Warden of Life | {1} | Enchantment
  Players can't pay life or sacrifice creatures to cast spells or activate abilities.
Field Hospital | {1} | Enchantment
  Whenever a creature enters, you gain 2 life.
Hungry Grave | {1} | Enchantment
  Creatures you control enter with an additional +1/+1 counter on them for each creature that died under your control this turn.
Riddle Stone | {1} | Artifact
  All the world is a riddle.
"""


@pytest.fixture(scope="session")
def pool(tmp_path_factory):
    path = tmp_path_factory.mktemp("pool") / "cards.txt"
    path.write_text(packaged("starter.txt").read_text("utf-8") + INVENTED, "utf-8")
    return Pool(Index(STARTER, path, cached=False))


@pytest.fixture(scope="session")
def ask(pool):
    return lambda cards, **options: loopfinder.explain(cards.split(" + "), pool=pool, **options)


@pytest.fixture(scope="session")
def line(ask):
    """The best line that uses every card."""

    def whole(cards, **options):
        combos = ask(cards, **options).combos
        lines = [(len(combo.cards), combo) for combo in combos]
        lines += [(len(combo.cards) + len(payoff.cards), payoff) for combo in combos for payoff in combo.payoffs]
        return next(found for size, found in lines if size == cards.count(" + ") + 1)

    return whole
