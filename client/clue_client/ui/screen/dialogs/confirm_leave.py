"""The dialog that asks before leaving."""

from functools import partial

from clue_client.actions.leaving import Decision, leaving
from clue_client.table.rows import Row
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.dialogs import Menu
from clue_client.ui.screen.widgets.keys import Key, yes_and_no
from clue_client.ui.screen.widgets.spans import plain
from clue_protocol.phrases import msg, msg_in


def ask_to_leave(ui: TableUI) -> None:
    if not isinstance(ui.display.top, ConfirmLeave):
        ui.display.open(ConfirmLeave(ui))


class ConfirmLeave(Menu):
    """Says what leaving will do, and offers the ways to leave."""

    def __init__(self, ui: TableUI) -> None:
        self._ui, self._leaving = ui, leaving(ui.model)
        choices = self._leaving.choices.items()
        rows = [Row(label, partial(self._decide, decision)) for decision, label in choices]
        super().__init__(ui.display, msg("Leave"), lambda: rows, [plain(self._leaving.question)])

    def keys(self) -> list[Key]:
        if self._leaving.effect in ("stops_the_table", "stops_the_page"):
            return super().keys()
        yes, no = yes_and_no(self.display.translate)
        leave = Key(f"{yes} c-c", msg_in("key", "leave"), partial(self._decide, "leave"))
        return [leave, Key(no, msg_in("key", "stay"), self.close), *super().keys()]

    def _decide(self, decision: Decision) -> None:
        if decision == "stay":
            self.close()
        else:
            self._ui.leave(keep_serving=decision == "keep_serving")
