"""Plays the effects on players: their mana, life, cards and turns."""

from __future__ import annotations

from loopfinder.game import costs, dungeons, layers, library, life, mana, marks, meaning, replacements, zones
from loopfinder.game.arrival import Arrival
from loopfinder.game.doubts import Unsure
from loopfinder.game.effects.choosing import players
from loopfinder.game.objects import BLANK, YOU, Context, Event, GameObject, Illegal, Mana, TooLarge, playable
from loopfinder.game.performing import plays
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

MOST_MANA = MOST_CARDS = 5000  # at once; more is too much to play out
_LETTER = words.LETTER_OF | words.MANA_OF


@plays(ir.AddMana)
def add_mana(game: Game, context: Context, effect: ir.AddMana) -> bool:
    if YOU not in players(game, context, effect.who, effect):
        return True
    chosen = _LETTER.get(game.now(context.source).chosen, "")
    kinds = [chosen if colors == "chosen" else colors for colors in effect.mana] * _times(game, context, effect.times)
    if effect.one_color and len(kinds) > 1:
        kinds = [mana.pick_color(game, kinds[0])] * len(kinds)
    only = 1 + game.watched.restrictions.index(effect.only) if effect.only else 0
    _add(game, context, [Mana(colors, only, effect.kept) for colors in kinds if colors])
    return True


@plays(ir.AddManaLike)
def add_mana_like(game: Game, context: Context, effect: ir.AddManaLike) -> bool:
    things = meaning.recalled(game, context, effect.of)
    if effect.how == "produced":
        found = {letter for event in context.events for letter in event.detail}
    elif effect.how == "could produce":
        abilities = [ability for thing in things for ability in layers.own(game, thing, ir.Activated)]
        adds = [part for ability in abilities for part in ability.effects if isinstance(part, ir.AddMana)]
        found = {letter for add in adds for colors in add.mana for letter in colors}
    else:
        found = {_LETTER[color] for thing in things for color in layers.traits(game, thing).words & words.COLORS}
    colors = "".join(letter for letter in mana.ANY if letter in found)
    times = _times(game, context, effect.times)
    if effect.how == "each color":
        _add(game, context, [Mana(color) for color in colors] * times)
    elif colors:
        _add(game, context, [Mana(colors if times == 1 else mana.pick_color(game, colors))] * times)
    return True


def _times(game: Game, context: Context, times: ir.Amount) -> int:
    return playable(meaning.amount(game, context, times), MOST_MANA)


def _add(game: Game, context: Context, made: list[Mana]) -> None:
    if context.you == YOU:
        mana.add(game, made, game.now(context.source), context.tapped_for_mana)


@plays(ir.PayMana)
def pay_mana(game: Game, context: Context, effect: ir.PayMana) -> bool:
    symbols = [str(context.x) if symbol == "X" else symbol for symbol in effect.symbols]
    if context.doer == YOU:
        mana.pay(game, symbols * _times(game, context, effect.times))
    return effect.greatest_x is None or context.x <= meaning.amount(game, context, effect.greatest_x)


@plays(ir.PayManaCost)
def pay_mana_cost(game: Game, context: Context, effect: ir.PayManaCost) -> bool:
    if context.doer == YOU:
        mana.pay(game, [symbol for symbol in costs.mana_cost(game, context, effect.of) if symbol != "X"])
    return True


@plays(ir.GainLife)
def gain_life(game: Game, context: Context, effect: ir.GainLife) -> bool:
    amount = meaning.amount(game, context, effect.amount)
    context.this_way = sum(life.gain(game, seat, amount) for seat in players(game, context, effect.who, effect))
    return True


@plays(ir.LoseLife)
def lose_life(game: Game, context: Context, effect: ir.LoseLife) -> bool:
    seats = players(game, context, effect.who, effect)
    amounts = {seat: max(0, meaning.signed(game, context, effect.amount, game.objects[seat])) for seat in seats}
    if context.strict and seats == [context.you]:
        mana.pay_life(game, context.you, amounts[context.you], context.paying)
        context.this_way = amounts[context.you]
        return True
    events = [event for seat, amount in amounts.items() for event in life.lose(game, seat, amount)]
    announce(game, events)
    context.this_way = sum(event.amount for event in events)
    return True


@plays(ir.SetLife)
def set_life(game: Game, context: Context, effect: ir.SetLife) -> bool:
    for seat in players(game, context, effect.who, effect):  # CR 119.5
        change = meaning.signed(game, context, effect.amount, game.objects[seat]) - game.objects[seat].life
        life.gain(game, seat, change)
        announce(game, life.lose(game, seat, -change))
    return True


@plays(ir.ExchangeLife)
def exchange_life(game: Game, context: Context, effect: ir.ExchangeLife) -> bool:
    """Exchange life totals, in full or not at all (CR 701.12a, 119.7)."""
    seats = sorted(players(game, context, effect.who, effect), key=lambda seat: game.objects[seat].life)
    if len(seats) != 2:
        return False
    low, high = (game.objects[seat] for seat in seats)
    gap = high.life - low.life
    changes = (Event("gain life", low, low.id, gap), Event("lose life", high, high.id, gap))
    if any(replacements.forbidder(game, change) for change in changes):
        return False
    announce(game, life.lose(game, high.id, gap))
    life.gain(game, low.id, gap)
    return True


@plays(ir.Draw)
def draw(game: Game, context: Context, effect: ir.Draw) -> bool:
    seats = players(game, context, effect.who, effect)
    counts = [meaning.signed(game, context, effect.count, game.objects[seat]) for seat in seats]
    it, context.it = context.it, ()
    for seat, count in zip(seats, counts, strict=True):
        count = playable(count, MOST_CARDS)
        if count < 2 or not _draw_together(game, context, seat, count):
            for _ in range(count):
                draw_one(game, context, seat)
    context.it, context.this_way = it, len(context.it)  # a later "it" is never a card that was drawn
    return True


def _draw_together(game: Game, context: Context, seat: int, count: int) -> bool:
    """Cards are drawn one at a time (CR 121.2), but some unknown ones can go together if no text could tell."""
    if game.watched.sees_bottom or not game.watched.events.isdisjoint(("draw", "state")):
        return False
    top = library.top(game, seat, 1) * count
    if not top or top[0].face is not BLANK or top[0].count < count:
        return False
    drawn = zones.move(game, context, top, "hand")
    context.it += tuple(card.id for card in drawn)
    announce(game, [Event("draw", card, seat) for card in drawn])
    return True


def draw_one(game: Game, context: Context, seat: int) -> None:
    event = Event("draw", None, seat)
    for _ in range(replacements.scaled(game, event, seat)):
        if game.over or replacements.forbidder(game, event) or replacements.replaced(game, event):
            continue
        under = game.watched.sees_bottom and layers.rules(game, "draw from the bottom", game.objects[seat])
        top = (library.bottom if under else library.top)(game, seat, 1)
        if not top:
            game.touch(game.objects[seat].marked(marks.DREW_FROM_NOTHING))
        for card in zones.move(game, context, top, "hand"):
            context.it += (card.id,)
            announce(game, [event._replace(what=card)])


@plays(ir.Mill)
def mill(game: Game, context: Context, effect: ir.Mill) -> bool:
    cards, enough = [], True
    for seat in players(game, context, effect.who, effect):
        count = meaning.signed(game, context, effect.count, game.objects[seat])
        count = max(0, replacements.scaled(game, Event("mill", None, seat, count), seat))
        enough &= game.size_of("library", seat) >= count
        cards += library.top(game, seat, count)
    milled = zones.move(game, context, cards, "graveyard", Arrival(cause="mill"))  # CR 608.2f: one event
    context.it, context.this_way = tuple(card.id for card in milled), len(milled)
    return enough


@plays(ir.MillUntil)
def mill_until(game: Game, context: Context, effect: ir.MillUntil) -> bool:
    """A card that a replacement sends elsewhere does not count, so the whole library may go."""
    most, buried = meaning.amount(game, context, effect.most), list[GameObject]()
    for seat in players(game, context, effect.who, effect):
        for _ in range(playable(game.size_of("library", seat), MOST_CARDS)):
            count = replacements.scaled(game, Event("mill", None, seat, 1), seat)
            milled = zones.move(game, context, library.top(game, seat, count), "graveyard", Arrival(cause="mill"))
            buried += [card for card in milled if card.zone == "graveyard"]
            if len(buried) >= most or any(meaning.fits(game, context, effect.until, card) for card in buried):
                break
        else:
            if game.size_of("library", seat):
                raise TooLarge("it repeats too often to play out")
        if any(card.face is BLANK for card in buried):
            game.doubt(context.source, Unsure.SHUFFLED if seat == YOU else Unsure.OPPONENT_LIBRARY)
    context.it, context.this_way = tuple(card.id for card in buried), len(buried)
    return True


@plays(ir.Shuffle)
def shuffle(game: Game, context: Context, effect: ir.Shuffle) -> bool:
    for seat in players(game, context, effect.who, effect):
        library.shuffle(game, seat)
        if "action" in game.watched.events:
            announce(game, [Event("action", None, seat, detail="shuffle")])
    return True


@plays(ir.Action)
def action(game: Game, context: Context, effect: ir.Action) -> bool:
    count = meaning.amount(game, context, effect.count)
    for seat in (context.you,) if effect.who is ir.YOU else players(game, context, effect.who, effect):
        _act(game, context, effect, seat, count)
    return True


def _act(game: Game, context: Context, effect: ir.Action, seat: int, count: int) -> None:
    if effect.name == "scry" and replacements.replaced(game, Event("action", None, seat, count, detail="scry")):
        return
    if effect.name == "scry" and any(card.face is not BLANK for card in library.top(game, seat, count)):
        game.choose_unasked()  # every card is left where it is
        if seat != YOU:
            game.doubt(context.source, Unsure.OPPONENT_CHOOSES)
    if effect.name == "surveil" and seat != YOU:
        game.doubt(context.source, Unsure.OPPONENT_CHOOSES)
    elif effect.name == "surveil":
        top = library.top(game, seat, count)
        zones.move(game, context, game.ask("choice", top, 0, len(top), effect), "graveyard")
    by = meaning.recalled(game, context, effect.by) if effect.by else []
    announce(game, [Event("action", by[0] if by else None, seat, detail=effect.name)] if count else [])


@plays(ir.ExtraTurn)
def extra_turn(game: Game, context: Context, effect: ir.ExtraTurn) -> bool:
    if players(game, context, effect.who, effect) != [YOU]:
        raise Illegal("an opponent's turn is not played")
    count = meaning.amount(game, context, effect.count)
    game.extra_turns += count
    if not replacements.forbidder(game, Event("extra turn")):  # or it is no gain, unless that changes in time
        game.log.append(Event("extra turn", amount=count))
    return True


@plays(ir.SkipTurn)
def skip_turn(game: Game, context: Context, effect: ir.SkipTurn) -> bool:
    if YOU in players(game, context, effect.who, effect):
        count = meaning.amount(game, context, effect.count)
        game.extra_turns -= count
        game.log.append(Event("extra turn", amount=-count))
    return True


@plays(ir.Venture)
def venture(game: Game, context: Context, effect: ir.Venture) -> bool:
    if context.you == YOU:
        dungeons.venture(game, effect.into)
    else:
        game.doubt(context.source, Unsure.OPPONENT_VENTURES)
    return True


@plays(ir.ExtraCombat)
def extra_combat(game: Game, context: Context, effect: ir.ExtraCombat) -> bool:
    if game.in_main_phase or not effect.only_in_main:
        game.phases = ("combat", *(["postcombat main"] if effect.then_main else []), *game.phases)
        game.log.append(Event("extra combat"))
    return True


@plays(ir.Win)
def win(game: Game, context: Context, effect: ir.Win) -> bool:
    for seat in players(game, context, effect.who, effect):
        if seat != YOU:
            life.eliminate(game, YOU)
        elif not replacements.forbidder(game, event := Event("win game", game.objects[seat], seat)):
            game.won = True
            game.log.append(event)
    return True


@plays(ir.Lose)
def lose(game: Game, context: Context, effect: ir.Lose) -> bool:
    for seat in players(game, context, effect.who, effect):
        life.eliminate(game, seat)
    return True
