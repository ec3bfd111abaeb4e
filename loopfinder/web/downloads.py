"""Downloads the cards and the catalog beside the running server, so that no page has to stay open for it."""

from __future__ import annotations

import os
import threading
from dataclasses import dataclass, field

from loopfinder.errors import cause_of
from loopfinder.sources.home import is_offline
from loopfinder.sources.services import update_cards, update_catalog
from loopfinder.sources.store import CARD_STORE, CATALOG_STORE

_KINDS = {
    "Scryfall's cards": ("LOOPFINDER_CARDS", CARD_STORE, update_cards),
    "Commander Spellbook's catalog": ("LOOPFINDER_CATALOG", CATALOG_STORE, update_catalog),
}


@dataclass
class Downloads:
    with_catalog: bool
    fetching: str | None = None
    done: int = 0  # bytes
    total: int | None = None
    errors: list[str] = field(default_factory=list)

    def start(self, only_if_missing: bool) -> None:
        wanted = [
            name
            for name, (variable, store, _) in _KINDS.items()
            if not os.environ.get(variable)
            and (store is CARD_STORE or self.with_catalog)
            and not (only_if_missing and store.count())
        ]
        if wanted and not self.fetching and not is_offline():
            self.fetching, self.errors = wanted[0], []
            threading.Thread(target=self._fetch, args=(wanted, only_if_missing), daemon=True).start()

    def _fetch(self, wanted: list[str], only_if_missing: bool) -> None:
        for name in wanted:
            self.fetching, self.done, self.total = name, 0, None
            try:
                _KINDS[name][-1](self._note, only_if_missing=only_if_missing)
            except Exception as error:
                self.errors.append(f"{name} could not be downloaded: {cause_of(error)}")
        self.fetching = None

    def _note(self, done: int, total: int | None) -> None:
        self.done, self.total = done, total
