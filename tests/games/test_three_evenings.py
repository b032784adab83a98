"""A family plays on three evenings through the installed command, and stops it all in between."""

import json
import os
import re
import subprocess
import sys

import pytest

from clue_protocol.cards import CARDS, label
from tests.command import CLUE, LOOPBACK, Running, run
from tests.ports import reserved_port

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs pseudo-terminals")


class Person(Running):
    """The command in line mode on a terminal, so that it asks what it would ask a person."""

    def __init__(self, home, *arguments):
        import tty

        ours, theirs = os.openpty()
        tty.setraw(theirs)
        self.process = subprocess.Popen(
            [CLUE, *map(str, arguments), "--text"],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env={**os.environ, "CLUE_HOME": str(home), "TERM": "dumb"},
        )
        os.close(theirs)
        self.process.stdout = open(ours, encoding="utf-8")  # noqa: SIM115
        self.process.stdin = open(os.dup(ours), "w", encoding="utf-8")  # noqa: SIM115
        self.lines = []

    def answers(self, question, answer):
        asked = self.sees(question)
        self.type(answer)
        return asked

    def quits(self, *answers):
        self.type("quit", *answers)
        assert self.process.wait() == 0


@pytest.fixture
def family(tmp_path):
    """Starts the command on a device, by the device's name. `family.stop()` kills what is left."""
    running = []

    def on(device, *arguments):
        running.append(Person(tmp_path / device, *arguments))
        return running[-1]

    def stop():
        while running:
            person = running.pop()
            person.kill()
            person.process.stdout.close()
            person.process.stdin.close()

    on.stop = stop
    yield on
    stop()


def deal(players):
    """The envelope, which is what nobody holds."""
    players["Mum"].type("start")
    held = ", ".join(person.sees("Your hand:") for person in players.values())
    return " ".join(card for card in CARDS if not re.search(rf"[:,] {label(card)}\b", held))


def take_turn(players, envelope, winner=None):
    """Suggests the answer, and accuses if it is the winner's turn. Returns whose turn it was."""
    turn = players["Mum"].sees(" turn (")
    name = next((name for name in players if turn.startswith(name)), "Mum")
    players[name].type(f"suggest {envelope}")
    players[name].type(*((f"accuse {envelope}", "yes") if name == winner else ("end",)))
    return name


def play(players, envelope, winner):
    while take_turn(players, envelope, winner) != winner:
        pass
    for person in players.values():
        assert person.sees("Fair game", "NOT FAIR", "Not verified").startswith("Fair game")
        assert not [line for line in person.lines if line.startswith("Warning")]


def host_again(family, score, invite):
    mum = family("mum", "host", *LOOPBACK)
    assert score in mum.answers("Your table from ", "yes")
    assert "speed rules" in mum.sees("Options:")
    assert mum.sees("clue join").split()[-1] == invite
    return mum


def rejoin(family, device):
    person = family(device)
    person.answers("1. Rejoin Mum's table", "")
    person.sees("will start the game")
    return person


def test_three_evenings(family, tmp_path):
    # The first evening ends in good order.
    address = (*LOOPBACK, "--port", reserved_port())
    mum = family("mum", "host", "--name", "Mum", "--rules", "speed", *address)
    invite = mum.sees("clue join").split()[-1]
    mia, dad = (family(name.lower(), "join", invite, "--name", name) for name in ("Mia", "Dad"))
    mia.answers("will start the game", "pick plum")
    dad.sees("will start the game")
    mum.sees("Mia picked")
    players = {"Mum": mum, "Mia": mia, "Dad": dad}
    play(players, deal(players), "Mia")
    mia.quits()
    mum.quits("no", "yes")
    dad.sees("Mum has closed the table")
    dad.quits()

    # On the second, Mia changes device in mid-game, and Gran comes late.
    mum = host_again(family, "Wins: Mia 1. Go on with it?", invite)
    mia, dad = rejoin(family, "mia"), rejoin(family, "dad")
    assert any("Mia [1 win] as Professor Plum (you)" in line for line in mia.lines)
    players = {"Mum": mum, "Mia": mia, "Dad": dad}
    envelope = deal(players)
    while take_turn(players, envelope) != "Mia":
        pass
    mia.sees("Nobody could answer")
    mia.type("mark rope dad maybe", "transfer")
    link = mia.sees("clue join").split()[-1]
    mia.type("say moving")
    dad.sees("<Mia> moving")  # so the code has reached the server
    players["Mia"] = phone = family("phone", "join", link)
    phone.sees("You are Mia")
    mia.sees("Mia's seat has moved to another device")
    assert mia.process.wait() == 1
    gran = family("gran", "join", invite, "--name", "Gran")
    gran.answers("This table's game has started. Watch for now?", "")
    dad.sees("Gran is watching, and would like to play")
    play(players, envelope, "Mia")
    gran.sees("Fair game")
    assert '"card":"rope"' in next((tmp_path / "phone/seats").glob("*.jsonl")).read_text("utf-8")

    mum.type("rematch")
    players["Gran"] = gran
    play(players, deal(players), "Gran")
    family.stop()  # a power cut

    # On the third, Dad's computer is dead.
    mum = host_again(family, "Wins: Mia 2, Gran 1. Go on with it?", invite)
    dad = family("spare", "join", invite, "--name", "Dad")
    dad.answers("Is that you, on another device?", "yes")
    dad.answers("ask the table's owner", "")
    number = re.search(r"\d{4}", dad.sees("Waiting for the table's owner"))[0]
    mum.answers(f"allow {number}", f"allow {number}")
    dad.sees("will start the game")
    players = {
        "Mum": mum,
        "Dad": dad,
        "Mia": rejoin(family, "phone"),
        "Gran": rejoin(family, "gran"),
    }
    play(players, deal(players), "Mia")
    family.stop()

    told = json.loads(
        run("games", "--json", env={**os.environ, "CLUE_HOME": str(tmp_path / "mum")}).stdout
    )
    assert [game["winner"] for game in told["games"]] == ["Mia", "Gran", "Mia", "Mia"]
    assert [(it["name"], it["won"], it["played"]) for it in told["standings"]][:2] == [
        ("Mia", 3, 4),
        ("Gran", 1, 2),
    ]
