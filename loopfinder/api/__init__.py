"""Holds the library's questions and answers. `loopfinder` exports the public ones."""
