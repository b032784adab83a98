"""What a table does by itself: bots' and stand-ins' moves, and whatever has a deadline."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Hashable
from functools import partial

from msgspec.structs import replace

from clue_protocol.bot import Position
from clue_protocol.cards import label
from clue_protocol.errors import Refusal
from clue_protocol.phrases import joined, msg
from clue_protocol.wire.events import Played
from clue_protocol.wire.intents import GameMove
from clue_server.context import ServerContext
from clue_server.log import log_bug
from clue_server.referee import deadlines, ownership, seed_exchange, stand_ins, wishes
from clue_server.referee.change import Change
from clue_server.referee.referee import Referee
from clue_server.referee.state import Guest
from clue_server.tables.positions import Positions
from clue_server.tables.timers import Job

Decide = Callable[[], Change]


class AutomaticMoves:
    """Lists the bots' moves and the deadlines that are due in a table's present state."""

    def __init__(
        self,
        context: ServerContext,
        referee: Referee,
        here: Collection[int],
        submit: Callable[[Decide], Awaitable[None]],
        warn: Callable[[Refusal], None],
    ) -> None:
        self._context, self._referee, self._here, self._submit = context, referee, here, submit
        self._warn = warn
        self._positions = Positions()
        self._hurried_by: int | None = None  # not stored, so it never changes the table's options
        self._crashed: set[str] = set()  # the bots that the table has been told of

    def due(self) -> dict[Hashable, Job]:
        """Returns each job, keyed by the reason for it. A job restarts only if its key changes."""
        state, limits = self._referee.state, self._context.limits
        jobs: dict[Hashable, Job] = {}
        if state.owner not in self._here and any(
            heir.id in self._here for heir in ownership.borrowers(state)
        ):
            jobs["owner", state.owner] = partial(self._after, limits.owner_away_seconds, self._lend)
        if state.dealing:
            jobs["deal", state.attempts] = partial(self._after, limits.share_seconds, self._give_up)
        if state.phase == "playing" and not state.paused:
            match, options = self._referee.game, state.options
            if guest := stand_ins.played_for(state, match.game, self._here):
                reason = ("move", match.prompt.id, guest.id, self._pause)
                jobs[reason] = partial(self._move, guest)
            elif options.turn_seconds:
                time_out = partial(self._after, options.turn_seconds, self._time_out)
                jobs[self.timer_reason] = time_out
            elif (alarm := deadlines.next_alarm(state)) is not None:
                jobs["alarm", state.deadline] = partial(self._sound_alarm, alarm)
        return jobs

    @property
    def is_any_due(self) -> bool:
        """Whether a slow game's next automatic move, warning or time-out is due now."""
        referee = self._referee
        due = deadlines.next_due(referee.state, referee.slow_game, self._here)
        return due is not None and due <= self._context.clock.now()

    def follow_hurry(self, change: Change) -> None:
        """Begins a hurry if the change just applied asks for one, and ends one that is over."""
        referee = self._referee
        guest = referee.guests.get(change.hurried_by or self._hurried_by or 0)
        if guest is None or referee.state.phase != "playing":
            self._hurried_by = None
        else:
            game = referee.game.game
            is_played_for = guest.stand_in or stand_ins.answerer(referee.state, game)
            must_move = guest.seat == game.waiting and not is_played_for
            self._hurried_by = None if must_move else guest.id

    @property
    def _pause(self) -> float:
        """The seconds for which a bot pauses before its move."""
        return 0 if self._hurried_by else self._referee.state.options.bot_seconds

    def forget_game(self) -> None:
        """Frees the bots' memory now, since the garbage collector may be slow to reach it."""
        self._positions = Positions()

    @property
    def timer_reason(self) -> Hashable:
        """The key in `due` of the timer for the move that the game waits for."""
        return "clock", self._referee.game.prompt.id, self._referee.state.options.turn_seconds

    async def _after(self, seconds: float, decide: Decide) -> None:
        await asyncio.sleep(seconds)
        await self._submit(decide)

    async def _sound_alarm(self, moment: float) -> None:
        clock = self._context.clock
        await clock.sleep_until(moment)
        await self._submit(lambda: Change(deadlines.on_alarm(self._referee.state, clock.now())))

    async def _move(self, guest: Guest) -> None:
        referee, match, seat = self._referee, self._referee.game, guest.seat
        assert seat is not None
        # The thinking happens within the pause, so its length says nothing about the hand.
        loop = asyncio.get_running_loop()
        due = loop.time() + self._pause
        position = self._positions.now(match, seat, guest.bot or "normal")
        shown = label(match.terms.seats[seat].character) if guest.bot else guest.name
        move = await self._think(shown, position)
        played = Played(seat, guest.name, "bot" if guest.bot else "stand_in", move)
        await self._after(due - loop.time(), lambda: referee.enter(referee.state, played))

    async def _think(self, name: str, position: Position) -> GameMove:
        """Returns a bot's move. If the bot crashes, a simpler one makes that move."""
        try:
            return await self._context.think(position)
        except Exception as error:
            if name not in self._crashed:
                self._crashed.add(name)
                log_bug("a bot was thinking", error)
                news = msg(
                    "The bot that plays for {name} has crashed, so a simpler one helps it out.",
                    name=name,
                )
                self._warn(
                    Refusal("internal", joined([news, msg("The cause is in the server's log.")]))
                )
        simpler = replace(position, level="normal" if position.level == "hard" else "easy")
        return await self._context.think(simpler)

    def _time_out(self) -> Change:
        state, waiting = self._referee.state, self._referee.game.game.waiting
        for guest in state.guests:
            if guest.seat == waiting and not (guest.bot or guest.stand_in):
                if guest.id not in self._here:
                    state = state.changing(guest, stand_in="away")
                else:
                    state = state.changing(guest, stand_in="gone" if guest.back_on_key else "idle")
        return Change(state)

    def _lend(self) -> Change:
        return Change(ownership.lend(self._referee.state, self._here))

    def _give_up(self) -> Change:
        state, failure = seed_exchange.give_up(self._referee.state, self._here)
        return Change(wishes.grant(state, self._here), failure=failure)
