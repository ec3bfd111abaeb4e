"""Words mana, large numbers and citations of the rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from loopfinder.english import number_form, series
from loopfinder.game.objects import Mana, Pip
from loopfinder.search.certify.growth import Amount

EDITION = "2026-08-07"
# "Taking Shortcuts" was rule 731, and is renumbered often.
RULES = {"shortcut": "732.2", "no conditions": "732.2a", "no duty": "732.5", "draw": "104.4b"}

_MOST_SYMBOLS = 7  # of one kind, in a row


def rule(name: str) -> str:
    return f"CR {RULES[name]}, {EDITION} edition"


def figure(amount: Amount) -> str:
    if isinstance(amount, int):
        return f"{amount:,}"
    factor, base, exponent, rest = amount
    over = max(factor.denominator, rest.denominator)
    scale, tail = factor * over, rest * over
    times = f"{_digits(scale)} × " if scale != 1 else ""
    text = f"{times}{base}^{exponent:,}"
    if tail:
        text += f" {'+' if tail > 0 else '−'} {_digits(abs(tail))}"
    return f"({text})" + (f" / {over}" if over > 1 else "")


def _digits(number: Fraction) -> str:
    return f"{number.numerator:,}" if number.denominator == 1 else str(number)


def amount_of(result: str, count: Amount) -> str:
    return number_form(result).format(figure(count)).replace("(s)", "s" if count != 1 else "")


def cost_of(pips: Iterable[Pip]) -> str:
    colors = [pip.colors for pip in pips]
    generic = sum(len(one) > 2 for one in colors)
    colored = Counter(f"{{{'/'.join(one)}}}" for one in sorted(colors, key=_wheel) if len(one) <= 2)
    few = (f"{{{generic}}}" if generic else "") + "".join(one * n for one, n in colored.items() if n <= _MOST_SYMBOLS)
    return " plus ".join(([few] if few else []) + [f"{n} {one}" for one, n in colored.items() if n > _MOST_SYMBOLS])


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
