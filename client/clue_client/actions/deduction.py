"""The actions that consult the detective, as far as the player's level of help allows."""

import asyncio
from contextlib import suppress
from typing import cast

from clue_client.actions.action import Actor
from clue_client.actions.hints import hint_for
from clue_client.actions.moves import read_name, seats_by_name
from clue_client.detective import Holder, Knowledge, sheet_lines
from clue_client.storage.settings import HelpLevel
from clue_client.table.sheet.cells import column_heading
from clue_client.table.sheet.live import LiveSheet
from clue_client.table.sheet.notepad import HELP_LEVELS
from clue_client.table.sheet.reasons import reason
from clue_client.table.sheet.spoken import SpokenSheet
from clue_client.text.keywords import keyword, keywords
from clue_client.text.names import knowledge_of
from clue_protocol.cards import KINDS, Card, label
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import joined, msg
from clue_protocol.spelling import read_card
from clue_protocol.text import harmless
from clue_protocol.view import View
from clue_protocol.wire.fields import LONGEST_MARK

MARKS = {"yes": "✓", "no": "×", "maybe": "?", "clear": ""}
NOTES_TOPICS = ("suspects", "weapons", "rooms", "grid")


async def notes(typed: str, actor: Actor) -> list[str]:
    view, sheet, topic = actor.view, await _sheet(actor), typed.lower()
    spoken = SpokenSheet(view, sheet)
    if not topic:
        return [*spoken.whole()]
    if topic == "grid":
        names = [column_heading(view, seat) for seat in range(len(view.names))]
        return sheet_lines(sheet.deduced, names, ascii_only=actor.ascii_only, marks=sheet.marks)
    if kinds := [kind for kind in KINDS if topic in (kind, f"{kind}s")]:
        return [*map(spoken.kind, kinds)]
    row, column, columns = list[str](), list[str](), holders(actor.view)
    with suppress(Unreadable):
        row += spoken.row(read_card(typed))
    with suppress(Unreadable):
        column += spoken.column(columns[read_name(typed, columns)])
    if row and column:  # such as a bot, which goes by its character
        return [
            msg("The card: {marks}", marks=joined(row)),
            msg("The player: {marks}", marks=joined(column)),
        ]
    if not (row or column):
        topics = joined(keywords(NOTES_TOPICS), ", ")
        raise Unreadable(
            msg(
                "After notes, name one card or one player, or type one of: {topics}.", topics=topics
            )
        )
    return row or column


async def progress(actor: Actor) -> str:
    return SpokenSheet(actor.view, await _sheet(actor)).progress()


async def _sheet(actor: Actor) -> LiveSheet:
    sheet = LiveSheet(asyncio.create_task)
    sheet.update(_knowledge(actor), actor.model.notepad.level, actor.model.notepad.marks)
    await sheet.until_counted()
    return sheet


async def why(typed: str, actor: Actor) -> list[str]:
    _require(actor, "facts")
    card, holder = _cell(actor, typed.split())
    return await reason(_knowledge(actor), actor.model.notepad.level, card, holder)


async def hint(typed: str, actor: Actor) -> list[str]:
    if actor.model.coach:
        actor.model.coach.hint()
        return []
    _require(actor, "full")
    if actor.view.you is None:
        raise Unreadable(msg("Hints are for players."))
    return await hint_for(actor.view, await _sheet(actor))


def mark(typed: str, actor: Actor) -> list[str]:
    *words, sign = typed.split() or [""]
    card, holder = _cell(actor, words) if words else (None, None)
    if holder is None and sign.lower() in MARKS:
        holder = "envelope"
    if card is None or holder is None:
        raise Unreadable(msg("Type mark CARD WHO MARK, as in: mark rope ann yes."))
    mark = MARKS.get(sign.lower(), harmless(sign)[:LONGEST_MARK])
    actor.model.notepad.mark(card, holder, mark)
    if mark:
        return [msg("Marked {card} in that column.", card=label(card))]
    return [msg("Cleared {card} in that column.", card=label(card))]


def level(typed: str, actor: Actor) -> list[str]:
    if typed:
        if typed.lower() not in HELP_LEVELS:
            raise Unreadable(msg("A level of help is manual, facts, notes or full."))
        actor.model.notepad.choose_level(cast(HelpLevel, typed.lower()))
    cap = actor.model.notepad.cap
    capped = msg("This table allows no more than {level}.", level=keyword(cap))
    now = msg("Your level of help is {level}.", level=keyword(actor.model.notepad.level))
    return [now if cap == "full" else joined([now, capped])]


def holders(view: View) -> dict[str, Holder]:
    """Returns the sheet's columns, by each name that can be typed."""
    named: dict[str, Holder] = {**seats_by_name(view)}
    if view.you is not None:
        named.setdefault("me", view.you)
    if view.room_cards:
        named.setdefault("rooms", "rooms")
    if view.face_up:
        named.setdefault("face up", "face_up")
    return {"envelope": "envelope", **named}


def _cell(actor: Actor, words: list[str]) -> tuple[Card, Holder | None]:
    """Reads a card of one or two words, and then perhaps a column."""
    if not words:
        raise Unreadable(msg("Name a card."))
    try:
        card, rest = read_card(" ".join(words[:2])), words[2:]
    except Unreadable:
        card, rest = read_card(words[0]), words[1:]
    columns = holders(actor.view)
    return card, columns[read_name(" ".join(rest), columns)] if rest else None


def _knowledge(actor: Actor) -> Knowledge:
    if not actor.view.started:
        raise Unreadable(msg("The game has not started."))
    return knowledge_of(actor.view)


def _require(actor: Actor, level: HelpLevel) -> None:
    if HELP_LEVELS.index(actor.model.notepad.cap) < HELP_LEVELS.index(level):
        cap = keyword(actor.model.notepad.cap)
        raise Unreadable(msg("This table allows help only up to {level}.", level=cap))
    if HELP_LEVELS.index(actor.model.notepad.level) < HELP_LEVELS.index(level):
        raise Unreadable(
            msg(
                "That takes more help than you chose. To get it, type {prefix}level {level}",
                prefix=actor.prefix,
                level=keyword(level),
            )
        )
