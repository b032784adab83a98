"""The dialog with the QR code and the link that bring a browser to the table."""

from collections.abc import Iterator
from functools import partial

from clue_client.invitations.browser_link import BrowserLink, link_lines, qr_lines, qr_modules
from clue_client.text.people import everyone_as_shown
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.display import Dialog
from clue_client.ui.screen.widgets.keys import Key
from clue_client.ui.screen.widgets.spans import BLANK, Line, length, plain
from clue_protocol.errors import ClueError
from clue_protocol.phrases import msg, msg_in
from clue_protocol.text import listed

_TEXT = 42  # columns: a link to a private address fits on one line
_LEAST_TEXT = 24
_GAP = 2


class BrowserDialog(Dialog):
    """The QR code, with the link and who has come so far."""

    mouse = False  # the link is here to be selected

    def __init__(self, ui: TableUI, browser: BrowserLink) -> None:
        super().__init__(ui.display)
        self._ui, self._links, self._stage = ui, browser.links, ui.model.stage
        self._screen_lines = [*map(_styled, browser.screen_lines)]
        self._code = [*_code(self._links[0], ui.display.ascii_only)]

    def still_applies(self) -> bool:
        return self._ui.model.stage == self._stage

    def draw(self, canvas: Canvas) -> None:
        code, text = self._code, [*self._text()]
        beside = length(code[0]) + _GAP
        columns = self.widest(canvas, beside + _TEXT)
        if columns < beside + _LEAST_TEXT or canvas.height < len(code) + 2:
            code, beside, columns = [], 0, self.widest(canvas, _TEXT)
            text.append(plain(msg("A larger window would show a QR code."), "accent"))
        rows = canvas.wrapped(text, columns - beside)
        height, below = max(len(code), len(rows)), canvas.wrapped(self._screen_lines, columns)
        inside = self.box(canvas, msg("Play in a browser"), columns, height + len(below), "accent")
        inside.lines(code)
        inside.part(beside, 0).lines(rows)
        inside.below(height).lines(below)

    def _text(self) -> Iterator[Line]:
        for line in link_lines(self._links):
            yield _styled(line)
            yield BLANK
        here = listed(everyone_as_shown(self._ui.model.view.lobby))
        yield plain(msg("Here: {names}.", names=here), "accent")

    def keys(self) -> list[Key]:
        return [
            Key("enter escape space q p", msg_in("key", "close"), self.close),
            Key(
                "i",
                msg("copy the link"),
                partial(self._ui.copy, self._links[0], msg("The link is copied.")),
            ),
        ]


def show_browser_link(ui: TableUI) -> None:
    """Opens the dialog with the page's link, and first starts to serve the page if need be."""

    async def show() -> None:
        browser = ui.model.joined.browser
        assert browser
        try:
            await browser.open()
        except ClueError as error:
            ui.display.tell(str(error), "alarm")
        else:
            ui.display.open(BrowserDialog(ui, browser))

    ui.display.spawn(show())


def _styled(line: str) -> Line:
    """Makes an indented line, which is a link, stand out."""
    return plain(line.strip(), "strong") if line.startswith(" ") else plain(line)


def _code(link: str, ascii_only: bool) -> Iterator[Line]:
    """Yields the QR code's rows in black and white, which a camera needs in any terminal."""
    if not ascii_only:
        yield from (plain(line, "qr") for line in qr_lines(link))
        return
    for row in qr_modules(link):
        yield tuple(("qr" if dark else "qr reverse", "  ") for dark in row)
