"""A small pool of outlines: each card has only what deck building looks at."""

import pytest

from loopfinder.sources import Pool
from loopfinder.sources.index import Index, Schema
from loopfinder.sources.pool import CARDS, STARTER

FILLER = [f"{first}{second} Trinket" for first in "BCDFGHLMNP" for second in ("al", "en", "ix", "om", "ur", "yth")]

CARD_OUTLINES = """
Plains | | Basic Land — Plains
Swamp | | Basic Land — Swamp
Island | | Basic Land — Island
Sol Ring | {1} | Artifact
Black Lotus | {0} | Artifact | | banned
Lava Axe | {4}{R} | Sorcery
Sacrifice | {B} | Instant
Conspiracy | {3}{B}{B} | Enchantment
Ashnod's Altar | {3} | Artifact
Aether Vial | {1} | Artifact
+2 Mace | {1}{W} | Artifact — Equipment
Pip-Boy 3000 | {1} | Artifact — Equipment
1996 World Champion | {W}{U}{B}{R}{G} | Legendary Creature | */* | not legal
Hazmat Suit (Used) | {3}{B} | Enchantment — Aura | | not legal
Dusk | {2}{W}{W} | Sorcery | | layout split
// Dawn | {3}{W}{W} | Sorcery
Loyal Cathar | {W}{W} | Creature — Human Soldier | 2/2 | layout transform
// Unhallowed Cathar | | Creature — Zombie Soldier | 2/1 | colors B
Syndic of Tithes | {1}{W} | Creature — Human Cleric | 2/2
  Extort (Whenever you cast a spell, you may pay {W/B}.)
Relentless Rats | {1}{B}{B} | Creature — Rat | 2/2
  A deck can have any number of cards named Relentless Rats.
Nazgûl | {2}{B} | Creature — Wraith Knight | 1/2
  A deck can have up to nine cards named Nazgûl.
Teysa Karlov | {2}{W}{B} | Legendary Creature — Human Advisor | 2/4
Teysa, Orzhov Scion | {1}{W}{B} | Legendary Creature — Human Advisor | 2/3
Isamaru, Hound of Konda | {W} | Legendary Creature — Dog | 2/2
Tymna the Weaver | {1}{W}{B} | Legendary Creature — Human Cleric | 2/2
  Partner
Ravos, Soultender | {3}{W}{B} | Legendary Creature — Human Cleric | 2/2
  Partner (You can have two commanders if both have partner.)
Regna, the Redeemer | {5}{W} | Legendary Creature — Angel | 4/4
  Partner with Krav, the Unredeemed
Krav, the Unredeemed | {4}{B} | Legendary Creature — Demon | 3/3
  Partner with Regna, the Redeemer
Bjorna, Nightfall Alchemist | {U}{R} | Legendary Creature — Human | 1/3
  Partner—Friends forever
Wernog, Rider's Chaplain | {W}{B} | Legendary Creature — Human | 1/2
  Friends forever
Kratos, Stoic Father | {2}{R}{W} | Legendary Creature — God Warrior | 4/4
  Partner—Father & son
Abdel Adrian, Gorion's Ward | {4}{W} | Legendary Creature — Human Warrior | 4/4
  Choose a Background
Agent of the Iron Throne | {2}{B} | Legendary Enchantment — Background
The Tenth Doctor | {3}{U}{R} | Legendary Creature — Time Lord Doctor | 3/5
The Valeyard | {2}{U}{B}{R} | Legendary Creature — Time Lord Noble | 4/5
Clara Oswald | {6} | Legendary Creature — Human Advisor | 2/6
  If Clara Oswald is your commander, choose a color before the game begins.
  Doctor's companion
Parhelion II | {6}{W}{W} | Legendary Artifact — Vehicle | 5/5
The Seriema | {1}{W}{W} | Legendary Artifact — Spacecraft | 5/5
The Eternity Elevator | {5} | Legendary Artifact — Spacecraft
Karn Liberated | {7} | Legendary Planeswalker — Karn | 6
Nahiri, the Lithomancer | {3}{W}{W} | Legendary Planeswalker — Nahiri | 3
  Nahiri, the Lithomancer can be your commander.
Grist, the Hunger Tide | {1}{B}{G} | Legendary Planeswalker — Grist | 3
  As long as Grist isn't on the battlefield, it's a 1/1 Insect creature in addition to its other types.
"""


@pytest.fixture(scope="session")
def pool(tmp_path_factory) -> Pool:
    """Written in the starter pool's form, but it behaves as a full pool."""
    path = tmp_path_factory.mktemp("pool") / "cards.txt"
    path.write_text(CARD_OUTLINES + "".join(f"{name} | {{1}} | Artifact\n" for name in FILLER), "utf-8")
    return Pool(Index(Schema(CARDS.name, 0, STARTER.fill), path, cached=False))


@pytest.fixture(scope="session")
def ninety_nine() -> str:
    """A sorted white and black deck that lacks only its commander."""
    return "".join(f"1 {name}\n" for name in FILLER) + "20 Plains\n19 Swamp\n"
