"""Keeps a tunnel running: starts it, reads its address, checks it, and starts it again."""

import asyncio
import os
import re
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NoReturn

from clue_protocol.errors import ClueError, Unreadable
from clue_protocol.invite import Invite, read_address
from clue_protocol.phrases import joined, msg
from clue_protocol.text import quoted
from clue_server.net.tunnel import guard
from clue_server.net.tunnel.providers import TunnelProvider

ADDRESS_SECONDS = 30  # for the program to print an address
OPENING_SECONDS = 30  # for that address to answer, before the person is told
SILENCE_SECONDS = 120  # without an answer, before the program is started again
CHECK_SECONDS = 30
RETRY_SECONDS = 0.5  # between tries of an address that does not answer
RESTART_SECONDS = (0.5, 2, 5, 15, 60)
_FIRST_TRIES = 2
_ENDING_SECONDS = 3
_LINES_KEPT = 5  # in which to look for the cause of a failure
_TIMESTAMP = re.compile(r"^\d{4}-\d\d-\d\dT\S+ ")
_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class TunnelDown(ClueError):
    """Why a tunnel does not work."""


class TunnelSupervisor:
    """Keeps a tunnel to a local port open, for as long as `run` runs."""

    def __init__(
        self,
        provider: TunnelProvider,
        port: int,
        fingerprint: str,
        check: Callable[[Invite], Awaitable[None]],
        report: Callable[[Invite | ClueError], None],
        on_address: Callable[[], None] = lambda: None,
    ) -> None:
        # Each invite pins `fingerprint`, and is reported once `check` raises no `ClueError`.
        self._fingerprint = fingerprint
        self._provider, self._port, self._check, self._report = provider, port, check, report
        self._on_address = on_address  # called when there is an address, not yet checked
        self._recent_lines = deque[str](maxlen=_LINES_KEPT)
        self._has_worked = False
        self._failures = 0  # since it last worked for a while

    async def run(self) -> NoReturn:
        """Keeps the tunnel open. Raises `TunnelDown` if it fails without ever having worked."""
        while True:
            try:
                await self._run_once()
            except TunnelDown as problem:
                self._failures += 1
                if self._has_worked:
                    self._report(TunnelDown(joined([str(problem), msg("Starting it again.")])))
                elif self._failures == _FIRST_TRIES:
                    raise
            await asyncio.sleep(RESTART_SECONDS[min(self._failures, len(RESTART_SECONDS)) - 1])

    async def _run_once(self) -> None:
        addresses: asyncio.Queue[Invite] = asyncio.Queue()
        self._recent_lines.clear()
        command = self._provider.command_for(self._port)
        async with _guarded(command, self._provider.environment()) as output:
            tasks = [
                asyncio.create_task(self._read(output, addresses)),
                asyncio.create_task(self._watch(addresses)),
            ]
            try:
                await next(asyncio.as_completed(tasks))
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)

    async def _read(self, output: asyncio.StreamReader, addresses: asyncio.Queue[Invite]) -> None:
        """Queues each address once the program says that it is ready. Raises when that ends."""
        provider, wants_address = self._provider, True
        unready: Invite | None = None
        while not output.at_eof():
            try:
                line = _COLOURS.sub("", (await output.readline()).decode(errors="replace")).strip()
            except ValueError:  # too long, and now skipped
                continue
            if line:
                self._recent_lines.append(_TIMESTAMP.sub("", line))
            if wants_address and (address := provider.address_in(line)):
                self._recent_lines.clear()
                with suppress(Unreadable):
                    host, port = read_address(address, 443)
                    unready = Invite(host, port, fingerprint=self._fingerprint, authorities=True)
                    wants_address = provider.address_may_change
            if unready and provider.ready_line in line:
                addresses.put_nowait(unready)
                unready = None
        raise TunnelDown(_with_cause(msg("The tunnel has stopped."), self._recent_lines))

    async def _watch(self, addresses: asyncio.Queue[Invite]) -> None:
        invite = await _next_within(addresses, ADDRESS_SECONDS)
        if invite is None:
            problem = msg("The tunnel gave no working https address in time.")
            raise TunnelDown(_with_cause(problem, self._recent_lines))
        while True:
            self._on_address()
            invite = await self._watch_address(invite, addresses)

    async def _watch_address(self, invite: Invite, addresses: asyncio.Queue[Invite]) -> Invite:
        """Checks an address until there is a newer one to return. Raises if it stays silent."""
        wait, heard, answered = self._provider.settling_seconds, time.monotonic(), False
        while (newer := await _next_within(addresses, wait)) is None:
            try:
                await self._check(invite)
            except ClueError as error:
                silence, wait = time.monotonic() - heard, RETRY_SECONDS
                problem = TunnelDown(
                    joined([msg("The tunnel's address does not work."), str(error)])
                )
                if silence > SILENCE_SECONDS:
                    raise problem from None
                if silence > OPENING_SECONDS + (CHECK_SECONDS if answered else 0):
                    self._report(problem)
                    wait *= 10
            else:
                if answered:
                    self._failures = 0
                wait, heard, answered = CHECK_SECONDS, time.monotonic(), True
                self._has_worked = True
                self._report(invite)
        return newer


def _with_cause(problem: str, lines: Sequence[str]) -> str:
    """Adds the program's last error or, if it marked no line as one, its last line."""
    if lines := [line for line in lines if line.startswith("ERR ")] or lines:
        return joined([problem, msg("It said {line}.", line=quoted(lines[-1], 240))])
    return problem


async def _next_within(addresses: asyncio.Queue[Invite], seconds: float) -> Invite | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            return await addresses.get()
    return None


@asynccontextmanager
async def _guarded(
    command: list[str], environment: dict[str, str]
) -> AsyncIterator[asyncio.StreamReader]:
    """Runs the command under `guard`, and gives all that it prints."""
    try:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-I", "-S", guard.__file__, *command),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            start_new_session=True,  # away from the terminal, and its Ctrl-C
        )
    except OSError as error:
        raise TunnelDown(msg("Cannot start the tunnel: {cause}.", cause=error.strerror)) from None
    assert process.stdin and process.stdout
    try:
        yield process.stdout
    finally:
        process.stdin.close()
        try:
            async with asyncio.timeout(_ENDING_SECONDS):
                await process.stdout.read()
                await process.wait()
        except TimeoutError:  # someone killed the guard, and its tunnel lives on
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
