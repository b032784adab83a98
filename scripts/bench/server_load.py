"""Benchmarks of the server, with TLS, the rules and its durable store.

An intent is timed from when it is sent until the last of its table's four clients has the event.
Servers that are compared take turns in one run, so that they share any change in the machine.
"""

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import compare
from noise import bot_games
from players import Table, Window, hurry, load, open_tables
from servers import Server, many_clients, ready_seconds, running

MID_GAME = 60  # moves
RATE_STEP = 500  # intents a second


@many_clients
async def busy(seconds: float = 30.0) -> None:
    """Measures memory, latency and the highest rate at 1,000 tables, beside a bare relay."""
    with running() as real, running(real=False) as relay:
        tables, memory = {}, {}
        for server in (real, relay):
            empty = server.memory()
            tables[server] = await open_tables(server, 1000)
            for start in range(0, 1000, 100):
                await hurry(tables[server][start : start + 100], MID_GAME)
            memory[server] = (server.memory() - empty) / 4000 / 1024
        compare("memory for each connection", memory[real], memory[relay], "KiB")

        spent = {real: Window(), relay: Window()}
        for server in (real, relay) * 3:
            spent[server] += await load(server, tables[server], 1000, seconds / 3)
        ours, theirs = spent.values()
        compare("median", ours.milliseconds(0.5), theirs.milliseconds(0.5), "ms")
        compare("p99", ours.milliseconds(0.99), theirs.milliseconds(0.99), "ms")
        print(f"  CPU for each intent {ours.microseconds:.0f} and {theirs.microseconds:.0f} us")
        print(f"  dropped {ours.dropped} and {theirs.dropped} of {1000 * seconds:,.0f}")

        our_rate, their_rate = [await highest_rate(s, tables[s], seconds / 10) for s in tables]
        compare("highest rate", our_rate, their_rate, "a second")

        spent = {real: Window(), relay: Window()}
        for server in (real, relay) * 3:
            spent[server] += await load(server, tables[server], our_rate, seconds / 10)
        ours, theirs = spent.values()
        compare(f"CPU for each intent at {our_rate}", ours.microseconds, theirs.microseconds, "us")


async def highest_rate(server: Server, tables: list[Table], seconds: float) -> int:
    """Raises the rate until one fails twice: p99 reaches 50 ms, or an intent is dropped."""

    async def holds(rate: int) -> bool:
        window = await load(server, tables, rate, seconds)
        p99 = window.milliseconds(0.99)
        name = "server" if server.real else "relay"
        print(f"  {name} at {rate}: p99 {p99:.1f} ms, dropped {window.dropped}")
        return p99 < 50 and not window.dropped

    rate = 1000
    while await holds(rate + RATE_STEP) or await holds(rate + RATE_STEP):
        rate += RATE_STEP
    return rate


@many_clients
async def slow_disk(seconds: float = 20.0) -> None:
    """Times 1,000 tables at one intent a second each, on a disk whose flush takes 5 ms."""
    with running(flush_milliseconds=5) as server:
        window = await load(server, await open_tables(server, 1000), 1000, seconds)
    assert min(window.times) > 0.005, "the disk was not slowed, or a move was told too soon"
    compare("p99 against one flush", window.milliseconds(0.99), 5, "ms")
    print(f"  median {window.milliseconds(0.5):.2f} ms, dropped {window.dropped}")


@many_clients
async def growth(seconds: float = 18.0) -> None:
    """Compares the CPU for each intent with ten times the tables, and ten times the moves."""
    with running() as few, running() as many, running() as long:
        tables = {s: await open_tables(s, n) for s, n in ((few, 100), (many, 1000), (long, 100))}
        # The short games reach `moves` as they are measured, and the long ones ten times that.
        moves = int(seconds / 6 * 3 * 10)
        await hurry(tables[long], 9 * moves)
        spent = dict.fromkeys(tables, Window())
        for server in (few, many, long) * 3:
            spent[server] += await load(server, tables[server], 1000, seconds / 6)
        base = spent[few].microseconds
        compare("1,000 tables against 100", spent[many].microseconds, base, "us")
        compare(f"{10 * moves} moves against {moves}", spent[long].microseconds, base, "us")


@many_clients
async def neighbours(seconds: float = 20.0) -> None:
    """Times 100 tables, alone and beside 20 `hard` bots, a flood and a client that never reads."""
    with running() as server:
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
            compare(figure, window.milliseconds(0.99), quiet.milliseconds(0.99), "ms")


@many_clients
async def restart() -> None:
    """Times the server's start with 1,000 games stored, and with none."""
    with tempfile.TemporaryDirectory() as data:
        with running(data=Path(data)) as server:
            await hurry(await open_tables(server, 1000), MID_GAME)
        compare("time to be ready", *ready_seconds(Path(data)), "s")


@many_clients
async def endurance(games: int = 1000) -> None:
    """Reads the server's memory over many whole games, each at a new table."""
    with running() as server:
        for fifth in range(1, 6):
            await asyncio.gather(
                *(bot_games(server, "normal", 3, games / 50, rules="speed") for _ in range(10))
            )
            print(f"after {fifth * games // 5} games: {server.memory() / 2**20:.1f} MiB")
