"""A loosely typed line means the same as its plainest form, unless it is in doubt."""

import pytest

from clue_protocol.errors import Unreadable
from tests.client.logbook.reading import read_log


def facts_of(log):
    return [fact[:3] for fact in read_log(log.encode()).facts]


PLAYERS = "players: Ann, Bob, Cat, Dan"
ASKED = "Ann: Plum, Rope, Hall ->"
# Each line as someone typed it, and the same at its plainest.
LOOSELY_TYPED = {
    "Ann: Plum, Rope, Hall? -> Cat shows": f"{ASKED} Cat shows",
    "Ann: Plum, Rope, Hall ? -> nobody": f"{ASKED} nobody",
    "Ann: Plum, Rope, Hall and -> Cat shows": f"{ASKED} Cat shows",
    "Ann accuses Plum, Rope, Hall? -> wrong": "Ann accuses Plum, Rope, Hall -> wrong",
    "Ann accuses Plum, Rope, Hall -> wrong and": "Ann accuses Plum, Rope, Hall -> wrong",
    f"{ASKED} Cat shows a": f"{ASKED} Cat shows",
    f"{ASKED} Cat shows a card, unseen": f"{ASKED} Cat shows",
    f"{ASKED} Cat has one, shows Rope": f"{ASKED} Cat shows Rope",
    f"{ASKED} Cat has Rope, shows it": f"{ASKED} Cat shows Rope",
    f"{ASKED} Cat shows a card, it is the Rope": f"{ASKED} Cat shows Rope",
    f"{ASKED} Cat shows Rope to Ann privately": f"{ASKED} Cat shows Rope",
    f"{ASKED} Cat shows a card to Ann, face down": f"{ASKED} Cat shows",
    f"{ASKED} Cat shows (Bob passed and )": f"{ASKED} Cat shows",
    f"{ASKED} nobody, could show": f"{ASKED} nobody",
    "Bob has Plum and": "Bob has Plum",
    "Bob lacks Plum, Rope, and": "Bob lacks Plum, Rope",
    "Bob showed Plum to Ann and Cat again": "Bob has Plum",
    "Bob showed Plum to the player on his left": "Bob has Plum",
    "envelope has Plum/Rope/Hall": "envelope has Plum, Rope, Hall",
    "hand: Plum, Rope, Hall, Study and": "hand: Plum, Rope, Hall, Study",
}
TITLES = [
    "Face up to it",
    "Face-down cards night",
    "Rooms and suspects, 2024",
    "Weapons of choice, part 2",
    "Suspects: Ann, Bob, Cat",
    "suspects: the usual",
    "rooms: 9",
    "Answer: Plum did it",
]


def test_a_loosely_typed_log_means_the_same_as_a_plain_one():
    typed = [f"{PLAYERS}\n{line}" for line in LOOSELY_TYPED]
    typed += [f"{title}\n{PLAYERS}\nBob has Plum" for title in TITLES]
    plainest = [*LOOSELY_TYPED.values(), *["Bob has Plum"] * len(TITLES)]
    for log, line in zip(typed, plainest, strict=True):
        assert facts_of(log) == facts_of(f"{PLAYERS}\n{line}"), log


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (f"{PLAYERS}\n{ASKED} Cat shows?", "could be a doubt, or a card that you did not see"),
        (f"{PLAYERS}\nAnn: Plum?, Rope, Hall -> Cat shows", "Line 2"),
        (f"{PLAYERS}\n{ASKED} Cat shows Rope to Ann perhaps", "Put # before a remark"),
        (f"{PLAYERS}\n{ASKED} Cat, Ann shows", "Line 2"),
        (f"{PLAYERS}\n{ASKED} Cat, everyone shows", "Line 2"),
        (f"{PLAYERS}\n{ASKED} Cat shows, an shows", "Ann made this suggestion"),
        (f"{PLAYERS}\nBob has Plum or", "Line 2"),
        (f"{PLAYERS}\nBob showed Plum to Ann and Cat showed Rope", "Line 2"),
        ("players: A, B, C\nB: Plum, Rope, Hall -> C shows Rope A", "Line 2"),
        ("players: Di, Al, Ann\nanswers: all\nDi: Plum, Rope, Hall -> Al shows Rope a", "Line 3"),
        (f"box: grandma's\n{PLAYERS}", "If this line is a title, put # before it"),
        (f"Rooms: Hall, Study\n{PLAYERS}", "If this line is a title, put # before it"),
        (f"Face up in the middle, the Library\n{PLAYERS}", "Line 1"),
        (f"Answer: all\n{PLAYERS}", "Line 1"),
    ],
)
def test_words_that_may_mean_something_are_not_passed_over(log, cause):
    with pytest.raises(Unreadable, match=cause):
        read_log(log.encode())
