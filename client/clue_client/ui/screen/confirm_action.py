"""The question that an action asks before it is carried out."""

from functools import partial

from clue_client.actions.action import Reply
from clue_client.table.model import TableModel
from clue_client.table.rows import Row
from clue_client.ui.screen.widgets.dialogs import Confirm, if_yes
from clue_client.ui.screen.widgets.display import Display
from clue_client.ui.screen.widgets.spans import plain
from clue_protocol.phrases import msg


class ConfirmAction(Confirm):
    """Asks a reply's question, and closes by itself when the cause of it has gone."""

    def __init__(self, display: Display, model: TableModel, reply: Reply) -> None:
        assert reply.question
        answered = if_yes(partial(reply.carry_out, model))
        super().__init__(display, msg("Are you sure?"), [plain(reply.question)], answered)
        self._model, self._reply = model, reply
        if reply.further:
            rows = [*self.form.rows(), Row(reply.further.label, self._go_further)]
            self.form.rows = lambda: rows

    def still_applies(self) -> bool:
        return self._reply.still_applies()

    def _go_further(self) -> None:
        self.close()
        self._reply.carry_out_and_go_further(self._model)
