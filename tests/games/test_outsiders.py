"""Nobody from outside can open a table on the computer of someone who ran `clue host`."""

import os
import re

import pytest

from clue_protocol.invite import read_invite
from tests.command import LOOPBACK
from tests.namespaces import namespaces
from tests.router import home_router
from tests.tunnel import StandInTunnel

HOST = ("host", "--name", "Ann", "--no-announce")
REFUSED = "nobody outside its network can open a table"


@pytest.fixture
def opens_a_table(start):
    """Whether someone can open a table on the server that an invite leads to."""

    def opens_a_table(invite, **where):
        opener = start("pipe", invite.to(""), "--name", "Eve", "--create", **where)
        return REFUSED not in opener.sees('"seated"', REFUSED)

    return opens_a_table


def invite_in(host, text):
    return read_invite(re.search(r"(clue|wss)://\S+", host.sees(text))[0])


def test_through_the_router_a_guest_joins_and_opens_no_table(start, opens_a_table, tmp_path):
    with home_router(tmp_path) as router:
        router.start()
        ann = start(*HOST, "--internet", prefix=router.home.prefix)
        invite = invite_in(ann, f"@{router.address}:7654")
        assert not opens_a_table(invite, prefix=router.outside.prefix)
        start("pipe", invite, "--name", "Bob", prefix=router.outside.prefix).next("seated")


def test_through_a_tunnel_not_even_the_password_opens_a_table(
    start, opens_a_table, tmp_path, monkeypatch
):
    tunnel = StandInTunnel(tmp_path, monkeypatch)
    monkeypatch.setenv("CLUE_PASSWORD", "sesame")
    ann = start(*HOST, *LOOPBACK, "--tunnel", tunnel.command, "--browser-port", "0")
    at_home = invite_in(ann, "clue://")
    invite = invite_in(ann, "wss://")
    assert not opens_a_table(invite)
    start("pipe", invite, "--name", "Bob").next("seated")

    assert opens_a_table(at_home)
    guess = {**os.environ, "CLUE_PASSWORD": "open"}
    start("pipe", at_home.to(""), "--name", "Eve", "--create", env=guess).sees("takes its password")


def test_a_port_that_is_forwarded_by_hand_opens_no_table(start, opens_a_table):
    """What `ssh -R` brings in comes from 127.0.0.1, like the host."""
    ann = start(*HOST, *LOOPBACK, "--public-address", "example.org")
    assert not opens_a_table(invite_in(ann, "@127.0.0.1"))


def test_a_neighbour_opens_a_table_unless_its_address_is_the_routers(start, opens_a_table):
    with namespaces(2) as (home, other):
        home.connect("lan", "10.77.0.1", other, "10.77.0.2")
        invite = invite_in(start(*HOST, prefix=home.prefix), "clue://")
        assert opens_a_table(invite, prefix=other.prefix)
        home.ip("route add default via 10.77.0.2")
        assert not opens_a_table(invite, prefix=other.prefix)
