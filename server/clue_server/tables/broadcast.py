"""Sends each connected guest the messages that they may see."""

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.match import Match
from clue_protocol.wire.codec import error_for, pack
from clue_protocol.wire.events import Ended, Event, Public, seen_by
from clue_protocol.wire.intents import Hello
from clue_protocol.wire.messages import (
    Ack,
    AnsweredOnRequest,
    FromServer,
    Lobby,
    Renamed,
    StoodIn,
    Voided,
    Waiting,
)
from clue_server.referee import catching_up, seating, seed_exchange, stand_ins, team_marks
from clue_server.referee.change import Change
from clue_server.referee.referee import Referee
from clue_server.referee.state import Guest, State


class Recipient(Protocol):
    """A guest's connection. No method waits, so a slow reader delays nobody."""

    def tell(self, packed: list[bytes]) -> None: ...

    def dismiss(self, why: Refusal | None) -> None:
        """Closes the connection for good: the client must not reconnect."""

    def interrupt(self) -> None:
        """Closes the connection in such a way that the client reconnects."""


class Broadcast:
    """The connections at one table, and the messages that each is sent."""

    def __init__(self, referee: Referee, elapsed: Callable[[], float]) -> None:
        # `elapsed` gives the seconds that the awaited seat has had for its move.
        self._referee, self._elapsed = referee, elapsed
        self.here: dict[int, Recipient] = {}
        self.lobby: Lobby | None = None  # as it was last told

    def tell(
        self, before: State, change: Change, events: list[Event], actor: int | None, n: int | None
    ) -> None:
        """Sends each guest one frame, with all that a change means for them."""
        state, guests = self._referee.state, self._referee.guests
        public = [pack(event) if isinstance(event, Public) else None for event in events]
        # A move alone can change whom a request waits for, by putting a player out.
        lobbies = self._new_lobbies() if state is not before or state.requests else {}
        resumed = before.paused and not state.paused and state.phase == "playing"
        asks_again = resumed or (state is not before and self._answerer_changed(before))
        waiting, prompt = self._asking() if events or asks_again else ([], [])
        asked = self._referee.game.game.waiting if prompt else None
        stood_in = _seat_stood_in_for(self._referee.game, events) if events else None
        newly_seated = _handed_a_seat(before, state) if state is not before else ()
        on_request = [*map(pack, _answers_on_request(state, events))]
        renamed = [*map(pack, _renamed(before, state))] if state is not before else []

        for id, recipient in list(self.here.items()):
            packed = [pack(change.failure)] if change.failure else []
            guest = guests.get(id)
            if guest:
                packed += renamed + on_request
                if id in lobbies:
                    packed.append(lobbies[id])
                if state is not before:
                    packed += (pack(Voided(n)) for n in state.voided if n not in before.voided)
                if id in newly_seated:
                    packed += map(pack, seen_by(guest.seat, self._referee.game.events))
                    packed += map(pack, team_marks.seen_by(state, guest))
                else:
                    if stood_in is not None and stood_in == guest.seat:
                        packed.append(pack(StoodIn()))
                    for event, shared in zip(events, public, strict=True):
                        if shared:
                            packed.append(shared)
                        elif seen := event.seen_by(guest.seat):
                            packed.append(pack(seen))
                packed += waiting
                if prompt and guest.seat == asked:
                    packed += prompt
                if state.dealing and _share_request(state, guest) != _share_request(before, guest):
                    packed += map(pack, _share_request(state, guest))
                for line in change.lines:
                    if line.is_for(guest):
                        packed.append(pack(line.chat))
                if change.mark and change.mark.seat == guest.seat:
                    packed.append(pack(change.mark.message))
            if id == actor and n is not None:
                packed.append(pack(Ack(n)))
            if packed:
                recipient.tell(packed)

    def warn(self, trouble: Refusal) -> None:
        """Tells everyone, as an `error` that answers no intent."""
        for recipient in list(self.here.values()):
            recipient.tell([pack(error_for(trouble))])

    def tell_lobby(self, but: int | None = None) -> None:
        """Sends the lobby if it has changed, as it does when someone comes or goes."""
        for id, packed in self._new_lobbies().items():
            if id != but:
                self.here[id].tell([packed])

    def _present_lobby(self) -> Lobby:
        referee = self._referee
        return seating.lobby(referee.state, self.here, referee.out, referee.settings.can_announce)

    def missed(
        self, guest: Guest, hello: Hello, before: State, previous: Match | None
    ) -> list[FromServer]:
        """Returns all that a guest who has just connected lacks.

        `before` is the state before they joined, and `previous` the game before the latest.
        """
        referee, state = self._referee, self._referee.state
        lobby = self._present_lobby()
        missed: list[FromServer] = [replace(lobby, you=seating.seat_numbers(state).get(guest.id))]
        missed += map(Voided, sorted({hello.attempt, hello.heard_attempt} & {*state.voided}))
        if lost_game := referee.guests[guest.id].lost_game:
            missed.append(Voided(lost_game))
            if hello.attempt == lost_game:  # a void ends a telling, so it must begin again
                hello = replace(hello, events=0, digest=None)
        if previous:
            missed += catching_up.rest_of_past_game(state, previous, guest, hello)
        if referee.match and state.phase in ("playing", "ended"):
            events = catching_up.rest_of_game(referee.match, guest.seat, hello)
            missed += _with_stand_in_moves(referee.match, guest.seat, events)
        elif referee.match:
            missed += catching_up.rest_of_past_game(state, referee.match, guest, hello)
        if before.failed and (hello.mid_deal or guest.id in before.failed.untold):
            missed.append(before.failed.message)
        missed += referee.chat.missed(guest, hello.chat)
        missed += team_marks.seen_by(state, guest)
        if state.phase == "playing" and (seat := referee.game.game.waiting) is not None:
            missed.append(self._waiting(seat))
            if seat == guest.seat and self._is_prompt_sent:
                missed.append(referee.game.prompt)
        return [
            *missed[:1],
            *_answers_on_request(state, missed),
            *missed[1:],
            *_share_request(state, guest),
        ]

    @property
    def _is_prompt_sent(self) -> bool:
        """Whether the awaited seat gets its prompt: not in a pause, nor if it is answered for."""
        state = self._referee.state
        return not (state.paused or stand_ins.answerer(state, self._referee.game.game))

    def _answerer_changed(self, before: State) -> bool:
        """Says whether the awaited answer has just passed to a stand-in, or back from one."""
        state = self._referee.state
        if not before.phase == state.phase == "playing":
            return False
        game = self._referee.game.game
        return bool(stand_ins.answerer(before, game)) != bool(stand_ins.answerer(state, game))

    def _asking(self) -> tuple[list[bytes], list[bytes]]:
        """Returns the `waiting` for everyone, and the `prompt` for the awaited seat."""
        match = self._referee.game
        seat = match.game.waiting
        if seat is None:
            return [], []
        prompt = [pack(match.prompt)] if self._is_prompt_sent else []
        return [pack(self._waiting(seat))], prompt

    def _waiting(self, seat: int) -> Waiting:
        timed = self._referee.state.options.turn_seconds
        return Waiting(seat, round(self._elapsed()) if timed else None, self._referee.seconds_left)

    def _new_lobbies(self) -> dict[int, bytes]:
        """Returns each connected guest's packed lobby, or none if it is as they were last told."""
        state = self._referee.state
        told, self.lobby = self.lobby, self._present_lobby()
        if self.lobby == told:
            return {}
        seat_of = seating.seat_numbers(state)
        packed = {seat: pack(replace(self.lobby, you=seat)) for seat in {None, *seat_of.values()}}
        return {id: packed[seat_of.get(id)] for id in self.here}


def _seat_stood_in_for(match: Match, latest: list[Event]) -> int | None:
    """Returns the seat whose stand-in made the move that led to the game's latest events."""
    return match.stood_in.get(len(match.events) - len(latest))


def _with_stand_in_moves(match: Match, seat: int | None, latest: list[Event]) -> list[FromServer]:
    """Returns a seat's latest events, with a `stood_in` before each move of its stand-in's."""
    seen = [at for at, event in enumerate(match.events) if event.seen_by(seat)]
    told: list[FromServer] = []
    for at, event in zip(seen[len(seen) - len(latest) :], latest, strict=True):
        by_stand_in = seat is not None and match.stood_in.get(at) == seat
        told += [StoodIn(), event] if by_stand_in else [event]
    return told


def _answers_on_request(state: State, told: Sequence[FromServer]) -> list[AnsweredOnRequest]:
    """Returns the list of answers given on request, which the audit needs before a game's end."""
    is_due = state.answered_on_request and any(isinstance(it, Ended) for it in told)
    return [AnsweredOnRequest(state.answered_on_request)] if is_due else []


def _share_request(state: State, guest: Guest) -> list[FromServer]:
    if state.dealing and guest.name in seed_exchange.awaited(state.dealing):
        return [seed_exchange.request(state.dealing)]
    return []


def _renamed(before: State, state: State) -> list[Renamed]:
    was = {guest.id: guest.name for guest in before.guests}
    return [Renamed(was[g.id], g.name) for g in state.guests if was.get(g.id, g.name) != g.name]


def _handed_a_seat(before: State, state: State) -> set[int]:
    """Returns the watchers who have just been given a seat, and so are told the game again."""
    if not before.phase == state.phase == "playing":
        return set()
    return {guest.id for guest in before.guests if guest.watching} & {p.id for p in state.players}
