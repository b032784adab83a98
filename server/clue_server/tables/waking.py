"""Loads each slow table when it has work to do, and keeps the clock that its deadline is on."""

import asyncio
from contextlib import suppress

from clue_protocol.errors import Refusal
from clue_server.clock import TICK_SECONDS
from clue_server.context import ServerContext
from clue_server.log import log
from clue_server.store import sqlite
from clue_server.tables.registry import TableRegistry

_RETRY_SECONDS = 10


async def keep_waking(context: ServerContext, tables: TableRegistry) -> None:
    """Loads each slow table at the moment when it has work to do, until it is cancelled.

    It watches only the tables that are not loaded. A loaded table runs its own timers.
    """
    unreadable: set[str] = set()
    while True:
        try:
            await _wake_next(context, tables, unreadable)
        except Refusal as refusal:
            log.warning("could not wake slow tables: %s", refusal)
            await asyncio.sleep(_RETRY_SECONDS)


async def _wake_next(context: ServerContext, tables: TableRegistry, unreadable: set[str]) -> None:
    """Loads the next table if it is due. Otherwise waits until it is, or another is unloaded."""
    tables.slow_table_unloaded.clear()
    loaded = {table.code for table in tables.loaded}
    first = await context.store.first_due(but=loaded | unreadable)
    if first is None:
        await tables.slow_table_unloaded.wait()
    elif first.at > context.clock.now():
        await context.clock.sleep_until(first.at, or_until=tables.slow_table_unloaded)
    else:
        try:
            if table := await tables.find(first.code):
                tables.release(table)
        except Refusal as refusal:
            if refusal.code == "storage":
                raise
            unreadable.add(first.code)


async def keep_time(context: ServerContext) -> None:
    """Saves the clock every minute, and when it is cancelled, if any deadline is running."""
    try:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            await _tick(context)
    finally:
        await _tick(context)


async def _tick(context: ServerContext) -> None:
    context.clock.tick()
    with suppress(Refusal):  # on a full disk, a restart only gives players more time
        if await context.store.first_due():
            await context.store.commit([sqlite.clock_row(context.clock.now())])
