import asyncio
import io
from contextlib import AsyncExitStack

import pytest
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from clue_client.ui.screen.widgets.display import Dialog, Display
from clue_client.ui.screen.widgets.field import Field
from clue_client.ui.screen.widgets.keys import Key
from clue_client.ui.screen.widgets.terminal import Terminal


class Written(io.StringIO):
    encoding = "utf-8"


class Line(Dialog):
    """A field that is open until Enter or Escape, and reports how it ended."""

    def __init__(self, display, field, report):
        super().__init__(display)
        self.field, self._report = field, report

    def draw(self, canvas):
        self.field.draw(canvas.row(0))

    def keys(self):
        return [
            Key("enter", "", lambda: self._end(self.field.text)),
            Key("escape", "", lambda: self._end(None)),
            Key("tab", "", self.field.complete),
            Key("s-tab", "", lambda: self.field.complete(backward=True)),
            Key("up", "", self.field.buffer.history_backward),
            Key("down", "", self.field.buffer.history_forward),
        ]

    def _end(self, text):
        self.close()
        self._report(text)


class Typist:
    """A display on a terminal of its own, where `:` opens a field."""

    def __init__(self, pipe, clipboard, **field):
        self.pipe, self.written, self._lines = pipe, Written(), asyncio.Queue()
        output = Vt100_Output(self.written, lambda: Size(5, 40), enable_cpr=False)
        self.terminal = Terminal(pipe, output, clipboard)
        display = Display(self.terminal, ascii_only=False)
        display.screen.keys = lambda: [
            Key(
                ":", "", lambda: display.open(Line(display, Field(**field), self._lines.put_nowait))
            )
        ]
        self.running = asyncio.create_task(display.run(asyncio.Event().wait()))

    async def answer(self):
        return await asyncio.wait_for(self._lines.get(), 30)

    async def enters(self, keys):
        """All in one write, as a slow link delivers them."""
        self.pipe.send_text(f":{keys}\r")
        return await self.answer()


@pytest.fixture
async def typist():
    async def end(one):
        one.terminal.stop()
        await one.running

    async with AsyncExitStack() as stack:

        def start(clipboard=None, **field):
            one = Typist(stack.enter_context(create_pipe_input()), clipboard, **field)
            stack.push_async_callback(end, one)
            return one

        yield start
