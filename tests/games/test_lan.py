"""Discovery between two network namespaces, joined to each other and to nothing else."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from clue_protocol.invite import read_invite
from tests.games.test_line_mode import follow_hints
from tests.namespaces import namespaces

HOST, GUEST, NEW_HOST = "10.77.0.1", "10.77.0.2", "10.77.0.9"
FIRST_ANNOUNCEMENT = """
import json, queue, zeroconf
from clue_protocol.listing import SERVICE
names = queue.Queue()
with zeroconf.Zeroconf() as lan:
    zeroconf.ServiceBrowser(lan, SERVICE, [lambda name, **_: names.put(name)])
    service = lan.get_service_info(SERVICE, names.get(), timeout=60_000)
print(json.dumps([service.name, service.decoded_properties]))
"""


@pytest.fixture
def computers():
    """How to run a command on each of the two."""
    with namespaces(2) as (host, guest):
        host.connect("lan", HOST, guest, GUEST)
        env = {key: value for key, value in os.environ.items() if key != "CLUE_NO_DISCOVERY"}
        yield [{"prefix": computer.prefix, "env": env} for computer in (host, guest)]


def test_a_table_is_found_and_played_with_no_address_typed(start, computers, tmp_path):
    here, there = computers
    there["env"] = {**there["env"], "CLUE_HOME": str(tmp_path / "bob")}
    quiet = start("host", "--name", "Quiet", "--port", "7655", "--no-announce", **here)
    quiet.sees("clue join")
    server = start("serve", "--port", "7656", "--json", **here)
    unasked = start("host", "--on", server.next("ready")["invite"], "--name", "Shy", **here)
    unasked.sees("clue join")
    flags = ("--rules", "speed", "--help-level", "full", "--bot-seconds", "0")
    ann = start("host", "--name", "Ann", *flags, **here)
    assert "on this network" in ann.sees("Invite for") and f"@{HOST}:7654/" in ann.line()

    bob = start("join", "--name", "Bob", "--help-level", "full", **there)
    listed = look(bob, "Ann's table")
    assert f"1. Ann's table at {HOST}:7654: 1 of 6 seats, speed rules" in listed
    assert "Quiet" not in listed and "Shy" not in listed
    unasked.type("announce")
    look(bob, "Shy's table")

    bob.type(next(line[0] for line in reversed(bob.lines) if "Ann's table" in line))
    number = bob.sees("Waiting for the table's owner")[-5:-1]
    ann.sees(f"allow {number}")
    ann.type(f"allow {number}")
    ann.sees("Bob has joined")
    ann.type("bot", "start")
    with ThreadPoolExecutor(2) as players:
        assert all("Fair game" in screen for screen in players.map(follow_hints, (ann, bob)))


def test_an_announcement_holds_nothing_that_is_made_from_the_code(start, computers):
    here, there = computers
    ann = start("host", "--name", "Ann", **here)
    code = read_invite(ann.sees("clue join").split()[-1]).code
    name, first = first_announcement(there)
    assert first["host"] == "Ann" and code not in f"{name} {first}".upper()

    ann.kill()
    ann = start("host", **here)
    ann.type("yes")
    assert code in ann.sees("clue join")
    new_name, second = first_announcement(there)
    assert first.pop("id") != second.pop("id") and name != new_name and first == second


def test_the_list_asks_nothing_about_someone_who_has_sat_at_the_table(start, computers, tmp_path):
    here, there = computers
    there["env"] = {**there["env"], "CLUE_HOME": str(tmp_path / "bob")}
    ann = start("host", "--name", "Ann", **here)
    bob = start("join", ann.sees("clue join").split()[-1], "--name", "Bob", **there)
    bob.sees("Ann will start the game")
    ann.kill()
    bob.kill()
    change_address(here)

    start("host", **here).type("yes")
    bob = start("join", "--name", "Bob", **there)
    look(bob, "Ann's table")
    bob.type("1")
    assert "will start" in bob.sees("Ann will start the game", "Waiting for the table's owner")


def first_announcement(computer):
    command = [*computer["prefix"], sys.executable, "-c", FIRST_ANNOUNCEMENT]
    return json.loads(subprocess.check_output(command))


def look(terminal, wanted):
    """The list of tables, once it has this in it."""
    while True:
        terminal.type("")
        at = len(terminal.lines)
        terminal.sees("look again")
        if wanted in (listed := "".join(terminal.lines[at:])):
            return listed


def test_a_private_address_out_of_reach_is_named_as_the_cause(start, computers):
    guest = start("join", f"clue://{'A' * 26}@{HOST}:7654/CODE", "--name", "Bob", **computers[1])
    assert "That is a private address" in guest.sees("Nothing answers")


def test_an_old_invite_finds_a_host_whose_address_has_changed(start, computers):
    here, there = computers
    ann = start("host", "--name", "Ann", **here)
    invite = ann.sees("clue join").split()[-1]
    ann.kill()
    change_address(here)

    ann = start("host", **here)
    ann.type("yes")
    assert ann.sees("clue join").split()[-1] == invite.replace(HOST, NEW_HOST)
    start("join", invite, "--name", "Bob", **there).sees("Ann will start the game")


def test_a_locked_table_is_found_by_its_guest_and_announces_no_code(start, computers):
    here, there = computers
    ann = start("host", "--name", "Ann", **here)
    invite = ann.sees("clue join").split()[-1]
    bob = start("join", invite, "--name", "Bob", **there)
    ann.sees("Bob has joined")
    ann.type("lock")
    bob.sees("The table is locked")
    ann.kill()
    bob.kill()
    change_address(here)

    ann = start("host", **here)
    ann.type("yes")
    ann.sees("clue join")
    start("join", invite, "--name", "Bob", **there).sees("Ann will start the game")

    name, properties = first_announcement(there)
    assert properties == {"fingerprint": read_invite(invite).fingerprint}
    assert read_invite(invite).code not in name.upper()


def change_address(host):
    for change in (f"delete {HOST}/24", f"add {NEW_HOST}/24"):
        subprocess.run(
            [*host["prefix"], "ip", "address", *change.split(), "dev", "lan"], check=True
        )
