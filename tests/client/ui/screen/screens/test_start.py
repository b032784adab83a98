"""The start screen and the list of tables, with a real launcher."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import pytest
from msgspec.structs import replace

from clue_client import Allow, ClueError
from clue_client.connection import discovery
from clue_client.connection.discovery import Found
from clue_client.environment import default_profile
from clue_client.hosting.embedded_server import EmbeddedServers
from clue_client.launch.launcher import Launcher, StartMenu, TableList
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.network import NetworkSettings
from clue_client.table.alerts import TIPS
from clue_client.ui.screen import run_app
from clue_client.ui.screen.screens import join, solo_setup
from tests.client.ui.screen.emulator import SMALL, with_terminal
from tests.live import refused
from tests.server.listed import listed_table


@pytest.fixture
async def clue(screens):
    async with AsyncExitStack() as launchers:

        async def start(entry, discovery=False):
            loopback = NetworkSettings(bind="127.0.0.1", port=0)
            launch = LaunchSettings(default_profile(), network=loopback, discovery=discovery)
            launch.profile.settings.remember(tips_seen=set(TIPS))
            launcher = await launchers.enter_async_context(Launcher(launch, EmbeddedServers()))
            return screens.open(with_terminal(partial(run_app, launcher, entry)), SMALL)

        yield start
        await screens.close()


async def test_a_game_against_bots_can_be_left_and_resumed(clue, monkeypatch):
    # Or a bot may ask for a card, and its dialog would cover the hand and take the keys.
    monkeypatch.setattr(solo_setup, "SOLO_BOT_SECONDS", 3600)
    window = await clue(StartMenu())
    await window.shows("Play against bots")
    await window.press("enter", "down", "left", "up", "enter")
    await window.shows("Your hand")
    assert window.find("Your hand")[1] == 4  # under three players
    hand = window.row(window.find("Your hand")[1] + 1)[53:]
    await window.press("q", "y")
    await window.shows("game against bots")
    await window.click(*window.find("Resume"))
    await window.shows("Your hand", hand)


async def test_a_host_is_asked_their_name_once(clue):
    window = await clue(StartMenu())
    await window.shows("Host a table")
    await window.press("down", "enter")
    await window.shows("What is your name?")
    await window.type("Mia\r")
    await window.shows("Mia you, owner", "clue join clue://")
    assert default_profile().settings.name == "Mia"


async def test_a_bad_invite_is_explained_in_place_and_a_good_one_joins(clue, live, monkeypatch):
    monkeypatch.setattr(join, "_LOOKING_SECONDS", 0)
    [ann] = await live.lobby(1)
    window = await clue(TableList())
    await window.shows("answer the firewall's prompt")
    await window.type("what?\r")
    assert window.cell(1, 22).bg == "af0000"
    await window.press("ctrl-u")
    await window.paste(f'"{ann.invite}"\r\n')
    await window.press("enter")
    await window.shows("What is your name?")
    await window.type("Ann\r")
    await window.shows("Ann is playing here in another window. What is your name?")
    await window.type("Bob\r")
    await window.shows("Ann will start the game")


async def test_tables_appear_as_they_are_found(clue, live, monkeypatch):
    told = []

    @asynccontextmanager
    async def browsing(changed):
        told.append(changed)
        yield

    monkeypatch.setattr(discovery, "browsing", browsing)
    listed = await listed_table(live, monkeypatch)
    zed = Found(replace(listed.found.listing, id="OTHER", host="Zed"), listed.found.invites)
    window = await clue(TableList(), discovery=True)
    await window.shows("None yet")
    assert not window.reports_clicks
    told[0]([listed.found])
    await window.shows("► Ann's table", "1 of 6 seats", "standard rules")
    told[0]([zed, listed.found])
    await window.shows("Zed's table", "► Ann's table")
    assert window.reports_clicks
    await window.press("tab")
    await window.click(*window.find("Ann's table"))
    await window.shows("What is your name?")
    await window.type("Eve\r")
    request = await listed.request_of("Eve")
    await window.shows("Waiting for the table's owner", str(request.number))
    await window.press("enter", "tab")
    await window.shows("watch instead")
    assert str(request.number) in window
    await listed.owner.send(Allow(request.number))
    await window.shows("Watching: Eve")


async def test_the_owner_is_asked_on_the_full_screen(screens, live, monkeypatch):
    listed = await listed_table(live, monkeypatch)
    ann = screens.at(listed.owner)
    asking = asyncio.create_task(listed.ask("Eve"))
    await ann.shows("Let Eve in?")
    await ann.press("enter")
    with refused("not_allowed"):
        await asking
    asking = asyncio.create_task(listed.ask("Bob"))
    await ann.shows("Let Bob in?")
    await ann.press("down", "enter")
    assert await asking == listed.invite


async def test_a_table_that_cannot_be_reached_is_raised(clue):
    async def entry(launcher, asker):
        raise ClueError(f"No table for {await asker.ask('Password:', secret=True)}.")

    window = await clue(entry)
    await window.shows("Password:")
    await window.type("sesame")
    assert "******" in window
    assert "sesame" not in window.written
    await window.press("enter")
    with pytest.raises(ClueError, match="No table for sesame"):
        await window.running
