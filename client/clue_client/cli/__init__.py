"""Starts the `clue` command. Each part is imported only when it is needed, to keep help quick."""

import gc
import os
import sys
from typing import NoReturn

_YOUNG_OBJECTS = 10_000  # that are made between two garbage collections


def main() -> None:
    """Runs the command, and turns any error into a sentence. CLUE_DEBUG keeps a bug's traceback."""
    _prepare_streams()
    # Importing makes many objects and no garbage, so the collector need never look at them.
    gc.disable()
    from clue_client.cli.commands import clue

    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)  # a subcommand has far more to import
    gc.enable()
    try:
        clue(prog_name="clue")
    except Exception as error:
        _exit_with(error)


def _prepare_streams() -> None:
    # On Windows a pipe would get a code page with no ticks, and with only one alphabet.
    by_code_page = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    encoding = "utf-8" if by_code_page else None
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name) or open(os.devnull, mode)  # noqa: SIM115  (it was closed)
        # Line by line, so that a closed pipe is met while click can still end quietly.
        stream.reconfigure(encoding=encoding, errors="replace", line_buffering=True)  # type: ignore[union-attr]
        setattr(sys, name, stream)


def _exit_with(error: Exception) -> NoReturn:
    import click

    from clue_client.cli.player_command import translated
    from clue_client.cli.usage_errors import without_escapes
    from clue_client.storage.causes import cause_of
    from clue_protocol.errors import ClueError, Unreadable
    from clue_protocol.phrases import msg

    if isinstance(error, ClueError):
        sentence = str(error)
    elif os.environ.get("CLUE_DEBUG"):
        raise error
    elif isinstance(error, OSError):
        cause = cause_of(error)
        sentence = (
            msg("{file}: {cause}.", file=str(error.filename), cause=cause)
            if error.filename
            else msg("The system says: {cause}.", cause=cause)
        )
    else:
        sentence = msg(
            "This is a bug in clue: {error}. Set CLUE_DEBUG=1 to see where.", error=repr(error)
        )
    click.echo(without_escapes(translated(sentence)), err=True)
    sys.exit(2 if isinstance(error, Unreadable) else 1)
