"""The lists of a person's slow tables, and what a server tells of each."""

import asyncio
import os
import re
import time
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

import pytest

from clue_client import (
    Abandon,
    Audit,
    Configure,
    Lobby,
    OptionChanges,
    Pause,
    Rig,
    RigGame,
    Start,
    Waiting,
)
from clue_client.connection.handshake import look_at
from clue_client.connection.table import join_table, seat_of
from clue_client.connection.table_status import status_of
from clue_client.hosting.page import page_for_table
from clue_client.invitations.browser_link import PageRequest, page_link, told_link
from clue_client.invitations.invitation import invitation_lines, message_to_paste
from clue_client.launch.asker import Cancelled
from clue_client.launch.launcher import Launcher, StartMenu
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.memos import Joined, LastSeen, SawSlowTable
from clue_client.storage.network import NetworkSettings
from clue_client.storage.profile import Profile
from clue_client.storage.seat_file import new_token
from clue_client.ui.lines import start
from clue_client.ui.lines.console import Console
from clue_client.ui.screen import run_app
from clue_client.ui.web.profiles import BrowserProfiles
from clue_protocol.invite import read_invite
from clue_server.data_folder import BROWSERS
from tests.client.ui.screen.conftest import screens
from tests.client.ui.screen.emulator import SMALL, with_terminal
from tests.client.ui.web.conftest import site
from tests.client.ui.web.socket_page import SocketPage, new_secret

__all__ = ["screens", "site"]


async def slow_table(live, owner, hours):
    table = await live.open(owner)
    await table.send(Configure(OptionChanges(move_hours=hours)))
    return table


async def deal(owner, first):
    await owner.send(RigGame(Rig(first=first)))
    await owner.send(Start())
    await owner.next(Waiting)


@pytest.fixture
async def mia(live, tmp_path):
    """Her launcher. Her latest table is on a server that never answers."""
    profile = Profile(tmp_path / "mia")
    for name, hours, first in (("Ann", 4, 1), ("Bob", 48, 1), ("Cat", 1, 0)):
        owner = await slow_table(live, name, hours)
        async with join_table(profile, owner.invite, "Mia"):
            pass
        await deal(owner, first)
    for seat in profile.seats.recent():  # or a coarse clock may give two files the same time
        os.utime(seat.path, (seat.modified - 60,) * 2)
    async with await asyncio.start_server(lambda *ends: held.append(ends), "127.0.0.1") as silent:
        held = []
        invite = replace(
            read_invite(owner.invite).to("A" * 12), port=silent.sockets[0].getsockname()[1]
        )
        seat = profile.seats.open(invite, "Mia")
        seat.add(Joined(str(invite), watching=False))
        seat.add(LastSeen("Dan", {}))
        seat.add(SawSlowTable(True, 0))
        yield Launcher(LaunchSettings(profile, interactive=True, discovery=False))
        for _, writer in held:
            writer.close()


async def test_the_start_screen_puts_the_tables_that_wait_for_you_first(mia, screens):
    window = screens.open(with_terminal(partial(run_app, mia, StartMenu())), SMALL)
    await window.shows("Waits for Cat, until")
    await window.until(lambda: window.text.count("Waits for you, until") == 2)
    assert re.findall(r"Rejoin (\w+)'s", window.text) == ["Ann", "Bob", "Dan", "Cat"]


async def test_a_start_screen_that_is_left_open_keeps_up(live, screens, tmp_path, monkeypatch):
    monkeypatch.setattr("clue_client.ui.screen.screens.start._ASK_AGAIN_SECONDS", 0.1)
    profile, ann = Profile(tmp_path / "mia"), await slow_table(live, "Ann", 24)
    async with join_table(profile, ann.invite, "Mia"):
        pass
    mia = Launcher(LaunchSettings(profile, interactive=True, discovery=False))
    window = screens.open(with_terminal(partial(run_app, mia, StartMenu())), SMALL)
    await window.shows("Not started yet")
    await deal(ann, 1)
    await window.shows("Waits for you, until")


async def test_a_terminal_and_a_page_can_each_invite_the_other(live, site, tmp_path):
    opener = await site.visit()
    await opener.tap("answer", name="Ann")
    link = site.url + await opener.until(lambda: opener.updates[-1].get("go"))
    ann = await SocketPage.open(site.http, link, opener.secret)
    invite = live.server.local.to(link[-12:])
    await ann.sees(f"needs this invite: {invite}")
    async with Launcher(LaunchSettings(Profile(tmp_path / "mia"), name="Mia")) as launcher:
        mia = await launcher.join(None, invite, False)
        assert f"  {link}" in invitation_lines(mia)
        assert message_to_paste(mia)[1].endswith(f"nothing to install: {link}")


@pytest.mark.parametrize("url", [None, "http://a\nb", "file://a", "http://[:::]", "http://:1"])
def test_only_a_web_address_is_passed_on_as_a_servers_page(url):
    assert told_link(url, "CODE") is None


class Listener(Console):
    """Keeps what line mode prints, and gives up at a question once it has heard `awaited`."""

    interactive, text = True, ""

    def __init__(self, awaited=""):
        self.awaited, self.is_asked, self._heard = awaited, asyncio.Event(), asyncio.Event()

    def _write(self, text):
        self.text += text
        if self.awaited in self.text:
            self._heard.set()

    def ring(self):
        pass

    async def read(self, *_, **__):
        self.is_asked.set()
        await self._heard.wait()
        raise Cancelled


async def test_line_mode_tells_a_late_answer_under_the_same_number(mia, monkeypatch):
    console = Listener("Bob's table - Waits for you, until")

    async def answer_late(seat, invite):
        await console.is_asked.wait()
        return await status_of(seat, invite)

    monkeypatch.setattr(start, "_STATUS_SECONDS", 0)
    monkeypatch.setattr("clue_client.launch.slow_tables.status_of", answer_late)
    with pytest.raises(Cancelled):
        await start.run_line_mode(mia, StartMenu(), console)
    first, again = re.findall(r"(\d)\. Rejoin Bob's table", console.text)
    assert first == again and "Waits for Cat" not in console.text


async def test_only_a_finished_table_leaves_the_list_after_two_weeks(live, tmp_path):
    profile = Profile(tmp_path / "mia")
    for name, is_finished, days in (("Ann", False, 15), ("Bob", True, 13), ("Cat", True, 15)):
        owner = await slow_table(live, name, 24)
        async with join_table(profile, owner.invite, "Mia") as table:
            await deal(owner, 0)
            if is_finished:
                await owner.send(Abandon())
                await table.next(Audit)
        os.utime(seat_of(table).path, (time.time() - days * 86_400,) * 2)
    launcher = Launcher(LaunchSettings(profile, interactive=True, discovery=False))
    assert [seat.last_seen.host for seat in launcher.slow_tables().seats] == ["Bob", "Ann"]


async def test_an_owner_changes_the_hours_on_the_page_and_only_a_players_computer_warns(
    live, site, tmp_path
):
    opener = await site.visit()
    await opener.tap("answer", name="Mia")
    link = site.url + await opener.until(lambda: opener.updates[-1].get("go"))
    mia = await SocketPage.open(site.http, link, opener.secret)
    await mia.tap("row:way:previous")
    await mia.sees("1 day")
    await mia.tap("row:Time to move:next")
    await mia.sees("2 days")
    bob = await live.join(str(invite := live.server.local.to(link[-12:])), "Bob")
    assert (await bob.next(Lobby)).options.move_hours == 48
    assert "host's computer is on" not in mia.text()

    network, profile = NetworkSettings(bind="127.0.0.1"), Profile(tmp_path / "home")
    async with page_for_table(PageRequest(invite, network, 0, False, profile, None)) as home:
        cat = await SocketPage.open(site.http, page_link(home.urls[0], invite.code))
        await cat.sit("Cat")
        await cat.sees("This game runs only while the host's computer is on.")


async def test_line_mode_lists_them_without_waiting_for_a_silent_server(mia):
    with pytest.raises(Cancelled):
        await start.run_line_mode(mia, StartMenu(), console := Listener())
    assert re.findall(
        r"(\d). Rejoin (\w+)'s table(?: - Waits for (\w+), until|\n)", console.text
    ) == [
        ("1", "Ann", "you"),
        ("2", "Bob", "you"),
        ("3", "Dan", ""),
        ("4", "Cat", "Cat"),
    ]


async def test_only_a_seats_token_learns_whom_the_game_waits_for_and_it_takes_no_seat(live):
    ann, bob = await live.game(2, rig=Rig(first=0), move_hours=1)
    invite = read_invite(ann.invite)
    for token in (None, new_token()):
        assert (await look_at(invite, token)).awaited is None
    for table in (ann, bob):
        awaited = (await look_at(invite, seat_of(table).token)).awaited
        assert (awaited.names, awaited.is_you) == (("Ann",), table is ann)
        assert 3500 < awaited.seconds_left <= 3600
    await ann.send(Pause())
    assert (await look_at(invite, seat_of(ann).token)).awaited is None


async def test_a_page_keeps_its_seat_and_lists_the_deadline_in_its_own_zone(
    live, site, monkeypatch
):
    # The server's clock for deadlines stands still, so on a running one they would drift.
    monkeypatch.setattr(time, "time", datetime(2027, 1, 4, 12, 30, 30, tzinfo=UTC).timestamp)
    zone, secret = "Pacific/Kiritimati", new_secret()
    for name, first in (("Ann", 1), ("Bob", 0)):
        owner = await slow_table(live, name, 24)
        page = await SocketPage.open(site.http, await site.link(owner), secret, {"zone": zone})
        await page.sit("Mia")
        await deal(owner, first)
        if name == "Ann":
            await page.sees("Roll the dice. (until ")
            assert "(until Wednesday 2:30)" in page.text("ask")
    for key in ("menu", "command:quit"):
        await page.tap(key)
    await page.sees("Back to the table")

    seats = BrowserProfiles(live.settings.data / BROWSERS).of(secret).disk_folder("seats")
    (seats / "newer.jsonl").write_text('{"format":"clue-seat","version":99}\n')
    front = await SocketPage.open(site.http, await site.link(), secret, {"zone": zone})
    await front.sees("1 table was saved by a newer Clue")
    assert re.search(
        r"Ann's table Waits for you, until Wednesday 2:30.*Bob's table Waits for Bob", front.text()
    )
