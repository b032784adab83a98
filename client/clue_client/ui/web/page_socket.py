"""The messages to and from one open page. connection.js is the other end.

Encryption does not hide a message's length, and the HTML that names a card is as long as that
card's name. So both ends pad their JSON with spaces to a fixed size. The large size holds a whole
screen but for the story and the chat, which grow without limit; of those, as of every region, only
the lines from the first change onward are sent. So an update in play never outgrows its size, at a
point that would depend on the cards.
"""

import asyncio
from contextlib import suppress
from itertools import takewhile
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from clue_client.text.catalogues import ENGLISH
from clue_client.text.translator import translator_for
from clue_client.ui.web.encrypted_socket import BLOCK_BYTES, EncryptedSocket
from clue_client.ui.web.rendering import SHELL_TEXTS, Drawing, Page, Renderer
from clue_protocol.phrases import as_plain_text

TAP_BYTES = 512  # a page pads what it sends to a multiple of this
# A clock's tick or a line of chat need not cost a whole screen. A card always changes the story.
# The players are left out: with them a panel would just fit or not, by the cards that it names.
_SMALL_BYTES, _SMALL_REGIONS = 4096, {"ask", "chat", "tabs"}


class PageHello(Struct, frozen=True):
    """A page's first message. The secret stands for the browser, which made it and keeps it."""

    secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{48}\Z")]
    link: str = ""  # what follows the # in the page's address
    is_screen: bool = False  # its address is the big screen's
    version: str = ""  # of the page's own files
    languages: list[str] = []  # that the browser prefers, the best first
    # The secret that version 0.2 sent unencrypted. Its length keeps it from passing as `secret`.
    old_secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")] | None = None
    # From this browser's page at the tunnel's last address, to bring its seats here.
    proof: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")] | None = None


class Tap(Struct, frozen=True):
    """A button was pressed, or a form was sent."""

    key: str
    values: dict[str, str] = {}


class PageUpdate(Struct, omit_defaults=True):
    """What a page is to change or do. An empty one only answers a tap."""

    regions: dict[str, str] = {}  # HTML, by the id of the element that holds it
    kept_lines: dict[str, int] = {}  # how many lines of a region's last HTML go before its new HTML
    screen: str = ""
    title: str = ""
    still: bool = False  # nothing may move. It comes with `screen`, as does `title`.
    language: str = ""
    shell_texts: dict[str, str] = {}  # in that language
    announce: list[str] = []  # for the live region
    ring: bool = False
    download: tuple[str, str] | None = None  # a file's name and text
    go: str = ""  # a link to follow, such as /#CODE
    tunnel_url: str = ""  # for a page that came by a tunnel: where it should be now
    reload: bool = False  # the page's own files have changed
    closing: str = ""  # what to say until the page is connected again
    stop: bool = False  # do not connect again


class PageSocket:
    """Sends a page what has changed. Updates merge while it reads, so they cannot pile up."""

    def __init__(self, socket: EncryptedSocket) -> None:
        self._socket = socket
        self._shown = Page("", "", {})
        self._unsent = PageUpdate()
        self._sent_lines: dict[str, list[str]] = {}  # of each region, as the page has it
        self._due = asyncio.Event()
        self.language = ENGLISH  # the browser's own, until it is shown a page in another

    @property
    def unsent(self) -> PageUpdate:
        """Returns the next update, to add to, and marks it as due to be sent."""
        self._due.set()
        return self._unsent

    def acknowledge(self) -> None:
        """Answers a tap, if only with an empty update, so that a page can tell a dead socket."""
        self._due.set()

    def show(self, page: Page) -> None:
        shown, self._shown = self._shown, page
        if page.language != shown.language:
            self.language, translate = page.language, translator_for(page.language)
            self.unsent.language = page.language.replace("_", "-")
            self.unsent.shell_texts = {id: translate(text) for id, text in SHELL_TEXTS.items()}
        for name, html in page.regions.items():
            if shown.regions.get(name) != html:
                self.unsent.regions[name] = html
        if (page.screen, page.title, page.effects) != (shown.screen, shown.title, shown.effects):
            unsent = self.unsent
            unsent.screen, unsent.title, unsent.still = page.screen, page.title, not page.effects

    async def show_last(self, drawing: Drawing) -> None:
        """Shows a drawing, and tells the page not to connect again."""
        self.show(Renderer().render(drawing, self.language))
        self.unsent.stop = True
        await self.flush()

    async def keep_sending(self) -> None:
        while not self._socket.closed:
            await self._due.wait()
            await self.flush()

    async def flush(self) -> None:
        self._due.clear()
        update, self._unsent = self._unsent, PageUpdate()
        translate = translator_for(self.language)
        update.announce = [*map(translate, update.announce)]
        update.closing = translate(update.closing)
        self._leave_out_known_lines(update)
        with suppress(ConnectionError):
            await self._socket.send(_padded(update))

    async def close(self, reason: str = "") -> None:
        with suppress(TimeoutError):  # it may not read
            async with asyncio.timeout(1):
                if reason:
                    self.unsent.closing = reason
                    await self.flush()
                await self._socket.close()

    async def hello(self) -> PageHello | None:
        """Reads the first message. Returns None if the socket closed, or sent something else."""
        with suppress(ValueError, RecursionError):
            return msgspec.json.decode(await self._socket.receive(), type=PageHello)
        return None

    async def next_tap(self) -> Tap | None:
        """Reads a tap. Returns None if the socket closed, or sent something else."""
        with suppress(ValueError, RecursionError):
            return msgspec.json.decode(await self._socket.receive(), type=Tap)
        return None

    def _leave_out_known_lines(self, update: PageUpdate) -> None:
        for name, html in update.regions.items():
            known, lines = self._sent_lines.get(name, []), html.split("\n")
            pairs = zip(known, lines[:-1], strict=False)  # the last line is always sent
            if kept := sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs)):
                update.kept_lines[name], update.regions[name] = kept, "\n".join(lines[kept:])
            self._sent_lines[name] = lines


def _padded(update: PageUpdate) -> bytes:
    data = msgspec.json.encode(update, enc_hook=as_plain_text)
    is_small = update.regions.keys() <= _SMALL_REGIONS and len(data) <= _SMALL_BYTES
    return data + b" " * (-len(data) % (_SMALL_BYTES if is_small else BLOCK_BYTES))
