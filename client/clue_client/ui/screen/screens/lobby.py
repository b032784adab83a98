"""The lobby: who is here, how the table is set, and how others can join."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from clue_client.actions import turn_alerts
from clue_client.actions.catalogue import ACTIONS
from clue_client.invitations.invitation import invitation_lines, is_link
from clue_client.practice.lesson import is_new
from clue_client.table.lobby import LobbyForm
from clue_client.table.permissions import may_send
from clue_client.text.names import name_in_lobby, short_names
from clue_client.text.people import watchers, watching
from clue_client.ui.screen.dialogs.browser import show_browser_link, with_link_in_bold
from clue_client.ui.screen.dialogs.line_input import AnswerInput
from clue_client.ui.screen.dialogs.table_menu import InviteDialog, copy_invite
from clue_client.ui.screen.panes.side import badge
from clue_client.ui.screen.screens.table_screen import TableScreen
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.banner import Banner
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.dialogs import RowPage
from clue_client.ui.screen.widgets.display import Dialog
from clue_client.ui.screen.widgets.form import Form
from clue_client.ui.screen.widgets.keys import Key
from clue_client.ui.screen.widgets.spans import Line, length, plain
from clue_protocol.phrases import msg, msg_in
from clue_protocol.wire.intents import AddBot, Intent, Remove, Start

_FORM, _WIDEST_FORM = 36, 40
_NARROWEST_SEATS = 22
_ABOUT_KEYS = {
    "start": msg("When everyone is here, press Enter to deal."),
    "bot": msg("Enter seats a bot, and x sends the last one away."),
    "character": msg("Pick a character with ← and →."),
}


class LobbyScreen(TableScreen):
    """Draws the seats, the form, the invite and the chat, before the deal."""

    def __init__(self, ui: TableUI) -> None:
        super().__init__(ui)
        self._lobby_form = LobbyForm(ui.model)
        self._columns = _FORM  # it grows to hold a long row, and never shrinks back
        self._form = Form(
            self._lobby_form.rows, open_page=lambda row: ui.display.open(RowPage(ui.display, row))
        )

    def situation_banner(self) -> Banner:
        """Returns a banner that, while the lobby waits, explains the row under the cursor."""
        banner, row = super().situation_banner(), self._form.row
        is_dealing = self._lobby_form.lobby.phase == "dealing"
        if self.model.outage or self.model.has_new_rules or is_dealing:
            return banner
        if isinstance(self.display.top, Dialog):  # it has the keys that the row would speak of
            return Banner("telling", msg("The game has not started."))
        about = _ABOUT_KEYS.get(row.name, row.about)
        if row.name == "start" and self._lobby_form.lobby.options.is_slow:
            about = msg("When everyone has taken a seat, press Enter to deal.")
        if may_send(self.model, Start) or self._form.at:
            return Banner("asking", about)
        if turn_alerts.is_missing(self.model):
            about = msg("Press t to be told on your phone when it is your move.")
        elif is_new(self.model.notepad.settings):
            about = msg("New to Clue? Press l to learn while you wait.")
        return banner._replace(more=about)

    def shows_chat(self, canvas: Canvas) -> bool:
        return True

    def draw(self, canvas: Canvas) -> None:
        page = self.banner.draw(canvas).middle(100)
        gap = 1 if page.height > 26 else 0
        rest = page.below(self._draw_seats_and_form(page) + gap)
        if invites := invitation_lines(self.model.joined):
            rows = _invitation_rows(page, invites, max(2, rest.height - 4))
            rest.heading(
                msg_in("heading", "Invite"), msg("i copies it, to paste to friends")
            ).lines(rows)
            rest.above(len(rows) + 1).on_click(self._open_invite)
            rest = rest.below(len(rows) + 1 + gap)
        self.ui.chat_pane.draw(rest)
        self.model.chat.mark_read()

    def _draw_seats_and_form(self, page: Canvas) -> int:
        """Draws the form beside the seats, or under them if it must. Returns the rows taken."""
        form, form_height = self._lobby_form, len(self._form.rows()) + 1
        self._columns = min(max(self._columns, self._form.columns(page)), _WIDEST_FORM)
        split = page.width - self._columns
        is_beside = split - 2 >= _NARROWEST_SEATS
        for_seats = page.part(0, 0, split - 2) if is_beside else page.above(page.height // 2)
        seats = [*_seats(for_seats, form, self.model.name)]
        seats_height = min(for_seats.height, len(seats) + 1)
        style = "bad" if form.lobby.rigged else "dim"
        for_seats.heading(msg("At the table"), form.flags, style).lines(seats)
        left, top = (split, 0) if is_beside else (0, seats_height)
        self._form.draw(page.part(left, top, height=form_height).heading(msg("The game")))
        return max(seats_height, top + form_height)

    def _open_invite(self) -> None:
        """Shows the invite in a box that frees the mouse, so that it can be selected."""
        self.display.open(InviteDialog(self.ui))

    def keys(self) -> list[Key]:
        form = self._lobby_form
        if form.lobby.phase == "dealing":
            return self.last_keys()
        keys = self._form.keys()
        if (notify := ACTIONS["notify"]).is_offered(self.model):
            keys.append(Key(*notify.key, lambda: self.display.open(AnswerInput(self.ui, notify))))
        if (learn := ACTIONS["learn"]).is_offered(self.model):
            keys.append(Key(*learn.key, partial(self.ui.run_command, learn.word)))
        if self.model.joined.invites:
            keys.append(Key("i", msg("copy invite"), partial(copy_invite, self.ui)))
        if (internet := self.model.joined.internet) and not internet.tunnel.is_running:
            keys.append(
                Key("o", msg_in("key", "elsewhere"), partial(self.ui.run_command, "elsewhere"))
            )
        if self.model.joined.browser:
            keys.append(Key("p", msg_in("key", "phones"), partial(show_browser_link, self.ui)))
        owners_keys: dict[type[Intent], Key] = {
            AddBot: Key("b", msg_in("key", "bot"), form.add_bot),
            Start: Key("s", "", form.start),
            Remove: Key("x", "", form.remove_last_bot),
        }
        keys += [key for kind, key in owners_keys.items() if may_send(self.model, kind)]
        return [*keys, *self.ui.chat_pane.scroll.page_keys(), *self.last_keys()]


def _invitation_rows(canvas: Canvas, lines: list[str], most: int) -> list[Line]:
    """Returns the first rows of an invitation, without a heading whose link has no room."""
    rows: list[Line] = []
    for line, following in pairwise([*lines, ""]):
        wrapped = canvas.wrapped([with_link_in_bold(line, "dim")], canvas.width)
        if is_link(following) and len(rows) + len(wrapped) >= most:
            break
        rows += wrapped
    return rows[:most]


def _seats(canvas: Canvas, form: LobbyForm, you: str) -> Iterator[Line]:
    """Yields the rows of the seats and the watchers. A long row goes on below its name."""
    lobby = form.lobby
    seated = [person.name for chair in lobby.seats for person in chair.members]
    shortened = short_names([name_in_lobby(lobby, name) for name in seated], 16)
    shown_as = dict(zip(seated, map(canvas.translate, shortened), strict=True))
    for number, chair in enumerate(lobby.seats, 1):
        team = canvas.translate(msg("Team {number}", number=number))
        lead: Line = (
            ("heading", f"{team if lobby.options.teams else number} "),
            badge(canvas, chair.character),
        )
        if not chair.members:
            yield (*lead, ("", " "), ("dim", msg("nobody yet")))
        for person in chair.members:
            name = ("strong" if person.name == you else "", f" {shown_as[person.name]} ")
            row = (*lead, name, ("dim", form.describe(person)))
            yield from canvas.wrapped([row], canvas.width, length(lead) + 1)
            lead = (("", " " * length(lead)),)
    if watchers(lobby):
        yield from canvas.wrapped([plain(watching(lobby), "dim")], canvas.width)
