"""The review of one game: each seat's answers left, turn by turn, and its study on demand."""

import asyncio
from collections.abc import Iterator, Sequence
from math import log

from clue_client.review.findings import SeatStudy, could_know, study
from clue_client.review.hindsight import counts_at, turn_ends
from clue_client.text.names import seat_names
from clue_protocol.phrases import joined, msg
from clue_protocol.text import listed
from clue_protocol.view import View
from clue_protocol.wire.events import Event


class GameReview:
    """A finished game, with nothing hidden. What is slow is awaited, and runs in a thread."""

    def __init__(self, events: list[Event], you: int | None = None) -> None:
        """Begins a review that speaks to the seat `you`, and of every other seat by its name."""
        self.events, self.view, self.you = events, View(events), you
        self.names = seat_names(self.view)
        self.turn_ends = turn_ends(events)
        # For each seat that has been counted, how many envelopes fitted after each turn.
        self.answers: list[Sequence[int]] = []
        self.studies: dict[int, SeatStudy] = {}
        self._working = asyncio.Lock()

    @property
    def is_counted(self) -> bool:
        return len(self.answers) == len(self.names)

    async def count(self) -> None:
        """Fills in `answers`. If cancelled, it goes on from there next time."""
        async with self._working:
            while not self.is_counted:
                self.answers.append(await asyncio.to_thread(self._count, len(self.answers)))

    async def study(self, seat: int) -> SeatStudy:
        """Returns a seat's study, working it out the first time."""
        await self.count()
        async with self._working:
            if seat not in self.studies:
                self.studies[seat] = await asyncio.to_thread(
                    study, self.events, self.answers, seat, self.you
                )
        return self.studies[seat]

    def _count(self, seat: int) -> list[int]:
        return [count.answers for count in counts_at(self.events, seat, self.turn_ends)]

    def could_know(self, seat: int) -> int | None:
        return could_know(self.answers[seat])

    def height(self, seat: int, turn: int) -> float:
        """Returns a chart's height, from 0 for one answer to 1 for the most, on a log scale."""
        most = max(answers[0] for answers in self.answers)
        return log(self.answers[seat][turn]) / log(most)

    def chart_in_words(self) -> Iterator[str]:
        yield msg("Answers left: how many envelopes still fitted each player's clues.")
        for seat, name in enumerate(self.names):
            yield _indented(msg("{name}: {counts}", name=name, counts=self._line_in_words(seat)))

    def _line_in_words(self, seat: int) -> str:
        """Tells a seat's count at the deal, halfway, and when it reached one or the game ended."""
        answers, known = self.answers[seat], self.could_know(seat)
        last = len(answers) - 1 if known is None else known
        later = (
            msg("{answers} after turn {turn}", answers=answers[turn], turn=turn)
            for turn in sorted({last // 2, last} - {0})
        )
        counts = listed([msg("{answers} at the deal", answers=answers[0]), *later])
        if known is None:
            return joined([counts, "."], "")
        return msg("{counts}, so could know then.", counts=counts)

    async def in_words(self, seat: int) -> list[str]:
        findings = (await self.study(seat)).findings
        lines = [msg("The review, for {name}.", name=self.names[seat]), *self.chart_in_words()]
        for finding in findings:
            lines += [joined([finding.title, "."], ""), *map(_indented, finding.lines)]
        return lines

    async def deduction_in_words(self, seat: int) -> list[str]:
        steps = (await self.study(seat)).steps
        turn = self.could_know(seat)
        name = self.names[seat]
        if turn is None:
            title = msg("The deduction, as {name} could have made it at the end:", name=name)
        else:
            title = msg(
                "The deduction, as {name} could have made it on turn {turn}:", name=name, turn=turn
            )
        return [title, *(joined([f"  {n}.", step.text]) for n, step in enumerate(steps, 1))]


def _indented(text: str) -> str:
    return joined(["  ", text], "")


def likely_seat(view: View, name: str | None) -> int:
    """Returns the reader's own seat, or else the winner's."""
    own = readers_seat(view, name)
    return ((view.ended and view.ended.winner) or 0) if own is None else own


def readers_seat(view: View, name: str | None) -> int | None:
    """Returns the view's own seat, or else that name's, or the only person's, or None."""
    if view.you is not None:
        return view.you
    sides = view.started.seats if view.started else ()
    if named := [seat for seat, members in enumerate(view.members) if name in members]:
        return named[0]
    people = [seat for seat, side in enumerate(sides) if not all(m.bot for m in side.members)]
    return people[0] if len(people) == 1 else None
