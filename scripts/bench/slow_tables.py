"""Fills a data folder with slow games, each waiting for its first move."""

import sqlite3
from contextlib import closing
from pathlib import Path

from players import dial
from servers import running

from clue_protocol.rules.versions import NEWEST_VERSION


async def store_slow_tables(data: Path, count: int) -> None:
    """Deals one game on a real server, and copies its row under other codes."""
    with running(data) as server:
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
