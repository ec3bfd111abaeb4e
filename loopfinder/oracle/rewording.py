"""Puts some shapes of text that span sentences into words that the grammar reads one sentence at a time."""

import re

from loopfinder.oracle.parser import read

# "... gains flashback until end of turn. The flashback cost is equal to its mana cost."
_OWN_COST = re.compile(
    r"\b(\w++)((?: until end of turn)?)\. (?:The|Its) \1 cost is equal to (?:its|that card's|the card's|their)"
    r" mana cost(?: plus (exile \w+ other cards from your graveyard))?\."
)
_SAME = re.compile(r"([^.\n]+\.) The same is true for ((?:[a-z ]+, )+)and ([a-z ]+)\.")
_THAT_ABILITY = re.compile(r"([Cc])hoose ((?:[a-z ]+, )*[a-z ]+ or [a-z 0-9]+)\. ([^.]+ gains?) that ability")
_PARITY = re.compile(
    r"([Cc])hoose odd or even\. ([^.]* with )(mana value|power) of (?:the chosen|that) quality([^.]*)\."
)
_COUNT = re.compile(r"([Cc])ount (the number of [^.]+)\. ([^.]*)that number\.")
_MOST_X = re.compile(r"(you may pay \{X\})\. (If you do, [^.]+\.) X can't be greater than ([^.]+)\.")
_AS_CAST = re.compile(r"controlled (an? [\w ]+?) as you cast this spell")


def reworded(line: str) -> str:
    """Give the line in plainer words, which may be several lines."""
    if "cost is equal" in line:
        line = _OWN_COST.sub(_own_cost, line)
    if "The same is true" in line:
        line = _SAME.sub(_for_each_keyword, line)
    if "that ability" in line:
        line = _THAT_ABILITY.sub(lambda found: _in_case(found[1], f"{found[3]} your choice of {found[2]}"), line)
    if "odd or even" in line:
        line = _PARITY.sub(_odd_or_even, line)
    if "that number." in line:
        line = _COUNT.sub(lambda found: _in_case(found[1], f"{found[3]}{found[2]}."), line)
    if "X can't be greater" in line:
        line = _MOST_X.sub(r"\1, where X is less than or equal to \3. \2", line)
    if "as you cast" in line and (controlled := _AS_CAST.search(line)):
        line = f"As an additional cost to cast this spell, note whether you control {controlled[1]}.\n{line}"
    return line


def _in_case(like: str, text: str) -> str:
    return (text[0].upper() if like.isupper() else text[0].lower()) + text[1:]


def _own_cost(found: re.Match[str]) -> str:
    return f"{found[1]} pay its own mana cost{f', {found[3]}' if found[3] else ''}{found[2]}."


def _for_each_keyword(found: re.Match[str]) -> str:
    """Repeat a sentence for each keyword, in the place of the one that it names twice."""
    sentence, others = found[1], [*found[2].split(", ")[:-1], found[3]]
    model = re.search(r"(?:gains?|has|have|with) (flying|first strike)\b.* \1\b", sentence)
    if model is None or not all(read("keyword", other) for other in others):
        return found[0]
    trigger = re.match(r"At the beginning of [^,]+, (?!if )", sentence)
    repeated = sentence[trigger.end() :] if trigger else sentence
    if re.match(r"When|At ", repeated.lstrip()) or ":" in repeated:
        return found[0]
    repeated = repeated.strip()
    return " ".join([sentence, *(_in_case("C", repeated).replace(model[1], other) for other in others)])


def _odd_or_even(found: re.Match[str]) -> str:
    odd, even = (_in_case("c", f"{found[2]}{parity} {found[3]}{found[4]}") for parity in ("odd", "even"))
    return _in_case(found[1], f"either {odd}, or else {even}.")
