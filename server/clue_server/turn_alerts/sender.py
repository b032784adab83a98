"""Delivers turn alerts in the background, so that no game waits for a service.

Each player has at most one alert on its way, in a task of its own, and a newer one takes its place.
Nothing here is stored, so a server that is stopping waits a moment for the alerts on their way.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import TypeVar

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_protocol.wire.messages import Delivery
from clue_server.limits import Allowance, Limits
from clue_server.log import log, log_bug
from clue_server.referee.state import AlertAddress
from clue_server.turn_alerts.services import Endpoint, NotifyHost, read_endpoint

Translate = Callable[[str, str], str]  # given a phrase and a language
K = TypeVar("K")
V = TypeVar("V")

_HOUR = 3600
_BACK_OFF = (1, 4, 16, 64, 256)  # the waits before each retry, in units of `alert_retry_seconds`
_BURST_PER_HOST = 60  # as many as ntfy.sh takes at once
_CALLS_PER_HOST = 8  # at one time
_MOST_REMEMBERED = 20_000
_CLOSING_SECONDS = 3


def untranslated(text: str, language: str) -> str:
    return text


@dataclass
class _AddressRecord:
    """How much more one address may be sent, and what its service last said of it."""

    alerts: Allowance
    tests: Allowance
    not_before: float = 0  # on the monotonic clock
    is_gone: bool = False  # Discord bans a server that keeps calling a deleted webhook


class AlertSender:
    """Sends all of a server's turn alerts, within its limits. A `player` is any key for one."""

    def __init__(
        self,
        limits: Limits | None = None,
        notify_hosts: Collection[NotifyHost] = (),
        translate: Translate = untranslated,
    ) -> None:
        self._limits, self._hosts, self._translate = limits or Limits(), notify_hosts, translate
        self._on_their_way: dict[Hashable, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()  # also those that are being cancelled
        self._records: dict[Endpoint, _AddressRecord] = {}
        self._tests_by_player: dict[Hashable, Allowance] = {}
        self._all_tests = _hourly(self._limits.test_alerts_per_hour)
        self._paces: dict[str, Allowance] = {}
        self._calls = defaultdict[str, asyncio.Semaphore](
            partial(asyncio.Semaphore, _CALLS_PER_HOST)
        )
        self._is_closed = False

    def admit(self, player: Hashable, url: str) -> None:
        """Counts a test message to this address, or raises `Refusal` if it may not have one."""
        record = self._record(read_endpoint(url, self._hosts))
        own = _recall(self._tests_by_player, player, self._new_test_allowance)
        allowances = (record.tests, own, self._all_tests)
        if any(allowance.left() < 1 for allowance in allowances):
            raise Refusal(
                "limit", msg("Too many test messages have been sent. Try again in ten minutes.")
            )
        for allowance in allowances:
            allowance.take()
        record.is_gone = False

    def can_reach(self, address: AlertAddress) -> bool:
        """Returns whether the address is still allowed, and its service has not disowned it."""
        try:
            return not self._record(read_endpoint(address.url, self._hosts)).is_gone
        except Refusal:  # the server was started again without that host
            return False

    def send(
        self,
        player: Hashable,
        address: AlertAddress,
        text: str,
        report: Callable[[Delivery], None] = lambda delivery: None,
    ) -> None:
        """Starts to send an alert, and returns at once. `report` is told how it goes."""
        self.withdraw(player)
        if self._is_closed or not self.can_reach(address):
            report("failed")
            return
        endpoint = read_endpoint(address.url, self._hosts)
        is_full = len(self._on_their_way) >= self._limits.waiting_alerts
        if is_full or not self._record(endpoint).alerts.take():
            log.warning("an alert to %s is dropped: there are too many", endpoint.host)
            report("failed")
            return
        task = asyncio.create_task(self._deliver(endpoint, text, address.language, report))
        self._on_their_way[player] = task
        self._tasks.add(task)
        task.add_done_callback(partial(self._forget, player))

    def withdraw(self, player: Hashable) -> None:
        """Gives up on the player's alert, if one is still on its way."""
        if task := self._on_their_way.pop(player, None):
            task.cancel()

    async def settled(self) -> None:
        """Waits until no alert is on its way."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def close(self) -> None:
        """Takes no more alerts, and gives those on their way a few seconds to arrive."""
        self._is_closed = True
        with suppress(TimeoutError):
            await asyncio.wait_for(self.settled(), _CLOSING_SECONDS)
        if self._on_their_way:
            log.warning("alerts lost as the server stops: %d", len(self._on_their_way))
        for player in [*self._on_their_way]:
            self.withdraw(player)
        await self.settled()

    def _forget(self, player: Hashable, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if self._on_their_way.get(player) is task:
            del self._on_their_way[player]
        if not task.cancelled() and (error := task.exception()):
            log_bug("sending an alert", error)

    async def _deliver(
        self, endpoint: Endpoint, text: str, language: str, report: Callable[[Delivery], None]
    ) -> None:
        """Sends the text, and tries again for as long as the failure is one that may pass."""
        text = await asyncio.to_thread(self._prepare, text, language)
        record = self._record(endpoint)
        for wait in (0, *_BACK_OFF):
            await asyncio.sleep(wait * self._limits.alert_retry_seconds)
            status = await self._call(endpoint, record, text)
            if status and 200 <= status < 300:
                report("sent")
                return
            if status and status not in (408, 429) and status < 500:
                record.is_gone = True
                break
            if not wait:
                report("delayed")
        log.warning("an alert to %s failed: %s", endpoint.host, status or "no answer")
        report("failed")

    def _prepare(self, text: str, language: str) -> str:
        """Loads aiohttp and translates the text. Either can stall the loop, the first time."""
        import_module("clue_server.turn_alerts.post")
        return self._translate(text, language)

    async def _call(self, endpoint: Endpoint, record: _AddressRecord, text: str) -> int | None:
        """Makes one request, once its service will take it. Returns the status, if any came."""
        from clue_server.turn_alerts import post

        host, rate = endpoint.host, endpoint.service.per_second
        while (wait := record.not_before - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        async with self._calls[host]:
            while not self._paces.setdefault(host, Allowance(rate, _BURST_PER_HOST)).take():
                await asyncio.sleep(1 / rate)
            status, retry_after = await post.post(endpoint, text, self._limits.alert_seconds)
        record.not_before = max(record.not_before, time.monotonic() + min(retry_after, 24 * _HOUR))
        return status

    def _new_test_allowance(self) -> Allowance:
        return _hourly(self._limits.test_alerts_per_topic)

    def _record(self, endpoint: Endpoint) -> _AddressRecord:
        def new() -> _AddressRecord:
            alerts = _hourly(self._limits.alerts_per_topic)
            return _AddressRecord(alerts, self._new_test_allowance())

        return _recall(self._records, endpoint, new)


def _hourly(most: int) -> Allowance:
    return Allowance(most / _HOUR, most)


def _recall(known: dict[K, V], key: K, new: Callable[[], V]) -> V:
    """Returns the key's value, or a new one. The least recently used one may make way for it."""
    known[key] = known.pop(key, None) or new()
    if len(known) > _MOST_REMEMBERED:
        del known[next(iter(known))]
    return known[key]
