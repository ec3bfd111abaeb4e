"""A pool of a few invented cards, small enough to sweep in a test."""

import json

from loopfinder import open_pool, parse_cards

TYPED = """
Dull Stone | {3} | Artifact
  {T}: Add {C}{C}{C}.
  {3}: Untap this artifact.
Oil Can | {U} | Enchantment
  Activated abilities of artifacts you control cost {1} less to activate.
Grease Pot | {G} | Enchantment | | banned
  Activated abilities of artifacts you control cost {2} less to activate.
Thin Oil | {U} | Enchantment
  Activated abilities of creatures you control cost {1} less to activate.
Red Pact | {B} | Enchantment
  Whenever you gain life, each opponent loses 1 life.
White Pact | {W} | Enchantment
  Whenever an opponent loses life, you gain 1 life.
Slow Pact | {W} | Enchantment
  Whenever an opponent loses life, you gain 1 life. This ability triggers only once each turn.
Plain Ox | {G} | Creature — Ox | 2/2
Old Abbot | {W}{U} | Legendary Creature — Monk | 2/2
  Whenever an opponent loses life, you gain 2 life.
Bone Rat | {B} | Creature — Rat | 1/1
  You may cast this card from your graveyard.
Blood Font | {2} | Artifact
  Sacrifice a creature: Add {B}.
Grave Clerk | {B} | Creature — Human | 1/1
  Whenever another creature you control dies, each opponent loses 1 life.
"""
PAIRS = {
    ("Dull Stone", "Oil Can"), ("Red Pact", "White Pact"), ("Old Abbot", "Red Pact"), ("Blood Font", "Bone Rat"),
}  # fmt: skip


def pool_file(folder, typed=TYPED):
    def record(card):
        (face,) = card.faces
        rules = {"mana_cost": face.mana_cost, "type_line": face.type_line, "oracle_text": face.text}
        size = {"power": face.power, "toughness": face.toughness}
        return json.dumps({"name": card.name, "legalities": {"commander": card.legality}} | rules | size)

    path = folder / f"pool-{len(typed)}.jsonl"
    path.write_text("\n".join(map(record, parse_cards(typed))))
    return path


def pool_of(folder, typed=TYPED):
    return open_pool(pool_file(folder, typed))
