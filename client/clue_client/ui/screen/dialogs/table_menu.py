"""The menu of all that can be done at a table beside playing, and the invite."""

from functools import partial

from clue_client.actions.offers import Offer, menu_offers, offers_by_person
from clue_client.actions.ways_in import page_for_seat
from clue_client.invitations.invitation import invitation_lines, message_to_paste
from clue_client.table.lobby import settings_rows
from clue_client.table.rows import Row
from clue_client.text.names import short_names
from clue_client.text.story import describe_options
from clue_client.ui.screen.dialogs.browser import (
    offer_seat_to_a_phone,
    show_browser_link,
    with_link_in_bold,
)
from clue_client.ui.screen.dialogs.line_input import AnswerInput
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.dialogs import Menu, Reader
from clue_client.ui.screen.widgets.keys import Key
from clue_client.ui.screen.widgets.spans import Line, plain
from clue_protocol.phrases import joined, msg, msg_in


class TableMenu(Menu):
    """The table's settings, and the actions on offer."""

    columns = 52

    def __init__(self, ui: TableUI) -> None:
        super().__init__(ui.display, msg("Menu"), self._rows)
        self._ui = ui

    def _rows(self) -> list[Row]:
        model = self._ui.model
        return settings_rows(model) + [
            Row(
                offer.label,
                partial(self._take, offer),
                joined([":", offer.action.word_to_type], ""),
            )
            for offer in menu_offers(model)
        ]

    def _take(self, offer: Offer) -> None:
        match offer.word:
            case "who":
                self.display.open(PeopleMenu(self._ui, self))
            case "invite":
                self.display.open(InviteDialog(self._ui))
            case "browser":
                show_browser_link(self._ui)
            case "transfer" if page := page_for_seat(self._ui.model):
                self.close()
                offer_seat_to_a_phone(self._ui, page)
            case _ if offer.action.asks_for:
                self.close()
                self.display.open(AnswerInput(self._ui, offer.action))
            case _:
                self.close()
                self._ui.take(offer)


class PeopleMenu(Menu):
    """Everyone at the table. Choosing a person lists what can be done about them."""

    columns = 60

    def __init__(self, ui: TableUI, opened_from: Menu) -> None:
        assert ui.model.view.lobby
        options = plain(
            msg("Options: {options}.", options=describe_options(ui.model.view.lobby.options)), "dim"
        )
        super().__init__(ui.display, msg("Who is here"), self._rows, [options])
        self._ui, self._opened_from = ui, opened_from

    def _rows(self) -> list[Row]:
        people = offers_by_person(self._ui.model)
        labels = short_names([person.shown_as for person in people.values()], 20)
        return [
            Row(label, partial(self._choose, name), person.about)
            for label, (name, person) in zip(labels, people.items(), strict=True)
        ]

    def _choose(self, name: str) -> None:
        def rows() -> list[Row]:
            person = offers_by_person(self._ui.model).get(name)
            offers = person.offers if person else []
            # "Back" is first, for an Enter too many, and because the rest can come and go.
            return [Row(msg("Back"), back), *(Row(it.label, partial(take, it)) for it in offers)]

        def back() -> None:
            menu.close()

        def take(offer: Offer) -> None:
            for dialog in (menu, self, self._opened_from):
                dialog.close()
            self._ui.take(offer)

        if person := offers_by_person(self._ui.model).get(name):
            menu = Menu(self.display, person.shown_as, rows)
            self.display.open(menu)


def invitation(ui: TableUI) -> list[Line]:
    return [with_link_in_bold(line, "dim") for line in invitation_lines(ui.model.joined)]


def copy_invite(ui: TableUI) -> None:
    """Copies a message for friends, or the bare invite if only this computer can use it."""
    ways = ui.model.joined
    if ways.invites[0].reach == "computer" and not (ways.internet and ways.internet.invites):
        ui.copy(str(ways.invites[0]), msg("The invite is copied."))
    else:
        message = "\n".join(map(ui.display.translate, message_to_paste(ways)))
        ui.copy(message, msg("The message for your friends is copied."))


class InviteDialog(Reader):
    """The table's invites, to read out, select or copy."""

    mouse = False

    def __init__(self, ui: TableUI) -> None:
        super().__init__(ui.display, msg_in("heading", "Invite"), invitation(ui))
        self._ui = ui

    def draw(self, canvas: Canvas) -> None:
        self.lines = invitation(self._ui)  # a tunnel may move while this is open
        super().draw(canvas)

    def keys(self) -> list[Key]:
        return [Key("i", msg_in("key", "copy"), partial(copy_invite, self._ui)), *super().keys()]
