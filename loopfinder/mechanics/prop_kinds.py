"""Chooses the plain props that fit a filter, for one set of cards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from loopfinder.analysis.tuning import TUNING
from loopfinder.game.actions import is_mana_ability
from loopfinder.game.characteristics import cost_value
from loopfinder.game.objects import BLANK, YOU
from loopfinder.game.state import Demand
from loopfinder.game.table import LARGEST, TAP_FOR_ANY, TAP_FOR_COLORLESS, basic_land, plain
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.mechanics.props import Prop, Use, enough, fitting, least
from loopfinder.mechanics.registry import ROWS
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words


class PropKinds:
    def __init__(self, cards: Sequence[ir.Card], watched: WatchedHistory) -> None:
        self.faces = [card.faces[0] for card in cards]
        self.nodes = [node for card in cards for node in card.nodes]
        self.watched = watched

    def suggested(self) -> Iterator[Prop]:
        """Give those that no failure would ask for: things to count, to untap, or to set a trigger off."""
        if self.watched.takes_time:  # mana is not on credit then, and there may have to be an attack
            colors = len(self.repeated_colors())
            # Enough to pay twice over would only let a search pay at every other moment.
            yield from self.lands(colors if colors == self._dearest_ability > 2 else LARGEST, Use.HOST)
            yield Prop(plain(frozenset({"creature"}), LARGEST))
        for node in self.nodes:
            if (row := ROWS.get(type(node))) and row.props:
                yield from row.props(self, node)

    def meeting(self, demand: Demand) -> Iterator[Prop]:
        """Give the props for what the engine called for."""
        if demand.purpose == "host":
            return self.host(demand.of)
        if demand.of.zone == "stack":
            return self.spell(demand.of)
        if demand.number is None and demand.of.zone == "hand":
            return self.things(demand.of, LARGEST, Use.BOOST)
        return self.things(demand.of, TUNING.few if demand.number is None else demand.number, Use.FODDER)

    def things(self, wanted: ir.Filter, count: int, use: Use) -> Iterator[Prop]:
        if not count or wanted.among or wanted.zone not in ("battlefield", "hand", "graveyard"):
            return
        whose = wanted.controller or wanted.owner
        seat = YOU if whose in (None, ir.YOU, ir.EACH, ir.PLAYERS) else 1
        if seat != YOU and use == Use.FODDER and wanted.zone != "battlefield":
            return
        if wanted.zone != "battlefield" and not (wanted.words - {"card"} or wanted.either or wanted.without):
            # Cards of no kind lie in one pile, so a few passes' worth gives a search no more to choose among.
            yield Prop(BLANK, LARGEST if use == Use.BOOST else TUNING.few * count, wanted.zone, seat, use=Use.BOOST)
        elif not (found := fitting(wanted)):
            return
        elif any(isinstance(test, ir.Shares) and test.what == "creature type" for test in wanted.tests):
            faces = [node for node in self.nodes if isinstance(node, ir.Face)]
            yield Prop(plain(found.union(*(face.words & words.CREATURE_TYPES for face in faces))), count, use=use)
        elif "land" in found and "creature" not in found:
            for land in self.lands(count, use, found):
                yield replace(land, zone=wanted.zone, seat=seat, tapped="tapped" in wanted.words)
        elif (size := least(wanted, "power", "toughness")) > 1 or least(wanted, "mana value"):
            face = plain(found, max(1, size), (str(least(wanted, "mana value")),))
            yield Prop(face, count, wanted.zone, seat, use=use)
        elif wanted.zone == "battlefield" and "token" not in wanted.without and (token := self._token_for(found)):
            yield Prop(token, count, seat=seat, token=True, use=use)
        else:
            kinds = [one.words for one in wanted.either if one.words <= {"artifact", "creature"}]
            found = found.union(*kinds) if wanted.zone != "battlefield" and found in kinds else found
            yield Prop(plain(found), count, wanted.zone, seat, "token" in wanted.words, use=use)

    def creature_for_any_test(self) -> Prop:
        """Give one of every type that the text asks for. It is as large and as dear as may be, if that is measured."""
        filters = [node for node in self.nodes if isinstance(node, ir.Filter)]
        barred = {"land", "instant", "sorcery", "defender"}.union(*(wanted.without for wanted in filters))
        kinds = (found for wanted in filters if (found := fitting(wanted)) and found.isdisjoint(barred))
        measured = {node.name for node in self.nodes if isinstance(node, ir.Stat) and node.of is not ir.SELF}
        size = 2 if measured.isdisjoint(("power", "toughness")) else LARGEST  # it outlives a -1/-1 counter
        cost = LARGEST if "mana value" in measured else 0
        return Prop(plain(frozenset({"creature"}).union(*kinds), size, (str(cost),)))

    def _token_for(self, found: frozenset[str]) -> ir.Face | None:
        """Give a plain token that the cards make anyway, so that the prop is one of a kind with those to come."""
        made = [node for node in self.nodes if isinstance(node, ir.Face) and node.cost is None and not node.abilities]
        made = [face for face in made if face not in self.faces]  # a land has no cost either
        return next((face for face in made if found <= face.words and face.toughness != 0), None)

    def lands(self, count: int, use: Use, found: frozenset[str] = frozenset()) -> Iterator[Prop]:
        """Share the number among the colors. Of two colors, either may have to make up most of it."""
        asked = (found & words.BASIC_LAND_TYPES) or (self.watched.words & words.BASIC_LAND_TYPES)
        letters = [words.MANA_OF[kind] for kind in sorted(asked)] or self.repeated_colors()
        for number, letter in enumerate(letters):
            if share := len(range(number, count, len(letters))):
                yield Prop(basic_land(letter), min(count, share + 1) if len(letters) == 2 else share, use=use)

    def repeated_colors(self) -> list[str]:
        """Give the colors of activation costs and spells, which a loop is likelier to pay than a permanent's."""
        once = {id(part) for node in self.nodes if isinstance(node, ir.MayPlay) for part in node.cost or ()}
        costs = [node.symbols for node in self.nodes if isinstance(node, ir.PayMana) and id(node) not in once]
        costs += [face.cost or () for face in self.faces if not face.words & words.PERMANENT_TYPES]
        if not costs or any(isinstance(node, ir.Move) and node.to == "hand" for node in self.nodes):
            costs += [face.cost or () for face in self.faces]
        letters = {symbol[0] for cost in costs for symbol in cost}
        return [letter for letter in "WUBRGC" if letter in letters] or ["G"]

    def host(self, wanted: ir.Filter) -> Iterator[Prop]:
        """Every table has it, unless one of the cards could be the host."""
        found = fitting(wanted)
        if not found:
            return
        tests = (node.what for node in self.nodes if isinstance(node, ir.Is) and node.subject is ir.HOST)
        found = found.union(*(test.words & words.CREATURE_TYPES for test in tests if isinstance(test, ir.Filter)))
        use = Use.FODDER if any(found <= face.words for face in self.faces) else Use.HOST
        if "land" in found:
            yield from self.lands(1, use, found)
            return
        untaps = any(isinstance(node, ir.Untap) and node.what is ir.HOST for node in self.nodes)
        worn = [n for node in self.nodes if isinstance(node, ir.Modify) and node.what is ir.HOST for n in node.nodes]
        given_mana = any(isinstance(node, ir.Activated) and is_mana_ability(node) for node in worn)
        size = LARGEST if self.watched.takes_time else 2  # it outlives a -1/-1 counter
        face = plain(found, size, mana=(TAP_FOR_ANY,) if untaps and not given_mana else ())
        # With shroud, it takes a second host to equip the first again.
        yield Prop(face, 2 if ir.Keyword("shroud") in worn else 1, wanted.zone or "battlefield", use=use)

    def spell(self, wanted: ir.Filter) -> Iterator[Prop]:
        """Of permanents there are two, since one may have to return the other."""
        tallied = {word for on in self.watched.tallies for word in getattr(on.what, "words", ())} & words.CARD_TYPES
        unwatched = tuple(one for one in wanted.either if one.words.isdisjoint(tallied))  # "your first instant"
        if found := fitting(replace(wanted, either=unwatched or wanted.either), "artifact"):
            yield Prop(plain(found), 2 if found & words.PERMANENT_TYPES else 1, "hand")

    def enough(self, amount: ir.Node) -> int:
        return enough(amount, self.nodes)

    @property
    def _dearest_round(self) -> int:
        """Give what it costs to cast the dearest card and to pay for the dearest ability."""
        return max(cost_value(face.cost or ()) for face in self.faces) + self._dearest_ability

    @property
    def _dearest_ability(self) -> int:
        return max((cost_value(node.symbols) for node in self.nodes if isinstance(node, ir.PayMana)), default=0)

    def mana_sources(self, subject: ir.Subject, stay_ready: bool) -> Iterator[Prop]:
        """Give lands if it takes those. A creature is of use only if it does not come back summoning sick."""
        count = max(LARGEST, self._dearest_round + 1)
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
        if found and any(gives_mana_to(node, found) for node in self.nodes):
            yield Prop(plain(found), count, use=use)
        elif found and (stay_ready or "creature" not in found):
            ability = TAP_FOR_COLORLESS if self.repeated_colors() == ["C"] else TAP_FOR_ANY
            yield Prop(plain(found, mana=(ability,)), count, use=use)
            if any(isinstance(node, ir.Tap) and isinstance(node.what, ir.Choose) for node in self.nodes):
                yield Prop(plain(found), min(count, TUNING.few))  # mana sources are tapped at once, so they cannot pay


def of_every_color(among: ir.Subject, apart: bool) -> Iterator[Prop]:
    """Where each color counts, they are `apart`: few decks have one card of all five."""
    found = (fitting(among, "enchantment") if isinstance(among, ir.Filter) else None) or frozenset({"enchantment"})
    for colors in ({color} for color in words.COLOR_OF.values()) if apart else [set(words.COLORS)]:
        yield Prop(plain(found | colors), use=Use.BOOST)


def gives_mana_to(node: ir.Node, found: frozenset[str]) -> bool:
    """Say whether it gives a mana ability to every permanent of yours with these words."""
    if not isinstance(node, ir.Modify) or not isinstance(node.what, ir.Filter) or not node.what.words <= found:
        return False
    return any(isinstance(part, ir.Activated) and is_mana_ability(part) for part in node.nodes)


def suggested_library(cards: Sequence[ir.Card]) -> ir.Face:
    """Give what the library would have to hold, for text that searches it for lands or digs for a creature."""
    for node in (node for card in cards for node in card.nodes):
        if isinstance(node, ir.Filter) and node.zone == "library" and "land" in (found := fitting(node) or ()):
            kinds = sorted((frozenset(found) | WatchedHistory.of(cards).words) & words.BASIC_LAND_TYPES)
            return basic_land(words.MANA_OF[kinds[0]] if kinds else "G")
        if _takes_a_land_from_the_top(node):
            return basic_land("G")
        if isinstance(node, ir.Dig) and node.who is ir.YOU and "creature" in (found := fitting(node.until) or ()):
            return plain(frozenset(found))
    return BLANK


def _takes_a_land_from_the_top(node: ir.Node) -> bool:
    if not isinstance(node, ir.Triggered | ir.Activated):
        return False
    looks = any(isinstance(part, ir.Top) and part.player is ir.YOU for part in node.nodes)
    lands = any(isinstance(part, ir.Filter) and part.words - {"card"} == {"land"} for part in node.nodes)
    return looks and lands and any(isinstance(part, ir.Move) and part.to == "battlefield" for part in node.nodes)
