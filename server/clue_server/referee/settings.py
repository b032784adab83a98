"""All that a referee is handed by its server."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from clue_protocol.hashes import RefereeKey
from clue_server.limits import Limits


class Randomness(Protocol):
    """The part of `random.Random` that a referee uses. A server's must be unpredictable."""

    def randbytes(self, n: int, /) -> bytes: ...
    def choice(self, numbers: Sequence[int], /) -> int: ...
    def shuffle(self, items: list[Any], /) -> None: ...


@dataclass(frozen=True)
class RefereeSettings:
    """All that the referee takes from outside a table, its clock and its randomness included."""

    key: RefereeKey
    limits: Limits
    random: Randomness
    clock: Callable[[], float]  # in seconds since 1970
    uptime: Callable[[], float]  # in seconds since the server started
    allow_rigged: bool
    can_announce: bool
    running_time: Callable[[], float]  # the clock for deadlines, which stops with the server
