"""The benchmark of the full-screen game.

A key's time runs from writing it until the last lines of the frame that shows it have arrived.
"""

import asyncio
import gc
import os
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random

import psutil
from measuring import spread

from clue_client.environment import default_profile
from clue_client.table.alerts import TIPS
from tests.client.ui.screen.emulator import KEYS, LARGE
from tests.client.ui.screen.process import Process

STARTS = 10
_FEWEST_SAMPLES = 20
_LETTERS = "αβγδεζηθικλμ"  # nothing else on the screen looks like these


class Timed(Process):
    arrived = took = 0.0
    _unread = ""
    _reading: asyncio.TimerHandle | None = None

    def write(self, text: str) -> None:
        """The emulator is slow, so it waits for a lull rather than hold a frame up."""
        self.arrived = time.perf_counter()
        self._unread += text
        if self._reading:
            self._reading.cancel()
        self._reading = asyncio.get_running_loop().call_later(0.002, self._emulate)

    def _emulate(self) -> None:
        text, self._unread = self._unread, ""
        super().write(text)

    async def time(self, key: str, shown: str = "") -> float:
        """Returns the milliseconds until the key has changed the last two lines to hold `shown`."""
        was, began = self._foot(), time.perf_counter()
        self.press(key)
        await self.until(lambda: self._foot() != was and shown in self._foot())
        return 1000 * (self.arrived - began)

    def _foot(self) -> str:
        return self.row(-2) + self.row(-1)


@asynccontextmanager
async def playing(*flags: str) -> AsyncIterator[Timed]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["CLUE_HOME"] = home
        default_profile().settings.remember(name="Ann", character="scarlett", tips_seen=set(TIPS))
        clue = Timed(LARGE)
        began = time.perf_counter()
        await clue.start("play", *flags)
        try:
            await clue.shows("Your hand")
            clue.took = clue.arrived - began
            yield clue
        finally:
            await clue.close()


async def starting() -> list[float]:
    """Returns the milliseconds from each start of `clue play` to its board."""
    times = []
    for _ in range(1 + STARTS):
        async with playing() as clue:
            times.append(1000 * clue.took)
    return times[1:]  # the first start compiles the bytecode


async def _until_you_must_roll(clue: Timed) -> None:
    while "Roll the dice" not in clue.row(-2):
        await clue.until(lambda: clue.row(-1).startswith(" Enter"))
        await asyncio.sleep(0.5)  # a dialog that has just opened takes no keys
        if "Roll the dice" not in clue.row(-2):
            await clue.time("enter")


async def at_rest(seconds: float) -> tuple[list[float], list[float], float]:
    """Times a new path on the board and a whole dialog, and reads the idle CPU, in per cent."""
    async with playing("--bot-seconds", "0") as clue:
        await _until_you_must_roll(clue)
        await clue.time("enter", "You rolled")
        await asyncio.sleep(0.5)
        paths, dialogs = [], []
        for _ in range(100):
            paths.append(await clue.time("tab"))
            dialogs += [await clue.time("?", "close"), await clue.time("enter", "stay")]
        process = psutil.Process(clue.process.pid)
        process.cpu_percent()
        await asyncio.sleep(seconds)
        return paths, dialogs, process.cpu_percent()


async def under_load(seconds: float) -> list[float]:
    """Times typing while five hard bots and a stand-in play, and the sheet counts every deal."""
    flags = ("--players", "6", "--level", "hard", "--help-level", "full", "--bot-seconds", "0.1")
    times, chance, end = list[float](), Random(0), time.monotonic() + seconds

    def wants_more() -> bool:
        """On a busy machine the time can be up before a game has begun."""
        return time.monotonic() < end or len(times) < _FEWEST_SAMPLES

    while wants_more():
        async with playing(*flags) as clue:
            await _until_you_must_roll(clue)
            clue.press(":resign\r")
            await clue.shows("Are you sure?")
            clue.press("y")
            await clue.shows("auto")
            await clue.time("c", "Say:")
            while "p proof" not in clue and wants_more():
                await asyncio.sleep(chance.uniform(0.02, 0.08))
                letter = _LETTERS[len(times) % len(_LETTERS)]
                times.append(await clue.time(f"{KEYS['ctrl-u']}{letter}", letter))
    return times


async def screen(seconds: float = 15.0) -> None:
    """Times the start and the keys of `clue play`, on a pseudo-terminal of 120 by 35."""
    gc.disable()  # a pause of ours would count against the game
    print(f"clue play, to the board: {spread(await starting())}")
    paths, dialogs, cpu = await at_rest(seconds / 3)
    print(f"Tab, to the next room's path: {spread(paths)}")
    print(f"opening or closing the help: {spread(dialogs)}")
    print(f"CPU while the game waits for you: {cpu:.1f}% of a core, over {seconds / 3:.0f} s")
    print(f"a letter, with hard bots and full help: {spread(await under_load(seconds))}")
