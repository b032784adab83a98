"""The real application in a terminal emulator: bytes in, bytes out, and a screen to read.

The screenshot and the benchmark use it too.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from typing import Any, TextIO, cast

import pyte
from prompt_toolkit.application import (
    Application,
    create_app_session,
    get_app_or_none,
    get_app_session,
)
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from clue_client.ui.screen.widgets.terminal import Terminal

LARGE, SMALL = (120, 35), (80, 24)
KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "space": " ",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "ctrl-c": "\x03",
    "ctrl-u": "\x15",
}
_PATIENCE = 60  # only so that a failure shows the screen


class _Screen(pyte.Screen):
    bells = 0

    def bell(self, *_: object) -> None:
        self.bells += 1


class Glass:
    """What a person sees."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.screen, self.written = _Screen(*size), ""
        self._text: str | None = None
        self._stream, self.changed = pyte.Stream(self.screen), asyncio.Event()

    def write(self, text: str) -> None:
        self.written += text
        self._text = None
        self._stream.feed(text)
        self.changed.set()

    def row(self, y: int) -> str:
        cells = self.screen.buffer[y % self.screen.lines]
        return "".join([cells[x].data for x in range(self.screen.columns)])

    @property
    def text(self) -> str:
        self._text = self._text or "\n".join(map(self.row, range(self.screen.lines)))
        return self._text

    @property
    def reports_clicks(self) -> bool:
        """Whether a real terminal would send them, and not use them to select."""
        return self.written.rfind("\x1b[?1000h") > self.written.rfind("\x1b[?1000l")

    def __contains__(self, text: str) -> bool:
        """On one row, or wrapped as a pane wraps it."""
        rows = self.text.split("\n")
        return any(_runs_on(text.split(" "), rows[y:], len(rows[y])) for y in range(len(rows)))

    def __repr__(self) -> str:
        return f"the screen:\n{self.text}"

    def find(self, text: str) -> tuple[int, int]:
        """The column and row at which it begins."""
        for y in range(self.screen.lines):
            if text in self.row(y):
                cells = [self.screen.buffer[y][x].data for x in range(self.screen.columns)]
                starts = (
                    x for x, c in enumerate(cells) if c and "".join(cells[x:]).startswith(text)
                )
                return next(starts), y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def cell(self, x: int, y: int) -> pyte.screens.Char:
        return self.screen.buffer[y][x]

    async def until(self, holds: Callable[[], object]) -> None:
        try:
            async with asyncio.timeout(_PATIENCE):
                while not holds():
                    self.check()
                    self.changed.clear()
                    await self.changed.wait()
        except TimeoutError:
            raise AssertionError(f"The screen stayed at:\n{self.text}") from None

    async def shows(self, *texts: str) -> None:
        await self.until(lambda: all(text in self for text in texts))

    def check(self) -> None:
        """Raises if nothing more can come."""


def _runs_on(words: list[str], rows: list[str], latest: int) -> bool:
    for count in range(len(words), 0, -1) if rows else ():
        at = rows[0].find(" ".join(words[:count]))
        if 0 <= at <= latest and (count == len(words) or _runs_on(words[count:], rows[1:], at + 3)):
            return True
    return False


class Window(Glass):
    """Runs an application in this event loop."""

    encoding = "utf-8"

    def __init__(
        self,
        application: Coroutine[Any, Any, None],
        size: tuple[int, int] = LARGE,
        colour: bool = True,
    ) -> None:
        super().__init__(size)
        self._closing, self._taken, self._drawn = ExitStack(), 0, 0
        self._input = self._closing.enter_context(create_pipe_input())
        depth = ColorDepth.DEPTH_8_BIT if colour else ColorDepth.DEPTH_1_BIT
        output = Vt100_Output(
            cast(TextIO, self), self._size, "xterm-256color", depth, enable_cpr=False
        )
        self._app: Application[None] | None = None
        with create_app_session(self._input, output):
            self.running = asyncio.create_task(application)
        self.running.add_done_callback(lambda _: self.changed.set())

    def _size(self) -> Size:
        return Size(self.screen.lines, self.screen.columns)

    def flush(self) -> None:
        if self._app is None and (app := get_app_or_none()):
            self._app = app
            app.key_processor.after_key_press += self._count_key
            app.after_render += self._count_frame

    def _count_key(self, _: object) -> None:
        self._taken += 1

    def _count_frame(self, _: object) -> None:
        self._drawn = self._taken
        self.changed.set()

    def check(self) -> None:
        if self.running.done():
            self.running.result()
            raise AssertionError(f"The application has ended:\n{self.text}")

    async def send(self, data: str, keys: int = 1) -> None:
        """Returns once a frame has been drawn after it."""
        due = self._taken + keys
        self._input.send_text(data)
        await self.until(lambda: self._drawn >= due or self.running.done())

    async def press(self, *keys: str) -> None:
        for key in keys:
            await self.send(KEYS.get(key, key))

    async def type(self, text: str) -> None:
        await self.send(text, len(text))

    async def paste(self, text: str) -> None:
        await self.send(f"\x1b[200~{text}\x1b[201~")

    async def click(self, x: int, y: int) -> None:
        await self.send(f"\x1b[<0;{x + 1};{y + 1}M")

    async def resize(self, size: tuple[int, int]) -> None:
        self.screen.resize(size[1], size[0])
        assert self._app
        self._app._on_resize()  # what SIGWINCH calls

    async def close(self) -> None:
        self.running.cancel()
        await asyncio.wait([self.running])
        self._closing.close()


async def with_terminal(front_end: Callable[[Terminal], Coroutine[Any, Any, None]]) -> None:
    """As a window's application, hands that window's keys and screen to a front end."""
    session = get_app_session()
    await front_end(Terminal(session.input, session.output, is_dark=True))


async def muddle_through(window: Window, done: Callable[[], object]) -> None:
    """Plays as someone who has never played would: by pressing what the last line offers."""
    give_up = time.monotonic() + _PATIENCE  # pytest's own timeout is lost if it lands in a redraw
    while True:
        await window.until(lambda: done() or window.row(-1).startswith((" Enter", " y yes")))
        if done():
            return
        assert time.monotonic() < give_up, f"It never ended:\n{window.text}"
        await window.press("y" if window.row(-1).startswith(" y yes") else "enter")
