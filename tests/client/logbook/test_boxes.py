"""Other boxes. Each log in logs/ names the public solver whose game it is."""

import json
from math import factorial
from pathlib import Path

import pytest

from clue_client.detective import deduce, why
from clue_client.logbook.grammar.reader import read_lines
from clue_protocol.boxes import BOXES
from clue_protocol.cards import CARDS
from clue_protocol.errors import Unreadable
from tests.client.detective.tables import every_deal, logged
from tests.command import ROOT

LOGS = Path(__file__).with_name("logs")
EXPECTED = json.loads((LOGS / "expected.json").read_text("utf-8"))
SMALL = "suspects: Al, Bo, Cy\nweapons: Axe, Saw, Rope\nrooms: Den, Loft, Shed, Yard\n"


@pytest.mark.parametrize("name", EXPECTED)
def test_a_public_solvers_game_counts_exactly(name):
    lines = (LOGS / f"{name}.txt").read_text("utf-8").splitlines()
    for last, deals in EXPECTED[name]["deals_after_line"].items():
        log = read_lines(lines[: int(last)])
        sheet = deduce(log.knowledge)
        assert sheet.deals == deals
    for card, share in EXPECTED[name]["envelope"].items():
        assert round(sheet.odds(log.setup.card_names.one(card), "envelope"), 6) == share


def test_a_stored_log_of_version_2():
    knowledge = logged((ROOT / "tests/stored/v2/notes.txt").read_text("utf-8"))
    assert deduce(knowledge).deals == len([*every_deal(knowledge)]) == 6


@pytest.mark.parametrize("box", BOXES)
def test_every_name_in_a_box_is_its_card(box):
    names = read_lines([f"box: {box}", "players: A, B, C"]).setup.card_names
    for card in (card for cards in BOXES[box].cards.values() for card in cards):
        assert {names.one(name) for name in (card.label, *card.other_names)} == {card.id}


def test_a_classic_card_keeps_its_id_in_another_language():
    knowledge = logged("box: German\nplayers: A, B, C\nB has Gatow, kuche, Frau Weiss, Veranda")
    assert knowledge.deck.cards == CARDS
    assert knowledge.facts[0].cards == ("mustard", "kitchen", "white", "conservatory")


def test_a_word_is_looked_up_in_the_chosen_box_alone():
    def card(box, typed):
        return logged(f"box: {box}\nplayers: A, B, C\nB has {typed}").facts[0].cards[0]

    assert [card(box, "Studio") for box in ("it", "fr", "master")] == [
        "study",
        "billiard_room",
        "studio",
    ]
    assert [card(box, "Rose") for box in ("fr", "master")] == ["scarlett", "madame_rose"]
    for box, typed in [("master", "Trophy"), ("classic", "Peach"), ("de", "Plum")]:
        with pytest.raises(Unreadable, match="in this box"):
            card(box, typed)


@pytest.mark.parametrize(
    ("heading", "sizes"),
    [
        ("players: A, B", (7, 7, 4)),
        ("players: A, B\nsizes: 9, 9", (9, 9)),
        ("players: A, B\nface up: Rope, Hall", (6, 6, 4, 2)),
        ("players: A, B, C, D\nface down: 2", (4, 4, 4, 4, 2)),
        ("players: A, B, C, D\nbox: 2008", (5, 5, 5, 5, 1)),
        ("players: A, B, C, D\nbox: 2008\nsizes: 6 5 5 5", (6, 5, 5, 5)),
    ],
)
def test_where_the_spare_cards_lie(heading, sizes):
    assert logged(heading).sizes == [sizes]


def test_ten_players_count_every_split_of_the_classic_cards():
    deals = deduce(logged("players: A B C D E F G H J K")).deals
    assert deals == 45 * 324 * factorial(18) // 2**8


def test_reasons_use_the_boxs_own_names():
    knowledge = logged(f"{SMALL}players: X, Y, Z\nface up: Den\nY has Saw or Den or Al\nZ has Al")
    assert why(knowledge, "saw") == (
        "Y holds the Saw: Y holds at least one of the Saw, the Den and Al, the Den is face up,"
        " and Z holds Al."
    )
    assert why(knowledge, "den") == "The Den is face up: you have seen that for yourself."


@pytest.mark.parametrize("title", ["Box night", "Suspects: the usual", "Rooms: 9"])
def test_a_title_that_opens_like_a_rule_is_still_a_title(title):
    assert logged(f"{title}\nplayers: X, Y, Z") == logged("players: X, Y, Z")


def test_a_clash_names_the_face_up_line():
    with pytest.raises(Unreadable, match="Line 6: This clashes with line 5"):
        logged(f"{SMALL}players: X, Y, Z\nface up: Den\nY has Den")


@pytest.mark.parametrize(
    ("heading", "message"),
    [
        ("box: mastr detective", "Did you mean master detective"),
        ("Box: Mastr Detective", "Did you mean master detective"),
        ("Box: Junior", "No box is called .* put # before it"),
        ("Answers: all who can", 'Write "answers: all".* put # before it'),
        ("box: nonesuch", "No box is called"),
        ("suspects: Al, Bo", 'needs "weapons" and "rooms" too'),
        (SMALL.replace("Al, Bo, ", ""), "2 to 12 cards of a kind, not 1"),
        (SMALL.replace("Den", ", ".join("abcdefghij")), "2 to 12 cards of a kind, not 13"),
        (SMALL.replace("Den", "AXE"), "Two cards are called"),
        (SMALL.replace("Den", "D\x1ben"), "A card cannot be called"),
        ("answers: most", 'Write "answers: all"'),
        ("answer: all", "No player is called"),
        ("face down: lots", "Say how many"),
        ("face down: 17", "too few cards"),
        ("face up: Rope, Rope", "Rope twice"),
        ("sizes: 5, 5, 5", 'Are some cards "face up"'),
    ],
)
def test_a_wrong_opening_line_is_named(heading, message):
    with pytest.raises(Unreadable, match=rf"Line \d: .*{message}"):
        logged(f"{heading}\nplayers: X, Y, Z")
