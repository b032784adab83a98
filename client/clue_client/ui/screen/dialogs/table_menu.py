"""The menu of all that can be done at a table beside playing, and the invite."""

from functools import partial

from clue_client.actions.menu import MenuCommand, menu_commands
from clue_client.invitations.invitation import invitation_lines, message_to_paste
from clue_client.table.lobby import settings_rows
from clue_client.table.rows import Row
from clue_client.ui.screen.dialogs.browser import show_browser_link
from clue_client.ui.screen.dialogs.line_input import CommandInput
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.dialogs import Menu, Reader
from clue_client.ui.screen.widgets.keys import Key
from clue_client.ui.screen.widgets.spans import Line, plain


class TableMenu(Menu):
    """The table's settings, and the commands on offer."""

    columns = 48

    def __init__(self, ui: TableUI) -> None:
        super().__init__(ui.display, "Menu", self._rows)
        self._ui = ui

    def _rows(self) -> list[Row]:
        model = self._ui.model
        rows = settings_rows(model)
        if model.joined.invites:
            rows.append(Row("Show the invite", lambda: self.display.open(InviteDialog(self._ui))))
        if model.joined.browser:
            rows.append(Row("Let phones in: show a QR code", partial(show_browser_link, self._ui)))
        for command in menu_commands(model):
            rows.append(Row(command.label, partial(self._run, command), f":{command.word}"))
        return rows

    def _run(self, command: MenuCommand) -> None:
        self.close()
        if command.takes_arguments:
            self.display.open(CommandInput(self._ui, f"{command.word} "))
        else:
            self._ui.run_command(command.word)


def invitation(ui: TableUI) -> list[Line]:
    lines = invitation_lines(ui.model.joined)
    return [plain(text.strip(), "strong" if text.startswith(" ") else "dim") for text in lines]


def copy_invite(ui: TableUI) -> None:
    """As a message for friends, unless it cannot leave this computer."""
    joined = ui.model.joined
    if joined.invites[0].reach == "computer" and not (joined.internet and joined.internet.invites):
        ui.copy("invite", str(joined.invites[0]))
    else:
        ui.copy("message for your friends", "\n".join(message_to_paste(joined)))


class InviteDialog(Reader):
    """The table's invites, to read out, select or copy."""

    mouse = False

    def __init__(self, ui: TableUI) -> None:
        super().__init__(ui.display, "Invite", invitation(ui))
        self._ui = ui

    def draw(self, canvas: Canvas) -> None:
        self.lines = invitation(self._ui)  # a tunnel may move while this is open
        super().draw(canvas)

    def keys(self) -> list[Key]:
        return [Key("i", "copy", partial(copy_invite, self._ui)), *super().keys()]
