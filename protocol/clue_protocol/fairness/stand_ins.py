"""Counts the moves that stand-ins made for people who were absent.

An answer that a player asked her stand-in to give is not counted. The record does not mark those
answers, since that would need a new version of the rules. So a client takes the referee's word for
other people's, and checks its own against its seat file.
"""

from collections import Counter
from collections.abc import Iterator

from clue_protocol.fairness.names import name_of_side
from clue_protocol.fairness.witness import Witness
from clue_protocol.match import Match
from clue_protocol.phrases import plural
from clue_protocol.wire.events import Entry, Played, Started


class StandInMoves:
    """Sorts a game's stand-in moves as the audit replays them."""

    def __init__(self, witness: Witness | None) -> None:
        self._witness = witness
        self.for_the_absent = Counter[int]()  # by seat
        self._answers_in_record = Counter[int]()
        self._never_asked_for = 0

    def count(self, entry: Entry, match: Match, position: int) -> None:
        """Counts the entry that is next in the match, and follows `position` public events."""
        if not (isinstance(entry, Played) and entry.agent == "stand_in"):
            return
        witness, is_own_turn = self._witness, entry.seat == match.game.turn
        if is_own_turn:
            self.for_the_absent[entry.seat] += 1
        elif witness is None:  # a record alone cannot tell whether the answer was asked for
            self._answers_in_record[entry.seat] += 1
        elif match.prompt.id not in witness.answered_on_request:
            self.for_the_absent[entry.seat] += 1
        elif witness.denies_asking(entry.by, match.terms, position):
            self.for_the_absent[entry.seat] += 1
            self._never_asked_for += 1

    def notes(self, started: Started) -> Iterator[str]:
        for seat, side in enumerate(started.seats):
            if moves := self.for_the_absent[seat]:
                yield plural(
                    "A stand-in made {count:,} move for {name}.",
                    "A stand-in made {count:,} moves for {name}.",
                    moves,
                    name=name_of_side(side),
                )
            if answers := self._answers_in_record[seat]:
                yield plural(
                    "A stand-in gave {count:,} answer for {name}, on request or in their absence.",
                    "A stand-in gave {count:,} answers for {name}, on request or in their absence.",
                    answers,
                    name=name_of_side(side),
                )
        if self._never_asked_for:
            yield plural(
                "The referee says that you asked a stand-in to give {count:,} answer. "
                "This device has no note of that.",
                "The referee says that you asked a stand-in to give {count:,} answers. "
                "This device has no note of that.",
                self._never_asked_for,
            )
