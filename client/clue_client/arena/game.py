"""Plays one game of a contest, in this process."""

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from time import perf_counter
from typing import TypeVar, TypeVarTuple

import msgspec

from clue_client.arena.contest import Contest, Forfeit, Result
from clue_client.arena.seating import BotMaker, Driver, why_it_failed
from clue_client.bots import Bot, BotDriver
from clue_protocol.board import Place
from clue_protocol.errors import Refusal
from clue_protocol.fairness.record import write_record
from clue_protocol.text import harmless
from clue_protocol.wire.events import Abandoned, Event, Played, Turn, seen_by
from clue_protocol.wire.intents import EndTurn, GameMove, bare
from clue_protocol.wire.messages import Prompt

# Told whose code is about to run, and None when it has returned.
Watch = Callable[[int | None], None]
# Told what a bot raised, before it forfeits for that. It may raise, and so end the game.
Raised = Callable[[BaseException], None]
_ByPlayer = Sequence[BotMaker] | Mapping[int, BotMaker]

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class _StandIn(Bot):
    """Holds the cards of a bot that forfeited, and does as little as the rules allow."""

    def where_to_go(self) -> Place:
        assert self.view.place
        return self.view.place

    def what_to_accuse(self) -> None:
        return None

    def answer(self, prompt: Prompt) -> GameMove:
        return EndTurn() if prompt.may.end_turn else super().answer(prompt)


class _Forfeited(Exception):
    """Carries a `Forfeit` out of the game."""


def play_game(
    contest: Contest,
    makers: _ByPlayer,
    game: int,
    forfeits: tuple[Forfeit, ...] = (),
    watch: Watch = lambda player: None,
    raised: Raised = lambda error: None,
) -> Result | Forfeit:
    """Plays a game, with stand-ins for `forfeits`. Returns its result, or the next forfeit."""
    random.seed(contest.seed_of(game))  # for bots that use the module, not `self.random`
    try:
        return _Game(contest, makers, game, forfeits, watch, raised).play()
    except _Forfeited as stop:
        forfeit: Forfeit = stop.args[0]
        return forfeit


class _Game:
    """Plays one game, timing each bot and turning its failures into forfeits."""

    def __init__(
        self,
        contest: Contest,
        makers: _ByPlayer,
        number: int,
        forfeits: tuple[Forfeit, ...],
        watch: Watch,
        raised: Raised,
    ) -> None:
        self._contest, self._number, self._forfeits = contest, number, forfeits
        self._makers, self._watch, self._raised = makers, watch, raised
        self._match = contest.match(number, retries=len(forfeits))
        self._players = contest.seating(number)
        self._absent = {self._players.index(forfeit.player) for forfeit in forfeits}
        self._bots: list[Driver] = []
        self._told = [0] * len(self._players)
        self._turns = [0] * len(self._players)
        self._moves = [0] * len(self._players)
        self._seconds = [0.0] * len(self._players)
        self._capped = False

    def play(self) -> Result:
        match = self._match
        with ExitStack() as leaving:
            for seat, player in enumerate(self._players):
                maker = _StandIn if seat in self._absent else self._makers[player]
                made = self._run(seat, maker)
                driver = BotDriver(made) if isinstance(made, Bot) else made
                self._bots.append(driver)
                leaving.callback(self._run, seat, driver.close)
                self._run(seat, driver.sit, match.bot_seed(seat))
            self._play_moves()
            for seat in range(len(self._bots)):
                self._run(seat, self._tell, seat, None, None)
        return self._result()

    def _play_moves(self) -> None:
        match, absent, events = self._match, self._absent, self._match.events
        observers = [seat for seat, bot in enumerate(self._bots) if bot.observes]
        while (waiting := match.game.waiting) is not None:
            if events and isinstance(last := events[-1], Turn):  # it is always a move's last event
                self._turns[last.seat] += 1
                self._capped = sum(self._turns) > self._contest.most_turns
            prompt = match.prompt
            for seat in observers:
                self._run(seat, self._tell, seat, waiting, prompt if seat == waiting else None)
            if self._capped or (absent and len(absent | match.game.out) == len(self._bots)):
                match.enter(Abandoned(None))
            else:
                if waiting not in observers:
                    self._run(waiting, self._tell, waiting, waiting, prompt)
                events = self._enter(waiting, prompt, self._run(waiting, self._bots[waiting].move))

    def _tell(self, seat: int, waiting: int | None, prompt: Prompt | None) -> None:
        """Tells a seat's bot all that it has not heard yet."""
        events = self._match.events
        news, self._told[seat] = seen_by(seat, events[self._told[seat] :]), len(events)
        self._bots[seat].catch_up(news, waiting, prompt)

    def _enter(self, seat: int, prompt: Prompt, move: GameMove) -> list[Event]:
        match = self._match
        if move.prompt not in (None, prompt.id):
            raise self._forfeit(seat, f"It answered prompt {move.prompt}, when {prompt.id} stood.")
        self._moves[seat] += 1
        name = match.terms.seats[seat].name
        move = bare(move)
        try:
            return match.enter(
                Played(seat, name, "stand_in" if seat in self._absent else "person", move)
            )
        except Refusal as refusal:
            sent = msgspec.json.encode(move).decode()
            raise self._forfeit(seat, f"It played {sent}. {refusal}") from None

    def _run(self, seat: int, code: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Calls a bot's own code and times it. Whatever it raises becomes a forfeit."""
        self._watch(self._players[seat])
        began = perf_counter()
        try:
            return code(*arguments)
        except BaseException as error:
            if seat in self._absent:
                raise
            self._raised(error)
            raise self._forfeit(seat, why_it_failed(error)) from None
        finally:
            self._seconds[seat] += perf_counter() - began
            self._watch(None)

    def _forfeit(self, seat: int, reason: str) -> _Forfeited:
        player = self._players[seat]
        return _Forfeited(self._contest.forfeit(self._number, player, harmless(reason)))

    def _result(self) -> Result:
        match, seats = self._match, [self._players.index(p) for p in sorted(self._players)]
        winner = match.events[-1].winner  # type: ignore[union-attr]
        return Result(
            game=self._number,
            winner=None if winner is None else self._players[winner],
            accused_wrongly=[seat in match.game.out for seat in seats],
            turns=[self._turns[seat] for seat in seats],
            moves=[0 if seat in self._absent else self._moves[seat] for seat in seats],
            seconds=[0 if seat in self._absent else self._seconds[seat] for seat in seats],
            forfeits=self._forfeits,
            capped=self._capped,
            record=write_record(match.events) if self._contest.records else None,
        )
