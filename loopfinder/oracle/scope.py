"""Resolves a whole ability in reading order: its event or cost, then each effect."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from loopfinder.oracle import drafts, ir
from loopfinder.oracle.aftermath import gathers, leaves_alone, numbered_by, takes_cards, turns_up_cards
from loopfinder.oracle.drafts import (
    About,
    Arriving,
    Bound,
    Pronoun,
    Provided,
    Rather,
    Redo,
    RemoveThose,
    Unless,
    Where,
    fields_of,
    holds,
    parts,
    require,
)
from loopfinder.oracle.likeness import PLAYER_REFS, is_player, may_be_player, members, noun_of
from loopfinder.oracle.moments import made_at_once
from loopfinder.oracle.parser import Unreadable
from loopfinder.oracle.pronouns import QUIET, Mention, Mentions, Resolved, verb_of

_MEASURED = ("damage", "gain life", "lose life", "counters", "remove counters")
_ACTORS = ("who", "source")
_ON_PERMANENTS = (ir.AddCounters, ir.Tap, ir.Untap, ir.Destroy, ir.Attach, ir.Transform, ir.Damage, ir.GainControl)


class Scope(Mentions):
    """One ability, as far as it has been read."""

    # What sets the scene

    def event(self, ability: ir.Triggered) -> ir.Triggered:
        """Resolve a trigger's own words, and mention what its events supply."""
        events = self.term(drafts.swap(drafts.swap(ability.on, drafts.OTHER, ir.SELF), drafts.THEIR, ir.THAT_PLAYER))
        self.hear(events)
        if not ability.batch:
            self.mentions = [replace(one, single=not one.player) for one in self.mentions]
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
        if all(one.kind == "block" for one in events):  # the creature on the other side
            self.mentions.append(Mention(ir.THAT_SOURCE, drafts.permanents("creature"), verb="opposite"))
        if on.kind == "move" and on.to in ("graveyard", "hand") and on.origin == "battlefield":
            self.implied = ir.OwnerOf(ir.THAT)  # "into a player's graveyard"
        if all(one.detail == ("roll",) for one in events):
            self.results = {"roll": ir.THAT_MUCH}
        if on.who == ir.ControllerOf(ir.HOST):
            self.mentions.append(Mention(ir.HOST))
        if on.kind == "attack" and on.who in (None, ir.YOU):
            self.mentions.append(Mention(ir.DEFENDER, player=True))
        if on.what and on.kind == "damage" and any(part in PLAYER_REFS for part in members(on.what)):
            self.mentions.append(Mention(ir.THAT_PLAYER, player=True))
        elif on.kind == "activate":
            self.mentions.append(Mention(ir.THAT))
        elif on.what and not is_player(on.what):
            self._mention_event(on.what if len(whats) == 1 else None, ir.THAT, on)
        if on.source and on.kind == "damage":
            alike = all(on.source == (one.source or (one.what if one.what == ir.SELF else None)) for one in events)
            self._mention_event(on.source if alike else None, ir.THAT_SOURCE, on)
            if on.source == ir.HOST and isinstance(on.what, ir.Filter):  # "that creature" is the one that it damaged
                self.mentions[-1] = replace(self.mentions[-1], only_it=True)
        elif on.kind == "target":
            self.mentions.insert(-1, Mention(ir.THAT_SOURCE, drafts.kind(zone="stack")))

    def _mention_event(self, what: ir.Subject | None, ref: ir.Ref, on: ir.On) -> None:
        noun = noun_of(what)
        if noun and on.kind in ("cast", "copy"):
            noun = replace(noun, zone="stack")
        if noun and noun.owner and noun.owner != ir.YOU:
            self.mentions.append(Mention(ir.OwnerOf(ref), player=True))
        elif noun and noun.controller and noun.controller != ir.YOU:
            self.mentions.append(Mention(ir.ControllerOf(ref), player=True))
        verb = {"sacrifice": "sacrificed", "discard": "discarded", "mill": "milled"}.get(on.kind, "")
        subject = what if what in (ir.SELF, ir.HOST) else ref
        absent = subject == ir.THAT and (on.kind in ("cast", "copy", "sacrifice") or on.origin == "battlefield")
        if absent and noun and (named := _named_in(noun)):
            self.mentions.append(Mention(named, noun_of(named), verb="named"))
        self.mentions.append(Mention(subject, noun, verb=verb, absent=absent))

    def _permanent(self, pronoun: Pronoun, or_spell: bool = False) -> ir.Subject:
        """Resolve a pronoun that has to mean a permanent, which a spell or a dead creature is not."""
        found: ir.Subject = self.term(pronoun)
        latest = next((one for one in reversed(self.mentions) if one.subject == found), None)
        if latest is None or not latest.absent or (pronoun.noun and pronoun.noun.zone != "battlefield"):
            return found
        named = next((one.subject for one in self.mentions if one.verb == "named"), None)
        require(named or or_spell)
        return named or found

    def _besides_the_source(self, others: ir.Filter, source: ir.Subject) -> ir.Filter:
        """ "That creature deals damage to each other creature" spares the one that deals it."""
        return others if source == ir.SELF else replace(others, besides=Resolved(source))

    def _follows_a_cast(self) -> bool:
        return any(one.absent and one.noun and one.noun.zone == "stack" for one in self.mentions)

    def _sacrificed(self, pronoun: Pronoun) -> ir.Subject:
        """You sacrifice the creature that dealt damage to "any target", and not that target."""
        found: ir.Subject = self.term(pronoun)
        if may_be_player(found) and isinstance(self.last, ir.Damage) and self.last.to == found:
            return self.last.source
        return found

    def cost(self, cost: ir.Effects) -> ir.Effects:
        self.knows_x = self.knows_x or _names_x(cost)
        resolved = self.effects(cost)
        paid = [one for one in self.mentions if one.subject == ir.IT or one.subject is None]
        self.mentions = [one for one in self.mentions if one not in paid]
        # PAID is all that the cost took, so it can stand for one part only if there is no other.
        taken = [one for one in resolved if isinstance(one, ir.Sacrifice | ir.Move | ir.Discard | ir.Tap)]
        shown = not taken and [type(one) for one in resolved if not isinstance(one, ir.PayMana)] == [ir.Select]
        self.mentions[:0] = paid if shown else [replace(one, subject=_part_paid(one, taken)) for one in paid]
        return resolved

    def lose_track(self) -> None:
        """After unread text, any pronoun may mean something in it."""
        self.mentions += [Mention(None), Mention(None, player=True)]
        self.last, self.measured, self.looked_at = ir.Opaque(""), False, None
        self.dug, self.counted, self.passed, self.difference = False, None, "", None
        self.compared, self.moved, self.picked_from = None, {}, None
        self.results = {"": 0} if self.results else {}  # X may still be a result

    # Effects

    def effects(self, effects: ir.Effects) -> ir.Effects:
        return tuple(one for effect in effects for one in self._effect(effect))

    def _nested(self, effects: ir.Effects) -> ir.Effects:
        """Resolve effects that may not happen, so that nothing after them can ask for a result of theirs."""
        results, resolved = self.results, self.effects(effects)
        if self.results is not results:
            self.results = {"": 0}
        return resolved

    def _repeated(self, effects: ir.Effects) -> ir.Effects:
        """Only what the last round moved is kept."""
        self.moved = {}
        if holds(effects, ir.SetAside):
            self._forget(ir.IT, ir.PASSED)
        return effects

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
                return self.effects(drafts.swap(effects, drafts.BOUND, Resolved(actor)))
            case About(named, effects):
                self.subject(named)
                return self.effects(effects)
            case Provided(effects, condition, otherwise):
                before = list(self.mentions)
                then = self._nested(effects)
                after = self.mentions
                self.mentions = before + [one for one in after[len(before) :] if one.subject not in (ir.IT, None)]
                test, other = self.term(condition), self.effects(otherwise)
                self.mentions = after
                return (ir.If(test, then, other),)
            case ir.May(effects, who):
                who = self.subject(who)
                self.knows_x = self.knows_x or (self.x is None and _names_x(effects[:1]) and _is_payment(effects[0]))
                if effect.chooses_x:
                    self.knows_x, self.x = True, None
                effects = self._nested(effects)
                require(not _counts_the_last_effect(effects[:1]))  # an offer starts that count afresh
                return (replace(effect, effects=effects, who=who),)
            case ir.If(condition, then, otherwise):
                # Leave to play a card is not taken up until later.
                require(not (holds(condition, ir.Did) and isinstance(getattr(self.last, "static", 0), ir.MayPlay)))
                test = _if_any(self.condition(condition))
                aimed = len(self.targets)
                then, otherwise = self._branches(then, otherwise)
                early = self.is_spell and len(self.targets) > aimed and _is_about_its_costs(test)
                return (ir.If(test, then, otherwise, early),)
            case ir.Modal(modes):
                effect = replace(effect, chooser=self.term(effect.chooser))
                branches = self._branches(*(mode.effects for mode in modes))
                return (replace(effect, modes=tuple(map(ir.Mode, branches)), most=self.term(effect.most)),)
            case ir.Repeat(count, effects):
                return (ir.Repeat(self.term(count), self._repeated(self._nested(effects))),)
            case ir.Process(effects):
                return (ir.Process(self._repeated(self.effects(effects))),)
            case ir.Together(effects):
                return (self._together(effects),)
            case Redo():
                raise Unreadable  # there was no process before it
            case ir.Emblem():
                self.last = effect
                return (replace(effect, who=self.subject(effect.who)),)
            case ir.ForEach():
                each = self._for_each(effect)
                return made_at_once(each) if isinstance(each, ir.ForEach) else (each,)
            case ir.Later(ability):
                return (replace(effect, trigger=self._delayed(ability)),)
            case ir.Lasting():
                return (self._lasting(effect),)
            case ir.PayMana(symbols) if "X" in symbols and self.x is not None:
                self.last = self.term(effect)
                return (self.last,)
            case RemoveThose():
                require(self.counted and self.counted.kind)
                assert self.counted
                return self._effect(ir.RemoveCounters(self.counted.kind, None, Resolved(self.counted.on)))
            case Arriving(what, how):
                require(self._follows_a_cast() and self.term(what) == ir.THAT)
                return (ir.Lasting(ir.Modify(ir.THAT, (how,)), "forever"),)
        return self._with_the_rest(self._instruction(effect))

    def _with_the_rest(self, effect: ir.Effect) -> ir.Effects:
        """Set aside the cards that an effect turns up, if later words need what is left of them."""
        if self.passed == "aside" and any(
            isinstance(one, ir.Choose) and ir.PASSED in one.nodes for one in parts(effect)
        ):
            self._forget(ir.PASSED)  # it is no longer all of them
        first_taken = self.keeps_taken and not self.passed and not self.dug and takes_cards(effect)
        if not first_taken and not (self.keeps_rest and turns_up_cards(effect)):
            return (effect,)
        self._forget(ir.PASSED)
        self.mentions = [replace(one, subject=ir.PASSED) if one.subject == ir.IT else one for one in self.mentions]
        self.passed, self.dug = "aside", False
        return effect, ir.SetAside()

    def _together(self, effects: ir.Effects) -> ir.Together:
        """X is the same in each part, and "them" is all the tokens."""
        stale, resolved = self.x_is_stale, list[ir.Effect]()
        for effect in effects:
            self.x_is_stale = stale
            resolved += self._effect(effect)
        if isinstance(self.last, ir.Create):
            self._take(Mention(ir.IT, drafts.permanents("token"), verb="created"))
        return ir.Together(tuple(resolved))

    def _lasting(self, effect: ir.Lasting) -> ir.Lasting:
        static = effect.static
        chosen = any(isinstance(part, ir.Becomes) and "chosen" in part.gain for part in parts(static))
        require(not holds(getattr(static, "on", None), ir.Choose))  # nobody would be asked to choose
        require(not (chosen and isinstance(self.last, ir.AddMana)))  # the color of that mana is not kept
        if isinstance(static, ir.Modify) or self.x is None or effect.x is not None or ir.X not in parts(static):
            static, self.last = self.static(static), effect
            return replace(effect, static=static)
        fixed, x, knows_x = self.term(ir.X), self.x, self.knows_x
        self.x, self.knows_x = None, True
        try:
            return replace(self._lasting(effect), x=fixed)
        finally:
            self.x, self.knows_x = x, knows_x

    def _branches(self, *branches: ir.Effects) -> list[ir.Effects]:
        """Each branch starts from what was said before all of them."""
        before, last, stale = self.mentions, self.last, self.x_is_stale
        resolved, after = [], []
        for branch in branches:
            self.mentions, self.last, self.x_is_stale = list(before), last, stale
            resolved.append(self._nested(branch))
            if branch:
                after.append((self.mentions, self.last))
            # A player who is targeted is so whichever branch is taken.
            before = before + [m for m in self.mentions[len(before) :] if m.player and isinstance(m.subject, ir.Target)]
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
        self.numbered = next((one.whole for one in after[len(before) :] if one.whole), None)
        self.last = last
        condition, self.compared = self.condition(effect.condition), None
        if early := any(isinstance(one, ir.Target) and one.slot not in self.targets for one in parts(effect.instead)):
            require(self.is_spell and _is_about_its_costs(condition))
            self.mentions, self.aimed = list(before), [one for one in self.aimed if one not in parts(usual)]
        instead = self.effects(effect.instead)
        if early:  # a later "it" would be either target
            self.lose_track()
        return ir.If(condition, instead, usual, early)

    def _for_each(self, effect: ir.ForEach) -> ir.Effect:
        of = self.term(effect.of)
        require(of != ir.PASSED or not self.passed)
        known = len(self.mentions)
        acts = not is_player(of) and ir.EACH in parts(effect.effects)  # "each Wolf deals damage to that creature"
        self.mentions.append(Mention(ir.EACH, noun_of(of), is_player(of), only_it=acts))
        effects = self._nested(effect.effects)
        buried = isinstance(of, ir.Filter) and getattr(of.among, "zone", "") == "graveyard"
        require(not buried or ir.ControllerOf(ir.EACH) not in parts(effects))  # it would be the owner by now
        latest = self.mentions[-1]
        self.mentions[known:] = [Mention(None, player=True), Mention(None)]
        if latest.subject == ir.IT and len(effects) == 1 and gathers(effects[0], of):
            self._take(latest)  # IT gathers what each of them took
        match effects:
            case (ir.Create(ir.EACH) as create,) if sum(part == ir.EACH for part in parts(create)) == 1:
                self._take(Mention(ir.IT, drafts.permanents("token"), verb="created"))
                return replace(create, token=of)
        self.last, self.moved = ir.Opaque(""), {}
        if effect.notes:
            self.passed, self.dug = "failed", False
        return ir.ForEach(of, effects, effect.notes)

    def _delayed(self, ability: ir.Triggered) -> ir.Triggered:
        before, measured = list(self.mentions), self.measured
        if own_event := any(on.kind != "step" for on in ability.on):
            # Its own event takes over THAT.
            events = tuple(self.term(on) for on in ability.on)
            require(ir.THAT not in parts(events))
            arrived = self.moved.get("battlefield")  # before there was a trigger to see it
            require(not any(on.to == "battlefield" and on.what == arrived for on in events))
            self._forget(ir.THAT, ir.THAT_PLAYER, ir.THAT_SOURCE)
            self.hear(events)
            ability = replace(ability, on=events)
        resolved = replace(
            ability,
            provided=self.condition(ability.provided),
            condition=self.condition(ability.condition),
            effects=self._nested(ability.effects),
        )
        if ability.on:
            latest = [one for one in self.mentions[len(before) :][-1:] if not (own_event and _is_of_event(one))]
            self.mentions, self.measured = [*before, *latest], measured
        return resolved

    def _instruction(self, effect: ir.Effect) -> ir.Effect:
        """Resolve a plain effect. Its pronouns look back past its own objects: "attach this Equipment to it"."""
        fields = fields_of(effect)
        if isinstance(effect, ir.Damage) and isinstance(effect.source, Pronoun) and self._follows_a_cast():
            fields["source"] = Resolved(self._permanent(effect.source, or_spell=True))
        for name in _ACTORS:
            if name in fields:
                fields[name] = self.term(fields[name])
                if is_player(fields[name]):
                    self._mention(fields[name])
        if isinstance(effect, ir.Damage) and isinstance(effect.source, Pronoun):
            require(not may_be_player(fields["source"]))  # "it" is not what the last damage was dealt to
        if isinstance(fields.get("source"), ir.Target):
            self._mention(fields["source"])
        if isinstance(effect, ir.Damage) and isinstance(effect.to, ir.Filter) and effect.to.besides == drafts.OTHER:
            fields["to"] = self._besides_the_source(effect.to, fields["source"])
        # Subjects first, so that an amount may speak of a target: "on target creature equal to its power".
        subjects = [name for name, part in fields.items() if isinstance(part, ir.Subject) and name not in _ACTORS]
        for name in subjects:
            written = fields[name]
            if isinstance(written, Pronoun) and isinstance(effect, ir.Sacrifice):
                fields[name] = self._sacrificed(written)
            elif isinstance(written, Pronoun) and isinstance(effect, _ON_PERMANENTS) and name in ("on", "what", "to"):
                fields[name] = self._permanent(written)
            else:
                fields[name] = self.term(written)
        for name, part in fields.items():
            if name not in subjects and name not in _ACTORS:
                fields[name] = self.term(part)
        resolved = type(effect)(**fields)
        _check(resolved)
        verb = verb_of(resolved)
        if isinstance(resolved, ir.Damage) and resolved.source == ir.SELF == fields_of(effect)["source"]:
            self._mention(ir.SELF)
        if isinstance(fields.get("host"), ir.Target):
            self._mention(fields["host"])
        for name in subjects:
            model = isinstance(resolved, ir.BecomeCopy) and name == "of" and resolved.of == ir.SELF
            if name not in ("controller", "by", "like", "host", "until") and not model:
                self._mention(fields[name], "" if verb in ("copy", "created") else verb)
        if fields_of(effect).get("what") == drafts.REST and isinstance(fields["what"], ir.Top):
            self._forget(ir.IT)  # a later "it" means the card that was picked, which IT no longer is
        self._note(resolved, verb)
        return resolved

    def _note(self, effect: ir.Effect, verb: str) -> None:
        """Note what an effect leaves behind for later words."""
        match effect:
            case ir.Create(token):
                words = token.words if isinstance(token, ir.Face) else frozenset()
                # After "create A, then create B", IT would be only half of "them".
                made = None if isinstance(self.last, ir.Create) and self.last.token != token else ir.IT
                self._take(Mention(made, ir.Filter(words | {"token"}), verb=verb))
            case ir.Mill():
                self._take(Mention(ir.IT, drafts.kind("card", zone="graveyard"), verb=verb))
            case ir.Dig(until):
                self._take(Mention(ir.IT, until, verb="found"))
                self.dug, self.passed = True, ""
            case ir.MillUntil():
                self._take(Mention(ir.IT, drafts.kind("card", zone="graveyard"), verb=verb))
            case ir.Separate():
                self._take(Mention(ir.IT, verb="pile"))
                self.passed, self.dug = "aside", False
            case ir.Flip() | ir.Roll() | ir.Clash():
                self.results = {{ir.Flip: "flips won", ir.Roll: "roll", ir.Clash: "clash"}[type(effect)]: ir.X}
            case ir.Vote((one, other)):
                self.results = {one: ir.X, other: ir.Arithmetic("-", ir.VOTES, ir.X)}
            case ir.Select(ir.Choose(ir.OPPONENTS | ir.PLAYERS)):
                self._take(Mention(ir.IT, player=True))
            case ir.Copy():
                self._forget(ir.IT)
                self.mentions.insert(-1, Mention(ir.IT, drafts.kind(zone="stack"), verb=verb))
            case ir.Action("explore" | "connive", by=ir.Subject() as actor):
                self._mention(actor)  # the cards that it handled go unmentioned in print
            case ir.Name("card name"):
                self.named = True
            case ir.Name("player" | "opponent"):
                self.mentions.append(Mention(ir.CHOSEN_PLAYER, player=True))
            case ir.Draw():
                self.mentions.append(Mention(None, drafts.kind("card", zone="hand"), verb=verb))
            case ir.Select(ir.Top() as top):
                self.looked_at, self.dug = top, False
            case ir.Move(ir.Target() as what, "hand"):
                self.mentions.insert(-1, Mention(ir.OwnerOf(what), player=True))
        self._note_places(effect)
        self.difference = self.compared = None
        self.before_last, self.last, self.numbered = self.last, effect, numbered_by(effect)
        reorders = isinstance(effect, ir.Move) and effect.to == "library" == getattr(noun_of(effect.what), "zone", None)
        quiet = reorders or isinstance(effect, QUIET) or leaves_alone(effect, self.x)
        self.x_is_stale = self.x_is_stale or (self.x_was_used and not quiet)

    def _note_places(self, effect: ir.Effect) -> None:
        what = getattr(effect, "what", None)
        if isinstance(effect, ir.Move):
            named = effect.what if isinstance(what, ir.Ref | ir.Target) else ir.IT
            self.moved = {**self.moved, effect.to: named}
        among = getattr(what.of, "among", None) if isinstance(what, ir.Choose) else None
        if isinstance(among, ir.Target):
            self.picked_from = among
        elif among == ir.IT and isinstance(effect, ir.Select) and self.passed == "aside":
            self.passed = ""  # "the rest" may now be the rest of those

    # Statics

    def _affected(self, what: ir.Subject) -> Mention:
        """Each of many objects is "it", but "that creature" is one that was spoken of before, if there is one."""
        if not isinstance(what, ir.Filter):
            return Mention(what, noun_of(what))
        earlier = any(not one.player and one.subject != ir.SELF for one in self.mentions)
        return Mention(ir.CANDIDATE, what, only_it=earlier)

    def static(self, static: ir.Static) -> ir.Static:
        if isinstance(static, ir.Instead):
            self.hear((static.on,))
            return replace(static, condition=self.condition(static.condition), effects=self.effects(static.effects))
        if isinstance(static, ir.Shield | ir.Divert) and static.then:
            first = self.static(replace(static, then=()))
            assert isinstance(first, ir.Shield | ir.Divert)
            self.hear((first.on,))
            self.mentions = [replace(one, absent=False) for one in self.mentions]  # it is followed to where it went
            then = self.effects(static.then)
            require(isinstance(first.on.what, ir.Target) or not holds(then, ir.Target))
            return replace(first, then=then)
        if isinstance(static, ir.Extra):
            return replace(static, cost=self.cost(static.cost))
        if isinstance(static, ir.Discount) and static.price:
            static = replace(static, price=Scope().cost(static.price))
        if isinstance(static, ir.MayPlay) and isinstance(static.what, ir.Filter):
            require(not any(one.among for one in static.what.either))  # "lands and spells from among them" is of both
        if isinstance(static, ir.MayPlay) and static.cost:
            cost = Scope().cost(static.cost)
            static = replace(static, cost=cost)
            self.knows_x = self.knows_x or (static.what == ir.SELF and _names_x(cost))
        if isinstance(static, ir.MayPlay) and static.extra:
            extra = Scope().cost(static.extra)
            static = replace(
                static, extra=extra if static.what == ir.SELF else drafts.swap(extra, ir.SELF, ir.CANDIDATE)
            )
        on = getattr(static, "on", None)
        written: ir.Subject | None = getattr(static, "what", None) or (on.what if on else None)
        what: ir.Subject | None
        if isinstance(written, Pronoun):  # "As long as this creature is tapped, it has..."
            condition = self.condition(static.condition)
            what = self._permanent(written, or_spell=True) if isinstance(static, ir.Modify) else self.term(written)
        else:
            what = self.term(written)
            if what and what != ir.YOU:
                self.mentions.append(self._affected(what))
            condition = self.condition(static.condition)
        plain = replace(static, condition=None)
        if written and hasattr(plain, "what"):
            plain = replace(plain, what=Resolved(what))  # type: ignore[call-arg]
        elif written and on:
            plain = replace(plain, on=replace(on, what=Resolved(what)))  # type: ignore[call-arg]
        resolved = replace(self.term(plain), condition=condition)
        self.mentions = [one for one in self.mentions if one.subject != ir.CANDIDATE]
        if what:
            self._mention(what)
        elif isinstance(resolved, ir.Scale) and isinstance(resolved.on.source, ir.Target):
            self._mention(resolved.on.source)
        if condition and isinstance(resolved, ir.Modify) and _is_about_each(condition):
            require(all(isinstance(one, ir.Filter) for one in members(resolved.what)))
            what = drafts.restrict(resolved.what, drafts.kind(tests=(condition,)))
            return replace(resolved, what=what, condition=None)
        return resolved


def _part_paid(mention: Mention, taken: Sequence[ir.Sacrifice | ir.Move | ir.Discard | ir.Tap]) -> ir.Subject | None:
    """A card can be told from the rest of what was paid, if that is all tokens."""
    if len(taken) == 1:
        return ir.PAID
    cards = [one for one in taken if "token" not in getattr(noun_of(one.what), "words", ())]
    is_card = len(cards) == 1 and mention.noun is not None and "card" in mention.noun.words
    return drafts.kind("card", among=ir.PAID) if is_card else None


def _is_about_each(node: ir.Node) -> bool:
    """Say whether it speaks of each object that the ability affects.

    In a Filter's tests, CANDIDATE is the Filter's own.
    """
    if isinstance(node, ir.Filter):
        require(ir.AFFECTED not in parts(node.tests))
        node = replace(node, tests=())
    return node is ir.CANDIDATE or any(map(_is_about_each, node.children()))


def _is_of_event(mention: Mention) -> bool:
    return any(part in (ir.THAT, ir.THAT_PLAYER, ir.THAT_SOURCE) for part in parts(mention.subject))


def _named_in(noun: ir.Filter) -> ir.Subject | None:
    """Give the permanent by which a noun is described: "a spell that targets this creature"."""
    for part in parts(noun.tests):
        match part:
            case ir.Is(ir.CANDIDATE, ir.SELF | ir.HOST as named) | ir.Marks(by=ir.SELF | ir.HOST as named):
                return named
            case ir.Is(ir.TargetsOf(ir.CANDIDATE), named):
                return named if named in (ir.SELF, ir.HOST) else drafts.permanents(among=ir.TargetsOf(ir.THAT))
            case ir.Filter(among=ir.TargetsOf(ir.CANDIDATE), zone="battlefield"):
                return replace(part, among=ir.TargetsOf(ir.THAT))
    return None


def _counts_the_last_effect(effects: ir.Effects) -> bool:
    return not holds(effects, ir.ForEach, ir.Repeat, ir.If) and ir.THIS_WAY in parts(effects)


def _if_any(test: ir.Condition) -> ir.Condition:
    """Where nothing was found, it has no small mana value either."""
    match test:
        case ir.Compare(ir.Stat(_, ir.IT), "<" | "<="):
            return ir.All((drafts.at_least(ir.Count(ir.IT)), test))
    return test


def _is_about_its_costs(condition: ir.Condition) -> bool:
    """Say whether it asks only about an optional cost, on which the spell's targets may hang (CR 601.2c)."""
    match condition:
        case ir.Compare(ir.Marks(name, ir.SELF), ">=" | "=="):
            return name in ("kicker", "gift", "bargain", "teamwork", "additional")
    return False


def _names_x(cost: ir.Effects) -> bool:
    return any(part == ir.X or (isinstance(part, ir.PayMana) and "X" in part.symbols) for part in parts(cost))


def _is_payment(effect: ir.Effect) -> bool:
    return isinstance(effect, ir.PayMana | ir.LoseLife | ir.Tap | ir.Sacrifice | ir.RemoveCounters)


def _check(effect: ir.Effect) -> None:
    """Refuse an instruction whose objects are in no stated zone."""
    for part in fields_of(effect).values():
        if isinstance(part, ir.Subject):
            for subject in members(part):
                of = subject.of if isinstance(subject, ir.Target | ir.Choose) else subject
                require(all(one.zone or one.among for one in members(of) if isinstance(one, ir.Filter)))
    if isinstance(effect, ir.Unattach):
        require(not isinstance(effect.what, ir.Target) or "creature" not in getattr(effect.what.of, "words", ()))
    if isinstance(effect, ir.Copy):
        require(effect.what not in (ir.LINKED, ir.IT) and getattr(noun_of(effect.what), "zone", "stack") == "stack")
