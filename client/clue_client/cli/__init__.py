"""The `clue` command. A subcommand imports its machinery only when it runs, to keep help quick."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from clue_client.cli import (
    flags,
    notes,
    play,
    practice,
    records,
    scripting,
    server,
    simulate,
    tournament,
)
from clue_client.cli.player_command import Flag, PlayerGroup, translated
from clue_client.cli.usage_errors import TranslatedUsageError, without_escapes
from clue_protocol.phrases import msg

_YOUNG_OBJECTS = 10_000  # between two garbage collections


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


class _Commands(PlayerGroup):
    """Keeps escapes out of the usage errors of every command."""

    def invoke(self, ctx: click.Context) -> Any:
        with _harmless_errors():
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    help=msg("Clue over a network, in the terminal. With no command, opens the start screen."),
    commands=[
        *(play.play, play.host, play.join, practice.learn, practice.puzzle),
        *(server.serve, server.status, server.backup),
        *(scripting.pipe, scripting.bot, scripting.schema),
        *(simulate.simulate, tournament.tournament),
        *(records.games, records.verify, records.replay, records.review, notes.notes),
    ],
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
        play.start_screen(**given)
    elif any(given.values()):
        raise click.UsageError(msg("Put the flags after the command."))


def main() -> None:
    """Runs the command, and turns any error into a sentence. CLUE_DEBUG keeps a bug's traceback."""
    # Starting is mostly importing, which makes many objects and no garbage.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    # On Windows a pipe would get a code page with no ticks, and with only one alphabet.
    by_code_page = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    encoding = "utf-8" if by_code_page else None
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name) or open(os.devnull, mode)  # noqa: SIM115  (it was closed)
        # Line by line, so that a closed pipe is met while click can still end quietly.
        stream.reconfigure(encoding=encoding, errors="replace", line_buffering=True)  # type: ignore[union-attr]
        setattr(sys, name, stream)
    try:
        clue(prog_name="clue")
    except Exception as error:
        from clue_protocol.errors import ClueError, Unreadable

        if isinstance(error, ClueError):
            sentence = str(error)
        elif os.environ.get("CLUE_DEBUG"):
            raise
        elif isinstance(error, OSError):
            cause = error.strerror or str(error)
            sentence = (
                f"{error.filename}: {cause}."
                if error.filename
                else msg("The system says: {cause}.", cause=cause)
            )
        else:
            sentence = msg(
                "This is a bug in clue: {error}. Set CLUE_DEBUG=1 to see where.", error=repr(error)
            )
        click.echo(without_escapes(translated(sentence)), err=True)
        sys.exit(2 if isinstance(error, Unreadable) else 1)
