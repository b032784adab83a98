"""The public `Game`: a game with no server, to step through, copy and search."""

import hashlib
import os
from functools import cache
from itertools import product
from random import Random
from typing import Any, NamedTuple, Self

from clue_client.arena.keywords import options_from
from clue_client.arena.sampling import sample_history
from clue_client.bots.copies import own_copy
from clue_protocol.cards import ROOMS, SUSPECTS, WEAPONS, Room, Triple, label
from clue_protocol.errors import Refusal
from clue_protocol.hashes import table_id
from clue_protocol.match import NO_HASH, Match, as_sent, prompt_id, unsigned_end
from clue_protocol.rules import GameState, check_seats, completed_rig, play
from clue_protocol.rules.game import Over
from clue_protocol.rules.versions import new_terms
from clue_protocol.text import quoted
from clue_protocol.view import View
from clue_protocol.wire.codec import reread
from clue_protocol.wire.events import Entry, Event, Played, Started, seen_by
from clue_protocol.wire.fields import Member, Rig, Side
from clue_protocol.wire.intents import (
    Accuse,
    Choose,
    EndTurn,
    GameMove,
    Move,
    Passage,
    Roll,
    Show,
    Stay,
    Suggest,
    bare,
)
from clue_protocol.wire.messages import May, Prompt, Waiting


class _Past(NamedTuple):
    """The latest part of a game's history. Copies of a game share all that came before them."""

    earlier: "_Past | None"
    entries: list[Entry]
    events: list[Event]


class Game:
    """A game with no server. It holds every secret: give a player only its `view`."""

    __slots__ = ("_past", "_played", "_started", "_state")

    def __init__(
        self, seats: int, seed: int | None = None, *, rig: Rig | None = None, **options: Any
    ) -> None:
        """Deals. The same seed and the same moves give the same game."""
        chosen = options_from(options)
        check_seats(chosen, seats)
        names = {suspect: str(label(suspect)) for suspect in SUSPECTS[:seats]}
        sides = tuple(Side(name, suspect, (Member(name),)) for suspect, name in names.items())
        terms = new_terms(table_id("game"), 1, sides, chosen, NO_HASH, rigged=rig is not None)
        entropy = os.urandom(32) if seed is None else f"clue-game:{seed}".encode()
        share = hashlib.sha256(entropy).digest()
        rig = rig and completed_rig(rig, share, seats, chosen)
        match = Match(terms, [share.hex()], None, rig)
        self._begin_at(match.game, [], match.events)

    @classmethod
    def sample(cls, view: View, random: Random) -> Self:
        """Draws a game that fits all that this seat has seen, uniformly from the deals that do.

        The dice, the undrawn Clue cards and the cards that were shown unseen are drawn afresh.
        """
        game = cls.__new__(cls)
        game._begin_at(*sample_history(view, random))
        return game

    def _begin_at(self, state: GameState, entries: list[Entry], events: list[Event]) -> None:
        assert isinstance(events[0], Started)
        self._started, self._state, self._past = events[0], state, _Past(None, entries, events)
        self._played = sum(isinstance(entry, Played) for entry in entries)

    def copy(self) -> Self:
        """Returns a game that goes its own way from here, with the same dice to come."""
        game = type(self).__new__(type(self))
        game._started, game._state = self._started, self._state
        game._past, game._played = self._past, self._played
        return game

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[GameState, list[Entry], list[Event]]:
        return self._state, *self._history()  # flat: pickle would recurse once for each move

    def __setstate__(self, flat: tuple[GameState, list[Entry], list[Event]]) -> None:
        self._begin_at(*flat)

    @property
    def waiting(self) -> int | None:
        """The seat that must act, or None at the end."""
        return self._state.waiting

    @property
    def winner(self) -> int | None:
        """The seat that won. It is None until the end, and after it if nobody won."""
        step = self._state.step
        return step.winner if isinstance(step, Over) else None

    @property
    def envelope(self) -> Triple:
        return self._state.setup.envelope

    @property
    def prompt(self) -> Prompt | None:
        """What a server would send to the waiting seat."""
        if self.waiting is None:
            return None
        return own_copy(Prompt(prompt_id(self._started.attempt, self._played), self._state.may))

    def legal(self) -> list[GameMove]:
        """Returns every intent that the waiting seat may play."""
        return [] if self.waiting is None else moves_in(self._state.may)

    def play(self, intent: GameMove) -> list[Event]:
        """Makes the waiting seat's move, or raises `Refusal` and changes nothing.

        Returns what happened, with nothing hidden.
        """
        seat, started = self.waiting, self._started
        if seat is None:
            raise Refusal("not_now", "The game is over.")
        if not isinstance(intent, GameMove):
            raise Refusal("malformed", f"{quoted(repr(intent))} is not a move.")
        move = reread(intent)
        if move.prompt not in (None, prompt_id(started.attempt, self._played)):
            raise Refusal("stale", "That answers a prompt which no longer stands.")
        self._state, events = play(self._state, seat, move)
        events = as_sent(events, started.rules_version)
        played = Played(seat, started.seats[seat].members[0].name, "person", bare(move))
        self._past, self._played = _Past(self._past, [played], events), self._played + 1
        if self.waiting is None:
            events.append(unsigned_end(self._state.setup, self.winner, self._history()[0]))
        return [*map(own_copy, events)]

    def view(self, seat: int | None) -> View:
        """Returns what a seat, or with None a watcher, has seen. Later moves do not change it."""
        seats = len(self._started.seats)
        if seat is not None and seat not in range(seats):
            raise ValueError(f"This game has seats 0 to {seats - 1}, and no seat {seat!r}.")
        view = View(map(own_copy, seen_by(seat, self._history()[1])))
        if (waiting := self.waiting) is not None:
            view.apply(Waiting(waiting))
        if waiting == seat and (prompt := self.prompt):
            view.apply(prompt)
        return view

    def _history(self) -> tuple[list[Entry], list[Event]]:
        parts = [self._past]
        while earlier := parts[-1].earlier:
            parts.append(earlier)
        parts.reverse()
        entries = [entry for part in parts for entry in part.entries]
        return entries, [event for part in parts for event in part.events]


def moves_in(may: May) -> list[GameMove]:
    """Returns every intent that a prompt allows."""
    moves: list[GameMove] = [Roll()] if may.roll else []
    moves += map(Move, may.move)
    moves += map(Passage, may.passage)
    if may.stay:
        moves.append(Stay())
    for room in may.suggest:
        moves += _suggestions(room)
    moves += map(Show, may.show)
    moves += map(Choose, may.choose)
    if may.end_turn:
        moves.append(EndTurn())
    if may.accuse:
        moves += _accusations()
    return moves


@cache
def _suggestions(room: Room) -> tuple[Suggest, ...]:
    return tuple(Suggest(suspect, weapon, room) for suspect, weapon in product(SUSPECTS, WEAPONS))


@cache
def _accusations() -> tuple[Accuse, ...]:
    return tuple(Accuse(*cards) for cards in product(SUSPECTS, WEAPONS, ROOMS))
