"""Checks a certificate, and gives a proof or a refusal. It is trusted, and it trusts no search."""
