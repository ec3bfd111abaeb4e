"""From Oracle text to typed abilities."""
