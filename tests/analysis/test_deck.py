import gc
from collections import Counter
from dataclasses import replace

from game.tabletop import Table as Tabletop
from game.tabletop import card, relic
from starter import compiled, results, reworded, whole_loops

from loopfinder.analysis import card_set, deck, payoffs, workbench
from loopfinder.analysis.card_set import _loops_unaided
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.supplier_candidates import within_supply
from loopfinder.analysis.suppliers import Supply
from loopfinder.check.refusal import Fault, Refusal
from loopfinder.game import moves
from loopfinder.game.table import Table, plain
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.mechanics.props import Prop, Use
from loopfinder.search.choices import Trial
from loopfinder.search.explore import Node, PositionMap
from loopfinder.search.replay import attempt, confirmed, replay_of, sketch
from loopfinder.search.start import Start, pieces_of
from loopfinder.search.substitutes import with_substitute


def searched(names, effort=1, **copies):
    return among(*compiled(names), effort=effort, **copies)


def among(*cards, effort=1, **copies):
    search = deck.DeckSearch(Supply(cards, {card.name: 1 for card in cards} | copies), [], Table(), effort=effort)
    search.run()
    return search


def sets(search):
    return {frozenset(piece.card.name for piece in loop.pieces) for loop in search.loops}


def watched(monkeypatch):
    """Grows by the labels and the findings of each set that is searched."""
    searches = []

    def follow_plan(pieces, *more, follow_plan=workbench.follow_plan):
        searches.append((frozenset(piece.label for piece in pieces), findings := follow_plan(pieces, *more)))
        return findings

    monkeypatch.setattr(workbench, "follow_plan", follow_plan)
    return searches


def test_a_prop_must_be_in_the_deck():
    assert sets(searched("Gravecrawler + Phyrexian Altar + Savannah Lions")) == set()
    search = searched("Gravecrawler + Phyrexian Altar + Diregraf Ghoul")
    assert sets(search) == {frozenset({"Gravecrawler", "Phyrexian Altar"})}
    assert search.supply.suppliers(search.loops[0].replay, search.loops[0].proof) == ["Diregraf Ghoul"]


def test_lands_must_make_the_right_color():
    assert not sets(searched("Great Whale + Deadeye Navigator + Swamp", Swamp=20))
    assert sets(searched("Great Whale + Deadeye Navigator + Island", Island=20))


def test_a_payoff_and_its_doubler_are_found():
    search = searched("Gravecrawler + Phyrexian Altar + Diregraf Ghoul + Cruel Celebrant + Teysa Karlov")
    passes = {len(loop.pieces): loop.claim.iterations for loop in search.loops}
    assert passes == {2: None, 3: 40, 4: 20}


def test_spare_mana_is_spent_on_a_sink():
    search = searched("Power Artifact + Grim Monolith + Walking Ballista")
    assert [loop.claim.outcome for loop in search.loops if len(loop.pieces) == 3][:1] == ["win"]


def test_a_search_that_stops_at_its_budget_says_so(tune):
    names = "Splinter Twin + Pestermite + Power Artifact + Grim Monolith"
    assert searched(names).complete
    tune(deck_work=1)
    assert not searched(names).complete


def test_payoffs_that_are_left_untried_are_owned_up_to(tune):
    names = "Gravecrawler + Phyrexian Altar + Diregraf Ghoul + Cruel Celebrant"
    tune(payoff_work=0)
    short = searched(names)
    tune(payoff_work=1000)
    long = searched(names)
    assert (len(sets(short)), short.complete) == (1, False)
    assert (len(sets(long)), long.complete) == (2, True)


def test_effort_raises_the_budget_for_real_cards_in_place_of_props(tune):
    names = "Gravecrawler + Phyrexian Altar + Savannah Lions"
    tune(first_steps=1)
    assert not searched(names).complete
    assert searched(names, effort=1000).complete


def test_the_positions_of_a_searched_set_do_not_wait_for_the_collector():
    def positions():
        return sum(type(thing) is Node for thing in gc.get_objects())

    gc.disable()
    try:
        before = positions()
        assert sets(searched("Power Artifact + Grim Monolith + Walking Ballista"))
        assert positions() == before
    finally:
        gc.enable()


def test_colorless_rocks_supply_a_loop_that_pays_no_color():
    search = searched("Dramatic Reversal + Isochron Scepter + Mind Stone + Thran Dynamo + Sol Ring")
    assert frozenset({"Dramatic Reversal", "Isochron Scepter"}) in sets(search)


def test_odd_cards_do_not_stop_a_search():
    one_sided = replace(compiled("Serra Angel")[0], layout="modal_dfc")
    mimic = reworded(
        "Midnight Guard",
        "Whenever another creature enters, untap this creature.",
        "{U}: This creature gains all activated abilities of target creature until end of turn.",
    )
    cards = [mimic, replace(mimic, name="Twin", faces=(replace(mimic.faces[0], name="Twin"),))]
    assert transitions_of(cards)
    assert whole_loops([one_sided]) == []


def test_a_chain_shows_the_search_its_way():
    search = searched("Karmic Guide + Reveillark + Carrion Feeder")
    assert sets(search) == {frozenset({"Karmic Guide", "Reveillark", "Carrion Feeder"})}
    assert search.loops[0].replay.line.start.meter.work < 400


def test_a_payoff_does_not_take_a_props_place():
    search = searched("Freed from the Real + Birds of Paradise + Kinnan, Bonder Prodigy")
    assert [set(loop.replay.gains) for loop in search.loops if len(loop.pieces) == 2] == [{"mana"}]


def test_an_optional_payment_may_be_declined_for_the_mana():
    cards = "Emiel the Blessed + Brood Monitor + Enduring Vitality"
    assert "mana" in results(whole_loops(compiled(f"{cards} + Concordant Crossroads"), moves=900))
    assert whole_loops(compiled(cards)) == []


def test_a_size_limit_leaves_out_larger_loops():
    cards = compiled("Karmic Guide + Reveillark + Carrion Feeder")
    copies = {card.name: 1 for card in cards}
    for commanders, found in (([], 0), (["Carrion Feeder"], 1)):
        search = deck.DeckSearch(Supply(cards, copies), commanders, Table(), most_cards=2)
        search.run()
        assert len(sets(search)) == found


def test_a_net_that_is_too_large_keeps_its_smallest_loops_and_says_so(tune):
    names = "Splinter Twin + Pestermite + Mikaeus, the Unhallowed + Deadeye Navigator + Karmic Guide + Reveillark"
    whole = len(transitions_of(compiled(names)))
    tune(most_transitions=whole * 2 // 3)
    search = searched(names)
    assert frozenset({"Splinter Twin", "Pestermite"}) in sets(search)
    assert max(transition.cards.bit_count() for transition in search.graph.listener.net.alive) == 2
    assert not search.complete


def test_cheap_creatures_supply_a_loop_of_free_spells():
    free = relic("You may cast creature spells with mana value 3 or less without paying their mana costs.")
    curio = relic("Whenever a creature you control enters, return another creature you control to its owner's hand.")

    def found(cost):
        return sets(among(free, curio, card(cost=cost), card(cost=cost)))

    assert found("{G}") == {frozenset({free.name, curio.name})}
    assert not found("{3}{G}")


def test_props_that_differ_only_in_cost_are_not_taken_for_one_another():
    assert whole_loops(compiled("Aluren + Cloudstone Curio"))
    assert not whole_loops([reworded("Aluren", "3 or less", "0 or less"), *compiled("Cloudstone Curio")])


def test_a_payoff_that_starts_a_loop_of_its_own_is_given_up_quickly():
    (base,) = searched("Marauding Blight-Priest + Exquisite Blood").loops
    meter = base.replay.line.start.meter
    before = meter.work
    assert payoffs.with_passenger(base.replay, pieces_of(compiled("Sanguine Bond"), ())[0]) is None
    assert meter.work - before < 100


def test_a_sketch_that_is_played_on_is_the_same_as_a_replay():
    (base,) = searched("Gravecrawler + Phyrexian Altar + Diregraf Ghoul").loops
    whole, resumed = replay_of(base.replay.line), confirmed(sketch(base.replay.line))
    assert [one.ledger for one in resumed.passes] == [one.ledger for one in whole.passes]
    assert len(resumed.warm_up) == len(whole.warm_up)


def test_a_line_makes_do_with_the_mana_sources_that_the_deck_has():
    bell, elf = card("{1}: Untap all creatures you control. You gain 1 life.", "Enchantment"), card("{T}: Add {G}.")
    assert results(among(bell, elf).loops) == {"life"}
    assert not among(bell, card()).loops


def test_attackers_need_not_make_mana():
    drum = relic("Whenever a creature you control attacks, you get {E}.")
    runner = card(
        "Whenever this creature attacks, you may pay five {E}. If you pay, untap all creatures you control, "
        "and after this phase, there is an additional combat phase."
    )
    assert sets(among(drum, runner, *(card() for _ in range(6)))) == {frozenset({drum.name, runner.name})}
    assert not sets(among(drum, runner, *(card() for _ in range(3))))


def test_twin_triggers_untap_two_lands_of_a_kind():
    eel = card("When this creature enters, untap target land.")
    echo = relic(
        "If a creature entering causes a triggered ability of a permanent you control to trigger, "
        "that ability triggers an additional time."
    )
    island = card("", "Basic Land — Island")
    table = Tabletop(echo, island, island, hand=[eel])
    for land in table.game.zone("battlefield")[1:]:
        table.game.put(land.but(named=False, tapped=True))
    game = table.use(eel, hold=True).game
    game = moves.play(game, moves.resolution(game), Trial(()))
    assert len({game.objects[id].context.targets[0] for id in game.stack}) == 2


def test_a_line_that_needs_too_many_props_is_tried_with_fewer():
    bell = card("{1}: Untap all Elves you control. You gain 1 life.", "Enchantment")
    elf, ox = card("{T}: Add {G}.", "Creature — Elf"), card("{T}: Add {G}.")
    assert {frozenset(loop.replay.gains) for loop in among(bell, elf, ox).loops} == {frozenset({"life"})}
    assert any(len(loop.pieces) == 1 for loop in among(bell, elf, ox).loops)
    assert not among(bell, ox).loops


def test_a_line_is_tried_with_another_card_in_one_cards_place(monkeypatch):
    searches = watched(monkeypatch)
    core = "Reassembling Skeleton + Pitiless Plunderer + Teysa Karlov"
    found = sets(searched(f"{core} + Goblin Bombardment + Carrion Feeder"))
    both = [frozenset([*core.split(" + "), outlet]) for outlet in ("Goblin Bombardment", "Carrion Feeder")]
    assert found.issuperset(both)
    assert sorted(findings.searched for labels, findings in searches if labels in both) == [False, True]


def test_a_substitute_that_cannot_play_the_part_is_refused():
    core = compiled("Reassembling Skeleton + Pitiless Plunderer + Teysa Karlov")
    line = next(loop for loop in among(*core, *compiled("Carrion Feeder")).loops if len(loop.pieces) == 4).replay.line

    def loops_with(text):
        plan = replace(line.start.plan, plays=Counter([text]))
        pieces = pieces_of([*core, relic(text)])
        return attempt(with_substitute(line, replace(line.start, pieces=pieces, plan=plan))) is not None

    assert loops_with("Sacrifice a creature: You gain 1 life.")
    assert not loops_with("{1}, Sacrifice a creature: You gain 1 life.")


def test_a_search_that_ran_out_is_unsettled_until_a_longer_look_proves_it(tune):
    names = "Karmic Guide + Reveillark + Viscera Seer"
    tune(looks=(2, 200))
    search = searched(names)
    assert (sets(search), search.complete) == ({frozenset(names.split(" + "))}, True)
    tune(looks=(2,))
    search = searched(names)
    assert (sets(search), search.complete, search.out_of_budget) == (set(), False, False)
    assert [{piece.label for piece in pieces} for pieces in search.unsettled] == [set(names.split(" + "))]
    assert not search.graph.listener.nogoods.broken


def test_a_long_list_gets_its_pairs_and_their_payoffs(tune):
    tune(most_transitions=1)
    names = "Gravecrawler + Phyrexian Altar + Diregraf Ghoul + Cruel Celebrant + Splinter Twin + Pestermite"
    passes = {loop.labels: loop.claim.iterations for loop in searched(names).loops}
    assert passes[frozenset({"Gravecrawler", "Phyrexian Altar", "Cruel Celebrant"})] == 40
    assert frozenset({"Splinter Twin", "Pestermite"}) in passes


def test_each_card_of_a_role_gets_its_own_proof_from_one_search(monkeypatch):
    searches = watched(monkeypatch)
    outlets = [replace(relic(f"Sacrifice a creature: You gain {n} life."), name=f"Altar {n}") for n in range(1, 5)]
    outlets = [replace(one, faces=(replace(one.faces[0], name=one.name),)) for one in outlets]
    search = among(*compiled("Young Wolf + Solemnity"), *outlets)
    assert search.graph.listener.chains.roles.folded.bit_count() == 3
    assert sorted(loop.replay.gains["life"] for loop in search.loops if len(loop.pieces) == 3) == [1, 2, 3, 4]
    assert sum(findings.searched for _, findings in searches) == 1


def test_a_sink_that_keeps_failing_is_ruled_out_for_like_loops(monkeypatch, tune):
    made = watched(monkeypatch)
    tune(tries=1)
    cards = compiled("Power Artifact + Grim Monolith + Basalt Monolith")
    for limit, wins, searches in (("", 2, 0), (" Activate only if you have 100 or more life.", 0, 1)):
        made.clear()
        loops = among(*cards, relic("{1}: Each opponent loses 1 life." + limit)).loops
        sinks = [findings for _, findings in made if findings.setting.newcomers]  # a finish takes none
        assert (sum(loop.claim.outcome == "win" for loop in loops), len(sinks)) == (wins, searches)


def test_a_loop_of_artifact_creature_tokens_starts_from_a_plain_one():
    outlet = relic("Sacrifice a creature: You gain 1 life.")
    text = "Whenever an artifact creature you control dies, create a 1/1 Thopter artifact creature token with flying."
    assert results(whole_loops([outlet, relic(text)])) == {"life"}
    assert not whole_loops([outlet, relic(text.replace("an artifact", "a nontoken artifact"))])


def test_doubled_mana_is_of_the_color_that_the_loop_pays():
    doubler = card(
        "Whenever you tap a nonland permanent for mana, add one mana of any type that permanent produced.",
        "Enchantment",
        cost="{W}",
    )

    def loops(cost):
        return among(doubler, relic(f"{cost}: Create three Treasure tokens.")).loops

    assert results(loops("{3}{G}")) >= {"mana"}
    assert not loops("{6}{G}")


def test_what_some_cards_do_unaided_is_searched_and_paid_for_once():
    cards, known = compiled("Sanguine Bond + Exquisite Blood"), {}
    first, again = (Start(pieces_of(some), WatchedHistory.of(some)) for some in (cards, cards[::-1]))
    loops = _loops_unaided(first, known)
    assert loops and first.meter.work
    assert _loops_unaided(again, known) is loops and not again.meter.work
    assert not _loops_unaided(first.without(first.pieces[0]), known)


def test_two_copies_of_a_card_loop_only_where_the_list_has_two():
    def found(copies):
        return [len(loop.pieces) for loop in searched("Enduring Scalelord", **{"Enduring Scalelord": copies}).loops]

    assert (found(1), found(2)) == ([], [2])


def test_a_pile_of_triggers_counts_for_more_than_one_move():
    def moves(count):
        token = '1/1 red Goblin creature tokens with "When this token enters, untap target creature."'
        horn = relic(f"{{0}}: Create {count} {token}")
        start = Start(pieces_of([horn]), WatchedHistory.of([horn]))
        chart = PositionMap(start)
        return sum(chart.make_next() for _ in range(3))  # to lay it out, activate it and let that resolve

    assert moves(1) == 3
    assert moves(30) > 10


def test_a_payoff_rides_along_with_no_counters_that_are_not_listed():
    (base,) = whole_loops(compiled("Gravecrawler + Phyrexian Altar"))[:1]
    master = card("Whenever a creature you control dies, target opponent loses life equal to this creature's power.")
    replay = payoffs.with_passenger(base.replay, pieces_of([master])[0])
    assert not any(thing.counters for thing in replay.laid_out.objects.values())
    assert Loop.of(replay).claim.iterations == 120


def test_a_loop_that_casting_a_card_sets_off_assumes_no_event():
    [loop] = searched("Marauding Raptor + Polyraptor").loops
    assert [step.kind for step in loop.replay.line.setup if step.kind != "resolve"] == ["play"]


def test_a_plan_brings_the_prop_that_it_casts():
    mender = card("Sacrifice this creature: Return target artifact card from your graveyard to your hand.")
    priest = card(
        "Whenever you cast an artifact spell, return target creature card from your graveyard to the battlefield.",
        "Enchantment",
    )
    outlet = card("Sacrifice an artifact: You gain 1 life.", "Enchantment")

    def loops(cost):
        return among(mender, priest, outlet, card("", "Artifact", cost=cost)).loops

    assert results(loops("{0}")) == {"life"}
    assert not loops("{1}")


def test_a_creatures_own_counters_undo_persist_in_a_deck():
    persist = card("Other creatures you control have persist.", "Enchantment")
    outlet = relic("Sacrifice a creature: You gain 1 life.")
    assert results(among(persist, outlet, card("This creature enters with a +1/+1 counter on it.")).loops) == {"life"}
    assert not among(persist, outlet, card("This creature enters with a charge counter on it.")).loops


def test_a_real_card_uses_the_mana_ability_that_its_prop_was_given():
    def loops(cost):
        text = 'Enchant creature\nEnchanted creature has "{T}: Add {G}."\n'
        text += f"{cost}: Untap enchanted creature. You gain 1 life."
        return among(card(text, "Enchantment — Aura"), *compiled("Savannah Lions")).loops

    assert results(loops("{G}")) == {"life"}
    assert not loops("{G}{G}")


def pairs(search):
    return {cards for cards in sets(search) if len(cards) == 2}


def test_an_aura_has_a_host_in_a_deck_with_no_mana_creature():
    aura = card("Enchant creature\n{U}: Untap enchanted creature. You gain 1 life.", "Enchantment — Aura")
    drum = relic("Tap an untapped legendary creature you control: Add {U}.")
    assert results(among(aura, drum, card("", "Legendary Creature")).loops) == {"life"}
    assert not among(aura, drum, card("")).loops


def test_a_card_that_loops_alone_makes_a_combo_with_each_spell_that_it_casts():
    curio = relic("Whenever a creature you control enters, return another creature you control to its owner's hand.")

    def found(cost):
        return pairs(among(curio, *(card("", name=name, cost=cost) for name in ("Gnat", "Mite"))))

    assert found("{0}") == {frozenset({curio.name, name}) for name in ("Gnat", "Mite")}
    assert not found("{1}")


def test_an_enchantment_creature_is_among_the_creatures_that_a_prop_stands_for():
    renewal = card("Whenever a creature you control dies, return it to its owner's hand.", "Enchantment")
    outlet = relic("Sacrifice a creature: Add {B}. You gain 1 life.")
    for cost, gains in (("{B}", {"life"}), ("{1}{B}", set())):
        assert results(among(renewal, outlet, card("", "Enchantment Creature", cost=cost)).loops) == gains


def test_a_prop_need_not_make_mana_where_the_deck_has_none_that_does():
    walker = card("−2: Return target artifact to its owner's hand. You gain 1 life.", "Planeswalker", name="Sage")
    kitten = card(
        "Whenever you cast a noncreature spell, exile up to one target nonland permanent you control, then return that "
        "card to the battlefield under its owner's control."
    )
    assert results(among(walker, kitten, relic("", cost="{0}")).loops) == {"life"}
    assert not among(walker, kitten, relic("", cost="{1}")).loops


def test_a_chain_that_failed_does_not_hide_a_larger_one_that_is_built_on_it():
    successor = card(
        "Whenever one or more counters are put on a creature you control, if it's the first time counters have been "
        "put on that creature this turn, put a +1/+1 counter on that creature."
    )
    outlet = relic("Sacrifice a creature: You gain 1 life.")
    assert results(among(successor, outlet, card("Persist", size="3/3")).loops) == {"life"}
    assert not among(successor, outlet, card("", size="3/3")).loops


def test_a_commander_that_a_loop_takes_from_the_graveyard_is_left_there_at_first_sight(tune):
    tune(looks=(8,))
    leader = card("{B}: Return this card from your graveyard to the battlefield.", "Legendary Creature", name="Lich")
    cards = [leader, relic("Sacrifice a creature: Add {B}.")]
    search = deck.DeckSearch(Supply(cards, {one.name: 1 for one in cards}), ["Lich"], Table())
    search.run()
    [loop] = search.loops
    assert [one.picks for step in loop.replay.line.loop for one in step.answers if one.topic == "command zone"] == [
        (False,)
    ]


def test_a_combo_that_wins_at_once_is_only_tried_with_cards_that_could_hasten_it():
    twin = compiled("Splinter Twin + Pestermite")
    healer = card("Whenever another creature you control enters, you gain 1 life.")
    assert frozenset({"Splinter Twin", "Pestermite", healer.name}) in sets(among(*twin, healer))
    bond = compiled("Sanguine Bond + Exquisite Blood")
    scholar = card("Whenever you gain life, put a +1/+1 counter on this creature.")
    assert sets(among(*bond, scholar)) == {frozenset({"Sanguine Bond", "Exquisite Blood"})}


def test_a_set_with_lines_that_were_never_tried_is_not_refuted(monkeypatch, tune):
    def refuse(replay):
        raise Refusal(Fault.IRREGULAR)

    cards = (
        relic("{T}: Untap another target artifact."),
        card("{T}: Untap another target artifact.", "Artifact Creature"),
    )
    monkeypatch.setattr(card_set, "certify", refuse)
    tune(tries=1)
    findings = card_set.find(pieces_of(cards), Table())
    assert (findings.exhausted, findings.passed_over, findings.complete) == (True, True, False)


def test_a_plan_casts_no_more_free_spells_than_the_deck_has():
    free, dear = relic("", cost="{0}"), relic("", cost="{3}")
    wished = Prop(plain(frozenset({"artifact"})), 3, "hand", use=Use.HOST)
    copies = {free.name: 1, dear.name: 5}
    given = within_supply([wished, replace(wished, use=Use.BOOST)], [free, dear], copies)
    assert [prop.count for prop in given] == [1, 3]
