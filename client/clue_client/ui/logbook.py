"""Runs `clue notes`: a report on a whole log, or the prompt where one is typed."""

import sys
from dataclasses import dataclass
from pathlib import Path

from clue_client.detective import sheet_lines
from clue_client.logbook import report
from clue_client.logbook.grammar.lines import MOST_BYTES, BadLine, split
from clue_client.logbook.grammar.reader import GameLog, read_lines
from clue_client.logbook.interpreter import Interpreter
from clue_client.logbook.logbook import Logbook, load
from clue_client.storage.folder import DiskFolder
from clue_client.storage.profile import Profile
from clue_client.text.translator import translator_for
from clue_protocol.errors import ClueError, Unreadable
from clue_protocol.phrases import joined, msg


@dataclass(frozen=True)
class LogbookSettings:
    """Which log to work on, and how much to deduce from it."""

    file: Path | None
    box: str | None
    counts: bool  # the deals, for odds and hints
    no_limit: bool
    ascii_only: bool


def ask_for_turns(settings: LogbookSettings, profile: Profile, resume: bool) -> None:
    """Runs the prompt on the file, or else on the profile's latest log or a new one."""
    from clue_client.ui.lines.logbook_prompt import run_prompt  # prompt-toolkit is slow to import
    from clue_client.ui.own_terminal import own_keyboard

    limits = report.NO_LIMITS if settings.no_limit else report.AT_THE_PROMPT
    if settings.file:
        logbook = Logbook.at(settings.file, settings.box, limits.seconds)
    elif resume:
        logbook = Logbook.latest(profile, settings.box, limits.seconds)
    else:
        logbook = Logbook.new(profile, settings.box, limits.seconds)
    own_keyboard()
    translate = translator_for(profile.language)
    run_prompt(Interpreter(logbook, settings.ascii_only, settings.counts, limits, translate), print)


def print_report(settings: LogbookSettings, profile: Profile, as_json: bool) -> None:
    """Prints the sheet and the hints, or the JSON. Past the limits, the JSON is refused."""
    limits = report.NO_LIMITS if settings.no_limit else report.FOR_A_FILE
    log = _read_log(settings.file, settings.box or "classic", limits.seconds)
    knowledge, sheet = log.knowledge, limits.sheet(log.knowledge, settings.counts)
    if sheet.deals == 0:
        raise Unreadable(report.NO_DEAL_FITS)
    if as_json and settings.counts and sheet.deals is None:
        raise ClueError(limits.refusal)
    notices = [*map(report.passed_over, log.titles), *limits.notices(log, sheet, settings.counts)]
    translate = translator_for(profile.language)
    if as_json:
        print(report.as_json(knowledge, sheet))
    else:
        grid = sheet_lines(sheet, knowledge.names, ascii_only=settings.ascii_only)
        print("\n".join(map(translate, [*grid, "", *report.envelope_lines(sheet)])))
        if advice := report.advice(knowledge, sheet, knowledge.deck.kinds["room"]):
            print("\n".join(["", *map(translate, advice)]))
    for notice in notices:
        print(translate(notice), file=sys.stderr if as_json else sys.stdout)


def _read_log(file: Path | None, box: str, search_seconds: float) -> GameLog:
    """Reads the log in a file, or else the one that is piped in."""
    if file is None or file == Path("-"):
        return read_lines(split(sys.stdin.buffer.read(MOST_BYTES + 1)), box, search_seconds)
    lines = split(load(DiskFolder(file.parent), file.name))
    try:
        return read_lines(lines, box, search_seconds)
    except BadLine as error:
        advice = msg("Add --resume to be asked what was meant, and keep the rest.")
        raise Unreadable(joined([str(error), advice], "\n")) from None
