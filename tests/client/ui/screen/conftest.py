from functools import partial

import pytest

from clue_client import Rig, Start
from clue_client.connection.table import seat_of
from clue_client.environment import default_profile
from clue_client.launch.launcher import Launcher
from clue_client.launch.settings import LaunchSettings
from clue_client.table.alerts import TIPS
from clue_client.table.joined import JoinedTable
from clue_client.table.sheet.notepad import Notepad
from clue_client.ui.screen import run_app
from clue_client.ui.screen.widgets import display, terminal
from clue_protocol.invite import read_invite
from tests.client.ui.screen.emulator import LARGE, Window, with_terminal
from tests.live import ENVELOPE, HANDS


@pytest.fixture(autouse=True)
def quick_reader(monkeypatch):
    monkeypatch.setattr(display, "GRACE_SECONDS", 0)
    monkeypatch.setattr(terminal, "_FRAME_SECONDS", 0.005)


class Screens:
    """Opens windows, and closes them when the test ends."""

    def __init__(self, live):
        self._live, self._windows = live, []

    def open(self, application, size=LARGE, colour=True):
        self._windows.append(Window(application, size, colour))
        return self._windows[-1]

    def at(self, table, size=LARGE, *, colour=True, ascii_only=False, hosting=False, **settings):
        """A window on a seat at a live table. `window.left` gathers its calls to leave."""
        profile, left = default_profile(), []
        usual = {"tips_seen": set(TIPS), "help_level": "notes", "effects": False}
        profile.settings.remember(**usual | settings)

        async def leave(keep_serving):
            left.append(keep_serving)

        async def entry(launcher, asker):
            notepad = Notepad(table.view, seat_of(table), profile.settings)
            return JoinedTable(
                table, notepad, leave, invites=[read_invite(table.invite)], hosting=hosting
            )

        launcher = Launcher(LaunchSettings(profile, ascii_only=ascii_only))
        application = with_terminal(partial(run_app, launcher, entry))
        window = self.open(application, size, colour)
        window.left, window.table, window.view = left, table, table.view
        return window

    async def known_game(self, size=LARGE, *, first=0, dice=((6, 6),) * 9, options=None, **looks):
        """Ann's window, and the tables of Bob and Cat. The hands are those of tests/live.py."""
        rig = Rig(seed=1, envelope=ENVELOPE, hands=HANDS, first=first, dice=dice)
        ann, bob, cat = await self._live.lobby(3, rig=rig, **options or {})
        window = self.at(ann, size, **looks)
        await ann.send(Start())
        await window.shows("Your hand")
        return window, bob, cat

    async def close(self):
        for window in self._windows:
            await window.close()


@pytest.fixture
async def screens(live):
    screens = Screens(live)
    yield screens
    await screens.close()
