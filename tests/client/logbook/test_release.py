"""What release 7695c58 read rightly is still read, and what it would misread it refuses."""

import json
import random
import subprocess
import sys

import pytest

from clue_client.logbook import read_log
from clue_protocol.errors import Unreadable
from tests.client.logbook.writer import Writer
from tests.command import ROOT

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]
TABLES = [
    "Ann, Bob, Cat, Dan",
    "Zoë O’Hara, José, Mary-Jane",
    "Green, Mustard, Plum, White",
    "Col. Mustard, Mrs Peacock, Miss Scarlett",
    "A, B, C, D, E, F",
    "Box, Answers, Al and Bo, Jo and Di",
    "1, 2, 3",
]
READ = """
import json, sys
from clue_client.detective.log.reader import read_log
from clue_protocol.errors import Unreadable
def facts(data):
    try:
        return [fact[:3] for fact in read_log(bytes.fromhex(data)).facts]
    except Unreadable as error:
        return str(error)
json.dump([*map(facts, json.load(sys.stdin))], sys.stdout)
"""


def read_by(release, logs):
    """Each log's facts, or why it was refused."""
    done = subprocess.run(
        [sys.executable, "-P", "-c", READ],
        input=json.dumps([log.hex() for log in logs]).encode(),
        env=release.env(),
        capture_output=True,
        check=True,
    )
    return json.loads(done.stdout)


def today(log):
    try:
        return [fact[:3] for fact in read_log(log).facts]
    except Unreadable as error:
        return str(error)


def test_what_the_release_read_rightly_is_still_read(release):
    chance, logs, meant = random.Random(0), [], []
    for names in TABLES * 40:
        text, facts = Writer(chance, names.split(", "), old=True).line()
        log = f"Friday night\r\nplayers: {names}\r\n{text.replace('→', '->')}\r\n"
        logs.append(log.encode(chance.choice(ENCODINGS)))
        meant.append(facts)
    old = read_by(release, logs)
    right = [
        (log, facts)
        for log, facts, read in zip(logs, meant, old, strict=True)
        if read == json.loads(json.dumps(facts))
    ]
    assert len(right) > 0.7 * len(logs)
    assert [(log, today(log)) for log, facts in right if today(log) != facts] == []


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


def test_a_loosely_typed_log_means_what_it_did(release):
    typed = [f"{PLAYERS}\n{line}" for line in LOOSELY_TYPED]
    typed += [f"{title}\n{PLAYERS}\nBob has Plum" for title in TITLES]
    plainest = [*LOOSELY_TYPED.values(), *["Bob has Plum"] * len(TITLES)]
    logs = [log.encode() for log in typed]
    for log, line, old in zip(logs, plainest, read_by(release, logs), strict=True):
        meant = today(f"{PLAYERS}\n{line}".encode())
        assert today(log) == meant, log
        assert old == json.loads(json.dumps(meant)), log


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


def test_the_release_refuses_a_log_of_version_2(release):
    (refusal,) = read_by(release, [(ROOT / "tests/stored/v2/notes.txt").read_bytes()])
    assert "This log is of version 2" in refusal
