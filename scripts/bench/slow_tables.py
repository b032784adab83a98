"""The benchmark of a server that stores many slow games, each waiting for its first move."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from measuring import compare
from players import dial
from servers import many_clients, ready_seconds, running

from clue_protocol.rules.versions import NEWEST_VERSION


async def store_slow_tables(data: Path, count: int) -> None:
    """Deals one game on a real server, and copies its row under other codes."""
    with running(data=data) as server:
        clients, code = [], ""
        for name in "ABCD":
            clients.append(client := await dial(server, code))
            hello = {"name": name, "token": name * 32, "rules_version": NEWEST_VERSION}
            client.post(type="hello", create=not code, share=False, **hello)
            code = (await client.next("seated"))["invite"].rpartition("/")[2]
        clients[0].post(type="configure", options={"move_hours": 24})
        clients[0].post(type="start")
        assert (await clients[0].next("waiting"))["seconds_left"]
    with closing(sqlite3.connect(data / "tables.sqlite3")) as db, db:
        columns = "opener, phase, touched, state, receipts, worth_keeping"
        copy = f"INSERT INTO tables (code, due, {columns}) SELECT :n, due + :n, {columns} "
        copies = ({"n": n, "code": code} for n in range(1, count))
        db.executemany(f"{copy} FROM tables WHERE code = :code", copies)


@many_clients
async def slow_tables(seconds: float = 10.0) -> None:
    """Compares a server's start and its idle cost with 10,000 slow games stored, and with none."""
    with tempfile.TemporaryDirectory() as folder:
        await store_slow_tables(data := Path(folder), 10_000)
        compare("time to be ready", *ready_seconds(data), "s")
        with running(data=data) as full, running() as empty:
            began = full.cpu(), empty.cpu()
            await asyncio.sleep(seconds)
            spent = f"{full.cpu() - began[0]:.2f} against {empty.cpu() - began[1]:.2f} s"
            print(f"CPU while idle for {seconds:g} s: {spent}")
            compare("memory", full.memory() / 2**20, empty.memory() / 2**20, "MiB")
