"""The real application in a terminal emulator: bytes in, bytes out, and a screen to read."""

import asyncio
import os
import struct
import sys
from contextlib import ExitStack

import pyte
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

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


class Glass:
    """What a person sees."""

    def __init__(self, size):
        self.screen, self.written, self.bells = pyte.Screen(*size), "", 0
        self.screen.bell = lambda: setattr(self, "bells", self.bells + 1)
        self._text = None
        self._stream, self.changed = pyte.Stream(self.screen), asyncio.Event()

    def write(self, text):
        self.written += text
        self._text = None
        self._stream.feed(text)
        self.changed.set()

    def row(self, y):
        cells = self.screen.buffer[y % self.screen.lines]
        return "".join([cells[x].data for x in range(self.screen.columns)])

    @property
    def text(self):
        self._text = self._text or "\n".join(map(self.row, range(self.screen.lines)))
        return self._text

    def __contains__(self, text):
        """On one row, or wrapped as a pane wraps it."""
        rows = self.text.split("\n")
        return any(_runs_on(text.split(" "), rows[y:], len(rows[y])) for y in range(len(rows)))

    def __repr__(self):
        return f"the screen:\n{self.text}"

    def find(self, text):
        """The column and row at which it begins."""
        for y in range(self.screen.lines):
            if text in self.row(y):
                cells = [self.screen.buffer[y][x].data for x in range(self.screen.columns)]
                starts = (
                    x for x, c in enumerate(cells) if c and "".join(cells[x:]).startswith(text)
                )
                return next(starts), y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def cell(self, x, y):
        return self.screen.buffer[y][x]

    async def until(self, holds):
        try:
            async with asyncio.timeout(_PATIENCE):
                while not holds():
                    self.check()
                    self.changed.clear()
                    await self.changed.wait()
        except TimeoutError:
            raise AssertionError(f"The screen stayed at:\n{self.text}") from None

    async def shows(self, *texts):
        await self.until(lambda: all(text in self for text in texts))

    def check(self):
        """Raises if nothing more can come."""


def _runs_on(words, rows, latest):
    for count in range(len(words), 0, -1) if rows else ():
        at = rows[0].find(" ".join(words[:count]))
        if 0 <= at <= latest and (count == len(words) or _runs_on(words[count:], rows[1:], at + 3)):
            return True
    return False


class Window(Glass):
    """Runs an application in this event loop."""

    encoding = "utf-8"

    def __init__(self, application, size=LARGE, colour=True):
        super().__init__(size)
        self._closing, self._taken, self._drawn = ExitStack(), 0, 0
        self._input = self._closing.enter_context(create_pipe_input())
        depth = ColorDepth.DEPTH_8_BIT if colour else ColorDepth.DEPTH_1_BIT
        output = Vt100_Output(self, self._size, "xterm-256color", depth, enable_cpr=False)
        self._app = None
        with create_app_session(self._input, output) as self._session:
            self.running = asyncio.create_task(application)
        self.running.add_done_callback(lambda _: self.changed.set())

    def _size(self):
        return Size(self.screen.lines, self.screen.columns)

    def flush(self):
        if self._app is None and (app := self._session.app):
            self._app = app
            app.key_processor.after_key_press += self._count_key
            app.after_render += self._count_frame

    def _count_key(self, _):
        self._taken += 1

    def _count_frame(self, _):
        self._drawn = self._taken
        self.changed.set()

    def check(self):
        if self.running.done():
            self.running.result()
            raise AssertionError(f"The application has ended:\n{self.text}")

    async def send(self, data, keys=1):
        """Returns once a frame has been drawn after it."""
        due = self._taken + keys
        self._input.send_text(data)
        await self.until(lambda: self._drawn >= due or self.running.done())

    async def press(self, *keys):
        for key in keys:
            await self.send(KEYS.get(key, key))

    async def type(self, text):
        await self.send(text, len(text))

    async def paste(self, text):
        await self.send(f"\x1b[200~{text}\x1b[201~")

    async def click(self, x, y):
        await self.send(f"\x1b[<0;{x + 1};{y + 1}M")

    async def resize(self, size):
        self.screen.resize(size[1], size[0])
        self._app._on_resize()  # what SIGWINCH calls

    async def close(self):
        self.running.cancel()
        await asyncio.wait([self.running])
        self._closing.close()


class Process(Glass):
    """Runs the `clue` command on a pseudo-terminal. POSIX only."""

    async def start(self, *arguments, **environment):
        import fcntl
        import termios

        self.master, self.slave = os.openpty()
        size = struct.pack("4H", self.screen.lines, self.screen.columns, 0, 0)
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, size)
        self._stream = pyte.ByteStream(self.screen)
        self.written = b""
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", "from clue_client.cli import main; main()", *arguments),
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**os.environ, "TERM": "xterm-256color", "CLUE_NO_DISCOVERY": "1", **environment},
        )
        asyncio.get_running_loop().add_reader(self.master, self.read)
        return self

    def read(self):
        self.write(os.read(self.master, 1 << 16))

    async def press(self, *keys):
        for key in keys:
            self.changed.clear()
            os.write(self.master, KEYS.get(key, key).encode())
            await self.changed.wait()

    async def close(self):
        if self.process.returncode is None:
            self.process.terminate()
        await self.process.wait()
        asyncio.get_running_loop().remove_reader(self.master)
        os.close(self.master)
        os.close(self.slave)


async def muddle_through(window, done):
    """Plays as someone who has never played would: by pressing what the last line offers."""
    while True:
        await window.until(lambda: done() or window.row(-1).startswith((" Enter", " y yes")))
        if done():
            return
        await window.press("y" if window.row(-1).startswith(" y yes") else "enter")
