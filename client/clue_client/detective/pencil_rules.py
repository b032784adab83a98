"""Deduces as a careful player does with a pencil: by six rules, used until none adds a mark.

1. A pass crosses out all three cards for that player.
2. A player who showed a card unseen, and lacks two of the three, holds the third.
3. A tick crosses out the rest of its row.
4. A card that no player can hold is in the envelope (or among the spare cards).
5. A player whose whole hand is known holds nothing else.
6. When all cards of a kind but one are known to lie elsewhere, that one is in the envelope.

Marks are only ever added, so this ends even on facts that contradict each other.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import reduce
from operator import and_
from typing import get_args

from clue_client.detective.knowledge import Fact, Knowledge, Verb, facts_in_play
from clue_client.detective.marks import Answer, Marks, card_by_card
from clue_client.detective.sheet import Sheet
from clue_protocol.view import View


def pencil(knowledge: Knowledge) -> Sheet:
    """Returns the sheet that the six rules give."""
    return _Pencil(knowledge).sheet()


class _Pencil:
    """A pencil sheet that takes further facts, without working out the earlier ones again."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._marks = Marks.of(knowledge)
        self._holders, self._seats = knowledge.holders, len(knowledge.names)
        _, self._largest = knowledge.size_limits
        self._apply_rules()

    def add(self, facts: Sequence[Fact]) -> None:
        # A referee may lie, even about how many seats there are.
        self._marks.add([f for f in facts if f.holder in self._holders], self._holders, self._seats)
        self._apply_rules()

    def sheet(self) -> Sheet:
        marks = self._marks
        ticks, crosses = tuple(marks.ticks), tuple(marks.crosses)
        return Sheet(self._holders, ticks, crosses, tuple(marks.answers), deck=marks.deck)

    def _apply_rules(self) -> None:
        # Crosses follow only from ticks, so the work is done once no tick is new.
        before = None
        while before != self._marks.ticks:
            before = self._marks.ticks.copy()
            _add_crosses(self._marks, self._largest)
            _add_ticks(self._marks, self._seats)


class _Observations(_Pencil):
    """The sheet of `observed`, which takes further facts as a pencil sheet does."""

    _answers: tuple[Answer, ...] = ()

    def sheet(self) -> Sheet:
        return replace(super().sheet(), answers=self._answers)

    def _apply_rules(self) -> None:
        self._answers += card_by_card(self._marks.answers, self._marks.deck)
        self._marks.answers.clear()


def sharpen(marks: Marks, least: Sequence[int], most: Sequence[int]) -> None:
    """Applies the six rules, and two more that are as cheap, before a count or a search.

    `least` and `most` are each holder's hand sizes. Each card that is placed halves a count's work.
    """
    before = None
    while before != marks.ticks + marks.crosses:
        before = marks.ticks + marks.crosses
        _add_crosses(marks, most)
        _add_ticks(marks, seats=len(most))  # a place for spare cards counts as a player
        _last_of_a_row(marks)
        _just_enough_left(marks, least)


def _add_crosses(marks: Marks, sizes: Sequence[int]) -> None:
    _rest_of_the_row(marks)
    _whole_hand_known(marks, sizes)


def _add_ticks(marks: Marks, seats: int) -> None:
    _last_of_an_answer(marks)
    _held_by_no_player(marks, seats)
    _last_of_a_kind(marks)


def _last_of_an_answer(marks: Marks) -> None:
    for seat, cards, _ in marks.answers:
        left = cards & ~marks.crosses[seat]
        if left.bit_count() == 1:
            marks.ticks[seat] |= left


def _rest_of_the_row(marks: Marks) -> None:
    placed, crosses = marks.placed, marks.crosses
    for column, ticks in enumerate(marks.ticks):
        crosses[column] |= placed & ~ticks


def _held_by_no_player(marks: Marks, seats: int) -> None:
    unheld = reduce(and_, marks.crosses[:seats], marks.deck.everything)
    elsewhere = marks.crosses[seats:]
    if len(elsewhere) == 1:
        marks.ticks[-1] |= unheld
        return
    for place, crosses in enumerate(elsewhere):
        others = elsewhere[:place] + elsewhere[place + 1 :]
        marks.ticks[seats + place] |= reduce(and_, others, unheld & ~crosses)


def _whole_hand_known(marks: Marks, sizes: Sequence[int]) -> None:
    ticks, crosses = marks.ticks, marks.crosses
    for column, size in enumerate(sizes):
        if ticks[column].bit_count() >= size:
            crosses[column] |= marks.deck.everything & ~ticks[column]
    if found := ticks[-1]:  # the envelope is three hands of one card
        for kind in marks.deck.kind_masks:
            if found & kind:
                crosses[-1] |= kind & ~found


def _last_of_a_kind(marks: Marks) -> None:
    for kind in marks.deck.kind_masks:
        left = kind & ~marks.crosses[-1]
        if left.bit_count() == 1:
            marks.ticks[-1] |= left


def _last_of_a_row(marks: Marks) -> None:
    """Ticks a card's cell if all the others in its row are crossed out."""
    once = twice = 0  # the cards that are open in at least one column, and in at least two
    for crosses in marks.crosses:
        twice |= once & ~crosses
        once |= ~crosses
    once &= marks.deck.everything
    for column, crosses in enumerate(marks.crosses):
        marks.ticks[column] |= once & ~twice & ~crosses


def _just_enough_left(marks: Marks, sizes: Sequence[int]) -> None:
    """Ticks a holder's open cells if they are only just enough to fill the hand."""
    for column, size in enumerate(sizes):
        left = marks.deck.everything & ~marks.crosses[column]
        if left.bit_count() == size:
            marks.ticks[column] |= left


class RunningPencil:
    """Keeps `pencil(Knowledge.of(view))` up to date, at the cost of only what is new in a view."""

    def __init__(
        self, view: View, verbs: Collection[str] = get_args(Verb), *, concludes: bool = True
    ) -> None:
        """Starts from the view as it is. Only facts with one of these verbs are used.

        With `concludes` false, it keeps the sheet of `observed` instead.
        """
        self._events, self._hand, self._verbs = view.events, view.hand, verbs
        knowledge = Knowledge.of(view)
        facts = [fact for fact in knowledge.facts if fact.verb in verbs]
        kind = _Pencil if concludes else _Observations
        self._pencil, self._noted = kind(knowledge.only(facts)), set(facts)
        self._note_place(view)

    def follows(self, view: View) -> bool:
        """Tells whether this is still the same view, and the same deal."""
        return view.events is self._events and view.hand is self._hand

    def sheet(self, view: View) -> Sheet:
        recent = facts_in_play(view, self._first_suggestion, self._first_event)
        if new := [fact for fact in recent if fact.verb in self._verbs and fact not in self._noted]:
            self._noted.update(new)
            self._pencil.add(new)
        self._note_place(view)
        return self._pencil.sheet()

    def _note_place(self, view: View) -> None:
        """Remembers how far the view has been read, so that `sheet` reads only what follows."""
        self._first_suggestion, self._first_event = len(view.suggestions), len(view.events)
        if view.suggestions and (last := view.suggestions[-1]).seat == view.turn:
            is_settled = last.shows and view.options.answers == "first"
            if not is_settled:
                self._first_suggestion -= 1  # more answers may come
