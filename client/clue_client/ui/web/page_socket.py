"""The messages to and from one open page. connection.js is the other end.

An update is written in few bytes by changes.py, and sent in frames whose lengths frames.py decides.
What the page sends is JSON, padded with spaces so that its length does not tell a card either.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta, timezone, tzinfo
from typing import Annotated, TypeVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
from msgspec import Meta, Struct

from clue_client.text.catalogues import ENGLISH
from clue_client.text.translator import translator_for
from clue_client.ui.web import frames
from clue_client.ui.web.changes import ChangeWriter
from clue_client.ui.web.encrypted_socket import EncryptedSocket
from clue_client.ui.web.rendering import NOTES_SHELL_TEXTS, SHELL_TEXTS, Drawing, Page, Renderer

T = TypeVar("T")
TAP_BYTES = 512  # a page pads what it sends to a multiple of this


class PageHello(Struct, frozen=True):
    """A page's first message. The secret stands for the browser, which made it and keeps it."""

    secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{48}\Z")]
    link: str = ""  # what follows the # in the page's address
    is_screen: bool = False  # its address is the big screen's
    version: str = ""  # of the page's own files
    languages: list[str] = []  # that the browser prefers, the best first
    zone: Annotated[str, Meta(max_length=64)] = ""  # such as "Europe/Paris"
    utc_offset: Annotated[int, Meta(gt=-1440, lt=1440)] = 0  # in minutes, as it is now
    # The secret that version 0.2 sent unencrypted. Its length keeps it from passing as `secret`.
    old_secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")] | None = None
    # From this browser's page at the tunnel's last address, to bring its seats here.
    proof: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")] | None = None

    @property
    def time_zone(self) -> tzinfo:
        """Returns the browser's zone or, if this computer does not know it, its present offset."""
        try:
            return ZoneInfo(self.zone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            return timezone(timedelta(minutes=self.utc_offset))


class Tap(Struct, frozen=True):
    """A button was pressed, or a form was sent."""

    key: str
    values: dict[str, str] = {}


class PageUpdate(Struct, omit_defaults=True):
    """What a page is to change or do, beside its regions. An empty one only answers a tap."""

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
        self._shown = self._sent = Page("", "", {})
        self._unsent = PageUpdate()
        self._changes, self._framer = ChangeWriter(), frames.Framer()
        self._due = asyncio.Event()
        self.language = ENGLISH  # the browser's own, until it is shown a page in another
        self.zone: tzinfo | None = None  # the browser's, once it has said hello

    @property
    def unsent(self) -> PageUpdate:
        """Returns the next update, to add to, and marks it as due to be sent."""
        self._send_soon(frames.DRAWING_BYTES)
        return self._unsent

    def acknowledge(self, tap: Tap) -> None:
        """Answers a tap, if only with an empty update, so that a page can tell a dead socket."""
        self._send_soon(frames.TAP_ANSWER_BYTES if tap.key else frames.PING_ANSWER_BYTES)

    def show(self, page: Page) -> None:
        """Sends a drawing. It does so even if nothing has changed, since that may be a secret."""
        shown, self._shown, unsent = self._shown, page, self.unsent
        self._framer.allow_for_drawing(shown, page)
        texts = _shell_texts(page)
        if page.language != shown.language or texts is not _shell_texts(shown):
            self.language, translate = page.language, translator_for(page.language)
            unsent.language = page.language.replace("_", "-")
            unsent.shell_texts = {id: translate(text) for id, text in texts.items()}
        if (page.screen, page.title, page.effects) != (shown.screen, shown.title, shown.effects):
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
        sent, self._sent = self._sent, self._shown
        regions = self._shown.regions
        changed = {name: html for name, html in regions.items() if html != sent.regions.get(name)}
        self._framer.allow_for_lines(sent, self._shown)
        with suppress(ConnectionError):
            await self._socket.send(self._framer.frame(self._changes.write(update, changed)))

    async def close(self, reason: str = "") -> None:
        with suppress(TimeoutError):  # it may not read
            async with asyncio.timeout(1):
                if reason and self._shown.screen not in frames.NOTES_SCREENS:  # it names a seat
                    self.unsent.closing = reason
                    await self.flush()
                await self._socket.close()

    async def hello(self) -> PageHello | None:
        return await self._receive(PageHello)

    async def next_tap(self) -> Tap | None:
        return await self._receive(Tap)

    async def _receive(self, kind: type[T]) -> T | None:
        """Reads a message of this kind. Returns None if the socket closed, or sent another."""
        with suppress(ValueError, RecursionError):
            return msgspec.json.decode(await self._socket.receive(), type=kind)
        return None

    def _send_soon(self, least_bytes: int) -> None:
        self._framer.allow_at_least(least_bytes)
        self._due.set()


def _shell_texts(page: Page) -> Mapping[str, str]:
    """Returns the document's own text, which speaks of no seat or table while notes are kept."""
    return NOTES_SHELL_TEXTS if page.screen in frames.NOTES_SCREENS else SHELL_TEXTS
