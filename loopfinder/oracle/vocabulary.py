"""Lists the game's fixed words (CR 105, 205)."""


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


COLOR_OF = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
LETTER_OF = {color: letter for letter, color in COLOR_OF.items()}
COLORS = frozenset(COLOR_OF.values())
MANA_OF = {"plains": "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G"}
BASIC_LAND_TYPES = frozenset(MANA_OF)

SUPERTYPES = _words("basic legendary ongoing snow world")
PERMANENT_TYPES = _words("artifact battle creature enchantment land planeswalker")
CARD_TYPES = PERMANENT_TYPES | _words("instant kindred sorcery")

# Words that the engine derives, for filters to test. "card" is whatever is neither a token nor a copy.
STATES = _words("""
    token card permanent spell ability activated triggered colorless monocolored multicolored historic outlaw commander
    tapped untapped attacking blocking blocked modified enchanted equipped attached paired face-down x_in_cost
    double-faced
""")

# Keywords whose rules are in the engine. The others are spelled out in `cards/`, or do nothing at this table.
PLAYED_KEYWORDS = _words("""
    changeling convoke deathtouch defender delve double_strike flash haste hexproof improvise indestructible infect
    lifelink shroud split_second vigilance wither
""")

# The marks that events leave: by the kind of event, the mark on its object and the one on its source.
HISTORY = {
    "attack": ("attacked this turn", ""),
    "counters": ("got counters this turn", ""),
    "damage": ("was dealt damage this turn", "dealt damage this turn"),
    "discard": ("discarded this turn", ""),
}
DOORS = ("first door", "second door")

ARTIFACT_TYPES = _words("""
    attraction blood bobblehead book clue contraption equipment food fortification gold incubator infinity junk
    lander map mutagen powerstone spacecraft stone treasure vehicle vibranium
""")
ENCHANTMENT_TYPES = _words("""
    aura background cartouche case class curse plan role room rune saga shard shrine
""")
LAND_TYPES = _words("""
    cave desert forest gate island lair locus mine mountain plains planet power-plant sphere swamp tower town urza's
""")
PLANESWALKER_TYPES = _words("""
    ajani aminatou angrath arlinn ashiok bahamut basri bolas calix chandra comet dack dakkon daretti davriel dellian
    dihada domri dovin ellywick elminster elspeth estrid freyalise garruk gideon grist guff huatli jace jared jaya
    jeska kaito karn kasmina kaya kiora koth liliana lolth lukka minsc mordenkainen nahiri narset niko nissa nixilis
    oko quintorius ral rowan saheeli samut sarkhan serra sivitri sorin szat tamiyo tasha teferi teyo tezzeret tibalt
    tyvar ugin urza venser vivien vraska vronos will windgrace wrenn xenagos yanggu yanling zariel
""")
SPELL_TYPES = _words("""
    adventure arcane lesson omen trap
""")
CREATURE_TYPES = _words("""
    advisor aetherborn alien ally angel antelope ape archer archon armadillo army artificer assassin assembly-worker
    astartes atog aurochs avatar azra badger balloon barbarian bard basilisk bat bear beast beaver beeble beholder
    berserker bird bison blinkmoth boar bringer brushwagg c'tan camarid camel capybara caribou carrier cat centaur
    child chimera citizen cleric clown cockatrice construct coward coyote crab crocodile custodes cyberman cyclops
    dalek dauthi demigod demon deserter detective devil dinosaur djinn doctor dog dragon drake dreadnought drix
    drone druid dryad dwarf echidna efreet egg elder eldrazi elemental elephant elf elk employee eternal eye faerie
    ferret fish flagbearer fox fractal frog fungus gamer gamma gargoyle germ giant giraffe gith glimmer gnoll gnome
    goat goblin god golem gorgon graveborn gremlin griffin guest hag halfling hamster harpy hedgehog hellion hero
    hippo hippogriff homarid homunculus horror horse human hydra hyena illusion imp incarnation inhuman inkling
    inquisitor insect jackal jellyfish juggernaut kangaroo kavu kirin kithkin knight kobold kor kraken kree lamia
    lammasu leech lemur leviathan lhurgoyf licid lizard llama lobster manticore masticore mercenary merfolk
    metathran minion minotaur mite mole monger mongoose monk monkey moogle moonfolk mount mouse mutant myr mystic
    nautilus necron nephilim nightmare nightstalker ninja noble noggle nomad nymph octopus ogre ooze orb orc orgg
    otter ouphe ox oyster pangolin peasant pegasus pentavite performer pest phelddagrif phoenix phyrexian pilot
    pincher pirate plant platypus porcupine possum praetor primarch prism processor qu rabbit raccoon ranger rat
    rebel reflection rhino rigger robot rogue sable salamander samurai sand saproling satyr scarecrow scientist
    scion scorpion scout sculpture seal serf serpent servo shade shaman shapeshifter shark sheep shi'ar siren
    skeleton skrull skunk slith sliver sloth slug snail snake soldier soltari sorcerer spawn specter spellshaper
    sphinx spider spike spirit splinter sponge spy squid squirrel starfish surrakar survivor symbiote synth tentacle
    tetravite thalakos thopter thrull tiefling time_lord toy treefolk trilobite triskelavite troll turtle tyranid
    unicorn utrom vampire varmint vedalken villain volver wall walrus warlock warrior weasel weird werewolf whale
    wizard wolf wolverine wombat worm wraith wurm yeti zombie zubera
""")
