"""The page asks a table's owner about someone who chose the table from the network's list."""

import asyncio

from clue_client import Leave
from tests.server.listed import listed_table


async def test_the_owner_is_asked_on_the_page(live, site, monkeypatch):
    listed = await listed_table(live, monkeypatch)
    mia = await site.seat(listed.owner, "Mia")
    await listed.owner.send(Leave())
    asking = asyncio.create_task(listed.ask("<b>Eve"))
    await mia.sees("Let <b>Eve in?")
    await mia.tap("alert:1")
    assert await asking == listed.invite
