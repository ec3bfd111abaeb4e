"""Works out, once for each card, all that the index of the pool holds about it."""

from __future__ import annotations

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from loopfinder.analysis.card_set import follow_plan, plans_for
from loopfinder.analysis.combos import ending_of, merit
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.pool.leads import lead_of
from loopfinder.analysis.tuning import TUNING
from loopfinder.game.table import LIBRARY, Table
from loopfinder.graph.join import Packer, together
from loopfinder.graph.profiles import DONE, SEEN, Profile, profile_of, table_rules
from loopfinder.mechanics import restraints, standoffs
from loopfinder.oracle import ir
from loopfinder.search.finite.bounds import Stakes, large_alone, reads
from loopfinder.search.start import pieces_of

Alone = tuple[tuple[int, int], int]  # how well a card's own loop ends, and with how many props


class Pairing(Enum):
    """It tells how two cards might work together."""

    CHAIN = auto()  # each renews the other
    PAYOFF = auto()  # one makes something of a loop that the other has alone
    FINITE = auto()
    LOCK = auto()
    STANDOFF = auto()


RENEWAL, RESTRAINT = f"{Pairing.LOCK.name} renewal", f"{Pairing.LOCK.name} restraint"


class Study(NamedTuple):
    profile: Profile
    goes_on: bool  # by itself, mana and amounts aside
    goes_on_mirrored: bool
    idles: bool  # it loops by itself for as long as you like, with nothing to show for it
    alone: Alone | None  # of a loop of its own that does yield
    is_powered: bool  # it does not idle, and could go on with props that tap for mana, but not with lands
    brings: frozenset[str]  # toward a pair that has no chain, each named after its `Pairing`
    takes: frozenset[str]


def study(card: ir.Card) -> Study:
    profile, packer = profile_of(card), Packer()
    table = packer.rules(_table_rules())
    goes_on, mirrored = (together([packer.rules(rules), table])[0].has_an_ability for rules in profile[:2])
    loop = _own_loop(card) if goes_on else None
    idles = loop is not None and loop.claim.outcome == "none"
    alone = (ending_of(loop), props_in(loop)) if loop and not idles else None
    pieces = pieces_of([card])
    is_powered = bool(goes_on and not idles and lead_of(pieces) and not lead_of(pieces, mana_props=False))
    brings, takes = _without_a_chain(card)
    if restraints.could_renew(card) and _renews_each_turn(profile):
        brings.add(RENEWAL)
    return Study(profile, goes_on, mirrored, idles, alone, is_powered, frozenset(brings), frozenset(takes))


def props_in(loop: Loop) -> int:
    """Lands are not counted, since every deck has them."""
    return sum(prop.count for prop in loop.replay.line.start.props if "land" not in prop.face.words)


_table_rules = cache(table_rules)


def _own_loop(card: ir.Card) -> Loop | None:
    """One that only spends your life or your library is what the card is for, and no loop to build on."""
    pieces = pieces_of([card])
    searches = (follow_plan(pieces, Table(), plan, TUNING.brief_moves) for plan in plans_for(pieces))
    loops = (loop for findings in searches for loop in findings.loops if not loop.doubts and not loop.claim.bound)
    return min(loops, key=merit, default=None)


def _without_a_chain(card: ir.Card) -> tuple[set[str], set[str]]:
    table = Table()
    brings = {
        f"{Pairing.FINITE.name} {size}" for size in large_alone(card, Stakes(table.life, table.opponent_life, LIBRARY))
    }
    takes = {f"{Pairing.FINITE.name} {size}" for size in reads(card)}
    brings |= {f"{Pairing.STANDOFF.name} {kind}" for kind in standoffs.forbids(card)}
    takes |= {f"{Pairing.STANDOFF.name} {kind}" for kind in standoffs.insists_on(card)}
    if restraints.must_be_renewed(card):
        takes.add(RENEWAL)
    if restraints.restrains(card):
        brings.add(RESTRAINT)
    if restraints.restrains(card) or restraints.widens(card):
        takes.add(RESTRAINT)
    return brings, takes


def _renews_each_turn(profile: Profile) -> bool:
    """Say whether, with a new turn and mana, it could untap a land or bring a card back."""
    packer = Packer()
    alive = packer.rules(profile.rules).given(packer.names(f"{DONE} {gift}" for gift in ("turn", "mana", "card")))
    renewals = [f"{side} untapped: land" for side in (DONE, SEEN)]
    renewals += [name for name in packer.bits if name.startswith((f"{DONE} hand:", f"{DONE} enters:", f"{DONE} top:"))]
    return any(rule.is_text and rule.offers & packer.names(renewals) for rule in alive.rules)
