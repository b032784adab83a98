"""A one-line text field. prompt-toolkit does its editing, history and completion."""

from collections.abc import Sequence

from prompt_toolkit.buffer import Buffer, CompletionState
from prompt_toolkit.completion import CompleteEvent, Completer
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name

from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.spans import width
from clue_client.ui.screen.widgets.terminal import Keystroke
from clue_protocol.text import harmless

_LONGEST = 1000
# Readline's commands, by the side of the cursor that they need text on. Without any, some would
# ring the bell, which here means that the game is waiting for you.
_BACKWARD = {
    "left": "backward-char",
    "c-b": "backward-char",
    "c-left": "backward-word",
    "home": "beginning-of-line",
    "c-a": "beginning-of-line",
    "backspace": "backward-delete-char",
    "c-w": "unix-word-rubout",
    "c-u": "unix-line-discard",
}
_FORWARD = {
    "right": "forward-char",
    "c-f": "forward-char",
    "c-right": "forward-word",
    "end": "end-of-line",
    "c-e": "end-of-line",
    "delete": "delete-char",
    "c-d": "delete-char",
    "c-k": "kill-line",
}


class Field:
    """One line of editable text, of bounded length and with no control characters."""

    def __init__(
        self,
        text: str = "",
        *,
        secret: bool = False,
        placeholder: str = "",
        completer: Completer | None = None,
        history: Sequence[str] = (),
    ) -> None:
        self._secret, self._placeholder = secret, placeholder
        self.buffer = Buffer(completer, history=InMemoryHistory(history), document=Document(text))
        if history:
            self.buffer.load_history_if_not_yet_loaded()

    @property
    def text(self) -> str:
        return self.buffer.text

    def edit(self, stroke: Keystroke) -> bool:
        """Types the key or runs its editing command. Returns False if it has neither."""
        document = self.buffer.document
        if stroke.text:
            self.buffer.insert_text(harmless(stroke.text[: max(0, _LONGEST - len(self.text))]))
        elif stroke.name in _BACKWARD:
            if document.text_before_cursor:
                get_by_name(_BACKWARD[stroke.name]).call(stroke.event)
        elif stroke.name in _FORWARD:
            if document.text_after_cursor:
                get_by_name(_FORWARD[stroke.name]).call(stroke.event)
        else:
            return False
        return True

    def completions(self) -> CompletionState:
        """Returns the completions being cycled through, or else those of the word at the cursor.

        `Buffer.start_completion` works in the background, so a quick Enter would overtake it.
        """
        buffer = self.buffer
        if buffer.complete_state:
            return buffer.complete_state
        found = buffer.completer.get_completions(buffer.document, CompleteEvent())
        return CompletionState(buffer.document, list(found))

    def complete(self, *, backward: bool = False) -> None:
        """Takes the only completion and starts the next word, or cycles through several."""
        buffer, state = self.buffer, self.completions()
        if len(state.completions) == 1:
            buffer.apply_completion(state.completions[0])
            buffer.insert_text(" ")
        elif state.completions:
            buffer.complete_state = state
            if backward:
                buffer.complete_previous()
            else:
                buffer.complete_next()

    def draw(self, canvas: Canvas) -> None:
        text = "*" * len(self.text) if self._secret else self.text
        start = cursor = self.buffer.cursor_position
        while start and width(text[start - 1 : cursor]) < canvas.width:
            start -= 1
        canvas.fill("bar")
        canvas.put(0, 0, text[start:] or self._placeholder, "bar strong" if text else "bar dim")
        canvas.place_cursor(width(text[start:cursor]), 0)
