"""Measure the real server beside a bare relay: python scripts/bench [FIGURE...]. POSIX only."""

import argparse
import asyncio
import gc
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import uvloop
from noise import bot_games
from players import Window, hurry, load, open_tables
from servers import running

MID_GAME = 60  # moves


def report(figure: str, ours: float, theirs: float, unit: str, target: float) -> None:
    verdict = "met" if ours <= theirs * target else "MISSED"
    ratio = f"{ours / theirs:.2f}x; {target}x {verdict}"
    print(f"{figure}: {ours:.4g} against {theirs:.4g} {unit}, {ratio}", flush=True)


async def busy(data: Path, seconds: float) -> None:
    """1,000 tables at one intent a second each: CPU, memory and latency."""
    with running(data / "real") as real, running(data / "relay", real=False) as relay:
        tables, memory = {}, {}
        for server in (real, relay):
            empty = server.memory()
            tables[server] = await open_tables(server, 1000)
            for start in range(0, 1000, 100):
                await hurry(tables[server][start : start + 100], MID_GAME)
            memory[server] = (server.memory() - empty) / 4000 / 1024
        report("memory for each connection", memory[real], memory[relay], "KiB", 1.7)

        spent = {real: Window(), relay: Window()}
        for server in (real, relay) * 4:
            spent[server] += await load(server, tables[server], 1000, seconds / 24)
        report(
            "CPU for each intent", spent[real].microseconds, spent[relay].microseconds, "us", 1.5
        )

        ours, theirs = [await load(s, tables[s], 1000, seconds) for s in (real, relay)]
        report("p99", ours.milliseconds(0.99), theirs.milliseconds(0.99), "ms", 3)
        print(f"  medians {ours.milliseconds(0.5):.2f} and {theirs.milliseconds(0.5):.2f} ms")
        print(f"  dropped {ours.dropped} and {theirs.dropped} of {1000 * seconds:,.0f}")


async def growth(data: Path, seconds: float) -> None:
    """CPU for each intent at one total rate: with more tables, and in longer games."""
    with running(data / "a") as few, running(data / "b") as many, running(data / "c") as long:
        tables = {s: await open_tables(s, n) for s, n in ((few, 100), (many, 1000), (long, 100))}
        # The short games reach `moves` as they are measured, and the long ones ten times that.
        moves = int(seconds / 24 * 3 * 10)
        await hurry(tables[long], 9 * moves)
        spent = dict.fromkeys(tables, Window())
        for server in (few, many, long) * 3:
            spent[server] += await load(server, tables[server], 1000, seconds / 24)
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
            quiet += await load(server, tables, 100, seconds / 9)
            for pause in noisy:
                with subprocess.Popen([*script, pause]) as noise:
                    await asyncio.sleep(2)
                    noisy[pause] += await load(server, tables, 100, seconds / 9)
                    assert noise.poll() is None, "the noise stopped early"
                    noise.kill()
        for pause, window in noisy.items():
            figure = f"p99 beside bots that pause {pause} s"
            report(figure, window.milliseconds(0.99), quiet.milliseconds(0.99), "ms", 2)


async def restart(data: Path, seconds: float) -> None:
    """Until the server is ready, with 1,000 games stored and with none."""
    with running(data / "full") as server:
        await hurry(await open_tables(server, 1000), MID_GAME)
    with running(data / "empty"):
        pass
    times: dict[str, list[float]] = {"full": [], "empty": []}
    for folder in [*times] * 9:
        with running(data / folder) as server:
            times[folder].append(server.ready_seconds)
    report("restart", *map(statistics.median, times.values()), "s", 1.5)


async def endurance(data: Path, seconds: float) -> None:
    """Memory over 5,000 whole games, each at a new table."""
    with running(data / "real") as server:
        for games in range(1000, 5001, 1000):
            await bot_games(server, "normal", 3, 1000, rules="speed")
            print(f"after {games} games: {server.memory() / 2**20:.1f} MiB", flush=True)


async def startup(data: Path, seconds: float) -> None:
    """`clue --help`, beside a Python that does nothing."""
    commands = [[Path(sys.executable).with_name("clue"), "--help"], [sys.executable, "-c", ""]]
    times: list[list[float]] = [[], []]
    for which in (0, 1) * 21:
        began = time.perf_counter()
        subprocess.run(commands[which], stdout=subprocess.DEVNULL, check=True)
        times[which].append(time.perf_counter() - began)
    print("clue --help: {:.3f} s; Python alone {:.3f} s".format(*map(statistics.median, times)))


FIGURES = {f.__name__: f for f in (busy, growth, neighbours, restart, endurance, startup)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help=", ".join(FIGURES))
    parser.add_argument("--seconds", type=float, default=120, help="of the longest load")
    arguments = parser.parse_args()
    if unknown := set(arguments.figures) - set(FIGURES):
        parser.error(f"there is no figure {min(unknown)}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    gc.disable()  # or this process's pauses would be taken for the server's
    for name in arguments.figures or FIGURES:
        with tempfile.TemporaryDirectory() as folder:
            uvloop.run(FIGURES[name](Path(folder), arguments.seconds))
        gc.collect()
