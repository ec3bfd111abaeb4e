"""Lays answers out for people. It knows no rules, and does no search."""
