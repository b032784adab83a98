"""The process that counts for notes on phones."""

import asyncio
import os
import time
from multiprocessing import active_children

import pytest

from clue_client.detective import CountTooLarge
from clue_client.hosting.counting_process import CountingProcess


async def test_a_count_that_runs_on_is_ended_and_stalls_nothing():
    counting = CountingProcess(most_seconds=0.2)
    with pytest.raises(CountTooLarge):
        await counting(time.sleep, 600)
    counting.close()


async def test_one_that_was_killed_while_idle_is_replaced_and_holds_up_no_stop():
    """A service manager stops a server by signalling all of its processes."""
    counting = CountingProcess(most_seconds=100)
    killed = []
    for _ in range(2):
        killed.append(await counting(os.getpid))
        with pytest.raises(ValueError, match="plum"):
            await counting(int, "plum")
        [worker] = (child for child in active_children() if child.pid == killed[-1])
        worker.kill()
        await asyncio.to_thread(worker.join)
    counting.close()
    assert killed[0] != killed[1]
