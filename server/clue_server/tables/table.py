"""Runs one table. Each change is decided, then stored, and only then sent to the guests."""

import asyncio
import secrets

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_protocol.text import clean_name, name_key
from clue_protocol.wire.codec import error_for, pack
from clue_protocol.wire.intents import AskToJoin, Hello, Intent, Leave, Notify
from clue_protocol.wire.messages import Ack, CaughtUp, Seated
from clue_server.context import ServerContext
from clue_server.log import log, log_bug
from clue_server.referee import (
    compatibility,
    lobby,
    membership,
    requests,
    restored,
    seat_moves,
    seat_requests,
)
from clue_server.referee.change import Change
from clue_server.referee.referee import Referee
from clue_server.referee.state import Guest, State, hash_token
from clue_server.store.sqlite import StoredTable
from clue_server.tables.automatic_moves import AutomaticMoves, Decide
from clue_server.tables.broadcast import Broadcast, Recipient
from clue_server.tables.door import Door, ReturningDevices, Stranger, not_listed
from clue_server.tables.saving import SavedTable
from clue_server.tables.timers import Timers
from clue_server.tables.turn_alerts import TurnAlerts

_BUG_AFTER_SAVING = Refusal(
    "internal",
    msg(
        "The server met a bug just after it saved the last thing done here. That stands, and "
        "nothing is lost: reconnecting brings you up to date. Tell its host."
    ),
)


class ServerTable:
    """One running table, which takes intents and timers one at a time."""

    def __init__(self, code: str, context: ServerContext, stored: StoredTable) -> None:
        self.code, self._context = code, context
        state = stored.state
        self.referee = Referee(code, context.referee_settings, state, stored.entries, stored.lines)
        self._saved = SavedTable(context.store, code, self.referee, stored.receipts)
        self._broadcast = Broadcast(
            self.referee, lambda: self._timers.age(self._automatic_moves.timer_reason)
        )
        self._here = self._broadcast.here
        self._automatic_moves = AutomaticMoves(
            context, self.referee, self._here, self._submit, self._broadcast.warn
        )
        self._timers = Timers(self._broadcast.warn)
        self._alerts = TurnAlerts(context.alerts, self.referee, self._here)
        self.needs_reloading = False  # after a bug, its state may be older than the stored one
        self.listing_id = secrets.token_hex(8).upper()  # random, so it tells nothing of the code
        self._door = Door(code, context.limits)
        self._returning = ReturningDevices()
        self._restore = restored.Restore(stored.backup, state)
        self._queue = asyncio.Lock()  # first come, first served

    @property
    def connected(self) -> list[Guest]:
        return [guest for guest in self.referee.state.guests if guest.id in self._here]

    @property
    def has_work_due(self) -> bool:
        """Whether a slow game has a move, a warning or a time-out that should be made now."""
        return not self.needs_reloading and self._automatic_moves.is_any_due

    @property
    def is_busy(self) -> bool:
        """Whether it must stay loaded, even with nobody connected."""
        return self._queue.locked() or self.has_work_due

    def start(self) -> None:
        """Starts what a slow game does with nobody there. Call it once the table is loaded."""
        if self.referee.slow_game:
            self._settle()

    def stop(self) -> None:
        """Stops its bots and timers, as the table is unloaded."""
        self._timers.keep({})

    async def join(self, hello: Hello, recipient: Recipient, opener: str | None = None) -> int:
        """Seats a connection, and returns its guest's id. With `opener`, the table is new."""
        async with self._queue:
            self._check_up_to_date()
            if hello.seat_code:
                hello = await self._spend_seat_code(hello)
            if self._restore.must_void(self.referee.state, self.referee.match, hello):
                await self._carry_out(Change(restored.void_game(self.referee.state, self._here)))
                log.info("table %s: voided a game after a restore", self.referee.table_id[:8])
            self._check_up_to_date()  # either of those changes may have met a bug
            before = self.referee.state
            state = membership.join(before, hello, self._here, self._context.limits)
            state = self._restore.void_later_games(state, hello)
            guest = membership.guest_of(state, hello)
            previous = await self._saved.previous_game(hello)
            state = self._restore.note_return(state, guest, hello, (previous, self.referee.match))
            here = {*self._here, guest.id}
            state = self.referee.review(Change(state), here).state
            if state != before:
                await self._saved.save(Change(state), opener=opener)
                self.referee.apply(Change(state))
            if older := self._here.get(guest.id):
                older.dismiss(
                    Refusal("replaced", msg("You joined from another window, so play there."))
                )
            self._here[guest.id] = recipient
            self._restore.awaited.discard(guest.id)
            try:
                self._broadcast.tell_lobby(but=guest.id)
                invite = str(self._context.best_invite.to(self.code))
                last_n, key = self._saved.receipts.get(guest.id, 0), self._context.key.public
                marks = guest.offer.marks if hello.seat_code and guest.offer else None
                page_url = next(iter(self._context.page_urls), None)
                seated = Seated(invite, guest.name, last_n, state.attempts, key, marks, page_url)
                missed = self._broadcast.missed(guest, hello, before, previous)
                missed += self._alerts.status(guest)
                missed += map(error_for, set(self._timers.failures.values()))
                recipient.tell([pack(message) for message in (seated, *missed, CaughtUp())])
                self._settle()
            except Exception:
                del self._here[guest.id]  # or they would seem to be here for ever
                raise
            return guest.id

    def _check_up_to_date(self) -> None:
        """Refuses a guest if a new copy of this table is to be loaded, as both would then run."""
        if self.needs_reloading:
            raise Refusal("storage", msg("This table is being read from disk again. Try again."))

    async def _stop_awaiting_players(self) -> None:
        """Lets a restored game go on, once its players have had time to come back."""
        await asyncio.sleep(self._context.limits.return_seconds)
        async with self._queue:
            self._restore.awaited.clear()
            self._settle()

    async def _spend_seat_code(self, hello: Hello) -> Hello:
        """Moves the code's seat here. Returns the hello of a player who comes back to that seat."""
        state, now = self.referee.state, self.referee.settings.clock()
        guest = seat_moves.moved_already(state, hello)
        if guest is None:
            state, guest = seat_moves.spend_code(state, hello, now)
            await self._move_seat(state, guest)
        return replace(hello, name=guest.name)

    async def _move_seat(self, state: State, guest: Guest) -> None:
        """Carries out a state in which the guest has a new token, and dismisses the old device."""
        await self._carry_out(self.referee.record_new_device(state, guest))
        if older := self._here.pop(guest.id, None):
            older.dismiss(seat_moves.moved_away(guest.name))

    async def ask_to_return(self, hello: Hello, recipient: Recipient) -> None:
        """Puts a new device's request for a seat before the owner."""
        async with self._queue:
            referee, random = self.referee, self._context.random
            state = seat_requests.ask_to_return(
                referee.state, hello, self._here, referee.out, random, self._returning.numbers
            )
            await self._carry_out(Change(state))
            request = seat_requests.made_by(state, hello)
            assert request
            self._returning.add(request.number, recipient)
            self._returning.tell(referee.state, referee.out)

    async def withdraw_return(self, token: str) -> bool:
        """Ends the request for a seat that was made with this token. Returns whether one stood."""
        async with self._queue:
            state = seat_requests.withdraw(self.referee.state, token)
            if state == self.referee.state:
                return False
            await self._carry_out(Change(state))
            return True

    async def ask_to_join(self, asking: AskToJoin, recipient: Recipient, address: str) -> None:
        """Puts a request to join before the owner, unless the stranger has the code already."""
        async with self._queue:
            state = self.referee.state
            if not (self._here and state.is_listed):
                raise not_listed()
            if any(secrets.compare_digest(code, self.code) for code in asking.known_codes):
                self._door.admit(recipient)
                return
            name = clean_name(asking.name, self._context.limits.name_length)
            stranger = Stranger(address, name_key(name))
            self._door.check(stranger)
            state = requests.ask_to_join(state, name, self._context.random)
            self._door.add(state.requests[-1].number, stranger, recipient)
            self.referee.apply(Change(state))
            self._broadcast.tell_lobby()

    async def withdraw_request(self, recipient: Recipient) -> None:
        """Forgets a waiting connection that has closed, and ends its request if it was to join."""
        async with self._queue:
            self._returning.forget(recipient)
            if number := self._door.forget(recipient):
                # Not stored, so that a full disk cannot keep it open: loading drops it anyway.
                self.referee.apply(Change(requests.take(self.referee.state, number)[0]))
                self._broadcast.tell_lobby()

    async def reopen(self, host: str, token: str) -> bool:
        """Readies the table for its host. Returns whether her seat came back from elsewhere."""
        async with self._queue:
            token_hash = hash_token(token)
            state, guest = lobby.reopen(self.referee.state, host, token_hash, self._context.random)
            if guest and guest.token_hash != token_hash:
                await self._move_seat(seat_moves.give_back_to_host(state, guest, token_hash), guest)
                return True
            await self._carry_out(Change(state))
            return False

    async def depart(self, guest: int, recipient: Recipient) -> None:
        """Marks a guest as away, if this is their connection. They keep their place."""
        async with self._queue:
            if self._here.get(guest) is recipient:
                del self._here[guest]
                self._broadcast.tell_lobby()
                self._settle()

    async def handle(self, guest: int, recipient: Recipient, intent: Intent) -> bool:
        """Carries out an intent, or raises `Refusal`. Returns False for one that is a repeat."""
        async with self._queue:
            if self._here.get(guest) is not recipient:
                return False
            if intent.n is not None and intent.n <= self._saved.receipts.get(guest, -1):
                recipient.tell([pack(Ack(intent.n))])
                return False
            change = self.referee.decide(self.referee.guests[guest], intent, self._here)
            if isinstance(intent, Notify):
                self._alerts.admit(guest, intent.url)
            await self._carry_out(change, guest, intent.n, leaving=isinstance(intent, Leave))
            if isinstance(intent, Notify):
                self._alerts.confirm(self.referee.guests[guest])
            return True

    async def _submit(self, decide: Decide) -> None:
        async with self._queue:
            await self._carry_out(decide())

    async def _carry_out(
        self,
        change: Change,
        actor: int | None = None,
        n: int | None = None,
        *,
        leaving: bool = False,
    ) -> None:
        """Saves a change, then applies it and tells everyone."""
        before, change = self.referee.state, self.referee.review(change, self._here)
        await self._saved.save(change, actor, n)
        if change.outcome:
            self._context.counts.moves.add()
        try:
            events = self.referee.apply(change)
            self._automatic_moves.follow_hurry(change)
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
        """Makes everyone reconnect to the table as it is stored, as they do after a restart."""
        log_bug("applying a stored change", error)
        self.needs_reloading = True
        self._timers.keep({})
        self._broadcast.warn(_BUG_AFTER_SAVING)
        while self._here:
            self._here.popitem()[1].interrupt()
        self._door.turn_away_all_but((), for_good=False)
        if self._context.announce:  # it comes back under a new id
            self._context.announce(self.listing_id, None)

    def _follow_up(self, before: State, actor: int | None) -> None:
        """Dismisses the guests whom a change has removed, and logs a new phase."""
        gone = self._here.keys() - self.referee.guests.keys() - {actor}
        for guest in (guest for guest in before.guests if guest.id in gone):
            if self.referee.state.attempts != before.attempts:  # a watcher left out of the deal
                why = compatibility.too_old(guest)
            else:
                why = Refusal("removed", msg("The table's owner has removed you."))
            self._here.pop(guest.id).dismiss(why)
        if before.phase != self.referee.state.phase:
            log.info("table %s: %s", self.referee.table_id[:8], self.referee.state.phase)
            self._automatic_moves.forget_game()

    def _settle(self) -> None:
        """Brings alerts, waiting devices, timers and the LAN listing into line with the state."""
        state = self.referee.state
        self._alerts.follow()
        self._returning.tell(state, self.referee.out)
        self._door.turn_away_all_but(state.requests, for_good=state.is_listed)
        is_empty = all(guest.screen for guest in self.connected)  # a screen may just be left on
        if self.referee.slow_game:
            self._timers.keep(self._automatic_moves.due())
        elif is_empty:
            self._timers.keep({})
        elif self._restore.awaited and self._restore.is_as_backed_up(state, self.referee.match):
            # A bot's move could contradict what the players heard before the restore.
            self._timers.keep({"restored": self._stop_awaiting_players})
        else:
            self._timers.keep(self._automatic_moves.due())
        if self._context.announce:
            listed = state.announced and not is_empty
            self._context.announce(self.listing_id, self._broadcast.lobby if listed else None)
