"""Six people's clients in one process, each with a real front end and a profile of their own."""

import asyncio
import io
import signal
from contextlib import AsyncExitStack
from functools import partial

import pytest
from prompt_toolkit.application import get_app_session

from clue_client import OptionChanges, Rig, RigGame, Start
from clue_client.hosting.embedded_server import EmbeddedServers
from clue_client.launch.launcher import Launcher
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.memos import Drew, Marked
from clue_client.storage.network import NetworkSettings
from clue_client.storage.profile import Profile
from clue_client.ui.lines.console import PlainConsole, PromptConsole
from clue_client.ui.lines.start import run_line_mode
from clue_client.ui.screen import run_app
from clue_client.ui.screen.widgets import display
from clue_protocol.fairness.audit import audit_record
from tests.client.ui.screen.emulator import Glass, Window, muddle_through, with_terminal
from tests.live import ENVELOPE

SIGNALS = [getattr(signal, name, signal.SIGINT) for name in ("SIGINT", "SIGTERM", "SIGWINCH")]


class Person:
    """Someone at a front end. `screen` is what they see, and `joined` their table."""

    def __init__(self, name, profile, help_level, card):
        self.name, self.profile, self.help_level, self.card = name, profile, help_level, card

    async def arrive(self, stack, way, servers=None, **settings):
        launch = LaunchSettings(self.profile, help_level=self.help_level, **settings)
        launcher = await stack.enter_async_context(Launcher(launch, servers))
        joined = asyncio.Future()

        async def entry(launcher, asker):
            joined.set_result(await way(launcher, asker))
            return joined.result()

        self.open(launcher, entry)
        stack.push_async_callback(self.close)
        await self.screen.until(lambda: "What is your name?" in self.screen.written)
        await self.enter(self.name)
        self.joined = await joined
        self.view = self.joined.table.view

    async def close(self):
        await self.screen.close()


class AtFullScreen(Person):
    def open(self, launcher, entry):
        self.screen = Window(with_terminal(partial(run_app, launcher, entry)))

    async def enter(self, line):
        await self.screen.type(f"{line}\r")

    async def play(self):
        await self.screen.shows("Your sheet")
        await muddle_through(self.screen, lambda: "p proof" in self.screen)


class AtPrompt(Person):
    def open(self, launcher, entry):
        async def line_mode():
            window = get_app_session()
            await run_line_mode(launcher, entry, PromptConsole(window.input, window.output))

        self.screen = Window(line_mode())

    async def enter(self, line):
        self.screen._input.send_text(f"{line}\r")

    async def play(self, solves=False):
        answered, view = None, self.view
        while True:
            await self.screen.until(
                lambda old=answered: view.audit or view.prompt not in (None, old)
            )
            if view.audit:
                return
            answered, may = view.prompt, view.prompt.may
            if may.show:
                await self.enter(f"show {may.show[0]}")
            elif may.suggest:
                await self.enter("suggest plum rope hall")
            elif solves:
                await self.enter(f"accuse {' '.join(ENVELOPE)}")
                await self.enter("yes")
            else:
                await self.enter("end")


class Transcript(Glass, io.TextIOBase):
    def write(self, text):
        self.written += text
        self.changed.set()


class AtPlainStreams(AtPrompt):
    def open(self, launcher, entry):
        self.screen, self._typed = Transcript((80, 24)), asyncio.Queue()
        console = PlainConsole(self._lines(), self.screen)
        self._running = asyncio.create_task(run_line_mode(launcher, entry, console))

    async def _lines(self):
        while True:
            yield await self._typed.get()

    async def enter(self, line):
        self._typed.put_nowait(line.encode())

    async def close(self):
        self._running.cancel()
        await asyncio.wait([self._running])


@pytest.fixture
def people(tmp_path):
    return [
        AtFullScreen("Ann", Profile(tmp_path / "ann"), "notes", "rope"),
        AtFullScreen("Bob", Profile.in_memory(), "manual", "dagger"),
        AtFullScreen("Cat", Profile(tmp_path / "cat"), "full", "hall"),
        AtPrompt("Dan", Profile.in_memory(), "full", "plum"),
        AtPrompt("Eve", Profile(tmp_path / "eve"), "manual", "green"),
        AtPlainStreams("Fay", Profile.in_memory(), "notes", "study"),
    ]


async def test_six_people_play_in_one_process_and_keep_to_their_own_profiles(
    people, tmp_path, clue_home, monkeypatch, capfd
):
    monkeypatch.setattr(display, "GRACE_SECONDS", 0)
    ann, *guests, fay = people
    handlers = [*map(signal.getsignal, SIGNALS)]
    async with AsyncExitStack() as stack:
        loopback = NetworkSettings(bind="127.0.0.1", port=0, allow_rigged=True)
        host = partial(Launcher.host, options=OptionChanges(rules="speed"))
        await ann.arrive(stack, host, EmbeddedServers(), network=loopback)
        for guest in [*guests, fay]:
            await guest.arrive(stack, partial(Launcher.join, invite=ann.joined.invites[0]))
        await ann.joined.table.send(RigGame(Rig(seed=1, envelope=ENVELOPE, first=0)))
        await ann.joined.table.send(Start())
        await asyncio.gather(*(one.play() for one in [ann, *guests]), fay.play(solves=True))
        for person in people:
            person.joined.notepad.mark(person.card, 0, "?")
        assert {asked.seat for asked in ann.view.suggestions} == set(range(6))
        assert ann.view.ended.winner == fay.view.you
        assert [*map(signal.getsignal, SIGNALS)] == handlers

    secrets = {}
    for person in people:
        # A folder is read afresh, so that this is what was saved.
        profile = Profile(person.profile.path) if person.profile.path else person.profile
        [seat], [record] = profile.seats.recent(), profile.records.names()
        assert (seat.name, profile.settings.name) == (person.name, person.name)
        assert profile.settings.help_level == person.help_level
        assert bool(profile.settings.tips_seen) == isinstance(person, AtFullScreen)
        assert bool(seat.hosted) == (person is ann)
        assert [memo.card for memo in seat.memos if isinstance(memo, Marked)] == [person.card]
        assert sum(isinstance(memo, Drew) for memo in seat.memos) == 1
        assert person.view.audit.ok and audit_record(profile.records.read(record))[0].ok
        on_disk = profile.path and str(profile.path / "records" / record)
        assert person.view.audit.record == on_disk
        secrets[person.name] = seat.token

    for person in people:
        files = person.profile.path.rglob("*.*") if person.profile.path else ()
        kept = b"".join(file.read_bytes() for file in files) + person.screen.written.encode()
        for other in people:
            if other is not person:
                assert secrets[other.name].encode() not in kept
                assert f"You are {other.name}." not in person.screen.written
    assert sorted(path.name for path in tmp_path.iterdir()) == ["ann", "cat", "eve"]
    assert not clue_home.exists()
    assert capfd.readouterr() == ("", "")
