"""Measure the real server beside a bare relay: python scripts/bench [FIGURE...]. POSIX only."""

import argparse
import asyncio
import gc
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import uvloop
from noise import bot_games
from players import Table, Window, hurry, load, open_tables
from servers import Server, running
from slow_tables import store_slow_tables

MID_GAME = 60  # moves
RATE_STEP = 500  # intents a second


def report(figure: str, ours: float, theirs: float, unit: str, target: float) -> None:
    verdict = "met" if ours <= theirs * target else "MISSED"
    ratio = f"{ours / theirs:.2f}x; {target}x {verdict}"
    print(f"{figure}: {ours:.4g} against {theirs:.4g} {unit}, {ratio}", flush=True)


async def busy(data: Path, seconds: float) -> None:
    """1,000 tables: memory, latency at one intent a second each, and the highest rate."""
    with running(data / "real") as real, running(data / "relay", real=False) as relay:
        tables, memory = {}, {}
        for server in (real, relay):
            empty = server.memory()
            tables[server] = await open_tables(server, 1000)
            for start in range(0, 1000, 100):
                await hurry(tables[server][start : start + 100], MID_GAME)
            memory[server] = (server.memory() - empty) / 4000 / 1024
        report("memory for each connection", memory[real], memory[relay], "KiB", 1.1)

        spent = {real: Window(), relay: Window()}
        for server in (real, relay) * 3:
            spent[server] += await load(server, tables[server], 1000, seconds / 3)
        ours, theirs = spent.values()
        report("median", ours.milliseconds(0.5), theirs.milliseconds(0.5), "ms", 3)
        report("p99", ours.milliseconds(0.99), theirs.milliseconds(0.99), "ms", 5)
        print(f"  CPU for each intent {ours.microseconds:.0f} and {theirs.microseconds:.0f} us")
        print(f"  dropped {ours.dropped} and {theirs.dropped} of {1000 * seconds:,.0f}")

        our_rate, their_rate = [await highest_rate(s, tables[s], seconds / 10) for s in tables]
        verdict = "met" if our_rate >= their_rate / 2 else "MISSED"
        ratio = f"{our_rate / their_rate:.2f}x; at least 0.5x {verdict}"
        print(f"highest rate: {our_rate} against {their_rate} a second, {ratio}", flush=True)

        spent = {real: Window(), relay: Window()}
        for server in (real, relay) * 3:
            spent[server] += await load(server, tables[server], our_rate, seconds / 10)
        ours, theirs = spent.values()
        report(
            f"CPU for each intent at {our_rate}", ours.microseconds, theirs.microseconds, "us", 1.5
        )


async def highest_rate(server: Server, tables: list[Table], seconds: float) -> int:
    """Raises the rate until one fails twice: p99 reaches 50 ms, or an intent is dropped."""

    async def holds(rate: int) -> bool:
        window = await load(server, tables, rate, seconds)
        p99 = window.milliseconds(0.99)
        name = "server" if server.real else "relay"
        print(f"  {name} at {rate}: p99 {p99:.1f} ms, dropped {window.dropped}", flush=True)
        return p99 < 50 and not window.dropped

    rate = 1000
    while await holds(rate + RATE_STEP) or await holds(rate + RATE_STEP):
        rate += RATE_STEP
    return rate


async def slow_disk(data: Path, seconds: float) -> None:
    """1,000 tables at one intent a second each, on a disk whose flush takes 5 ms."""
    with running(data / "real", flush_milliseconds=5) as server:
        window = await load(server, await open_tables(server, 1000), 1000, seconds)
    assert min(window.times) > 0.005, "the disk was not slowed, or a move was told too soon"
    report("p99 against one flush", window.milliseconds(0.99), 5, "ms", 3)
    print(f"  median {window.milliseconds(0.5):.2f} ms, dropped {window.dropped}")


async def growth(data: Path, seconds: float) -> None:
    """CPU for each intent at one total rate: with more tables, and in longer games."""
    with running(data / "a") as few, running(data / "b") as many, running(data / "c") as long:
        tables = {s: await open_tables(s, n) for s, n in ((few, 100), (many, 1000), (long, 100))}
        # The short games reach `moves` as they are measured, and the long ones ten times that.
        moves = int(seconds / 6 * 3 * 10)
        await hurry(tables[long], 9 * moves)
        spent = dict.fromkeys(tables, Window())
        for server in (few, many, long) * 3:
            spent[server] += await load(server, tables[server], 1000, seconds / 6)
        base = spent[few].microseconds
        report("1,000 tables against 100", spent[many].microseconds, base, "us", 1.3)
        report(f"{10 * moves} moves against {moves}", spent[long].microseconds, base, "us", 1.3)


async def neighbours(data: Path, seconds: float) -> None:
    """100 tables, alone and beside 20 `hard` bots, a flood and a client that never reads."""
    with running(data / "real") as server:
        tables = await open_tables(server, 100)
        quiet, noisy = Window(), {"1": Window(), "0": Window()}
        script = [sys.executable, Path(__file__).with_name("noise.py"), str(server.port)]
        for _ in range(3):
            quiet += await load(server, tables, 100, seconds / 4)
            for pause in noisy:
                with subprocess.Popen([*script, pause]) as noise:
                    await asyncio.sleep(2)
                    noisy[pause] += await load(server, tables, 100, seconds / 4)
                    assert noise.poll() is None, "the noise stopped early"
                    noise.kill()
        for pause, window in noisy.items():
            figure = f"p99 beside bots that pause {pause} s"
            report(figure, window.milliseconds(0.99), quiet.milliseconds(0.99), "ms", 2)


async def restart(data: Path, seconds: float) -> None:
    """Until the server is ready, with 1,000 games stored and with none."""
    with running(data / "full") as server:
        await hurry(await open_tables(server, 1000), MID_GAME)
    report("restart", *median_ready_seconds(data), "s", 1.5)


async def slow_tables(data: Path, seconds: float) -> None:
    """Until the server is ready with 10,000 slow games stored and with none, and their cost."""
    await store_slow_tables(data / "full", 10_000)
    report("start with slow tables", *median_ready_seconds(data), "s", 2)
    with running(data / "full") as full, running(data / "empty") as empty:
        began = full.cpu(), empty.cpu()
        await asyncio.sleep(seconds)
        spent = f"{full.cpu() - began[0]:.2f} and {empty.cpu() - began[1]:.2f} s"
        memory = f"{full.memory() / 2**20:.1f} and {empty.memory() / 2**20:.1f} MiB"
        print(f"  idle for {seconds:g} s: CPU {spent}, memory {memory}")


def median_ready_seconds(data: Path) -> list[float]:
    """Starts a server by turns on the folders "full" and "empty"."""
    with running(data / "empty"):
        pass
    times: dict[str, list[float]] = {"full": [], "empty": []}
    for folder in [*times] * 9:
        with running(data / folder) as server:
            times[folder].append(server.ready_seconds)
    return [*map(statistics.median, times.values())]


async def endurance(data: Path, seconds: float) -> None:
    """Memory over 5,000 whole games, each at a new table."""
    with running(data / "real") as server:
        for games in range(1000, 5001, 1000):
            await bot_games(server, "normal", 3, 1000, rules="speed")
            print(f"after {games} games: {server.memory() / 2**20:.1f} MiB", flush=True)


FIGURES = {
    figure.__name__: figure
    for figure in (busy, slow_disk, growth, neighbours, restart, slow_tables, endurance)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help=", ".join(FIGURES))
    parser.add_argument("--seconds", type=float, default=30, help="of the longest load")
    arguments = parser.parse_args()
    if unknown := set(arguments.figures) - set(FIGURES):
        parser.error(f"there is no figure {min(unknown)}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    gc.disable()  # or this process's pauses would be taken for the server's
    for name in arguments.figures or FIGURES:
        with tempfile.TemporaryDirectory() as folder:
            uvloop.run(FIGURES[name](Path(folder), arguments.seconds))
        gc.collect()
