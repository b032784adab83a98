"""What the lobby, the game and the end have in common."""

from clue_client.actions.catalogue import ACTIONS
from clue_client.table.effects import Picture
from clue_client.table.situation import situation, title
from clue_client.ui.screen.dialogs.help import help_dialog
from clue_client.ui.screen.dialogs.line_input import ChatInput, CommandInput
from clue_client.ui.screen.dialogs.table_menu import TableMenu
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.banner import Banner
from clue_client.ui.screen.widgets.display import Screen
from clue_client.ui.screen.widgets.keys import Key
from clue_protocol.phrases import joined, msg, msg_in


class TableScreen(Screen):
    """A screen at a table: it has a title, a banner, and keys for chat, the menu and leaving."""

    def __init__(self, ui: TableUI) -> None:
        super().__init__(ui.display)
        self.ui, self.model, self.view = ui, ui.model, ui.model.view

    @property
    def title(self) -> str:
        return title(self.model)

    @property
    def banner(self) -> Banner:
        return Banner(*self.display.flash) if self.display.flash else self.situation_banner()

    def picture(self) -> Picture:
        """Returns the picture of the effect that is playing, and redraws when it changes."""
        effects = self.model.effects
        picture, wait = effects.now(), effects.wait
        if wait is not None:
            self.display.terminal.redraw_within(wait)
        return picture

    def skip_effects(self) -> None:
        self.model.effects.skip()

    def situation_banner(self) -> Banner:
        """Returns a banner with the model's situation, and the key that ends a wait."""
        kind, text, more, remedy = situation(self.model)
        match remedy:
            case "resume":
                text = joined([text, msg("Press Enter to go on.")])
            case "back":
                text = joined([text, msg("Press b to take your seat back.")])
            case "standin":
                more = f"{self.display.translate(more).removesuffix('.')} (m)."
        return Banner(kind, text, more)

    def shared_keys(self) -> list[Key]:
        unread = self.model.chat.unread
        chat = joined([msg_in("key", "chat"), f"({unread})" if unread else ""])
        keys = [Key("c", chat, self._chat)] if ACTIONS["say"].is_offered(self.model) else []
        return [*keys, Key("? f1", msg_in("key", "help"), self._help)]

    def last_keys(self) -> list[Key]:
        """Returns the shared keys, and those that only the screen itself takes."""
        display, ui = self.display, self.ui
        *shared, help_key = self.shared_keys()
        return [
            *shared,
            Key("m", msg_in("key", "menu"), lambda: display.open(TableMenu(ui))),
            Key(":", msg_in("key", "command"), lambda: display.open(CommandInput(ui))),
            Key("q", msg_in("key", "leave"), display.interrupt),
            help_key,
        ]

    def _chat(self) -> None:
        self.display.open(ChatInput(self.ui))

    def _help(self) -> None:
        self.display.open(help_dialog(self.display, self.view))
