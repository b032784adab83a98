import asyncio
import gc
import weakref

import pytest

from clue_client.hosting import memory


@pytest.fixture
async def listener(live, monkeypatch):
    """Of a server whose garbage is collected by `collect_garbage`, and by nothing else."""
    monkeypatch.setattr(memory, "_FEWEST_CLOSED", 1)
    monkeypatch.setattr(memory, "_CHECK_SECONDS", 0)
    listener, thresholds = (await live.start()).listener, gc.get_threshold()
    gc.disable()
    collecting = asyncio.create_task(memory.collect_garbage(listener))
    yield listener
    collecting.cancel()
    gc.unfreeze()
    gc.set_threshold(*thresholds)
    gc.enable()


def full_collections():
    return gc.get_stats()[-1]["collections"]


async def test_closed_connections_are_freed_once_they_are_as_many_as_the_open(live, listener):
    clients = [await live.raw() for _ in range(3)]
    visit, before = next(iter(listener._visits)), full_collections()
    first = weakref.ref(listener._visits[visit])

    clients[0].socket.transport.abort()
    await visit
    await live.raw()  # time enough for a collection
    assert full_collections() == before and first()

    freed = asyncio.Event()
    weakref.finalize(first(), freed.set)
    clients[1].socket.transport.abort()
    await asyncio.wait_for(freed.wait(), 30)
