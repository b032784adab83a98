"""The commands for scripts: `clue pipe`, `clue bot` and `clue schema`."""

import sys

import click

from clue_client.cli import flags


@click.command()
@click.argument("invite")
@click.option("--name", required=True, help="Your name at the table.")
@click.option("--create", is_flag=True, help="Open a new table on the invite's server.")
@click.option("--watch", is_flag=True, help="Take no seat.")
@click.option("--take-over", is_flag=True, help="Ask the owner for an absent player's name.")
@flags.language
def pipe(invite: str, name: str, create: bool, watch: bool, take_over: bool) -> None:
    import asyncio

    from clue_client.entry_points import join, open_table
    from clue_client.ui import pipe as headless

    if create:
        client = open_table(invite, name, watch=watch)
    else:
        client = join(invite, name, watch=watch, take_over=take_over)
    asyncio.run(headless.pipe(client, lambda line: print(line, flush=True)))


@click.command()
@click.argument("invite")
@click.option(
    "--bot",
    "spec",
    default="normal",
    metavar="BOT",
    help="easy, normal, hard, file.py, file.py:Class, module:Class or exec:COMMAND.",
)
@click.option("--name", help="Its name at the table.")
@flags.language
def bot(invite: str, spec: str, name: str | None) -> None:
    import asyncio

    from clue_client.ui.bot_seat import run_bot

    sys.exit(0 if asyncio.run(run_bot(invite, spec, name)) else 1)


@click.command()
def schema() -> None:
    import json

    from clue_protocol.wire.schema import json_schema

    click.echo(json.dumps(json_schema(), indent=2))
