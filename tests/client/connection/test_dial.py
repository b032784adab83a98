import errno
import socket
import sys
from dataclasses import replace

import pytest

from clue_client import Unreachable
from clue_client.connection.dial import _explain, dial
from clue_protocol.invite import Invite
from clue_server.net import listener
from tests.client.connection.impostor import impostor


async def test_another_key_is_refused_before_the_code_is_sent(tmp_path):
    requests = []
    async with impostor(tmp_path, process_request=lambda _, r: requests.append(r)) as invite:
        with pytest.raises(Unreachable, match="another key"):
            await dial(replace(invite, fingerprint="A" * 26))
        assert requests == []
        await (await dial(invite)).close()
        assert [request.path for request in requests] == ["/CODE"]


async def test_redirects_are_not_followed(tmp_path):
    paths = []

    def redirect(connection, request):
        paths.append(request.path)
        response = connection.respond(302, "")
        response.headers["Location"] = "/ELSEWHERE"
        return response

    async with impostor(tmp_path, process_request=redirect) as invite:
        with pytest.raises(Unreachable, match="not a Clue server"):
            await dial(invite)
    assert paths == ["/CODE"]


async def test_proxy_variables_are_ignored(live, monkeypatch):
    monkeypatch.setenv("https_proxy", "http://127.0.0.1:1")
    monkeypatch.setenv("no_proxy", "")
    assert (await live.open()).name == "Ann"


async def test_a_later_protocol_asks_for_an_upgrade(live, monkeypatch):
    monkeypatch.setattr(listener, "SUBPROTOCOL", "clue.v2")
    monkeypatch.setattr(listener, "PROTOCOL_VERSION", 2)
    with pytest.raises(Unreachable, match="Upgrade your clue"):
        await live.open()


def test_a_joiner_who_cannot_reach_a_private_address_is_told_that_this_is_why():
    said = _explain(Invite("192.168.1.20", 7654), TimeoutError())
    assert said.startswith("Nothing answers at 192.168.1.20:7654.") and "private address" in said


async def test_a_certificate_that_no_authority_signed_fails_a_wss_invite(live):
    address = await live.address()
    with pytest.raises(Unreachable, match="does not accept"):
        await dial(Invite(address.host, address.port, authorities=True))


async def test_ipv6(live):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    await live.start(bind="::1")
    ann = await live.open()
    assert "@[::1]:" in ann.invite
    await live.join(ann, "Bob")


async def test_a_public_address_leads_the_invites(live):
    server = await live.start(public_address="clue.example:9000")
    assert [(i.address, i.reach) for i in server.invites] == [
        ("clue.example:9000", "anywhere"),
        (f"127.0.0.1:{server.port}", "computer"),
    ]


@pytest.mark.parametrize(
    ("system", "host", "code", "is_named"),
    [
        ("darwin", "192.168.1.5", errno.EHOSTUNREACH, True),
        ("darwin", "192.168.1.5", errno.ECONNREFUSED, False),
        ("darwin", "clue.example.com", errno.EHOSTUNREACH, False),
        ("linux", "192.168.1.5", errno.EHOSTUNREACH, False),
    ],
)
def test_the_local_network_permission_is_named_where_it_is_the_likely_cause(
    monkeypatch, system, host, code, is_named
):
    monkeypatch.setattr(sys, "platform", system)
    assert ("Local Network" in _explain(Invite(host, 7654), OSError(code, ""))) == is_named
