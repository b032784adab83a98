"""Makes docs/pictures/game.gif: films `clue play` on a pseudo-terminal of 80 by 24. POSIX only.

    python scripts/animation.py [FILE]

It needs what screenshot.py needs. Each run is a new deal, played by pressing Enter, and games are
played until one is won. The middle of the game is cut out.
"""

import asyncio
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import cast

from PIL import Image
from pyte import Screen
from screenshot import ROOT, picture

from clue_client.environment import default_profile
from clue_client.table.alerts import TIPS
from tests.client.ui.screen.emulator import SMALL
from tests.client.ui.screen.process import Process

_FLAGS = ("--players", "4", "--level", "easy", "--help-level", "full")
_PACE, _READING, _GLANCE, _FRAME = 0.8, 1.3, 0.45, 0.025  # seconds
_COLOURS, _POINTS = 48, 15


class Film:
    """A game in a terminal, and the frames that have been taken of it."""

    def __init__(self, clue: Process) -> None:
        self.clue = clue
        self.frames: list[tuple[Screen, float]] = []  # each with how long it stood
        self._rolling = self._seen_once = False

    @contextmanager
    def rolling(self) -> Iterator[None]:
        self._rolling = True
        yield
        self._rolling = False

    async def watch(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (began := time.monotonic()) < end:
            still = copy(self.clue.screen)
            still.buffer = copy(still.buffer)
            still.buffer.update({y: copy(row) for y, row in still.buffer.items()})
            await asyncio.sleep(_FRAME)
            if self._rolling:
                self._keep(still, time.monotonic() - began)

    def _keep(self, still: Screen, seconds: float) -> None:
        is_new = not self.frames or self.frames[-1][0].buffer != still.buffer
        # A frame that was seen only once may have been half drawn.
        if self.frames and (self._seen_once or not is_new):
            seconds += self.frames.pop()[1]
        self._seen_once = is_new
        self.frames.append((still, seconds))

    async def press(self, key: str, then: float) -> None:
        self.clue.press(key)
        await self.watch(then)

    async def play_until(self, done: Callable[[], bool]) -> None:
        """Takes the next step whenever one is offered. It stops at any accusation, too."""
        clue = self.clue
        while not (done() or "Any key" in clue.row(-1) or "Are you sure?" in clue):
            if clue.row(-1).startswith(" Enter"):
                choosing = "╭" in clue and "seen it" not in clue
                await self.watch(_GLANCE if choosing or not self._rolling else _READING)
                await self.press("enter", 4 * _FRAME)
            await self.watch(_FRAME)


async def film_a_game(film: Film) -> bool:
    """Whether it is worth showing: Ann's first roll reached a room, and she won."""
    clue = film.clue
    await clue.shows("Your hand")
    await film.play_until(lambda: "Roll the" in clue)
    with film.rolling():
        await film.play_until(lambda: "You rolled" in clue.text.partition("Walk to")[2])
        if "Go to the" not in clue:
            return False
        await film.play_until(lambda: "Since your last" in clue and "╭" not in clue)
        await film.watch(2 * _READING)
    await film.press(":set bot_seconds 0\r", _GLANCE)
    await film.play_until(lambda: False)
    if "Are you sure?" not in clue:
        return False
    with film.rolling():
        await film.watch(_READING)
        await film.press("y", 9)
        await film.press("enter", 3 * _READING)
        await film.press("enter", _READING)
        for _ in range(3):
            await film.press("right", _READING)
        await film.press("end", 2 * _READING)
    return True


async def take_frames() -> list[tuple[Screen, float]]:
    default_profile().settings.remember(name="Ann", character="scarlett", tips_seen=set(TIPS))
    film = Film(await Process(SMALL).start("play", *_FLAGS, "--bot-seconds", str(_PACE)))
    try:
        return film.frames if await film_a_game(film) else []
    finally:
        await film.clue.close()


def save(frames: list[tuple[Screen, float]], path: Path) -> None:
    """With one palette, so that a frame stores only what changed."""
    images = [picture(screen, points=_POINTS) for screen, _ in frames]
    used: Counter[tuple[int, ...]] = Counter()
    for image in images:
        used.update({cast(tuple[int, ...], rgb): n for n, rgb in image.getcolors(1 << 16) or ()})
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for rgb, _ in used.most_common(_COLOURS) for part in rgb])
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    durations = [round(1000 * seconds, -1) for _, seconds in frames]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def main() -> None:
    path = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs/pictures/game.gif"
    frames: list[tuple[Screen, float]] = []
    while not frames:
        with tempfile.TemporaryDirectory() as home:
            os.environ["CLUE_HOME"] = home
            frames = asyncio.run(take_frames())
    save(frames, path)
    seconds = sum(seconds for _, seconds in frames)
    print(f"{path}: {len(frames)} frames, {seconds:.0f} s, {path.stat().st_size // 1024} KiB")


if __name__ == "__main__":
    main()
