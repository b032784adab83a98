"""A table's link for browsers: serving the page when it is asked for, and showing the link."""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass, replace
from typing import Protocol
from urllib.parse import urlsplit

from clue_client.storage.memos import ServedPage
from clue_client.storage.network import NetworkSettings
from clue_client.storage.profile import Profile
from clue_client.storage.seat_file import SeatFile
from clue_protocol.invite import Invite, Reach
from clue_protocol.phrases import msg

DEFAULT_PAGE_PORT = 7655
NOTES = "notes"  # in a link, in place of a table's code
# Indexed by two bits: whether the upper and the lower module are dark. Light modules are drawn.
_HALF_BLOCKS = "█▀▄ "


@dataclass(frozen=True)
class PageRequest:
    """What the page for one table needs."""

    invite: Invite  # how this process reaches the table
    network: NetworkSettings
    port: int
    may_change_port: bool  # if that one is in use
    profile: Profile  # the browsers' own profiles are kept inside it
    guest_name: str | None  # whose computer this is, unless the referee runs on it
    warn: Callable[[str], None] = lambda _: None  # tells the person at this computer


class RunningPage(Protocol):
    """A page that is being served."""

    @property
    def port(self) -> int: ...

    @property
    def urls(self) -> list[str]:
        """Lists the page's addresses, best first, with no table's code."""

    @property
    def visitor_count(self) -> int: ...


PageStarter = Callable[[PageRequest], AbstractAsyncContextManager[RunningPage]]


class BrowserLink:
    """The page for one table. It is served once it is opened, for as long as `stack` lasts."""

    def __init__(
        self, start: PageStarter, request: PageRequest, seat: SeatFile, stack: AsyncExitStack
    ) -> None:
        self.page: RunningPage | None = None
        self._start, self._request, self._seat, self._stack = start, request, seat, stack
        self._opening = asyncio.Lock()

    @property
    def links(self) -> list[str]:
        """Lists the table's links, best first. There are none until the page is opened."""
        urls = self.page.urls if self.page else []
        return [page_link(url, self._request.invite.code) for url in urls]

    @property
    def was_open_before(self) -> bool:
        return self._seat.served_page is not None

    def in_lines(self, *, ascii_only: bool) -> list[str]:
        """Returns the QR code and the links, to print. A guest's link comes first."""
        code = qr_lines(self.links[0], ascii_only=ascii_only)
        return [*code, *link_lines(self.links), *self.screen_lines]

    @property
    def screen_lines(self) -> list[str]:
        """Returns the lines that offer the big screen, or none until the page is opened."""
        if not self.page:
            return []
        link = screen_link(self.page.urls[0], self._request.invite.code)
        return [msg("To show the game on a TV or a big screen, open:"), f"  {link}"]

    async def open(self) -> None:
        """Serves the page, on the port that it had before if that is free.

        A browser keeps its seat only as long as the page's address stays the same.
        """
        async with self._opening:
            if self.page:
                return
            request = self._request
            if before := self._seat.served_page:
                network = NetworkSettings(bind=before.bind).overridden_by(request.network)
                request = replace(request, network=network)
                if request.port in (0, DEFAULT_PAGE_PORT):
                    request = replace(request, port=before.port, may_change_port=True)
            self.page = await self._stack.enter_async_context(self._start(request))
            served = ServedPage(self.page.port, request.network.bind)
            if served != before:
                self._seat.add(served)


def page_link(url: str, code: str) -> str:
    """Returns a table's link. The code follows a #, so that no browser puts it in a request."""
    return f"{url}/#{code}"


def told_link(url: str | None, code: str) -> str | None:
    """Returns a table's link on the page that a server named, if that is just a web address."""
    with suppress(ValueError):  # brackets that hold no IPv6 address
        if url and re.fullmatch(r"https?://[\w.:\[\]-]+", url) and urlsplit(url).hostname:
            return page_link(url, code)
    return None


def screen_link(url: str, code: str) -> str:
    """Returns the link of a table's big screen."""
    return f"{url}/screen#{code}"


def notes_link(url: str) -> str:
    """Returns the link at which each browser keeps notes of a game on a real board."""
    return page_link(url, NOTES)


def reach_of(link: str) -> Reach:
    return Invite(urlsplit(link).hostname or "", 0).reach


def about_reach(link: str) -> str:
    if reach_of(link) == "computer":
        return msg("Only a browser on this computer can open it.")
    return "" if link.startswith("https:") else msg("A phone must be on the same network.")


def qr_modules(link: str, border: int = 2) -> list[list[bool]]:
    """Returns the rows of a link's QR code, with True for a dark module."""
    import segno  # only when a code is shown

    code = segno.make_qr(link, error="L")
    return [[bool(module) for module in row] for row in code.matrix_iter(border=border)]


def qr_lines(link: str, *, ascii_only: bool = False) -> list[str]:
    """Draws a QR code for light text on a dark background. In ASCII it is twice the size."""
    rows = qr_modules(link)
    if ascii_only:
        return ["".join("  " if dark else "##" for dark in row) for row in rows]
    rows.append([True] * len(rows))
    return [
        "".join(_HALF_BLOCKS[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]


def link_lines(links: list[str]) -> Iterator[str]:
    yield msg("To play in a browser, scan the code with a phone's Camera app, or open:")
    yield from (f"  {link}" for link in links)
    if reach := about_reach(links[0]):
        yield reach
