"""Replaying a proposed line, strictly. Nothing else may call a combo proven."""
