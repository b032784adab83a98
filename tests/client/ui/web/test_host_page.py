"""The page of someone who ran `clue host` leads to that one table."""

import asyncio

from clue_client.environment import default_profile
from clue_client.hosting import staying_awake
from clue_client.hosting.page import MAY_SLEEP, page_for_table
from clue_client.invitations.browser_link import PageRequest, page_link
from clue_client.storage.network import NetworkSettings
from clue_protocol.invite import read_invite
from tests.client.ui.web.socket_page import SocketPage


async def test_a_visitor_with_no_code_is_asked_for_one_and_can_open_no_table(live, site):
    invite, network = read_invite((await live.open()).invite), NetworkSettings(bind="127.0.0.1")
    request = PageRequest(invite, network, 0, False, default_profile(), None)
    async with page_for_table(request) as page:
        visitor = await SocketPage.open(site.http, page.urls[0])
        await visitor.until(visitor.text)
        assert "code" in visitor.text() and "Open a table" not in visitor.text()
        assert page.visitor_count == 0


async def test_a_guests_computer_is_kept_awake_once_a_browser_plays_through_it(
    live, site, monkeypatch
):
    monkeypatch.setattr(staying_awake, "CHECK_SECONDS", 0.001)
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")  # so that the attempt is heard of
    invite, network = read_invite((await live.open()).invite), NetworkSettings(bind="127.0.0.1")
    warnings = asyncio.Queue()
    request = PageRequest(invite, network, 0, False, default_profile(), "Bob", warnings.put_nowait)
    async with page_for_table(request) as page:
        visitor = await SocketPage.open(site.http, page_link(page.urls[0], invite.code))
        await visitor.sit("Mia", "play")
        assert await warnings.get() == MAY_SLEEP
