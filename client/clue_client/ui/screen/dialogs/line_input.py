"""The input lines for chat and for typed commands, drawn in place of the key bar."""

from functools import partial

from clue_client.actions.action import Action
from clue_client.actions.catalogue import find_action
from clue_client.actions.typed_language import english_word, holds_a_secret
from clue_client.actions.ways_in import page_for_seat
from clue_client.table.audience import (
    AUDIENCE_LABELS,
    Audience,
    audiences,
    choose_audience,
    opening_audience,
    say,
)
from clue_client.ui.completion import CommandCompleter
from clue_client.ui.screen.dialogs.browser import offer_seat_to_a_phone
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.display import Dialog
from clue_client.ui.screen.widgets.field import Field
from clue_client.ui.screen.widgets.keys import Key
from clue_client.ui.screen.widgets.spans import Line, length, plain
from clue_protocol.errors import ClueError
from clue_protocol.phrases import joined, msg, msg_in

_CHAT_ROWS = 7
_SWITCH_TO: dict[Audience, str] = {
    "all": msg("to all"),
    "team": msg("to team"),
    "watchers": msg("to watchers"),
}


class LineInput(Dialog):
    """A text field on the last line, with a prompt before it and its keys after it."""

    field: Field
    hides_others = False

    def __init__(self, ui: TableUI, field: Field) -> None:
        super().__init__(ui.display)
        self.ui, self.field = ui, field

    @property
    def cue(self) -> str:
        raise NotImplementedError

    def draw_last_line(self, canvas: Canvas) -> None:
        canvas.fill("bar")
        words = canvas.translate
        spans = [
            (("key", f"  {words(k.shown)}"), ("dim", f" {words(k.does)}"))
            for k in self.keys()
            if k.does
        ]
        hints: Line = sum(spans, ()) if canvas.width > 2 * len(self.field.text) + 30 else ()
        x, end = canvas.put(1, 0, self.cue, "bar key"), canvas.width - length(hints) - 1
        canvas.write(end, 0, hints, "bar")
        self.field.draw(canvas.part(x, 0, end - x))


class ChatInput(LineInput):
    """The line on which a chat message is typed. Once it is open, only Tab changes its audience."""

    def __init__(self, ui: TableUI) -> None:
        super().__init__(ui, Field())
        self._audience = opening_audience(ui.model)

    @property
    def cue(self) -> str:
        model = self.ui.model
        if self._audience == "all" and audiences(model) == ["all"]:
            return msg("Say: ")
        return msg("{label}: ", label=AUDIENCE_LABELS[self._audience])

    def draw(self, canvas: Canvas) -> None:
        pane = self.ui.chat_pane
        pane.chat.mark_read()
        if pane.chat.lines and not self.display.screen.shows_chat(canvas):
            rows = min(_CHAT_ROWS, len(pane.rows(canvas, canvas.width - 4)))
            pane.draw_lines(
                canvas.below(canvas.height - rows - 2).box(msg("Chat"), canvas.width, rows)
            )

    def keys(self) -> list[Key]:
        keys = [Key("enter", msg_in("key", "send"), self._send)]
        for other in audiences(self.ui.model):
            if other != self._audience:
                keys.append(Key("tab", _SWITCH_TO[other], partial(self._switch_to, other)))
                break
        return [
            *keys,
            *self.ui.chat_pane.scroll.page_keys(),
            Key("escape", msg_in("key", "back"), self.close),
        ]

    def _switch_to(self, audience: Audience) -> None:
        self._audience = audience
        choose_audience(self.ui.model, audience)

    def _send(self) -> None:
        try:
            if self.field.text.strip():
                say(self.ui.model, self.field.text, self._audience)
        except ClueError as error:
            self.display.tell(
                joined([str(error), msg("Press Tab to choose who reads it.")]), "alarm"
            )
        else:
            self.close()


class AnswerInput(LineInput):
    """The line on which the text that an action asks for is typed."""

    def __init__(self, ui: TableUI, action: Action) -> None:
        super().__init__(ui, Field())
        self._action = action

    @property
    def cue(self) -> str:
        return msg("{label}: ", label=self._action.asks_for)

    def draw(self, canvas: Canvas) -> None:
        rows = canvas.wrapped([*map(plain, self._action.advice)], canvas.width - 2)
        canvas.footer(rows, "bar")

    def keys(self) -> list[Key]:
        return [
            Key("enter", msg("do it"), self._run),
            Key("escape", msg_in("key", "back"), self.close),
        ]

    def _run(self) -> None:
        self.close()
        if text := self.field.text.strip():
            self.ui.run_command(f"{self._action.word} {text}")


class CommandInput(LineInput):
    """The line on which a command is typed, with completion and history."""

    def __init__(self, ui: TableUI) -> None:
        completer = CommandCompleter(ui.model)
        super().__init__(ui, Field(completer=completer, history=ui.commands))

    @property
    def cue(self) -> str:
        return ":"

    def draw(self, canvas: Canvas) -> None:
        text, lines = self.field.text, list[Line]()
        if action := find_action(english_word(text.partition(" ")[0], canvas.translate)):
            lines.append((("key", action.usage), ("", "  "), ("dim", action.help)))
        if completions := self.field.completions().completions:
            lines.append(sum((self._completion(it.text) for it in completions), ()))
        rows = canvas.wrapped(lines, canvas.width - 2)
        canvas.footer(rows, "bar")

    def _completion(self, word: str) -> Line:
        """Returns a word for the list of completions, highlighted if it has been typed."""
        typed = f" {self.field.buffer.document.text_before_cursor}".endswith(f" {word}")
        return plain(word, "chosen" if typed else "") + plain("  ")

    def keys(self) -> list[Key]:
        return [
            Key("enter", msg("do it"), self._run),
            Key("tab", msg_in("key", "complete"), self.field.complete),
            Key("s-tab", "", partial(self.field.complete, backward=True)),
            Key("up", "", self.field.buffer.history_backward),
            Key("down", "", self.field.buffer.history_forward),
            Key("escape", msg_in("key", "back"), self.close),
        ]

    def _run(self) -> None:
        """Runs the command. One that lacks its text, or shows a QR code, opens its own dialog."""
        self.close()
        if not (line := self.field.text.strip()):
            return
        if not holds_a_secret(line, self.display.translate):
            self.ui.commands.append(line)
        action = find_action(english_word(line, self.display.translate))
        offered = action if action and action.is_offered(self.ui.model) else None
        if offered and offered.asks_for:
            self.display.open(AnswerInput(self.ui, offered))
        elif offered and offered.word == "transfer" and (page := page_for_seat(self.ui.model)):
            offer_seat_to_a_phone(self.ui, page)
        else:
            self.ui.run_command(line)
