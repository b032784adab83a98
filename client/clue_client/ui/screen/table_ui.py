"""What the screens and dialogs at one table share."""

import asyncio
from collections.abc import Awaitable

from clue_client.actions.action import Reply
from clue_client.actions.catalogue import find_action
from clue_client.actions.dispatch import Dispatcher
from clue_client.actions.offers import Offer
from clue_client.actions.typed_language import english_word
from clue_client.table.model import TableModel
from clue_client.ui.screen.confirm_action import ConfirmAction
from clue_client.ui.screen.panes.chat import ChatPane
from clue_client.ui.screen.panes.story import StoryPane
from clue_client.ui.screen.widgets.dialogs import ChoiceMenu, Reader
from clue_client.ui.screen.widgets.display import Display
from clue_client.ui.screen.widgets.spans import plain
from clue_protocol.phrases import joined, msg

_FITS_A_BANNER = 76


class TableUI:
    """The table model, and the terminal's own state: scrolling, and the commands typed so far."""

    def __init__(self, display: Display, model: TableModel) -> None:
        self.display, self.model = display, model
        self.dispatcher = Dispatcher(model, display.ascii_only, prefix=":")
        self.story_pane, self.chat_pane = StoryPane(model.story), ChatPane(model.chat)
        self.commands: list[str] = []  # as typed, for the up arrow
        self._leaving: asyncio.Queue[bool] = asyncio.Queue()

    def leave(self, keep_serving: bool) -> None:
        self._leaving.put_nowait(keep_serving)

    async def until_leaving(self) -> bool:
        """Waits until the person chooses to leave, and returns whether to keep serving."""
        return await self._leaving.get()

    def run_command(self, line: str) -> None:
        word, translate = line.split()[0], self.display.translate
        if action := find_action(english_word(word, translate)):
            word = translate(action.word_to_type)
        self.display.spawn(self._act_on_reply(word.title(), self.dispatcher.run(line)))

    def take(self, offer: Offer) -> None:
        if offer.take:
            offer.take()
        else:
            self.display.spawn(self._act_on_reply(offer.label, self.dispatcher.choose(offer)))

    async def _act_on_reply(self, title: str, pending: Awaitable[Reply]) -> None:
        """Shows a reply's lines, and then asks its question or carries it out."""
        display, reply = self.display, await pending
        if reply.choices:
            choices = [(choice.label, choice.take) for choice in reply.choices]
            display.open(ChoiceMenu(display, title, choices, [*map(plain, reply.lines)]))
        elif len(reply.lines) == 1 and len(display.translate(reply.lines[0])) <= _FITS_A_BANNER:
            display.tell(reply.lines[0])
        elif reply.lines:
            reader = Reader(display, title, map(plain, reply.lines))
            reader.mouse = False  # it may hold an invite, to select
            display.open(reader)
        if reply.quit:
            display.interrupt()
        elif reply.question:
            display.open(ConfirmAction(display, self.model, reply))
        else:
            reply.carry_out(self.model)

    def copy(self, text: str, copied: str) -> None:
        """Copies text to the clipboard, and then says `copied`."""

        async def copy() -> None:
            sure = await self.display.terminal.copy(text)
            doubt = msg("If it does not paste, hold Shift and select it.")
            self.display.tell(copied if sure else joined([copied, doubt]))

        self.display.spawn(copy())
