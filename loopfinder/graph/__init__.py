"""Finds the cycles of a deck's resource-transition graph, which choose the sets to try. It may promise too much."""
