"""Runs the real server or the bare relay as a process, and reads what it costs."""

import gc
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path

import psutil
import uvloop
from measuring import CLUE

# Every client comes from one address.
LIMITS = ["--limit=connections_per_address=20000", "--limit=tables_per_address=20000"]


class Server:
    def __init__(self, command: list[str], real: bool, env: dict[str, str]) -> None:
        began = time.perf_counter()
        self.real = real
        self.process = psutil.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=env
        )
        self.invite = json.loads(self.process.stdout.readline())["invite"]
        self.port = int(self.invite.rpartition(":")[2])
        self.ready_seconds = time.perf_counter() - began

    def cpu(self) -> float:
        """Seconds, of all its threads, in user and kernel mode."""
        return sum(self.process.cpu_times()[:2])

    def memory(self) -> int:
        return self.process.memory_info().rss


def _slowed_disk(folder: Path, milliseconds: int) -> dict[str, str]:
    """The environment that makes each flush take that long. It needs Linux and a C compiler."""
    source, library = Path(__file__).with_name("slow_disk.c"), folder / "slow_disk.so"
    flags = ["-shared", "-fPIC", f"-DMILLISECONDS={milliseconds}"]
    subprocess.run(["cc", *flags, "-o", library, source], check=True)
    return {"LD_PRELOAD": str(library)}


@contextmanager
def running(
    *flags: str, data: Path | None = None, real: bool = True, flush_milliseconds: int = 0
) -> Iterator[Server]:
    """Runs a server on loopback. Its data is in a temporary folder, unless one is given."""
    with tempfile.TemporaryDirectory() as folder:
        data = data or Path(folder)
        serve = [*CLUE, "serve", "--bind=127.0.0.1", "--port=0", "--json", f"--data={data}"]
        relay = [sys.executable, Path(__file__).with_name("relay.py"), data]
        env = {**os.environ, "CLUE_HOME": folder}
        if flush_milliseconds:
            env |= _slowed_disk(Path(folder), flush_milliseconds)
        server = Server([*serve, *LIMITS, *flags] if real else relay, real, env)
        try:
            yield server
        finally:
            server.process.kill()
            server.process.wait()


def ready_seconds(data: Path) -> list[float]:
    """Returns the median time to be ready with this data and with none, of nine starts each."""
    with tempfile.TemporaryDirectory() as empty:
        with running(data=Path(empty)):  # makes its keys and its database
            pass
        times: dict[Path, list[float]] = {data: [], Path(empty): []}
        for folder in [*times] * 9:
            with running(data=folder) as server:
                times[folder].append(server.ready_seconds)
    return [*map(statistics.median, times.values())]


def many_clients(benchmark: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    """Runs a benchmark in which this process is thousands of clients."""

    @wraps(benchmark)
    def run(**flags: object) -> None:
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        gc.disable()  # or this process's pauses would be taken for the server's
        uvloop.run(benchmark(**flags))

    return run
