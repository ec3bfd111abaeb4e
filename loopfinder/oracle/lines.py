"""Compiles one line of rules text to its abilities."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, reduce

from loopfinder.oracle import grammar, ir  # noqa: F401  (the import fills the parser's tables)
from loopfinder.oracle.drafts import IT, at_least, both, holds, none, parts, swap
from loopfinder.oracle.grammar.amounts import signed
from loopfinder.oracle.grammar.costs import once
from loopfinder.oracle.instructions import read_effects
from loopfinder.oracle.parser import Parser, Reading, Unreadable, phrases, read, scanner
from loopfinder.oracle.scope import Scope
from loopfinder.oracle.text import sentences_of, split_outside_quotes, unquote

Abilities = tuple[ir.Ability, ...]

_LABEL = re.compile(r"([A-Z0-9~][^—.:\"{}\n]{0,45}|[^—:\"{}\n]{1,30}\.\.\.) — (?=\S)")
# Labels that carry rules. Any other is an ability word or a flavor word (CR 207.2c, d).
_RULES_LABELS = re.compile(
    r"Boast|Exhaust|Power-up|Max speed|Solved|To solve|Forecast|Companion|Visit|Prize|[IVX, ]+$|[0-9]+$"
)
_ONCE_A_TURN = re.compile(r" This ability triggers only (once|twice) each turn\.$", re.M)
_DO_ONCE = " Do this only once each turn."
_DISCOUNT = re.compile(r'(?<=\.) (This ability costs (?:\{\w+\})+ less to activate[^."]*\.)(?=[^"]*$)')
_TOLL = r"((?:[^.]*\. Then )?you may [^.]*)\. If you don't, (?:it|this land|~) enters (?:the battlefield )?tapped\."
_COPY_OF_A_TARGET = re.compile(r"a copy of that (?!spell)")
_NOT_ZERO = " X can't be 0."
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
def read_line(line: str) -> Abilities:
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


def read_ability(text: str) -> Abilities | None:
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
            return _triggered(text) or _two_triggers(text)
        return (
            _forecast(text)
            or read("keywords", text)
            or _amended_keyword(text)
            or _gated_by_label(text)
            or _activated(text)
            or _as_enters(text)
            or _toll(text)
            or _static(text)
            or _instead(text)
            or _with_sequel(text)
            or _exert(text)
        )
    except Unreadable:
        return None


def _forecast(text: str) -> Abilities | None:
    """CR 702.57: its card stays in your hand."""
    found = re.fullmatch(r"Forecast — (.*), Reveal (?:this card|~) from your hand: (.*)", text)
    match found and _activated(f"{found[1]}: {found[2]}"):
        case (ir.Activated(zone="battlefield") as ability,):
            upkeep = both(ability.condition, ir.During(ir.YOU, "upkeep"))
            return ir.Keyword("forecast"), replace(ability, zone="hand", limit=1, condition=upkeep, keyword="forecast")
    return None


def _eminence(text: str) -> Abilities | None:
    """Give one ability for each of the two zones."""
    abilities = read_ability(_EMINENCE.sub("", text)) or ()
    zoned = [one for one in abilities if isinstance(one, ir.Static | ir.Triggered)]
    there = ir.Is(ir.SELF, ir.Filter(zone="command"))
    copies = [replace(one, zone="command", condition=both(there, one.condition)) for one in zoned]
    here = [replace(one, condition=both(ir.Is(ir.SELF, ir.Filter()), one.condition)) for one in zoned]
    return (*here, *copies) if zoned and len(zoned) == len(abilities) else None


def _amended_keyword(text: str) -> Abilities | None:
    """Read a keyword with a sentence after it, as in "Crew 2. Activate only once each turn"."""
    first, *rest = sentences_of(text) or [""]
    abilities: Abilities | None = read("keywords", first) if rest else None
    riders = [read("activation rider", sentence) for sentence in rest] if abilities else []
    if not abilities or not all(riders) or not any(isinstance(one, ir.Activated) for one in abilities):
        return None
    amended = []
    for ability in abilities:
        if isinstance(ability, ir.Activated):
            ability = _with_terms(reduce(lambda so_far, rider: rider(so_far), riders, ability), Scope())
        amended.append(ability)
    return tuple(amended)


def _with_terms(ability: ir.Activated, scope: Scope) -> ir.Activated:
    """Resolve what its riders added."""
    discount = ability.discount and scope.term(ability.discount)
    return replace(ability, condition=scope.condition(ability.condition), discount=discount)


def _gated_by_label(text: str) -> Abilities | None:
    label, _, rest = text.partition(" — ")
    if label == "To solve":  # CR 719.3a
        return _triggered(f"At the beginning of your end step, if {rest[:-1]} and ~ isn't solved, mark ~ as [solved].")
    return gated(read_line(rest), _GATES[label]) if label in _GATES else None


def _with_sequel(text: str) -> Abilities | None:
    """Read a replacement effect, and then sentences that say what else it does."""
    first, *rest = sentences_of(text) or [""]
    statics = _static(first) if rest and first.startswith("If ") else None
    if not statics or len(statics) > 1 or not isinstance(statics[0], ir.Shield | ir.Divert) or statics[0].then:
        return None
    scope = Scope()
    scope.hear((statics[0].on,))
    then = read_effects(re.sub(r"^When damage is prevented this way,", "When you do,", " ".join(rest)), scope)
    later = tuple(part for part in parts(then) if isinstance(part, ir.Later))
    if sum(isinstance(part, ir.Target) for part in parts(then)) > sum(isinstance(p, ir.Target) for p in parts(later)):
        return None
    return (replace(statics[0], then=then),)


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """Give the text cut at each comma of its first sentence, last comma first."""
    first = sentences_of(text.split("\n")[0])[:1] or [""]
    for comma in reversed(list(re.finditer(", ", first[0].split('"')[0]))):
        yield text[: comma.start()], text[comma.end() :]


def _triggered(text: str) -> Abilities | None:
    limit = _ONCE_A_TURN.search(text)
    text = _ONCE_A_TURN.sub("", text)
    found = next(((event, body) for head, body in _splits(text) if (event := read("trigger", head))), None)
    if found:
        return _with_effects(*found, text, limit)
    several = next(((events, body) for head, body in _splits(text) if (events := read("triggers", head))), None)
    if several is None or limit or text.endswith(_DO_ONCE):
        return None
    each = [_with_effects(event, several[1], text, None) or () for event in several[0]]
    return sum(each, ()) if all(each) else None


def _with_effects(ability: ir.Triggered, body: str, text: str, limit: re.Match[str] | None) -> Abilities | None:
    if re.match(r"([a-z]\w+, )*(or|and|and/or) ", body):
        return None  # the comma was inside the event
    # CR 107.3m: the X of a permanent's own enters or cast trigger is that of its spell.
    own = all(on.what == ir.SELF and (on.kind == "cast" or on.to == "battlefield") for on in ability.on)
    scope = Scope(own or all(on.kind == "cast" and "x in cost" in getattr(on.what, "words", ()) for on in ability.on))
    ability = scope.event(ability)
    if body.startswith("if "):
        condition, body = _intervening(body, scope)
        ability = replace(ability, condition=condition)
    if done_once := body.endswith(_DO_ONCE):
        body, ability = body.removesuffix(_DO_ONCE), replace(ability, limit=1)
    if limit:
        ability = replace(ability, limit=1 if limit[1] == "once" else 2)
    effects = (ir.Opaque(body),) if body.startswith("if ") else read_effects(body, scope)
    if _COPY_OF_A_TARGET.search(body) and holds(ability.on, ir.TargetsOf):  # it is not the spell that is copied
        effects = _copying_the_target(effects)
    if done_once and not limit:
        effects = _done_once(effects, body)
    if ability.effects and ability.limit != 1:  # once for each counter
        effects = (
            (ir.Opaque(body),) if holds(effects, ir.Target) or ability.limit else (ir.Repeat(ir.THAT_MUCH, effects),)
        )
    if ability.provided and holds(ability.provided, ir.During) and _adds_attackers(ability, effects):
        return None
    ability = replace(ability, effects=effects)
    return (_placed(ability, text),)


def _adds_attackers(ability: ir.Triggered, effects: ir.Effects) -> bool:
    """ "Attacks and isn't blocked" is played as attackers are declared, which is too soon for one that joins them."""
    unblocked = [on.kind for on in ability.on] == ["move", "attack"]
    return unblocked and any(isinstance(part, ir.Move | ir.Create) and part.attacking for part in parts(effects))


def _copying_the_target(effects: ir.Effects) -> ir.Effects:
    for part in parts(effects):
        if isinstance(part, ir.Create) and part.token is ir.THAT:
            return swap(effects, part, replace(part, token=ir.Filter(among=ir.TargetsOf(ir.THAT))))
    return effects


def _done_once(effects: ir.Effects, body: str) -> ir.Effects:
    """CR 603.2h. Where there is nothing to decline, doing it once is the same as triggering once."""
    match effects:
        case (ir.May(who=ir.YOU) as option, *rest) if all(getattr(one, "condition", None) == ir.Did() for one in rest):
            return replace(option, once=True), *rest
    return (ir.May(effects, once=True),) if body.startswith("you may ") else effects


def _two_triggers(text: str) -> Abilities | None:
    """Read "When A and whenever B, ...", where the two events are too unlike to share one ability."""
    match = re.fullmatch(r"([^,]+?) and (when|at the)([^,]+)(, .*)", text, re.S)
    if match is None or "once each turn" in text:
        return None
    one, other = _triggered(match[1] + match[4]), _triggered(match[2].capitalize() + match[3] + match[4])
    return one + other if one and other else None


def _intervening(body: str, scope: Scope) -> tuple[ir.Condition | None, str]:
    for head, rest in _splits(body):
        if condition := read("condition", head[3:]):
            try:
                return scope.condition(condition), rest
            except Unreadable:
                break
    return None, body


def _zone_of(nodes: object, text: str) -> ir.Zone | None:
    """CR 113.6m: an ability that needs its own card in a zone works from there."""
    for part in parts(nodes):
        if isinstance(part, ir.Is) and part.subject == ir.SELF and isinstance(part.what, ir.Filter) and part.what.zone:
            return part.what.zone
        if isinstance(part, ir.Move) and isinstance(part.what, ir.Group) and ir.SELF in part.what.members:
            # "This card and target card from your graveyard", but not "this artifact and your graveyard".
            if part.to != "battlefield" and "this card" not in text:
                return None
            return next((one.zone for one in parts(part.what) if isinstance(one, ir.Filter)), None)
        if isinstance(part, ir.Discard) and part.what == ir.SELF:
            return "hand"
        if isinstance(part, ir.Sacrifice | ir.Move) and part.what == ir.SELF:
            return None
    return None


def _required(condition: ir.Condition | None) -> tuple[ir.Condition, ...]:
    """Give the tests of what an object is that must hold if the condition does."""
    if isinstance(condition, ir.All):
        return tuple(one for part in condition.conditions for one in _required(part))
    return (condition,) if isinstance(condition, ir.Is) else ()


def _plain(effects: ir.Effects) -> ir.Effects:
    """Drop the test that the card is still where its ability works: SELF is nothing once it has moved."""
    for part in parts(effects):
        match part:
            case ir.If(ir.Is(ir.SELF, ir.Filter(zone=zone)), (ir.Move(ir.SELF) as move,), ()) if zone != "battlefield":
                return _plain(swap(effects, part, move))
    return effects


def _placed(ability: ir.Triggered, text: str) -> ir.Triggered:
    own_moves = [on for on in ability.on if on.what == ir.SELF and on.kind in ("move", "discard", "mill")]
    if any(on.kind != "move" or (on.to == "graveyard" and on.origin != "battlefield") for on in own_moves):
        return replace(ability, zone="graveyard")  # CR 603.6c: it triggers from where it arrives
    zone = _zone_of((ability.condition, _required(ability.provided), ability.effects), text)
    if own_moves or any(on.what == ir.HOST for on in ability.on) or zone is None or zone == "battlefield":
        return ability
    return replace(ability, zone=zone, effects=_plain(ability.effects))


def _activated(text: str) -> Abilities | None:
    halves = split_outside_quotes(text, ": ")
    if halves is None:
        return None
    if costs := re.fullmatch(r"(.*\{T\}) or (.*\{T\})", halves[0]):
        one, other = (_activated(f"{cost}: {halves[1]}") for cost in costs.groups())
        return one + other if one and other and not any(getattr(a, "limit", None) for a in one) else None
    label, _, cost = halves[0].rpartition(" — ")
    if loyalty := re.fullmatch(r"\[?([+−-]?(?:[0-9]{1,3}|X))\]?", cost):
        ability = ir.Activated((), (), loyalty=signed(loyalty[1].replace("−", "-")), timing="sorcery")
    else:
        ability = read("activation", cost)
    if ability is None or label not in ("", "Exhaust", "Power-up", "Boast"):
        return None
    scope = Scope(knows_x=cost.endswith("X") and ability.loyalty is not None)
    ability = replace(ability, cost=scope.cost(ability.cost))
    head, newline, modes = halves[1].partition("\n")
    if modes and all(mode.endswith(_NOT_ZERO) for mode in modes.splitlines()):
        ability, modes = read("activation rider", _NOT_ZERO)(ability), modes.replace(_NOT_ZERO, "")
    sentences = sentences_of(head)
    while sentences and (rider := read("activation rider", sentences[-1])):
        ability = rider(ability)
        sentences.pop()
    body = " ".join(sentences) + newline + modes
    if ir.LINKED in parts(ability.condition) and "the exiled card" not in body:
        return None  # "that card" is some other card
    if re.search(r"Activate|This ability (costs|can't)|may activate this|Spend only", re.sub(r'"[^"]*"', "", body)):
        return None
    ability = _with_terms(ability, Scope(scope.knows_x))
    effects = read_effects(body, scope)
    zone = _zone_of((_required(ability.condition), ability.cost, effects), text) or "battlefield"
    if zone != "battlefield":
        ability, effects = replace(ability, cost=_plain(ability.cost), zone=zone), _plain(effects)
    ability = replace(ability, effects=effects)
    if label == "Boast":  # CR 702.142a
        attacked = at_least(ir.Marks("attacked this turn"))
        return (replace(ability, limit=1, condition=both(ability.condition, attacked), keyword="boast"),)
    return (once(ability) if label else ability,)


def _as_enters(text: str) -> Abilities | None:
    match = re.match(r"As (?:~|this \w+) enters(?: the battlefield)?, (?!you may have it become)(.*)", text, re.S)
    if match is None:
        return None
    scope = Scope(knows_x=True)
    scope.subject(ir.SELF)
    if toll := re.fullmatch(_TOLL, match[1]):
        # The payment has to be settled before it enters, and tapping it afterwards would be an event.
        paid = read_effects(f"{toll[1]}. If you do, mark ~ as [untapped entry].", scope)
        return ir.Enters(effects=paid), ir.Enters(tapped=True, condition=none(ir.Marks("untapped entry")))
    body = re.sub(r"(?:This \w+|It|~) enters with ([^.]*? counters?) on it", r"Put \1 on ~", match[1])
    return (ir.Enters(effects=read_effects(body, scope)),)


def _toll(text: str) -> Abilities | None:
    match = re.fullmatch(
        r"If (~|this \w+) would enter, (?:you may )?([^.]*) instead\. If you do, put \1 onto the battlefield\. "
        r"If you don't, put it into its owner's graveyard\.",
        text,
    )
    cost = read("cost", match[2]) if match else None
    return (ir.Enters(cost=Scope().cost(cost)),) if cost else None


def _instead(text: str) -> Abilities | None:
    """Read a replaced draw whose effects run over several sentences, or are not all understood."""
    match = re.fullmatch(r"If (you|an opponent|a player) would draw a card, (you may )?(.*)", text)
    if match is None or "instead" not in sentences_of(match[3])[0]:
        return None
    on, scope = ir.On("draw", who=read("anyone", match[1])), Scope()
    scope.hear((on,))
    effects = read_effects(re.sub(r"^instead | instead", "", match[3], count=1), scope)
    return None if holds(effects, ir.Target) else (ir.Instead(on, effects, bool(match[2])),)


def _exert(text: str) -> Abilities | None:
    """CR 701.43. The choice is made as it attacks, and nothing can happen between that and the trigger."""
    match = re.fullmatch(r"(If [^,]+, )?[Yy]ou may exert (?:it|~|this creature) as (?:it|he|she) attacks\.(.*)", text)
    condition = (match[1] or "").replace("If", "if", 1) if match else ""
    return _triggered(f"Whenever ~ attacks, {condition}you may exert ~.{match[2]}") if match else None


def _static(text: str) -> Abilities | None:
    statics: tuple[ir.Static, ...] = ()
    for sentence in sentences_of(text):
        if statics and (rider := read("static rider", sentence)):
            statics = rider(statics)
        elif more := read("static sentence", sentence):
            statics += more
        else:
            return None
    if (
        not statics
        or holds(statics, ir.Target, ir.Again)
        or any(holds(getattr(one, "what", ()), ir.Choose) for one in statics)
    ):
        return None
    entering = all(isinstance(one, ir.Enters) and one.what in (ir.SELF, IT) for one in statics)
    scope = Scope(knows_x=entering and getattr(statics[0], "what", None) == ir.SELF)
    resolved = tuple(scope.static(static) for static in statics)
    if any(holds(one.condition, ir.Did) for one in resolved):  # nothing is done before a static ability
        return None
    if any(isinstance(one, ir.MayPlay) and one.what == ir.IT for one in resolved):  # nothing has been taken
        return None
    if ir.PAID in parts(resolved):  # a cost is totalled before any of it is paid (CR 601.2f)
        return None
    return tuple(ability for static in resolved for ability in _simplified(static))


def _simplified(static: ir.Static) -> Abilities:
    """ "This creature can't block" is the keyword itself."""
    match static:
        case ir.Modify(ir.SELF, (ir.Gains(abilities),), condition=None, zone="battlefield"):
            return abilities
    return (static,)


def gated(abilities: Abilities, condition: ir.Condition) -> Abilities:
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
