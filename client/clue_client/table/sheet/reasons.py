"""The reason for a mark on the sheet: a sentence if one will do, and otherwise short steps."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from clue_client.detective import (
    Holder,
    Knowledge,
    Sheet,
    as_sentence,
    card_name,
    describe_facts,
    fits,
    steps_to,
    why,
)
from clue_client.storage.settings import HelpLevel
from clue_client.table.sheet.live import LiveSheet
from clue_client.table.sheet.notepad import sheet_at
from clue_protocol.cards import Card
from clue_protocol.phrases import joined, msg

NO_REASONS = msg("A manual sheet gives no reasons.")
THINKING = msg("Thinking…")
_LONGEST_SENTENCE = 120  # characters


class OpenReason:
    """One cell's reason while it is on show. It is worked out again when the sheet changes."""

    def __init__(
        self, card: Card, holder: Holder, spawn: Callable[[Coroutine[Any, Any, None]], object]
    ) -> None:
        """Takes a `spawn` that runs a task, and then draws the screen again."""
        self._card, self._holder, self._spawn = card, holder, spawn
        self._basis: tuple[Knowledge, HelpLevel] | None = None
        self._lines: list[str] = []

    def lines(self, sheet: LiveSheet) -> list[str]:
        """Returns the reason for the sheet as it is now, or says that it is on its way."""
        if (basis := (sheet.knowledge, sheet.level)) != self._basis:
            self._basis, self._lines = basis, [THINKING]
            self._spawn(self._work_out(basis))
        return self._lines

    async def _work_out(self, basis: tuple[Knowledge, HelpLevel]) -> None:
        lines = await reason(*basis, self._card, self._holder)
        if basis == self._basis:
            self._lines = lines


async def reason(
    knowledge: Knowledge, level: HelpLevel, card: Card, holder: Holder | None
) -> list[str]:
    """Explains one cell or, with no holder, where the card is. Several steps are numbered."""
    if level == "manual":
        return [NO_REASONS]
    if level == "facts":
        return [_what_was_seen(knowledge, card, holder)]
    return await asyncio.to_thread(
        lambda: explain(knowledge, sheet_at(level, knowledge), card, holder)
    )


def _what_was_seen(knowledge: Knowledge, card: Card, holder: Holder | None) -> str:
    """Tells what was seen of a card, in one player's column or else in its whole row."""
    facts = [
        # The rest of a hand has no bearing on this card.
        fact._replace(cards=(card,)) if fact.verb in ("has", "lacks") else fact
        for fact in knowledge.facts
        if card in fact.cards and holder in (None, "envelope", fact.holder)
    ]
    if not facts:
        return msg("You have seen nothing about this yet.")
    return as_sentence(knowledge, describe_facts(knowledge, facts))


def explain(knowledge: Knowledge, sheet: Sheet, card: Card, holder: Holder | None) -> list[str]:
    """Explains a mark of a sheet that draws conclusions. It can be slow."""
    at_once = why(knowledge, card, holder, sheet=sheet)
    holder = sheet.holder(card) if holder is None else holder
    if len(at_once) <= _LONGEST_SENTENCE or holder is None:
        return [at_once]
    if sheet.holds(card, holder) is None or not fits(knowledge):
        return [at_once]
    steps = steps_to(knowledge, card, holder)
    # The review's rules go further than the pencil's, and must not give more help than was chosen.
    if not steps or any(sheet.holds(*cell) is None for step in steps for cell in step.cells):
        return [at_once]
    texts = [step.text for step in steps]
    if (card, holder) not in steps[-1].cells:
        texts.append(msg("So {card} is nowhere else.", card=card_name(knowledge, card)))
    if len(texts) == 1:
        return texts
    return [joined([f"{number}.", text]) for number, text in enumerate(texts, 1)]
