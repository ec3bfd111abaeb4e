"""Props: the plain things that a combo may assume, and which of them some cards' text could use."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from loopfinder.game import table
from loopfinder.game.actions import is_mana_ability
from loopfinder.game.objects import BLANK, YOU
from loopfinder.game.table import LARGEST, PRINTABLE, SUBTYPES, TAP_FOR_ANY, TAP_FOR_COLORLESS, basic_land, plain
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.mechanics.events import CROWD, counts_attackers
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

MOST_KINDS = 6


class Use(IntEnum):
    """Searches add props in this order."""

    HOST = 0  # for an Aura or Equipment to be on
    BOOST = 1  # counted, or tapped for mana
    FODDER = 2  # targeted, paid with or cast


@dataclass(frozen=True)
class Prop(table.Prop):
    """A prop, with what a search knows about it."""

    use: Use = Use.FODDER
    taps_by: ir.Activated | None = None  # for mana, if it is a real card
    dearest: int | None = None  # the most mana value that a card in its place may have, where that matters
    largest: int | None = None  # the same, for power and toughness

    @property
    def kind(self) -> object:
        return self.face.key, self.zone, self.seat, self.token

    @property
    def makes_mana(self) -> bool:
        return bool(self.face.abilities) or not self.face.words.isdisjoint(words.BASIC_LAND_TYPES)

    @property
    def is_rock_or_dork(self) -> bool:
        """A card other than a land that taps for mana."""
        return bool(self.face.abilities) and not self.token and "land" not in self.face.words

    def cut_to(self, found: frozenset[str], size: int) -> Prop:
        return self._with_face(plain(found, size, self.face.cost, self.face.abilities))

    def without_mana(self) -> Prop:
        return self._with_face(plain(self.face.words, self.face.power or 1, self.face.cost))

    def _with_face(self, face: ir.Face) -> Prop:
        return replace(self, face=face, label=self.called)


def fitting(wanted: ir.Filter, default: str = "creature") -> frozenset[str] | None:
    """The words of a plain object that fits, or None if only a card with abilities would."""
    for choice in wanted.either:
        both = replace(choice, words=choice.words | wanted.words, without=choice.without | wanted.without)
        if found := fitting(both, default):
            return found
    if wanted.either or wanted.words - PRINTABLE - words.STATES - {"chosen"} or "commander" in wanted.words:
        return None
    if wanted.words & {"aura", "equipment", "planeswalker", "saga", "battle", "ability"}:
        return None
    found = wanted.words & PRINTABLE
    found |= {kind for kind, subtypes in SUBTYPES if found & subtypes}
    if "historic" in wanted.words:
        found |= {"artifact"}
    if "multicolored" in wanted.words:
        found |= words.COLORS
    if not found & words.CARD_TYPES:
        found |= set([kind for kind in (default, "artifact", "enchantment") if kind not in wanted.without][:1])
    return found


def wished(cards: Sequence[ir.Card], watched: WatchedHistory) -> list[Prop]:
    """Props that these cards might use, each kind once and at its largest."""
    best: dict[object, Prop] = {}
    for prop in _Wishes(cards, watched).all():
        old = best.get(prop.kind, prop)
        best[prop.kind] = replace(old, count=min(LARGEST, max(old.count, prop.count)), use=min(old.use, prop.use))
    props = sorted(best.values(), key=lambda prop: prop.use)
    lands = [prop for prop in props if "land" in prop.face.words]
    return [*_told_apart(lands + _merged([prop for prop in props if prop not in lands], cards)[:MOST_KINDS])]


def _told_apart(props: list[Prop]) -> Iterator[Prop]:
    """A line takes things of one label to be alike, but faces of one name may differ in their cost or their mana."""
    namesakes: dict[str, list[ir.Face]] = {}
    for prop in props:
        if prop.face not in (faces := namesakes.setdefault(prop.face.name, [])):
            faces.append(prop.face)
        number = faces.index(prop.face)
        yield replace(prop, label=f"{prop.face.name} #{number + 1}") if number and not prop.token else prop


def _merged(props: list[Prop], cards: Sequence[ir.Card]) -> list[Prop]:
    """One prop of all their types can do the work of several, and leaves the search fewer to choose among."""
    barred = {word for card in cards for node in card.nodes if isinstance(node, ir.Filter) for word in node.without}
    loose = [
        prop
        for prop in props
        if (prop.zone, prop.seat, prop.token, prop.face.cost) == ("battlefield", YOU, False, ("0",))
        and not prop.face.words & barred
    ]
    found = frozenset().union(*(prop.face.words for prop in loose))
    if len(loose) < 2:
        return props
    merged: dict[object, Prop] = {}
    for prop in props:
        if prop in loose:
            prop = replace(prop, face=plain(found, prop.face.power or 1, mana=prop.face.abilities))
        old = merged.setdefault(prop.kind, prop)
        merged[prop.kind] = replace(old, count=max(old.count, prop.count))
    return list(merged.values())


class _Wishes:
    def __init__(self, cards: Sequence[ir.Card], watched: WatchedHistory) -> None:
        self.faces = [card.faces[0] for card in cards]
        self.nodes = [node for card in cards for node in card.nodes]
        self.watched = watched

    def all(self) -> Iterator[Prop]:
        limits = {
            id(node.left): node.right + (node.op == ">") if node.op in (">=", ">", "==") else 0
            for node in self.nodes
            if isinstance(node, ir.Compare) and isinstance(node.right, int)
        }
        if self.watched.takes_time:
            yield from self.lands(LARGEST, Use.HOST)
            yield Prop(plain(frozenset({"creature"}), LARGEST))
        them: ir.Subject = ir.IT
        for node in self.nodes:
            match node:
                case ir.Modify(what=ir.Filter()):
                    them = node.what
                case ir.Untap(ir.IT):
                    yield from self.mana_sources(ir.Untap(ir.Choose(them, 2)))
                case ir.Count(of=ir.Filter() as wanted):
                    yield from self.things(wanted, limits.get(id(node), LARGEST), Use.BOOST)
                case ir.ForEach(of=ir.Filter() as wanted):
                    yield from self.things(wanted, LARGEST, Use.BOOST)
                case ir.Devotion() if limits.get(id(node), 1):
                    color = node.colors[0]
                    face = plain(frozenset({"enchantment", words.COLOR_OF[color]}), 1, (color,))
                    yield Prop(face, LARGEST, use=Use.BOOST)
                case ir.Stat(name="power" | "toughness", of=ir.Filter() | ir.HOST):
                    yield Prop(plain(frozenset({"creature"}), LARGEST), use=Use.BOOST)
                case ir.Distinct(what="colors") | ir.AddManaLike(how="each color" | "any color"):
                    yield Prop(plain(frozenset({"enchantment", "legendary"}) | words.COLORS), use=Use.BOOST)
                case ir.AddManaLike(how="could produce"):
                    yield from self.lands(2, Use.BOOST)
                case ir.Enchant(what=ir.Filter() as wanted):
                    yield from self.host(wanted)
                case ir.Activated(keyword="equip" | "reconfigure"):
                    yield from self.host(ir.Filter(frozenset({"creature"})))
                case ir.Untap() | ir.Move(to="exile"):
                    yield from self.mana_sources(node)
                case ir.Triggered() if self.watched.takes_time and counts_attackers(node):
                    yield Prop(plain(frozenset({"creature"})), CROWD, use=Use.BOOST)
                case ir.On("move", ir.Subject() as what, origin="battlefield", to="graveyard"):
                    yield from self.first_death(what)
                case ir.On(kind="cast") if node.what is not ir.SELF:
                    yield from self.spell(node.what if isinstance(node.what, ir.Filter) else ir.Filter())
                case ir.MayPlay(what=ir.Filter() as wanted, lands=True):
                    yield from self.lands(1, Use.FODDER)
                case ir.MayPlay(what=ir.Filter() as wanted, cost=(), origins=() | ("hand",)):
                    yield from self.free_spell(wanted)
            if isinstance(node, ir.Target | ir.Choose) and isinstance(node.of, ir.Filter):
                count = node.count if isinstance(node.count, int) else 3
                many = node.count is None and node.of.zone == "hand"
                if node.of.zone == "stack":
                    yield from self.spell(node.of)
                else:
                    yield from self.things(node.of, LARGEST if many else count, Use.BOOST if many else Use.FODDER)

    def things(self, wanted: ir.Filter, count: int, use: Use) -> Iterator[Prop]:
        if not count or wanted.among or wanted.zone not in ("battlefield", "hand", "graveyard"):
            return
        whose = wanted.controller or wanted.owner
        seat = YOU if whose in (None, ir.YOU, ir.EACH, ir.PLAYERS) else 1
        if seat != YOU and use == Use.FODDER and wanted.zone != "battlefield":
            return
        if wanted.zone != "battlefield" and not (wanted.words - {"card"} or wanted.either or wanted.without):
            yield Prop(BLANK, LARGEST if use == Use.BOOST else 3 * count, wanted.zone, seat, use=Use.BOOST)
        elif not (found := fitting(wanted)):
            return
        elif any(isinstance(test, ir.Shares) and test.what == "creature type" for test in wanted.tests):
            faces = [node for node in self.nodes if isinstance(node, ir.Face)]
            yield Prop(plain(found.union(*(face.words & words.CREATURE_TYPES for face in faces))), count, use=use)
        elif "land" in found and "creature" not in found:
            for land in self.lands(count, use, found):
                yield replace(land, zone=wanted.zone, seat=seat, tapped="tapped" in wanted.words)
        elif wanted.zone == "battlefield" and "token" not in wanted.without and (token := self.token_for(found)):
            yield Prop(token, count, seat=seat, token=True, use=use)
        else:
            yield Prop(plain(found), count, wanted.zone, seat, "token" in wanted.words, use=use)

    def token_for(self, found: frozenset[str]) -> ir.Face | None:
        """A plain token that the cards make anyway, so that the prop is one of a kind with those to come."""
        made = [node for node in self.nodes if isinstance(node, ir.Face) and node.cost is None and not node.abilities]
        return next((face for face in made if found <= face.words and face.toughness != 0), None)

    def lands(self, count: int, use: Use, found: frozenset[str] = frozenset()) -> Iterator[Prop]:
        asked = (found & words.BASIC_LAND_TYPES) or (self.watched.words & words.BASIC_LAND_TYPES)
        letters = [words.MANA_OF[kind] for kind in sorted(asked)] or self.repeated_colors()
        for number, letter in enumerate(letters):
            if share := len(range(number, count, len(letters))):
                yield Prop(
                    basic_land(letter),
                    share if len(letters) > 2 else min(count, 2 * share, 7 + 3 * (len(letters) == 1)),
                    use=use,
                )

    def repeated_colors(self) -> list[str]:
        """The colors of activation costs and spells, which a loop is likelier to pay than a permanent's."""
        costs = [node.symbols for node in self.nodes if isinstance(node, ir.PayMana)]
        costs += [face.cost or () for face in self.faces if not face.words & words.PERMANENT_TYPES]
        if not costs or any(isinstance(node, ir.Move) and node.to == "hand" for node in self.nodes):
            costs += [face.cost or () for face in self.faces]
        letters = {symbol[0] for cost in costs for symbol in cost}
        return [letter for letter in "WUBRGC" if letter in letters] or ["G"]

    def host(self, wanted: ir.Filter) -> Iterator[Prop]:
        found = fitting(wanted)
        if not found:
            return
        use = Use.FODDER if any(found <= face.words for face in self.faces) else Use.HOST
        if "land" in found:
            yield from self.lands(1, use, found)
        else:
            untaps = any(isinstance(node, ir.Untap) and node.what is ir.HOST for node in self.nodes)
            worn = [
                n for node in self.nodes if isinstance(node, ir.Modify) and node.what is ir.HOST for n in node.nodes
            ]
            given_mana = any(isinstance(node, ir.Activated) and is_mana_ability(node) for node in worn)
            size = LARGEST if self.watched.takes_time else 2
            face = plain(found, size, mana=(TAP_FOR_ANY,) if untaps and not given_mana else ())
            # With shroud, it takes a second host to equip the first again.
            yield Prop(face, 1 + (ir.Keyword("shroud") in worn), wanted.zone or "battlefield", use=use)

    def mana_sources(self, effect: ir.Untap | ir.Move) -> Iterator[Prop]:
        subject, count = effect.what, LARGEST
        if isinstance(subject, ir.Target | ir.Choose):
            count, subject = subject.count if isinstance(subject.count, int) else LARGEST, subject.of
        if not isinstance(subject, ir.Filter) or subject.zone != "battlefield" or "attacking" in subject.words:
            return
        use = Use.BOOST if count > 1 else Use.FODDER
        for wanted in subject.either[::-1] or (subject,):
            found = fitting(wanted, "artifact" if "land" in wanted.without else "land")
            if found and "land" in found:
                yield from self.lands(count, use, found)
                return
        found = fitting(subject, "artifact")
        if found and (isinstance(effect, ir.Untap) or "creature" not in found):
            yield Prop(
                plain(found, mana=(TAP_FOR_COLORLESS if self.repeated_colors() == ["C"] else TAP_FOR_ANY,)),
                count,
                use=use,
            )
            if any(isinstance(node, ir.Tap) and isinstance(node.what, ir.Choose) for node in self.nodes):
                yield Prop(plain(found), min(count, 3))

    def first_death(self, what: ir.Subject) -> Iterator[Prop]:
        """In place of the first artifact creature token, if it takes both types to be sacrificed and seen."""
        both = frozenset({"artifact", "creature"})
        seen = next((node.words for node in what.nodes if isinstance(node, ir.Filter)), None)
        made = any(isinstance(node, ir.Face) and node.cost is None and both <= node.words for node in self.nodes)
        for node in self.nodes if made else ():
            match node:
                case ir.Sacrifice(ir.Choose(ir.Filter(words=taken))) if seen and taken < both == taken | seen:
                    yield Prop(plain(both))

    def spell(self, wanted: ir.Filter) -> Iterator[Prop]:
        if found := fitting(wanted, "artifact"):
            yield Prop(plain(found), 2 if found & words.PERMANENT_TYPES else 1, "hand")

    def free_spell(self, wanted: ir.Filter) -> Iterator[Prop]:
        """Two that can return one another. They cost something, or the text that makes them free would be idle."""
        returned = (node.what for node in self.nodes if isinstance(node, ir.Move) and node.to == "hand")
        triggers = (node for node in self.nodes if isinstance(node, ir.On) and node.what is not ir.SELF)
        if any(what is not ir.SELF for what in returned) and any(on.to == "battlefield" for on in triggers):
            yield from [Prop(plain(found, cost=("1",)), 2, "hand")] if (found := fitting(wanted)) else ()


def library_wished(cards: Sequence[ir.Card]) -> ir.Face:
    """What the library would have to hold, for text that searches it for lands or digs for a creature."""
    for node in (node for card in cards for node in card.nodes):
        if isinstance(node, ir.Filter) and node.zone == "library" and "land" in (found := fitting(node) or ()):
            kinds = sorted((frozenset(found) | WatchedHistory.of(cards).words) & words.BASIC_LAND_TYPES)
            return basic_land(words.MANA_OF[kinds[0]] if kinds else "G")
        if isinstance(node, ir.Dig) and node.who is ir.YOU and "creature" in (found := fitting(node.until) or ()):
            return plain(frozenset(found))
    return BLANK
