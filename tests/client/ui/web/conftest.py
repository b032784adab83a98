"""The page's real server in the test's own event loop, in front of a live referee."""

from contextlib import AsyncExitStack

import aiohttp
import pytest

from clue_client.hosting.page import page_for_server
from clue_client.invitations.browser_link import page_link
from clue_protocol.invite import read_invite
from tests.client.ui.web.socket_page import SocketPage


class Site:
    def __init__(self, live, http, stack):
        self.live, self.http, self._stack, self.page = live, http, stack, None

    async def start(self, **settings):
        if settings or not self.live.server:
            await self.live.start(**settings)
        serving = page_for_server(self.live.server, self.live.settings, 0)
        self.page = await self._stack.enter_async_context(serving)
        self.url = self.page.urls[0]

    async def stop(self):
        await self._stack.aclose()

    async def link(self, table=None):
        if not self.page:
            await self.start()
        return page_link(self.url, read_invite(table.invite).code) if table else f"{self.url}/"

    async def visit(self, table=None, secret=None, **headers):
        return await SocketPage.open(self.http, await self.link(table), secret, **headers)

    async def seat(self, table, name, choice="play", languages=()):
        hello = {"languages": languages}
        page = await SocketPage.open(self.http, await self.link(table), hello=hello)
        return await page.sit(name, choice)


@pytest.fixture
async def site(live):
    async with AsyncExitStack() as stack, aiohttp.ClientSession() as http:
        yield Site(live, http, stack)
