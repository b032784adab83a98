"""Stepping through a finished game, through any seat's eyes or with every card face up."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from clue_client.detective import Fact, dealt
from clue_client.table.sheet.live import LiveSheet, Spawn
from clue_client.table.story import Story
from clue_client.text.names import knowledge_of, seat_names
from clue_client.text.story import proof
from clue_protocol.cards import Card
from clue_protocol.phrases import msg
from clue_protocol.view import View
from clue_protocol.wire import events as e
from clue_protocol.wire.messages import Audit


class Replay:
    """One moment of a finished game, with its view, story and sheet. A `step` is 1 or -1."""

    def __init__(self, events: list[e.Event], audit: Audit, seat: int | None, spawn: Spawn) -> None:
        self._events, self._audit = events, audit
        self._hands = [event.cards for event in events if isinstance(event, e.Hand)]
        ends = (event for event in events if isinstance(event, e.Ended))
        self._lying = tuple(card for ended in ends for card in ended.room_cards.values())
        self._turns = [at for at, event in enumerate(events, 1) if isinstance(event, e.Turn)]
        # A step ends before each thing that somebody chose to do.
        steps = [at for at, event in enumerate(events) if _is_a_step(event)]
        self._steps = sorted({*steps, *self._turns, len(events)})
        self.sheet = LiveSheet(spawn)
        self._go_to(seat, self._turns[0])

    @property
    def caption(self) -> str:
        seat, view = self._seat, self.view
        turns = {"turn": view.turns, "last": len(self._turns)}
        if seat is None:
            return msg("Turn {turn} of {last}, all cards face up.", **turns)
        return msg("Turn {turn} of {last}, as {name} saw it.", name=seat_names(view)[seat], **turns)

    @property
    def hands_face_up(self) -> Sequence[Sequence[Card]]:
        return self._hands if self._seat is None else ()

    def step(self, step: int) -> None:
        self._skip(self._steps, step)

    def turn(self, step: int) -> None:
        self._skip([*self._turns, len(self._events)] if step > 0 else self._turns, step)

    def first(self) -> None:
        self._go_to(self._seat, self._turns[0])

    def last(self) -> None:
        self._go_to(self._seat, len(self._events))

    def go_to_the_end_of(self, turn: int) -> None:
        """Goes to the last moment of a turn. Turn 0 is the deal."""
        ends = [self._turns[0], *(begun - 1 for begun in self._turns[1:]), len(self._events)]
        self._go_to(self._seat, ends[turn])

    def change_eyes(self, step: int) -> None:
        """Shows this moment as the next seat saw it, or after the last, with all cards face up."""
        eyes = [None, *range(len(self._hands))]
        self._go_to(eyes[(eyes.index(self._seat) + step) % len(eyes)], self._count)

    def _skip(self, stops: list[int], step: int) -> None:
        at = bisect_right(stops, self._count) if step > 0 else bisect_left(stops, self._count) - 1
        if 0 <= at < len(stops):
            self._go_to(self._seat, stops[at])

    def _go_to(self, seat: int | None, count: int) -> None:
        """Rebuilds the view, the story and the sheet as they were after `count` events."""
        self._seat, self._count, self.view, self.story = seat, count, View(), Story()
        so_far = self._events[:count]
        for event in so_far if seat is None else e.seen_by(seat, so_far):
            self.view.apply(event)
            self.story.apply(event, self.view)
        if self.view.ended:
            self.story.add_news(proof(self._audit), "good")
        knowledge = knowledge_of(self.view)
        if seat is None:
            hands = (fact for at, hand in enumerate(self._hands) for fact in dealt(at, hand))
            lying = [Fact("has", "rooms", self._lying)] if self._lying else []
            knowledge = knowledge.only([*hands, *lying, *knowledge.facts])
        self.sheet.update(knowledge, "full", {})


def _is_a_step(event: e.Event) -> bool:
    if isinstance(event, e.Moved):
        return event.how != "suggestion"
    return isinstance(event, e.Stayed | e.Suggested | e.Shown | e.ClueDrawn | e.Accused)
