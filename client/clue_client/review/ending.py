"""The end of a game: the crime, the winner, the audit's verdict, and the review."""

import asyncio
from collections.abc import Callable

from clue_client.review.game_review import GameReview, likely_seat
from clue_client.review.hindsight import whole_game
from clue_client.text.people import people
from clue_client.text.story import (
    accused_by_stand_in,
    card_list,
    outcome,
    proof,
    proof_details,
    tell,
    the_crime_told,
    who,
)
from clue_client.text.tone import TonedText
from clue_protocol.cards import label, the
from clue_protocol.phrases import joined, msg
from clue_protocol.view import View
from clue_protocol.wire.events import Abandoned, Ended, Event


class Ending:
    """A finished game. `ended` has the envelope and the hands, and `review` works out the rest."""

    def __init__(self, view: View, ended: Ended) -> None:
        self.ended, self._view = ended, view
        # Its review opens first. It is read now, as the view may go on to the next game.
        self.own_seat = likely_seat(view, None)
        self.analysis: GameReview | None = None  # once `review` has begun

    async def review(self, on_progress: Callable[[], object]) -> None:
        """Works out the review of a game that passed its audit. If cancelled, it resumes later."""
        started, audit = self._view.started, self._view.audit  # the audit follows the end at once
        if not (started and audit and audit.ok):
            return
        if self.analysis is None:
            events = await asyncio.to_thread(whole_game, started, self.ended)
            self.analysis = GameReview(events, started.you)
            on_progress()
        await self.analysis.count()
        on_progress()
        await self.analysis.study(self.own_seat)
        on_progress()

    @property
    def events(self) -> list[Event]:
        """Returns the events with nothing hidden, or none until `review` has begun."""
        return self.analysis.events if self.analysis else []

    @property
    def headline(self) -> str:
        return outcome(self.ended, self._view)

    @property
    def crime(self) -> str:
        return the_crime_told(self.ended.envelope)

    @property
    def last_move(self) -> list[str]:
        """Returns what ended the game, in sentences."""
        view = self._view
        if self.ended.winner is not None and accused_by_stand_in(self.ended, self.ended.winner):
            return [msg("The stand-in named all three on turn {turn}.", turn=view.turns)]
        if self.ended.winner is not None and self.ended.winner == view.you:
            return [msg("You named all three on turn {turn}.", turn=view.turns)]
        if self.ended.winner is not None:
            return [
                msg(
                    "{name} named all three on turn {turn}.",
                    name=who(view, self.ended.winner),
                    turn=view.turns,
                )
            ]
        return [tell(event, view) for event in view.events[-3:] if isinstance(event, Abandoned)]

    @property
    def face_down(self) -> str:
        """Tells which cards lay in rooms or face up, or returns ""."""
        if self._view.face_up:
            return msg("Face up: {cards}.", cards=card_list(self._view.face_up))
        lying = [
            msg("{card} in {room}", card=label(card), room=the(room))
            for room, card in self.ended.room_cards.items()
        ]
        return msg("Face down: {cards}.", cards=joined(lying, ", ")) if lying else ""

    @property
    def about_could_know(self) -> str:
        """Returns the legend for the column of `could_know`, once there is one."""
        if not self.events:
            return ""
        return msg(
            "Could know: the turn, of {turns}, on which their clues left one answer.",
            turns=self._view.turns,
        )

    def could_know(self, seat: int) -> str:
        if not (self.analysis and self.analysis.is_counted):
            return "…" if self.analysis else ""
        turn = self.analysis.could_know(seat)
        return msg("not yet") if turn is None else msg("turn {turn}", turn=turn)

    def wins(self, seat: int) -> int | None:
        """Returns a seat's wins, or None where team-mates share seats and `team_scores` applies."""
        if self.team_scores:
            return None
        # By name, since people may change seats in the next game's lobby.
        present = people(self._view.lobby) if self._view.lobby else {}
        return sum(present[name].wins for name in self._view.members[seat] if name in present)

    @property
    def team_scores(self) -> str:
        """Returns each person's wins, or "" if nobody shares a seat."""
        chairs = self._view.lobby.seats if self._view.lobby else ()
        if all(len(chair.members) < 2 for chair in chairs):
            return ""
        humans = (person for chair in chairs for person in chair.members if not person.bot)
        scores = (joined([person.name, str(person.wins)]) for person in humans)
        return msg("Wins: {scores}.", scores=joined(scores, ", "))

    @property
    def proof(self) -> TonedText:
        """Returns the audit's verdict, in one line."""
        audit = self._view.audit
        if audit is None:
            return "", ""
        if audit.verdict == "fair":
            return "good", joined(["✓", proof(audit)])
        return "bad", joined(["!", proof(audit)])

    @property
    def proof_details(self) -> list[str]:
        return proof_details(self._view.audit) if self._view.audit else []
