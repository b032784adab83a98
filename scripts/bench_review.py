"""Times the review of games between `normal` bots, and how late it makes the screen's event loop.

    python scripts/bench_review.py [GAMES]

A review is ready when every seat's answers are counted and one seat's findings and deduction are
made. Its time is the processor's, which other programs do not stretch. The delay is that of a
timer of 5 ms, on the loop that awaits the review, beside the same timer with no review.
"""

import asyncio
import statistics
import sys
import time
from collections.abc import Awaitable

from clue_client.arena import Contest, Result
from clue_client.arena.game import play_game
from clue_client.bots import load_bot
from clue_client.review import GameReview, whole_game
from clue_protocol.fairness.record import read_record
from clue_protocol.wire.events import Ended, Event, Started

_TICK = 0.005


def games(seats: int, count: int) -> list[list[Event]]:
    contest = Contest(("normal",) * seats, count, seed=1, records=True)
    results = (play_game(contest, [load_bot("normal")] * seats, game) for game in range(count))
    return [read_record(one.record) for one in results if isinstance(one, Result) and one.record]


async def review(events: list[Event]) -> None:
    started, ended = events[0], events[-1]
    assert isinstance(started, Started) and isinstance(ended, Ended)
    whole = await asyncio.to_thread(whole_game, started, ended)
    await GameReview(whole).study(ended.winner or 0)


async def delays_during(work: Awaitable[None]) -> list[float]:
    working, delays = asyncio.ensure_future(work), []
    while not working.done():
        began = time.perf_counter()
        await asyncio.sleep(_TICK)
        delays.append(1000 * (time.perf_counter() - began - _TICK))
    await working
    return delays


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):.1f} / {max(values):.1f}"


async def main(count: int = 20) -> None:
    print(f"{count} games a size, in ms: median / worst")
    print(f"With no review, the delay is {spread(await delays_during(asyncio.sleep(2)))}")
    for seats in range(2, 7):
        times, delays = [], []
        for events in games(seats, count):
            began = time.process_time()
            delays += await delays_during(review(events))
            times.append(1000 * (time.process_time() - began))
        print(f"{seats} players: ready in {spread(times)}, delay {spread(delays)}", flush=True)


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
