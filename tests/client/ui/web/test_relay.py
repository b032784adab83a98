"""The port that a tunnel is given: terminals are passed on, and each guest has their own limits."""

import asyncio

import msgpack
import pytest

from clue_protocol.invite import read_invite
from tests.client.ui.web.socket_page import SocketPage

HEADERS = ("X-Forwarded-For", "X_Forwarded_For")


@pytest.fixture
async def entrance(site):
    await site.start(limits={"wrong_codes_per_minute": 1})
    relay = site.live.server.listener.adopt
    async with site.page.server.serving_tunnel(HEADERS, relay, print) as port:
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
async def code(site, entrance):
    return read_invite((await site.live.open()).invite).code


async def hello(site, url, headers):
    """The type, or the error's code, of the referee's first answer."""
    async with site.http.ws_connect(url, protocols=["clue.v1"], headers=headers) as socket:
        await socket.send_bytes(msgpack.packb({"type": "hello", "name": "Bob", "token": "b" * 64}))
        first = msgpack.unpackb(await socket.receive_bytes())[0]
        return first.get("code", first["type"])


async def status(site, url, headers):
    async with site.http.get(url, headers=headers) as response:
        return response.status


def guest(address):
    return {"X-Forwarded-For": address}


async def test_one_terminals_wrong_codes_shut_out_nobody_else(site, entrance, code):
    assert await hello(site, f"{entrance}/WRONG", guest("203.0.113.1")) == "no_such_table"
    assert await hello(site, f"{entrance}/{code}", guest("1.2.3.4, 203.0.113.1")) == "limit"
    assert await hello(site, f"{entrance}/{code}", {"X_Forwarded_For": "203.0.113.2"}) == "seated"


async def test_guests_whom_the_tunnel_does_not_name_cannot_shut_out_the_host(site, entrance, code):
    assert await hello(site, f"{entrance}/WRONG", {}) == "no_such_table"
    forged = guest("203.0.113.1") | {"X_Forwarded_For": "203.0.113.9"}
    assert await hello(site, f"{entrance}/{code}", forged) == "limit"
    assert await site.live.join(str(site.live.server.local.to(code)), "Cat")


async def test_a_browsers_header_is_believed_only_from_the_tunnel(site, entrance, code):
    for url, tried, address, answer in [
        (entrance, "WRONG", "203.0.113.1", "No table here"),
        (entrance, code, "203.0.113.1", "Too many wrong codes"),
        (entrance, code, "203.0.113.2", "Your name"),
        (site.url, "WRONG", "203.0.113.3", "No table here"),
        (site.url, code, "203.0.113.4", "Too many wrong codes"),
    ]:
        await (await SocketPage.open(site.http, f"{url}/#{tried}", **guest(address))).sees(answer)


async def test_nothing_is_served_or_relayed_over_plain_http(site, entrance, code):
    assert await status(site, f"{entrance}/{code}", {"X-Forwarded-Proto": "http"}) == 403
    with pytest.raises(Exception, match="403"):
        await hello(site, f"{site.url}/{code}", {})


async def test_a_web_page_cannot_pose_as_a_terminal(site, entrance, code):
    with pytest.raises(Exception, match="403"):
        await hello(site, f"{entrance}/{code}", {"Origin": "https://elsewhere.test"})


async def test_a_relayed_terminal_outlasts_the_time_allowed_for_a_request(live, site):
    await site.start(limits={"handshake_seconds": 1})
    code = read_invite((await live.open()).invite).code
    async with site.page.server.serving_tunnel(HEADERS, live.server.listener.adopt, print) as port:
        url = f"http://127.0.0.1:{port}/{code}"
        async with site.http.ws_connect(url, protocols=["clue.v1"]) as socket:
            silent, _writer = await asyncio.open_connection("127.0.0.1", port)
            assert await silent.read() == b""  # it came later, and its time has run out
            await socket.send_bytes(
                msgpack.packb({"type": "hello", "name": "B", "token": "b" * 64})
            )
            assert msgpack.unpackb(await socket.receive_bytes())[0]["type"] == "seated"


async def test_the_host_is_told_only_of_browsers_that_came_by_the_tunnel(live, site):
    await site.start()
    table, names = await live.open(), []
    relay, code = live.server.listener.adopt, read_invite(table.invite).code
    serving = site.page.server.serving_tunnel(HEADERS, relay, lambda _, name: names.append(name))
    async with serving as port:
        await site.seat(table, "Near")
        await (await SocketPage.open(site.http, f"http://127.0.0.1:{port}/#{code}")).sit("Far")
    assert names == ["Far"]
