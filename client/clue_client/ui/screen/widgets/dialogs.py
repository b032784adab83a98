"""General-purpose dialogs: text to read, a menu, and questions."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from clue_client.launch.asker import Cancelled
from clue_client.table.rows import Row
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.display import Dialog, Display
from clue_client.ui.screen.widgets.field import Field
from clue_client.ui.screen.widgets.form import CHOOSE, Form
from clue_client.ui.screen.widgets.keys import Act, Key, yes_and_no
from clue_client.ui.screen.widgets.scroll import Scroll
from clue_client.ui.screen.widgets.spans import BLANK, Line, length, plain, width
from clue_protocol.phrases import msg, msg_in

T = TypeVar("T")
_PROSE = 46  # columns: a box of these fits on the board


class Reader(Dialog):
    """A dialog that shows text, and scrolls if it is long."""

    style, widest_line, indent = "accent", 76, 0

    def __init__(self, display: Display, title: str, lines: Iterable[Line]) -> None:
        super().__init__(display)
        self.title, self.lines, self.scroll = title, list(lines), Scroll()

    def columns(self, canvas: Canvas) -> int:
        lines = map(canvas.translated, self.lines)
        longest = max([width(canvas.translate(self.title)) + 4, *map(length, lines)])
        return self.widest(canvas, min(longest, self.widest_line))

    def rows(self, canvas: Canvas) -> list[Line]:
        return canvas.wrapped(self.lines, self.columns(canvas), self.indent)

    def draw(self, canvas: Canvas) -> None:
        rows = self.rows(canvas)
        inside = self.box(canvas, self.title, self.columns(canvas), len(rows), self.style)
        self.scroll.draw(inside, rows)

    def keys(self) -> list[Key]:
        return [
            Key("enter escape space q", msg_in("key", "close"), self.close),
            *self.scroll.keys(),
        ]


class Menu(Dialog):
    """A dialog with rows to choose from, under optional text."""

    style, choosing, columns = "accent", CHOOSE, _PROSE

    def __init__(
        self,
        display: Display,
        title: str,
        rows: Callable[[], list[Row]],
        lines: Sequence[Line] = (),
    ) -> None:
        super().__init__(display)
        self.title, self.lines, self.form = title, lines, Form(rows, open_page=self._open_page)

    def _open_page(self, row: Row) -> None:
        self.display.open(RowPage(self.display, row))

    def draw(self, canvas: Canvas) -> None:
        self.columns = max(self.columns, self.form.columns(canvas))  # it never shrinks back
        columns, rows = self.widest(canvas, self.columns), self.form.rows()
        text = canvas.wrapped([*self.lines, BLANK] if self.lines else [], columns)
        abouts = [canvas.wrapped([plain(row.about, "dim")], columns) for row in rows if row.about]
        foot = max((len(about) + 1 for about in abouts), default=0)
        inside = self.box(canvas, self.title, columns, len(text) + len(rows) + foot, self.style)
        inside.lines(text)
        choices = inside.below(min(len(text), inside.height - min(len(rows), 3)))
        self.form.draw(choices.above(max(1, choices.height - foot)))
        if foot and choices.height > foot:
            about = canvas.wrapped([plain(self.form.row.about, "dim")], columns)
            choices.below(choices.height - foot + 1).lines(about)

    def keys(self) -> list[Key]:
        return [*self.form.keys(self.choosing), Key("escape", msg_in("key", "back"), self.close)]


class RowPage(Menu):
    """The page that a row opens. It closes when the screen that it was opened on goes."""

    columns = 52

    def __init__(self, display: Display, row: Row) -> None:
        assert row.page
        super().__init__(display, row.label, row.page)
        self._screen = display.screen

    def still_applies(self) -> bool:
        return self.display.screen is self._screen


class ChoiceMenu(Menu):
    """A menu that closes when a choice is made, and then calls that choice's function, if any."""

    def __init__(
        self,
        display: Display,
        title: str,
        choices: Iterable[tuple[str, Act | None]],
        lines: Sequence[Line],
    ) -> None:
        rows = [Row(label, partial(self._take, act)) for label, act in choices]
        super().__init__(display, title, lambda: rows, lines)

    def _take(self, act: Act | None) -> None:
        self.close()
        if act:
            act()


class Confirm(Menu):
    """A dialog that asks for yes or no."""

    def __init__(
        self,
        display: Display,
        title: str,
        lines: Sequence[Line],
        answered: Callable[[bool], object],
        default: bool = False,
    ) -> None:
        self._answered = answered
        self._yes, self._no = partial(self._answer, True), partial(self._answer, False)
        super().__init__(
            display, title, lambda: [Row(msg("Yes"), self._yes), Row(msg("No"), self._no)], lines
        )
        self.form.at = 0 if default else 1

    def keys(self) -> list[Key]:
        yes, no = yes_and_no(self.display.translate)
        return [
            Key(yes, msg_in("typed", "yes"), self._yes),
            Key(no, msg_in("typed", "no"), self._no),
            *super().keys(),
        ]

    def _answer(self, yes: bool) -> None:
        self.close()
        self._answered(yes)


def if_yes(act: Act) -> Callable[[bool], None]:
    """Returns a callback for `Confirm` that acts on a yes, and does nothing on a no."""

    def answered(yes: bool) -> None:
        if yes:
            act()

    return answered


class Ask(Dialog):
    """A dialog that asks for one line of text."""

    field: Field

    def __init__(
        self, display: Display, question: str, field: Field, answered: Callable[[str], object]
    ) -> None:
        super().__init__(display)
        self._question, self.field, self._answered = question, field, answered

    def draw(self, canvas: Canvas) -> None:
        columns = self.widest(canvas, _PROSE)
        text = canvas.wrapped([plain(self._question), BLANK], columns)
        inside = self.box(canvas, "Clue", columns, len(text) + 1)
        inside.lines(text)
        self.field.draw(inside.row(inside.height - 1))

    def keys(self) -> list[Key]:
        return [
            Key("enter", msg_in("key", "done"), self._answer),
            Key("escape", msg_in("key", "back"), self.close),
        ]

    def _answer(self) -> None:
        self.close()
        self._answered(self.field.text.strip())


class DialogAsker:
    """An `Asker` that shows each question in a dialog."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self.told: str | None = None  # kept for a screen to show, since a key clears the banner

    async def ask(self, question: str, default: str = "", *, secret: bool = False) -> str:
        field = Field(secret=secret, placeholder=default)
        return (
            await self._await_answer(lambda reply: Ask(self._display, question, field, reply))
            or default
        )

    async def confirm(self, question: str, default: bool) -> bool:
        lines = [plain(question)]
        return await self._await_answer(
            lambda reply: Confirm(self._display, "Clue", lines, reply, default)
        )

    async def choose(self, question: str, choices: Mapping[str, str]) -> str:
        def make(reply: Callable[[str], None]) -> Dialog:
            rows = [(label, partial(reply, key)) for key, label in choices.items()]
            return ChoiceMenu(self._display, "Clue", rows, [plain(question)])

        return await self._await_answer(make)

    def tell(self, text: str) -> None:
        self.told = text
        self._display.tell(text, "asking")

    async def _await_answer(self, make: Callable[[Callable[[T], None]], Dialog]) -> T:
        """Opens the dialog that `make` builds around a callback, and returns what that is given.

        Raises `Cancelled` if the dialog is closed with no answer.
        """
        answers: list[T] = []
        dialog, closed = make(answers.append), asyncio.Event()
        dialog.on_close = closed.set
        self._display.open(dialog)
        try:
            await closed.wait()
        finally:
            dialog.close()
        if not answers:
            raise Cancelled
        return answers[0]
