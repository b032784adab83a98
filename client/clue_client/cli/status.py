"""The command `clue status`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from clue_server.status import ServerStatus


@click.command()
@click.option(
    "--data",
    type=click.Path(file_okay=False, readable=False, path_type=Path),
    metavar="DIR",
    help="The server's folder. By default, those of clue serve, clue host and clue play.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each server.")
def status(data: Path | None, as_json: bool) -> None:
    """Show how busy a server on this computer is."""
    import json

    import msgspec

    from clue_protocol.errors import ClueError
    from clue_protocol.text import harmless
    from clue_server.status import NotRunning, read_status

    any_answered, silent, killed = False, [], []
    for folder in [data] if data else _usual_folders():
        try:
            answer = read_status(folder)
        except NotRunning as absence:
            if data:
                raise
            if absence.was_killed:
                killed.append(str(absence))
        except ClueError as error:
            silent.append(str(error))
        else:
            any_answered = True
            if as_json:
                click.echo(json.dumps({"data": str(folder), **msgspec.to_builtins(answer)}))
            else:
                click.echo("\n".join(map(harmless, _describe(folder, answer))))
    if silent or not any_answered:
        nothing = "No server of yours is running. If one has a --data folder, name it here too."
        raise ClueError("\n".join(silent or killed or [nothing]))


def _usual_folders() -> list[Path]:
    from clue_client import environment
    from clue_client.launch.saved_tables import HOSTED

    home = environment.default_profile().path
    assert home
    return [home / "server", *sorted((home / HOSTED).glob("*/"))]


def _describe(data: Path, status: "ServerStatus") -> Iterator[str]:
    from datetime import timedelta

    from clue_protocol.text import counted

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
