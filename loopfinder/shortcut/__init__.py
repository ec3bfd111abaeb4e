"""Turns a replayed line into what a player says at the table."""
