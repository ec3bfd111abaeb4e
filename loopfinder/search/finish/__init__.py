"""Looks for a finish: plays that are made once after a loop, and that turn what it has piled up into a win."""
