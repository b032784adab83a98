"""The dialogs with a QR code: to bring a browser to the table, and to move one's seat to it."""

from collections.abc import Iterator, Sequence
from functools import partial

from clue_client.actions.ways_in import SeatTransfer, seat_transfer
from clue_client.invitations.browser_link import BrowserLink, link_lines, qr_lines, qr_modules
from clue_client.invitations.invitation import is_link
from clue_client.text.people import everyone_as_shown
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.display import Dialog
from clue_client.ui.screen.widgets.keys import Key
from clue_client.ui.screen.widgets.spans import BLANK, Line, length, plain
from clue_protocol.phrases import msg, msg_in
from clue_protocol.text import listed

_TEXT = 42  # columns: a link to a private address fits on one line
_LEAST_TEXT = 24
_GAP = 2


class _QrDialog(Dialog):
    """A link's QR code, with the subclass's text beside it and any further lines below."""

    mouse = False  # the link is here to be selected

    def __init__(self, ui: TableUI, title: str, link: str, below: Sequence[str] = ()) -> None:
        super().__init__(ui.display)
        self._ui, self._title, self._link, self._stage = ui, title, link, ui.model.stage
        self._below = [*map(with_link_in_bold, below)]
        self._code = [*_code(link, ui.display.ascii_only)]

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
        height, below = max(len(code), len(rows)), canvas.wrapped(self._below, columns)
        inside = self.box(canvas, self._title, columns, height + len(below), "accent")
        inside.lines(code)
        inside.part(beside, 0).lines(rows)
        inside.below(height).lines(below)

    def _text(self) -> Iterator[Line]:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        return [
            Key("enter escape space q p", msg_in("key", "close"), self.close),
            Key(
                "i",
                msg("copy the link"),
                partial(self._ui.copy, self._link, msg("The link is copied.")),
            ),
        ]


class BrowserDialog(_QrDialog):
    """The table's QR code, with the link and who has come so far."""

    def __init__(self, ui: TableUI, browser: BrowserLink) -> None:
        super().__init__(ui, msg("Play in a browser"), browser.links[0], browser.screen_lines)
        self._links = browser.links

    def _text(self) -> Iterator[Line]:
        for line in link_lines(self._links):
            yield with_link_in_bold(line)
            yield BLANK
        here = listed(everyone_as_shown(self._ui.model.view.lobby))
        yield plain(msg("Here: {names}.", names=here), "accent")


class _SeatDialog(_QrDialog):
    """The QR code that moves this person's seat to the phone that scans it."""

    def __init__(self, ui: TableUI, table_link: str, transfer: SeatTransfer) -> None:
        link = f"{table_link}/{transfer.code}"
        super().__init__(ui, msg("Move your seat"), link, [f"  {link}"])
        self._advice = transfer.beside_qr_code

    def _text(self) -> Iterator[Line]:
        for line in [msg("Scan the code with your phone's Camera app."), *self._advice]:
            yield plain(line)
            yield BLANK


def offer_seat_to_a_phone(ui: TableUI, table_link: str) -> None:
    """Offers this person's seat to another device, and shows the QR code that takes it."""
    transfer = seat_transfer(ui.model.joined)
    ui.model.send(transfer.intent)
    ui.display.open(_SeatDialog(ui, table_link, transfer))


def show_browser_link(ui: TableUI) -> None:
    """Opens the dialog with the page's link, and first starts to serve the page if need be."""

    async def show() -> None:
        browser = ui.model.joined.browser
        assert browser
        await browser.open()
        ui.display.open(BrowserDialog(ui, browser))

    ui.display.spawn(show())


def with_link_in_bold(line: str, style: str = "") -> Line:
    """Returns a link in bold, and any other line in this style."""
    return plain(line.strip(), "strong") if is_link(line) else plain(line, style)


def _code(link: str, ascii_only: bool) -> Iterator[Line]:
    """Yields the QR code's rows in black and white, which a camera needs in any terminal."""
    if not ascii_only:
        yield from (plain(line, "qr") for line in qr_lines(link))
        return
    for row in qr_modules(link):
        yield tuple(("qr" if dark else "qr reverse", "  ") for dark in row)
