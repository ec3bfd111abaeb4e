"""Small pieces of English."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from loopfinder.game.objects import Mana, Pip
from loopfinder.search.certify.growth import Amount

EDITION = "2026-08-07"
# "Taking Shortcuts" was rule 731, and is renumbered often.
RULES = {"shortcut": "732.2", "no conditions": "732.2a", "no duty": "732.5", "draw": "104.4b"}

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
_MOST_SYMBOLS = 7  # of one kind, in a row


def rule(name: str) -> str:
    return f"CR {RULES[name]}, {EDITION} edition"


def series(parts: Sequence[str], word: str = "and") -> str:
    if len(parts) < 2:
        return "".join(parts)
    # Card names and clauses have commas and conjunctions of their own.
    if len(parts) > 2 and any(", " in part for part in parts):
        return f"{'; '.join(parts[:-1])}; {word} {parts[-1]}"
    comma = "," * any(f" {word} " in part for part in parts)
    return f"{', '.join(parts[:-1])}{comma} {word} {parts[-1]}"


def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ") if noun.startswith(("copy of ", "token copy of ")) else (noun, "", "")
    if head.endswith(("copy", "sorcery", "ability")):
        return f"{head[:-1]}ies{of}{rest}"
    return noun + ("es" if noun.endswith("pass") else "" if noun.endswith("s") else "s")


def counted(count: int, noun: str) -> str:
    """With "a" for one."""
    if 1 < count <= len(_NUMBERS) + 1 and noun[0].isdigit():  # not "2 2/2 Zombies"
        return f"{_NUMBERS[count - 2]} {plural(noun)}"
    if count != 1:
        return numbered(count, noun)
    if noun.startswith("other "):
        return f"an{noun}"
    return f"{'an' if noun[0].lower() in 'aeiou8' else 'a'} {noun}"


def numbered(count: Amount, noun: str) -> str:
    return f"{figure(count)} {noun if count == 1 else plural(noun)}"


def figure(amount: Amount) -> str:
    if isinstance(amount, int):
        return f"{amount:,}"
    factor, base, exponent, rest = amount
    over = max(factor.denominator, rest.denominator)
    scale, tail = factor * over, rest * over
    text = f"{f'{_digits(scale)} × ' * (scale != 1)}{base}^{exponent:,}"
    text += f" {'+' if tail > 0 else '−'} {_digits(abs(tail))}" * bool(tail)
    return f"({text})" + f" / {over}" * (over > 1)


def _digits(number: Fraction) -> str:
    return f"{number.numerator:,}" if number.denominator == 1 else str(number)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def sentence(text: str) -> str:
    return text[0].upper() + text[1:] + ("" if text.endswith((".", ".”")) else ".")


def amount_of(result: str, count: Amount) -> str:
    form = _RESULTS[result][0] if result in _RESULTS else f"{{}} {kind_of(result)}"
    return form.format(figure(count)).replace("(s)", "s" * (count != 1))


def kind_of(result: str) -> str:
    return _RESULTS[result][1] if result in _RESULTS else result.replace("_", " ")


def cost_of(pips: Iterable[Pip]) -> str:
    colors = [pip.colors for pip in pips]
    generic = sum(len(one) > 2 for one in colors)
    colored = Counter(f"{{{'/'.join(one)}}}" for one in sorted(colors, key=_wheel) if len(one) <= 2)
    few = f"{{{generic}}}" * bool(generic) + "".join(one * n for one, n in colored.items() if n <= _MOST_SYMBOLS)
    return " plus ".join([few] * bool(few) + [f"{n} {one}" for one, n in colored.items() if n > _MOST_SYMBOLS])


def _wheel(colors: str) -> int:
    return "CWUBRG".find(colors[0])


def mana_of(made: Iterable[Mana]) -> str:
    colors = [mana.colors for mana in made]
    parts = [cost_of(Pip(one) for one in colors if len(one) == 1)]
    for choice, count in Counter(one for one in colors if len(one) > 1).items():
        among = series([f"{{{color}}}" for color in choice], "or")
        parts.append(
            f"{count} mana of any color" if len(choice) >= 5 else f"{count} mana, each {among}" if count > 1 else among
        )
    return series([part for part in parts if part])
