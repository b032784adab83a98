"""The benchmark of the review.

A review is ready when every seat's answers are counted and one seat's findings and deduction are
made. Its time is the processor's, which other programs do not stretch. The delay is that of a
timer of 5 ms, on the loop that awaits the review, beside the same timer with no review.
"""

import asyncio
import time
from collections.abc import Awaitable

from measuring import sample_records, spread

from clue_client.review import GameReview, whole_game
from clue_protocol.fairness.record import read_record
from clue_protocol.wire.events import Ended, Event, Started

_TICK = 0.005


async def study(events: list[Event]) -> None:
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


async def review(games: int = 10) -> None:
    """Times the review of games between `normal` bots, and how late it makes the event loop."""
    print(f"the delay with no review: {spread(await delays_during(asyncio.sleep(2)))}")
    for seats in (2, 4, 6):
        times, delays = [], []
        for record in sample_records(seats, games):
            events, began = read_record(record), time.process_time()
            delays += await delays_during(study(events))
            times.append(1000 * (time.process_time() - began))
        print(f"{seats} players, until it is ready: {spread(times)}")
        print(f"{seats} players, the delay: {spread(delays)}")
