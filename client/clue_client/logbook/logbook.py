"""Keeps a typed log in its file, which is saved at each change and may be open in other windows."""

from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

from clue_client.logbook.grammar.box import LISTS, read_box
from clue_client.logbook.grammar.heading import VERSION, everyone_answers, heading_lines
from clue_client.logbook.grammar.lines import MOST_BYTES, BadLine, LogLine, split, tidied
from clue_client.logbook.grammar.reader import GameLog, read_lines
from clue_client.logbook.report import AT_THE_PROMPT
from clue_client.storage.causes import cause_of
from clue_client.storage.folder import DiskFolder, Folder
from clue_client.storage.profile import Profile
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import msg

_SECONDS = AT_THE_PROMPT.seconds
CHANGED_ELSEWHERE = msg(
    'These notes were changed in another window. "log" shows them as they are now.'
)


def load(folder: Folder, name: str) -> bytes:
    """Reads a log's file or, if it is too long, just enough to tell so."""
    try:
        return folder.read(name, MOST_BYTES + 1)
    except OSError as error:
        raise Unreadable(
            msg("Cannot read {file}: {cause}.", file=folder.describe(name), cause=cause_of(error))
        ) from None


class _Contents(NamedTuple):
    """What a logbook's lines mean. There is no log without players, or with a `bad_line`."""

    headings: dict[str, LogLine]
    log: GameLog | None = None
    bad_line: BadLine | None = None


class Logbook:
    """A typed log and its file, which is written again after every change.

    A change that would make the log unreadable is refused. But a file may already have bad lines,
    as one from an earlier release can. Then `bad_line` is the first of them, until all are mended.
    """

    def __init__(self, folder: Folder, name: str, box: str | None, search_seconds: float) -> None:
        """Starts an empty log. `box` is written into a log that names none."""
        self.search_seconds = search_seconds  # for a clash, each time that the lines are read
        self._folder, self.name, self._default_box = folder, name, box
        self.location = folder.describe(name)
        self._saved: bytes | None = None  # the file, as it was last read or written
        self._earlier: list[tuple[list[str], str]] = []  # to undo: the lines, and what to say
        self.lines = self._with_box([f"version: {VERSION}"])
        self.headings, self.log, self.bad_line = _read(self.lines, search_seconds)

    @classmethod
    def new(
        cls, profile: Profile, box: str | None = None, search_seconds: float = _SECONDS
    ) -> Self:
        """Starts a log in the profile. No file is written until there is a line to keep."""
        stamp = f"{datetime.now():%Y-%m-%d-%H%M%S}"
        names = (f"{stamp}{'+' * n}.txt" for n in count())
        name = next(name for name in names if not profile.notes.exists(name))
        return cls(profile.notes, name, box, search_seconds)

    @classmethod
    def latest(
        cls, profile: Profile, box: str | None = None, search_seconds: float = _SECONDS
    ) -> Self:
        """Opens the profile's log that was written in last."""
        names = profile.notes.names(".txt")
        if not names:
            raise Unreadable(msg('There are no saved notes yet. Start some with "clue notes".'))
        return cls.open(profile.notes, names[0], box, search_seconds)

    @classmethod
    def at(cls, path: Path, box: str | None = None, search_seconds: float = _SECONDS) -> Self:
        return cls.open(DiskFolder(path.parent), path.name, box, search_seconds)

    @classmethod
    def open(
        cls, folder: Folder, name: str, box: str | None = None, search_seconds: float = _SECONDS
    ) -> Self:
        logbook = cls(folder, name, box, search_seconds)
        logbook._adopt(load(folder, name))
        return logbook

    def reload(self) -> None:
        """Takes in whatever another window, or an editor, has saved in the file."""
        if not self._folder.exists(self.name):
            return
        if (data := load(self._folder, self.name)) != self._saved:
            before = self.lines
            self._adopt(data)
            # Undoing one's own change must not take back those of others.
            if self.lines[: len(before)] == before:
                added = self.lines[len(before) :]
                self._earlier = [([*lines, *added], undone) for lines, undone in self._earlier]
            else:
                self._earlier = []

    def line(self, number: int) -> str:
        if not 1 <= number <= len(self.lines):
            raise Unreadable(
                msg('There is no line {line}. "log" shows their numbers.', line=number)
            )
        return self.lines[number - 1]

    def add(self, *lines: str) -> None:
        """Appends lines. A change that would spoil the log raises `Unreadable` instead."""
        self._change([*self.lines, *lines], msg("Took back: {text}", text=lines[-1]))

    def replace(self, number: int, *lines: str) -> None:
        """Puts other lines in place of this one, or none to delete it."""
        undone = msg("Put back line {line}: {text}", line=number, text=self.line(number))
        changed = [*self.lines[: number - 1], *lines, *self.lines[number:]]
        self._change(changed, undone, edited=number if lines else None)

    def rewrite(self, lines: list[str]) -> None:
        """Saves these lines in place of all, with no undo, or raises `BadLine` if one is bad."""
        self._save(lines, is_mending=False)
        self._earlier = []

    def undo(self) -> str | None:
        """Takes back the last change, or else the last line, and says what it did."""
        if self._earlier:
            lines, undone = self._earlier[-1]
        elif len(self.lines) > (1 if "version" in self.headings else 0):
            lines, undone = self.lines[:-1], msg("Took back: {text}", text=self.lines[-1])
        else:
            return None
        self._save(lines, is_mending=bool(self._earlier or self.bad_line))
        del self._earlier[-1:]
        return undone

    def _adopt(self, data: bytes) -> None:
        lines = split(data)
        while lines and not lines[-1].strip():
            lines.pop()
        lines = self._with_box(lines)
        self.headings, self.log, self.bad_line = _read(lines, self.search_seconds)
        self.lines, self._saved = lines, data

    def _with_box(self, lines: list[str]) -> list[str]:
        with suppress(BadLine):
            named = heading_lines(lines).keys() & {"box", *LISTS}
            if self._default_box and not named:
                return [*lines, f"box: {self._default_box}"]
        return lines

    def _change(self, lines: list[str], undone: str, edited: int | None = None) -> None:
        before, is_mending = self.lines, bool(self.bad_line)
        self._save(self._with_box(lines) if is_mending else lines, is_mending, edited)
        self._earlier.append((before, undone))

    def _save(self, lines: list[str], is_mending: bool, edited: int | None = None) -> None:
        """Saves the lines. While a log is being mended, only the `edited` one need be readable."""
        contents = _read(lines, self.search_seconds)
        if contents.bad_line and (not is_mending or contents.bad_line.line == edited):
            raise contents.bad_line
        if version := contents.headings.get("version"):
            # An older clue must refuse what is typed now, as it could misread it.
            lines = [*lines[: version.number - 1], f"version: {VERSION}", *lines[version.number :]]
        data = "".join(f"{line}\n" for line in lines).encode(errors="replace")
        if not self._folder.write_if_unchanged(self.name, data, self._saved):
            raise Unreadable(CHANGED_ELSEWHERE)
        self.lines, self._saved = lines, data
        self.headings, self.log, self.bad_line = contents


def _read(lines: list[str], search_seconds: float) -> _Contents:
    """Reads a log, or the opening lines of one whose players are yet to be named."""
    try:
        headings = heading_lines(lines)
        early = headings.keys() & {"version", "box", "answers", *LISTS}
        if len([*tidied(lines)]) > len(early):
            return _Contents(headings, read_lines(lines, search_seconds=search_seconds))
        if "answers" in headings:
            everyone_answers(headings["answers"])
        # While a box's lists are still being typed, the classic box stands in for the rest.
        read_box({"box": LogLine(0, "classic"), **headings}, "classic")
    except BadLine as bad_line:
        return _Contents({}, bad_line=bad_line)
    return _Contents(headings)
