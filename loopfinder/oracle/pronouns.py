"""Resolves what the parser left open: pronouns, "another", "that many", X, and the numbering of targets."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, TypeVar

from loopfinder.oracle import drafts, ir, vocabulary
from loopfinder.oracle.drafts import Bound, Half, Pronoun, Provided, Rather, ThatMuch, Unless, Where, group, holds, parts, rebuild, require
from loopfinder.oracle.parser import Unreadable

T = TypeVar("T")

_PLAYERS = (ir.YOU, ir.OPPONENTS, ir.PLAYERS, ir.THAT_PLAYER, ir.DEFENDER, ir.CHOSEN_PLAYER)
_MEASURED = ("damage", "gain life", "lose life", "counters", "remove counters")
_VERBS: dict[type, str] = {
    ir.Sacrifice: "sacrificed", ir.Discard: "discarded", ir.Tap: "tapped", ir.Mill: "milled", ir.Select: "revealed",
    ir.Destroy: "destroyed", ir.Create: "created", ir.Draw: "drawn", ir.RemoveCounters: "removed", ir.Copy: "copy",
    ir.LoseLife: "life", ir.GainLife: "life", ir.Damage: "damage",
}  # fmt: skip
# Effects that leave alone whatever an X could be counting, life aside.
_QUIET = (ir.GainLife, ir.LoseLife, ir.Damage, ir.Select, ir.Action, ir.AddMana)
_ACTORS = ("who", "source")


@dataclass(frozen=True)
class Mention:
    """Something that a later pronoun may mean. With no subject it is there, but the IR cannot name it."""

    subject: ir.Subject | None
    noun: ir.Filter | None = None  # what it is known to be
    player: bool = False
    verb: str = ""  # what was done to it


def verb_of(effect: ir.Effect | None) -> str:
    if isinstance(effect, ir.Move):
        return "exiled" if effect.to == "exile" else "returned"
    return _VERBS.get(type(effect), "")


def _is_player(subject: ir.Subject) -> bool:
    if isinstance(subject, ir.Target | ir.Choose):
        return _is_player(subject.of)
    return subject in _PLAYERS or isinstance(subject, ir.ControllerOf | ir.OwnerOf)


def _noun_of(subject: ir.Subject | None) -> ir.Filter | None:
    if isinstance(subject, ir.Target | ir.Choose):
        return _noun_of(subject.of)
    if isinstance(subject, ir.Top):
        return drafts.kind("card", zone="library")
    return subject if isinstance(subject, ir.Filter) else None


def _types(noun: ir.Filter) -> frozenset[str]:
    words = noun.words.union(*(one.words for one in noun.either))
    implied = {"creature": vocabulary.CREATURE_TYPES, "land": vocabulary.LAND_TYPES, "artifact": vocabulary.ARTIFACT_TYPES}
    return (words | {card_type for card_type, subtypes in implied.items() if words & subtypes}) & vocabulary.CARD_TYPES


def _may_be(known: ir.Filter | None, called: ir.Filter) -> bool:
    """Whether "that <called>" could mean something described as `known`."""
    if known is None:
        return True
    if "token" in called.words:
        return "token" in known.words
    if "card" in called.words and "token" in known.words:
        return False
    if called.zone == "stack":
        return known.zone in ("stack", None)
    ours, theirs = _types(known), _types(called)
    if theirs & known.without or ("permanent" in called.words and known.zone == "stack" and "permanent" not in known.words):
        return False
    return not ours or not theirs or bool(ours & theirs)


class Scope:
    """What one ability has said so far."""

    def __init__(self, knows_x: bool = False) -> None:
        self.mentions: list[Mention] = []
        self.targets: dict[int, ir.Target] = {}
        self.knows_x = knows_x  # a cost chooses it
        self.x: ir.Amount | None = None  # or words define it
        self.x_is_stale = False
        self.x_was_used = False
        self.last: ir.Effect | None = None
        self.measured = False  # the event has an amount
        self.looked_at: ir.Top | None = None

    # What sets the scene

    def event(self, ability: ir.Triggered) -> ir.Triggered:
        """Resolve a trigger's own words, and mention what its events supply."""
        events = tuple(self.term(drafts.swap(on, drafts.OTHER, ir.SELF)) for on in ability.on)
        self.hear(events)
        self.measured = ability.batch or self.measured
        return replace(ability, on=events, provided=self.condition(ability.provided))

    def hear(self, events: tuple[ir.On, ...]) -> None:
        if not events:
            return
        self.measured = all(on.kind in _MEASURED for on in events)
        self.last = None
        on = events[-1]
        whats = {one.what for one in events}
        if on.who != ir.YOU and (on.who or on.kind == "step"):
            self.mentions.append(Mention(ir.THAT_PLAYER, player=True))
        if on.who == ir.ControllerOf(ir.HOST):
            self.mentions.append(Mention(ir.HOST))
        if on.kind == "attack":
            self.mentions.append(Mention(ir.DEFENDER, player=True))
        if on.what and on.kind == "damage" and any(part in _PLAYERS for part in _members(on.what)):
            self.mentions.append(Mention(ir.THAT_PLAYER, player=True))
        elif on.kind == "activate":
            self.mentions.append(Mention(ir.THAT))
        elif on.what and not _is_player(on.what):
            self._mention_event(on.what if len(whats) == 1 else None, ir.THAT, on)
        if on.source and on.kind == "damage":
            self._mention_event(on.source if len({one.source for one in events}) == 1 else None, ir.THAT_SOURCE, on)
        elif on.kind == "target":
            self.mentions.insert(-1, Mention(ir.THAT_SOURCE, drafts.kind(zone="stack")))

    def _mention_event(self, what: ir.Subject | None, ref: ir.Ref, on: ir.On) -> None:
        noun = _noun_of(what)
        if noun and on.kind in ("cast", "copy"):
            noun = replace(noun, zone="stack")
        if noun and noun.owner and noun.owner != ir.YOU:
            self.mentions.append(Mention(ir.OwnerOf(ref), player=True))
        elif noun and noun.controller and noun.controller != ir.YOU:
            self.mentions.append(Mention(ir.ControllerOf(ref), player=True))
        verb = {"sacrifice": "sacrificed", "discard": "discarded", "mill": "milled"}.get(on.kind, "")
        self.mentions.append(Mention(what if what in (ir.SELF, ir.HOST) else ref, noun, verb=verb))

    def cost(self, cost: ir.Effects) -> ir.Effects:
        self.knows_x = self.knows_x or _names_x(cost)
        resolved = self.effects(cost)
        paid = [one for one in self.mentions if one.subject == ir.IT or one.subject is None]
        self.mentions = [one for one in self.mentions if one not in paid]
        # PAID is all that the cost took, so it can stand for one part only if there is no other.
        taken = [one for one in resolved if isinstance(one, ir.Sacrifice | ir.Move | ir.Discard | ir.Tap)]
        self.mentions[:0] = [replace(one, subject=ir.PAID if len(taken) == 1 else None) for one in paid]
        return resolved

    def lose_track(self) -> None:
        """After unread text, any pronoun may mean something in it."""
        self.mentions += [Mention(None), Mention(None, player=True)]
        self.last, self.measured, self.looked_at = ir.Opaque(""), False, None

    # Effects

    def effects(self, effects: ir.Effects) -> ir.Effects:
        return tuple(one for effect in effects for one in self._effect(effect))

    def _effect(self, effect: ir.Effect) -> ir.Effects:
        match effect:
            case ir.Opaque():
                self.lose_track()
                return (effect,)
            case Where(effects, x):
                self.x, self.x_is_stale, self.x_was_used = x, False, False
                return self.effects(effects)
            case Rather():
                return (self._rather(effect),)
            case Unless(effects, who, cost):
                # Read in printed order, since the payer may be "its controller".
                last, stakes = self.last, self.effects(effects)
                self.last = last
                return (*self._effect(ir.May(cost, who)), ir.If(ir.Not(ir.Did()), stakes))
            case Bound(actor, effects):
                actor = self.term(actor)
                require(actor != ir.IT or not holds(effects, ir.Choose, ir.Top))
                return self.effects(drafts.swap(effects, drafts.ACTOR, _Done(actor)))
            case Provided(effects, condition):
                before = list(self.mentions)
                then = self.effects(effects)
                after = self.mentions
                self.mentions = before + [one for one in after[len(before) :] if one.subject not in (ir.IT, None)]
                test, self.mentions = self.term(condition), after
                return (ir.If(test, then),)
            case ir.May(effects, who):
                who = self.subject(who)
                self.knows_x = self.knows_x or (self.x is None and _names_x(effects[:1]) and _is_payment(effects[0]))
                return (ir.May(self.effects(effects), who),)
            case ir.If(condition, then, otherwise):
                test = self.condition(condition)
                return (ir.If(test, *self._branches(then, otherwise)),)
            case ir.Modal(modes):
                branches = self._branches(*(mode.effects for mode in modes))
                return (replace(effect, modes=tuple(map(ir.Mode, branches)), most=self.term(effect.most)),)
            case ir.Repeat(count, effects):
                return (ir.Repeat(self.term(count), self.effects(effects)),)
            case ir.ForEach():
                return (self._for_each(effect),)
            case ir.Later(ability):
                return (replace(effect, trigger=self._delayed(ability)),)
            case ir.Lasting(static):
                self.last = effect
                return (replace(effect, static=self.static(static)),)
        return (self._instruction(effect),)

    def _branches(self, *branches: ir.Effects) -> list[ir.Effects]:
        """Each branch starts from what was said before all of them."""
        before, last, stale = self.mentions, self.last, self.x_is_stale
        resolved, after = [], []
        for branch in branches:
            self.mentions, self.last, self.x_is_stale = list(before), last, stale
            resolved.append(self.effects(branch))
            if branch:
                after.append((self.mentions, self.last))
        self.mentions, self.last = after[0] if after else (before, last)
        if len({mentions[-1].subject if mentions else None for mentions, _ in after}) > 1:
            self.mentions.append(Mention(None))
        return resolved

    def _rather(self, effect: Rather) -> ir.Effect:
        before, last = list(self.mentions), self.last
        usual = self.effects(effect.usual)
        after = self.mentions
        # What the usual effect would have chosen or made is not there; what it would have targeted is.
        self.mentions = before + [one for one in after[len(before) :] if one.subject not in (ir.IT, None)]
        self.last = last
        condition = self.condition(effect.condition)
        return ir.If(condition, self.effects(effect.instead), usual)

    def _for_each(self, effect: ir.ForEach) -> ir.Effect:
        of = self.term(effect.of)
        known = len(self.mentions)
        self.mentions.append(Mention(ir.EACH, _noun_of(of), _is_player(of)))
        effects = self.effects(effect.effects)
        self.mentions[known:] = [Mention(None, player=True), Mention(None)]
        match effects:
            case (ir.Create(ir.EACH) as create,) if sum(part == ir.EACH for part in parts(create)) == 1:
                self._take(Mention(ir.IT, drafts.permanents("token"), verb="created"))
                return replace(create, token=of)
        self.last = ir.Opaque("")
        return ir.ForEach(of, effects)

    def _delayed(self, ability: ir.Triggered) -> ir.Triggered:
        before, measured = list(self.mentions), self.measured
        if any(on.kind != "step" for on in ability.on):
            # Its own event takes over THAT.
            events = tuple(self.term(on) for on in ability.on)
            require(ir.THAT not in parts(events))
            self._forget(ir.THAT, ir.THAT_PLAYER, ir.THAT_SOURCE)
            self.hear(events)
            ability = replace(ability, on=events)
        resolved = replace(
            ability,
            provided=self.condition(ability.provided),
            condition=self.condition(ability.condition),
            effects=self.effects(ability.effects),
        )
        if ability.on:
            self.mentions, self.measured = [*before, *self.mentions[len(before) :][-1:]], measured
        return resolved

    def _instruction(self, effect: ir.Effect) -> ir.Effect:
        """A plain effect. Its pronouns look back past its own objects: "attach this Equipment to it"."""
        fields = dict(vars(effect))
        for name in _ACTORS:
            if name in fields:
                fields[name] = self.term(fields[name])
                if _is_player(fields[name]):
                    self._mention(fields[name])
        if isinstance(fields.get("source"), ir.Target):
            self._mention(fields["source"])
        # Subjects first, so that an amount may speak of a target: "on target creature equal to its power".
        subjects = [name for name, part in fields.items() if isinstance(part, ir.Subject) and name not in _ACTORS]
        for name in subjects:
            fields[name] = self.term(fields[name])
        for name, part in fields.items():
            if name not in subjects and name not in _ACTORS:
                fields[name] = self.term(part)
        resolved = type(effect)(**fields)
        _check(resolved)
        verb = verb_of(resolved)
        if isinstance(resolved, ir.Damage) and resolved.source == ir.SELF == vars(effect)["source"]:
            self._mention(ir.SELF)
        for name in subjects:
            if name not in ("controller", "by"):
                self._mention(fields[name], "" if verb in ("copy", "created") else verb)
        self._note(resolved, verb)
        return resolved

    def _note(self, effect: ir.Effect, verb: str) -> None:
        """What an effect leaves behind for later words."""
        match effect:
            case ir.Create(token):
                words = token.words if isinstance(token, ir.Face) else frozenset()
                # After "create A and B", IT would be only half of "them".
                made = None if isinstance(self.last, ir.Create) and self.last.token != token else ir.IT
                self._take(Mention(made, ir.Filter(words | {"token"}), verb=verb))
            case ir.Mill():
                self._take(Mention(ir.IT, drafts.kind("card", zone="graveyard"), verb=verb))
            case ir.Copy():
                self._forget(ir.IT)
                self.mentions.insert(-1, Mention(ir.IT, drafts.kind(zone="stack"), verb=verb))
            case ir.Draw():
                self.mentions.append(Mention(None, drafts.kind("card", zone="hand"), verb=verb))
            case ir.Select(ir.Top() as top):
                self.looked_at = top
            case ir.Move(ir.Target() as what, "hand"):
                self.mentions.insert(-1, Mention(ir.OwnerOf(what), player=True))
        self.last = effect
        reorders = isinstance(effect, ir.Move) and effect.to == "library" == getattr(_noun_of(effect.what), "zone", None)
        self.x_is_stale = self.x_is_stale or (self.x_was_used and not reorders and not isinstance(effect, _QUIET))

    def subject(self, subject: ir.Subject) -> ir.Subject:
        resolved = self.term(subject)
        self._mention(resolved)
        return resolved

    def _mention(self, subject: ir.Subject, verb: str = "") -> None:
        if subject in (ir.YOU, ir.CANDIDATE):
            return
        noun = _noun_of(subject)
        if _is_player(subject):
            self.mentions.append(Mention(None if subject in (ir.OPPONENTS, ir.PLAYERS) else subject, player=True))
        elif isinstance(subject, ir.Filter | ir.Choose | ir.Top):
            self._take(Mention(ir.IT, noun, verb=verb))
        elif isinstance(subject, ir.Group) and holds(tuple(m for m in subject.members if not isinstance(m, ir.Target)), ir.Filter):
            self._forget(ir.IT)
            self.mentions.append(Mention(None, verb=verb))
        else:
            earlier = next((one for one in reversed(self.mentions) if one.subject == subject), None)
            if isinstance(subject, ir.Target) and noun and noun.controller == ir.OPPONENTS:
                self.mentions.append(Mention(ir.ControllerOf(subject), player=True))
            player = bool(earlier and earlier.player)
            self.mentions.append(Mention(subject, noun or (earlier.noun if earlier else None), player, verb))

    def _take(self, mention: Mention) -> None:
        self._forget(ir.IT)
        self.mentions.append(mention)

    def _forget(self, *refs: ir.Ref) -> None:
        self.mentions = [replace(one, subject=None) if one.subject in refs else one for one in self.mentions]

    # Statics and conditions

    def static(self, static: ir.Static) -> ir.Static:
        if isinstance(static, ir.Instead):
            self.hear((static.on,))
            return replace(static, condition=self.condition(static.condition), effects=self.effects(static.effects))
        if isinstance(static, ir.Extra):
            return replace(static, cost=self.cost(static.cost))
        if isinstance(static, ir.MayPlay) and static.cost:
            static = replace(static, cost=Scope().cost(static.cost))
        if isinstance(static, ir.MayPlay) and static.extra:
            extra = Scope().cost(static.extra)
            static = replace(static, extra=extra if static.what == ir.SELF else drafts.swap(extra, ir.SELF, ir.CANDIDATE))
        on = getattr(static, "on", None)
        written = getattr(static, "what", None) or (on.what if on else None)
        if isinstance(written, Pronoun):  # "As long as this creature is tapped, it has..."
            condition = self.condition(static.condition)
            what = self.term(written)
        else:
            what = self.term(written)
            if what:
                self.mentions.append(Mention(ir.CANDIDATE if isinstance(what, ir.Filter) else what, _noun_of(what)))
            condition = self.condition(static.condition)
        plain = replace(static, condition=None)
        if written and hasattr(plain, "what"):
            plain = replace(plain, what=_Done(what))  # type: ignore[call-arg]
        elif written and on:
            plain = replace(plain, on=replace(on, what=_Done(what)))  # type: ignore[call-arg]
        resolved = replace(self.term(plain), condition=condition)
        self.mentions = [one for one in self.mentions if one.subject != ir.CANDIDATE]
        if what:
            self._mention(what)
        if condition and ir.CANDIDATE in parts(condition) and isinstance(resolved, ir.Modify):
            what = drafts.restrict(resolved.what, drafts.kind(tests=(condition,)))
            return replace(resolved, what=what, condition=None)
        return resolved

    def condition(self, condition: T) -> T:
        resolved = self.term(condition)
        for part in parts(condition):
            # "If this creature is tapped, untap it."
            about = part.subject if isinstance(part, ir.Is) else getattr(part, "on", None) or getattr(part, "of", None)
            if about in (ir.SELF, ir.HOST):
                self.mentions.append(Mention(about))
        for part in parts(resolved):
            if isinstance(part, ir.Filter) and isinstance(part.among, ir.TargetsOf):
                self.mentions.insert(-1, Mention(part, part))
        return resolved

    # Terms

    def term(self, node: T) -> T:
        return self._term(node)  # type: ignore[no-any-return]

    def _term(self, node: Any) -> Any:
        match node:
            case _Done(subject):
                return subject
            case Pronoun():
                return self._pronoun(node)
            case Half():
                raise Unreadable  # nothing said which way to round
            case ThatMuch():
                return self._that_much(node)
            case ir.Variable("X"):
                return self._x()
            case ir.Target():
                return self._target(node)
            case ir.Choose(chooser=drafts.ACTOR):
                return self._term(replace(node, chooser=ir.YOU))
            case ir.Filter(besides=drafts.OTHER):
                return replace(self._term(replace(node, besides=None)), besides=self._other(node))
            case ir.PayMana(symbols) if "X" in symbols and self.x is not None:
                require(symbols == ("X",))
                return ir.PayMana(("1",), self._x())
        return rebuild(node, self._term)

    def _target(self, target: ir.Target) -> ir.Target:
        if target.slot not in self.targets:
            resolved = rebuild(target, self._term)
            self.targets[target.slot] = replace(resolved, slot=len(self.targets))
            if _is_player(target):
                self.mentions.append(Mention(self.targets[target.slot], player=True))
        return self.targets[target.slot]

    def _other(self, noun: ir.Filter) -> ir.Subject:
        """ "Another" sets aside the source, and whatever like it was just spoken of."""
        for one in reversed(self.mentions):
            subject, known = one.subject, one.noun
            if subject == ir.SELF:
                break
            if one.player or subject in (None, ir.PAID, ir.IT, ir.CANDIDATE) or (known and known.besides == ir.SELF and subject == ir.THAT):
                continue
            assert subject is not None
            if known is None or (known.zone == noun.zone and _may_be(known, noun)):
                return group((ir.SELF, subject)) if subject == ir.THAT else subject
        return ir.SELF

    def _x(self) -> ir.Amount:
        if self.x is None:
            require(self.knows_x)
            return ir.X
        if not self.x_was_used:
            x, self.x = self.x, None
            self.x, self.x_was_used = self.term(x), True
        # X is fixed once, but written out it would be counted again.
        require(not self.x_is_stale or not _is_volatile(self.x))
        require(self.x != ir.THIS_WAY or not isinstance(self.last, _QUIET))
        return self.x

    def _that_much(self, amount: ThatMuch) -> ir.Amount:
        done = verb_of(self.last)
        if not amount.verb:
            if self.measured and (self.last is None or not _is_open_ended(self.last)):
                return ir.THAT_MUCH
            require(done)
            return ir.THIS_WAY
        noun = amount.noun
        if done == amount.verb and (noun is None or _covers(noun, _noun_of(getattr(self.last, "what", None)))):
            return ir.THIS_WAY
        require(noun)
        assert noun is not None
        among = self._pronoun(Pronoun(amount.verb, drafts.kind()))
        # A permanent that is gone is no longer what it was, so only cards can be sorted afterwards.
        require(among != ir.LINKED and "card" in noun.words)
        return ir.Count(replace(self.term(noun), zone=None, among=among))

    def _pronoun(self, pronoun: Pronoun) -> ir.Subject:
        word, noun = pronoun.word, pronoun.noun
        if word == "actor":
            return ir.YOU
        if word in ("rest", "looked at"):
            return self._rest(word)
        for one in reversed(self.mentions):
            if word in ("player", "their"):
                fits = one.player
            elif word == "it":
                fits = not one.player and not (one.verb == "drawn" and len(self.mentions) > 1)
            elif word == "them":
                fits = one.subject != ir.SELF and one.verb != "drawn"
            elif word == "that":
                assert noun is not None
                fits = not one.player and one.subject != ir.SELF and one.verb != "copy" and _may_be(one.noun, noun)
                fits = fits and (one.verb != "drawn" or "card" in noun.words)
            else:
                fits = one.verb == word or one == Mention(None)
            if fits:
                require(one.subject)
                assert one.subject is not None
                require(word in ("that", "it", "them", "player", "their") or not noun or _covers(noun, one.noun, True))
                return one.subject
        if word == "exiled":
            return ir.LINKED
        if word == "it" and not self.mentions:
            return ir.SELF
        raise Unreadable

    def _rest(self, word: str) -> ir.Subject:
        top, last = self.looked_at, self.last
        require(top)
        assert top is not None
        if word == "looked at":
            return top
        require(isinstance(last, ir.Move) and last.to != "library" and getattr(_noun_of(last.what), "among", None))
        self.looked_at = None
        return ir.Top(ir.Arithmetic("-", top.count, ir.THIS_WAY), top.player)


@dataclass(frozen=True)
class _Done(ir.Subject):
    """A subject that is resolved already."""

    subject: ir.Subject | None


def _members(subject: ir.Subject) -> tuple[ir.Subject, ...]:
    return subject.members if isinstance(subject, ir.Group) else (subject,)


def _covers(called: ir.Filter, known: ir.Filter | None, or_unknown: bool = False) -> bool:
    """Whether everything `known` is also `called`, so that the name narrows nothing."""
    words = called.words - {"card", "permanent"}
    if called.tests or called.either or called.controller or called.owner:
        return False
    if known is None:
        return or_unknown or not (words or called.without)
    return words <= known.words | _types(known) and called.without <= known.without


def _names_x(cost: ir.Effects) -> bool:
    return any(part == ir.X or (isinstance(part, ir.PayMana) and "X" in part.symbols) for part in parts(cost))


def _is_payment(effect: ir.Effect) -> bool:
    return isinstance(effect, ir.PayMana | ir.LoseLife | ir.Tap | ir.Sacrifice | ir.RemoveCounters)


def _is_open_ended(effect: ir.Effect) -> bool:
    """Whether "that many" after this effect would mean what it did, rather than what the event did."""
    what = getattr(effect, "what", None)
    many = isinstance(what, ir.Filter) or (isinstance(what, ir.Choose) and (what.count is None or what.up_to))
    return (many and not isinstance(effect, ir.Untap)) or (isinstance(effect, ir.RemoveCounters) and effect.count is None)


def _is_volatile(amount: ir.Amount) -> bool:
    def steady(part: ir.Node) -> bool:
        return isinstance(part, ir.Stat) and (part.of == ir.PAID or part.name in ("mana value", "mana spent"))

    counts = (ir.Count, ir.Stat, ir.Counters, ir.Devotion, ir.Distinct, ir.Tally)
    return any((isinstance(part, counts) and not steady(part)) or part == ir.THIS_WAY for part in parts(amount))


def _check(effect: ir.Effect) -> None:
    """Refuse an instruction whose objects are in no stated zone."""
    for part in vars(effect).values():
        for subject in _members(part) if isinstance(part, ir.Subject) else ():
            of = subject.of if isinstance(subject, ir.Target | ir.Choose) else subject
            require(all(one.zone or one.among for one in _members(of) if isinstance(one, ir.Filter)))
    if isinstance(effect, ir.Copy):
        require(effect.what not in (ir.LINKED, ir.IT) and getattr(_noun_of(effect.what), "zone", "stack") == "stack")
