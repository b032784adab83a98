"""Joining: the tables on this network as they are found, and a field for an invite."""

import asyncio
from collections.abc import Callable
from functools import partial

from clue_client.connection import discovery
from clue_client.connection.discovery import Found
from clue_client.launch.launcher import Launcher, WayToTable
from clue_client.table.rows import Row
from clue_client.text.tables import describe_found
from clue_client.ui.screen.widgets.banner import Banner
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.display import Display, Screen
from clue_client.ui.screen.widgets.field import Field
from clue_client.ui.screen.widgets.form import Form
from clue_client.ui.screen.widgets.keys import Act, Key
from clue_client.ui.screen.widgets.spans import BLANK, plain
from clue_protocol.invite import Invite, read_invite
from clue_protocol.phrases import msg, msg_in

_LOOKING_SECONDS = 2  # before an empty list is a reason for advice


class JoinScreen(Screen):
    """A field for an invite, above the tables on this network."""

    field: Field

    def __init__(
        self,
        display: Display,
        launcher: Launcher,
        take: Callable[[WayToTable], None],
        waiting: Callable[[], str | None],
        back: Act,
        watch: bool,
    ) -> None:
        super().__init__(display)
        self._launcher, self._take, self._back, self._watch = launcher, take, back, watch
        self._waiting = waiting
        self.field, self._form, self._tables = Field(), Form(self._rows), list[Found]()
        self._none_found: tuple[str, ...] = (msg("None yet."),)
        self.mouse = False  # so that a right click pastes, until there is a table to click

    async def run_while_shown(self) -> None:
        async with self._launcher.browsing(self._sighted):
            await asyncio.sleep(_LOOKING_SECONDS)
            self._none_found = discovery.NONE_FOUND
            self.display.redraw()
            await asyncio.Event().wait()  # until another screen is shown

    def _sighted(self, tables: list[Found]) -> None:
        """Lists the tables found, and keeps the same one chosen however the list moves."""
        ids = [found.listing.id for found in tables]
        chosen = self._tables[self._form.at].listing.id if self._tables else None
        self.mouse = bool(tables)
        self._tables, self._form.at = tables, ids.index(chosen) if chosen in ids else 0
        self.display.redraw()

    def _rows(self) -> list[Row]:
        return [
            Row(
                msg("{owner}'s table", owner=found.listing.host),
                partial(self._join_listed, found),
                _seats_taken(found),
                about=describe_found(found),
            )
            for found in self._tables
        ]

    def draw(self, canvas: Canvas) -> None:
        banner = self.display.flash or ("asking", self._waiting() or self._instruction())
        page = Banner(*banner).draw(canvas).middle(78, 21)
        page = page.heading(msg_in("heading", "Invite"), msg("paste or type it"))
        self.field.draw(page.row(0))
        page = page.below(2).heading(msg("Tables on this network"), msg("looking…"))
        if not self._tables:
            page.lines(page.wrapped((plain(tip, "dim") for tip in self._none_found), page.width, 2))
            return
        listed = min(len(self._tables), page.height - 4)
        self._form.draw(page.above(listed))
        page.below(listed).lines(
            page.wrapped([BLANK, plain(self._form.row.about, "dim")], page.width)
        )

    def _instruction(self) -> str:
        if self._tables and self._watch:
            return msg("Choose a table, or paste an invite to watch.")
        if self._tables:
            return msg("Choose a table, or paste an invite to join.")
        return msg("Paste an invite to watch.") if self._watch else msg("Paste an invite to join.")

    def keys(self) -> list[Key]:
        verb = msg_in("key", "watch") if self._watch else msg_in("key", "join")
        other = msg("play instead") if self._watch else msg("watch instead")
        return [
            Key("enter", verb, self._enter),
            Key("tab", other, partial(setattr, self, "_watch", not self._watch)),
            *(key for key in self._form.keys("") if self._tables),
            Key("escape", msg_in("key", "back"), self._back),
        ]

    def _enter(self) -> None:
        if self.field.text.strip():
            self._join(read_invite(self.field.text))
        elif choose := self._form.row.choose:
            choose()

    def _join(self, invite: Invite) -> None:
        self._knock(invite, partial(Launcher.join, invite=invite, watch=self._watch))

    def _join_listed(self, found: Found) -> None:
        self._knock(found.invites[0], partial(Launcher.join_listed, found=found, watch=self._watch))

    def _knock(self, at: Invite, way: WayToTable) -> None:
        if not self._waiting():
            self.display.tell(msg("Knocking at {address}…", address=at.address))
            self._take(way)


def _seats_taken(found: Found) -> str:
    taken, seats = found.listing.players, found.listing.seats
    if found.listing.phase == "lobby":
        return msg("{taken} of {seats} seats", taken=taken, seats=seats)
    return msg("{taken} of {seats} seats, already started", taken=taken, seats=seats)
