"""Compiles a run of sentences to effects. A sentence that is not understood becomes an `Opaque` in its place."""

import re
from dataclasses import dataclass, replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import Pronoun, Redo, at_least, holds, parts, swap
from loopfinder.oracle.grammar.mana import symbols_of
from loopfinder.oracle.parser import Unreadable, phrases, read
from loopfinder.oracle.scope import Scope
from loopfinder.oracle.text import sentences_of

# An unread sentence with one of these may change what the others mean.
_REACHES_BACK = re.compile(r"\b(instead|only|can't|X is|rather than|otherwise|round|costs?|this ability)\b", re.I)
_HARMLESS = re.compile(r'"[^"]*"|can\'t (be blocked|block)|where X is|mana costs?')
_OPENS_A_TRIGGER = re.compile(r"(?:^|\. |, )(?:[Ww]hen(?! you do)|[Aa]t the beginning)")
_BRINGS_SOMETHING = (ir.Create, ir.Choose, ir.Top, ir.Move, ir.Dig)  # for a later pronoun to mean
_APART = "Each mode must target a different player."
_REPEATS = "You may choose the same mode more than once."
_SPREE = re.compile(r"\+ ((?:\{[0-9WUBRG]\})+) — ")
_MODE_NAME = re.compile(r"^• (?:[^—.:\"]{1,40} — )?")


@dataclass
class _Sentence:
    text: str
    effects: ir.Effects | None  # None: unread


def read_effects(text: str, scope: Scope) -> ir.Effects:
    head, *bullets = text.split("\n")
    if bullets:
        return _modal(head, bullets, scope) or _opaque(text, scope)
    sentences = _parse(text)
    effects: list[ir.Effect] = []
    for sentence in sentences:
        resolved = _resolve(sentence.effects, scope)
        if resolved is None:
            if len(sentences) > 1 and _REACHES_BACK.search(_HARMLESS.sub("", sentence.text)):
                return _opaque(text, scope)
            resolved = _partly(sentence.text, scope)
        effects += resolved
    return tuple(effects)


def _opaque(text: str, scope: Scope) -> ir.Effects:
    scope.lose_track()
    return (ir.Opaque(text),)


def _resolve(effects: ir.Effects | None, scope: Scope) -> ir.Effects | None:
    try:
        return None if effects is None else scope.effects(effects)
    except Unreadable:
        return None


def _parse(text: str) -> list[_Sentence]:
    sentences: list[_Sentence] = []
    for sentence in sentences_of(text):
        if sentences and _amend(sentences[-1], sentence):
            continue
        effects = read("sentence", sentence)
        if effects is not None and (redo := next((part for part in parts(effects) if isinstance(part, Redo)), None)):
            process = tuple(effect for one in sentences for effect in one.effects or ())
            known = all(one.effects is not None for one in sentences) and not holds(process, ir.Process)
            effects = swap(effects, redo, ir.Repeat(redo.times, process)) if process and known else None
        if effects is None or not sentences or not _continue(sentences[-1], sentence, effects):
            sentences.append(_Sentence(sentence, effects))
    return _as_process(sentences)


def _as_process(sentences: list[_Sentence]) -> list[_Sentence]:
    """ "Repeat this process" starts over from the first sentence."""
    for end, sentence in enumerate(sentences, 1):
        if holds(sentence.effects, ir.Again):
            body = sentences[:end]
            effects = tuple(effect for one in body for effect in one.effects or ())
            known = all(one.effects is not None for one in body)
            whole = _Sentence(" ".join(one.text for one in body), (ir.Process(effects),) if known else None)
            return [whole, *_as_process(sentences[end:])]
    return sentences


def _amend(previous: _Sentence, text: str) -> bool:
    rider = read("rider", text)
    if rider is None:
        return False
    try:
        previous.effects = None if previous.effects is None else rider(previous.effects)
    except Unreadable:
        return False
    previous.text += " " + text
    return True


def _continue(previous: _Sentence, text: str, effects: ir.Effects) -> bool:
    """Put a sentence under the "if" or "when" before it, where it speaks of what happened there."""
    if not previous.effects:
        return False
    # "Exile it at the beginning of the next end step. It gains haste": only a leading "when" or "at" reaches on.
    joined = _under(previous.effects, effects, bool(_OPENS_A_TRIGGER.search(previous.text)))
    if joined:
        previous.text, previous.effects = f"{previous.text} {text}", joined
    return joined is not None


def _under(before: ir.Effects, more: ir.Effects, in_trigger: bool) -> ir.Effects | None:
    last = before[-1]
    asks_did = bool(more) and isinstance(more[0], ir.If) and holds(more[0].condition, ir.Did)
    refers = any(
        isinstance(part, Pronoun) and part.word not in ("actor", "other", "own", "rest") for part in parts(more)
    )
    if more[:1] == (ir.Move(ir.SELF, "exile"),):
        refers = False  # "Exile this Saga, then return it"
    match last:
        case ir.PayMana() if asks_did:  # "Pay {2}. If you don't": a player may always decline (CR 118.12)
            return (*before[:-1], ir.May((last,)), *more)
        case ir.Move(ir.Choose(up_to=True)) if asks_did:  # taking none is how this "may" is declined
            return (*before, swap(more[0], ir.Did(), at_least(ir.THIS_WAY)), *more[1:])
        case ir.Later(ability) if not ability.on or asks_did or (in_trigger and refers):
            longer = replace(ability, effects=_extend(ability.effects, more, in_trigger))
            return (*before[:-1], replace(last, trigger=longer))
        case ir.ForEach(of, effects) if asks_did:
            return (*before[:-1], ir.ForEach(of, _extend(effects, more, in_trigger)))
        case ir.If(ir.Is(ir.SELF, _), (ir.Move(ir.SELF),), ()):  # only says where the card is returned from
            return None
        case ir.If(condition, then, ()) if then:
            if asks_did and isinstance(condition, ir.Did) and not isinstance(then[-1], ir.May):
                other = more[0]
                declined = isinstance(other, ir.If) and isinstance(other.condition, ir.Not)
                if declined and isinstance(other, ir.If):
                    return (*before[:-1], ir.If(condition, then, other.then), *more[1:])
            if asks_did or _is_reflexive(then[-1]) or (refers and (condition == ir.Did() or not _is_sibling(more))):
                return (*before[:-1], ir.If(condition, _extend(then, more, in_trigger)))
        case ir.May(effects) if refers and not asks_did and holds(effects, *_BRINGS_SOMETHING):
            return (*before, ir.If(ir.Did(), more))
    return None


def _extend(effects: ir.Effects, more: ir.Effects, in_trigger: bool) -> ir.Effects:
    return (_under(effects, more, in_trigger) if effects else None) or effects + more


def _is_reflexive(effect: ir.Effect) -> bool:
    return isinstance(effect, ir.Later) and not effect.trigger.on


def _is_sibling(more: ir.Effects) -> bool:
    """ "If it's a land, A. If it's a creature, B." are two cases, not one inside the other."""
    return bool(more) and isinstance(more[0], ir.If)


def _partly(text: str, scope: Scope) -> ir.Effects:
    """Keep the "if" or "you may" of an unread sentence, since a line that never gets past it is still exact."""
    if match := re.match(r"(?:Then if|If|if) ([^,]+), (.+)", text):
        condition = ir.Did() if match[1] == "you do" else read("condition", match[1])
        guard = _resolve((ir.If(condition, ()),), scope) if condition else None
        if guard and isinstance(guard[0], ir.If) and not re.search(r"\. |\bthen\b", match[2]):
            return (replace(guard[0], then=_partly(match[2], scope)),)
    if text.startswith("When you do, "):
        return (ir.If(ir.Did(), _opaque(text, scope)),)
    if re.match(r"(?:Then )?[Yy]ou may ", text) and not re.search(r"\. (?!If you do,|When you do,)", text):
        return (ir.May(_opaque(text, scope)),)
    return _opaque(text, scope)


phrases("modes", {
    "[you may] choose one": (1, 1),
    "choose <digits>": lambda n: (n, n),
    "choose up to <digits>": lambda n: (0, n),
    "choose one or both": (1, 2),
    "choose one or more": (1, 9),
    "choose any number": (0, 9),
    "spree": (1, 9),
})  # fmt: skip


def _modal(head: str, bullets: list[str], scope: Scope) -> ir.Effects | None:
    first, *rest = sentences_of(head.removesuffix(" —")) or [""]
    fresh = re.search(r" that hasn't been chosen( this turn)?", first)
    choice = read("modes", first.replace(fresh[0], "") if fresh else first)
    prices = [_SPREE.match(bullet) for bullet in bullets]
    if choice is None or not all(
        price or bullet.startswith("• ") for bullet, price in zip(bullets, prices, strict=True)
    ):
        return None
    least, most = choice[0], choice[1] if _REPEATS in rest else min(choice[1], len(bullets))
    limit: ir.Amount = most
    for sentence in rest:
        if re.fullmatch(r"If you control a commander as you cast this spell, you may choose both instead\.", sentence):
            commanders = ir.Count(ir.Filter(frozenset({"commander"}), controller=ir.YOU))
            limit = ir.Arithmetic("min", ir.Arithmetic("+", commanders, 1), 2)
        elif sentence not in (_APART, _REPEATS):
            return None
    if _APART in rest and _REPEATS in rest:
        return None
    before, last = scope.mentions, scope.last
    modes = []
    for bullet, price in zip(bullets, prices, strict=True):
        scope.mentions, scope.last, scope.x = list(before), last, None
        scope.begin_mode(apart=_APART in rest)
        text = bullet[price.end() :] if price else _MODE_NAME.sub("", bullet)
        modes.append(ir.Mode(read_effects(text, scope), (ir.PayMana(symbols_of(price[1])),) if price else ()))
    scope.lose_track()
    modal = ir.Modal(tuple(modes), 0 if first.lower().startswith("you may") else least, limit, repeats=_REPEATS in rest)
    return (replace(modal, fresh="this turn" if fresh[1] else "so far") if fresh else modal,)
