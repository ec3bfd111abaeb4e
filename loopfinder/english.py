"""Puts lists, counts and the names of results into English."""

from collections.abc import Sequence

# Each result as a number of things, and as a kind of thing.
_RESULTS = {
    "opponent_life": ("{} life lost by opponents", "life loss for opponents"),
    "poison": ("{} poison counter(s)", "poison counters"),
    "opponent_mill": ("{} card(s) milled by opponents", "mill for opponents"),
    "turns": ("{} extra turn(s)", "extra turns"),
    "combats": ("{} extra combat(s)", "extra combats"),
    "mana": ("{} mana", "mana"),
    "creature_tokens": ("{} creature token(s)", "creature tokens"),
    "life": ("{} life", "life gain"),
    "cards_drawn": ("{} drawn card(s)", "card draw"),
    "counters": ("{} counter(s)", "counters"),
    "power": ("+{} power", "power"),
    "energy": ("{} energy", "energy"),
    "other_tokens": ("{} noncreature token(s)", "noncreature tokens"),
    "lands": ("{} land(s)", "lands"),
    "opponent_creatures": ("{} forced creature sacrifice(s)", "forced creature sacrifices"),
    "opponent_draws": ("{} card(s) drawn by opponents", "card draw for opponents"),
    "self_mill": ("{} milled card(s)", "self-mill"),
}
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def series(parts: Sequence[str], word: str = "and") -> str:
    if len(parts) < 2:
        return "".join(parts)
    # Card names and clauses have commas and conjunctions of their own.
    if len(parts) > 2 and any(", " in part for part in parts):
        return f"{'; '.join(parts[:-1])}; {word} {parts[-1]}"
    comma = "," if any(f" {word} " in part for part in parts) else ""
    return f"{', '.join(parts[:-1])}{comma} {word} {parts[-1]}"


def plural(noun: str) -> str:
    if " with " in noun:
        head, rest = noun.split(" with ", 1)
        return f"{plural(head)} with {rest}"
    head, of, rest = noun.partition(" of ") if noun.startswith(("copy of ", "token copy of ")) else (noun, "", "")
    if head.endswith(("copy", "sorcery", "ability")):
        return f"{head[:-1]}ies{of}{rest}"
    return noun + ("es" if noun.endswith("pass") else "" if noun.endswith("s") else "s")


def counted(count: int, noun: str) -> str:
    """Count a noun, with "a" for one."""
    if 1 < count <= len(_NUMBERS) + 1 and noun[0].isdigit():  # not "2 2/2 Zombies"
        return f"{_NUMBERS[count - 2]} {plural(noun)}"
    if count != 1:
        return numbered(count, noun)
    if noun.startswith("other "):
        return f"an{noun}"
    return f"{'an' if noun[0].lower() in 'aeiou8' else 'a'} {noun}"


def numbered(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def sentence(text: str) -> str:
    return text[0].upper() + text[1:] + ("" if text.endswith((".", ".”")) else ".")


def kind_of(result: str) -> str:
    return _RESULTS[result][1] if result in _RESULTS else result.replace("_", " ")


def number_form(result: str) -> str:
    """Give the form of a number of some result, with {} for the number and "(s)" where a plural ends."""
    return _RESULTS[result][0] if result in _RESULTS else f"{{}} {kind_of(result)}"
