"""Find and prove Magic: The Gathering combos from card text."""
