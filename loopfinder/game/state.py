"""Holds the state of a game, and the questions that it puts to the player."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from loopfinder.game.copying import copier
from loopfinder.game.layer_memo import Layers
from loopfinder.game.objects import BLANK, YOU, Context, Event, GameObject, Illegal, Mana, Place
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.oracle import ir

T = TypeVar("T")
TestKey = tuple[object, ...]  # tells a test from the others of its pass
Topic = Literal[
    "target", "choice", "option", "mode", "different modes", "X", "share", "undivided", "how many", "counter", "word",
    "color", "spend", "pay life", "helper", "first trigger", "replacement", "attacker", "host", "model", "room", "door",
    "command zone", "legend to keep", "zone", "holder", "counters", "vote",
]  # fmt: skip
Purpose = Literal["cost", "target", "choice", "host"]
PLAYER = ir.Face("player", frozenset())
FIRST_OBJECT = 1000  # smaller ids are seats
TURN = ("combat", "postcombat main", "end")  # what follows the first main phase


class Question(NamedTuple):
    """Pick between `least` and `most` of the options."""

    topic: Topic
    options: Sequence[Any]
    least: int = 1
    most: int = 1
    about: ir.Node | None = None
    of: str = ""  # which piece or color, where the topic is asked of several
    seat: int = YOU  # who is asked


Chooser = Callable[["Game", Question], Sequence[Any]]


class Trigger(NamedTuple):
    """A triggered ability that waits to go on the stack."""

    ability: ir.Triggered
    context: Context


class Ongoing(NamedTuple):
    """A delayed trigger, or a static ability that an effect left behind."""

    ability: ir.Ability
    context: Context
    until: ir.Duration
    once: bool = False


class Test(NamedTuple):
    """A number that the game compared, and how far it was from giving the other answer."""

    site: TestKey
    margin: int


class Demand(NamedTuple):
    """A cost, target, choice or Aura called for some objects."""

    of: ir.Filter
    number: int | None  # None: as many as the player likes, or as the game works out
    purpose: Purpose


class Rival(NamedTuple):
    """An opponent who has made a play. Until the stack is back to this height, their choices are asked for too."""

    seat: int
    height: int


def first_options(game: Game, question: Question) -> Sequence[Any]:
    return question.options[: question.most]


@dataclass(eq=False, slots=True)
class Game:
    """A move is played on a copy, so a state that has been handed on never changes."""

    watched: WatchedHistory
    objects: dict[int, GameObject] = field(default_factory=dict)
    gone: dict[int, GameObject] = field(default_factory=dict)
    seats: tuple[int, ...] = ()  # of those still in the game
    starting_life: int = 40
    stack: tuple[int, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    ongoing: tuple[Ongoing, ...] = ()
    tallies: tuple[int, ...] = ()  # this turn: each of `watched.tallies`, for one seat after another
    step: ir.Step = "first main"
    active: int = YOU
    phases: tuple[str, ...] = TURN
    extra_turns: int = 0  # less those to be skipped
    lent: tuple[tuple[int, int], ...] = ()  # permanents that a static ability controls, each with who had it before
    pool: tuple[Mana, ...] = ()
    library_face: ir.Face = BLANK  # what the unknown cards of your library are
    # Within one phase, starting mana lets any payment be made; the proof then audits every one.
    on_credit: bool = True
    # Opponents stay in the game whatever happens, so that a pass can be measured.
    sparring: bool = False
    # How many more like itself each of these objects stands for, in whatever is counted.
    crowd: Mapping[int, int] = field(default_factory=dict)
    splits_attack: bool = False  # attackers are chosen for each opponent, where otherwise all go at the first
    goes_round: bool = False  # opponents take their turns, in which they do only what they must
    rival: Rival | None = None
    largest_x: int = 20  # that may be chosen
    won: bool = False
    doubts: tuple[tuple[str, str], ...] = ()  # (card, text) that had to be passed over
    facts: tuple[str, ...] = ()  # assumed about opponents, or about unknown cards
    next_id: int = FIRST_OBJECT
    # About the current move only
    chooser: Chooser = first_options
    log: list[Event] = field(default_factory=list)
    tests: list[Test] | None = None
    demands: list[Demand] | None = None  # shared with its copies, so that it outlasts a move that is illegal
    pauses: list[Game] | None = None  # the same: a copy for each step that players pass through
    lowest_stack: int = 0
    replacing: tuple[int, ...] = ()  # CR 614.5
    entering: tuple[int, ...] = ()  # CR 614.12
    resolving: tuple[ir.Ability | None, Context | None] = (None, None)
    agreeing: frozenset[int] | None = None  # the opponents who say yes, while one combination of choices is played
    layers: Layers | None = None

    @classmethod
    def new(cls, watched: WatchedHistory, lives: Sequence[int], library: int) -> Game:
        game = cls(watched, seats=tuple(range(len(lives))), tallies=(0,) * len(watched.tallies) * len(lives))
        for seat, life in enumerate(lives):
            game.put(GameObject(seat, "opponent" if seat else "you", "table", PLAYER, "player", seat, seat, life=life))
            game.add(GameObject(0, BLANK.name, "library", BLANK, owner=seat, controller=seat, count=library))
        return game

    def copy(self) -> Game:
        new = _copy_game(self)
        new.objects, new.gone, new.log = self.objects.copy(), self.gone.copy(), []
        new.lowest_stack = len(self.stack)
        new.layers = self.layers.copy() if self.layers else None
        return new

    @property
    def opponents(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats if seat != YOU)

    @property
    def over(self) -> bool:
        return self.won or YOU not in self.seats or len(self.seats) == 1

    @property
    def in_main_phase(self) -> bool:
        return self.step in ("first main", "postcombat main")

    def asks(self, seat: int) -> bool:
        """Say whether a player's choices are played. Any other opponent does only what they must."""
        return seat == YOU or (self.rival is not None and seat == self.rival.seat)

    def zone(self, zone: Place) -> list[GameObject]:
        return [thing for thing in self.objects.values() if thing.zone == zone]

    def size_of(self, zone: Place, seat: int) -> int:
        return sum(thing.count for thing in self.objects.values() if thing.zone == zone and thing.owner == seat)

    def now(self, thing: GameObject) -> GameObject:
        """Give the object as it is, or as it last was."""
        return self.objects.get(thing.id) or self.gone.get(thing.id) or thing

    def add(self, thing: GameObject) -> GameObject:
        self.next_id += 1
        return self.put(thing.but(id=self.next_id))

    def put(self, thing: GameObject) -> GameObject:
        self.objects[thing.id] = thing
        if self.layers and not self.layers.outlasts(thing):
            self.layers = None
        return thing

    def touch(self, thing: GameObject) -> GameObject:
        """Do as `put` does, for a change of status that leaves its abilities alone."""
        self.objects[thing.id] = thing
        if self.layers and not self.layers.outlasts_status(thing.id):
            self.layers = None
        return thing

    def remove(self, thing: GameObject) -> None:
        del self.objects[thing.id]
        if thing.zone == "stack" and thing.id in self.stack:
            height = self.stack.index(thing.id)
            self.lowest_stack = min(self.lowest_stack, height)
            self.stack = self.stack[:height] + self.stack[height + 1 :]
        if self.layers and not self.layers.outlasts(thing):
            self.layers = None

    def end(self, ongoing: Ongoing) -> None:
        self.ongoing = tuple(other for other in self.ongoing if other is not ongoing)
        if isinstance(ongoing.ability, ir.Static):
            self.layers = None

    def ask(
        self,
        topic: Topic,
        options: Sequence[T],
        least: int = 1,
        most: int = 1,
        about: ir.Node | None = None,
        of: str = "",
        seat: int = YOU,
    ) -> list[T]:
        if len(options) < least:
            raise Illegal(f"there is no {topic} to choose")
        most = min(most, len(options))
        if least == len(options) or most == 0:
            return list(options[:most])
        answer = list(self.chooser(self, Question(topic, options, least, most, about, of, seat)))
        left = list(options)
        for option in answer:
            if option not in left:
                raise Illegal(f"that {topic} cannot be chosen")
            left.remove(option)
        if not least <= len(answer) <= most:
            raise Illegal(f"there are too few to choose as {topic}")
        return answer

    def ask_one(
        self, topic: Topic, options: Sequence[T], about: ir.Node | None = None, of: str = "", seat: int = YOU
    ) -> T:
        return self.ask(topic, options, about=about, of=of, seat=seat)[0]

    def agrees(self, topic: Topic, about: ir.Node | None = None, seat: int = YOU) -> bool:
        return self.ask_one(topic, (True, False), about, seat=seat)

    def demand(self, of: ir.Subject, count: ir.Amount | None, purpose: Purpose) -> None:
        """Tell whoever is listening that some objects are called for, before it turns out whether there are enough."""
        if self.demands is not None and isinstance(of, ir.Filter):
            self.demands.append(Demand(of, count if isinstance(count, int) else None, purpose))

    def choose_unasked(self) -> None:
        """Note that a choice of yours was made for you, so that nothing concludes that you had none."""
        self.log.append(Event("unasked"))

    def doubt(self, thing: GameObject, text: str) -> None:
        entry = (thing.card.name if thing.card else thing.face.name, text)
        if entry not in self.doubts:
            self.doubts += (entry,)

    def assume(self, fact: str) -> None:
        if fact not in self.facts:
            self.facts += (fact,)


_copy_game = copier(Game)
