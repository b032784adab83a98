"""The dialog for showing a card, and for whatever a Clue card asks."""

from functools import partial

from clue_client.table.question import QuestionWithAnswers, question
from clue_client.table.rows import Row
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.dialogs import Menu
from clue_client.ui.screen.widgets.keys import Key
from clue_client.ui.screen.widgets.spans import plain
from clue_protocol.phrases import msg


class AnswerDialog(Menu):
    """A menu of the answers to a question. It closes when its prompt has gone."""

    def __init__(self, ui: TableUI, asked: QuestionWithAnswers) -> None:
        rows = [Row(a.label, partial(ui.model.send, a.move), a.note) for a in asked.answers]
        super().__init__(ui.display, asked.title, lambda: rows, [plain(asked.text)])
        self.form.at, self.choosing = asked.default, asked.verb
        self._model, self._prompt = ui.model, ui.model.prompt

    def still_applies(self) -> bool:
        return self._model.prompt is self._prompt

    def keys(self) -> list[Key]:
        look = Key("escape", msg("look at the board"), self.close)
        return [*self.form.keys(self.choosing), look, *self.display.screen.shared_keys()]


def answer_dialog(ui: TableUI) -> AnswerDialog | None:
    asked = question(ui.model)
    return AnswerDialog(ui, asked) if asked else None
