"""What the screens and dialogs at one table share."""

import asyncio
from collections.abc import Callable
from functools import partial

from clue_client.actions.dispatch import Dispatcher
from clue_client.table.model import TableModel
from clue_client.ui.screen.panes.chat import ChatPane
from clue_client.ui.screen.panes.story import StoryPane
from clue_client.ui.screen.widgets.dialogs import Confirm, Reader, if_yes
from clue_client.ui.screen.widgets.display import Display
from clue_client.ui.screen.widgets.spans import plain

_FITS_A_BANNER = 76


class TableUI:
    """The table model, and the terminal's own state: scrolling, and the commands typed so far."""

    def __init__(self, display: Display, model: TableModel) -> None:
        self.display, self.model = display, model
        self.dispatcher = Dispatcher(model.joined, display.ascii_only, prefix=":")
        self.story_pane, self.chat_pane = StoryPane(model.story), ChatPane(model.chat)
        self.commands: list[str] = []  # as typed, for the up arrow
        self._leaving: asyncio.Queue[bool] = asyncio.Queue()

    def leave(self, keep_serving: bool) -> None:
        self._leaving.put_nowait(keep_serving)

    async def until_leaving(self) -> bool:
        """Returns when the person has chosen to leave: whether to keep serving."""
        return await self._leaving.get()

    def run_command(self, line: str) -> None:
        self.display.spawn(self._run_command(line))

    async def _run_command(self, line: str) -> None:
        display, reply = self.display, await self.dispatcher.run(line)
        if len(reply.lines) == 1 and len(reply.lines[0]) <= _FITS_A_BANNER:
            display.tell(reply.lines[0])
        elif reply.lines:
            reader = Reader(display, line.split()[0].title(), map(plain, reply.lines))
            reader.mouse = False  # it may hold an invite, to select
            display.open(reader)
        if reply.quit:
            display.interrupt()
        elif reply.after_yes and reply.question:
            self._confirm(reply.question, reply.after_yes)
        elif reply.intent and reply.question:
            self._confirm(reply.question, partial(self.model.send, reply.intent))
        elif reply.intent:
            self.model.send(reply.intent)

    def _confirm(self, question: str, act: Callable[[], object]) -> None:
        self.display.open(Confirm(self.display, "Are you sure?", [plain(question)], if_yes(act)))

    def copy(self, what: str, text: str) -> None:
        async def copy() -> None:
            sure = await self.display.terminal.copy(text)
            doubt = ", if your terminal allows it. If not, hold Shift and select it"
            self.display.tell(f"The {what} is copied{'' if sure else doubt}.")

        self.display.spawn(copy())
