"""The command `clue serve`."""

from typing import Any

import click

from clue_client.cli import flags


@click.command()
@flags.network
@flags.browser("Serve the page too, where a visitor can open a table or join one.")
@click.option("--json", "as_json", is_flag=True, help="Print the invite as a line of JSON.")
def serve(as_json: bool, **given: Any) -> None:
    """Run a server alone, for many tables."""
    from clue_client import environment
    from clue_client.cli.settings import browser_port, network_settings
    from clue_client.hosting.daemon import DaemonSettings, run_server
    from clue_client.hosting.settings import server_settings
    from clue_server.store.lost_keys import make_new_keys

    data = given["data"] or environment.default_profile().disk_folder("server")
    settings = server_settings(network_settings(given), data, environment.password())
    if given["new_keys"]:
        make_new_keys(data)
    run_server(
        settings, DaemonSettings(as_json, browser_port(given), given["internet"], given["tunnel"])
    )
