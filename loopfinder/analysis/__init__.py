"""Finds the combos of a few cards or of a deck, and cuts each down to what it needs."""
