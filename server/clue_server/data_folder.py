"""A server's data folder: holding it, looking into it, and setting it aside when it is damaged."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from clue_protocol.errors import ClueError
from clue_protocol.phrases import joined, msg

DATABASE = "tables.sqlite3"
BROWSERS = "browsers"  # the folder of the browsers' profiles
LOG = "server.log"
REFEREE_KEY = "referee.pem"
TLS_KEY = "tls.pem"  # with its certificate
_LOCK = "lock"


class FolderInUse(ClueError):
    """Another server holds the data folder."""


class DamagedData(ClueError):
    """A file in the data folder cannot be used. `cause` names it, and gives no advice."""

    def __init__(self, cause: str, advice: str = "Restore it, or choose another --data.") -> None:
        super().__init__(joined([cause, advice]))
        self.cause = cause


@contextmanager
def claim(data: Path) -> Iterator[None]:
    """Locks a data folder for this process. The system unlocks it if the process is killed."""
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        held = FileLock(data / _LOCK, mode=0o600, blocking=False).acquire()
    except Timeout:
        message = f"Another server is using {data}. Stop it, or choose another folder with --data."
        raise FolderInUse(message) from None
    with held:
        yield


def is_claimed(data: Path) -> bool:
    """Returns whether a server holds the folder, without creating it."""
    try:
        (data / _LOCK).stat()
        with claim(data):
            return False
    except FileNotFoundError:
        return False
    except FolderInUse:
        return True


def is_damage(error: sqlite3.Error) -> bool:
    """Returns whether the error means a corrupt file. A full disk or a lock does not."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def can_resume(data: Path, code: str) -> bool:
    """Returns whether the folder exists, is not in use, and holds this table."""
    try:
        if not (data / DATABASE).is_file():
            return False
        with claim(data), closing(sqlite3.connect(data / DATABASE)) as db:
            return bool(db.execute("SELECT 1 FROM tables WHERE code = ?", (code,)).fetchall())
    except (OSError, FolderInUse, sqlite3.Error):
        return False


def check_database(data: Path) -> None:
    """Raises `DamagedData` if the database is corrupt. It reads every page, so it can be slow."""
    path = data / DATABASE
    if not path.exists():
        return
    try:
        with claim(data), closing(sqlite3.connect(path)) as db:
            damaged = db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]
    except sqlite3.Error as error:
        damaged = is_damage(error)
    if damaged:
        raise DamagedData(msg("{path} is damaged.", path=path))


def set_aside(data: Path) -> Path:
    """Moves the folder's files into a new folder within it, and returns that."""
    with claim(data):
        aside = next(path for n in count(1) if not (path := data / f"damaged-{n}").exists())
        aside.mkdir(mode=0o700)
        for path in list(data.iterdir()):
            if path.is_file() and path.name != _LOCK:
                path.rename(aside / path.name)
    return aside
