"""A browser's way to a table: its name, the launcher's questions, and coming back by itself."""

import asyncio
import hmac
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field, replace

from clue_client.connection.dial import Unreachable, extra_headers
from clue_client.connection.handshake import look_at
from clue_client.connection.table import create_table
from clue_client.connection.take_over import stop_asking
from clue_client.invitations.browser_link import page_link
from clue_client.launch.asker import Cancelled
from clue_client.launch.join_questions import wants_a_new_table
from clue_client.launch.launcher import Launcher
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.profile import Profile
from clue_client.table.joined import JoinedTable
from clue_client.table.slow import keeps_place
from clue_client.text.known_tables import how_it_stands, welcome
from clue_client.ui.web.access import AccessControl, headers_for_referee
from clue_client.ui.web.asker import FormField, PageAsker
from clue_client.ui.web.at_table import play_at
from clue_client.ui.web.known_tables import HasTable, TableLinks, tables_to_return_to
from clue_client.ui.web.profiles import has_been_at, is_stored, seat_to_return_to
from clue_client.ui.web.rendering import Drawing, part
from clue_client.ui.web.table_state import PageOrigin
from clue_client.ui.web.visitor import Visitor, entry_screen, notice
from clue_protocol.errors import ClueError, Refusal
from clue_protocol.invite import Invite, read_invite
from clue_protocol.phrases import joined, msg
from clue_protocol.text import clean_name
from clue_protocol.wire.messages import TableSummary

_RETRY_SECONDS = 2
_LOOK_SECONDS = 5  # the longest that the form waits to say whose table it is
_NO_ANSWER = msg("The table does not answer. Its host may have closed it.")
TRYING_AGAIN = joined([_NO_ANSWER, msg("Trying again…")])
_LINK_IS_SPENT = msg("This link has been used or is too old, so it cannot move a seat.")
CANNOT_SAVE = msg("The computer that serves this page cannot read or save your seat.")


def code_form(problem: str = "", tables: TableLinks | None = None) -> Drawing:
    """Draws the screen that asks for a table's code, under links to the tables given."""
    return entry_screen(part("code", problem=problem, tables=tables))


def name_address_to_referee(origin: PageOrigin, address: str) -> None:
    """Makes a referee in this process count this task's browser by its own address."""
    if origin.is_host:
        extra_headers.set(headers_for_referee(address))


@dataclass
class EntryFlow:
    """Takes one browser to a table. `invite` is for this process's own use, and is never shown."""

    visitor: Visitor
    profile: Profile
    invite: Invite
    address: str
    access: AccessControl
    origin: PageOrigin
    password: str | None = field(default=None, repr=False)
    seated: Callable[[str], None] | None = None  # told the name that it joins under
    opens_tables: bool = False  # whether this page's front page does

    async def join(self, moved_here: str | None = None) -> None:
        """Plays at the table, and after leaving offers it again. It never returns.

        `moved_here` is the name of a seat that has just been moved to this browser.
        """
        name_address_to_referee(self.origin, self.address)
        if moved_here:
            with self._showing_problems():
                await self._play(moved_here, watch=False)
        await self._return_to_seat()
        name = self._remembered_name()
        while True:
            table = await self._look()
            values = await self._asker().form(
                welcome(table),
                [FormField("name", msg("Your name"), name)],
                self._ways_in(table),
                about=how_it_stands(table) if table else "",
            )
            name = values.get("name", "")
            if values.get("choice") == "again":
                continue
            with self._showing_problems():
                await self._play(self._checked(name), watch=values.get("choice") == "watch")

    async def open_table(self, has_table: HasTable) -> None:
        """Shows the front page. Opens a table as its owner, and sends the browser to its link."""
        name_address_to_referee(self.origin, self.address)
        fields = [FormField("name", msg("Your name"), self._remembered_name())]
        if self.password:
            fields.append(FormField("password", msg("This server's password"), secret=True))
        while True:
            tables = await tables_to_return_to(
                self.profile, has_table, self.invite, self.visitor.zone
            )
            choices = {"open": msg("Open a table")}
            values = await self._asker().form(
                msg("Host a game"), fields, choices, offers_code=True, tables=tables
            )
            with self._showing_problems():
                self._check_password(values.get("password", ""))
                name = self._checked(values.get("name", ""))
                self.access.count_table(self.address)
                opening = create_table(
                    self.profile, self.invite, name, password=self.password, share=False
                )
                async with opening as table:
                    self.profile.settings.remember(name=table.name)
                self.visitor.go(page_link("", read_invite(table.invite).code))

    async def ask_for_password(self) -> None:
        """Returns once the server's password has been given, or at once if it has none."""
        fields = [FormField("password", msg("This server's password"), secret=True)]
        while self.password:
            values = await self._asker().form(msg("Notes"), fields, {"done": msg("Go on")})
            with self._showing_problems():
                self._check_password(values.get("password", ""))
                return

    async def take_seat(self, seat_code: str, moved: Callable[[str], Awaitable[None]]) -> None:
        """Moves a seat to this browser, tells `moved` its name, and goes to the table's link.

        It first waits for a tap, so that a chat app's preview of the link does not spend the code.
        """
        name_address_to_referee(self.origin, self.address)
        while True:
            await self._asker().form(
                msg("Move your seat to this device?"), [], {"take": msg("Move it here")}
            )
            with self._showing_problems():
                if name := await self._spend(seat_code):
                    await moved(name)
                elif not seat_to_return_to(self.profile, self.invite):
                    await self._asker().form(_LINK_IS_SPENT, [], {"table": msg("Go to the table")})
                self.visitor.go(page_link("", self.invite.code))

    async def _spend(self, seat_code: str) -> str | None:
        """Takes a code's seat and returns its name, or None if the code no longer works."""
        self._count_guess()
        self._count_if_new()
        name = self._remembered_name() or "Player"  # the seat brings its own
        try:
            async with self._joined(replace(self.invite, seat_code=seat_code), name) as at_table:
                self.profile.settings.remember(name=at_table.table.name)
        except Refusal as refusal:
            if refusal.code != "wrong_code":
                raise
            return None
        return at_table.table.name

    async def _look(self) -> TableSummary | None:
        """Asks the referee how the table stands. If it does not say, joining will tell why."""
        with suppress(ClueError, TimeoutError):
            async with asyncio.timeout(_LOOK_SECONDS):
                return await look_at(self.invite)
        return None

    def _ways_in(self, table: TableSummary | None) -> dict[str, str]:
        """Returns the form's buttons, which promise no more than the table can grant."""
        if table and table.locked and not has_been_at(self.profile, self.invite):
            return {"again": msg("Try again"), "play": msg("I opened this table")}
        has_begun = table and table.phase != "lobby"
        play = msg("Ask for a seat") if has_begun else msg("Take a seat")
        return {"play": play, "watch": msg("Just watch")}

    async def _return_to_seat(self) -> None:
        with self._showing_problems():
            while seat := seat_to_return_to(self.profile, self.invite):
                watch = bool(seat.joined and seat.joined.watching and not seat.is_asking_for_a_seat)
                try:
                    await self._play(seat.name, watch=watch)
                    return
                except Unreachable:
                    self.visitor.show(lambda _: notice(TRYING_AGAIN))
                    await asyncio.sleep(_RETRY_SECONDS)

    async def _play(self, name: str, *, watch: bool) -> None:
        """Plays until the person leaves. At a slow table, they are offered their seat again."""
        while True:
            async with self._joined(self.invite, name, watch=watch) as at_table:
                await play_at(self.visitor, at_table, self.profile, self.origin)
            name = at_table.table.name
            if not keeps_place(at_table.table.view.lobby, name):
                return
            choices = {"back": msg("Back to the table")}
            if self.opens_tables:
                choices["tables"] = msg("Your tables")
            kept = msg("Your seat is kept. You can close this page.")
            while (await self._asker().form(kept, [], choices)).get("choice") == "tables":
                self.visitor.go("/")

    @asynccontextmanager
    async def _joined(
        self, invite: Invite, name: str, *, watch: bool = False
    ) -> AsyncIterator[JoinedTable]:
        # A share that was drawn on the referee's own computer would prove nothing.
        gives_share, asker = not self.origin.is_host, self._asker()
        launch = LaunchSettings(
            self.profile, name=name, interactive=True, may_sleep=True, gives_share=gives_share
        )
        async with Launcher(launch) as launcher:
            try:
                async with asker.stoppable():
                    at_table = await launcher.join(asker, invite, watch)
            except TimeoutError:
                await stop_asking(self.profile, invite)
                raise Cancelled from None
            except Refusal as refusal:
                if refusal.code != "nobody_to_ask" or not self.opens_tables:
                    raise
                if await wants_a_new_table(asker, refusal):
                    self.visitor.go("/")
                raise Cancelled from None
            if self.seated:
                self.seated(at_table.table.name)
            yield at_table

    def _asker(self) -> PageAsker:
        return PageAsker(self.visitor, self._count_guess)

    def _count_guess(self) -> None:
        if not self.origin.is_host:
            self.access.count_seat_code(self.address)

    def _count_if_new(self) -> None:
        if not is_stored(self.profile):
            self.access.count_newcomer(self.address)

    def _remembered_name(self) -> str:
        try:
            return (self.profile.settings.name or "") if is_stored(self.profile) else ""
        except (ClueError, OSError):
            return ""  # joining will say what is wrong

    def _checked(self, name: str) -> str:
        """Cleans a name, and counts a new player, before anything is written to disk."""
        name = clean_name(name, self.access.limits.name_length)
        self._count_if_new()
        return name

    def _check_password(self, typed: str) -> None:
        """Refuses a wrong password before the referee does, so that nothing is written to disk."""
        if self.password:
            self.access.check_guesses(self.address)
            if not hmac.compare_digest(typed.encode(), self.password.encode()):
                self.access.guessed_wrong(self.address)
                raise Refusal("wrong_password", msg("That is not this server's password."))

    @contextmanager
    def _showing_problems(self) -> Iterator[None]:
        """Puts an error on the page, without this computer's paths and addresses."""
        try:
            yield
        except Cancelled:
            pass
        except Unreachable:
            self.visitor.problem = _NO_ANSWER
        except (ClueError, OSError) as error:
            names_a_path = isinstance(error, OSError) or str(self.profile.path) in str(error)
            self.visitor.problem = CANNOT_SAVE if names_a_path else str(error)
