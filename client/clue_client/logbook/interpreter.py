"""Carries out what is typed at the prompt of `clue notes`."""

import re
from functools import lru_cache

from clue_client.detective import CLASSIC, CountTooLarge, Knowledge, Sheet, deduce, pencil, why
from clue_client.logbook.examples import help_lines
from clue_client.logbook.grammar.heading import heading_lines
from clue_client.logbook.grammar.lines import ARROW, at_line, tidied
from clue_client.logbook.grammar.reader import Contradiction, GameLog
from clue_client.logbook.logbook import CHANGED_ELSEWHERE, Logbook
from clue_client.logbook.questions import OpeningQuestion, next_question
from clue_client.logbook.report import (
    AT_THE_PROMPT,
    CountLimits,
    advice,
    passed_over,
    said_back,
    summary,
)
from clue_client.text.translator import Translator
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import Translate, joined, msg, msg_in
from clue_protocol.spelling import plain

COMMANDS = (
    msg_in("typed in notes", "why"),
    msg_in("typed in notes", "hint"),
    msg_in("typed in notes", "sheet"),
    msg_in("typed in notes", "log"),
    msg_in("typed in notes", "edit"),
    msg_in("typed in notes", "delete"),
    msg_in("typed in notes", "undo"),
    msg_in("typed in notes", "help"),
    msg_in("typed in notes", "quit"),
)

_IN_ENGLISH = Translator()
_QUIT = ("quit", "exit")
_LINE_COMMAND = re.compile(r"(edit|delete)\s+([0-9]{1,9})(?:\s+(.+))?", re.IGNORECASE)


class Interpreter:
    """Carries out each typed line, as a command or a line of the log, with no terminal."""

    def __init__(
        self,
        logbook: Logbook,
        ascii_only: bool = False,
        counts: bool = True,
        limits: CountLimits = AT_THE_PROMPT,
        translate: Translate = _IN_ENGLISH,
    ) -> None:
        """Gives odds only with `counts`, and only where counting stays within the `limits`."""
        self.logbook, self._ascii_only = logbook, ascii_only
        self._counts, self._limits, self.translate = counts, limits, translate
        self._named_titles: set[str] = set()
        self._sheet = lru_cache(maxsize=1)(self._deduce)
        self._own_box = False
        self._clashed = ""  # a refused line, to offer again once an older one is mended
        self.open = True
        self.draft = ""  # what the next line starts with
        self.width = 80

    @property
    def question(self) -> OpeningQuestion | None:
        return next_question(self.logbook, self._own_box)

    @property
    def _is_asking(self) -> bool:
        return bool(self.question or self.logbook.bad_line)

    def greeting(self) -> list[str]:
        opening = [] if self._is_asking else [*self._summary(), msg('Carry on, or type "help".')]
        return self._as_read([*opening, *self._new_titles(), *self._next_step()])

    def take(self, typed: str) -> list[str]:
        """Carries out a line or a paste, and returns the reply. Refused lines go into `draft`."""
        return self._as_read(self._take(typed))

    def _as_read(self, reply: list[str]) -> list[str]:
        """Translates a reply, and splits it into lines."""
        return [line for text in reply for line in self.translate(text).split("\n")]

    def _with_english_command(self, line: str) -> str:
        """Puts a command that was typed in the reader's language into English."""
        word, space, rest = line.partition(" ")
        log = self.logbook.log
        if not word.isalpha() or ":" in rest or (log and log.setup.players.fitting(word)):
            return line
        commands = {plain(self.translate(command)): command for command in COMMANDS}
        english = commands.get(plain(word), word)
        return line if english == word.casefold() else f"{english}{space}{rest}"

    def _take(self, typed: str) -> list[str]:
        if self._with_english_command(typed.strip()).casefold() in _QUIT:
            return self._carry_out("quit", is_last=True)  # even if the file can no longer be read
        lines = [line for line in typed.splitlines() if line.strip()] or [""]
        reply: list[str] = []
        news: list[str] = []
        for done, line in enumerate(self._with_english_command(it.strip()) for it in lines):
            self.draft = ""
            try:
                news += self._reload(line)
                reply = self._carry_out(line, is_last=done == len(lines) - 1)
            except Unreadable as error:
                self.draft = "\n".join(lines[done:])
                return [*news, str(error), self._advice_on_refusal(error, line)]
        return [*reply, *news, *self._new_titles()]

    def _reload(self, line: str) -> list[str]:
        """Reloads the file, and says what is new. Refuses a `line` that relied on the old one."""
        before, was_asking = self.logbook.lines, self._is_asking
        self.logbook.reload()
        now = self.logbook.lines
        if now == before:
            return []
        if was_asking or self._is_asking:
            raise Unreadable(joined([CHANGED_ELSEWHERE, *self._next_step()], "\n"))
        if now[: len(before)] == before:
            added = enumerate(now[len(before) :], len(before) + 1)
            return [
                msg("Line {line} was added in another window: {text}", line=number, text=text)
                for number, text in added
            ]
        if _LINE_COMMAND.fullmatch(line) or line.casefold() == "undo":
            raise Unreadable(CHANGED_ELSEWHERE)
        return [CHANGED_ELSEWHERE]

    def _new_titles(self) -> list[str]:
        """Names each line that is passed over, once."""
        titles = self.logbook.log.titles if self.logbook.log else []
        new = [title for title in titles if title.text not in self._named_titles]
        self._named_titles = {title.text for title in titles}
        return [passed_over(title) for title in new]

    def _advice_on_refusal(self, error: Unreadable, line: str) -> str:
        if isinstance(error, Contradiction) and error.earlier and not _LINE_COMMAND.match(line):
            self._clashed = self.draft
            return msg(
                'Not noted. Mend it; or press Ctrl-C, and "edit N" or "delete N" an older line.'
            )
        return msg("Not noted. Mend it, or clear it with Ctrl-C.")

    def _carry_out(self, line: str, is_last: bool) -> list[str]:
        log = self.logbook.log
        if command := _LINE_COMMAND.fullmatch(line):
            return self._change(command[1].lower(), int(command[2]), command[3])
        match line.casefold().split():
            case [word] if word in _QUIT:
                self.open = False
                return []
            case ["help" | "?"]:
                return [*self._help(), *self._next_step()]
            case ["log"]:
                return [f"{n:>5}  {text}" for n, text in enumerate(self.logbook.lines, 1)]
            case ["edit" | "delete" as word]:
                return [
                    msg(
                        'Say which line, as in "{command} 7". "log" shows their numbers.',
                        command=COMMANDS[COMMANDS.index(word)],
                    )
                ]
            case ["undo"]:
                self._own_box = False
                return self._with_sheet(self.logbook.undo() or msg("There is nothing to undo."))
            case ["sheet"] if log:
                return self._summary()
            case ["hint" | "hints", *room] if log:
                return self._hint(log, " ".join(room))
            case ["why", *card] if log:
                return [self._why(log, " ".join(card)) if card else msg("Why which card?")]
            case ["sheet" | "hint" | "hints" | "why", *_] if self.logbook.bad_line:
                return self._next_step()
        if bad_line := self.logbook.bad_line:
            return self._mend(bad_line.line, line)
        return self._add_line(line, is_last)

    def _mend(self, number: int, meant: str) -> list[str]:
        """Replaces a refused line with what was meant, and keeps its old words as a remark."""
        self.logbook.edit(number, f"{meant}  # {self.logbook.line(number)}".lstrip())
        return self._with_sheet(self._said_back(number))

    def _add_line(self, line: str, is_last: bool) -> list[str]:
        question = self.question
        if question and question.is_own_box(line):
            self._own_box = True
            return self._next_step()
        if question and not _is_whole_line(line) and (line or question.default):
            line = question.line(line)
        if not line:
            return self._next_step()
        self.logbook.add(line)
        self._clashed = ""
        if not is_last:
            return []  # the sheet is counted once for a whole paste
        said = self._said_back(len(self.logbook.lines))
        if question and not self.question and self.logbook.log and not self.logbook.log.readings:
            return [said, *self._help()]
        return self._with_sheet(said)

    def _help(self) -> list[str]:
        log = self.logbook.log
        return help_lines(log.knowledge.deck if log else CLASSIC)

    def _change(self, command: str, number: int, text: str | None) -> list[str]:
        old = self.logbook.line(number)
        if command == "edit" and text is None:
            self.draft = f"edit {number} {old}"
            return [msg("Change line {line}, and press Enter.", line=number)]
        if command == "edit" and text:
            self.logbook.edit(number, text)
            said = self._said_back(number)
        elif text:
            raise Unreadable(msg("Delete one line at a time, by its number alone."))
        else:
            self.logbook.delete(number)
            said = msg("Deleted line {line}: {text}", line=number, text=old)
        self.draft, self._clashed = self._clashed, ""
        return self._with_sheet(said)

    def _said_back(self, number: int) -> str:
        said = said_back(self.logbook.log, self.logbook.headings, number)
        return at_line(number, said or self.logbook.line(number))

    def _hint(self, log: GameLog, typed: str) -> list[str]:
        if not self._counts:
            return [msg("Hints come from the odds, which --help-level notes leaves out.")]
        deck = log.knowledge.deck
        rooms = deck.kinds["room"]
        if typed:
            room = log.setup.card_names.one(re.sub(r"^(?:in )?(?:the )?", "", typed), rooms)
            if room not in rooms:
                raise Unreadable(msg("{card} is not a room.", card=deck.label(room)))
            rooms = (room,)
        sheet = self._sheet(log.knowledge)
        if sheet.deals is None:
            return [msg("Hints need the deals counted."), self._limits.pencil_notice]
        if sheet.solution:
            return self._summary()[-1:]
        return advice(log.knowledge, sheet, rooms) or [msg("Hints are for a player with a hand.")]

    def _why(self, log: GameLog, typed: str) -> str:
        card = log.setup.card_names.one(typed.removeprefix("the "))
        return why(log.knowledge, card, sheet=self._sheet(log.knowledge))

    def _with_sheet(self, said: str) -> list[str]:
        return [*([] if self.question else self._summary()), said, *self._next_step()]

    def _next_step(self) -> list[str]:
        if bad_line := self.logbook.bad_line:
            return [
                str(bad_line),
                msg(
                    "Line {line} reads: {text}",
                    line=bad_line.line,
                    text=self.logbook.line(bad_line.line),
                ),
                msg(
                    "What was meant? Type the line again, or press Enter to keep it only as a"
                    " remark."
                ),
            ]
        if question := self.question:
            return [question.text]
        log = self.logbook.log
        if log is None or (seat := log.next_seat) is None:
            return []
        if seat == log.knowledge.you:
            return [msg("It is your turn.")]
        return [msg("It is {name}'s turn.", name=log.knowledge.names[seat])]

    def _summary(self) -> list[str]:
        if self.logbook.log is None:
            return []
        knowledge = self.logbook.log.knowledge
        sheet = self._sheet(knowledge)
        lines = summary(knowledge, sheet, self._ascii_only, self.width)
        gave_up = self._counts and sheet.deals is None
        return [*lines, self._limits.pencil_notice] if gave_up else lines

    def _deduce(self, knowledge: Knowledge) -> Sheet:
        try:
            return deduce(knowledge, *self._limits) if self._counts else pencil(knowledge)
        except CountTooLarge:
            return pencil(knowledge)


def _is_whole_line(typed: str) -> bool:
    """Tells a line of a log, such as a pasted one, from a bare answer to a question."""
    lines = list(tidied([typed]))
    is_event = any(ARROW in line.text or ":" in line.text for line in lines)
    return typed.startswith("#") or is_event or bool(heading_lines(lines))
