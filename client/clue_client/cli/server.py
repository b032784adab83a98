"""The commands for a server: `clue serve`, `clue status` and `clue backup`."""

from pathlib import Path
from typing import Any

import click

from clue_client.cli import flags


@click.command()
@flags.network
@flags.browser("Serve the page too, where a visitor can open a table or join one.")
@click.option("--json", "as_json", is_flag=True, help="Print the invite as a line of JSON.")
def serve(as_json: bool, **given: Any) -> None:
    from clue_client import environment
    from clue_client.cli.settings import browser_port, network_settings
    from clue_client.hosting.daemon import DaemonSettings, run_server
    from clue_client.hosting.settings import server_settings

    data = given["data"] or environment.default_profile().disk_folder("server")
    settings = server_settings(network_settings(given), data, environment.password())
    daemon = DaemonSettings(
        as_json, browser_port(given), given["internet"], given["tunnel"], given["new_keys"]
    )
    run_server(settings, daemon)


@click.command()
@click.option(
    "--data",
    type=click.Path(file_okay=False, readable=False, path_type=Path),
    metavar="DIR",
    help="The server's folder. By default, those of clue serve, clue host and clue play.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each server.")
def status(data: Path | None, as_json: bool) -> None:
    from clue_client.environment import default_profile
    from clue_client.hosting.upkeep import print_status

    print_status(data or default_profile(), as_json)


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The server's folder. By default, that of clue serve.",
)
def backup(folder: Path, data: Path | None) -> None:
    from clue_client.environment import default_profile
    from clue_client.hosting.upkeep import make_backup

    make_backup(data or default_profile().disk_folder("server"), folder)
