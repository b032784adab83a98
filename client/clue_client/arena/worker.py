"""A process that plays games, and that can be ended whatever its bots are doing."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from ctypes import Structure, c_bool, c_int64
from multiprocessing.connection import Connection
from typing import NamedTuple

from clue_client.arena.contest import Contest, Forfeit, Result
from clue_client.arena.game import play_game
from clue_client.arena.process_group import end_group, lead_group
from clue_protocol.errors import ClueError, Unreadable
from clue_protocol.text import quoted

_NOBODY = -1


class Job(NamedTuple):
    """A game for a worker to play, and the forfeits of the earlier tries at it."""

    game: int
    forfeits: tuple[Forfeit, ...] = ()


class _Activity(Structure):
    """Shared memory: whose code is running, whether it is loading, and a count of the calls."""

    _fields_ = (("player", c_int64), ("calls", c_int64), ("loading", c_bool))

    def record(self, player: int | None, loading: bool = False) -> None:
        self.loading = loading
        if player is None:
            self.player = _NOBODY
        else:
            self.calls += 1
            self.player = player


class Worker:
    """The arena's handle on one worker process. It is `ready` while it waits for a job."""

    def __init__(self, contest: Contest) -> None:
        context = multiprocessing.get_context("spawn")  # the one that every platform has
        self._contest = contest
        self._activity = context.RawValue(_Activity, _NOBODY, 0)
        self._calls, self._since = 0, time.monotonic()
        self.pipe, theirs = context.Pipe()
        self.job: Job | None = None
        self.ready, self.stopped = True, False
        self._process = context.Process(target=_work, args=(contest, theirs, self._activity))
        self._process.start()
        theirs.close()

    def give(self, job: Job) -> None:
        self.job, self.ready = job, False
        with suppress(OSError):  # if it has died, `collect` finds that out
            self.pipe.send(job)

    def collect(self) -> Result | Forfeit | None:
        """Returns the outcome of its job, if there is one yet. Stops a worker that hung or died."""
        try:
            if self.pipe.poll():
                sent: Result | Forfeit | ClueError = self.pipe.recv()
                if isinstance(sent, ClueError):
                    raise sent
                self.ready = True
                return sent
        except (EOFError, OSError):
            return self._blame("ended its process")
        if not self._process.is_alive():  # a child of the bot's may hold the pipe open
            return self._blame("ended its process")
        contest = self._contest
        limit = contest.seconds_to_load if self._activity.loading else contest.move_seconds
        if self._calls != self._activity.calls or self._activity.player == _NOBODY:
            self._calls, self._since = self._activity.calls, time.monotonic()
        elif time.monotonic() - self._since > limit:
            return self._blame(f"took more than {limit:g} s")
        return None

    def stop(self) -> None:
        if not self.stopped:
            assert self._process.pid
            end_group(self._process.pid)
            self._process.kill()  # in case it was too young to have a group
            self._process.join()
            self.pipe.close()
            self.stopped = True

    def _blame(self, fault: str) -> Forfeit:
        """Stops the worker, and returns the forfeit of the bot whose code was running."""
        player = self._activity.player
        self.stop()
        if player == _NOBODY or self.job is None:
            raise ClueError("One of the arena's processes ended, while no bot was running in it.")
        if self._activity.loading:
            reason = f"{quoted(self._contest.bots[player], 200)} {fault} while loading."
            return self._contest.not_loaded(self.job.game, player, reason)
        return self._contest.forfeit(self.job.game, player, f"It {fault}.")


def _work(contest: Contest, pipe: Connection, activity: _Activity) -> None:
    _detach()
    with suppress(EOFError, ConnectionError):  # the arena has gone
        while True:
            try:
                pipe.send(_play(contest, pipe.recv(), activity))
            except ClueError as error:
                pipe.send(error)


def _play(contest: Contest, job: Job, activity: _Activity) -> Result | Forfeit:
    """Loads a game's bots, which is slow only the first time, and plays it."""
    makers, absent = {}, {forfeit.player for forfeit in job.forfeits}
    for player in sorted(set(contest.seating(job.game)) - absent):
        activity.record(player, loading=True)
        try:
            makers[player] = contest.load(player)
        except Unreadable as error:
            return contest.not_loaded(job.game, player, str(error))
        finally:
            activity.record(None)
    return play_game(contest, makers, job.game, job.forfeits, activity.record)


def _detach() -> None:
    """Leaves Ctrl-C and standard output to the arena, and ends this process when that ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    lead_group()
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # there is a worker for each core already
    threading.Thread(target=_end_with_the_arena, daemon=True).start()


def _end_with_the_arena() -> None:
    arena = multiprocessing.parent_process()
    assert arena
    arena.join()
    end_group(os.getpid())
