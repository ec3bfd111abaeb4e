"""Resolves what the parser left open: pronouns, "another", "that many", X, and the numbering of targets."""

from __future__ import annotations

from copy import copy
from dataclasses import replace
from typing import Any, Self, TypeVar

from loopfinder.oracle import drafts, ir
from loopfinder.oracle.drafts import (
    Arrived,
    Half,
    NotCast,
    Pronoun,
    Result,
    ThatMuch,
    WasNamed,
    group,
    holds,
    parts,
    rebuild,
    require,
)
from loopfinder.oracle.likeness import (
    covers,
    is_like,
    is_only_some,
    is_player,
    is_same_kind,
    is_single,
    may_be,
    may_be_player,
    members,
    noun_of,
)
from loopfinder.oracle.parser import Unreadable
from loopfinder.value import Value

T = TypeVar("T")

_VERBS: dict[type, str] = {
    ir.Sacrifice: "sacrificed", ir.Discard: "discarded", ir.Tap: "tapped", ir.Mill: "milled", ir.Select: "revealed",
    ir.Destroy: "destroyed", ir.Create: "created", ir.Draw: "drawn", ir.RemoveCounters: "removed", ir.Copy: "copy",
    ir.LoseLife: "life", ir.GainLife: "life", ir.Damage: "damage", ir.MillUntil: "milled",
}  # fmt: skip
_COUNTABLE = ("drawn", "buried", "discarded")
_SETTLED = ("mana value", "mana spent", "colors spent")
# Effects that leave alone whatever an X could be counting, life aside.
QUIET = (ir.GainLife, ir.LoseLife, ir.Damage, ir.Select, ir.Action, ir.AddMana)


class Mention(Value):
    """Something that a later pronoun may mean. With no subject it is there, but the IR cannot name it."""

    subject: ir.Subject | None
    noun: ir.Filter | None = None  # what it is known to be
    player: bool = False
    verb: str = ""  # what was done to it
    whole: ir.Filter | None = None  # it is everything that fits this
    only_it: bool = False  # "that creature" passes over it, and means another
    single: bool = False  # the one object of an event, which "them" does not mean if it can mean a player
    absent: bool = False  # the event's object, which is a spell or has left the battlefield


def verb_of(effect: ir.Effect | None) -> str:
    if isinstance(effect, ir.Move):
        return {"exile": "exiled", "graveyard": "buried"}.get(effect.to, "returned")
    return _VERBS.get(type(effect), "")


class Mentions:
    """What one ability has said so far."""

    def __init__(self, knows_x: bool = False) -> None:
        self.mentions: list[Mention] = []
        self.targets: dict[int, ir.Target] = {}
        self.aimed: list[ir.Target] = []  # those of this mode
        self.apart: tuple[int, ...] = ()  # the slots of other modes, whose players this one may not target
        self.is_spell = False  # an instant or sorcery, which no "other" needs to set aside
        self.in_tests = False  # of a Filter, which has a CANDIDATE of its own
        self.knows_x = knows_x  # a cost chooses it
        self.x: ir.Amount | None = None  # or words define it
        self.x_is_stale = False
        self.x_was_used = False
        self.last: ir.Effect | None = None
        self.measured = False  # the event has an amount
        self.looked_at: ir.Top | None = None
        self.dug = False  # "the rest" is what a Dig passed
        self.counted: ir.Counters | None = None  # by the last condition, for "that many" and "those counters"
        self.keeps_rest = False  # cards that are turned up are set aside, for want of another way to "the rest"
        self.keeps_taken = False  # so are the first that are exiled or milled, since IT will not last
        self.names_rest = False  # the text says "the rest"
        self.passed = ""  # what PASSED holds, other than after a Dig: "aside" or "failed"
        self.results: dict[str, ir.Amount] = {}  # of a coin, die, clash or vote, which take over X
        self.implied: ir.Subject | None = None  # the last player that was named only in passing
        self.numbered: ir.Filter | None = None  # "those creatures", where they are described and not held
        self.difference: ir.Amount | None = None  # between the sides of the last test, until something is done
        self.named = False  # a card name has been chosen
        self.before_last: ir.Effect | None = None
        self.compared: ir.Amount | None = None  # by the last condition, for "that many", until something is done
        self.moved: dict[ir.Zone, ir.Subject] = {}  # what was last put into each zone, while it can be named
        self.picked_from: ir.Subject | None = None  # the targets of which IT is some

    def fork(self) -> Self:
        """Give a copy that can be read on without changing this one."""
        other = copy(self)
        other.mentions, other.targets, other.aimed = list(self.mentions), dict(self.targets), list(self.aimed)
        return other

    def subject(self, subject: ir.Subject) -> ir.Subject:
        resolved = self.term(subject)
        self._mention(resolved)
        return resolved

    def _mention(self, subject: ir.Subject, verb: str = "") -> None:
        if subject in (ir.YOU, ir.CANDIDATE) or (subject == ir.PASSED and self.passed):
            return
        noun = noun_of(subject)
        if is_player(subject):
            vague = subject in (ir.OPPONENTS, ir.PLAYERS) or isinstance(subject, ir.Choose)
            self.mentions.append(Mention(None if vague else subject, player=True))
        elif {type(one) for one in members(subject)} == {ir.Choose} and isinstance(subject, ir.Group):
            self._take(Mention(ir.IT, verb=verb))
        elif isinstance(subject, ir.Filter | ir.Choose | ir.Top | ir.Newest):
            self._take(Mention(ir.IT, noun, verb=verb, whole=noun if noun is subject else None))
        elif isinstance(subject, ir.Group) and holds(
            tuple(m for m in subject.members if not isinstance(m, ir.Target)), ir.Filter, ir.Top
        ):
            self._forget(ir.IT)
            self.mentions.append(Mention(None, verb=verb))
        else:
            earlier = next((one for one in reversed(self.mentions) if one.subject == subject), None)
            if isinstance(subject, ir.Target) and noun and noun.controller == ir.OPPONENTS:
                self.mentions.append(Mention(ir.ControllerOf(subject), player=True))
            player = bool(earlier and earlier.player)
            self.mentions.append(Mention(subject, noun or (earlier.noun if earlier else None), player, verb))

    def _recall(self, subject: ir.Subject) -> None:
        self.mentions += [replace(one, only_it=True) for one in self.mentions if one.subject == subject][-1:]

    def _take(self, mention: Mention) -> None:
        self._forget(ir.IT)
        self.mentions.append(mention)

    def _forget(self, *refs: ir.Ref) -> None:
        self.moved = {zone: what for zone, what in self.moved.items() if what not in refs}
        self.picked_from = None if ir.IT in refs else self.picked_from
        self.mentions = [replace(one, subject=None) if one.subject in refs else one for one in self.mentions]

    def condition(self, condition: T) -> T:
        resolved = self.term(condition)
        self.difference = _difference(resolved)
        if isinstance(resolved, ir.Compare) and isinstance(resolved.right, int) and resolved.op in ("<=", ">="):
            self.compared = None if isinstance(resolved.left, ir.Marks) else resolved.left
        for part in parts(condition):
            # "If this creature is tapped, untap it", but not "if it's smaller than this creature, untap it".
            about = part.subject if isinstance(part, ir.Is) else getattr(part, "on", None) or getattr(part, "of", None)
            if about in (ir.SELF, ir.HOST):
                self.mentions.append(Mention(about))
            elif isinstance(about, Pronoun) and about.word == "such target":
                self.subject(about)
            elif isinstance(about, Pronoun) and about.word in ("it", "that", "copy"):
                if isinstance(part, ir.Is) and part is condition:  # "if that card is an Aura, attach it"
                    self._recall(self.term(about))
                break
        for part in parts(resolved):
            if isinstance(part, ir.Counters):
                self.counted = part
            elif isinstance(part, ir.Filter) and isinstance(part.among, ir.TargetsOf):
                self.mentions.insert(-1, Mention(part, part))
            elif isinstance(part, ir.Filter) and part.among == ir.HOST:
                self.mentions.insert(-1, Mention(ir.HOST, part))
        return resolved

    def term(self, node: T) -> T:
        return self._term(node)  # type: ignore[no-any-return]

    def _term(self, node: Any) -> Any:
        match node:
            case Resolved(subject):
                return subject
            case Pronoun():
                subject = ir.CANDIDATE if node == drafts.OWN else self._pronoun(node)
                return ir.AFFECTED if subject == ir.CANDIDATE and self.in_tests else subject
            case Half():
                raise Unreadable  # nothing said which way to round
            case Result("difference"):
                require(self.difference)
                return self.difference
            case Result(of):
                require(of in self.results)
                return self.results[of]
            case ir.Shares():
                shares = rebuild(node, self._term)
                require(shares.one != shares.other)  # two pronouns were taken for one object
                return shares
            case NotCast(what):
                return ir.Not(ir.Is(self._term(what), drafts.kind("spell", zone="stack")))
            case ir.ControllerOf() | ir.OwnerOf():
                self.implied = rebuild(node, self._term)
                return self.implied
            case ThatMuch():
                return self._that_much(node)
            case Arrived(noun, zone):
                return self._arrived(noun, zone)
            case ir.Count(ir.Filter(among=Pronoun(verb, None)) as noun) if verb in _COUNTABLE:
                return self._counted_this_way(noun, verb)
            case ir.Variable("X"):
                return self._x()
            case ir.Target():
                return self._target(node)
            case ir.Choose(chooser=drafts.ACTOR):
                return self._term(replace(node, chooser=ir.YOU))
            case ir.Filter(besides=drafts.OTHER):
                return replace(self._term(replace(node, besides=None)), besides=self._other(node))
            case ir.Filter(tests=(_, *_) as tests):
                noun = self._term(replace(node, tests=()))
                noun = replace(noun, tests=noun.tests + self._tests(tests))
                # Two pronouns may have been taken for one.
                require(noun.among not in (ir.IT, ir.PASSED) or noun.among not in parts(noun.tests))
                require(not any(isinstance(test, ir.Shares) and noun.among in parts(test) for test in noun.tests))
                return noun
            case ir.Filter(among=Pronoun("destroyed"), zone="battlefield"):  # not those that were spared
                return replace(rebuild(node, self._term), tests=(ir.Not(ir.Is(ir.CANDIDATE, ir.Filter())),))
            case ir.PayMana(symbols) if "X" in symbols and self.x is not None:
                require(symbols == ("X",))
                return ir.PayMana(("1",), self._x())
        return rebuild(node, self._term)

    def _tests(self, tests: tuple[ir.Condition, ...]) -> tuple[ir.Condition, ...]:
        outer, self.in_tests = self.in_tests, True
        try:
            require(self.named or WasNamed() not in tests)
            return self.term(tuple(test for test in tests if test != WasNamed()))
        finally:
            self.in_tests = outer

    def begin_mode(self, apart: bool) -> None:
        self.moved, self.compared, self.picked_from = {}, None, None
        self.aimed, self.apart = [], tuple(range(len(self.targets))) if apart else ()

    def _target(self, target: ir.Target) -> ir.Target:
        if target.slot not in self.targets:
            apart = self.apart if is_player(target) else ()
            if target.apart:
                apart += tuple(one.slot for one in self.aimed if may_be_player(one))
                # With no target before it, the player whom it may not be is one that the IR cannot set aside.
                require(apart or not (is_player(target) or any(one.player for one in self.mentions)))
            if drafts.OTHER in parts(target) and (others := self._other_targets(target)):
                target = drafts.swap(target, drafts.OTHER, Resolved(others))
            resolved = rebuild(target, self._term)
            self.targets[target.slot] = replace(resolved, slot=len(self.targets), apart=apart)
            self.aimed.append(self.targets[target.slot])
            if is_player(target):
                self.mentions.append(Mention(self.targets[target.slot], player=True))
            elif (noun := noun_of(resolved)) and noun.owner in (ir.OPPONENTS, ir.PLAYERS) and is_single(resolved):
                self.implied = ir.OwnerOf(self.targets[target.slot])
        return self.targets[target.slot]

    def _other_targets(self, target: ir.Target) -> ir.Subject | None:
        """ "Another target" is none of the targets before it. It may be the source, if one like it could be."""
        earlier = [one for one in self.aimed if not is_player(one)]
        if not earlier:
            return None
        noun = noun_of(target) or drafts.permanents()
        alike = [known for known in (noun_of(one) or drafts.permanents() for one in earlier) if is_like(known, noun)]
        free = bool(alike) and all(ir.SELF not in parts(known.besides) for known in alike)
        return group(earlier if free or self.is_spell else (ir.SELF, *earlier))

    def _other(self, noun: ir.Filter) -> ir.Subject:
        """ "Another" sets aside whatever like it was just spoken of, or else the source."""
        if noun.among == ir.LINKED:  # "each other card exiled with it"
            return self._pronoun(Pronoun("exiled", drafts.kind(), plural=True), or_linked=False)
        for one in reversed(self.mentions):
            subject, known = one.subject, one.noun
            if subject == ir.SELF:
                break
            if one.player or subject is None or subject in (ir.PAID, ir.CANDIDATE):
                continue
            if subject == ir.THAT and known and noun.zone == "graveyard" and one.absent:
                known = replace(known, zone="graveyard", besides=None)
            if known and (not is_like(known, noun) or (known.besides == ir.SELF and subject == ir.THAT)):
                continue
            if subject == ir.IT and not self.is_spell and one.verb != "revealed" and "token" not in noun.words:
                continue
            if subject == ir.THAT and not self._is_compared(noun):  # it could mean either
                return group((ir.SELF, subject))
            require(not (self.in_tests and one.whole))  # "with the same name as another card in their hand"
            return one.whole or subject
        return ir.SELF

    def _is_compared(self, noun: ir.Filter) -> bool:
        """Say whether its description measures it against the event's object: "that shares a type with it"."""
        return ir.THAT in parts(self.term(noun.tests))

    def _x(self) -> ir.Amount:
        if self.x is None:
            require(self.knows_x and not self.results)
            return ir.X
        if not self.x_was_used:
            x, self.x = self.x, None
            self.x, self.x_was_used = self.term(x), True
        # X is fixed once, but written out it would be counted again.
        require(not self.x_is_stale or not _is_volatile(self.x))
        require(self.x != ir.THIS_WAY or not isinstance(self.last, QUIET))
        return self.x

    def _that_much(self, amount: ThatMuch) -> ir.Amount:
        done = verb_of(
            self.before_last if isinstance(self.last, ir.AddMana) and amount.verb == "removed" else self.last
        )
        if not amount.verb:
            if self.measured and (self.last is None or not _is_open_ended(self.last)):
                return ir.THAT_MUCH
            if self.last is None and self.counted:
                return self.counted
            if self.compared and not done:
                return self.compared
            require(done and not _took_up_to_that_many(self.last))
            self.measured = False
            return ir.THIS_WAY
        noun = amount.noun
        if done == amount.verb and (noun is None or covers(noun, noun_of(getattr(self.last, "what", None)))):
            return ir.THIS_WAY
        require(noun)
        assert noun is not None
        verb = "destroyed" if amount.verb == "died" else amount.verb
        among = self._pronoun(Pronoun(verb, drafts.kind(), plural=True), or_linked=False)
        require(not (self.dug and isinstance(among, ir.Group)))  # a later "that card" would be all of them
        if verb == "destroyed" and "card" not in noun.words:
            return self._destroyed(noun, among, amount.verb == "died")
        # IT holds what an effect tried to act on, and a permanent often escapes being destroyed or tapped.
        require("card" in noun.words or amount.verb in ("exiled", "returned", "sacrificed"))
        return ir.Count(replace(self.term(noun), zone=None, among=among))

    def _destroyed(self, noun: ir.Filter, doomed: ir.Subject, died: bool) -> ir.Amount:
        """Count those that an effect tried to destroy, less those that are still there."""
        among = (ir.Is(ir.CANDIDATE, doomed),)
        if died:
            require(covers(noun, next(one.noun for one in reversed(self.mentions) if one.subject == doomed)))
            return ir.Count(drafts.kind(zone="graveyard", tests=among))
        tried = replace(self.term(noun), zone=None, among=doomed)
        spared = replace(tried, zone="battlefield", among=None, tests=tried.tests + among)
        return ir.Arithmetic("-", ir.Count(tried), ir.Count(spared))

    def _arrived(self, noun: ir.Filter, zone: ir.Zone) -> ir.Amount:
        """Count what was moved to a zone, unless that was declined or a replacement sent it elsewhere."""
        moved = self.moved.get(zone)
        require(moved)
        assert moved is not None
        there = ir.PerPlayer(ir.YOU, ir.Is(moved, drafts.kind(zone=zone)))
        return ir.Arithmetic("*", ir.Count(replace(self.term(noun), among=moved)), there)

    def _counted_this_way(self, noun: ir.Filter, verb: str) -> ir.Amount:
        """Count what an effect acted on, even where no pronoun could name it."""
        try:
            return ir.Count(self.term(noun))
        except Unreadable:
            noun = replace(noun, among=None)
            return self._arrived(noun, "graveyard") if verb == "buried" else self._that_much(ThatMuch(verb, noun))

    def _pronoun(self, pronoun: Pronoun, or_linked: bool = True) -> ir.Subject:
        word, noun = pronoun.word, pronoun.noun
        if word == "actor":
            return ir.YOU
        if word in ("rest", "looked at"):
            return self._rest(word)
        if word in ("aside", "failed"):
            require(self.passed == word)
            return ir.PASSED
        if word == "such target":  # "the creature you control"
            assert noun is not None
            such = [one for one in self.aimed if getattr(one.of, "controller", None) == noun.controller]
            require(len(such) == 1 and is_single(such[0]) and may_be(noun_of(such[0]), noun))
            return such[0]
        if word in ("uncast", "picked", "aimed", "aimed players", "hand", "dealer", "opposite", "alone", "many"):
            return self._particular(word)
        if word == "chosen":  # what was set aside, rather than whatever like it came up since
            word = "revealed" if any(one.verb == "revealed" for one in self.mentions) else "that"
        if word == "revealed":  # after two picks of one card each, IT is only the second
            require(not (_picks_one(self.last) and _picks_one(self.before_last)))
        if word == "departed":  # the object of the event, whatever has been spoken of since
            first = next((one.subject for one in self.mentions if not one.player), None)
            require(first in (ir.THAT, ir.SELF))
            return first or ir.SELF
        if word == "counted":
            require(self.counted and self.counted.kind is None)
            assert self.counted
            return self.counted.on
        for one in reversed(self.mentions):
            if one.verb == "found" and one.subject and word in ("them", "revealed", "exiled", "that"):
                if pronoun.plural or word == "them":
                    if word == "that" and self.names_rest and isinstance(self.last, ir.Dig) and self.last.count != 1:
                        require(not noun or covers(noun, one.noun))
                        return ir.IT  # "those cards" are those that were dug for, and "the rest" are the others
                    seen = ir.Group((ir.PASSED, ir.IT))
                    if not noun or covers(noun, None):
                        return seen
                    require("card" in noun.words)
                    return ir.IT if one.noun and is_same_kind(noun, one.noun) else replace(noun, among=seen)
                fits = not noun or may_be(one.noun, noun)
            elif word in ("player", "their"):
                fits = one.player
            elif word == "it":
                fits = not one.player and not (one.verb == "drawn" and len(self.mentions) > 1)
            elif word == "them":
                fits = one.subject != ir.SELF and one.verb != "drawn"
                fits = fits and not (one.single and any(other.player for other in self.mentions))
            elif word == "that":
                assert noun is not None
                fits = not one.player and one.subject != ir.SELF and one.verb != "copy" and may_be(one.noun, noun)
                unplayed = one.verb == "drawn" or (one.verb == "revealed" and one.noun == noun_of(ir.Top()))
                fits = fits and (not unplayed or "card" in noun.words) and not one.only_it
                fits = fits and not ("card" in noun.words and self._is_not_the_exiled_one(one))
                fits = fits and not (self.aimed and "card" not in noun.words and _is_a_spent_card(one))
                fits = fits and not (
                    (pronoun.plural or self.dug) and "card" in noun.words and may_be_player(one.subject)
                )
            else:
                fits = one.verb == word or one == Mention(None)
            if fits:
                require(one.subject)
                assert one.subject is not None
                if word in ("that", "them"):
                    return self._in_number(one.subject, pronoun)
                require(not (pronoun.plural and noun and is_only_some(noun, one.noun)))
                if word in ("it", "player", "their") or not noun or covers(noun, one.noun, True):
                    return one.subject
                require(pronoun.plural and "card" in noun.words)  # "all land cards revealed this way"
                return replace(noun, among=one.subject)
        if word == "exiled" and or_linked:
            return ir.LINKED
        if word == "it" and not self.mentions:
            return ir.SELF
        if word == "them" and {one.subject for one in self.mentions} == {ir.SELF}:  # a card that shows several people
            return ir.SELF
        return self._unmentioned(pronoun)

    def _is_not_the_exiled_one(self, mention: Mention) -> bool:
        """Say whether it is a targeted permanent, while some other card was exiled."""
        exiled = [one.subject for one in self.mentions if one.verb == "exiled"]
        stays = isinstance(mention.subject, ir.Target) and mention.verb in ("", "damage")
        return stays and getattr(mention.noun, "zone", "") == "battlefield" and exiled == [ir.IT]

    def _unmentioned(self, pronoun: Pronoun) -> ir.Subject:
        """Give what was only named in passing, or within the same instruction."""
        if pronoun.word in ("player", "their") and self.implied:
            return self.implied
        if pronoun.word == "buried" and (not pronoun.noun or covers(pronoun.noun, None)):
            for one in reversed(self.mentions):
                if one.verb in ("milled", "destroyed") and one.subject:  # a replacement may have sent some elsewhere
                    arrived = ir.Is(ir.CANDIDATE, drafts.kind(zone="graveyard"))
                    return drafts.kind(zone="graveyard", among=one.subject, tests=(arrived,))
        if pronoun.word == "that" and pronoun.noun:
            if pronoun.plural and self.numbered and covers(pronoun.noun, self.numbered):
                return self.numbered
            walker = pronoun.noun.words == {"planeswalker"}  # "that player or that planeswalker's controller"
            alike = [one for one in self.aimed if may_be_player(one) <= walker and may_be(noun_of(one), pronoun.noun)]
            if len(alike) == 1 and (pronoun.plural or is_single(alike[0])):
                return alike[0]
        raise Unreadable

    def _particular(self, word: str) -> ir.Subject:
        """Resolve a phrase that can mean only one kind of thing."""
        found: ir.Subject | None = None
        if word == "uncast" and self.passed == "aside":
            found = ir.PASSED
        elif word == "uncast" and self.dug and any(one.verb == "found" and one.subject for one in self.mentions):
            found = drafts.kind(among=ir.Group((ir.PASSED, ir.IT)), besides=drafts.kind("spell"))
        elif word == "picked" and self.passed == "aside":
            found = next(
                (one.subject for one in self.mentions if one.subject == ir.IT and one.verb == "returned"), None
            )
        elif word == "aimed players" and len(self.aimed) == 1 and is_player(self.aimed[0]):
            found = self.aimed[0]
        elif word == "aimed":
            found = next((one for one in reversed(self.aimed) if may_be_player(one)), None)
        elif word == "alone":  # the source, where "another" could set aside nothing else
            found = None if self.is_spell or self.aimed else ir.SELF
        elif word == "many":  # "their total power"
            several = (one for one in self.mentions[::-1] if not (one.player or one.single or is_single(one.subject)))
            found = next((one.subject for one in several if one.subject != ir.SELF), None)
        elif word == "opposite":  # in a block
            found = next((one.subject for one in self.mentions if one.verb == "opposite"), None)
        elif word == "hand":  # the player whose hand was shown
            hands = (one.whole for one in reversed(self.mentions) if one.whole and one.whole.zone == "hand")
            found = next((hand.owner for hand in hands), None)
        elif word == "dealer" and self.is_spell:  # a permanent may have dealt other damage this turn
            found = ir.SELF if isinstance(self.last, ir.Damage) and self.last.source == ir.SELF else None
        if found is None:
            raise Unreadable
        return found

    def _in_number(self, subject: ir.Subject, pronoun: Pronoun) -> ir.Subject:
        """ "Those creatures" is all of several single targets, and "that creature" is not the source as well."""
        if (pronoun.plural or pronoun.word == "them") and is_single(subject) and not may_be_player(subject):
            alike = [one for one in self.aimed if not may_be_player(one)]
            alike = [one for one in alike if not pronoun.noun or may_be(noun_of(one), pronoun.noun)]
            return group(alike) if subject in alike else subject
        if pronoun.word == "that" and not pronoun.plural and ir.SELF in members(subject):
            return group(one for one in members(subject) if one != ir.SELF)
        return subject

    def _rest(self, word: str) -> ir.Subject:
        if self.passed == "aside" and word == "rest":
            return ir.PASSED
        match self.last:
            case ir.Select(ir.Choose(ir.Filter(zone="battlefield", besides=None) as among)) if word == "rest":
                return replace(among, besides=ir.IT)
        if self.picked_from and word == "rest":
            return drafts.kind(among=self.picked_from, besides=ir.IT)
        if self.dug and word == "rest":
            require(not isinstance(getattr(self.last, "what", None), ir.Filter | ir.Choose))
            return ir.PASSED
        top, last = self.looked_at, self.last
        require(top)
        assert top is not None
        if word == "looked at":
            return top
        require(isinstance(last, ir.Move) and last.to != "library" and getattr(noun_of(last.what), "among", None))
        self.looked_at = None
        return ir.Top(ir.Arithmetic("-", top.count, ir.THIS_WAY), top.player)


class Resolved(ir.Subject):
    """A subject that is resolved already."""

    subject: ir.Subject | None


def _picks_one(effect: ir.Effect | None) -> bool:
    return isinstance(effect, ir.Select) and isinstance(effect.what, ir.Choose) and effect.what.count == 1


def _is_a_spent_card(mention: Mention) -> bool:
    """Say whether it is just any card that was exiled or discarded, which "that creature" does not mean."""
    noun = mention.noun
    return mention.verb in ("exiled", "discarded") and noun is not None and noun.words == {"card"} and not noun.either


def _difference(test: object) -> ir.Amount | None:
    """A test of several players compares sums, whose difference is nobody's."""
    if not isinstance(test, ir.Compare) or ir.OPPONENTS in test.nodes or ir.PLAYERS in test.nodes:
        return None
    if test.op == ">":
        return ir.Arithmetic("-", test.left, test.right)
    return ir.Arithmetic("-", test.right, test.left) if test.op == "<" else None


def _took_up_to_that_many(effect: ir.Effect | None) -> bool:
    """A second "that many" then means the first number, which is lost."""
    return any(isinstance(one, ir.Target) and one.up_to and one.count == ir.THIS_WAY for one in parts(effect))


def _is_open_ended(effect: ir.Effect) -> bool:
    """Say whether "that many" after this effect would mean what it did, rather than what the event did."""
    what = getattr(effect, "what", None)
    many = isinstance(what, ir.Filter) or (isinstance(what, ir.Choose) and (what.count is None or what.up_to))
    many = many or (isinstance(what, ir.Choose) and ir.X in parts(what.count))  # "one or more"
    return (many and not isinstance(effect, ir.Untap)) or (
        isinstance(effect, ir.RemoveCounters) and effect.count is None
    )


def _is_volatile(amount: ir.Amount) -> bool:
    def steady(part: ir.Node) -> bool:
        return isinstance(part, ir.Stat) and (part.of == ir.PAID or part.name in _SETTLED)

    counts = (ir.Count, ir.Stat, ir.Counters, ir.Devotion, ir.Distinct, ir.Namesakes, ir.Tally)
    return any((isinstance(part, counts) and not steady(part)) or part == ir.THIS_WAY for part in parts(amount))
