"""The command `clue notes`, which deduces from a typed log of a game at a real table."""

import sys
from pathlib import Path

import click

from clue_client.cli import flags
from clue_client.cli.player_command import PlayerCommand, flag
from clue_protocol.phrases import joined, msg

_EXAMPLE = """\b
players: You, Left, Across, Right
hand: Mustard, Rope, Wrench, Hall, Kitchen
You: Plum, Dagger, Library -> Across shows Dagger
Across: Green, Rope, Ballroom -> Right shows
Right: White, Revolver, Study -> nobody
Left accuses Plum, Revolver, Study -> wrong
"""


@click.command(
    cls=PlayerCommand,
    help=joined(
        [
            msg("Deduce from a typed log of a game at a real table."),
            msg(
                "With no FILE, asks for each turn as it is played, or reads a log that is piped in."
            ),
            _EXAMPLE,
        ],
        "\n\n",
    ),
)
@click.argument(
    "file", required=False, type=click.Path(readable=False, allow_dash=True, path_type=Path)
)
@flag("--json", "as_json", is_flag=True, help=msg("Print the count and the odds as JSON."))
@flag("--resume", is_flag=True, help=msg("Go on typing in FILE, or in your latest notes."))
@flag("--ascii", "ascii_only", is_flag=True, help=msg("Draw the sheet in plain ASCII."))
@flag(
    "--box",
    metavar="NAME",
    help=msg(
        "The box, where the log names none: classic, 2008, garage, master detective, de, fr, es,"
        " it or nl."
    ),
)
@flag(
    "--help-level",
    type=click.Choice(["notes", "full"]),
    default="full",
    help=msg("Default full. notes gives what the pencil rules do, with no odds or hints."),
)
@flag(
    "--no-limit",
    is_flag=True,
    help=msg("Count the deals, however much time and memory that takes."),
)
@flags.browser(msg("Keep notes on phones, by taps. Each has its own."))
@flag("--bind", metavar="ADDRESS", help=msg("Listen on this address only."))
@flags.language
def notes(
    file: Path | None,
    as_json: bool,
    resume: bool,
    ascii_only: bool,
    box: str | None,
    help_level: str,
    no_limit: bool,
    browser: bool,
    browser_port: int | None,
    bind: str | None,
) -> None:
    from clue_client.environment import default_profile
    from clue_client.logbook.grammar.box import box_name
    from clue_client.ui.logbook import LogbookSettings, ask_for_turns, print_report

    box = None if box is None else box_name(box)
    ascii_only = ascii_only or "utf" not in (sys.stdout.encoding or "").lower()
    if browser:
        if file or as_json or resume or box or no_limit or help_level != "full":
            raise click.UsageError(
                msg(
                    "With --browser, each phone chooses its game. Give no FILE, and no other flag"
                    " but --browser-port, --bind, --ascii or --language."
                )
            )
        from clue_client.hosting.notes_page import serve_notes

        serve_notes(default_profile(), bind, browser_port, ascii_only)
        return
    if bind or browser_port is not None:
        raise click.UsageError(msg("--browser-port and --bind need --browser."))
    settings = LogbookSettings(file, box, help_level == "full", no_limit, ascii_only)
    if not resume and (file or not sys.stdin.isatty()):
        print_report(settings, default_profile(), as_json)
    elif as_json:
        raise click.UsageError(msg("--json needs a FILE, and cannot go with --resume."))
    elif not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.UsageError(msg("The prompt needs a terminal. Name a FILE to read instead."))
    else:
        ask_for_turns(settings, default_profile(), resume)
