"""Names players in a verdict: as the record does for a program, and plainly for a person."""

from collections.abc import Iterable

from clue_protocol.cards import label
from clue_protocol.fairness.plain_words import technical
from clue_protocol.phrases import msg
from clue_protocol.wire.fields import Side


def name_of_side(side: Side) -> str:
    """Returns a side's name. If it has a bot, people are shown its character instead."""
    has_a_bot = any(member.bot for member in side.members)
    return technical(side.name, plain=label(side.character)) if has_a_bot else side.name


def names_of_bots(sides: Iterable[Side]) -> dict[str, str]:
    """Returns the name to use in a verdict for each bot, under its name in the record."""
    return {
        member.name: technical(member.name, plain=_plain_name_of_bot(side))
        for side in sides
        for member in side.members
        if member.bot
    }


def _plain_name_of_bot(side: Side) -> str:
    character = label(side.character)
    return msg("{character}'s bot", character=character) if side.members[1:] else character
