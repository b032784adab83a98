"""Choosing where to go after a roll: a room from the list, or a square on the board."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from clue_client.table.sheet.live import LiveSheet
from clue_client.text.position import stays_in_vain, steps_to_rooms
from clue_protocol import board
from clue_protocol.board import Place, Square
from clue_protocol.cards import ROOMS, SUSPECTS, WEAPONS, Room, the
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import joined, msg, msg_in, plural
from clue_protocol.view import View
from clue_protocol.wire.intents import GameMove, Move, Passage, Stay


class Destination(NamedTuple):
    """A room in the list of where to go."""

    room: Room
    near: bool  # you can be there this turn
    how: str  # "stay", "≡" for the passage, or the number of steps

    @property
    def how_in_words(self) -> str:
        if self.how == "≡":
            return msg_in("destination", "passage")
        if self.how.isdigit():
            return plural("{count} step", "{count} steps", int(self.how))
        return self.how


def rooms_worth_visiting(view: View, sheet: LiveSheet) -> set[Room]:
    """Returns the rooms in which the person can expect to learn something.

    While a suggestion can still tell them of the suspect or the weapon, any room in reach will do.
    If their sheet draws no conclusions, only their own marks rule a room out.
    """
    near = {room for room in ROOMS if room in (view.room, *view.may.move, *view.may.passage)}
    if not sheet.concludes:
        near -= {view.room} if stays_in_vain(view) else set()
        elsewhere = {room for room in ROOMS if room != view.room}
        return {room for room in near if not sheet.crossed_off(room)} or near or elsewhere
    unseen = {room for room, card in view.room_cards.items() if not card}
    rooms = {*filter(sheet.suspected, ROOMS), *unseen}
    if sheet.deduced.solution:
        return near
    can_ask = any(map(sheet.may_be_shown, (*SUSPECTS, *WEAPONS)))
    if not can_ask:
        rooms = {*filter(sheet.may_be_shown, ROOMS), *unseen} or rooms
    if stays_in_vain(view) and view.room not in unseen:
        near, rooms = near - {view.room}, rooms - {view.room} or set(ROOMS) - {view.room}
    if not can_ask or sum(map(sheet.suspected, (*SUSPECTS, *WEAPONS))) == 2:
        return rooms
    if len(view.names) == 2:  # a lone rival who holds the room can show it every time
        rival = 1 if view.you == 0 else 0
        near = {room for room in near if sheet.holder(room) != rival}
    return rooms & near or near or rooms


class Walk:
    """The places that one roll can reach, the one aimed at, and the path to it."""

    def __init__(
        self,
        view: View,
        goals: Collection[Room],
        send: Callable[[GameMove], object],
        *,
        proposes: bool = True,
    ) -> None:
        """Lists the destinations, and aims at the nearest of the `goals`.

        Unless it `proposes` that room, the aim is only a place for a cursor to begin.
        """
        assert view.place
        self.prompt, self._may, self._send = view.prompt, view.may, send
        self._start, self._tokens = view.place, list(view.tokens.values())
        self.reach: set[Place] = {*view.may.move, *view.may.passage}
        destinations = [Destination(room, True, "≡") for room in view.may.passage]
        destinations += [
            Destination(room, room in self.reach, str(steps))
            for room, steps in steps_to_rooms(view).items()
            if room not in view.may.passage and view.may.move
        ]
        destinations += (
            [Destination(view.room, True, msg_in("destination", "stay"))] if view.room else []
        )
        self.destinations = sorted(destinations, key=lambda one: not one.near)
        best = min(self.destinations, key=lambda one: one.room not in goals, default=None)
        self.aim: Place = self._start
        self.path: list[Place] = []
        self.aim_at(best.room if best else self._start)
        self.is_chosen = proposes or not self.reach

    def aim_at(self, place: Place) -> None:
        self.aim, self.is_chosen, end = place, True, self._end(place)
        on_foot = end is not None and end not in self._may.passage
        self.path = board.path(self._start, end, self._tokens) if end and on_foot else []

    def next_room(self, step: int) -> None:
        rooms: list[Place] = [one.room for one in self.destinations]
        if rooms:
            at = rooms.index(self.aim) + step if self.aim in rooms else min(step, 0)
            self.aim_at(rooms[at % len(rooms)])

    def nudge(self, down: int, right: int) -> None:
        """Moves the aim to the nearest place in reach that lies in that direction."""
        row, column = self._cursor()
        here = self.path[-1] if self.path else self.aim
        cells: dict[Square, Place] = {p: p for p in self._may.move if not isinstance(p, str)}
        cells |= {d: board.ROOM_AT[d] for d in board.DOORS if board.ROOM_AT[d] in self._may.move}

        def ahead(cell: Square) -> int:
            return (cell[0] - row) * down + (cell[1] - column) * right

        def effort(cell: Square) -> tuple[int, Square]:
            aside = abs((cell[0] - row) * right + (cell[1] - column) * down)
            return ahead(cell) + 3 * aside, cell

        if onward := [cell for cell, place in cells.items() if ahead(cell) > 0 and place != here]:
            self.aim_at(cells[min(onward, key=effort)])

    def click(self, place: Place | None) -> None:
        """Aims at a place, or goes there if it is already aimed at."""
        if place == self.aim:
            self.go()
        elif place and (place in self.reach or place in ROOMS):
            self.aim_at(place)

    def go(self) -> None:
        if self.aim == self._start:
            self._send(Stay())
        elif isinstance(self.aim, str) and self.aim in self._may.passage:
            self._send(Passage(self.aim))
        elif self.path:
            self._send(Move(self.path[-1]))
        else:
            raise Unreadable(self.question)

    @property
    def action(self) -> str:
        """Returns what `go` would do, in words short enough for a button."""
        aim, steps = self.aim, len(self.path)
        if not isinstance(aim, str):
            walk = plural(
                "Walk {count} step to this square", "Walk {count} steps to this square", steps
            )
            return walk if steps else msg("Stay where you are")
        room = the(aim)
        if aim == self._start:
            return msg("Stay in {room}", room=room)
        if aim in self._may.passage:
            return msg("Passage to {room}", room=room)
        if aim in self.reach:
            return msg("Go to {room}", room=room)
        if steps:
            return plural(
                "Walk {count} step toward {room}",
                "Walk {count} steps toward {room}",
                steps,
                room=room,
            )
        return msg("Tokens shut the way to {room}", room=room)

    @property
    def question(self) -> str:
        aim, steps = self.aim, len(self.path)
        if isinstance(aim, str) and aim != self._start:
            room = the(aim)
            if aim in self._may.passage:
                return msg("Take the secret passage to {room}?", room=room)
            if aim in self.reach:
                return plural(
                    "Go to {room} ({count} step)?",
                    "Go to {room} ({count} steps)?",
                    steps,
                    room=room,
                )
            if not steps:
                return joined([self.action, "."], "")
        return msg_in("an action, as a question", "{action}?", action=self.action)

    def _end(self, place: Place) -> Place | None:
        """Returns where this roll's walk toward a place would end, or None if it goes nowhere."""
        if place == self._start:
            return None
        if isinstance(place, str) and place not in self.reach:
            return board.toward(place, self._start, self._may.move, self._tokens)
        return place

    def _cursor(self) -> Square:
        """Returns the square at the end of the path or, for a room, the door that it enters by."""
        *_, before, end = [self._start, self._start, *self.path]
        if not isinstance(end, str):
            return end
        doors = [door for door in board.DOORS if board.ROOM_AT[door] == end]
        return next((door for door in doors if board.DOORS[door] == before), doors[0])
