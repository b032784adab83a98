"""The reason for a mark on the sheet: a sentence if one will do, and otherwise short steps."""

import asyncio

from clue_client.detective import Holder, Knowledge, describe_facts, fits, steps_to, why
from clue_client.storage.settings import HelpLevel
from clue_client.table.sheet.notepad import sheet_at
from clue_protocol.cards import Card, the
from clue_protocol.phrases import msg

NO_REASONS = "A manual sheet gives no reasons."
_LONGEST_SENTENCE = 120  # characters


async def reason(
    knowledge: Knowledge, level: HelpLevel, card: Card, holder: Holder | None
) -> list[str]:
    """Explains one cell or, with no holder, where the card is. Several steps are numbered."""
    if level == "manual":
        return [NO_REASONS]
    if level == "facts":
        return [_what_was_seen(knowledge, card, holder)]
    return await asyncio.to_thread(_reason, knowledge, level, card, holder)


def _what_was_seen(knowledge: Knowledge, card: Card, holder: Holder | None) -> str:
    """Tells what was seen of a card, in one player's column or else in its whole row."""
    facts = [
        fact
        for fact in knowledge.facts
        if card in fact.cards and holder in (None, "envelope", fact.holder)
    ]
    if not facts:
        return msg("You have seen nothing about this yet.")
    seen = describe_facts(knowledge, facts)
    return f"{seen[0].upper()}{seen[1:]}."


def _reason(knowledge: Knowledge, level: HelpLevel, card: Card, holder: Holder | None) -> list[str]:
    sheet = sheet_at(level, knowledge)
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
        texts.append(f"So {the(card)} is nowhere else.")
    if len(texts) == 1:
        return texts
    return [f"{number}. {text}" for number, text in enumerate(texts, 1)]
