"""Passes that spare chaining some work. Each can be switched off."""
