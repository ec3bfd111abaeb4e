"""Parses by memoizing recursive descent, driven by tables of phrases.

A table maps patterns to what they mean. In a pattern:

    word        that token; `card*` is "card" or "cards"
    (a|b c)     either
    [a b]       optional; a rule inside it gives None when absent
    [?a b]      optional, and gives whether it was there
    <rule>      a phrase of that rule, giving its meaning
    <$rule>     the same, giving its text

The meaning is a constant, or a function of what the pattern gives. It refuses the phrase by returning None or raising
`Unreadable`. Where two readings cover the same words, the earlier row wins, and within a row the longer first part.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from loopfinder.oracle.text import tokens_of

Reading = tuple[int, Any]  # where it ends, and what it means
Scanner = Callable[["Parser", int], Iterable[Reading]]

_READINGS_PER_SPAN = 2  # a spare, in case the phrase around it refuses the first
_LONGEST = 150  # tokens in a sentence; bounds the recursion
_PIECE = re.compile(r"<[^>]*>|\[\?|[\[\]()|]|[^\s\[\]()|]+")


class Unreadable(Exception):
    """The words parse, but the IR cannot say exactly what they mean."""


_Path = tuple[tuple[str, ...], tuple[object, ...]]  # its words and rules, and the arguments that it gives
_End = tuple[int, object, tuple[object, ...]]  # a row's rank, its meaning, and the arguments for that


class _Branch:
    """A node in the prefix tree of one rule's patterns. Most are never reached, so each grows when it first is."""

    __slots__ = ("depth", "ends", "rules", "waiting", "words")

    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.waiting: list[tuple[tuple[str, ...], _End]] = []

    def grow(self) -> _Branch:
        words: dict[str, _Branch] = {}
        rules: dict[str, _Branch] = {}
        ends: list[_End] = []
        waiting = self.waiting
        for path in waiting:
            steps, end = path
            if len(steps) == self.depth:
                ends.append(end)
                continue
            step = steps[self.depth]
            edges, key = (rules, step[1:-1]) if step[0] == "<" else (words, step)
            (edges.get(key) or edges.setdefault(key, _Branch(self.depth + 1))).waiting.append(path)
        if waiting:  # Another thread may have grown it.
            self.words, self.rules, self.ends, self.waiting = words, rules, ends, []
        return self


_ROWS: dict[str, list[tuple[str, object]]] = defaultdict(list)
_SCANNERS: dict[str, Scanner] = {}
_TABLES: dict[str, list[Callable[[], Mapping[str, object]]]] = defaultdict(list)
_PARSED = object()  # an argument that a rule gives, as opposed to one fixed by the path through the pattern


def phrases(rule: str, table: Mapping[str, object]) -> None:
    """Add rows to a rule."""
    _ROWS[rule].extend(table.items())


def later_phrases(rule: str, table: Callable[[], Mapping[str, object]]) -> None:
    """Add rows that are loaded when the rule is first used."""
    _TABLES[rule].append(table)


def scanner(rule: str) -> Callable[[Scanner], Scanner]:
    """Define a rule by a function, for what a table cannot list: numbers, symbols, names."""

    def register(scan: Scanner) -> Scanner:
        _SCANNERS[rule] = scan
        return scan

    return register


def read(rule: str, text: str) -> Any:
    """Give what the whole text means as this rule, or None. A closing full stop is ignored."""
    tokens = tokens_of(text)
    if tokens[-1:] == ["."]:
        tokens.pop()
    if len(tokens) > _LONGEST:
        return None
    return next((meaning for end, meaning in Parser(tokens).parse(rule, 0) if end == len(tokens)), None)


class Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.printed = tokens
        self.tokens = [*(token.lower() for token in tokens), ""]  # the blank spares a check for the end
        self._memo: dict[tuple[str, int], list[Reading]] = {}

    def parse(self, rule: str, start: int) -> list[Reading]:
        """Give every reading of the rule from here, longest first."""
        readings = self._memo.get((rule, start))
        if readings is None:
            readings = self._memo[rule, start] = self._readings(rule, start)
        return readings

    def _readings(self, rule: str, start: int) -> list[Reading]:
        if rule in _SCANNERS:
            return sorted(_SCANNERS[rule](self, start), key=lambda reading: -reading[0])
        if rule[0] == "$":
            return [(end, " ".join(self.printed[start:end])) for end, _ in self.parse(rule[1:], start)]
        found: list[tuple[int, int, Any]] = []
        self._follow(_tree(rule), start, (), found)
        if not found:
            return []
        found.sort(key=lambda match: (-match[0], match[1]))
        spare = _READINGS_PER_SPAN
        return [(end, value) for i, (end, _, value) in enumerate(found) if i < spare or found[i - spare][0] != end]

    def _follow(self, branch: _Branch, at: int, given: tuple[Any, ...], found: list[tuple[int, int, Any]]) -> None:
        if branch.waiting:
            branch.grow()
        for rank, meaning, arguments in branch.ends:
            if callable(meaning):
                values = iter(given)
                try:
                    meaning = meaning(*[next(values) if fixed is _PARSED else fixed for fixed in arguments])
                except Unreadable:
                    continue
            if meaning is not None:
                found.append((at, rank, meaning))
        token = self.tokens[at]
        if not token:
            return
        if token in branch.words:
            self._follow(branch.words[token], at + 1, given, found)
        for rule, onward in branch.rules.items():
            openers = _openers(rule)
            if openers is None or token in openers:
                for end, value in self.parse(rule, at):
                    self._follow(onward, end, (*given, value), found)


@cache
def _tree(rule: str) -> _Branch:
    rows = [*_ROWS[rule], *(row for table in _TABLES[rule] for row in table().items())]
    if not rows:
        raise LookupError(f"no rule <{rule}>")
    root = _Branch(0)
    for rank, (pattern, meaning) in enumerate(rows):
        paths = _alternatives(iter(_PIECE.findall(pattern)))
        root.waiting += [(steps, (rank, meaning, arguments)) for steps, arguments in paths]
    return root.grow()


@cache
def _openers(rule: str) -> frozenset[str] | None:
    """Give the words with which the rule can begin, or None if that cannot be told."""
    rule = rule.removeprefix("$")
    if rule in _SCANNERS or (root := _tree(rule)).ends:
        return None
    words = set(root.words)
    for inner in root.rules:
        if (more := _openers(inner)) is None:
            return None
        words |= more
    return frozenset(words)


def _alternatives(pieces: Iterator[str]) -> list[_Path]:
    """Give every path through a pattern, up to its closing bracket."""
    done: list[_Path] = []
    paths: list[_Path] = [((), ())]
    for piece in pieces:
        if piece in (")", "]"):
            break
        if piece == "|":
            done, paths = done + paths, [((), ())]
            continue
        options = _options(piece, pieces)
        paths = [(steps + more, given + extra) for steps, given in paths for more, extra in options]
    return done + paths


def _options(piece: str, pieces: Iterator[str]) -> list[_Path]:
    if piece == "(":
        return _alternatives(pieces)
    if piece == "[?":
        return [*((steps, (True,)) for steps, _ in _alternatives(pieces)), ((), (False,))]
    if piece == "[":
        present = _alternatives(pieces)
        return [*present, ((), (None,) * len(present[0][1]))]
    if piece[0] == "<":
        return [((piece,), (_PARSED,))]
    if piece.endswith("*"):
        return [((piece[:-1],), ()), ((piece[:-1] + "s",), ())]
    if piece.endswith("'s") and piece != "'s":
        return [((piece[:-2], "'s"), ())]
    return [((piece,), ())]


@cache
def is_phrase_word(word: str) -> bool:
    """Say whether some phrase of an effect or keyword begins with this word."""
    return any(word in _tree(rule).words for rule in ("act", "keyword abilities", "keyword action"))
