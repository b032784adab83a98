"""The command `clue backup`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The server's folder. By default, that of clue serve.",
)
def backup(folder: Path, data: Path | None) -> None:
    """Copy a server's tables, keys and browsers' seats into a new FOLDER, even while it runs."""
    from clue_client import environment
    from clue_protocol.text import counted, harmless
    from clue_server.store.backup import back_up

    data = data or environment.default_profile().disk_folder("server")
    tables = back_up(data, folder)
    for line in (
        f"Copied {counted(tables, 'table')} to {folder}, with the keys and any browsers' seats.",
        "Keep it private.",
        f"To restore it: stop the server, move all of {data} away, and put a copy in its place.",
        "Never copy into the old folder: a -wal file that is left there corrupts the database.",
    ):
        click.echo(harmless(line))
