"""Compiles a run of sentences to effects. A sentence that is not understood becomes an `Opaque` in its place."""

import re
from dataclasses import dataclass, replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import (
    FAILED,
    NotCast,
    Pronoun,
    Redo,
    Result,
    ThatMuch,
    at_least,
    holds,
    parts,
    swap,
    trigger,
)
from loopfinder.oracle.grammar.mana import symbols_of
from loopfinder.oracle.parser import Unreadable, read
from loopfinder.oracle.scope import Scope
from loopfinder.oracle.text import sentences_of

# An unread sentence with one of these may change what the others mean.
_REACHES_BACK = re.compile(r"\b(instead|only|can't|X is|rather than|otherwise|round|costs?|this ability)\b", re.I)
_HARMLESS = re.compile(r'"[^"]*"|can\'t (be blocked|block)|where X is|mana costs?')
_OPENS_A_TRIGGER = re.compile(r"(?:^|\. |, )(?:[Ww]hen(?! you do)|[Aa]t the beginning)")
_BRINGS_SOMETHING = (ir.Create, ir.Choose, ir.Top, ir.Move, ir.Dig)  # for a later pronoun to mean
_NOT_REFERRING = ("actor", "other", "own", "rest", "uncast", "aside", "picked")
_CHANCE = (ir.Flip, ir.Roll, ir.Clash)
_APART = "Each mode must target a different player."
_REPEATS = "You may choose the same mode more than once."
_SPREE = re.compile(r"\+ ((?:\{[0-9WUBRG]\})+) — ")
_WITH_A_COMMANDER = "If you control a commander as you cast this spell, you may choose both instead."
_TIER = re.compile(r"• [^—]{1,40} — ((?:\{[0-9WUBRG]\})+) — ")
_FRESH = r" that hasn't been chosen( this turn)?"
_MODES_ASIDE = re.compile(rf"^(?:When you do|Then), |{_FRESH}")
_ROW = re.compile(r"([0-9]{1,2})(?:—([0-9]{1,2}))? \| (?:[^—.:\"]{1,40} — )?(.*)")
_REPEAT_THE_FOLLOWING = re.compile(r"Repeat the following process ([^.]*)\.")
_OF_YOUR_CHOICE = re.compile(r"of the (creature type|color) of your choice")
_LEFT_OVER = re.compile(
    r"the rest|the other|other (cards|revealed)|and/or an? |, one |put a card|not cast|weren't|manifest dread", re.I
)
_TAKEN = re.compile(r"(exiled|milled) this way|the (exiled|chosen) card")
_MODE_NAME = re.compile(r"^• (?:[^—.:\"]{1,40} — )?")


@dataclass
class _Sentence:
    text: str
    effects: ir.Effects | None  # None: unread


def read_effects(text: str, scope: Scope) -> ir.Effects:
    head, *bullets = text.split("\n")
    if bullets:
        return (_results_table if _ROW.match(bullets[0]) else _bulleted)(head, bullets, scope) or _opaque(text, scope)
    sentences = _parse(text)
    scope.names_rest = "the rest" in text
    scope.keeps_rest = scope.keeps_taken = False
    scope.keeps_rest = bool(_LEFT_OVER.search(text)) and _is_read_only_with("keeps_rest", sentences, scope)
    scope.keeps_taken = bool(_TAKEN.search(text)) and _is_read_only_with("keeps_taken", sentences, scope)
    effects: list[ir.Effect] = []
    for sentence in sentences:
        resolved = _resolve(sentence.effects, scope)
        if resolved is None:
            if len(sentences) > 1 and _REACHES_BACK.search(_HARMLESS.sub("", sentence.text)):
                return _opaque(text, scope)
            resolved = _partly(sentence.text, scope)
        effects += resolved
    return tuple(effects)


def _is_read_only_with(setting_aside: str, sentences: list[_Sentence], scope: Scope) -> bool:
    """Say whether the sentences can be read only if the cards that they turn up or take are set aside."""

    def is_read(sets_aside: bool) -> bool:
        trial = scope.fork()
        setattr(trial, setting_aside, sets_aside)
        return all(_resolve(sentence.effects, trial) is not None for sentence in sentences)

    return not is_read(False) and is_read(True)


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
    texts = sentences_of(text)
    for at, sentence in enumerate(texts, 1):
        if (repeat := _REPEAT_THE_FOLLOWING.fullmatch(sentence)) and (times := read("times", repeat[1])):
            body = _parse(" ".join(texts[at:]))
            process = tuple(effect for one in body for effect in one.effects or ())
            known = all(one.effects is not None for one in body)
            sentences.append(_Sentence(" ".join(texts[at - 1 :]), (ir.Repeat(times, process),) if known else None))
            break
        if sentences and _amend(sentences[-1], sentence):
            continue
        effects = _sentence(sentence)
        if effects and " who " in sentence and FAILED in parts(effects):
            effects = _noting_failures(sentences[-1] if sentences else None, effects)
        if effects is not None and (redo := next((part for part in parts(effects) if isinstance(part, Redo)), None)):
            process = tuple(effect for one in sentences for effect in one.effects or ())
            known = all(one.effects is not None for one in sentences) and not holds(process, ir.Process)
            effects = swap(effects, redo, ir.Repeat(redo.times, process)) if process and known else None
        if effects is None or not sentences or not _continue(sentences[-1], sentence, effects):
            sentences.append(_Sentence(sentence, effects))
    return _as_process(sentences)


def _sentence(text: str) -> ir.Effects | None:
    effects: ir.Effects | None = read("sentence", text)
    if effects is None and (choice := _OF_YOUR_CHOICE.search(text)) and not re.search(r"[Tt]arget|may|If ", text):
        effects = read("sentence", text.replace(choice[0], f"of the chosen {choice[1]}"))
        return effects and (read("nameable", f"a {choice[1]}"), *effects)
    return effects


def _noting_failures(previous: _Sentence | None, effects: ir.Effects) -> ir.Effects:
    """Have the instruction before "each player who can't" keep those players."""
    at = next(at for at, effect in enumerate(effects) if FAILED in parts(effect))
    asked = getattr(effects[at], "of", None)
    if at:
        return _noting(effects[:at], asked) + effects[at:]
    if previous and previous.effects:
        previous.effects = _noting(previous.effects, asked)
    return effects


def _noting(effects: ir.Effects, asked: ir.Subject | None) -> ir.Effects:
    match effects:
        case (*before, ir.If(ir.Did(), then, ()) as branch):
            return *before, replace(branch, then=_noting(then, asked))
        case (*before, ir.ForEach(who, (ir.May() | ir.Sacrifice() | ir.Discard(),)) as each):
            if who == ir.PLAYERS or who == asked == ir.OPPONENTS:
                return *before, replace(each, notes=True)
    return effects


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
    if not previous.effects or (text.startswith("Then ") and isinstance(effects[0] if effects else None, ir.Fight)):
        return False
    if _ends_in_its_own_test(previous, effects):
        return False
    # "Exile it at the beginning of the next end step. It gains haste": only a leading "when" or "at" reaches on.
    joined = _under(previous.effects, effects, bool(_OPENS_A_TRIGGER.search(previous.text)))
    if joined:
        previous.text, previous.effects = f"{previous.text} {text}", joined
    return joined is not None


def _ends_in_its_own_test(previous: _Sentence, more: ir.Effects) -> bool:
    """An "if" at the end of a sentence is only about that sentence, unless what it brought is spoken of."""
    last = previous.effects[-1] if previous.effects else None
    trailing = (
        isinstance(last, ir.If) and " if " in previous.text and not re.search(r"(^|[.,] |Then )[Ii]f ", previous.text)
    )
    return trailing and not holds(last, *_BRINGS_SOMETHING, ir.Later, ir.Cast, ir.Copy) and not holds(more, ir.Did)


def _under(before: ir.Effects, more: ir.Effects, in_trigger: bool) -> ir.Effects | None:
    last = before[-1]
    asks_did = bool(more) and isinstance(more[0], ir.If) and holds(more[0].condition, ir.Did)
    refers = any(isinstance(part, Pronoun) and part.word not in _NOT_REFERRING for part in parts(more))
    if holds(more, NotCast) and isinstance(last, ir.If) and last.condition != ir.Did():
        return None  # it was not cast where that test failed, too
    if isinstance(last, ir.If) and not asks_did and _happens_anyway(last, more):
        return None
    if more[:1] == (ir.Move(ir.SELF, "exile"),):
        refers = False  # "Exile this Saga, then return it"
    match last:
        case ir.May(effects) if holds(more, Result) and holds(effects, *_CHANCE):
            return (*before[:-1], replace(last, effects=effects + more))
        case ir.If(_, then, ()) if holds(more, Result) and holds(then, *_CHANCE):
            return (*before[:-1], replace(last, then=_extend(then, more, in_trigger)))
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
        case ir.If(_, _, (*_, ir.May()) as otherwise) if asks_did:
            return (*before[:-1], replace(last, otherwise=otherwise + more))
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


def _happens_anyway(branch: ir.If, more: ir.Effects) -> bool:
    """Say whether a sentence disposes of what was tested, after a branch that has left that where it was."""
    if holds(branch.condition, ThatMuch) and not holds(branch.then, ir.Choose, ir.Top, ir.Move, ir.Dig, ir.Later):
        named = [part for part in parts(more) if isinstance(part, Pronoun) and part.word not in _NOT_REFERRING]
        return all(one.noun is not None and "card" in one.noun.words for one in named)
    if not isinstance(branch.condition, ir.Is) or holds(branch.then, *_BRINGS_SOMETHING, ir.Cast, ir.Later):
        return False
    moved = [part.what for part in more[:1] if isinstance(part, ir.Move)]
    return holds(more, ir.CounterSpell) or any(isinstance(one, Pronoun) and one.word == "revealed" for one in moved)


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


def _bulleted(head: str, bullets: list[str], scope: Scope) -> ir.Effects | None:
    """Read a list of modes, after whatever instructions lead up to it."""
    sentences = sentences_of(head.removesuffix("—").rstrip())
    at = next((at for at, sentence in enumerate(sentences) if read("modes", _MODES_ASIDE.sub("", sentence))), None)
    if at is None:
        return None
    reflexive = sentences[at].startswith("When you do, ")
    before = read_effects(" ".join(sentences[:at]), scope) if at else ()
    modal = _modal(sentences[at], sentences[at + 1 :], bullets, scope)
    if modal is None:
        return None
    return *before, ir.If(ir.Did(), (ir.Later(trigger(effects=(modal,))),)) if reflexive else modal


def _modal(first: str, rest: list[str], bullets: list[str], scope: Scope) -> ir.Modal | None:
    modal: ir.Modal = read("modes", _MODES_ASIDE.sub("", first))
    prices = [(_TIER if first == "Tiered" else _SPREE).match(bullet) for bullet in bullets]
    if not all(price or bullet.startswith("• ") for bullet, price in zip(bullets, prices, strict=True)):
        return None
    if isinstance(modal.most, int) and _REPEATS not in rest:
        modal = replace(modal, most=min(modal.most, len(bullets)))
    elif modal.most == ir.X and not scope.knows_x:
        return None
    for sentence in rest:
        if sentence == _WITH_A_COMMANDER:
            commanders = ir.Count(ir.Filter(frozenset({"commander"}), controller=ir.YOU))
            modal = replace(modal, most=ir.Arithmetic("min", ir.Arithmetic("+", commanders, 1), 2))
        elif (rather := read("other mode count", sentence)) and (test := _resolved_test(rather.condition, scope)):
            modal = replace(modal, rather=replace(rather, condition=test))
        elif sentence not in (_APART, _REPEATS):
            return None
    if _APART in rest and _REPEATS in rest:
        return None
    texts = [
        bullet[price.end() :] if price else _MODE_NAME.sub("", bullet)
        for bullet, price in zip(bullets, prices, strict=True)
    ]
    modes = tuple(
        ir.Mode(effects, (ir.PayMana(symbols_of(price[1])),) if price else ())
        for effects, price in zip(_alternatives(texts, scope, _APART in rest), prices, strict=True)
    )
    if fresh := re.search(_FRESH, first):
        modal = replace(modal, fresh="this turn" if fresh[1] else "so far")
    return replace(modal, modes=modes, repeats=_REPEATS in rest)


def _resolved_test(condition: ir.Condition, scope: Scope) -> ir.Condition | None:
    try:
        return scope.condition(condition)
    except Unreadable:
        return None


def _alternatives(texts: list[str], scope: Scope, apart: bool = False) -> list[ir.Effects]:
    """Read each text as if the others were not there."""
    before, last, results = scope.mentions, scope.last, scope.results
    alternatives = []
    for text in texts:
        scope.mentions, scope.last, scope.x, scope.results = list(before), last, None, results
        scope.passed, scope.implied = "", None
        scope.begin_mode(apart)
        alternatives.append(read_effects(text, scope))
    scope.lose_track()
    return alternatives


def _results_table(head: str, lines: list[str], scope: Scope) -> ir.Effects | None:
    """Read a die's table (CR 706.3). Its rows must cover every side."""
    rows = [row for line in lines if (row := _ROW.fullmatch(line))]
    before = read_effects(head, scope)
    spans = [range(int(row[1]), int(row[2] or row[1]) + 1) for row in rows]
    match before:
        case (*_, ir.Roll(sides)) if len(rows) == len(lines) and sum(map(len, spans)) == sides:
            tests = (ir.All((at_least(ir.X, span.start), ir.Compare(ir.X, "<", span.stop))) for span in spans)
            return *before, *map(ir.If, tests, _alternatives([row[3] for row in rows], scope))
    return None
