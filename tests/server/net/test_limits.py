"""Each limit, at it and past it."""

import asyncio
import ipaddress
import socket

import msgpack
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from clue_client import Bot, Rig, Say, Unreachable
from clue_client.connection.dial import _tls
from clue_client.text.translator import translator_for
from clue_protocol.errors import Unreadable
from clue_server.limits import Limits, read_limits
from tests.live import person, play_out, refused, until


def chat_of(size):
    def frame(filler):
        return msgpack.packb({"type": "chat", "text": "hi", "filler": "x" * filler})

    return frame(size - len(frame(300)) + 300)


async def upgrade(live, **keywords):
    address = (await live.address()).address
    tls = {"ssl": _tls(False)} if not live.settings.plain else {}
    uri = f"wss://{address}/" if tls else f"ws://127.0.0.1:{live.server.port}/"
    return await connect(uri, proxy=None, **tls, **{"subprotocols": ["clue.v1"], **keywords})


async def test_message_bytes(live):
    raw = await live.raw(name="Ann", create=True)
    await raw.socket.send(chat_of(4096))
    await raw.next("chat")
    await raw.socket.send(chat_of(4097))
    with pytest.raises(ConnectionClosed, match="1009"):
        await raw.next("chat")


async def test_our_client_is_told_and_carries_on(live):
    ann = await live.open()
    with refused("too_long"):
        await ann.send(Say("x" * 5000))
    await ann.send(Say("still here"))


async def test_nesting(live):
    raw, nested = await live.raw(name="Ann", create=True), [[[[[[[]]]]]]]
    await raw.send(type="chat", text="eight deep", filler=nested)
    await raw.next("chat")
    await raw.send(type="chat", text="nine deep", filler=[nested])
    assert "at most 8 levels" in (await raw.next("error"))["message"]


async def test_name_and_chat_length(live):
    ann = await live.open("x" * 24)
    await ann.send(Say("é" * 500))
    with refused("too_long"):
        await ann.send(Say("é" * 501))
    with refused("bad_name"):
        await live.join(ann, "y" * 25)


async def test_unasked_intents_are_limited_and_answers_to_prompts_never(live):
    await live.start(limits={"intent_burst": 5, "intents_per_second": 0.001})
    tables = await live.game(2)
    for _ in range(5):
        await tables[1].send(Say("hello"))
    with refused("too_fast"):
        await tables[1].send(Say("hello"))
    assert all(audit.ok for audit in await play_out(tables))


async def test_a_burst_of_bad_intents_each_gets_its_error_and_stops_nothing(live):
    raw = await live.raw(name="Ann", create=True)
    bad = [b"\xc1", "text", msgpack.packb([1]), msgpack.packb({"type": "roll"}), b"\x91" * 4000]
    for frame in bad * 12:
        await raw.socket.send(frame)
    codes = [(await raw.next("error"))["code"] for _ in range(60)]
    assert codes == ["malformed", "malformed", "malformed", "not_now", "malformed"] * 12
    await raw.send(type="chat", text="still here")
    await raw.next("chat")


async def test_a_flood_of_pings_is_cut_off(live):
    await live.start(limits={"intent_burst": 5, "intents_per_second": 0.001})
    raw = await live.raw(name="Ann", create=True)
    for _ in range(5):
        await (await raw.socket.ping())
    await raw.socket.ping()
    with pytest.raises(ConnectionClosed):
        await raw.socket.recv()


@pytest.mark.parametrize(
    ("limit", "sentence"),
    [("connections_per_address", "too many connections"), ("connections", "server is full")],
)
async def test_connections(live, limit, sentence):
    await live.start(limits={limit: 3})
    tables = await live.game(3, rules="speed")
    with pytest.raises(Unreachable, match=sentence) as refused:
        await live.open()
    assert sentence not in translator_for("de")(str(refused.value))
    assert all(audit.ok for audit in await play_out(tables))


async def test_sockets_that_never_shake_hands_count_too(live):
    await live.start(limits={"connections_per_address": 2})
    silent = [await asyncio.open_connection("127.0.0.1", live.server.port) for _ in range(19)]
    assert await silent[-1][0].read() == b"", "dropped at once, well past the limit"
    for _, writer in silent:
        writer.close()


def test_the_defaults_suit_a_household_or_a_test_rig():
    assert Limits().connections_per_address >= 64 and Limits().intent_burst >= 50


@pytest.mark.parametrize("limit", ["tables_per_address", "tables"])
async def test_tables(live, limit):
    await live.start(limits={limit: 2})
    await live.open()
    # Ann starts, or a lucky bot could end the game before the limit is tried.
    (ann,) = await live.game(1, bots=2, rig=Rig(first=0), rules="speed")
    with refused("limit"):
        await live.open()
    await ann.play(Bot())
    await live.open()


@pytest.mark.parametrize("limit", ["watchers_per_table", "watchers"])
async def test_watchers(live, limit):
    await live.start(limits={limit: 2})
    ann = await live.open()
    await live.join(ann, "Bob", watch=True), await live.join(ann, "Cat", watch=True)
    with refused("limit"):
        await live.join(ann, "Dan", watch=True)
    await live.join(ann, "Dan")


async def test_past_the_wrong_codes_only_a_token_gets_in(live):
    await live.start(limits={"wrong_codes_per_minute": 2})
    ann = await live.open()
    wrong = (await live.address()).to("WRONG")
    for code in ("no_such_table", "no_such_table", "limit"):
        with refused(code):
            await live.join(wrong, "Bob")
    with refused("limit"):
        await live.join(ann, "Bob")
    await live.join(ann, "Ann")


async def test_time_for_a_handshake(live):
    await live.start(limits={"handshake_seconds": 0.05})
    reader, writer = await asyncio.open_connection("127.0.0.1", live.server.port)
    assert await reader.read() == b""
    writer.close()


async def test_time_for_a_hello(live):
    await live.start(limits={"hello_seconds": 0.05})
    assert "No hello" in (await (await live.raw()).next("error"))["message"]


async def test_a_client_that_never_reads_is_dropped_and_nobody_waits_for_it(live):
    limits = {"unsent_bytes": 20_000, "intent_burst": 10**6, "chat_length": 4000}
    await live.start(limits=limits)
    ann = await live.open()
    deaf = await live.raw(ann, name="Deaf")
    deaf.socket.transport.pause_reading()
    table = live.server.tables._loaded[ann.invite[-12:]]
    for sock in (table._here[2], deaf.socket):
        sock.transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, 4096
        )
    said = 0
    while 2 in table._here:
        await ann.send(Say("x" * 3900))
        said += 3900
    assert said > 20_000


async def test_a_games_length(live):
    await live.start(limits={"game_moves": 10})
    tables = await live.game(2)
    audit, _ = await play_out(tables)
    assert audit.ok and "The limit on its length ended the game early." in audit.notes
    assert len(tables[0].view.ended.moves) == 11


async def test_a_web_page_cannot_connect(live):
    with pytest.raises(InvalidStatus, match="403"):
        await upgrade(live, origin="https://clue.example")


async def test_there_is_no_compression(live):
    async with await upgrade(live, compression="deflate") as socket:
        assert socket.protocol.extensions == []


async def test_the_health_route(live):
    port = (await live.start()).port
    reader, writer = await asyncio.open_connection("127.0.0.1", port, ssl=_tls(False))
    writer.write(b"GET /health HTTP/1.1\r\nHost: clue\r\n\r\n")
    assert await reader.readline() == b"HTTP/1.1 200 OK\r\n"
    writer.transport.abort()


@pytest.mark.parametrize(("trusted", "second_gets_in"), [("127.0.0.1", True), ("10.0.0.1", False)])
async def test_a_forwarded_address_counts_only_from_a_trusted_proxy(live, trusted, second_gets_in):
    proxies = (ipaddress.ip_network(trusted),)
    limits = {"connections_per_address": 1}
    await live.start(limits, plain=True, public_address="clue.example", trusted_proxies=proxies)

    async def gets_in(forwarded):
        try:
            held.append(await upgrade(live, additional_headers={"X-Forwarded-For": forwarded}))
        except InvalidStatus:
            return False
        return True

    held = []
    assert await gets_in("192.0.2.1")
    assert await gets_in("192.0.2.1, 192.0.2.2") == second_gets_in
    assert not await gets_in("192.0.2.9, 192.0.2.1")
    for socket_ in held:
        await socket_.close()


@pytest.mark.parametrize(
    "setting",
    ["colour=1", "tables=0", "tables=many", "tables=1.5", "game_moves=99999", "idle_days=nan"],
)
def test_an_operators_mistake_is_named(setting):
    with pytest.raises(Unreadable, match=setting.partition("=")[0]):
        read_limits([setting])


def test_an_operator_can_change_them():
    assert read_limits(["tables=5", "idle_days=0.5"]) == Limits(tables=5, idle_days=0.5)


async def test_a_silent_connection_is_pinged_and_dropped_only_if_it_does_not_answer(live):
    ann = await live.open()
    dead = await live.raw(ann, name="Dead")
    dead.socket.transport.pause_reading()
    here = live.server.tables._loaded[ann.invite[-12:]]._here
    for connection in here.values():
        connection._check_alive(), connection._check_alive()
    await ann.send(Say("anyone there?"))
    for connection in here.values():
        connection._check_alive()
    await until(ann, lambda view: person(view, "Dead") and person(view, "Dead").away)
    assert list(here) == [1]
