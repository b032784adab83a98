"""The start screen, and each way from it to a table."""

import asyncio
from datetime import date
from functools import partial

from clue_client.launch.launcher import (
    Launcher,
    StartMenu,
    TableList,
    WayToTable,
    slow_tables_to_offer,
)
from clue_client.launch.practice import to_days_puzzle, to_lesson
from clue_client.launch.solo_questions import LONGEST_NAME
from clue_client.practice.lesson import is_new
from clue_client.practice.progress import greeting
from clue_client.storage.seat_file import SeatFile
from clue_client.table.joined import JoinedTable
from clue_client.table.lobby import language_row
from clue_client.table.rows import Row
from clue_client.ui.screen.dialogs.help import help_dialog
from clue_client.ui.screen.screens.join import JoinScreen
from clue_client.ui.screen.screens.past_games import PastGamesScreen
from clue_client.ui.screen.screens.solo_setup import SoloSetup
from clue_client.ui.screen.widgets.banner import Banner
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.dialogs import Ask, Confirm, DialogAsker, RowPage, if_yes
from clue_client.ui.screen.widgets.display import Display, Screen
from clue_client.ui.screen.widgets.field import Field
from clue_client.ui.screen.widgets.form import Form
from clue_client.ui.screen.widgets.keys import Key
from clue_client.ui.screen.widgets.spans import plain
from clue_protocol.cards import SUSPECTS, label
from clue_protocol.options import OptionChanges
from clue_protocol.phrases import msg, msg_in
from clue_protocol.text import clean_name

_MASTHEAD, _TALLEST_DIALOG = 10, 15  # rows
_MOST_SAVED = 3  # on the start screen itself
_ASK_AGAIN_SECONDS = 60  # the screen may be left open for hours, between turns
_TITLE = (
    "▄█▀▀▀▀  ██      ██   ██  ██▀▀▀▀",
    "██      ██      ██   ██  ██▄▄▄ ",
    "██      ██      ██   ██  ██    ",
    "▀█▄▄▄▄  ██▄▄▄▄  ▀█▄▄▄█▀  ██▄▄▄▄",
)
_ASCII_TITLE = (
    " #####  ##      ##   ##  ######",
    "##      ##      ##   ##  ##### ",
    "##      ##      ##   ##  ##    ",
    " #####  ######   #####   ######",
)


def _centred(page: Canvas) -> Canvas:
    """Returns the part of the page for the masthead and what is under it."""
    return page.middle(page.width, _MASTHEAD + _TALLEST_DIALOG).below(1 if page.height < 25 else 0)


class StartFlow:
    """Tries one way to a table at a time. One that fails says why, and leaves the screen as is."""

    def __init__(self, display: Display, launcher: Launcher, entry: StartMenu | TableList) -> None:
        self._display = display
        self._joining = isinstance(entry, TableList)
        self._watch = isinstance(entry, TableList) and entry.watch
        self.launcher = launcher
        self._trying: asyncio.Task[None] | None = None
        self._asker = DialogAsker(display)
        self._quitting: Confirm | None = None
        self._found: asyncio.Queue[JoinedTable | None] = asyncio.Queue()

    async def find_table(self) -> JoinedTable | None:
        """Shows the start menu until a table is joined. Returns None if the person quits."""
        self._display.on_interrupt = self._ask_to_quit
        if self._joining:
            self.list_tables()
        else:
            self.go_home()
        return await self._found.get()

    def go_home(self) -> None:
        self._stop_trying()
        self._display.show(StartScreen(self._display, self))

    def list_tables(self) -> None:
        back = self.quit if self._joining else self.go_home
        self._display.show(
            JoinScreen(self._display, self.launcher, self.take, self._waiting, back, self._watch)
        )

    def _waiting(self) -> str | None:
        """Returns what an attempt to reach a table is waiting for, if one is and has said."""
        return self._asker.told if self._trying and not self._trying.done() else None

    def take(self, way: WayToTable) -> None:
        async def arrive() -> None:
            self._found.put_nowait(await way(self.launcher, self._asker))

        if not self._trying or self._trying.done():
            self._asker = DialogAsker(self._display)
            self._trying = self._display.spawn(arrive())

    def quit(self) -> None:
        self._stop_trying()
        self._found.put_nowait(None)

    def _stop_trying(self) -> None:
        if self._trying:
            self._trying.cancel()

    def _ask_to_quit(self) -> None:
        display = self._display
        if display.top is self._quitting:
            self.quit()
        else:
            question = [plain(msg("Leave Clue?"))]
            self._quitting = Confirm(display, msg("Quit"), question, if_yes(self.quit), True)
            display.open(self._quitting)


class StartScreen(Screen):
    """The title, and the menu of ways to a table."""

    def __init__(self, display: Display, flow: StartFlow) -> None:
        super().__init__(display)
        self._flow, self._launcher = flow, flow.launcher
        self._known, self._unfinished = self._launcher.to_rejoin(), self._launcher.unfinished()
        self._others, self._slow = self._launcher.other_tables(), self._launcher.slow_tables()
        self._order = self._slow.in_order()
        self._form = Form(self._rows, open_page=lambda row: display.open(RowPage(display, row)))
        self._greeting: list[str] = []
        display.spawn(self._greet())

    async def run_while_shown(self) -> None:
        await asyncio.gather(*map(self._follow, self._slow.seats))

    async def _follow(self, seat: SeatFile) -> None:
        """Keeps asking how a slow table stands. The cursor stays on its table as the list moves."""
        while seat.can_rejoin:
            await self._slow.ask(seat)
            before, self._order = self._order, self._slow.in_order()
            if 0 < self._form.at < len(before):
                self._form.at = self._order.index(before[self._form.at])
            self.display.redraw()
            await asyncio.sleep(_ASK_AGAIN_SECONDS)

    async def _greet(self) -> None:
        self._greeting = await asyncio.to_thread(
            greeting, self._launcher.launch.profile, date.today()
        )

    def _rows(self) -> list[Row]:
        flow, launcher, display = self._flow, self._launcher, self.display
        host = partial(Launcher.host, options=OptionChanges())
        about = msg("A short game that shows you how. It takes five minutes.")
        learn = [Row(msg("Learn to play"), partial(flow.take, to_lesson), about=about)]
        comes_first = launcher.launch.interactive and is_new(launcher.settings)
        return [
            *(
                Row(it.label, partial(flow.take, it.rejoin), it.status, about=it.about)
                for it in slow_tables_to_offer(self._slow)
            ),
            *(learn if comes_first else []),
            *(Row(it.label, partial(flow.take, it.rejoin), about=it.about) for it in self._known),
            Row(
                msg("Play against bots"),
                lambda: display.open(SoloSetup(display, launcher, flow.take)),
                about=msg("A game on this computer."),
            ),
            Row(
                msg("Host a table"),
                partial(flow.take, host),
                about=msg("Open a table, and invite friends."),
            ),
            Row(
                msg("Join a table"),
                flow.list_tables,
                about=msg("One on this network, or by an invite."),
            ),
            *self._saved_rows(),
            Row(
                msg("Today's puzzle"),
                partial(flow.take, to_days_puzzle),
                about=msg("Work out the envelope from a short story. There is a new one each day."),
            ),
            *([] if comes_first else learn),
            Row(
                msg("Past games"),
                self._past_games,
                about=msg("Who won, the standings, and replays."),
            ),
            Row(
                msg("Your name"),
                self._ask_name,
                launcher.settings.name or "",
                about=msg("As others see it."),
            ),
            language_row(launcher.settings),
            Row(msg("How to play"), self._help, about=msg("The rules in a minute, and the keys.")),
            Row(msg("Quit"), flow.quit, about=msg("Until next time.")),
        ]

    def _saved_rows(self) -> list[Row]:
        """Returns the first few games and tables to go back to, and a row that opens the rest."""
        take, saved = self._flow.take, msg("It is saved.")
        rows = [
            Row(msg("Resume {game}", game=it.description), partial(take, it.resume), about=saved)
            for it in self._unfinished
        ]
        rows += [Row(it.label, partial(take, it.rejoin), about=it.about) for it in self._others]
        first, rest = rows[:_MOST_SAVED], rows[_MOST_SAVED:]
        about = msg("Every other table that you can go back to.")
        return [*first, Row(msg("More tables"), about=about, page=lambda: rest)] if rest else first

    def draw(self, canvas: Canvas) -> None:
        asking = self.display.top is not self
        about = "" if asking else self._form.row.about
        page = Banner(*self.display.flash or ("telling", about)).draw(canvas)
        rows = len(self._form.rows())
        if page.height >= _MASTHEAD + (_TALLEST_DIALOG if asking else rows):
            page = _centred(page)
            for y, text in enumerate(_ASCII_TITLE if self.display.ascii_only else _TITLE):
                page.centre(y, plain(text, "accent"))
            tagline = [plain(msg("Who did it, with what, and where?"), "dim")]
            for y, line in enumerate([plain(it, "good") for it in self._greeting] or tagline, 5):
                page.centre(y, line)
            page.centre(
                7, tuple((suspect, f" {page.translate(label(suspect))} ") for suspect in SUSPECTS)
            )
            page = page.below(_MASTHEAD)
        elif not asking:
            page.below(rows + 1).lines(plain(line, "good") for line in self._greeting)
        if not asking:
            least = 66 if self._slow.seats else 58 if self._known or self._saved_rows() else 36
            self._form.draw(page.middle(max(least, self._form.columns(page))))

    def dialog_area(self, canvas: Canvas, width: int) -> Canvas:
        page = canvas.above(canvas.height - 1)
        small = width < 60 and page.height >= _MASTHEAD + _TALLEST_DIALOG
        return _centred(page).below(_MASTHEAD) if small else page

    def keys(self) -> list[Key]:
        return [
            *self._form.keys(),
            Key("q", msg_in("key", "quit"), self._flow.quit),
            Key("?", msg_in("key", "help"), self._help),
        ]

    def _past_games(self) -> None:
        profile = self._launcher.launch.profile
        self.display.show(PastGamesScreen(self.display, profile, self._flow.go_home))

    def _help(self) -> None:
        self.display.open(help_dialog(self.display))

    def _ask_name(self) -> None:
        settings = self._launcher.settings

        def remember(typed: str) -> None:
            settings.remember(name=clean_name(typed, LONGEST_NAME))

        self.display.open(
            Ask(self.display, msg("What is your name?"), Field(settings.name or ""), remember)
        )
