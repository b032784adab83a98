"""The prompt of `clue notes`, where each turn is typed as it is played."""

import re
import shutil
from collections.abc import Callable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import CompleteStyle

from clue_client.logbook.interpreter import Interpreter, wrapped
from clue_client.logbook.keywords import COMMANDS, IN_A_LINE, as_typed
from clue_protocol.boxes import BOXES
from clue_protocol.phrases import msg
from clue_protocol.text import harmless


class NotesCompleter(Completer):
    """Completes players, cards and the log's own words, even from inside "Lead Pipe"."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        starts = [found.start() for found in re.finditer(r"(?<!\w)\w", typed)][-3:]
        for start in starts:
            stem = typed[start:].casefold()
            if words := [w for w in self._words(start == 0) if w.casefold().startswith(stem)]:
                yield from (Completion(word, start - len(typed)) for word in words)
                return

    def _words(self, opens_the_line: bool) -> tuple[str, ...]:
        log, question = self._interpreter.logbook.log, self._interpreter.question
        if log is None:
            return (*BOXES,) if question and question.heading == "box" else ()
        names, deck = log.knowledge.names, log.knowledge.deck
        if question:
            return tuple(map(deck.label, deck.cards))
        translate = self._interpreter.translate
        keywords = [as_typed(word, translate) for word in IN_A_LINE if len(word) > 2]
        commands = map(translate, COMMANDS) if opens_the_line else ()
        return (*names, *commands, *map(deck.label, deck.cards), *keywords)


def _screenful(interpreter: Interpreter, reply: list[str]) -> list[str]:
    """Wraps a reply, and draws the sheet above it, unless the reply fills half of the screen."""
    width, height = shutil.get_terminal_size()
    lines = wrapped(reply, width)
    room = height - len(lines) - 1
    return lines if room <= height // 2 else [*interpreter.sheet(width, room), *lines]


def run_prompt(interpreter: Interpreter, say: Callable[[str], None]) -> None:
    # A menu would need rows kept free, and so push the sheet's column names out of sight.
    session = PromptSession[str](
        completer=NotesCompleter(interpreter),
        complete_while_typing=False,
        complete_style=CompleteStyle.READLINE_LIKE,
    )
    reply = interpreter.greeting()
    while interpreter.open:
        for line in _screenful(interpreter, reply):
            say(line)
        try:
            reply = interpreter.take(session.prompt(interpreter.prompt, default=interpreter.draft))
        except KeyboardInterrupt:  # it clears a line that is begun, and otherwise leaves
            interpreter.open = bool(session.default_buffer.text)
            interpreter.draft, reply = "", []
        except EOFError:
            break
    if interpreter.logbook.log or interpreter.logbook.bad_line:
        saved = msg("Saved in {file}", file=harmless(interpreter.logbook.location))
        say(interpreter.translate(saved))
        say(interpreter.translate(msg('To carry on: "clue notes --resume".')))
