"""Saves one table's changes to the store, and reads its previous game back."""

from clue_protocol.errors import Refusal
from clue_protocol.match import Match
from clue_protocol.wire.intents import Hello
from clue_server.log import log
from clue_server.referee import catching_up, chat, deadlines
from clue_server.referee.change import Change
from clue_server.referee.referee import Referee
from clue_server.store import sqlite
from clue_server.store.sqlite import DamagedTable, Store


class SavedTable:
    """One table's rows in the store."""

    def __init__(self, store: Store, code: str, referee: Referee, receipts: dict[int, int]) -> None:
        self._store, self._code, self._referee = store, code, referee
        self.receipts = receipts  # by guest, the number of their latest intent that was saved
        self._previous: Match | None = None

    async def save(
        self,
        change: Change,
        actor: int | None = None,
        n: int | None = None,
        opener: str | None = None,
    ) -> None:
        """Commits a change that is not yet applied, and the receipt for the actor's intent `n`.

        With `opener`, the address that opened it, the table is new.
        """
        code, before = self._code, self._referee.state
        receipt = {} if actor is None or n is None else {actor: n}
        writes = [sqlite.table_row(code, opener)] if opener else []
        if change.outcome:
            number = len(self._referee.game.entries)
            writes.append(sqlite.move_row(code, number, change.outcome.entry, actor, n))
        if change.state is not before or not change.outcome:
            receipts = {guest.id: self.receipts.get(guest.id, 0) for guest in change.state.guests}
            state = change.state.without_requests("join")  # each lasts as long as its connection
            writes.append(sqlite.state_row(code, state, receipts | receipt))
        if before.options.is_slow:
            due = deadlines.next_due(change.state, self._referee.slow_game_after(change), here=())
            now = self._referee.settings.running_time()
            writes += [sqlite.due_row(code, due), sqlite.clock_row(now)]
        if change.state.game is not before.game:
            writes += sqlite.retire_moves(code)
        if change.lines:
            writes += sqlite.chat_rows(code, change.lines, chat.KEPT)
        await self._store.commit(writes)
        self.receipts |= receipt

    async def previous_game(self, hello: Hello) -> Match | None:
        """Returns the game before the latest, replayed once, if this client may lack its end."""
        deal = self._referee.state.previous
        if deal is None or not catching_up.may_lack_the_end(deal.terms, hello):
            return None
        if self._previous is None or self._previous.terms != deal.terms:
            match = deal.match(self._referee.settings.key)
            try:
                for entry in await self._store.previous_moves(self._code):
                    match.enter(entry)
            except (DamagedTable, Refusal):
                log.warning(
                    "table %s: its previous game cannot be read", self._referee.table_id[:8]
                )
            self._previous = match
        return self._previous if self._previous.over else None
