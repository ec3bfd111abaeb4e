"""Declares what a request may ask, under the library's names, and puts each question to the library."""

from __future__ import annotations

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

import loopfinder
from loopfinder import Catalog, Deck, DeckFile, InputError, OracleCard, Pool, open_catalog, open_pool
from loopfinder.report.listing import checked
from loopfinder.sources.catalog import request_for

Name = Annotated[str, Field(max_length=300)]
Names = Annotated[list[Name], Field(max_length=200)]
Effort = Annotated[int, Field(ge=1, le=100, description="Times the usual budget.")]


class Setup(NamedTuple):
    """It holds what the server was started with."""

    extra_cards: tuple[OracleCard, ...] = ()
    catalog: bool = True

    def pool(self) -> Pool:
        return open_pool().with_cards(self.extra_cards)


class Data(NamedTuple):
    pool: Pool
    catalog: Catalog | bool  # True where one is wanted, and there is none


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    extra_cards: str = Field(default="", max_length=20_000, description="Cards to lay over the pool, as text.")
    catalog: bool = Field(default=True, description="Use Commander Spellbook's catalog, if there is one.")

    def data(self, setup: Setup) -> Data:
        pool = setup.pool().with_cards(self.typed_cards())
        return Data(pool, self.catalog and setup.catalog and (open_catalog() or True))

    def typed_cards(self) -> list[OracleCard]:
        try:
            return loopfinder.parse_cards(self.extra_cards) if self.extra_cards.strip() else []
        except InputError as error:
            raise InputError(f"the typed cards: {error}") from None

    def given(self, *names: str) -> dict[str, Any]:
        """Give those of these options that were set."""
        return self.model_dump(include={*names}, exclude_none=True, exclude_defaults=True)


class AtATable(Question):
    opponents: int | None = None
    life: int | None = Field(default=None, description="Every player's.")
    opponent_life: list[int] = Field(
        default=[], max_length=100, description="One total for each opponent, in turn order."
    )
    certificates: bool = False

    def table(self) -> dict[str, Any]:
        return self.given("opponents", "life", "opponent_life", "against", "certificates")


class OfADeck(Question):
    commanders: Names = []

    def read(self, file: DeckFile, data: Data) -> Deck:
        return loopfinder.read_deck(file, data.pool, self.commanders)


class Check(OfADeck):
    constructed: bool = Field(default=False, description="A 60-card deck.")

    def read(self, file: DeckFile, data: Data) -> Deck:
        if self.constructed and self.commanders:
            raise InputError("a 60-card deck has no commander")
        return loopfinder.read_deck(file, data.pool, self.commanders, infer=not self.constructed)

    def problems(self, deck: Deck) -> list[str]:
        return (loopfinder.constructed_problems if self.constructed else loopfinder.commander_problems)(deck)

    def to_json(self, file: DeckFile, data: Data) -> dict[str, Any]:
        deck = self.read(file, data)
        return checked(file, deck, self.problems(deck))


class Analyze(Check, AtATable):
    against: Names = []
    most_cards: int = 5
    effort: Effort = 1

    def answer(self, deck: Deck, data: Data, **more: Any) -> loopfinder.Analysis:
        duel: dict[str, Any] = (
            {"life": 20} | ({} if self.opponent_life else {"opponents": 1}) if self.constructed else {}
        )
        options = duel | self.table() | self.given("most_cards", "effort") | more
        return loopfinder.analyze(deck, **options, **data._asdict())


class Bracket(OfADeck):
    at_most: int | None = Field(default=None, description="The bracket to hold it to, with the fewest cuts.")
    effort: Effort = 1

    def answer(self, deck: Deck, data: Data) -> loopfinder.Bracket:
        return loopfinder.bracket(deck, **self.given("at_most", "effort"), **data._asdict())


class Odds(OfADeck):
    effort: Effort = 1

    def answer(self, deck: Deck, data: Data) -> loopfinder.Odds:
        return loopfinder.odds(deck, effort=self.effort)


class Compare(OfADeck):
    add: Names = []
    cut: Names = []
    effort: Effort = 1

    def answer(self, deck: Deck, data: Data, other: Deck | None = None) -> loopfinder.Comparison:
        return loopfinder.compare(deck, other, **self.given("add", "cut", "effort"), **data._asdict())


class Suggest(OfADeck):
    limit: int = 10
    exclude: Names = []
    effort: Effort = 1

    def answer(self, deck: Deck, data: Data) -> loopfinder.Suggestions:
        return loopfinder.suggest(deck, **self.given("limit", "exclude", "effort"), **data._asdict())


class Graph(OfADeck):
    format: Literal["graphml", "dot"] = "graphml"
    cycles: bool = Field(default=False, description="Only the nodes that lie on a cycle.")


class Explain(AtATable):
    cards: Names = []
    commanders: Names = []
    combo: Name | None = Field(
        default=None, description="A Commander Spellbook id or URL, which is looked up in the catalog."
    )
    against: Names = []
    times: int | None = None

    def answer(self, data: Data, **more: Any) -> loopfinder.Analysis:
        named: dict[str, Any] = {"cards": self.cards, "commanders": self.commanders}
        if self.combo:
            listed = request_for(self.combo, data.catalog if isinstance(data.catalog, Catalog) else None)
            named = {key: [*names, *(listed[key] or ())] for key, names in named.items()}
        return loopfinder.explain(**named | self.table() | self.given("times") | more, **data._asdict())


class Discover(AtATable):
    card: Name = ""
    colors: Name | None = Field(default=None, description="Letters of WUBRG, or C for none.")
    commanders: Names = []
    most_cards: int = 2
    new: bool = Field(default=False, description="Only combos that the catalog lacks.")
    any_card: bool = Field(default=False, description="Also partners that are not legal in Commander.")
    effort: Effort = 1

    def subject(self, data: Data) -> OracleCard:
        """With no name, it is the first of the typed cards."""
        if not self.card and not (typed := self.typed_cards()):
            raise InputError("name a card, or type one")
        return data.pool.find(self.card) if self.card else typed[0]

    def answer(self, data: Data, **more: Any) -> loopfinder.Discovery:
        options = self.table() | self.given("colors", "commanders", "most_cards", "new", "any_card", "effort") | more
        return loopfinder.discover(self.subject(data).name, **options, **data._asdict())


class Card(Question):
    card: Name

    def answer(self, data: Data) -> loopfinder.Reading:
        return loopfinder.read_card(self.card, pool=data.pool)


class Verify(Question):
    passes: int | None = Field(default=None, description="Also play so many passes one by one.")
