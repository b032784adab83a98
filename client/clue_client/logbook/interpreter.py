"""Carries out what is typed at the prompt of `clue notes`."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from textwrap import wrap

from clue_client.detective import CLASSIC, searching_for_at_most, sheet_on_screen, why
from clue_client.logbook.examples import help_lines
from clue_client.logbook.grammar.heading import heading_lines
from clue_client.logbook.grammar.lines import ARROW, at_line, tidied
from clue_client.logbook.grammar.reader import Contradiction, GameLog
from clue_client.logbook.keywords import COMMANDS, NO, YES, in_english, yes_or_no
from clue_client.logbook.logbook import CHANGED_ELSEWHERE, Logbook
from clue_client.logbook.questions import (
    ABOUT_THE_DEAL,
    OpeningQuestion,
    next_question,
    usual_rules,
)
from clue_client.logbook.report import (
    AT_THE_PROMPT,
    CountLimits,
    advice,
    envelope_lines,
    passed_over,
    said_back,
)
from clue_client.logbook.turns import doubt_about, whose_turn, with_name
from clue_client.text.translator import Translator
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import Translate, joined, msg
from clue_protocol.text import harmless

_IN_ENGLISH = Translator()
_NOT_NOTED = msg("Not noted. Mend it, or clear it with Ctrl-C.")
_NO_TIME_FOR_A_REASON = msg("The search for a reason was cut short. --no-limit lets it finish.")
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
        self._sheet = lru_cache(maxsize=1)(partial(limits.sheet, counts=counts))
        self._chosen: set[str] = set()  # see `next_question`
        self._on_yes_or_no: Callable[[bool], list[str]] | None = None  # while one is awaited
        self._clashed = ""  # a refused line, to offer again once an older one is mended
        self.open = True
        self.draft = ""  # what the next line starts with

    @property
    def question(self) -> OpeningQuestion | None:
        return next_question(self.logbook, self._chosen)

    @property
    def prompt(self) -> str:
        """Returns what stands before the cursor."""
        asked = [YES, NO] if self._on_yes_or_no else [self.question.prompt] if self.question else []
        return f"{'/'.join(map(self.translate, asked))}> "

    @property
    def _is_asking(self) -> bool:
        return bool(self.question or self.logbook.bad_line)

    def greeting(self) -> list[str]:
        opening = [] if self._is_asking else [msg('Carry on, or type "help".')]
        return self._as_read([*opening, *self._new_titles(), *self._next_step()])

    def take(self, typed: str) -> list[str]:
        """Carries out a line or a paste, and returns the reply. Refused lines go into `draft`."""
        return self._as_read(self._take(typed))

    def _as_read(self, reply: list[str]) -> list[str]:
        """Translates a reply, and splits it into lines."""
        return [line for text in reply for line in self.translate(text).split("\n")]

    def _in_english(self, line: str) -> str:
        return in_english(line.strip(), self.translate, self.logbook.log)

    def sheet(self, width: int, height: int) -> list[str]:
        """Draws the sheet to stand above a reply, within this much of the screen if it can."""
        if self._is_asking or not (log := self.logbook.log):
            return []
        sheet = self._sheet(log.knowledge)
        notices = self._limits.notices(log, sheet, self._counts)
        below = wrapped(self._as_read([*envelope_lines(sheet), *notices]), width)
        size = (width, height - len(below))
        grid = sheet_on_screen(sheet, log.knowledge.names, self._ascii_only, size, self.translate)
        fits_alone = len(grid) <= height < len(grid + below)
        # The likeliest cards can give way, as their odds are in the envelope's column too.
        return grid if fits_alone and sheet.deals and not sheet.solution else grid + below

    def _take(self, typed: str) -> list[str]:
        if self._in_english(typed).casefold() in _QUIT:
            return self._carry_out("quit")  # even if the file can no longer be read
        lines = [line for line in typed.splitlines() if line.strip()] or [""]
        reply: list[str] = []
        news: list[str] = []
        for done, line in enumerate(map(self._in_english, lines)):
            self.draft = ""
            try:
                news += self._reload(line)
                reply = self._carry_out(line, is_pasted=len(lines) > 1)
            except Unreadable as error:
                self.draft = self.draft or "\n".join(lines[done:])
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
        if self.question and self.question.heading == "hand" and "rules" not in self._chosen:
            return msg('Not noted. Mend it; or press Ctrl-C, and type "rules" if yours differ.')
        return _NOT_NOTED

    def _carry_out(self, line: str, is_pasted: bool = False) -> list[str]:
        log, awaited, self._on_yes_or_no = self.logbook.log, self._on_yes_or_no, None
        if awaited and (is_yes := yes_or_no(line, self.translate)) is not None:
            return awaited(is_yes)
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
                self._chosen.discard("box")
                return self._with_next_step(self.logbook.undo() or msg("There is nothing to undo."))
            case ["sheet"] if log:
                return self._next_step()
            case ["rules"] if log and not log.readings:
                return self._choose_rules(True)
            case ["hint" | "hints", *room] if log:
                return self._hint(log, " ".join(room))
            case ["why", *card] if log:
                return [self._why(log, " ".join(card)) if card else msg("Why which card?")]
            case ["sheet" | "hint" | "hints" | "why", *_] if self.logbook.bad_line:
                return self._next_step()
        if bad_line := self.logbook.bad_line:
            return self._mend(bad_line.line, line)
        return self._add_line(line, is_pasted)

    def _mend(self, number: int, meant: str) -> list[str]:
        """Replaces a refused line with what was meant, and keeps its old words as a remark."""
        self.logbook.replace(number, f"{meant}  # {self.logbook.line(number)}".lstrip())
        return self._with_next_step(self._said_back(number))

    def _add_line(self, line: str, is_pasted: bool) -> list[str]:
        question, log, lines = self.question, self.logbook.log, [line]
        if question and question.is_own_box(line):
            self._chosen.add("box")
            return self._next_step()
        if question and not _is_whole_line(line) and (line or question.default):
            lines = question.lines(line, log)
        elif not line:
            return self._next_step()
        elif log:
            lines = [with_name(line, log)]
        if log and not is_pasted and (doubt := doubt_about(lines[-1], log)):
            self._on_yes_or_no = partial(self._settle_doubt, line, lines)
            return [joined([doubt, msg("Note it anyway?")])]
        return self._note(lines)

    def _settle_doubt(self, typed: str, lines: list[str], is_meant: bool) -> list[str]:
        self.draft = typed  # to be mended, if it is not meant or is refused
        if not is_meant:
            return [_NOT_NOTED]
        reply, self.draft = self._note(lines), ""
        return reply

    def _note(self, lines: list[str]) -> list[str]:
        was_asking = self.question
        self.logbook.add(*lines)
        self._clashed = ""
        log, said = self.logbook.log, self._said_back(len(self.logbook.lines))
        if not (was_asking and log) or self.question or log.readings:
            return self._with_next_step(said)
        if "rules" in self._chosen or self.logbook.headings.keys() & ABOUT_THE_DEAL:
            return [said, *self._help()]
        self._on_yes_or_no = self._choose_rules
        return [said, usual_rules(log)]

    def _choose_rules(self, differ: bool) -> list[str]:
        if differ:
            self._chosen.add("rules")
        return self._next_step() or self._help()

    def _help(self) -> list[str]:
        log = self.logbook.log
        return help_lines(log.knowledge.deck if log else CLASSIC, self.translate)

    def _change(self, command: str, number: int, text: str | None) -> list[str]:
        old = self.logbook.line(number)
        if command == "edit" and not text:
            self.draft = f"edit {number} {old}"
            return [msg("Change line {line}, and press Enter.", line=number)]
        if command == "delete" and text:
            raise Unreadable(msg("Delete one line at a time, by its number alone."))
        if text:
            self.logbook.replace(number, text)
            said = self._said_back(number)
        else:
            self.logbook.replace(number)
            said = msg("Deleted line {line}: {text}", line=number, text=old)
        self.draft, self._clashed = self._clashed, ""
        return self._with_next_step(said)

    def _said_back(self, number: int) -> str:
        said = said_back(self.logbook.log, number) if self.logbook.log else None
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
        if sheet.solution or not sheet.deals:
            return envelope_lines(sheet)
        return advice(log.knowledge, sheet, rooms) or [msg("Hints are for a player with a hand.")]

    def _why(self, log: GameLog, typed: str) -> str:
        card = log.setup.card_names.one(typed.removeprefix("the "))
        sheet = self._sheet(log.knowledge)
        with searching_for_at_most(self._limits.seconds) as limit:
            reason = why(log.knowledge, card, sheet=sheet)
        return _NO_TIME_FOR_A_REASON if limit.was_reached else reason

    def _with_next_step(self, said: str) -> list[str]:
        return [said, *self._next_step()]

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
        turn = whose_turn(self.logbook.log) if self.logbook.log else ""
        return [turn] if turn else []


def wrapped(lines: list[str], width: int) -> list[str]:
    """Breaks lines to a screen's width. An indented line goes on further in."""
    return [
        part
        for line in map(harmless, lines)
        for part in wrap(line, width, subsequent_indent="    " if line.startswith(" ") else "")
    ]


def _is_whole_line(typed: str) -> bool:
    """Tells a line of a log, such as a pasted one, from a bare answer to a question."""
    is_event = any(ARROW in line.text or ":" in line.text for line in tidied([typed]))
    return typed.startswith("#") or is_event or bool(heading_lines([typed]))
