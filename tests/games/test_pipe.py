"""`clue serve`, `clue pipe`, `clue bot` and `clue verify`, as scripts use them."""

import hashlib
import json
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from tests.command import LOOPBACK, run
from tests.ports import reserved_port

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
QUICK = {"type": "configure", "options": {"bot_seconds": 0}}


@pytest.fixture
def server(start):
    server = start("serve", *LOOPBACK, "--port", reserved_port(), "--json", "--allow-rigged")
    server.invite = server.next("ready")["invite"]
    return server


def wander(pipe):
    """Answer each prompt idly, until a bot wins."""
    while (message := pipe.next("prompt", "audit"))["type"] == "prompt":
        may = message["may"]
        if "show" in may:
            pipe.send(type="show", card=may["show"][0], prompt=message["id"])
        else:
            pipe.send(type=next(move for move in ("roll", "stay", "end_turn") if move in may))
    return message


def test_a_game_by_pipe_matches_the_schema_and_verifies(server, start, tmp_path):
    assert re.fullmatch(r"clue://[A-Z2-7]{26}@127\.0\.0\.1:\d+", server.invite)
    ann = start("pipe", server.invite, "--name", "Ann", "--create")
    seated = json.loads(ann.line())
    assert seated["type"] == "seated"
    bot = start("bot", seated["invite"], "--bot", "easy")
    bot.sees("Robot 1 is at the table")
    ann.type(json.dumps(QUICK), '{"type": "add_bot", "level": "hard"}', '{"type": "start"}')
    audit = wander(ann)
    assert (audit["ok"], audit["problems"], ann.finish()) == (True, [], 0)
    assert (bot.sees("Fair game"), bot.process.wait()) == (bot.lines[-1].strip(), 0)

    messages = [json.loads(line) for line in ann.lines]
    schema = jsonschema.Draft202012Validator(json.loads(run("schema").stdout))
    first = {message["type"]: message for message in messages}
    for message in first.values():
        schema.validate(message)
    assert not schema.is_valid({"type": "rolled", "seat": 0, "dice": [7, 1]})
    text = ":".join(["clue-envelope", first["ended"]["salt"], *first["ended"]["envelope"]])
    assert hashlib.sha256(text.encode()).hexdigest() == first["started"]["envelope_hash"]

    verified = run("verify", audit["record"])
    assert verified.returncode == 0
    assert audit["code"] in verified.stdout and audit["referee_key"] in verified.stdout
    replayed = run("replay", audit["record"], "--seat", "ann").stdout
    assert "Your hand" in replayed and "Fair game" in replayed
    forged = tmp_path / "forged.jsonl"
    forged.write_text(re.sub(r'"dice":\[.,.\]', '"dice":[6,6]', Path(audit["record"]).read_text()))
    assert (run("verify", forged).returncode, run("verify", tmp_path / "no").returncode) == (1, 2)
    assert "A roll was loaded" in run("verify", forged).stdout


def test_every_line_is_answered_in_order_before_it_ends(server):
    lines = [
        "not json",
        '{"type": "start"}',
        "",
        '{"type": "dance"}',
        '{"type": "chat", "text": "\\ud800"}',
        "[" * 5000,
        "x" * 200_000,
        '{"type": "add_bot", "level": "easy"}',
        '{"type": "start"}',
    ]
    done = run("pipe", server.invite, "--name", "Ann", "--create", input="\r\n".join(lines))
    messages = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(m["code"], m["intent"]) for m in messages if m["type"] == "error"] == [
        ("malformed", None),
        ("bad_options", "start"),
        ("unknown_type", "dance"),
        ("malformed", "chat"),
        ("malformed", None),
        ("too_long", None),
    ]
    assert "hand" in [message["type"] for message in messages] and done.returncode == 0


def test_a_refusal_to_seat_is_an_error_line_and_a_failing_status(server):
    done = run("pipe", f"{server.invite}/WRONG", "--name", "Ann")
    assert (done.returncode, json.loads(done.stdout)["code"]) == (1, "no_such_table")
    assert "No table on this server has that code" in done.stderr


def test_a_game_survives_kill_9_of_its_server_and_of_its_client(server, start):
    ann = start("pipe", server.invite, "--name", "Ann", "--create")
    invite = ann.next("seated")["invite"]
    ann.send(type="rig", rig={"first": 0})
    ann.type(json.dumps(QUICK), *['{"type": "add_bot"}'] * 2, '{"type": "start"}')
    prompt = ann.next("prompt")
    server.kill()
    assert ann.next("link")["connected"] is False
    start("serve", "--bind", "127.0.0.1", "--port", server.invite.rpartition(":")[2])
    assert ann.next("prompt", "started") == prompt
    ann.kill()
    again = start("pipe", invite, "--name", "Ann")
    assert again.next("hand") in map(json.loads, ann.lines)
    assert wander(again)["ok"]


def test_a_port_in_use_and_a_server_that_does_not_answer(server, tmp_path):
    port = server.invite.rpartition(":")[2]
    taken = run("serve", "--bind", "127.0.0.1", "--port", port, "--data", tmp_path / "other")
    assert taken.returncode == 1 and f"Port {port} is in use" in taken.stderr
    server.kill()
    silent = run("join", f"{server.invite}/CODE", "--name", "Ann")
    assert silent.returncode == 1 and f"Nothing answers at 127.0.0.1:{port}" in silent.stderr


@posix_only
def test_sigterm_stops_it_cleanly(server, start):
    ann = start("pipe", server.invite, "--name", "Ann", "--create")
    ann.next("caught_up")
    server.process.send_signal(signal.SIGTERM)
    assert (server.process.wait(), ann.next("link")["connected"]) == (0, False)


@posix_only
def test_at_the_limit_of_open_files_newcomers_are_turned_away_and_games_go_on(start):
    import resource

    server = start(
        "serve",
        *LOOPBACK,
        "--json",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)),
    )
    address = server.next("ready")["invite"]
    ann = start("pipe", address, "--name", "Ann", "--create")
    invite = ann.next("seated")["invite"]
    port = int(address.rpartition(":")[2])
    crowd = [socket.create_connection(("127.0.0.1", port)) for _ in range(10)]
    assert "server is full" in run("pipe", invite, "--name", "Bob").stderr
    crowd += [socket.create_connection(("127.0.0.1", port)) for _ in range(100)]
    ann.type(json.dumps(QUICK), '{"type": "add_bot"}', '{"type": "start"}')
    assert wander(ann)["ok"]
    for one in crowd:
        one.close()


def test_version_completion_and_a_help_that_loads_no_machinery(monkeypatch):
    assert re.fullmatch(r"clue \d+\.\d+\.\d+\n", run("--version").stdout)
    command = [sys.executable, "-X", "importtime", "-m", "clue_client", "--help"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "simulate" in done.stdout
    assert not re.search("asyncio|numpy|msgspec|prompt_toolkit", done.stderr)
    for name, value in {
        "_CLUE_COMPLETE": "bash_complete",
        "COMP_WORDS": "clue ho",
        "COMP_CWORD": "1",
    }.items():
        monkeypatch.setenv(name, value)
    assert run().stdout == "plain,host\n"


@posix_only
@pytest.mark.parametrize("stream", [0, 1, 2])
def test_a_closed_standard_stream(server, stream):
    done = run(
        "pipe", server.invite, "--name", "Ann", "--create", preexec_fn=lambda: os.close(stream)
    )
    assert done.returncode == 0


def test_an_intent_with_a_number_is_answered_with_that_number(server, start):
    ann = start("pipe", server.invite, "--name", "Ann", "--create")
    ann.next("caught_up")
    ann.send(type="chat", text="hello", n=70)
    ann.send(type="chat", text="again")
    ann.send(type="roll", n=3)
    ann.send(type="dance", n=0)
    ann.send(type="leave", n=3)
    answers = [ann.next("chat", "ack", "error") for _ in range(6)]
    assert [(it["type"], it.get("n")) for it in answers] == [
        ("chat", None),
        ("ack", 70),
        ("chat", None),
        ("error", 3),
        ("error", 0),
        ("ack", 3),
    ]
