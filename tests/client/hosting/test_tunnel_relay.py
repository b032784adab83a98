"""Pinned TLS inside a tunnel, through a provider on loopback that keeps all that it passes on."""

import asyncio
import ssl
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed, InvalidStatus

from clue_client import Bot, Refusal, Start, Unreachable
from clue_client.connection import carrier, dial
from clue_client.hosting.page import page_for_server
from clue_client.hosting.tunnel_relay import TunnelRelay
from clue_protocol.invite import Invite, read_invite
from clue_protocol.wire.codec import CLOSED_BY_HOST
from clue_protocol.wire.messages import Link
from tests.certificate import trusted_certificate


class Provider:
    """Ends a guest's TLS and WebSocket, as a real one does, and opens its own to our port."""

    def __init__(self, live, stack, tls):
        self._live, self._stack, self._tls = live, stack, tls
        self.requests, self.seen = [], bytearray()
        self.guest, self.refusal, self.alter = "203.0.113.1", None, lambda data: data

    async def start(self, **settings):
        """Returns the tunnel's invite, with no code."""
        server = await self._live.start(**settings)
        page = await self._stack.enter_async_context(
            page_for_server(server, self._live.settings, 0)
        )
        relay = TunnelRelay(server)
        entrance = page.server.serving_tunnel(["X-Forwarded-For"], relay.adopt, print)
        self.entrance = f"ws://127.0.0.1:{await self._stack.enter_async_context(entrance)}"
        serving = serve(
            self._pass_on,
            "127.0.0.1",
            0,
            ssl=self._tls,
            subprotocols=["clue.v1", "clue.tls"],
            process_request=self._note,
        )
        port = (await self._stack.enter_async_context(serving)).sockets[0].getsockname()[1]
        return Invite("127.0.0.1", port, "", relay.fingerprint, authorities=True)

    def _note(self, connection, request):
        self.requests.append((request.path, request.headers["Sec-WebSocket-Protocol"]))
        self.seen += request.serialize()
        if not self.refusal:
            return None
        response = connection.respond(426, self.refusal)
        response.headers["Clue-Protocol"] = "1"
        return response

    async def _pass_on(self, guest):
        async def copy(source, sink):
            with suppress(ConnectionClosed):
                async for data in source:
                    self.seen += data
                    await sink.send(self.alter(data))
            await sink.close()

        async with connect(
            self.entrance + guest.request.path,
            subprotocols=[guest.subprotocol],
            additional_headers={"X-Forwarded-For": self.guest},
            proxy=None,
        ) as host:
            await asyncio.gather(copy(guest, host), copy(host, guest))


@pytest.fixture
async def provider(live, tmp_path, monkeypatch):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*trusted_certificate(tmp_path, monkeypatch, "127.0.0.1"))
    dial._tls.cache_clear()
    async with AsyncExitStack() as stack:
        yield Provider(live, stack, tls)
    dial._tls.cache_clear()


async def table_behind(provider, live, **settings):
    """Returns the owner, who sits at the host's computer, and the table's invite by the tunnel."""
    invite = await provider.start(**settings)
    [ann] = await live.lobby(people=1, bots=1, rules="speed")
    return ann, invite.to(read_invite(ann.invite).code)


@pytest.mark.parametrize("is_pinned", [True, False])
async def test_the_provider_reads_a_game_only_without_the_fingerprint(provider, live, is_pinned):
    ann, invite = await table_behind(provider, live)
    bob = await live.join(str(invite) if is_pinned else str(invite).partition("#")[0], "Robert")
    await ann.send(Start())
    results = await asyncio.gather(ann.play(Bot()), bob.play(Bot()))
    assert [result.verdict for result in results] == ["fair", "fair"]
    for secret in (invite.code, "Robert", "token", "envelope"):
        assert (secret.encode() in provider.seen) != is_pinned


async def test_another_key_is_refused_and_nothing_else_is_tried(provider, live):
    _, invite = await table_behind(provider, live)
    with pytest.raises(dial.OtherKey):
        await live.join(str(replace(invite, fingerprint="A" * 26)), "Bob")
    assert provider.requests == [("/", "clue.tls")]


async def test_a_providers_refusal_is_neither_repeated_nor_a_reason_to_fall_back(provider, live):
    _, invite = await table_behind(provider, live)
    provider.refusal = "Leave out the fingerprint."
    with pytest.raises(Unreachable, match="does not lead to a Clue server"):
        await live.join(str(invite), "Bob")
    assert provider.requests == [("/", "clue.tls")]


async def test_an_altered_byte_breaks_the_connection_and_the_next_is_pinned_too(provider, live):
    _, invite = await table_behind(provider, live)
    bob = await live.join(str(invite), "Bob")

    def alter_once(data):
        provider.alter = lambda data: data
        return data[:-1] + bytes([data[-1] ^ 1])

    provider.alter = alter_once
    await live.join(str(live.server.local.to(invite.code)), "Cat")
    assert not (await bob.next(Link)).connected
    assert (await bob.next(Link)).connected
    assert provider.requests == [("/", "clue.tls")] * 2


async def test_the_referee_knows_such_a_guest_by_their_own_address(provider, live):
    _, invite = await table_behind(provider, live, limits={"wrong_codes_per_minute": 1})
    arrivals = []
    live.server.handler.seated = lambda *arrival: arrivals.append(arrival)
    with pytest.raises(Refusal, match="No table"):
        await live.join(str(invite.to("WRONG")), "Bob")
    with pytest.raises(Refusal, match="Too many wrong codes"):
        await live.join(str(invite), "Bob")
    provider.guest = "203.0.113.2"
    await live.join(str(invite), "Cat")
    assert arrivals == [(invite.code, "Cat", "203.0.113.2", True)]


async def test_each_connection_counts_once_against_its_address(provider, live):
    invite = await provider.start(limits={"connections_per_address": 1})
    await live.raw(str(invite))
    with pytest.raises(Unreachable, match="too many connections"):
        await dial.dial(invite)


async def test_a_websocket_in_which_no_tls_begins_is_closed(provider):
    await provider.start(limits={"handshake_seconds": 0.2})
    async with connect(provider.entrance, subprotocols=["clue.tls"], proxy=None) as silent:
        await silent.wait_closed()
    assert silent.close_code == 1000


async def test_a_web_page_cannot_open_one(provider):
    await provider.start()
    with pytest.raises(InvalidStatus, match="403"):
        await connect(
            provider.entrance, subprotocols=["clue.tls"], origin="https://a.test", proxy=None
        )


async def test_the_hosts_goodbye_arrives_and_nothing_is_left_running(provider, live):
    socket = await dial.dial(await provider.start())
    live.server.listener.say_closed_by("Ann")
    await live.server.listener.close()
    await socket.wait_closed()
    assert (socket.close_code, socket.close_reason) == (CLOSED_BY_HOST, "Ann")
    await asyncio.gather(*carrier._carrying)


async def test_a_server_with_no_tls_of_its_own_is_pinned_in_a_tunnel_too(provider, live):
    invite = await provider.start(plain=True, public_address="127.0.0.1")
    await live.raw(str(invite))
    assert provider.requests == [("/", "clue.tls")]
