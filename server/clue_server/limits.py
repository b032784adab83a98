"""The limits on sizes, rates and counts. docs/programmers/limits.md lists them."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from clue_protocol.errors import Unreadable
from clue_protocol.phrases import msg
from clue_protocol.text import quoted
from clue_protocol.wire.fields import MOST_MOVES
from clue_protocol.wire.messages import MOST_WATCHERS

_MOST_ADDRESSES = 10_000  # that one `AllowanceByAddress` remembers


@dataclass(frozen=True)
class Limits:
    """A server's limits, each of which `--limit` can change."""

    message_bytes: int = 4096
    nesting: int = 8
    name_length: int = 24
    chat_length: int = 500
    intents_per_second: float = 10
    intent_burst: int = 100
    connections_per_address: int = 256
    tables_per_address: int = 256
    wrong_codes_per_minute: int = 30
    join_requests: int = 20
    join_requests_per_address: int = 3
    connections: int = 10_000
    tables: int = 10_000
    watchers_per_table: int = 100
    watchers: int = 2000
    handshake_seconds: float = 10
    hello_seconds: float = 10
    share_seconds: float = 10
    owner_away_seconds: float = 60
    return_seconds: float = 60
    unsent_bytes: int = 8 * 1024 * 1024
    game_moves: int = 10_000
    idle_days: float = 14
    finished_days: float = 2
    kept_days: float = 180
    alerts_per_topic: int = 60  # in an hour, to one topic or webhook
    test_alerts_per_topic: int = 10  # in an hour, to one topic or webhook, and from one player
    test_alerts_per_hour: int = 120
    waiting_alerts: int = 1000
    alert_seconds: float = 10
    alert_retry_seconds: float = 5
    # For the page, whose server applies them.
    browsers: int = 200
    browsers_per_address: int = 32
    browser_tables_per_day: int = 16
    taps_per_second: float = 50


# The most that these limits can be set to. Clients would refuse messages that went further.
_CEILINGS = {
    "name_length": 60,
    "chat_length": 4000,
    "nesting": 100,
    "join_requests": 500,
    "watchers_per_table": MOST_WATCHERS,
    "game_moves": MOST_MOVES,
}


def read_limits(settings: Iterable[str]) -> Limits:
    """Reads an operator's NAME=NUMBER pairs. Raises `Unreadable` for a bad one."""
    kinds = {field.name: int if field.type is int else float for field in fields(Limits)}
    chosen: dict[str, Any] = {}
    for setting in settings:
        name, _, number = setting.partition("=")
        if name not in kinds:
            raise Unreadable(
                msg(
                    "There is no limit {name}. There are: {names}.",
                    name=quoted(name),
                    names=", ".join(kinds),
                )
            )
        ceiling = _CEILINGS.get(name, 10**9)
        try:
            chosen[name] = kinds[name](number)
        except ValueError:
            chosen[name] = 0
        if not 0 < chosen[name] <= ceiling:
            raise Unreadable(
                msg(
                    "The limit {name} takes a whole number above 0, up to {most:,}.",
                    name=name,
                    most=ceiling,
                )
                if kinds[name] is int
                else msg(
                    "The limit {name} takes a number above 0, up to {most:,}.",
                    name=name,
                    most=ceiling,
                )
            )
    return Limits(**chosen)


class Allowance:
    """A token bucket: `burst` at once, and then `rate` a second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst, self._left = rate, burst, burst
        self._checked = time.monotonic()

    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._checked) * self._rate)
        self._checked = now
        return self._left

    def take(self) -> bool:
        if self.left() < 1:
            return False
        self._left -= 1
        return True


class AllowanceByAddress:
    """A token bucket for each address: `burst` at once, and as many again in `seconds`."""

    def __init__(self, burst: float, seconds: float) -> None:
        self._rate, self._burst = burst / seconds, burst
        self._allowances: dict[str, Allowance] = {}

    def is_spent(self, address: str) -> bool:
        return address in self._allowances and self._allowances[address].left() < 1

    def take(self, address: str) -> bool:
        if address not in self._allowances:
            if len(self._allowances) >= _MOST_ADDRESSES:
                del self._allowances[next(iter(self._allowances))]
            self._allowances[address] = Allowance(self._rate, self._burst)
        return self._allowances[address].take()
