"""The typed commands for a finished game: review, deduction and proof."""

import asyncio

from clue_client.actions.moves import read_seat
from clue_client.review import GameReview, likely_seat, whole_game
from clue_client.text.story import proof_details
from clue_protocol.errors import Unreadable
from clue_protocol.view import View


class ReviewCommands:
    """Each returns the lines to show. A name after the first two reviews that player's game."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._review: GameReview | None = None

    async def review(self, typed: str) -> list[str]:
        lines = await (await self._latest()).in_words(self._seat(typed))
        return [*lines, f"Type {f'deduction {typed}'.strip()} for the reasoning, step by step."]

    async def deduction(self, typed: str) -> list[str]:
        return await (await self._latest()).deduction_in_words(self._seat(typed))

    def proof(self, typed: str) -> list[str]:
        """Only `proof all` has what is long to listen to: the whole key, and the record's path."""
        if not (audit := self._view.audit):
            raise Unreadable("A game is proved fair once it is over.")
        if typed.lower() not in ("", "all"):
            raise Unreadable("Type proof, or proof all.")
        if not typed:
            more = "Type proof all for the referee's whole key, and where the record is."
            return [audit.summary, *proof_details(audit, whole_key=False), more]
        record = [f"The record is saved as {audit.record}"] if audit.record else []
        return [audit.summary, *proof_details(audit), *record]

    def _seat(self, typed: str) -> int:
        return read_seat(typed, self._view) if typed else likely_seat(self._view, None)

    async def _latest(self) -> GameReview:
        started, ended, audit = self._view.started, self._view.ended, self._view.audit
        if not (started and ended and audit):
            raise Unreadable("A game can be reviewed once it is over.")
        if not audit.ok:
            raise Unreadable(f"This game cannot be reviewed. {audit.summary}")
        if not (self._review and self._review.view.ended == ended):
            self._review = GameReview(await asyncio.to_thread(whole_game, started, ended))
        return self._review
