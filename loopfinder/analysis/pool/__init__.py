"""Finds a card's partners in the whole pool: an index joins them roughly, a graph closely, and a search proves them."""
