"""The lists of a person's slow tables, and what a server tells of each."""

import asyncio
import re
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from clue_client import Configure, OptionChanges, Pause, Rig, RigGame, Start, Waiting
from clue_client.connection.handshake import look_at
from clue_client.connection.table import join_table, seat_of
from clue_client.launch.asker import Cancelled
from clue_client.launch.launcher import Launcher, StartMenu
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.profile import Profile
from clue_client.storage.seat_file import Joined, LastSeen, SawSlowTable, new_token
from clue_client.ui.lines import start
from clue_client.ui.lines.console import Console
from clue_client.ui.screen import run_app
from clue_protocol.invite import read_invite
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


async def test_line_mode_lists_them_without_waiting_for_a_silent_server(mia):
    class Listener(Console):
        interactive, text = True, ""

        def _write(self, text):
            self.text += text

        def ring(self):
            pass

        async def read(self, *_, **__):
            raise Cancelled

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


async def test_a_page_keeps_its_seat_and_lists_the_deadline_in_its_own_zone(live, site):
    zone, secret = "Pacific/Kiritimati", new_secret()
    for name, first in (("Ann", 1), ("Bob", 0)):
        owner = await slow_table(live, name, 24)
        page = await SocketPage.open(site.http, await site.link(owner), secret, {"zone": zone})
        await page.sit("Mia")
        await deal(owner, first)
        if name == "Ann":
            await page.sees("Roll the dice. (until ")
            shown = re.search(r"\(until (\w+) (\d+):", page.text("ask"))
    for key in ("menu", "command:quit"):
        await page.tap(key)
    await page.sees("Back to the table")

    due = datetime.now(ZoneInfo(zone)) + timedelta(hours=24)
    moments = (due, due - timedelta(minutes=1), due + timedelta(seconds=1))
    assert shown.groups() in [(f"{it:%A}", str(it.hour)) for it in moments]
    front = await SocketPage.open(site.http, await site.link(), secret, {"zone": zone})
    await front.sees("Your tables")
    assert re.search(
        r"Ann's table Waits for you, until \w+ \d+:.*Bob's table Waits for Bob", front.text()
    )
    assert f"until {shown[1]} {shown[2]}:" in front.text()
