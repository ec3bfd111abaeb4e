"""Makes and spends mana (CR 106, 118, 605)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.game import actions, layers, life, meaning, replacements
from loopfinder.game.objects import YOU, Event, GameObject, Illegal, Mana, Pip, context_of
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir

ANY = "WUBRGC"


def pips_of(symbols: Sequence[str], x: int = 0) -> tuple[Pip, ...]:
    """Give a cost as it is printed, all of it paid with mana."""
    pips = []
    for symbol in symbols:
        colors = "".join(part for part in symbol.split("/") if part in ANY)
        generic = x if symbol == "X" else int(symbol) if symbol.isdigit() else 1
        pips += [Pip(colors)] if colors else [Pip(ANY)] * generic
    return tuple(pips)


def add(game: Game, made: Sequence[Mana], source: GameObject, tapped_for: bool = False) -> None:
    if not made:
        return
    if tapped_for:
        event = Event("mana", source, YOU, 1, detail="".join(mana.colors for mana in made))
        times = replacements.scaled(game, event)
        watched = any(on.kind == "mana" for _, a in layers.index(game).get(ir.Triggered, ()) for on in a.on)
        if times != 1 or watched:  # what is multiplied or matched must be one definite color
            made = [mana._replace(colors=pick_color(game, mana.colors)) for mana in made] * times
    if not game.on_credit:
        game.pool += tuple(made)
    game.log.append(Event("add mana", source, made=tuple(made)))
    if tapped_for:
        announce(game, [Event("mana", source, YOU, len(made), detail="".join(mana.colors for mana in made))])


def pick_color(game: Game, colors: str) -> str:
    """Colors that no cost asks for are all alike."""
    return game.ask_one("color", [color for color in game.watched.colors if color in colors] or [colors[0]])


def pay(
    game: Game,
    symbols: Sequence[str],
    spell: GameObject | None = None,
    ability_of: GameObject | None = None,
    avoided: str = "",
) -> list[Pip]:
    """Pay a total cost with X already filled in. An opponent is taken to have the mana."""
    you = game.objects[YOU]
    if symbols.count("0") == len(symbols):
        return []
    if (spell or ability_of or you).controller != YOU:
        return list(pips_of(symbols))
    met = [entry for entry in enumerate(game.watched.restrictions, 1) if _meets(game, entry[1], spell, ability_of)]
    allows = frozenset(number for number, _ in met)
    payers = (you, spell, ability_of) if ir.Rule in layers.index(game) else ()
    loose = any(layers.rules(game, "mana as any color", thing) for thing in payers if thing)
    by_life = "".join([rule.detail for _, rule in layers.rules(game, "life for mana", you)])
    pips: list[Pip] = []
    for symbol in symbols:
        parts = symbol.split("/")
        if "P" in parts and spell and layers.has(game, spell, "compleated"):  # paying life for it is not played
            parts.remove("P")
        if ("P" in parts or (len(symbol) == 1 and symbol in by_life)) and game.agrees("pay life"):
            pay_life(game, YOU, 2, as_cost=bool(spell or ability_of))
        elif symbol.isdigit():
            pips += [Pip(ANY, frozenset(number for number, only in met if only.generic))] * int(symbol)
        elif colors := "".join(part for part in parts if part in ANY):
            pips.append(Pip(ANY if loose and colors != "C" else colors, allows))
        else:
            raise Illegal(f"{{{symbol}}} cannot be paid")
    for color in avoided:
        pips = [pip._replace(colors=pip.colors.replace(color, "")) for pip in pips]
    if pips:
        if not game.on_credit:
            _spend(game, pips)
        game.log.append(Event("pay", spell or ability_of, paid=tuple(pips)))
    return pips


def _meets(game: Game, only: ir.Spend, spell: GameObject | None, ability_of: GameObject | None) -> bool:
    thing, wanted = (spell, only.spells) if spell else (ability_of, only.abilities)
    if thing is None:
        return only.other
    return wanted is not None and meaning.fits(
        game, context_of(game.objects[YOU]), wanted, thing, any_zone=not wanted.zone
    )


def pay_life(game: Game, seat: int, amount: int, as_cost: bool) -> None:
    player = game.objects[seat]
    event = Event("lose life", player, seat, amount, detail="cost" if as_cost else "")
    if amount and (player.life < amount or replacements.forbidder(game, event)):
        raise Illegal("you cannot pay that life")  # CR 119.4, 119.8
    announce(game, life.lose(game, seat, amount, "paid"))


def empty_pool(game: Game, end_of_turn: bool) -> None:
    kept = [rule.detail or ANY for _, rule in layers.rules(game, "keep mana", game.objects[YOU])]
    game.pool = tuple(
        mana for mana in game.pool if (mana.kept and not end_of_turn) or any(mana.colors in colors for colors in kept)
    )


def _spend(game: Game, pips: Sequence[Pip]) -> None:
    """Pay from the pool, tapping plain sources as it runs short (CR 605.3a)."""
    for pip in sorted(pips, key=lambda pip: len(pip.colors)):
        while not (usable := [mana for mana in game.pool if pip.takes(mana)]):
            sources = [(t, a, made) for t, a, made in (*plain_sources(game), *_batteries(game)) if pip.takes(made)]
            if not sources:
                raise Illegal("there is not enough mana")
            # Treasures and counters go first, so that a pass leans on props only if it must.
            thing, ability, _ = min(
                sources, key=lambda s: (not s[1].cost, s[0].kind != "token", _is_a_land(s[0]), _worth(game, s[2]))
            )
            actions.activate(game, thing, ability)
        pool = list(game.pool)
        pool.remove(min(usable, key=lambda mana: (mana.kept, not mana.only, _worth(game, mana))))
        game.pool = tuple(pool)


def _is_a_land(thing: GameObject) -> bool:
    """Lands are tapped last, since an extra combat seldom untaps them."""
    return "land" in thing.face.words


def _worth(game: Game, mana: Mana) -> int:
    return sum(color in game.watched.colors for color in mana.colors)


def plain_sources(game: Game) -> list[tuple[GameObject, ir.Activated, Mana]]:
    """Give props and noncreature tokens that can make mana now, at no cost but themselves."""
    found = []
    for thing in game.objects.values():
        if thing.named or thing.zone != "battlefield" or thing.tapped or thing.controller != YOU:
            continue
        traits = layers.traits(game, thing)
        if thing.kind == "token" and "creature" in traits.words:
            continue
        for ability in traits.abilities:
            if not isinstance(ability, ir.Activated):
                continue
            if (made := _plain_mana(ability)) and actions.can_activate(game, thing, ability):
                found.append((thing, ability, made))
    return found


def _batteries(game: Game) -> Iterator[tuple[GameObject, ir.Activated, Mana]]:
    """Give the permanents that can turn a counter of theirs into a mana, and ask for nothing more."""
    for thing in game.objects.values():
        for ability in layers.own(game, thing, ir.Activated) if thing.counters and thing.zone == "battlefield" else ():
            match ability:
                case ir.Activated(
                    (ir.RemoveCounters(str(kind), 1, ir.SELF),), (ir.AddMana((colors,), 1, only=None),), symbol=""
                ) if thing.counter(kind) and colors != "chosen" and actions.can_activate(game, thing, ability):
                    yield thing, ability, Mana(colors)


@ir.per_node
def _plain_mana(ability: ir.Activated) -> Mana | None:
    free = all(isinstance(cost, ir.Sacrifice) and cost.what is ir.SELF for cost in ability.cost)
    match ability.effects:
        case (ir.AddMana(times=1) as effect,) if free and ability.symbol == "T" and not effect.only:
            return Mana(effect.mana[0])
    return None
