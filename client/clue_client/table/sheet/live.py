"""Keeps the sheet that a person is shown up to date, and sums up each card."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from typing import Any

from clue_client.detective import NO_EVIDENCE, Holder, Knowledge, RunningPencil, Sheet, percent
from clue_client.storage.settings import HelpLevel
from clue_client.table.sheet.notepad import sheet_at
from clue_client.text.names import knowledge_of
from clue_client.text.tone import TonedText
from clue_protocol.cards import Card
from clue_protocol.phrases import msg, msg_in
from clue_protocol.view import View
from clue_protocol.wire.events import Event

Marks = Mapping[tuple[Card, Holder], str]
Spawn = Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]
Count = Callable[[Knowledge], Awaitable[Sheet]]


async def _count_in_a_thread(knowledge: Knowledge) -> Sheet:
    return await asyncio.to_thread(sheet_at, "full", knowledge)


class LiveSheet:
    """The deductions at one level of help, with the person's own marks.

    Counting deals is slow, so the odds arrive later, from `count`.
    """

    def __init__(self, spawn: Spawn, count: Count = _count_in_a_thread) -> None:
        self._spawn, self._count_deals = spawn, count
        self._known: Knowledge | View = Knowledge((), None, ())
        self.level: HelpLevel = "manual"
        self.deduced = Sheet.blank(self.knowledge)
        self.marks: Marks = {}
        self._in_plain_sight: dict[Card, Holder] = {}  # for a blank sheet: your hand, and face up
        self._counting: asyncio.Task[None] | None = None
        self._pencil: RunningPencil | None = None
        self._noted: Event | None = None  # the last event that `follow` has taken into account

    @property
    def concludes(self) -> bool:
        """Returns whether this level draws conclusions. If not, no default or label may do so."""
        return self.level in ("notes", "full")

    @property
    def knowledge(self) -> Knowledge:
        """Returns the seat's facts, which are read from the whole game only when first needed."""
        if isinstance(self._known, View):
            self._known = knowledge_of(self._known)
        return self._known

    def follow(self, view: View, level: HelpLevel, marks: Marks) -> None:
        """Brings the sheet up to date with a game in progress, reading only what is new."""
        last = next(it for it in reversed(view.events) if type(it) not in NO_EVIDENCE)
        if last is self._noted and level == self.level:
            self.marks = marks
        elif level in ("facts", "notes"):
            if not (level == self.level and self._pencil and self._pencil.follows(view)):
                self._pencil = RunningPencil(view, concludes=level == "notes")
            self._known, self.level, self.marks = view, level, marks
            self.deduced, self._in_plain_sight = self._pencil.sheet(view), {}
        else:
            self.update(knowledge_of(view), level, marks)
        self._noted = last

    def update(self, knowledge: Knowledge, level: HelpLevel, marks: Marks) -> None:
        """Deduces the sheet from the knowledge and, at the level `full`, starts on the odds."""
        was, was_level = self.knowledge, self.level
        self._known, self.level, self.marks = knowledge, level, marks
        if (was, was_level) == (knowledge, level):
            return
        plain = ("has", knowledge.you), ("revealed", "face_up")
        self._in_plain_sight = {
            card: fact.holder
            for fact in knowledge.facts
            if fact[:2] in plain
            for card in fact.cards
        }
        # While the count runs, the last one is still true if we have only learnt more since.
        if not (level == was_level == "full" and {*was.facts} <= {*knowledge.facts} and was.facts):
            self.deduced = sheet_at("notes" if level == "full" else level, knowledge)
        if level == "full" and not self.is_counting:
            self._counting = self._spawn(self._count())

    @property
    def is_counting(self) -> bool:
        return bool(self._counting and not self._counting.done())

    async def until_counted(self) -> None:
        if self._counting:
            await self._counting

    async def _count(self) -> None:
        while self.level == "full":
            knowledge = self.knowledge
            deduced = await self._count_deals(knowledge)
            if (knowledge, "full") == (self.knowledge, self.level):
                self.deduced = deduced
                return

    def holder(self, card: Card) -> Holder | None:
        """Returns who holds a card, by the deductions, by plain sight or by the person's tick."""
        ticked = (who for who in self.deduced.holders if self.marks.get((card, who)) == "✓")
        known = self._in_plain_sight.get(card, self.deduced.holder(card))
        return next(ticked, None) if known is None else known

    def suspected(self, card: Card) -> bool:
        """Returns whether the card may yet be in the envelope."""
        return (
            self.holder(card) in (None, "envelope")
            and self.deduced.holds(card, "envelope") is not False
            and self.marks.get((card, "envelope")) != "×"
        )

    def crossed_off(self, card: Card) -> bool:
        """Returns whether the person's own marks put the card outside the envelope."""
        return any(
            self.marks.get((card, holder)) == ("×" if holder == "envelope" else "✓")
            for holder in self.deduced.holders
        )

    def may_be_shown(self, card: Card) -> bool:
        """Returns whether a suspected card may be in a hand, so that asking would tell."""
        seats = (holder for holder in self.deduced.holders if isinstance(holder, int))
        return self.suspected(card) and any(self.deduced.holds(card, it) is None for it in seats)

    @property
    def about_gists(self) -> str:
        if self.level == "full":
            return msg("Beside each card is who has it, or its chance of being in the envelope.")
        if not self.concludes:
            return msg("Beside each card is who has it. ? means that you have not seen it.")
        return msg("Beside each card is who has it. ? means that it may be in the envelope.")

    def gist(self, card: Card) -> TonedText:
        """Returns all that is known of a card, in a word."""
        match self.holder(card):
            case "envelope":
                return "good", msg_in("beside a card", "envelope")
            case "rooms":
                return "dim", msg_in("beside a card", "in a room")
            case "face_up":
                return "dim", msg_in("beside a card", "face up")
            case int(seat) if seat == self.knowledge.you:
                return "dim", msg_in("beside a card", "yours")
            case int(seat):
                return "dim", self.knowledge.names[seat]
        if not self.suspected(card):
            return "dim", msg_in("beside a card", "ruled out")
        odds = self.deduced.odds(card, "envelope")
        return "accent", "?" if odds is None else percent(odds)
