"""Looks for repeatable lines of play among a few cards. It only proposes: nothing here is trusted."""
