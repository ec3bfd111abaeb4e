"""Writes a line down as a certificate, and takes it to the checker."""
