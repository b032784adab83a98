"""The page's server: what it answers, what it refuses, and its limits."""

import asyncio
import ipaddress
import logging
import re
import socket
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import quote

import aiohttp
import pytest

from clue_client import Say
from clue_client.ui.web import rendering
from clue_client.ui.web.frames import SCREEN_BYTES
from clue_client.ui.web.page_socket import PageSocket
from clue_client.ui.web.profiles import BrowserProfiles
from clue_client.ui.web.rendering import STATIC_TYPES, Page
from clue_server.net.vouching import vouch_for, vouched_address
from tests.client.ui.web.socket_page import SocketPage, UpdateReader, new_secret
from tests.command import LOOPBACK, run
from tests.games.test_certificates import certificate  # noqa: F401

BEHIND_A_PROXY = {"trusted_proxies": (ipaddress.ip_network("127.0.0.1"),)}


def coming_from(address):
    return {"X-Forwarded-For": address}


async def test_the_first_load_is_small_and_comes_from_here_alone(live, site):
    response = await site.http.get(await site.link(await live.open()))
    policy, page = response.headers["Content-Security-Policy"], await response.text()
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
    paths = {f"/static/{name}" for name in STATIC_TYPES}
    assert {*re.findall('(?:href|src)="(?!#)([^"?]*)', page)} <= paths
    files = [await site.http.get(site.url + path) for path in paths]
    for file in files:
        assert file.status == 200 and "immutable" in file.headers["Cache-Control"]
    first_screen = SCREEN_BYTES
    assert len(page) + sum(file.content_length for file in files) + first_screen < 150_000


@pytest.mark.parametrize("path", ["static/../server.py", "static/%2e%2e/server.py", "static/x"])
async def test_no_other_file_is_served(site, path):
    assert (await site.http.get(await site.link() + path)).status == 404


async def test_nothing_starts_before_the_code_is_checked(live, site):
    wrong = await site.link() + "#ABCDEFGHJKLM"
    page = await SocketPage.open(site.http, wrong)
    await page.sees("No table here has that code")
    assert page.updates[-1]["stop"] and not site.page.visitor_count

    await (await site.visit(await live.open())).sees("Your name")
    assert not (live.settings.data / "browsers").exists()


async def test_a_typed_code_leads_to_its_link(live, site):
    link = await site.link(await live.open())
    typed = " ".join(link[-12:].lower())
    await (await SocketPage.open(site.http, f"{site.url}/#{quote(typed)}")).sees("Welcome to")


def test_a_change_to_the_document_alone_is_a_new_version(monkeypatch):
    before = rendering.static_version()
    monkeypatch.setitem(rendering.SHELL_TEXTS, "needed", "Come quickly.")
    assert rendering.static_version.__wrapped__() != before


async def test_a_page_with_old_files_is_told_to_reload(live, site):
    link = await site.link(await live.open())
    page = await SocketPage.open(site.http, link, hello={"version": "older"})
    assert await page.read() == {"reload": True}


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "https://example.org", "null", ""])
async def test_a_socket_from_another_origin_is_refused(live, site, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await site.visit(await live.open(), Origin=origin)


async def test_a_socket_from_an_origin_that_merely_begins_like_the_host_is_refused(live, site):
    table = await live.open()
    await site.start()
    for ending in ("0", ".elsewhere.test"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await site.visit(table, Origin=site.url + ending)


async def test_only_a_get_is_answered_and_only_one_path_has_a_socket(site):
    link = await site.link()
    assert (await site.http.post(link)).status == 405
    assert (await site.http.get(link + "page.js")).status == 404
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await site.http.ws_connect(link + "other", headers={"Origin": site.url})
    half = {"Origin": site.url, "Upgrade": "websocket"}
    assert (await site.http.get(link + "socket", headers=half)).status == 400


async def test_wrong_codes_count_against_the_browsers_own_address(live, site):
    await site.start(limits={"wrong_codes_per_minute": 2}, **BEHIND_A_PROXY)
    table, guesser = await live.open(), coming_from("203.0.113.9")
    seated = await (await site.visit(table, **guesser)).sit("Mia")
    for told in ("No table here", "No table here", "Too many wrong codes"):
        await (await SocketPage.open(site.http, f"{site.url}/#WRONG", **guesser)).sees(told)

    await (await site.visit(table, **guesser)).sees("Too many wrong codes")
    await (await site.visit(table, seated.secret, **guesser)).sees("Ann’s table")
    await (await site.visit(table, **coming_from("203.0.113.10"))).sit("Dad")
    await live.join(table, "Bob")


async def test_wrong_seat_codes_shut_out_no_other_browser_and_no_terminal(live, site):
    await site.start(limits={"wrong_codes_per_minute": 2}, **BEHIND_A_PROXY)
    table = await live.open()
    link = f"{await site.link(table)}/ABCD-EFGH"
    for address in ("203.0.113.8", "203.0.113.9"):
        for told in ("cannot move a seat", "cannot move a seat", "Too many wrong codes"):
            guesser = await SocketPage.open(site.http, link, **coming_from(address))
            await guesser.tap("answer")
            await guesser.sees(told)
    await (await site.visit(table, **coming_from("203.0.113.10"))).sit("Dad")
    await live.join(table, "Bob")


async def test_browsers_use_up_none_of_the_hosts_connections(live, site):
    await site.start(limits={"connections_per_address": 2}, **BEHIND_A_PROXY)
    table = await live.open()
    for number in range(3):
        page = await site.visit(table, **coming_from(f"203.0.113.{number}"))
        await page.sit(f"Guest {number}")
    await live.join(table, "Bob")


def test_only_this_process_can_vouch_for_an_address():
    genuine = vouch_for("203.0.113.9")
    assert vouched_address(["", genuine]) == "203.0.113.9"
    assert vouched_address([genuine.replace(".9 ", ".8 "), "203.0.113.9", "é é"]) is None


async def test_taps_past_the_limit_are_slowed_and_none_is_lost(live, site):
    await site.start(limits={"taps_per_second": 10})  # and 40 at once
    began, mia = time.monotonic(), await site.seat(await live.open(), "Mia")
    for number in range(45):
        await mia.send("say", text=f"Line {number}.")
    await mia.sees("Line 44.")
    assert time.monotonic() - began >= 0.5 and mia.text("chat").count("Line") == 45


async def test_pages_are_limited_by_address_and_in_all(live, site):
    await site.start(limits={"browsers_per_address": 1, "browsers": 2}, **BEHIND_A_PROXY)
    table, pages = await live.open(), []
    for host, answer in [(1, "Your name"), (1, "too many pages"), (2, "Your name"), (3, "all the")]:
        pages.append(await site.visit(table, **coming_from(f"10.0.0.{host}")))
        await pages[-1].sees(answer)


async def test_connections_that_say_nothing_are_limited_and_dropped(site):
    await site.start(limits={"browsers_per_address": 1, "handshake_seconds": 1})
    # All connect before the server runs again, so a busy machine cannot time the first ones out.
    sockets = [socket.create_connection(("127.0.0.1", site.page.port)) for _ in range(5)]
    streams = [await asyncio.open_connection(sock=one) for one in sockets]
    closings = [asyncio.create_task(reader.read()) for reader, _ in streams]
    first, _ = await asyncio.wait(closings, return_when=asyncio.FIRST_COMPLETED)
    assert first == {closings[-1]}
    assert await asyncio.gather(*closings) == [b""] * 5


async def test_connections_are_limited_in_all_but_a_proxys_not_by_address(site):
    await site.start(limits={"browsers": 2, "browsers_per_address": 1}, **BEHIND_A_PROXY)
    *allowed, last = [await asyncio.open_connection("127.0.0.1", site.page.port) for _ in range(9)]
    last[1].write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    with suppress(ConnectionResetError):
        assert await last[0].read() == b""
    for reader, writer in allowed:
        writer.write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b" 200 " in await reader.readline()


async def test_headers_that_never_end_are_refused(site):
    await site.start()
    reader, writer = await asyncio.open_connection("127.0.0.1", site.page.port)
    writer.write(b"GET / HTTP/1.1\r\nCookie: " + b"x" * 17_000)
    assert b" 400 " in await reader.readline()


async def test_a_page_outlasts_the_time_allowed_for_a_request(live, site):
    await site.start(limits={"handshake_seconds": 1})
    page = await site.visit(await live.open())
    silent, _writer = await asyncio.open_connection("127.0.0.1", site.page.port)
    assert await silent.read() == b""  # it came later, and its time has run out
    await page.sit("Mia")


@pytest.mark.parametrize("sent", ["x" * 5000, "[" * 3000, '{"key": 1}', '{"key": "\\ud800"}'])
async def test_a_bad_message_closes_that_socket_alone(live, site, sent, caplog):
    table = await live.open()
    bad, good = await site.seat(table, "Bad"), await site.seat(table, "Mia")
    await bad.send_text(sent)
    async for _ in bad.socket:
        pass
    await table.send(Say("still here"))
    await good.sees("still here")
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


async def test_opening_a_table_takes_the_password_and_is_limited(site):
    await site.start(password="sesame", limits={"browser_tables_per_day": 1})
    page = await site.visit()
    await page.tap("answer", name="Mia", password="guess")
    await page.sees("not this server's password")
    await page.tap("answer", name="Mia", password="sesame")
    path = await page.until(lambda: page.updates[-1].get("go"))
    await (await SocketPage.open(site.http, site.url + path, page.secret)).sees("Start the game")

    other = await site.visit()
    await other.tap("answer", name="Dad", password="sesame")
    await other.sees("too many tables")


async def test_a_secret_is_in_no_log_page_or_file(live, site, caplog):
    caplog.set_level(logging.DEBUG)
    table = await live.open()
    page = await site.seat(table, "Mia")
    files = [path for path in live.settings.data.rglob("*") if path.is_file()]
    stored = b"".join(bytes(path) + path.read_bytes() for path in files)
    assert b"Mia" in stored and page.secret.encode() not in stored
    assert page.secret not in caplog.text + repr(page.updates)
    assert (await site.link(table))[-12:] not in caplog.text


async def test_a_damaged_profile_is_reported_without_its_path(live, site):
    table, secret = await live.open(), new_secret()
    folder = BrowserProfiles(live.settings.data / "browsers").of(secret).path
    (folder / "settings").mkdir(parents=True)
    (folder / "settings/settings.json").write_text("{", "utf-8")
    page = await site.visit(table, secret)
    await page.tap("answer", name="Mia")
    await page.sees("cannot read or save your seat")
    assert str(live.settings.data) not in repr(page.updates)


async def test_a_hosts_page_leads_to_no_other_table_of_its_server(start, live):
    other = await live.open()
    flags = ("--name", "Mum", "--bind", "127.0.0.1", "--browser", "--browser-port", 0)
    guest = start("join", (await live.open("Bob")).invite, *flags)
    link = await asyncio.to_thread(guest.sees, "http://")
    async with aiohttp.ClientSession() as http:
        await (await SocketPage.open(http, link)).sees("Your name")
        await (await SocketPage.open(http, link[:-12] + other.invite[-12:])).sees("No table here")
        await (await SocketPage.open(http, link[:-12])).sees("Join a table")


async def test_with_a_certificate_the_page_is_https(start, certificate):  # noqa: F811
    chain, key = certificate
    flags = ("--json", "--browser", "--browser-port", 0, "--cert", chain, "--key", key)
    url = start("serve", *LOOPBACK, *flags).next("ready")["browser"]
    assert url.startswith("https://localhost:")
    trusting = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=chain))
    async with aiohttp.ClientSession(connector=trusting) as http:
        page = await SocketPage.open(http, url)
        await page.tap("answer", name="Mia")
        await page.until(lambda: page.updates[-1].get("go"))


def test_nothing_is_served_or_imported_unless_asked_for(start):
    assert "browser" not in start("serve", *LOOPBACK, "--json").next("ready")
    assert "needs --browser" in run("serve", *LOOPBACK, "--browser-port", 0).stderr
    imports = "import sys,clue_client.hosting.front_end,clue_client.ui.screen; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", imports], text=True).split()
    assert not {"aiohttp", "jinja2", "segno"} & {*modules}


async def test_a_port_in_use_is_named(site):
    await site.start()
    done = await asyncio.to_thread(
        run, "serve", *LOOPBACK, "--browser", "--browser-port", site.page.port
    )
    assert done.returncode == 1 and "--browser-port" in done.stderr


async def test_updates_to_a_page_that_does_not_read_merge_into_one():
    sent, reading, reader = [], asyncio.Event(), UpdateReader()

    async def send(data):
        await reading.wait()
        sent.extend(reader.read(data))

    socket = PageSocket(SimpleNamespace(send=send, closed=False))
    sending = asyncio.create_task(socket.keep_sending())
    for number in range(1000):
        socket.show(Page("game", "Clue", {"chat": f"line {number}"}))
        await asyncio.sleep(0)
    reading.set()
    while "line 999" not in repr(sent):
        await asyncio.sleep(0)
    sending.cancel()
    assert len(sent) == 2


async def test_a_reloaded_page_keeps_its_client_and_a_closed_one_loses_it(live, site, monkeypatch):
    monkeypatch.setattr("clue_client.hosting.page_server._RELOAD_SECONDS", 1)
    table = await live.open()
    mia, dad = await site.seat(table, "Mia"), await site.seat(table, "Dad")
    await mia.socket.close()
    mia = await site.visit(table, mia.secret)
    await mia.sees("Dad")
    await dad.socket.close()
    await mia.sees("away")  # by which time her own client would have been closed too
    assert site.page.visitor_count == 1
