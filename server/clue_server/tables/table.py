"""One table's queue. Whatever happens is decided, then stored, and only then told."""

import asyncio
import math
import secrets
import time
from dataclasses import dataclass

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.match import Match
from clue_protocol.text import clean_name, counted, name_key
from clue_protocol.wire.codec import error_for, pack
from clue_protocol.wire.intents import Allow, AskToJoin, HandOver, Hello, Intent, Leave
from clue_protocol.wire.messages import Ack, CaughtUp, Seated
from clue_server.context import ServerContext
from clue_server.log import log, log_bug
from clue_server.referee import (
    chat,
    compatibility,
    lobby,
    membership,
    requests,
    restored,
    seat_moves,
    seconding,
)
from clue_server.referee.change import Change
from clue_server.referee.referee import Referee, RefereeSettings
from clue_server.referee.state import Guest, State
from clue_server.store import sqlite
from clue_server.store.group_commit import Write
from clue_server.store.sqlite import DamagedTable, StoredTable
from clue_server.tables.automatic_moves import AutomaticMoves, Decide
from clue_server.tables.broadcast import Broadcast, Recipient
from clue_server.tables.door import NOT_LISTED, Door, Stranger
from clue_server.tables.timers import Timers

_BUG_AFTER_SAVING = Refusal(
    "internal",
    "The server met a bug just after it saved the last thing done here. That stands, and nothing "
    "is lost: reconnecting brings you up to date. Tell its host.",
)


@dataclass
class _Returning:
    """A connection that has asked for a seat, and what it was last told that it waits for."""

    recipient: Recipient
    told: str = ""


class ServerTable:
    """One running table, which takes intents and timers one at a time."""

    def __init__(self, code: str, context: ServerContext, stored: StoredTable) -> None:
        self.code, self._context = code, context
        settings = RefereeSettings(
            context.key, context.limits, context.allow_rigged, context.announce is not None
        )
        state = stored.state.without_requests("return")  # each lasts as long as its connection
        self.referee = Referee(code, settings, state, stored.entries, stored.lines)
        self._receipts = stored.receipts
        self._previous: Match | None = None  # replayed when someone first asks for it
        self._broadcast = Broadcast(
            self.referee, lambda: self._timers.age(self._automatic_moves.clock)
        )
        self._here = self._broadcast.here
        self._automatic_moves = AutomaticMoves(
            context, self.referee, self._here, self._submit, self._broadcast.warn
        )
        self._timers = Timers(self._broadcast.warn)
        self.needs_reloading = False  # a bug may have left it behind what is stored
        # Those who sat here before the server started may still be finding their way back.
        waits = context.limits.return_seconds if stored.state.guests else 0
        self._all_back_by = context.started + waits
        self._asking: dict[int, _Returning] = {}  # by the request's number
        self.listing_id = secrets.token_hex(8).upper()  # random, so it tells nothing of the code
        self._door = Door(code, context.limits)
        self._backup = stored.backup
        # After a restore, these players may have heard more of the game than the backup holds.
        self._awaited = {p.id for p in state.players if not (p.bot or p.quit or p.stand_in)}
        self._queue = asyncio.Lock()  # first come, first served

    @property
    def connected(self) -> list[Guest]:
        return [guest for guest in self.referee.state.guests if guest.id in self._here]

    async def join(self, hello: Hello, recipient: Recipient, opener: str | None = None) -> int:
        """Seat a connection, and return its guest's id. With `opener`, the table is new."""
        async with self._queue:
            if self.needs_reloading:
                raise Refusal("storage", "This table is being read from disk again. Try again.")
            if hello.seat_code:
                hello = await self._move_seat(hello)
            await self._void_if_behind(hello)
            before = self.referee.state
            state = membership.join(before, hello, self._here, self._context.limits)
            if self._backup:
                state = restored.void_later_games(state, self._backup, hello)
            here = {*self._here, state.named(hello.name).id}
            state = self.referee.review_requests(Change(state), here).state
            previous = await self._previous_game(hello.attempt)
            if state != before:
                opening = [sqlite.table_row(self.code, opener)] if opener else []
                await self._context.store.commit(
                    [*opening, *self._writes(Change(state), None, None)]
                )
                self.referee.apply(Change(state))
            guest = self.referee.state.named(hello.name)
            if older := self._here.get(guest.id):
                older.dismiss(Refusal("replaced", "You joined from another window, so play there."))
            self._here[guest.id] = recipient
            self._awaited.discard(guest.id)
            try:
                self._broadcast.tell_lobby(but=guest.id)
                invite = str(self._context.best_invite.to(self.code))
                last_n, key = self._receipts.get(guest.id, 0), self._context.key.public
                marks = guest.offer.marks if hello.seat_code and guest.offer else None
                seated = Seated(invite, guest.name, last_n, state.attempts, key, marks)
                missed = self._broadcast.missed(guest, hello, before, previous)
                missed += map(error_for, set(self._timers.failures.values()))
                recipient.tell([pack(message) for message in (seated, *missed, CaughtUp())])
                self._settle()
            except Exception:
                del self._here[guest.id]  # or they would seem to be here for ever
                raise
            return guest.id

    @property
    def _is_as_backed_up(self) -> bool:
        return bool(
            self._backup and self._backup.is_current(self.referee.state, self.referee.match)
        )

    async def _void_if_behind(self, hello: Hello) -> None:
        """Voids a restored game, if this is a player who has heard more of it than it holds.

        A watcher cannot void a game. One who has heard more waits for the players to settle it.
        """
        if not self._is_as_backed_up:
            return
        state = self.referee.state
        guest = membership.returning(state, hello)
        seat = guest.seat if guest else None
        if not restored.has_heard_more(state, self.referee.match, seat, hello):
            return
        if guest and not guest.watching:
            await self._carry_out(Change(restored.void_game(state, self._here)), None, None)
            log.info("table %s: voided a game after a restore", self.referee.table_id[:8])
        elif self._awaited and (guest or hello.watch):
            raise Refusal(
                "limit",
                "This table was restored from a backup, and waits for its players. Try later.",
            )

    async def _stop_awaiting_players(self) -> None:
        await asyncio.sleep(self._context.limits.return_seconds)
        async with self._queue:
            self._awaited.clear()
            self._settle()

    async def _previous_game(self, attempt: int) -> Match | None:
        deal = self.referee.state.previous
        if deal is None or deal.terms.attempt != attempt:
            return None
        if self._previous is None or self._previous.terms != deal.terms:
            match = deal.match(self._context.key)
            try:
                for entry in await self._context.store.previous_moves(self.code):
                    match.enter(entry)
            except (DamagedTable, Refusal):
                log.warning("table %s: its previous game cannot be read", self.referee.table_id[:8])
            self._previous = match
        return self._previous if self._previous.over else None

    async def _move_seat(self, hello: Hello) -> Hello:
        """Spends a seat code. Returns the hello of a player who comes back to their own seat."""
        guest = seat_moves.moved_already(self.referee.state, hello)
        if guest is None:
            state, guest = seat_moves.spend_code(self.referee.state, hello)
            await self._carry_out(self.referee.record_move(state, guest), None, None)
            if older := self._here.pop(guest.id, None):
                older.dismiss(seat_moves.moved_away(guest.name))
        return replace(hello, name=guest.name)

    async def ask_to_return(self, hello: Hello, recipient: Recipient) -> int:
        """Puts a request before the owner, and returns its number.

        The connection is told nothing of the table, and is closed when the request ends.
        """
        async with self._queue:
            state = self.referee.state
            guest = state.named(hello.name)
            state = seat_moves.ask_to_return(state, guest, hello, self._here, self.referee.out)
            await self._carry_out(Change(state), None, None)
            number = state.requests[-1].number
            self._asking[number] = _Returning(recipient)
            self._tell_those_returning()
            return number

    def _tell_those_returning(self) -> None:
        """Tells each connection what it waits for if that is news, or closes it if that is over."""
        state = self.referee.state
        standing = {request.number: request for request in state.requests}
        for number, returning in list(self._asking.items()):
            if number not in standing:
                self._asking.pop(number).recipient.dismiss(None)
                continue
            wait = seconding.describe_wait(state, standing[number], self.referee.out)
            if wait != returning.told:
                returning.told = wait
                asked = Refusal("owner_asked", wait)
                returning.recipient.tell([pack(error_for(asked, {"type": "hello"}))])

    async def stop_asking(self, number: int, recipient: Recipient) -> None:
        """The connection that asked to return has closed, so nobody can be let in by it."""
        async with self._queue:
            if number in self._asking and self._asking[number].recipient is recipient:
                del self._asking[number]
                # Not stored, so that a full disk cannot keep it open: loading drops it anyway.
                self.referee.apply(Change(requests.take(self.referee.state, number)[0]))
                self._broadcast.tell_lobby()

    async def ask_to_join(self, asking: AskToJoin, recipient: Recipient, address: str) -> None:
        """Puts a request to join before the owner, unless the stranger has the code already."""
        async with self._queue:
            state = self.referee.state
            if not (self._here and state.is_listed):
                raise NOT_LISTED
            if any(secrets.compare_digest(code, self.code) for code in asking.known_codes):
                self._door.admit(recipient)
                return
            name = clean_name(asking.name, self._context.limits.name_length)
            stranger = Stranger(address, name_key(name))
            self._door.check(stranger)
            state = requests.ask_to_join(state, name)
            self._door.add(state.requests[-1].number, stranger, recipient)
            self.referee.apply(Change(state))
            self._broadcast.tell_lobby()

    async def stop_asking_to_join(self, recipient: Recipient) -> None:
        """Withdraws the request of a connection that has closed, if it still stands."""
        async with self._queue:
            if number := self._door.forget(recipient):
                self.referee.apply(Change(requests.take(self.referee.state, number)[0]))
                self._broadcast.tell_lobby()

    async def reopen(self, host: str, token: str) -> bool:
        """Whether the host's seat had gone to another device, and has now come back."""
        async with self._queue:
            state = lobby.reopen(self.referee.state, host)
            guest, change = state.find(host), Change(state)
            moved = guest and seat_moves.take_back(state, guest, token)
            if guest and moved:
                change = self.referee.record_move(moved, guest)
            await self._carry_out(change, None, None)
            if guest and moved and (older := self._here.pop(guest.id, None)):
                older.dismiss(seat_moves.moved_away(guest.name))
            return moved is not None

    async def depart(self, guest: int, recipient: Recipient) -> None:
        """A connection has closed. Its guest is away, and keeps their place."""
        async with self._queue:
            if self._here.get(guest) is recipient:
                del self._here[guest]
                self._broadcast.tell_lobby()
                self._settle()

    async def handle(self, guest: int, recipient: Recipient, intent: Intent) -> bool:
        """Returns whether it did anything: a repeat is only acknowledged. Raises `Refusal`."""
        async with self._queue:
            if self._here.get(guest) is not recipient:
                return False
            if intent.n is not None and intent.n <= self._receipts.get(guest, -1):
                recipient.tell([pack(Ack(intent.n))])
                return False
            change = self.referee.decide(self.referee.guests[guest], intent, self._here)
            if isinstance(intent, HandOver | Allow):
                self._check_time_to_return(intent)
            await self._carry_out(change, guest, intent.n, leaving=isinstance(intent, Leave))
            return True

    def _check_time_to_return(self, intent: HandOver | Allow) -> None:
        """Refuses a yes to giving away a person's seat in a game, just after a restart."""
        state = self.referee.state
        if isinstance(intent, HandOver):
            holder = state.named(intent.name)
        elif (request := requests.take(state, intent.number)[1]).is_for_a_seat:
            holder = self.referee.guests[request.guest]
        else:
            return
        if holder.bot or state.phase != "playing":
            return
        if (left := math.ceil(self._all_back_by - time.monotonic())) > 0:
            raise Refusal(
                "not_now",
                f"The server has only just started, so {holder.name} may "
                f"still be reconnecting. Try again in {counted(left, 'second')}.",
            )

    async def _submit(self, decide: Decide) -> None:
        async with self._queue:
            await self._carry_out(decide(), None, None)

    async def _carry_out(
        self, change: Change, actor: int | None, n: int | None, *, leaving: bool = False
    ) -> None:
        before, change = self.referee.state, self.referee.review_requests(change, self._here)
        await self._context.store.commit(self._writes(change, actor, n))
        if change.outcome:
            self._context.counts.moves.add()
        try:
            if actor is not None and n is not None:
                self._receipts[actor] = n
            events = self.referee.apply(change)
            if change.admitted:
                self._door.allow(change.admitted)
            self._broadcast.tell(before, change, events, actor, n)
            if change.state is not before:
                self._follow_up(before, actor)
            if leaving and actor is not None:
                self._here.pop(actor).dismiss(None)
                self._broadcast.tell_lobby()
            self._settle()
        except Exception as error:
            self._reload_after_a_bug(error)

    def _reload_after_a_bug(self, error: Exception) -> None:
        """What is stored has happened, whoever was told. So recover as from a restart."""
        log_bug("applying a stored change", error)
        self.needs_reloading = True
        self._timers.keep({})
        self._broadcast.warn(_BUG_AFTER_SAVING)
        while self._here:
            self._here.popitem()[1].interrupt()
        self._door.turn_away_all_but((), for_good=False)
        if self._context.announce:  # it comes back under a new id
            self._context.announce(self.listing_id, None)

    def _writes(self, change: Change, actor: int | None, n: int | None) -> list[Write]:
        before, writes = self.referee.state, []
        if change.outcome:
            number = len(self.referee.game.entries)
            writes.append(sqlite.move_row(self.code, number, change.outcome.entry, actor, n))
        if change.state is not before or not change.outcome:
            receipts = {guest.id: self._receipts.get(guest.id, 0) for guest in change.state.guests}
            if actor is not None and n is not None:
                receipts[actor] = n
            state = change.state.without_requests("join")  # each lasts as long as its connection
            writes.append(sqlite.state_row(self.code, state, receipts))
        if change.state.game is not before.game:
            writes += sqlite.retire_moves(self.code)
        if change.lines:
            writes += sqlite.chat_rows(self.code, change.lines, chat.KEPT)
        return writes

    def _follow_up(self, before: State, actor: int | None) -> None:
        gone = self._here.keys() - self.referee.guests.keys() - {actor}
        for guest in (guest for guest in before.guests if guest.id in gone):
            if self.referee.state.attempts != before.attempts:  # a watcher left out of the deal
                why = compatibility.too_old(guest)
            else:
                why = Refusal("removed", "The table's owner has removed you.")
            self._here.pop(guest.id).dismiss(why)
        if before.phase != self.referee.state.phase:
            log.info("table %s: %s", self.referee.table_id[:8], self.referee.state.phase)
            self._automatic_moves.forget_game()

    def _settle(self) -> None:
        """Nothing runs at an empty table, so its clocks stop and it can be unloaded."""
        if self._asking:
            self._tell_those_returning()
        self._door.turn_away_all_but(
            self.referee.state.requests, for_good=self.referee.state.is_listed
        )
        if not self._here:
            self._timers.keep({})
        elif self._awaited and self._is_as_backed_up:  # a bot's move could retell their game
            self._timers.keep({"restored": self._stop_awaiting_players})
        else:
            self._timers.keep(self._automatic_moves.due())
        if self._context.announce:
            listed = self._here and self.referee.state.announced
            self._context.announce(self.listing_id, self._broadcast.lobby if listed else None)
