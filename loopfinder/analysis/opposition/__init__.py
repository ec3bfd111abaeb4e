"""Tries lines against what opponents hold, and beside what else a deck has out."""
