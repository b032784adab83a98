"""Runs the full screen at one table, from joining it to leaving."""

import asyncio

from clue_client.actions.leaving import until_leaving
from clue_client.table.host_news import HostUpdate, host_updates
from clue_client.table.joined import JoinedTable
from clue_client.table.model import TableModel, Update
from clue_client.ui.screen.dialogs.accusation import AccusationDialog
from clue_client.ui.screen.dialogs.alerts import show_alert, show_postponed_alerts
from clue_client.ui.screen.dialogs.answer import answer_dialog
from clue_client.ui.screen.dialogs.browser import BrowserDialog
from clue_client.ui.screen.dialogs.confirm_leave import ask_to_leave
from clue_client.ui.screen.dialogs.table_menu import InviteDialog
from clue_client.ui.screen.screens.game import GameScreen
from clue_client.ui.screen.screens.lobby import LobbyScreen
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.dialogs import Reader
from clue_client.ui.screen.widgets.display import Display, Screen, WaitingScreen
from clue_client.ui.screen.widgets.spans import plain
from clue_protocol.phrases import joined as joined_texts
from clue_protocol.phrases import msg
from clue_protocol.wire.events import Accused
from clue_protocol.wire.messages import Prompt, Waiting


class TableFlow:
    """Turns each update of the table model into a screen, a dialog or a bell."""

    def __init__(self, display: Display, joined: JoinedTable, closing_lines: list[str]) -> None:
        # `closing_lines` gathers the lines to print once the terminal is restored.
        self._display, self._closing_lines = display, closing_lines
        self._model = TableModel(joined, display.spawn)
        self._ui = TableUI(display, self._model)
        self._arrived = asyncio.Event()
        self._model.detour.show = self._practise

    async def run(self) -> bool:
        """Shows the table until the person leaves, and returns whether a host keeps serving.

        Raises `ClueError` if the table sends the person away.
        """
        display, keep_serving = self._display, False
        self._take_the_display(self._screen())
        self._model.on_new_stage = lambda: display.show(self._screen())
        try:
            work = self._ui.until_leaving(), self._listen(), self._listen_as_host()
            keep_serving = bool(await until_leaving(*work))
        finally:
            display.dialogs, display.on_activity = [], None
            self._closing_lines += self._model.closing_lines
            await self._model.joined.leave(keep_serving)
        return keep_serving

    def _take_the_display(self, screen: Screen) -> None:
        display = self._display
        display.dialogs, display.flash = [], None
        display.show(screen)
        display.on_interrupt = lambda: ask_to_leave(self._ui)
        display.on_activity = self._model.note_activity

    async def _practise(self, practice: JoinedTable) -> None:
        screen = self._display.screen
        try:
            await TableFlow(self._display, practice, self._closing_lines).run()
        finally:
            self._take_the_display(screen)

    async def _listen(self) -> None:
        async for update in self._model.updates():
            self._show(update)
            if self._model.caught_up:
                self._arrived.set()

    async def _listen_as_host(self) -> None:
        await self._arrived.wait()
        async for update in host_updates(self._model):
            self._show_to_host(update)
            self._display.redraw()

    def _show_to_host(self, update: HostUpdate) -> None:
        display, news = self._display, update.news
        display.flash = None
        if update.alert:
            show_alert(self._ui, update.alert)
        elif update.has_new_message and self._model.stage == "lobby":
            display.tell(joined_texts([news.text, msg("Press i to copy the message.")]), "asking")
        elif update.has_new_message:
            display.tell(news.text, "asking")
            if not any(isinstance(dialog, InviteDialog) for dialog in display.dialogs):
                display.queue(InviteDialog(self._ui))
        elif news.kind == "progress":
            display.tell(news.text)
        elif news.route and news.route.is_running:
            display.tell(news.text, "alarm")
        elif news.route:  # it has given up, and a banner could not hold the whole reason
            display.queue(Reader(display, msg("Friends elsewhere"), [plain(news.text)]))
        if news.kind == "moved":
            display.terminal.output.bell()

    def _show(self, update: Update) -> None:
        display = self._display
        if update.new_stage or isinstance(update.message, Prompt):
            display.flash = None  # the banner has something new to say
        if update.new_stage:
            display.show(self._screen())
            self._show_link_on_arrival(update)
        if update.refusal:
            display.tell(update.refusal, "alarm")
        if isinstance(update.message, Accused):
            display.queue(AccusationDialog(self._ui))
        for alert in update.alerts:
            show_alert(self._ui, alert)
        if isinstance(update.message, Waiting):
            show_postponed_alerts(self._ui)
        if update.asks and (dialog := answer_dialog(self._ui)):
            display.queue(dialog)
        if self._model.coach:
            self._put_the_coach_first(update)
        if update.bell and not self._model.coach:
            display.terminal.output.bell()
        display.redraw()

    def _put_the_coach_first(self, update: Update) -> None:
        """Shows a coach's alert over the person's own dialogs, and closes those as play goes on."""
        display = self._display
        if isinstance(update.message, Waiting):
            display.dialogs = [dialog for dialog in display.dialogs if dialog.automatic]
        elif update.alerts:
            display.dialogs.sort(key=lambda dialog: dialog.automatic)

    def _show_link_on_arrival(self, update: Update) -> None:
        browser, arrives = self._model.joined.browser, update.lobby_before is None
        if arrives and browser and self._model.joined.shows_link and self._model.stage == "lobby":
            self._display.open(BrowserDialog(self._ui, browser))

    def _screen(self) -> Screen:
        match self._model.stage:
            case "waiting":
                return WaitingScreen(self._display)
            case "lobby":
                return LobbyScreen(self._ui)
            case "game":
                return GameScreen(self._ui)
            case "game_over":
                # With the review and the replay, it is too much for a game's start to wait for.
                from clue_client.ui.screen.screens.game_over import GameOverScreen

                return GameOverScreen(self._ui)
