"""Copies a data folder as it stood at one moment, whether or not its server is running."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from clue_protocol.errors import ClueError
from clue_protocol.flush import flush_to_disk
from clue_server.data_folder import BROWSERS, DATABASE, REFEREE_KEY
from clue_server.store.schema import check_version, mark_as_backup


def back_up(data: Path, copy: Path) -> int:
    """Makes the folder `copy`, whole or not at all. Returns how many tables it holds."""
    if not (data / DATABASE).is_file():
        raise ClueError(f"There is no {DATABASE} in {data}. Name a server's folder with --data.")
    if not (data / REFEREE_KEY).is_file():
        raise ClueError(f"{data / REFEREE_KEY} is missing, so a backup could not be restored.")
    if copy.exists() and not (copy.is_dir() and not any(copy.iterdir())):
        raise ClueError(f"{copy} is in the way. Name a new folder: a backup replaces nothing.")
    copy.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(".part", f"{copy.name}.", copy.parent))
    try:
        tables = _copy_database(data / DATABASE, draft / DATABASE)
        for key in data.glob("*.pem"):
            _copy_file(key, draft / key.name)
        # After the database: a seat's file must hold every move that the database has from it.
        if (data / BROWSERS).is_dir():
            _copy_folder(data / BROWSERS, draft / BROWSERS)
        if copy.exists():
            copy.rmdir()
        os.rename(draft, copy)
    except sqlite3.Error as error:
        raise ClueError(f"Cannot copy {data / DATABASE} to {copy}: {error}.") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return tables


def _copy_database(source: Path, target: Path) -> int:
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        check_version(live, source)
        live.backup(copy)  # in one read transaction, which holds up no writer
        copy.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
        if copy.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise ClueError(f"{source} is damaged, so no backup was made. Keep your earlier ones.")
        mark_as_backup(copy)
        tables: int = copy.execute("SELECT count(*) FROM tables").fetchone()[0]
    return tables


def _copy_folder(source: Path, target: Path) -> None:
    """Copies a folder that is in use, without its locks and half-written files."""
    target.mkdir(mode=0o700)
    for path in source.iterdir():
        with suppress(FileNotFoundError):  # the server has deleted it since it was listed
            if path.is_dir():
                _copy_folder(path, target / path.name)
            elif path.name != "lock" and path.suffix not in (".lock", ".part"):
                _copy_file(path, target / path.name)
    _copy_times(source, target)


def _copy_file(source: Path, target: Path) -> None:
    content = source.read_bytes()
    target.touch(mode=0o600)
    with target.open("wb") as file:
        file.write(content)
        flush_to_disk(file)
    _copy_times(source, target)


def _copy_times(source: Path, target: Path) -> None:
    """Keeps the time of the last change, by which a browser's latest seat is found."""
    times = source.stat()
    os.utime(target, ns=(times.st_atime_ns, times.st_mtime_ns))
