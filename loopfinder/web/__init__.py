"""Serves the web page and its JSON API, which ask the library just what the commands do."""
