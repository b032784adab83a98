"""What a server counts as it works, for `clue status`."""

from collections import Counter, deque
from dataclasses import dataclass, field
from time import monotonic

RECENT_SECONDS = 60


@dataclass(slots=True)
class Period:
    """How many times something happened in a span of time, and how long it took."""

    since: float
    count: int = 0
    seconds: float = 0.0
    longest: float = 0.0


class Meter:
    """Counts one kind of event, in all and over the last minute, in bounded memory."""

    def __init__(self) -> None:
        self.total = 0
        self._periods = deque([Period(monotonic())], RECENT_SECONDS + 1)  # of a second each

    def add(self, seconds: float = 0.0) -> None:
        now, period = monotonic(), self._periods[-1]
        if now >= period.since + 1:
            self._periods.append(period := Period(now))
        self.total += 1
        period.count += 1
        period.seconds += seconds
        period.longest = max(period.longest, seconds)

    def recent(self) -> Period:
        since = monotonic() - RECENT_SECONDS
        periods = [period for period in self._periods if period.since >= since]
        return Period(
            since,
            sum(period.count for period in periods),
            sum(period.seconds for period in periods),
            max((period.longest for period in periods), default=0.0),
        )


@dataclass(frozen=True)
class Counts:
    """The moves that a server has stored, and its refusals by their error code."""

    moves: Meter = field(default_factory=Meter)
    refusals: Counter[str] = field(default_factory=Counter)
