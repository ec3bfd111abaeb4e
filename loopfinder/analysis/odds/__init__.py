"""Works out how likely a deck is to have seen a win's cards, and to be ready to start it, by each turn."""
