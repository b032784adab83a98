"""Whole contests: the library's `simulate`, and the flags that steer one."""

import json
import random
import signal
import subprocess
import sys
from collections import Counter

import pytest
from msgspec.structs import force_setattr

from clue_client import Bot, Ended, Started, Turn, simulate
from clue_client.arena.contest import balanced_seatings
from clue_client.bots.copies import own_copy
from clue_protocol.fairness.audit import audit_record
from clue_protocol.fairness.record import read_record
from tests.client.arena import rogues
from tests.client.arena.test_simulate import HERE, SIMULATE, run


def test_the_function_gives_what_the_command_prints():
    state = random.getstate()
    summary = simulate(["normal", "easy"], games=3, seed=0, clue_cards=True)
    assert random.getstate() == state
    assert summary == json.loads(run("normal,easy", "--games", 3, "--clue-cards", "--json").stdout)
    assert [game["game"] for game in summary["results"]] == [0, 1, 2]
    assert [sum(game["winner"] == n for game in summary["results"]) for n in (0, 1)] == summary[
        "wins"
    ]


@pytest.mark.parametrize("size", range(2, 7))
def test_balanced_seatings_favour_no_seat_and_no_neighbour(size):
    seatings = balanced_seatings(size)
    seats = Counter(pair for seating in seatings for pair in enumerate(seating))
    follows = Counter((it[seat - 1], it[seat]) for it in seatings for seat in range(size))
    assert (len(seats), len(follows)) == (size * size, size * (size - 1))
    assert len(set(seats.values())) == len(set(follows.values())) == 1


def test_twins_tie_in_a_balanced_contest(tmp_path):
    summary = simulate("normal,normal,easy", 18, 1, balanced=True, records=tmp_path, rules="speed")
    assert summary["wins"][0] == summary["wins"][1] > 0
    records = [(tmp_path / game["record"]).read_bytes() for game in summary["results"]]
    assert [*Counter(read_record(it)[-1].hands for it in records).values()] == [6, 6, 6]
    assert audit_record(records[0])[0].ok


def test_nothing_that_a_bot_does_to_a_message_reaches_anyone_else(tmp_path):
    class Vandal(Bot):
        def tell(self, message):
            super().tell(own_copy(message))
            if isinstance(message, Started):
                message.tokens.clear(), message.weapons.clear(), message.room_hashes.clear()
                force_setattr(message.options, "rules", "speed")
            if isinstance(message, Turn):
                force_setattr(message, "seat", 5)
            if isinstance(message, Ended):
                message.room_cards.clear(), self.view.passages.clear()
                force_setattr(message.moves[0].intent, "n", 1)

        def answer(self, prompt):
            move = super().answer(own_copy(prompt))
            force_setattr(prompt.may, "roll", False)
            return move

    def records(bot, folder):
        assert not simulate([bot, "normal"], 2, 1, records=folder)["forfeits"]
        return [path.read_bytes() for path in sorted(folder.iterdir())]

    harmless_namesake = type("Vandal", (Bot,), {})
    assert records(harmless_namesake, tmp_path / "a") == records(Vandal, tmp_path / "b")


def test_a_forfeit_names_its_record(tmp_path):
    (forfeit,) = simulate([rogues.Mute, "normal"], 1, 4, records=tmp_path)["forfeits"]
    assert (forfeit["game"], forfeit["record"]) == (0, "game-4-1.jsonl")
    assert (tmp_path / forfeit["record"]).exists()


def test_strict_stops_at_a_forfeit_and_debug_shows_where():
    done = run("rogues:Crasher,rogues:Chatty", "--debug", "--strict", "--json")
    assert (done.returncode, json.loads(done.stdout)["games"]) == (1, 1)
    assert "Traceback" in done.stderr and "in what_to_suggest" in done.stderr


def test_debug_stops_at_a_breakpoint():
    command = [*SIMULATE, "--players", "rogues:Paused,normal", "--debug"]
    done = subprocess.run(
        command, cwd=HERE, input="p 6 * 7\nquit\n", capture_output=True, text=True
    )
    assert "(Pdb) 42" in done.stderr and done.stdout == "No game was finished.\n"


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_ctrl_c_prints_the_results_so_far():
    flags = ["--players", "rogues:Chatty,normal", "--games", "1000000", "--cores", "1", "--json"]
    with subprocess.Popen(
        [*SIMULATE, *flags],
        cwd=HERE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as arena:
        for _ in range(3):
            arena.stderr.readline()
        arena.send_signal(signal.SIGINT)
        summary = json.loads(arena.communicate()[0])
    assert 2 <= summary["games"] == sum(summary["wins"]) == len(summary["results"])


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="a class"):
        simulate([Bot(), "normal"])
    with pytest.raises(ValueError, match="games"):
        simulate("normal,normal", games=0)
