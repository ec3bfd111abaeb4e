"""Writes the steps that a player reads, from the events of the replay."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, zip_longest

from loopfinder.english import sentence, series, times
from loopfinder.game import layers, marks
from loopfinder.game.characteristics import works_from
from loopfinder.game.objects import YOU, Event, GameObject
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import PERMANENT_TYPES
from loopfinder.search.follow import Played
from loopfinder.search.replay import Replay
from loopfinder.shortcut.clauses import clauses_of
from loopfinder.shortcut.names import from_zone, kind_name, name_of, names_of, quoted, uses_of_mana
from loopfinder.shortcut.wording import cost_of, mana_of

_STEPS = {
    "beginning of combat": "go to the beginning of combat",
    "declare attackers": "go to declare attackers",
    "combat damage": "go to combat damage",
    "end of combat": "go to the end of combat",
    "postcombat main": "go to {whose} next main phase",
    "end": "go to {whose} end step",
    "cleanup": "go to {whose} cleanup step",
    "upkeep": "go to {whose} upkeep",
    "draw": "go to {whose} draw step",
    "first main": "go to {whose} main phase",
}


@dataclass
class ToldStep:
    opening: str
    effects: list[str] = field(default_factory=list)
    moves: list[Played] = field(default_factory=list)
    repeats: int = 1

    @property
    def text(self) -> str:
        text = f"{self.opening}: {series(self.effects)}" if self.effects else self.opening
        if self.moves and self.moves[0].for_half:
            return sentence(text) + " Do this for half of them, rounded down."
        return sentence(text) + (f" Do this {times(self.repeats)}." if self.repeats > 1 else "")


def setup_steps(replay: Replay) -> list[ToldStep]:
    """Give what comes before the counted passes. A stretch that reads just like a pass is not spelt out."""
    passes = replay.settling
    steps = steps_of([*replay.setup, *(played for one in passes[:2] for played in one.played)])
    moves, rounds = [played for one in passes[2:] for played in one.played], len(passes[2:])
    usual = [step.text for step in pass_steps(replay)]
    while usual and [step.text for step in steps[-len(usual) :]] == usual:
        moves += [played for step in steps[-len(usual) :] for played in step.moves]
        steps, rounds = steps[: -len(usual)], rounds + 1
    return steps + ([ToldStep(f"play the pass below {times(rounds)}", moves=moves)] if rounds else [])


@lru_cache(maxsize=1)  # the set-up, the declaration and the steps themselves all ask
def stage_steps(replay: Replay) -> list[list[ToldStep]]:
    """Give the steps of one pass. A stage that is played several times ends by saying so."""
    stages, first = [], 1
    for stage, played in zip(replay.line.stages, replay.counted[0].stages, strict=True):
        steps = steps_of(played)
        if stage.times > 1 and steps:
            steps.append(ToldStep(f"repeat {span(first, len(steps))}, to make {stage.times:,} rounds in all"))
        stages.append(steps)
        first += len(steps)
    return stages


def pass_steps(replay: Replay) -> list[ToldStep]:
    return [step for stage in stage_steps(replay) for step in stage]


def span(first: int, count: int) -> str:
    return f"step {first}" if count == 1 else f"steps {first} {'and' if count == 2 else 'to'} {first + count - 1}"


def steps_of(played: Sequence[Played]) -> list[ToldStep]:
    """Give one sentence a move. A spell or ability that resolves at once is told together with its resolution."""
    steps: list[ToldStep] = []
    copies = {e.what.id for one in played for e in one.after.log if e.kind == "copy" and e.what and e.what.ability}
    waiting = None  # what the last move put on the stack
    for one, following in zip(played, (*played[1:], None), strict=False):
        own, harvest = _split(one)
        thing = one.move.thing
        if harvest and not one.after.on_credit:  # it was tapped to pay for the move
            steps.insert(len(steps) - bool(waiting and thing and thing.id == waiting.id), _harvest(harvest))
        if one.move.kind == "resolve" and thing and waiting and waiting.id == thing.id:
            steps[-1].effects += _resolved(own, thing)
            steps[-1].moves.append(one)
        elif own:
            top = _pushed(one)
            at_once = bool(top and following and following.move[:2] == ("resolve", top) and not harvest)
            fizzles = following and any(event.kind == "fizzle" for event in following.after.log)
            steps.append(_step(one, own, at_once and not fizzles))
            if one.move.kind == "resolve" and thing and thing.id in copies:
                steps[-1].opening = f"the copy of {steps[-1].opening}"
        waiting = _pushed(one)
        if harvest and one.after.on_credit:
            steps.append(_harvest(harvest))
            waiting = None
    steps = [step for step, then in zip_longest(steps, steps[1:]) if not _on_the_way(step, then)]
    runs = [list(run) for _, run in groupby(steps, key=lambda step: step.text)]
    return [ToldStep(run[0].opening, run[0].effects, [m for step in run for m in step.moves], len(run)) for run in runs]


def _on_the_way(step: ToldStep, then: ToldStep | None) -> bool:
    """Say whether it is a stop at which nothing is done, in a line that waits for a later turn or step."""
    waits = then is not None and all(one.moves and one.moves[0].move.kind == "advance" for one in (step, then))
    return waits and not step.effects and _goes_round(step.moves[0])


def _goes_round(one: Played) -> bool:
    return one.after.goes_round or one.move.passes


def _pushed(one: Played) -> GameObject | None:
    """Give the spell or ability that the move put on top of the stack."""
    if one.move.kind not in ("activate", "play") or not one.after.stack:
        return None
    top = one.after.objects[one.after.stack[-1]]
    return top if any(event.became and event.became.id == top.id for event in one.after.log) else None


def _split(one: Played) -> tuple[list[Event], list[Event]]:
    """Give the move's own events, and those of the plain mana sources that were used with it."""
    own: list[Event] = []
    harvest: list[Event] = []
    inside = tapped = False
    for at, event in enumerate(one.after.log):
        inside |= event.kind == "use" and bool(event.detail) and bool(at or not one.move.thing)
        tapped = inside or (tapped and event.kind == "add mana")  # CR 605.4a: what that triggers comes with it
        (harvest if tapped else own).append(event)
        inside &= event.kind != "activate"
    return own, harvest


def _harvest(log: list[Event]) -> ToldStep:
    sources = [event.what for event in log if event.kind == "use" and event.what]
    spent = {event.what.id for event in log if event.kind == "sacrifice" and event.what}
    parts = {"tap": [t for t in sources if t.id not in spent], "sacrifice": [t for t in sources if t.id in spent]}
    acts = series([f"{verb} {names_of(things)}" for verb, things in parts.items() if things])
    return ToldStep(f"{acts} for {mana_of(mana for event in log for mana in event.made)}")


def _step(one: Played, log: list[Event], at_once: bool) -> ToldStep:
    move, thing = one.move, one.move.thing
    if move.kind == "event":
        touched = next((event.what for event in log if event.what), None)
        text = log[0].detail.removesuffix(".")
        text = text.replace("A creature of yours", name_of(touched)) if touched and touched.named else text
        return ToldStep(f"{text} (by any means)", moves=[one])
    if move.kind == "advance" or not thing:
        return _waiting(one, log)
    if move.kind == "resolve":
        permanent = thing.kind != "ability" and bool(thing.face.words & PERMANENT_TYPES)
        effects = _resolved(log, thing)
        if not effects and one.free and any(isinstance(n, ir.May) for effect in thing.effects for n in effect.nodes):
            effects = ["decline it"]
        tail = "" if effects else " and enters" if permanent else ", with no effect"
        return ToldStep(f"{name_of(thing)} resolves{tail}", effects, [one])
    step = _cast(one, thing, log) if move.face else _activation(one, thing, log, at_once)
    aimed = [
        e.what for e in log if e.kind == "target" and e.what and e.source and "triggered" not in e.source.face.words
    ]
    # Where the effect follows at once, it names the target itself.
    if aimed and (not at_once or (move.face and "aura" in move.face.words)):
        step.opening += f", targeting {names_of(aimed)}"
    if one.under:
        step.opening = f"with {name_of(one.under)} on the stack, {step.opening}"
    return step


def _waiting(one: Played, log: list[Event]) -> ToldStep:
    begun = [event for event in log if event.kind == "begin"]
    if begun and one.after.goes_round and (ends := [at for at, e in enumerate(log) if e.kind == "lose game"]):
        last = [event for event in log[: ends[-1]] if event.kind == "begin"][-1]
        if last.who != YOU and last.detail == "draw":
            who = "an opponent" if len(ends) == 1 else f"each of {len(ends)} opponents"
            return ToldStep("pass the turn", [f"{who} draws from an empty library and loses"], [one])
    going = _STEPS.get(begun[-1].detail if begun else "", "pass priority")
    untaps = any(event.detail == "untap" for event in begun)
    if not _goes_round(one):
        going = going.format(whose="your")
        return ToldStep(f"in the extra turn, {going}" if untaps else going, clauses_of(log), [one])
    going = going.format(whose="an opponent's" if begun[-1].who != YOU else "your next" if untaps else "your")
    if one.move.passes and untaps:
        going = f"pass the turn, and {going}"
    # What every turn brings goes without saying.
    return ToldStep(going, clauses_of([e for e in log if e.kind not in ("draw", "discard", "move", "untap")]), [one])


def _resolved(log: list[Event], item: GameObject) -> list[str]:
    arrived = next((e.became for e in log if e.kind == "move" and e.origin == "stack" and e.to == "battlefield"), None)
    copying = (
        [f"have it enter as a copy of {kind_name(arrived.face)}"]
        if arrived and arrived.face.name != item.face.name
        else []
    )
    return copying + clauses_of(log)


def _cast(one: Played, card: GameObject, log: list[Event]) -> ToldStep:
    face = one.move.face
    assert face
    name = names_of([card]) if face is card.face else face.name
    origin = {"hand": "", "library": " from the top of your library"}.get(card.zone, from_zone(card.zone))
    if "land" in face.words:
        return ToldStep(f"play {name}{origin}", moves=[one])
    spell = next((event.what for event in log if event.kind == "cast" and event.what), card)
    paid_for = {a.name: spell.mark(marks.named(a.name)) for a in face.abilities if isinstance(a, ir.Extra) and a.name}
    extras = [name + (f" paid {times(count)}" if count > 1 else "") for name, count in paid_for.items() if count]
    ways = [*(offer.name for _, offer in one.move.way if offer.name), *extras, *([f"X = {spell.x}"] if spell.x else [])]
    paid = cost_of(pip for event in log if event.kind == "pay" for pip in event.paid)
    costs = clauses_of([event for event in log if event.kind not in ("pay", "cast") and event.detail != "crime"])
    price = f" for {paid}" if paid else "" if costs else " for {0}"
    rest = f" ({'also ' if paid else ''}{series(costs)})" if costs else ""
    manner = f" with {series(ways)}" if ways else ""
    return ToldStep(f"cast {name}{origin}{manner}{price}{rest}", moves=[one])


def _activation(one: Played, source: GameObject, log: list[Event], at_once: bool) -> ToldStep:
    ability = one.move.ability
    assert ability
    name = names_of([source])
    split = next((at for at, event in enumerate(log) if event.kind == "add mana"), len(log))
    paid = [event for event in log[:split] if event.detail != "symbol"]
    if split < len(log):  # the mana shows which color was chosen
        paid = [event for event in paid if event.kind != "choose"]
    costs, effects = clauses_of(paid), clauses_of(log[split:])
    spent = [e.what.label for e in paid if e.kind == "sacrifice" and e.what and e.to in ("graveyard", None)]
    if ability.symbol == "T" and len(effects) == 1 and (not costs or (len(costs) == 1 and spent == [source.label])):
        made = [mana for event in log for mana in event.made]
        return ToldStep(f"{'sacrifice' if costs else 'tap'} {name} for {mana_of(made)}{uses_of_mana(log)}", moves=[one])
    if all(event.what.id == source.id for event in paid if event.what and event.what.label == source.label):
        costs = [f"{cost.removesuffix(name)}it" if cost.endswith(f" {name}") else cost for cost in costs]
    costs = [{"T": "tap it", "Q": "untap it"}[ability.symbol], *costs] if ability.symbol else costs
    if ability.loyalty is not None:
        signs = {"counters": 1, "remove counters": -1}
        change = sum(e.amount * signs.get(e.kind, 0) for e in paid if e.detail == "loyalty")
        return ToldStep(f"activate {name}'s {f'{change:+}'.replace('-', '−') if change else 0} ability", moves=[one])
    if ability.keyword not in ("", "uncopiable"):
        name += f"'s {ability.keyword} ability"
    elif not at_once and not effects and len(list(layers.own(one.after, one.after.now(source), ir.Activated))) > 1:
        name += f"'s {quoted(ability.text.partition(': ')[2] or ability.text, source)} ability".replace(".”", "”")
    elif ability not in source.face.abilities:
        name += "'s granted ability"
    where = from_zone(works_from(source))
    price = f" ({series(costs)})" if costs else ""
    return ToldStep(f"activate {name}{where}{price}", effects, [one])
