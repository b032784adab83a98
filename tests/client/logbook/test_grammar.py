import random

import pytest

from clue_client.logbook.grammar.events import read_event
from clue_client.logbook.grammar.lines import tidied
from clue_client.logbook.grammar.reader import read_lines
from clue_protocol.boxes import BOXES
from clue_protocol.errors import Ambiguous, Unreadable
from tests.client.detective.tables import logged
from tests.client.logbook.writer import Writer

PLAYERS = "players: Ann, Bob, Mia, Dan, Mum"
CHARACTERS = "players: Green, Mustard, Plum, White"
TRIPLE = ("plum", "rope", "hall")


def reader(*heading):
    setup = read_lines(heading).setup
    return lambda text: [f[:3] for f in read_event(next(tidied([text])).text, setup).facts]


@pytest.mark.parametrize(
    ("typed", "facts"),
    [
        ("Bob has Plum or Rope", [("answered", 1, ("plum", "rope"))]),
        ("Bob disproved Plum, Rope, Hall", [("answered", 1, TRIPLE)]),
        ("Bob has Miss White", [("has", 1, ("white",))]),
        ("Bob has Dr Plum", [("has", 1, ("plum",))]),
        ("Bob has Mrs. Scarlet", [("has", 1, ("scarlett",))]),
        ("Bob passed on Plum, Rope, Hall", [("passed", 1, TRIPLE)]),
        ("Bob: no suggestion", []),
        ("bob plum rope hall dan", [("passed", 2, TRIPLE), ("answered", 3, TRIPLE)]),
        ("bob pl ro ha mi ro", [("showed", 2, ("rope",))]),
        ("mum white pipe hall i showed hall", [("showed", 0, ("hall",))]),
        ("i showed her the hall", [("has", 0, ("hall",))]),
    ],
)
def test_a_line_that_was_once_misread_or_refused(typed, facts):
    assert reader(PLAYERS)(typed) == facts


@pytest.mark.parametrize(
    ("box", "typed", "plainest"),
    [
        ("classic", "Bob has M. Green", "Bob has Green"),
        ("classic", "Bob has M.Green, C. Mustard", "Bob has Green, Mustard"),
        ("classic", "Bob lacks Re. Green or L. Pipe", "Bob lacks Green, Lead Pipe"),
        ("classic", "Bob: R. Green, Rope, D. Room -> Mia", "Bob: Green, Rope, Dining -> Mia"),
        ("classic", "Bob has mus gre ro", "Bob has Mustard, Green, Rope"),
        ("classic", "Bob has m, Green", "Bob has Mustard, Green"),
        ("classic", "Bob has Rope. Green.", "Bob has Rope, Green"),
        ("classic", "Bob has rev green or Rev. Plum", "Bob has Green or Plum"),
        ("fr", "Bob has C. Moutarde", "Bob has Moutarde"),
    ],
)
def test_a_short_form_names_only_the_cards_that_were_meant(box, typed, plainest):
    read = reader(f"box: {box}", PLAYERS)
    assert read(typed) == read(plainest)


@pytest.mark.parametrize(
    ("box", "typed"),
    [
        ("classic", "Bob has M Green"),
        ("classic", "Bob has M. Plum"),
        ("classic", "Bob has K. Mustard"),
        ("classic", "Bob lacks St. Green"),
        ("classic", "Bob has M. Gre"),
        ("classic", "Bob has Din Ro"),
        ("classic", "Bob disproved rev plum hall"),
        ("de", "Bob has Baronin Weiß"),
    ],
)
def test_words_that_could_be_one_card_or_two_are_refused(box, typed):
    with pytest.raises(Ambiguous, match="could be one card or two"):
        reader(f"box: {box}", PLAYERS)(typed)


@pytest.mark.parametrize(
    "typed", ["Plum: C. Mustard, Rope -> nobody", "Plum: Green, Rope, Hall -> M. Green"]
)
def test_an_initial_is_no_room_and_no_player(typed):
    with pytest.raises(Unreadable):
        reader(CHARACTERS)(typed)


def test_a_hand_size_is_said_in_passing():
    knowledge = logged(f"{PLAYERS}\nmum has 4 cards\nBob has three cards")
    assert {(split[1], split[4]) for split in knowledge.splits} == {(3, 4)}
    assert len(knowledge.splits) == 3


@pytest.mark.parametrize("answers", ["first", "all"])
def test_players_named_after_cards_give_two_answers(answers):
    read = reader(CHARACTERS, f"answers: {answers}")
    facts = read("Green: Plum, Rope, Hall -> Mustard shows, Plum shows")
    assert facts[-2:] == [("answered", 1, TRIPLE), ("answered", 2, TRIPLE)]


def test_with_no_colon_a_words_place_says_whether_it_is_a_player():
    assert reader(CHARACTERS)("green plum rope hall mustard plum") == [("showed", 1, ("plum",))]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Bob has Spa", 'No card is called "Spa" in this box'),
        ("Bob has Plum?", "only what is certain"),
        ("Bob: Plum, Rope, Hall -> Dan shows Rope?", "only what is certain"),
        ("Bob: Plum, Rope, Hall -> Dan shows?", "only what is certain"),
        ("Bob has Plumb", "Did you mean Plum"),
        ("Bob: peacok, rope, hall -> Dan", "Did you mean Peacock"),
        ("Bob has dinning room", '"dinning room". Did you mean Dining Room'),
        ("Bob has Plum and Rope or Hall", 'mixes "and" with "or"'),
        ("Bob has Plum, not Rope", 'No card is called "not"'),
        ("Bob has Plum so Rope", 'No card is called "so"'),
        ("Bob has !Plum", "Name the card"),
        ("Bob showed Rope to Ann, Dan showed Hall", "cannot be read here"),
        ("Bob: Plum, Rope, Hall -> Dan shows Plum or Rope", '"or'),
        ("Bob: Plum, Rope, Hall -> Mia shows Rope, Dan shows Rope", "the same card"),
        ("Bob: Plum, Rope, Hall, Dan -> Plum", "before the arrow"),
        ("nobody disproved Plum, Rope, Hall", "Say who suggested"),
        ("envelope has Plum or Green", "Say for certain"),
        ("Bob has 5 cards", "Bob holds 3 or 4 cards, and not 5"),
        ("hand: Plum, Rope or Hall", 'with no "or"'),
    ],
)
def test_a_line_that_must_not_be_guessed_at(typed, message):
    with pytest.raises(Unreadable, match=f"Line 2: .*{message}"):
        logged(f"{PLAYERS}\n{typed}")


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("Green has Plum/Rope", ["holds the Plum card and", "at least one of the Plum card and"]),
        ("Green: Plum, Rope, Hall -> Mustard, Plum", ["Mustard showed Plum", "Plum showed a card"]),
    ],
)
def test_a_line_with_two_readings_is_refused_with_both(typed, readings):
    with pytest.raises(Ambiguous) as refused:
        reader(CHARACTERS, "answers: all")(typed)
    assert all(reading in str(refused.value) for reading in readings)


@pytest.mark.parametrize("box", BOXES)
@pytest.mark.parametrize("answers", ["first", "all"])
def test_random_facts_in_every_form_are_read_back(box, answers):
    names = ["Ann", "Zoë O’Hara", "Player 3", "Jo", "Mary-Jane"]
    writer = Writer(random.Random(box), names, box, answers == "all")
    read = reader(f"box: {box}", f"answers: {answers}", f"players: {', '.join(names)}")
    for _ in range(150):
        text, facts = writer.line()
        assert read(text) == facts, text


@pytest.mark.parametrize("answers", ["first", "all"])
@pytest.mark.parametrize("names", ["Green, Mustard, Plum, White", "A, B, C, D", "Ro, Hal, Di, Can"])
def test_where_names_are_like_cards_a_line_is_read_rightly_or_refused(names, answers):
    writer = Writer(random.Random(names), names.split(", "), everyone_answers=answers == "all")
    read, refused = reader(f"answers: {answers}", f"players: {names}"), 0
    for _ in range(300):
        text, facts = writer.line()
        try:
            assert read(text) == facts, text
        except Ambiguous:
            refused += 1
    assert refused < 30
