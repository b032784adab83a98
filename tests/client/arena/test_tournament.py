"""`clue tournament`, run as a teacher runs it."""

import csv
import json
import os
import re
import shlex
import signal
import subprocess
import sys
from collections import Counter
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from clue_client.arena.contest import Forfeit
from clue_client.arena.tournament.entrants import LOG_BYTES, find_entrants, keeping_logs
from clue_client.arena.tournament.ranking import PlayedGame, Ranking
from clue_client.arena.tournament.schedule import schedule
from clue_client.bots import load_bot
from clue_protocol.errors import Unreadable
from tests.command import CLUE, ROOT, run

BOT = "from clue_client import Bot, Started\nimport os, sys\nclass Mine(Bot):\n"
PLAIN = BOT + "    pass\n"


def folder_of(path, **bots):
    path.mkdir(exist_ok=True)
    for name, source in bots.items():
        (path / f"{name}.py").write_text(source)
    return path


def tournament(*arguments):
    done = run("tournament", "--json", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_manuals_example(tmp_path):
    manual = (ROOT / "docs/programmers/bots.md").read_text("utf-8")
    _, folder, *rest = shlex.split(re.search(r"^\$ clue (.*)", manual, re.M)[1])
    flags = (*rest, "--logs=logs", "--cores=1", "--seed=4")
    done = run("tournament", ROOT / folder, *flags, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "crashing was dropped. It forfeited 3 games in a row. It raised IndexE" in done.stdout
    assert "hanging was dropped. It forfeited 3 games in a row. It took more than" in done.stdout
    assert (
        "Started(" in (tmp_path / "logs/chatty.log").read_text() and "Started(" not in done.stdout
    )
    assert "crashing.py" in (tmp_path / "logs/crashing.log").read_text()
    with open(tmp_path / "ranking.csv", encoding="utf-8-sig") as file:
        rows = {row["name"]: row for row in csv.DictReader(file) if not row["dropped"]}
    assert {name: row["games"] for name, row in rows.items()} == dict.fromkeys(
        ("careful", "chatty", "normal"), "12"
    )
    assert sum(int(row["wins"]) for row in rows.values()) == 12


def test_a_seed_repeats_on_any_cores_and_no_deal_comes_twice(tmp_path):
    notes_deals = (
        "    def observe(self, m):\n        if isinstance(m, Started): print(m.envelope_hash)\n"
    )
    quits = "    def what_to_suggest(self, rooms): os._exit(1)\n"
    bots = folder_of(tmp_path / "bots", ann=BOT + notes_deals, bob=BOT + quits, cat="def (")
    flags = [bots, "normal", "--games=6", "--seats=2", "--seed=7"]
    runs = [
        tournament(*flags, f"--cores={n}", f"--logs={tmp_path}", f"--records={tmp_path / str(n)}")
        for n in (1, 2)
    ]
    assert runs[0] == runs[1]
    dropped = {it["name"]: it["reason"] for it in runs[0]["dropped"]}
    assert "ended its process" in dropped["bob"] and "SyntaxError" in dropped["cat"]
    assert [sorted(game["seating"]) for game in runs[0]["results"]] == [["ann", "normal"]] * 6
    deals = (tmp_path / "ann.log").read_text().split()
    assert len(set(deals)) == len(deals) > 6
    assert run("verify", tmp_path / "1" / runs[0]["results"][-1]["record"]).returncode == 0


def test_a_bots_process_holds_no_secret_and_can_be_sandboxed_and_limited(tmp_path):
    spy = BOT + (
        "    def what_to_suggest(self, rooms):\n"
        "        import gc\n"
        "        print({type(it).__name__ for it in gc.get_objects()}, sys.orig_argv, os.environ)\n"
        "        raise SystemExit\n"
    )
    hog = BOT + "    def sit(self, seed): super().sit(seed); self.all = bytearray(400 << 20)\n"
    bots, seed = folder_of(tmp_path / "bots", spy=spy, hog=hog), "31415926535897932384626"
    sandbox = ["--sandbox=env IN_SANDBOX=yes"] if sys.platform == "linux" else []
    flags = ["--games=1", f"--seed={seed}", f"--logs={tmp_path}", "--memory-mb=300", *sandbox]
    [game] = tournament(bots, "normal", *flags)["results"]
    seen = (tmp_path / "spy.log").read_text()
    assert "'View'" in seen and not re.search(f"'Setup'|'GameState'|'Tournament'|{seed}", seen)
    if sys.platform == "linux":
        assert "IN_SANDBOX" in seen
        assert any(it["name"] == "hog" and "MemoryError" in it["reason"] for it in game["forfeits"])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_keeps_the_results_so_far_and_ends_every_bot(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    tells = BOT + (
        "    games = 0\n"
        "    def sit(self, seed):\n"
        "        super().sit(seed)\n"
        "        Mine.games += 1\n"
        f"        if Mine.games == 4: Mine.pipe = open({str(pipe)!r}, 'w')\n"
    )
    bots, saved = folder_of(tmp_path / "bots", ann=tells), tmp_path / "saved.csv"
    flags = ["--games=2000", "--cores=1", "--json", f"--csv={saved}", f"--logs={tmp_path}"]
    process = subprocess.Popen(
        [CLUE, "tournament", bots, "easy", *flags],
        stdout=subprocess.PIPE,
        # A test run in the background would hand down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with open(pipe) as held_by_the_bot:
        process.send_signal(signal.SIGINT)
        summary = json.loads(process.communicate()[0])
        assert held_by_the_bot.read() == ""
    assert process.returncode == 1 and not summary["finished"]
    assert 2 <= summary["ranking"][0]["games"] < 2000 and "ann" in saved.read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["normal"], "takes 2 to 100 bots, not 1"),
        (["normal", "easy", "--seats=3"], "2 bots cannot fill 3 seats"),
        (["normal", "easy", "--csv=nowhere/r.csv"], "There is no folder nowhere"),
        (["normal", "."], "has no .py file"),
    ],
)
def test_a_mistake_is_named_before_any_game(tmp_path, arguments, cause):
    done = run("tournament", *arguments, cwd=tmp_path)
    assert done.returncode == 2 and cause in done.stderr


@pytest.mark.parametrize(
    ("bots", "seats", "games", "slack"), [(4, 4, 24, 0), (5, 2, 8, 0), (10, 4, 24, 2), (9, 6, 9, 2)]
)
def test_a_schedule_is_balanced(bots, seats, games, slack):
    seatings, everyone = schedule(range(bots), seats, games, [], Random(1)), range(bots)
    pairs = [*permutations(everyone, 2)]

    def spread(found, among):
        counts = [Counter(found)[key] for key in among]
        return max(counts) - min(counts)

    played = Counter(player for seating in seatings for player in seating)
    assert {played[player] for player in everyone} <= {games, games + 1}
    assert spread([pair for it in seatings for pair in permutations(it, 2)], pairs) <= slack
    assert spread([(it[s - 1], it[s]) for it in seatings for s in range(seats)], pairs) <= slack + 1
    places = [(seat, player) for seat in range(seats) for player in everyone]
    assert spread([place for it in seatings for place in enumerate(it)], places) <= 2


def forfeited(by=None):
    return PlayedGame((0, 1), 0, (Forfeit(0, 0, by, "It hung."),) if by else (), None)


def test_only_three_forfeits_in_a_row_drop_a_bot_and_its_games_go_with_it():
    ranking = Ranking(["ann", "bob", "cat"])
    ranking.add(others := PlayedGame((0, 2), 2, (), None))
    assert not any(ranking.add(forfeited(by)) for by in (1, 1, None, 1, 1))
    assert ranking.add(forfeited(1))
    assert (ranking.games, ranking.players) == ([others], [0, 2])


def test_places_that_the_games_cannot_tell_apart_are_ranges_and_names_stay_text():
    ranking = Ranking(["=SUM(A1)", "007", "cat"])
    for winner in [0] * 48 + [1] * 47 + [2] * 5:
        ranking.add(PlayedGame((0, 1, 2), winner, (), None))
    assert [line.split()[1] for line in ranking.table()[1:4]] == ["1-2", "1-2", "3"]
    names = [row["name"] for row in csv.DictReader(ranking.csv().splitlines())]
    assert names == ["'=SUM(A1)", "'007", "cat"]


def test_each_bot_has_its_own_name_and_a_log_that_is_cut_and_harmless(tmp_path):
    given = ["normal", "normal", "a/Ann.py", "b/ann.py", "normal 1.py", "../up"]
    entrants = find_entrants(given, tmp_path)
    assert len({it.name.lower() for it in entrants}) == len(given)
    assert {it.log.parent for it in entrants} == {tmp_path}
    with keeping_logs(entrants):
        entrants[0].log.write_bytes(b"\x1b[2Jchatter\n" * LOG_BYTES)
    log = entrants[0].log.read_bytes()
    assert len(log) <= LOG_BYTES and b"\x1b" not in log and log.endswith(b"at 1 MB.]\n")


def test_a_file_with_one_bot_needs_no_class_named(tmp_path):
    bots = folder_of(
        tmp_path,
        one=PLAIN + "class Better(Mine): pass\n",
        none="from clue_client import Bot\n",
        two=PLAIN + "class Other(Bot): pass\n",
    )
    assert load_bot(str(bots / "one.py")).__name__ == "Better"
    for name, cause in [("none", "no class that extends"), ("two", "Mine and Other")]:
        with pytest.raises(Unreadable, match=cause):
            load_bot(str(Path(bots, f"{name}.py")))
