"""Finds the certificates in an answer's JSON, and says how one has fared."""

from typing import Any

from loopfinder import Verification
from loopfinder.english import numbered


def certificates_in(value: Any) -> list[Any]:
    """What is no analysis is taken for a certificate."""
    try:
        proven = [combo for combo in value["combos"] if combo["status"] == "proven"]
        found = [one["certificate"] for combo in proven for one in (combo, *combo["payoffs"])]
    except (KeyError, TypeError):
        return [value]
    return [one for one in found if one]


def verification_told(answer: Verification, where: str) -> str:
    if not answer.claim:
        return f"Refused ({where}): {answer.reason}."
    passes = f" in {numbered(answer.claim['iterations'], 'pass')}" if answer.claim["iterations"] else ""
    played = f" Also played one by one: {numbered(answer.passes_played, 'pass')}." if answer.passes_played else ""
    return f"Valid: {' + '.join(answer.cards)}: {answer.claim['class']}, {answer.claim['outcome']}{passes}.{played}"
