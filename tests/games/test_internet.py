"""`--internet`, against Debian's miniupnpd, in network namespaces that reach nothing else."""

import signal
import subprocess
import sys

import pytest

from clue_protocol.invite import read_invite
from tests.games.test_pipe import wander
from tests.namespaces import namespaces
from tests.router import PROTOCOLS, SHARED, home_router

# A mapper that checks on the router often, and prints each change.
WATCH = """
import asyncio, pathlib, sys
from clue_server.net.port_mapping import mapper
mapper.CHECK_SECONDS, mapper.ANSWER_SECONDS, told = 0.2, 1, [None]
def report(outcome):
    if (port := getattr(outcome, "port", "down")) != told[0]:
        print(port, flush=True)
    told[0] = port
asyncio.run(mapper.PortMapper("0.0.0.0", 7654, bytes(12), pathlib.Path(sys.argv[1])).run(report))
"""


@pytest.fixture
def router(tmp_path):
    with home_router(tmp_path) as router:
        yield router


def serve(start, computer, *flags):
    """The server and its ready line: on a busy machine, the one after "slow to answer"."""
    server = start("serve", "--internet", "--json", *flags, prefix=computer.prefix)
    while "slow" in (ready := server.next("ready")).get("public_problem", ""):
        pass
    return server, ready


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_an_outsider_plays_a_game_and_the_port_is_shut_afterwards(start, router, protocol):
    router.start(speaks=[protocol])
    server, ready = serve(start, router.home)
    public = read_invite(ready["public_invite"])
    assert public.address == f"{router.address}:7654" and router.forwarded() == [7654]
    assert public.fingerprint == read_invite(ready["invite"]).fingerprint

    ann = start("pipe", public, "--name", "Ann", "--create", prefix=router.outside.prefix)
    assert read_invite(ann.next("seated")["invite"]).address == public.address
    ann.send(type="configure", options={"bot_seconds": 0})
    ann.send(type="add_bot", level="normal")
    ann.send(type="start")
    assert wander(ann)["verdict"] == "fair"

    server.process.terminate()
    assert server.process.wait() == 0 and router.forwarded() == []


def test_a_host_pastes_one_message_and_sees_who_came_in_by_it(start, router):
    router.start()
    ann = start("host", "--name", "Ann", "--no-announce", prefix=router.home.prefix)
    ann.sees("use the command elsewhere")
    assert router.forwarded() == [], "nothing is opened unless it is asked for"
    ann.type("internet")
    line = ann.sees("In a terminal, from anywhere")
    assert "uv tool install" in ann.line() and router.forwarded() == [7654]
    ann.type("invite")
    assert "(not used yet)" in ann.sees("players anywhere")
    start("join", f"{line} See you there!", "--name", "Bob", prefix=router.outside.prefix)
    ann.sees("Bob has come in from the internet")
    ann.type("invite")
    assert "(used by Bob)" in ann.sees("players anywhere")
    ann.type("quit", "no", "yes")
    assert ann.finish() == 0 and router.forwarded() == []


@pytest.mark.parametrize("command", [("serve",), ("host", "--name", "Ann")])
def test_closing_the_window_shuts_the_port(start, router, command):
    router.start()
    host = start(*command, "--internet", "--no-announce", prefix=router.home.prefix)
    host.sees(f"@{router.address}:7654")
    host.process.send_signal(signal.SIGHUP)
    host.process.wait()
    assert router.forwarded() == []


def test_a_host_that_was_killed_gets_the_same_invite_again(start, router):
    router.start(speaks=["PCP"])  # which lets only the maker of a mapping renew it
    server, before = serve(start, router.home)
    server.kill()
    assert serve(start, router.home)[1]["public_invite"] == before["public_invite"]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_port_is_mapped_again_after_the_router_restarts(router, protocol, tmp_path):
    router.start(speaks=[protocol])
    command = [*router.home.prefix, sys.executable, "-c", WATCH, tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as mapper:
        try:
            assert "7654\n" in mapper.stdout
            router.stop()
            assert mapper.stdout.readline() == "down\n"
            router.start(speaks=[protocol])
            assert mapper.stdout.readline() == "7654\n" and router.forwarded() == [7654]
        finally:
            mapper.kill()


def test_carrier_grade_nat_is_named(start, tmp_path):
    with home_router(tmp_path, SHARED) as router:
        router.start()
        ready = serve(start, router.home)[1]
        assert ready["public_invite"] is None and router.forwarded() == []
        assert "carrier-grade NAT" in ready["public_problem"]
        assert "--tunnel" in ready["public_problem"]


def test_a_computer_with_no_gateway_says_so(start):
    with namespaces(1) as [alone]:
        assert "no gateway" in serve(start, alone)[1]["public_problem"]
