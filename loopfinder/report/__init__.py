"""Answers laid out for people. No rules or search here."""
