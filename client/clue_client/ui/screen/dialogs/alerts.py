"""The dialog that shows an alert until it is dismissed."""

from functools import partial

from clue_client.table.alerts import Alert
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.dialogs import ChoiceMenu, Reader
from clue_client.ui.screen.widgets.keys import Key
from clue_client.ui.screen.widgets.spans import BLANK, Line, plain
from clue_protocol.cards import full_name
from clue_protocol.phrases import msg

_ABOUT_KEYS = msg("The bright line says what to do now, and the last line gives its keys.")


class AlertDialog(Reader):
    """An alert's text, and its card if it has one."""

    widest_line = 46

    def __init__(self, ui: TableUI, alert: Alert) -> None:
        super().__init__(ui.display, alert.title, _lines(alert))
        self.alert, self._alerts = alert, ui.model.alerts
        self.on_close = partial(self._alerts.dismiss, alert)
        if alert.urgent:
            self.style = "bad"

    def still_applies(self) -> bool:
        return self.alert in self._alerts.due

    def draw(self, canvas: Canvas) -> None:
        canvas.on_click(self.close)
        if self.alert.card is None:
            super().draw(canvas)
            return
        text, columns = self.rows(canvas), self.widest(canvas, max(36, self.columns(canvas)))
        inside = self.box(canvas, self.title, columns, len(text) + 4)
        for y, line in enumerate(text):
            inside.centre(y, line)
        for y, face in enumerate(("", full_name(self.alert.card), ""), len(text) + 1):
            inside.centre(y, plain(f"{canvas.translate(face):^23}", "card"))

    def keys(self) -> list[Key]:
        seen = Key("enter escape space", msg("seen it"), self.close)
        return [seen, *self.scroll.keys(), *self.display.screen.shared_keys()]


class ChoiceDialog(ChoiceMenu):
    """An alert that has choices."""

    def __init__(self, ui: TableUI, alert: Alert) -> None:
        choices = [(choice.label, choice.take) for choice in alert.choices]
        super().__init__(ui.display, alert.title, choices, _lines(alert))
        self._alert, self._alerts = alert, ui.model.alerts
        self.on_close = partial(self._alerts.dismiss, alert)

    def still_applies(self) -> bool:
        return self._alert in self._alerts.pending


def show_alert(ui: TableUI, alert: Alert) -> None:
    """Queues a dialog for a new alert, or adds to the dialog of one that has grown."""
    if alert.choices:
        ui.display.open(ChoiceDialog(ui, alert))
        return
    for dialog in ui.display.dialogs:
        if isinstance(dialog, AlertDialog) and dialog.alert is alert:
            dialog.lines = _lines(alert)
            ui.display.start_grace(dialog)
            return
    dialog = AlertDialog(ui, alert)
    # A warning covers other news, but never takes the keyboard from someone who is typing.
    if alert.urgent and isinstance(ui.display.top, AlertDialog):
        dialog.automatic = True
        ui.display.open(dialog)
    else:
        ui.display.queue(dialog)


def show_postponed_alerts(ui: TableUI) -> None:
    """Queues a dialog for each alert that gave way to a question, and is due again."""
    shown = [dialog.alert for dialog in ui.display.dialogs if isinstance(dialog, AlertDialog)]
    for alert in ui.model.alerts.due:
        if not alert.choices and alert not in shown:
            ui.display.queue(AlertDialog(ui, alert))


def _lines(alert: Alert) -> list[Line]:
    paragraphs = [*alert.paragraphs, [_ABOUT_KEYS]] if alert.tip == "goal" else alert.paragraphs
    style, lines = "strong" if alert.urgent else "", list[Line]()
    for paragraph in paragraphs:
        lines += [BLANK, *(plain(text, style) for text in paragraph)]
    return lines[1:]
