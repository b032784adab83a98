"""Tunes the allocator and the garbage collector of `clue serve`."""

import asyncio
import ctypes
import gc
import sys
from contextlib import suppress

from clue_server.net.listener import Listener

_YOUNG_OBJECTS = 100
_YOUNG_COLLECTIONS = 100_000  # before an older generation's, which should hardly ever come
_FEWEST_CLOSED = 200
_CHECK_SECONDS = 1
_M_MMAP_THRESHOLD = -3  # from malloc.h


def keep_buffers_off_the_heap() -> None:
    """Makes glibc map each large block afresh, so that its untouched pages take no memory.

    uvloop gives each TLS connection a buffer of 256 KiB, of which a game touches one page.

    glibc maps such a block afresh, until it first frees one. From then on it takes them from its
    heap, where they cover pages that are already in memory. Setting its threshold stops that.
    """
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 128 * 1024)


async def collect_garbage(listener: Listener) -> None:
    """Schedules the garbage collections, each of which holds up every table, until cancelled.

    Each move replaces a few objects. Python collects by net growth alone, so by default it would
    do so rarely, find the young objects of every table, and take long. A low threshold makes the
    collections frequent and short.

    A closed connection leaves older garbage, with its TLS buffers. So a full collection runs once
    as many connections have closed as are open, which keeps both memory and work in proportion.
    """
    gc.freeze()  # what exists by now lives for good, so the collector can skip it
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_COLLECTIONS)
    collected = 0
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        if listener.closed_count - collected >= max(listener.open_count, _FEWEST_CLOSED):
            collected = listener.closed_count
            gc.collect()
