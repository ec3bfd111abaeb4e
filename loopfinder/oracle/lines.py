"""Tells what kind of ability a line of rules text is, and hands it to the reader of that kind."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, reduce

from loopfinder.oracle import grammar, ir  # noqa: F401  (the import fills the parser's tables)
from loopfinder.oracle.activated import read_activated, with_terms
from loopfinder.oracle.drafts import at_least, both
from loopfinder.oracle.parser import Parser, Reading, Unreadable, phrases, read, scanner
from loopfinder.oracle.scope import Scope
from loopfinder.oracle.static import read_as_enters, read_instead, read_static, read_toll, read_with_sequel
from loopfinder.oracle.text import sentences_of, split_outside_quotes, unquote
from loopfinder.oracle.triggered import read_triggered, read_two_triggers

_LABEL = re.compile(r"([A-Z0-9~][^—.:\"{}\n]{0,45}|[^—:\"{}\n]{1,30}\.\.\.) — (?=\S)")
# Labels that carry rules. Any other is an ability word or a flavor word (CR 207.2c, d).
_RULES_LABELS = re.compile(
    r"Boast|Exhaust|Power-up|Max speed|Solved|To solve|Forecast|Companion|Visit|Prize|[IVX, ]+$|[0-9]+$"
)
_DISCOUNT = re.compile(r'(?<=\.) (This ability costs (?:\{\w+\})+ less to activate[^."]*\.)(?=[^"]*$)')
_EMINENCE = re.compile(r"(?:(?<=, )if|^As long as) ~ is in the command zone or on the battlefield, ")
_DRAFTING = re.compile(
    r"Draft this card face up\.|As you draft |Reveal this card as you draft it|Immediately after the draft"
    r"|Instead of drafting |During the draft|Each player passes the last card"
)
_GATES = {
    "Max speed": at_least(ir.Marks("speed", ir.YOU), 4),
    "Solved": at_least(ir.Marks("solved")),
    "∞": at_least(ir.Marks("harnessed")),
}
_MERE_OPTION = re.compile(
    r"(?:[^.,]*, )?[Yy]ou may (?:cast|play|spend|activate|look|begin the game|choose not to untap"
    r"|skip that turn|have this creature assign|pay [^.]* rather than|[^.]* rather than pay)\b"
)
_OPTIONAL_CHANGE = re.compile(
    r"(?:As|If|The first time) [^.]*?, (?:but )?you may |You may (?:have [^.]* enter |reveal the first card)"
)
_STRINGS_ATTACHED = re.compile(r"\. (?:If you don't|Otherwise|Only |You may spend other)")


def without_label(line: str) -> str:
    label = _LABEL.match(line)
    return line[label.end() :] if label and not _RULES_LABELS.match(label[1]) and "hoose" not in label[1] else line


@lru_cache(maxsize=1 << 16)
def read_line(line: str) -> ir.Abilities:
    """Give the abilities of a line that is not a spell's instructions. What is not understood comes back `Unread`."""
    text = without_label(line)
    abilities = read_ability(text)
    if abilities is None:
        activated = _is_option(text) or split_outside_quotes(text.split("\n")[0], ": ") is not None
        return (ir.Unread(activated and not re.match(r"When|At ", text), text=line),)
    return tuple(ability if ability.text else replace(ability, text=line) for ability in abilities)


def _is_option(text: str) -> bool:
    """Not understanding it only loses a choice."""
    return bool(_MERE_OPTION.match(text) or _OPTIONAL_CHANGE.match(text)) and not _STRINGS_ATTACHED.search(text)


def read_ability(text: str) -> ir.Abilities | None:
    try:
        if (discount := _DISCOUNT.search(text)) and not read("activation rider", discount[1]):
            # The full cost is never the better one, so only a saving is lost.
            abilities = read_ability(text.replace(discount[0], ""))
            return abilities and (*abilities, ir.Unread(activated=True, text=discount[1]))
        if _DRAFTING.match(text):
            return (ir.Rule("before the game"),)
        if _EMINENCE.search(text):
            return _eminence(text)
        text = re.sub(r"^As (?=(~|this \w+) transforms into ~, )", "When ", text)
        if re.match(r"(When|Whenever|At) ", text):
            return read_triggered(text) or read_two_triggers(text)
        return (
            _forecast(text)
            or read("keywords", text)
            or _amended_keyword(text)
            or _gated_by_label(text)
            or read_activated(text)
            or read_as_enters(text)
            or read_toll(text)
            or read_static(text)
            or read_instead(text)
            or read_with_sequel(text)
            or _exert(text)
        )
    except Unreadable:
        return None


def _forecast(text: str) -> ir.Abilities | None:
    """CR 702.57: its card stays in your hand."""
    found = re.fullmatch(r"Forecast — (.*), Reveal (?:this card|~) from your hand: (.*)", text)
    match found and read_activated(f"{found[1]}: {found[2]}"):
        case (ir.Activated(zone="battlefield") as ability,):
            upkeep = both(ability.condition, ir.During(ir.YOU, "upkeep"))
            return ir.Keyword("forecast"), replace(ability, zone="hand", limit=1, condition=upkeep, keyword="forecast")
    return None


def _eminence(text: str) -> ir.Abilities | None:
    """Give one ability for each of the two zones."""
    abilities = read_ability(_EMINENCE.sub("", text)) or ()
    zoned = [one for one in abilities if isinstance(one, ir.Static | ir.Triggered)]
    there = ir.Is(ir.SELF, ir.Filter(zone="command"))
    copies = [replace(one, zone="command", condition=both(there, one.condition)) for one in zoned]
    here = [replace(one, condition=both(ir.Is(ir.SELF, ir.Filter()), one.condition)) for one in zoned]
    return (*here, *copies) if zoned and len(zoned) == len(abilities) else None


def _amended_keyword(text: str) -> ir.Abilities | None:
    """Read a keyword with a sentence after it, as in "Crew 2. Activate only once each turn"."""
    first, *rest = sentences_of(text) or [""]
    abilities: ir.Abilities | None = read("keywords", first) if rest else None
    riders = [read("activation rider", sentence) for sentence in rest] if abilities else []
    if not abilities or not all(riders) or not any(isinstance(one, ir.Activated) for one in abilities):
        return None
    amended = []
    for ability in abilities:
        if isinstance(ability, ir.Activated):
            ability = with_terms(reduce(lambda so_far, rider: rider(so_far), riders, ability), Scope())
        amended.append(ability)
    return tuple(amended)


def _gated_by_label(text: str) -> ir.Abilities | None:
    label, _, rest = text.partition(" — ")
    if label == "To solve":  # CR 719.3a
        return read_triggered(
            f"At the beginning of your end step, if {rest[:-1]} and ~ isn't solved, mark ~ as [solved]."
        )
    return gated(read_line(rest), _GATES[label]) if label in _GATES else None


def _exert(text: str) -> ir.Abilities | None:
    """CR 701.43. The choice is made as it attacks, and nothing can happen between that and the trigger."""
    match = re.fullmatch(r"(If [^,]+, )?[Yy]ou may exert (?:it|~|this creature) as (?:it|he|she) attacks\.(.*)", text)
    condition = (match[1] or "").replace("If", "if", 1) if match else ""
    return read_triggered(f"Whenever ~ attacks, {condition}you may exert ~.{match[2]}") if match else None


def gated(abilities: ir.Abilities, condition: ir.Condition) -> ir.Abilities:
    """Give abilities that the object has only while a condition holds, as at a Class's level."""

    def gate(ability: ir.Ability) -> ir.Ability:
        if isinstance(ability, ir.Static | ir.Activated):
            return replace(ability, condition=both(condition, ability.condition))
        if isinstance(ability, ir.Unread):
            return (
                ability
                if ability.activated
                else ir.Unplayed(ir.Opaque(ability.text), condition=condition, text=ability.text)
            )
        zone = ability.zone if isinstance(ability, ir.Triggered) else "battlefield"
        return ir.Modify(ir.SELF, (ir.Gains((ability,)),), condition=condition, zone=zone, text=ability.text)

    return tuple(gate(ability) for ability in abilities)


@scanner("quoted")
def _quoted(parser: Parser, at: int) -> Iterator[Reading]:
    if len(parser.tokens[at]) > 2 and parser.tokens[at][0] == '"':
        yield at + 1, read_line(unquote(parser.printed[at]))


phrases("granted", {"<keyword>": lambda abilities: abilities, "<quoted>": lambda abilities: abilities})
