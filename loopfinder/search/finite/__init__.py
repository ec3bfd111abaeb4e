"""Finds wins that need no loop."""
