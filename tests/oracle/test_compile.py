"""Text in, printed IR out."""

import pickle
import random
from dataclasses import replace
from pathlib import Path

import pytest

from loopfinder.oracle import compile_card, ir, show, unread
from loopfinder.oracle.keywords import definitions, token
from loopfinder.sources import OracleCard, OracleFace


def card(text: str, name: str = "Test Card", types: str = "Creature — Ox") -> OracleCard:
    return OracleCard(name, (OracleFace(name, "{1}", types, text, "1", "1"),))


def abilities(text: str, **printed: str) -> tuple[ir.Ability, ...]:
    return compile_card(card(text, **printed)).faces[0].abilities


def fixtures() -> list[tuple[str, list[str]]]:
    """phrases.txt holds lines of rules text, each with its abilities indented below it."""
    cases: list[tuple[str, list[str]]] = []
    for line in Path(__file__).with_name("phrases.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            cases[-1][1].append(line.strip())
        elif line and not line.startswith("#"):
            cases.append((line.replace("\\n", "\n"), []))
    return cases


@pytest.mark.parametrize(("text", "expected"), fixtures())
def test_phrase(text, expected):
    assert [show(ability) for ability in abilities(text)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Whenever a [nontoken ]creature dies, draw a card.",
        "Whenever a[nother] creature dies, draw a card.",
        "Whenever a creature [you control ]dies, draw a card.",
        "Whenever a creature dies, [you may ]draw a card.",
        "Whenever a creature dies, [if it was attacking, ]draw a card.",
        "Whenever a creature dies, draw a card.[ This ability triggers only once each turn.]",
        "Whenever you cast a spell[ from your hand], draw a card.",
        "Whenever you cast a spell[ during an opponent's turn], draw a card.",
        "Whenever this creature deals [combat ]damage to a player, draw a card.",
        "{1}: Untap this creature.[ Activate only once each turn.]",
        "{1}: Untap this creature.[ Activate only if you control an Ox.]",
        "{1}: Untap target [basic ]land.",
        "{1}: Return this card from your graveyard to the battlefield[ tapped].",
        "{1}: Exile target Ox, then return it to the battlefield[ at the beginning of the next end step].",
        "{1}: Target Ox gains haste[ until end of turn].",
        "{T}: Add {G}.[ Spend this mana only to cast creature spells.]",
        "[Other ]creatures you control have undying.",
    ],
)
def test_a_limiting_word_changes_the_ir(text):
    before, rest = text.split("[")
    limit, after = rest.split("]")
    wide, narrow = card(before + after), card(before + limit + after)
    assert not unread(compile_card(wide)) and not unread(compile_card(narrow))
    assert compile_card(wide) != compile_card(narrow)


def test_no_word_is_dropped():
    """A word that means nothing, put anywhere in a line that is read whole, leaves something unread."""
    for text, _ in fixtures():
        words = text.split(" ")
        if unread(compile_card(card(text))) or " — " in text:
            continue
        for at in range(1, len(words)):
            mangled = " ".join([*words[:at], "zorply", *words[at:]])
            assert unread(compile_card(card(mangled))), mangled


def test_mangled_text_never_raises():
    chance = random.Random(7)
    lines = [text.split(" ") for text, _ in fixtures()]
    junk = ['"', "(", "{", "}", "—", "•", "\n", ":", ",", ".", "~", "@", "[", "]", "X", "9" * 5000, "\x00", "İ", "²"]
    for _ in range(1500):
        words = list(chance.choice(lines))
        for _ in range(chance.randint(1, 3)):
            at, other = chance.randrange(len(words) + 1), chance.choice(lines)
            words[at : at + chance.randint(0, 2)] = chance.choice(
                [[], [chance.choice(junk)], other[chance.randrange(len(other)) :]]
            )
        show(compile_card(card(" ".join(words), types=chance.choice(["Creature", "Instant", "Enchantment — Saga"]))))


@pytest.mark.parametrize("text", ["Draw a card, then ", "Draw a card. ", "You may ", "If you do, "])
@pytest.mark.parametrize("times", [30, 70, 999])
def test_long_text_is_no_trouble(text, times):
    compile_card(card(text * times + "draw a card.", types="Sorcery"))


def test_a_name_is_only_a_self_reference():
    text = "When {0} dies, return {1} to its owner's hand. {1} sings."
    one = abilities(text.format("Ulla, Ox Herd", "Ulla"), name="Ulla, Ox Herd", types="Legendary Creature")
    assert one == abilities(text.format("Bram the Slow", "Bram"), name="Bram the Slow", types="Legendary Creature")
    assert one[0].text.startswith("When Ulla, Ox Herd dies")


def test_a_name_that_is_a_game_word():
    assert abilities("Exile target Ox.", name="Exile", types="Instant") == abilities(
        "Exile target Ox.", types="Instant"
    )


def test_a_name_in_a_granted_ability_is_its_granter():
    (modify,) = abilities('Equipped creature has "Sacrifice Test Card: Draw a card."')
    assert ir.Sacrifice(ir.GRANTER) in modify.nodes


def test_reminder_text_and_labels_are_stripped():
    plain = "Whenever you gain life, scry 1."
    assert abilities(f"Rumination — {plain} (Look at one card.)") == abilities(plain)


def test_a_spell_is_one_ability_beside_its_keywords():
    text = "Buyback {1}\nTap target Ox.\nUntap target land."
    *_, spell = abilities(text, types="Instant")
    assert show(spell) == "Spell([Tap(Target(<ox>)), Untap(Target(<land>, slot=1))])"


def test_a_saga_numbers_its_chapters():
    *_, first, last = abilities("I — Draw a card.\nII — You gain 5 life.", types="Enchantment — Saga")
    assert (first.chapter, last.chapter) == (1, 2)


def test_a_class_gains_abilities_by_level():
    level, gained = abilities("{2}: Level 2\nOxen you control have haste.", types="Enchantment — Class")
    assert ir.Mark("level") in level.effects
    assert show(gained.condition) == "(Marks(level) >= 1)"


def test_abilities_have_different_texts():
    texts = [ability.text for ability in abilities("Soulbond\nModular 2\nFlying, flying")]
    assert len(set(texts)) == len(texts)


@pytest.mark.parametrize("name", sorted(definitions("tokens")))
def test_predefined_tokens_are_read(name):
    assert (token(name).abilities or token(name).power) and not unread(token(name))


_EXAMPLES = {
    "[—] ": "", "(a|an)": "an", "<price>": "{2}", "<symbols>": "{2}", "<digits>": "2", "<number>": "2", "<noun>": "Ox",
    "<bare noun>": "Ox", "<objects>": "target Ox", "<object>": "target Ox", "<self>": "this creature",
    "(manifest|cloak)": "cloak", "<amount>": "its power",
}  # fmt: skip


@pytest.mark.parametrize("table", ["abilities", "actions"])
def test_keyword_definitions_are_read(table):
    for pattern in definitions("keywords")[table].keys() - {"daybound", "nightbound"}:  # left unread on purpose
        for part, example in _EXAMPLES.items():
            pattern = pattern.replace(part, example)
        assert not unread(compile_card(card(pattern if table == "abilities" else f"{{1}}: {pattern}."))), pattern


def test_a_sample_of_the_pool(full_pool):
    """Real cards compile to finished IR, whatever they are called."""
    cards = random.Random(7).sample(list(full_pool), 2000)
    for real in cards:
        compiled = compile_card(real)
        assert all(type(node).__module__.startswith(ir.__name__) for node in compiled.walk()), real.name
        face = real.faces[0]
        if len(real.faces) == 1 and " " in face.name and not ("Legendary" in face.type_line or face.loyalty):
            renamed = replace(face, name="Zorp Qux", text=face.text.replace(face.name, "Zorp Qux"))
            again = compile_card(OracleCard("Zorp Qux", (renamed,)))
            assert again.faces[0].abilities == compiled.faces[0].abilities or face.name.startswith("A-"), real.name
    assert sum(not unread(compile_card(real)) for real in cards) > len(cards) * 0.6


def test_nodes_are_equal_by_kind_and_fields_but_not_by_wording():
    assert len({ir.Keyword("haste", text="Haste"), ir.Keyword("haste"), ir.Keyword("flying")}) == 2
    assert ir.Draw(1, ir.YOU) != ir.Mill(1, ir.YOU)
    assert ir.Keyword("haste", text="Haste").key != ir.Keyword("haste").key


def test_a_key_does_not_depend_on_the_order_in_which_words_were_gathered():
    words = [f"word {number}" for number in range(200)]  # enough to collide under any hash seed
    assert ir.Filter(frozenset(words)).key == ir.Filter(frozenset(reversed(words))).key
    assert ir.Filter(frozenset(words)).key != ir.Filter(without=frozenset(words)).key


def test_a_compiled_card_can_go_to_another_process():
    compiled = compile_card(card("When this creature dies, draw a card."))
    copy = pickle.loads(pickle.dumps(compiled))
    assert (copy, copy.key) == (compiled, compiled.key)
    assert any(node is ir.SELF for node in copy.nodes)


def test_for_each_scales_every_part_of_one_instruction():
    (ability,) = abilities("{T}: Create a Treasure token and a Food token for each creature you control.")
    counts = [node.count for node in ability.nodes if isinstance(node, ir.Create)]
    assert counts == [ir.Count(ir.Filter(frozenset({"creature"}), controller=ir.YOU))] * 2
