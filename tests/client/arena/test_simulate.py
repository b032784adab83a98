"""The command itself, with its workers."""

import json
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from clue_protocol.fairness.audit import audit_record

SIMULATE = [sys.executable, "-c", "from clue_client.cli import main; main()", "simulate"]
HERE = Path(__file__).parent


def run(players, *flags):
    command = [*SIMULATE, "--players", players, "--seed", "0", *map(str, flags)]
    return subprocess.run(command, cwd=HERE, capture_output=True, text=True)


def test_the_same_seed_gives_the_same_signed_records_on_any_number_of_cores(tmp_path):
    def played(cores):
        folder = tmp_path / str(cores)
        flags = ["--games", 6, "--cores", cores, "--records", folder, "--option", "teams=true"]
        summary = json.loads(run("easy,normal", "--json", *flags).stdout)
        return summary, [path.read_bytes() for path in sorted(folder.iterdir())]

    summary, records = played(1)
    assert played(3) == (summary, records)
    assert summary["games"] == sum(summary["wins"]) == len(set(records)) == 6
    assert summary["wrong_accusations"] == [0, 0]
    assert all(audit_record(record)[0].ok for record in records)


def test_bots_that_hang_die_or_print_spoil_nothing():
    players = "rogues:Spinner,rogues:Vanisher,rogues:Chatterbox"
    done = run(players, "--games", 3, "--move-seconds", 1, "--json")
    summary = json.loads(done.stdout)
    assert sum(summary["wins"]) == 3
    assert [(forfeit["player"], forfeit["reason"]) for forfeit in summary["forfeits"]] == [
        (0, "It took more than 1 s."),
        (1, "It ended its process."),
    ]
    assert "good game" in done.stderr


def test_a_bot_that_cannot_be_loaded_stops_the_run_with_one_sentence():
    done = run("normal,rogues:Absent")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == '"rogues" has no class "Absent".\n'


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_no_process_outlives_the_arena(stop):
    stubborn = "__import__('signal').pause()"
    players = f"exec:{shlex.join([sys.executable, '-c', stubborn])},rogues:Sleeper"
    command = [*SIMULATE, "--players", players, "--seed", "0", "--cores", "1"]
    with subprocess.Popen(
        [*command, "--move-seconds", "60"],
        cwd=HERE,
        stderr=subprocess.PIPE,
        # A test run in the background would hand down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as arena:
        worker = psutil.Process(int(arena.stderr.readline()))
        family = [worker, *worker.children()]
        try:
            assert len(family) == 2
            arena.send_signal(getattr(signal, stop))
            # Each of them holds the pipe, so it ends only when they all have.
            assert b"Traceback" not in arena.communicate(timeout=30)[1]
        finally:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
