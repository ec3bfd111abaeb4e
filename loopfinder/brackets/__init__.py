"""Works out a deck's Commander Bracket from its cards and combos, with reasons."""
