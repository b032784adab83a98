"""The command `clue notes`, which deduces from a typed log of a game at a real table."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from clue_client.logbook.grammar.reader import GameLog
    from clue_client.logbook.report import CountLimits


@click.command()
@click.argument("file", required=False, type=click.Path(allow_dash=True, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the count and the odds as JSON.")
@click.option("--resume", is_flag=True, help="Go on typing in FILE, or in your latest notes.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw the sheet in plain ASCII.")
@click.option(
    "--box",
    metavar="NAME",
    help="The box, where the log names none: classic, 2008, garage, master detective, de, fr, es,"
    " it or nl.",
)
@click.option(
    "--help-level",
    type=click.Choice(["notes", "full"]),
    default="full",
    show_default=True,
    help="notes gives what the pencil rules do, with no odds or hints.",
)
@click.option(
    "--no-limit", is_flag=True, help="Count the deals, however much time and memory that takes."
)
def notes(
    file: Path | None,
    as_json: bool,
    resume: bool,
    ascii_only: bool,
    box: str | None,
    help_level: str,
    no_limit: bool,
) -> None:
    """Deduce from a typed log of a game at a real table.

    With no FILE, asks for each turn as it is played, or reads a log that is piped in.

    \b
    players: You, Left, Across, Right
    hand: Mustard, Rope, Wrench, Hall, Kitchen
    You: Plum, Dagger, Library -> Across shows Dagger
    Across: Green, Rope, Ballroom -> Right shows
    Right: White, Revolver, Study -> nobody
    Left accuses Plum, Revolver, Study -> wrong
    """
    from clue_client.logbook.grammar.box import box_name
    from clue_client.logbook.logbook import Logbook
    from clue_client.logbook.report import AT_THE_PROMPT, FOR_A_FILE, NO_LIMITS

    box, counts = None if box is None else box_name(box), help_level == "full"
    ascii_only = ascii_only or "utf" not in (sys.stdout.encoding or "").lower()
    if resume or (file is None and sys.stdin.isatty()):
        if as_json:
            raise click.UsageError("--json needs a FILE, and cannot go with --resume.")
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise click.UsageError("The prompt needs a terminal. Name a FILE to read instead.")
        from clue_client.environment import default_profile
        from clue_client.logbook.interpreter import Interpreter
        from clue_client.ui.lines.logbook_prompt import run_prompt
        from clue_client.ui.own_terminal import own_keyboard

        if file:
            logbook = Logbook.at(file, box)
        elif resume:
            logbook = Logbook.latest(default_profile(), box)
        else:
            logbook = Logbook.new(default_profile(), box)
        own_keyboard()
        limits = NO_LIMITS if no_limit else AT_THE_PROMPT
        run_prompt(Interpreter(logbook, ascii_only, counts, limits), click.echo)
        return
    log = _read_log(None if file == Path("-") else file, box or "classic")
    _print_report(log, counts, NO_LIMITS if no_limit else FOR_A_FILE, as_json, ascii_only)


def _read_log(file: Path | None, box: str) -> "GameLog":
    """Reads the log in a file, or else the one that is piped in."""
    from clue_client.logbook.grammar.lines import MOST_BYTES, BadLine, split
    from clue_client.logbook.grammar.reader import read_lines
    from clue_client.logbook.logbook import load
    from clue_client.storage.folder import DiskFolder
    from clue_protocol.errors import Unreadable

    if file is None:
        return read_lines(split(sys.stdin.buffer.read(MOST_BYTES + 1)), box)
    lines = split(load(DiskFolder(file.parent), file.name))
    try:
        return read_lines(lines, box)
    except BadLine as error:
        advice = "Add --resume to be asked what was meant, and keep the rest."
        raise Unreadable(f"{error}\n{advice}") from None


def _print_report(
    log: "GameLog", counts: bool, limits: "CountLimits", as_json: bool, ascii_only: bool
) -> None:
    """Prints the sheet and the hints, or the JSON. Past the limits, the JSON is refused."""
    from clue_client.detective import CountTooLarge, deduce, pencil
    from clue_client.logbook import report
    from clue_protocol.errors import ClueError

    knowledge, notices = log.knowledge, [report.passed_over(title) for title in log.titles]
    try:
        sheet = deduce(knowledge, *limits) if counts else pencil(knowledge)
    except CountTooLarge:
        if as_json:
            raise ClueError(limits.refusal) from None
        sheet, notices = pencil(knowledge), [*notices, limits.pencil_notice]
    if as_json:
        click.echo(report.as_json(knowledge, sheet))
    else:
        click.echo("\n".join(report.summary(knowledge, sheet, ascii_only)))
        if advice := report.advice(knowledge, sheet, knowledge.deck.kinds["room"]):
            click.echo("\n".join(["", *advice]))
    for notice in notices:
        click.echo(notice, err=as_json)
