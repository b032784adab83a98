"""What the benchmarks share: the command, sample games, and ways to time and to report."""

import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence

from clue_client.arena import Contest, Result
from clue_client.arena.game import play_game
from clue_client.bots import load_bot

CLUE = (sys.executable, "-m", "clue_client")


def sample_records(seats: int, games: int) -> Iterator[bytes]:
    """Yields the records of games between `normal` bots. They are the same in every run."""
    contest = Contest(("normal",) * seats, games, seed=1, records=True)
    for game in range(games):
        result = play_game(contest, [load_bot("normal")] * seats, game)
        assert isinstance(result, Result) and result.record
        yield result.record


def cpu_milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
    return (time.process_time() - began) * 1000


def spread(milliseconds: Sequence[float]) -> str:
    """Describes some times by their median, their 95th percentile and their worst."""
    median, worst = statistics.median(milliseconds), max(milliseconds)
    high = statistics.quantiles(milliseconds, n=20, method="inclusive")[-1]
    return f"median {median:.2f}, 95% {high:.2f}, worst {worst:.2f} ms, of {len(milliseconds)}"


def compare(figure: str, measured: float, baseline: float, unit: str) -> None:
    print(f"{figure}: {measured:.5g} against {baseline:.5g} {unit}, {measured / baseline:.2f}x")
