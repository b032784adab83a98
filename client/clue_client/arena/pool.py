"""Shares a contest's games among workers, and replaces those that a bot brings down."""

import os
import signal
import sys
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from multiprocessing.connection import wait

from clue_client.arena.contest import Contest, Forfeit, Result
from clue_client.arena.worker import Job, Worker

_SECONDS_BETWEEN_CHECKS = 0.05
_MOST_PIPES = 60  # that Windows can wait on


def results(contest: Contest, cores: int | None = None) -> Generator[Result, None, None]:
    """Yields each game's result as it comes. Closing the generator ends every worker."""
    again: list[Job] = []
    workers: list[Worker] = []
    left, cores = contest.games, cores or all_cores()
    fresh = map(Job, range(contest.games))
    try:
        while left:
            while len(workers) < min(cores, left):
                with _ctrl_c_ignored():
                    workers.append(Worker(contest))
            wait([worker.pipe for worker in workers], _SECONDS_BETWEEN_CHECKS)
            for worker in workers:
                outcome = worker.collect()
                if isinstance(outcome, Forfeit) and worker.job:
                    again.append(Job(outcome.game, (*worker.job.forfeits, outcome)))
                elif isinstance(outcome, Result):
                    left -= 1
                    yield outcome
                if worker.ready and (job := again.pop() if again else next(fresh, None)):
                    worker.give(job)
            workers = [worker for worker in workers if not worker.stopped]
    finally:
        with _ctrl_c_ignored():
            for worker in workers:
                worker.stop()


def all_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _MOST_PIPES)


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """Ignores Ctrl-C, so that no worker is left half started or half stopped.

    A worker that starts meanwhile inherits this.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
