"""From a deck's cards and combos to its Commander Bracket, with reasons."""
