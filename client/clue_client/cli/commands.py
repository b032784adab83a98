"""The `clue` command, and the list of its subcommands."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from clue_client.cli import flags
from clue_client.cli.player_command import Flag, PlayerCommand, translator
from clue_client.cli.usage_errors import TranslatedUsageError, no_such_command, without_escapes
from clue_protocol.phrases import msg

# Each module's commands, with a summary. That is also the help of one that has none of its own.
_MODULES = {
    "play": {
        "play": msg("Play against bots, at once."),
        "host": msg("Open a table for friends, and show its invite."),
        "join": msg("Join a table, by its invite or from a list."),
    },
    "practice": {
        "learn": msg("Learn to play, in five minutes."),
        "puzzle": msg("Solve today's puzzle."),
    },
    "server": {
        "serve": msg("Run a server alone, for many tables."),
        "status": msg("Show how busy a server on this computer is."),
        "backup": msg(
            "Copy a server's tables, keys and browsers' seats into a new FOLDER,"
            " even while it runs."
        ),
    },
    "scripting": {
        "pipe": msg("Play by lines of JSON, in and out."),
        "bot": msg("Sit a bot at a table."),
        "schema": msg("Print the JSON Schema of every intent and message."),
    },
    "simulate": {
        "simulate": msg("Let bots play each other, without a network."),
    },
    "tournament": {
        "tournament": msg("Rank any number of bots, each in a process of its own."),
    },
    "records": {
        "games": msg("List past games and the standings, and replay any."),
        "verify": msg("Check that a finished game was fair."),
        "replay": msg("Step through a finished game, by default the latest."),
        "review": msg("Learn from a finished game, by default the latest."),
    },
    "notes": {
        "notes": msg("Deduce from a typed log of a game at a real table."),
    },
}
_MODULE_OF = {name: module for module, commands in _MODULES.items() for name in commands}
_SUMMARIES = {name: text for commands in _MODULES.values() for name, text in commands.items()}


@contextmanager
def _harmless_errors() -> Iterator[None]:
    """Takes the escapes out of a usage error, where click prints an argument as it was given."""
    try:
        yield
    except TranslatedUsageError:
        raise
    except click.UsageError as error:
        if (text := without_escapes(error.format_message())) == error.format_message():
            raise
        raise click.UsageError(text, error.ctx) from None


class _Commands(PlayerCommand, click.Group):
    """Imports a subcommand only when it is called, and keeps escapes out of its usage errors."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_OF:
            return None
        module = import_module(f"clue_client.cli.{_MODULE_OF[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        command.help = command.help or _SUMMARIES[cmd_name]
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] in _SUMMARIES or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        raise click.UsageError(no_such_command(args[0], _SUMMARIES))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        translate = translator()
        with formatter.section(translate(msg("Commands"))):
            formatter.write_dl([(name, translate(text)) for name, text in _SUMMARIES.items()])

    def invoke(self, ctx: click.Context) -> Any:
        with _harmless_errors():
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    help=msg("Clue over a network, in the terminal. With no command, opens the start screen."),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(
    package_name="clue-table",
    message="clue %(version)s",
    cls=Flag,
    help=msg("Show the version and exit."),
)
@flags.screen
@click.pass_context
def clue(context: click.Context, /, **given: Any) -> None:
    if context.invoked_subcommand is None:
        from clue_client.cli.play import start_screen

        start_screen(**given)
    elif any(given.values()):
        raise click.UsageError(msg("Put the flags after the command."))
