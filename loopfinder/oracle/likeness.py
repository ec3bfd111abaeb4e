"""Tells what a subject is known to be, and whether a later name for it fits."""

from loopfinder.oracle import drafts, ir, vocabulary

PLAYER_REFS = (ir.YOU, ir.OPPONENTS, ir.PLAYERS, ir.THAT_PLAYER, ir.DEFENDER, ir.CHOSEN_PLAYER)


def _types(noun: ir.Filter) -> frozenset[str]:
    words = noun.words.union(*(one.words for one in noun.either))
    implied = {
        "creature": vocabulary.CREATURE_TYPES,
        "land": vocabulary.LAND_TYPES,
        "artifact": vocabulary.ARTIFACT_TYPES,
        "enchantment": frozenset({"aura"}),
    }
    return (words | {card_type for card_type, subtypes in implied.items() if words & subtypes}) & vocabulary.CARD_TYPES


def may_be(known: ir.Filter | None, called: ir.Filter) -> bool:
    """Say whether "that <called>" could mean something described as `known`."""
    if known is None:
        return True
    if "token" in called.words:
        return "token" in known.words
    if "card" in called.words and "token" in known.words:
        return False
    if called.zone == "stack":
        return known.zone in ("stack", None)
    ours, theirs = _types(known), _types(called)
    if theirs & known.without or (
        "permanent" in called.words and known.zone == "stack" and "permanent" not in known.words
    ):
        return False
    return not ours or not theirs or bool(ours & theirs)


def is_like(known: ir.Filter, noun: ir.Filter) -> bool:
    return known.zone == noun.zone and may_be(known, noun)


def covers(called: ir.Filter, known: ir.Filter | None, or_unknown: bool = False) -> bool:
    """Say whether everything `known` is also `called`, so that the name narrows nothing."""
    words = called.words - {"card", "permanent"}
    if called.tests or called.either or called.controller or called.owner:
        return False
    if known is None:
        return or_unknown or not (words or called.without)
    return words <= known.words | _types(known) and called.without <= known.without


def is_only_some(called: ir.Filter, known: ir.Filter | None) -> bool:
    """Say whether it names one of several kinds: "all land cards", of "creature and/or land cards"."""
    return known is not None and bool(known.either) and not called.either and bool(_types(called) - known.words)


def is_same_kind(called: ir.Filter, known: ir.Filter) -> bool:
    return (called.words, called.without, called.either) == (known.words, known.without, known.either)


def noun_of(subject: ir.Subject | None) -> ir.Filter | None:
    if isinstance(subject, ir.Target | ir.Choose | ir.Newest):
        return noun_of(subject.of)
    if isinstance(subject, ir.Top):
        return drafts.kind("card", zone="library")
    return subject if isinstance(subject, ir.Filter) else None


def is_player(subject: ir.Subject) -> bool:
    if isinstance(subject, ir.Target | ir.Choose):
        return is_player(subject.of)
    return subject in PLAYER_REFS or isinstance(subject, ir.ControllerOf | ir.OwnerOf)


def may_be_player(subject: ir.Subject | None) -> bool:
    return isinstance(subject, ir.Target) and any(map(is_player, members(subject.of)))


def members(subject: ir.Subject) -> tuple[ir.Subject, ...]:
    return subject.members if isinstance(subject, ir.Group) else (subject,)


def is_single(subject: ir.Subject | None) -> bool:
    return isinstance(subject, ir.Target) and subject.count == 1 and not subject.divided
