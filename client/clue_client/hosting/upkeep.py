"""Reports on the servers that run on this computer, and backs them up."""

import json
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

import msgspec

from clue_client.launch.saved_tables import HOSTED
from clue_client.storage.profile import Profile
from clue_protocol.errors import ClueError
from clue_protocol.text import counted, harmless
from clue_server.status import NotRunning, ServerStatus, read_status
from clue_server.store.backup import back_up


def make_backup(data: Path, folder: Path) -> None:
    """Copies a server's data into a new folder, and prints how to restore it."""
    tables = back_up(data, folder)
    for line in (
        f"Copied {counted(tables, 'table')} to {folder}, with the keys and any browsers' seats.",
        "Keep it private.",
        f"To restore it: stop the server, move all of {data} away, and put a copy in its place.",
        "Never copy into the old folder: a -wal file that is left there corrupts the database.",
    ):
        print(harmless(line))


def print_status(where: Path | Profile, as_json: bool) -> None:
    """Prints how busy the server in a folder is, or each of the servers of a profile."""
    any_answered, silent, killed = False, [], []
    for folder in [where] if isinstance(where, Path) else _server_folders(where):
        try:
            answer = read_status(folder)
        except NotRunning as absence:
            if isinstance(where, Path):
                raise
            if absence.was_killed:
                killed.append(str(absence))
        except ClueError as error:
            silent.append(str(error))
        else:
            any_answered = True
            if as_json:
                print(json.dumps({"data": str(folder), **msgspec.to_builtins(answer)}))
            else:
                print("\n".join(map(harmless, _describe(folder, answer))))
    if silent or not any_answered:
        nothing = "No server of yours is running. If one has a --data folder, name it here too."
        raise ClueError("\n".join(silent or killed or [nothing]))


def _server_folders(profile: Profile) -> list[Path]:
    home = profile.path
    assert home
    return [home / "server", *sorted((home / HOSTED).glob("*/"))]


def _describe(data: Path, status: ServerStatus) -> Iterator[str]:
    uptime, rate = timedelta(seconds=status.uptime_seconds), status.moves_per_second
    stored = "the database cannot be read" if status.tables is None else _total(status.tables)
    commits = f"{status.commits} in all"
    if status.commit_ms_mean is not None:
        commits += (
            f"; {status.commit_ms_mean} ms on average in the last minute, "
            f"and {status.commit_ms_max} ms at most"
        )
    yield f"The server in {data}"
    yield f"  running   for {uptime}, on port {status.port}, as process {status.pid}"
    yield f"  tables    {status.tables_in_use} in use; stored: {stored}"
    yield f"  people    {counted(status.players, 'player')}, {counted(status.watchers, 'watcher')}"
    yield f"  moves     {status.moves} in all; {rate} a second in the last minute"
    yield f"  commits   {commits}"
    yield f"  refusals  {_total(status.refusals)}"


def _total(counts: dict[str, int]) -> str:
    parts = ", ".join(f"{count} {kind}" for kind, count in counts.items() if count)
    return f"{sum(counts.values())} ({parts})" if parts else "0"
