"""A server's status, and how to ask for it.

Behind a proxy or a tunnel every stranger comes from 127.0.0.1, so that address proves nothing.
The server answers only whoever can read the secret that it has left in its data folder.
"""

import socket
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from clue_protocol.errors import ClueError
from clue_server.data_folder import is_claimed

ACCESS_FILE = "status.json"
LOOPBACK = "127.0.0.1"
PATIENCE_SECONDS = 5
_MOST_BYTES = 65_536


class StatusAccess(Struct, frozen=True):
    """Where a running server tells its status, and the secret that it wants first."""

    port: Annotated[int, Meta(gt=0, lt=2**16)]
    secret: str


class ServerStatus(Struct, frozen=True):
    """A server's status. It has only numbers, so never a card, a name or a table's code."""

    pid: int
    port: int
    uptime_seconds: int
    tables: dict[str, int] | None  # all that are stored, by phase; None if the disk failed
    tables_in_use: int
    players: int
    watchers: int
    moves: int
    commits: int
    refusals: dict[str, int]  # by error code
    # Over the last minute:
    moves_per_second: float
    commit_ms_mean: float | None
    commit_ms_max: float | None


class NotRunning(ClueError):
    """No server holds the data folder. `was_killed` if the last one did not stop in order."""

    def __init__(self, data: Path, was_killed: bool) -> None:
        message = f"No server is running in {data}."
        if was_killed:
            message += " The last one was killed, or its window was closed. Its tables are kept."
        super().__init__(message)
        self.was_killed = was_killed


def read_status(data: Path) -> ServerStatus:
    """Asks the folder's server for its status. Raises `NotRunning` or another `ClueError`."""
    try:
        if not is_claimed(data):
            raise NotRunning(data, was_killed=(data / ACCESS_FILE).exists())
    except PermissionError:
        raise ClueError(f"You may not use {data}. Run this as the server's user.") from None
    try:
        access = msgspec.json.decode((data / ACCESS_FILE).read_bytes(), type=StatusAccess)
        with socket.create_connection((LOOPBACK, access.port), PATIENCE_SECONDS) as server:
            server.sendall(f"{access.secret}\n".encode())
            with server.makefile("rb") as answer:
                return msgspec.json.decode(answer.readline(_MOST_BYTES), type=ServerStatus)
    except TimeoutError:
        why = f"has not answered in {PATIENCE_SECONDS} seconds. It may be suspended or overloaded"
    except (OSError, ValueError):
        why = (
            "does not tell its status. It may be starting or stopping, be another version of "
            "clue, be in a container, or have had a full disk when it started"
        )
    raise ClueError(f"A server holds {data}, but {why}.")
