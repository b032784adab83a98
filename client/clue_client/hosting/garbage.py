"""Schedules a server's garbage collections, each of which holds up every table."""

import asyncio
import gc

from clue_server.net.listener import Listener

_YOUNG_OBJECTS = 100
_YOUNG_COLLECTIONS = 100_000  # before an older generation's, which should hardly ever come
_FEWEST_CLOSED = 200
_CHECK_SECONDS = 1


async def collect_garbage(listener: Listener) -> None:
    """Runs until it is cancelled.

    Each move replaces a few objects of its connection and table. Python counts only the net growth,
    so a rare collection would find those of every table, and take long. Frequent ones are short.

    What outlives them is left as garbage when a connection closes, with its TLS buffers. So all is
    collected once as many have closed as are open, which keeps both memory and work in proportion.
    """
    gc.freeze()  # what exists by now lives for good, so the collector can skip it
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_COLLECTIONS)
    collected = 0
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        if listener.closed_count - collected >= max(listener.open_count, _FEWEST_CLOSED):
            collected = listener.closed_count
            gc.collect()
