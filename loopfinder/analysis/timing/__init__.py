"""Works out how soon a line can start, with its cards in hand and one land a turn."""
