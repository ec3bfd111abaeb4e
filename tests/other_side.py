# ruff: noqa: E501
"""A pool of the starter cards and some invented ones that get in the way."""

import json
import tempfile
from functools import cache
from pathlib import Path

import loopfinder
from loopfinder.sources.starter import starter_cards

INVENTED = {
    "Banish": ("Instant", "Exile target creature."),
    "Shatterling": ("Instant", "Destroy target artifact."),
    "Refusal": ("Instant", "Counter target spell."),
    "Toll": ("Instant", "Counter target spell unless its controller pays {2}."),
    "Hush": ("Instant", "Counter target activated or triggered ability."),
    "Mist": ("Instant", "Prevent all combat damage that would be dealt this turn."),
    "Riddle": ("Instant", "Wibble target creature."),
    "Sweep": ("Sorcery", "Destroy all creatures."),
    "Urn": ("Artifact", "{T}: Exile target player's graveyard."),
    "Deep Urn": ("Artifact", "{T}: Exile target player's graveyard. Activate only if you control five or more lands."),
    "Upkeep Urn": ("Artifact", "{T}: Exile target player's graveyard. Activate only during your upkeep."),
    "Refill": ("Instant", "Target player shuffles their graveyard into their library."),
    "Brawl": ("Instant", "Target creature you control fights target creature you don't control."),
    "Ambusher": ("Creature — Spirit", "Flash\nCreatures entering don't cause abilities to trigger."),
    "Warden": ("Creature — Human", "Your opponents can't cast spells during your turn."),
    "Nest": ("Enchantment", "{0}: Create a 1/1 red Insect creature token with haste."),
    "Spring": ("Enchantment", "{1}: Add {C}{C}."),
    "Gusher": ("Sorcery", "Gusher deals X damage to each opponent.", "{X}"),
    "Balm": ("Creature — Cleric", "{0}: You gain 1 life. Activate only as a sorcery."),
    "Sovereign": ("Creature — Cat", "At the beginning of your upkeep, if you have 100 or more life, you win the game."),
    "Rust": ("Enchantment", "Activated abilities of artifacts your opponents control can't be activated."),
    "Gilding": ("Enchantment", "All permanents are artifacts in addition to their other types."),
    "Land Gilding": ("Enchantment", "All lands are artifacts in addition to their other types."),
    "Well": ("Artifact", "Whenever a player casts a spell from their hand, that player exiles it. If the player does, they may cast a spell from among other cards exiled with this artifact without paying its mana cost."),
    "Curfew": ("Enchantment", "Each player can't cast more than one spell each turn."),
    "Lax Curfew": ("Enchantment", "Each player can't cast more than two spells each turn."),
    "Creature Curfew": ("Enchantment", "Each player can't cast more than one creature spell each turn."),
    "Gag": ("Enchantment", "Whenever an opponent casts a spell, counter that spell and put a depletion counter on this enchantment. If there are five or more depletion counters on this enchantment, sacrifice it."),
    "Half Gag": ("Enchantment", "Creature spells can't be cast."),
    "Lax Gag": ("Enchantment", "Creature spells can't be cast.\nPay 4 life: Destroy this enchantment. Any player may activate this ability."),
    "Other Half": ("Enchantment", "Whenever a player casts a noncreature spell, counter that spell."),
    "Total Gag": ("Enchantment", "Whenever an opponent casts a spell, counter that spell."),
    "Plainness": ("Enchantment", "Counters can't be put on artifacts, creatures, enchantments, or lands."),
    "Leash": ("Artifact", "{3}, {T}, Sacrifice this artifact: You control target player during that player's next turn."),
    "Salvage": ("Artifact", "{1}, {T}: Return target artifact card from your graveyard to your hand."),
    "Last Salvage": ("Enchantment", "Sacrifice this enchantment: Return target artifact card from your graveyard to your hand."),
    "Frost": ("Enchantment", "Players skip their untap steps.\nAt the beginning of your upkeep, sacrifice this enchantment unless you pay {1}."),
    "Thaw": ("Enchantment", "At the beginning of your end step, untap all lands you control."),
}  # fmt: skip


def _invented(name, type_line, text, cost="{2}"):
    size = {"power": "1", "toughness": "1"} if "Creature" in type_line else {}
    return {"name": name, "type_line": type_line, "oracle_text": text, "mana_cost": cost} | size


def _starter(card):
    face = card.faces[0]
    size = {"power": face.power, "toughness": face.toughness} if face.power is not None else {}
    return _invented(card.name, face.type_line, face.text, face.mana_cost) | size


@cache
def pool():
    cards = [_starter(card) for card in starter_cards() if len(card.faces) == 1 and card.name not in INVENTED]
    cards += [_invented(name, *fields) for name, fields in INVENTED.items()]
    legal = {"legalities": {"commander": "legal"}}
    path = Path(tempfile.mkdtemp(), "cards.jsonl")
    path.write_text("".join(json.dumps(card | legal) + "\n" for card in cards))
    return loopfinder.open_pool(path)


def explain(names, *against, **options):
    return loopfinder.explain(names.split(" + "), against=against, catalog=False, pool=pool(), **options)


def whole(answer):
    """The proven lines that use every card that was asked about."""
    lines = [(c.cards + p.cards, p) for c in answer.combos if c.status == "proven" for p in c.payoffs]
    lines += [(c.cards, c) for c in answer.combos if c.status == "proven"]
    return [line for cards, line in lines if sorted(cards) == sorted(answer.title.split(" + "))]


def deck(names, lands="30 Wastes"):
    listed = "".join(f"1 {name}\n" for name in names.split(" + "))
    return loopfinder.parse_deck(f"Commander\n1 Isamaru, Hound of Konda\n\nDeck\n{listed}{lands}\n", pool())
