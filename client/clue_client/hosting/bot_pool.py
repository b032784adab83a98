"""Runs a server's bots: the quick ones at once, and `hard` in a pool of processes."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress

import msgspec
from msgspec.structs import replace

from clue_client.bots import decide
from clue_protocol.bot import Position, Think
from clue_protocol.wire.intents import GameMove

_MOST_WORKERS = 61  # that a pool can have on Windows


@contextmanager
def bot_pool() -> Iterator[Think]:
    """Gives the function that makes the bots' moves.

    `hard` thinks in other processes, since even a thread would stall every table.
    """
    pool: Executor | None = None

    async def think(position: Position) -> GameMove:
        nonlocal pool
        if position.level != "hard":
            return decide(position)
        pool = pool or _start_pool()
        packed = msgspec.msgpack.encode(replace(position, memory=None))
        try:
            return await asyncio.wrap_future(pool.submit(_decide, packed))
        except BrokenExecutor:
            pool = None  # the server asks again, and gets a new one
            raise

    try:
        yield think
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _start_pool() -> Executor:
    spare_cores = min(max(1, (os.cpu_count() or 1) - 1), _MOST_WORKERS)
    return ProcessPoolExecutor(spare_cores, multiprocessing.get_context("spawn"), _prepare_worker)


def _decide(position: bytes) -> GameMove:
    return decide(msgspec.msgpack.decode(position, type=Position))


def _prepare_worker() -> None:
    """Makes a worker give way to the server, and end when it does."""
    depend_on_parent()
    if sys.platform != "win32":
        os.nice(10)
    if sys.platform == "linux":
        # Even a nice process keeps its core for some milliseconds after the server has woken.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def depend_on_parent() -> None:
    """Makes a worker use only one core, ignore Ctrl-C, and end when its parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy would take the server's core too
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
