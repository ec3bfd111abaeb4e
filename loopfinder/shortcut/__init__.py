"""From a replayed line to what a player says at the table."""
