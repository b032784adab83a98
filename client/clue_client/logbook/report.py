"""What `clue notes` prints."""

import json
from collections.abc import Sequence

from clue_client.detective import (
    Holder,
    Knowledge,
    Sheet,
    best_suggestions,
    percent,
    sheet_lines,
)
from clue_client.logbook.lines import LogLine
from clue_client.logbook.reader import GameLog
from clue_protocol.cards import KINDS, Card
from clue_protocol.text import counted, listed, quoted

_LIKELIEST = 3


def as_json(knowledge: Knowledge, sheet: Sheet) -> str:
    """From a pencil sheet, the count and the share of each open cell are null."""

    def share(card: Card, holder: Holder) -> float | None:
        holds = sheet.holds(card, holder)
        return sheet.odds(card, holder) if holds is None else float(holds)

    names = {h: h if isinstance(h, str) else knowledge.names[h] for h in sheet.holders}
    odds = {card: {name: share(card, h) for h, name in names.items()} for card in sheet.deck.cards}
    return json.dumps({"deals": sheet.deals, "odds": odds})


def summary(
    knowledge: Knowledge, sheet: Sheet, ascii_only: bool, width: int | None = None
) -> list[str]:
    """The sheet, and what it says of the envelope. With a `width`, it is drawn for a screen."""
    lines = [*sheet_lines(sheet, knowledge.names, ascii_only=ascii_only, screen_width=width), ""]
    if sheet.solution:
        suspect, weapon, room = map(sheet.deck.the, sheet.solution)
        return [*lines, f"Solved: it was {suspect}, with {weapon}, in {room}."]
    count = f"{counted(sheet.deals, 'deal')} fit the log. " if sheet.deals else ""
    lines.append(f"{count}In the envelope:")
    return lines + [f"  {kind:8} {_likeliest(sheet, sheet.candidates(kind))}" for kind in KINDS]


def _likeliest(sheet: Sheet, cards: Sequence[Card]) -> str:
    label = sheet.deck.label
    if len(cards) == 1:
        return f"{label(cards[0])}, for certain"
    if not sheet.deals:
        return (
            listed(map(label, cards), "or") if len(cards) <= _LIKELIEST else f"one of {len(cards)}"
        )
    odds = {card: sheet.odds(card, "envelope") or 0 for card in cards}
    likeliest = sorted(cards, key=odds.__getitem__, reverse=True)[:_LIKELIEST]
    more = [f"and {len(cards) - _LIKELIEST} more"] if len(cards) > _LIKELIEST else []
    return ", ".join([*(f"{label(card)} {percent(odds[card])}" for card in likeliest), *more])


def advice(knowledge: Knowledge, sheet: Sheet, rooms: Sequence[Card]) -> list[str]:
    hints = best_suggestions(knowledge, rooms, sheet) if sheet.deals and not sheet.solution else []
    lines = [f"  {hint.bits:.2f}  {', '.join(map(sheet.deck.label, hint.cards))}" for hint in hints]
    where = "each room" if rooms[1:] else sheet.deck.the(rooms[0])
    return lines and [f"The best suggestion in {where}, by the bits it should teach you:", *lines]


def passed_over(title: LogLine) -> str:
    """Tells the reader that a line was left out of the deduction."""
    return f"Line {title.number} is passed over as a title: {quoted(title.text, 60)}"


def said_back(log: GameLog | None, headings: dict[str, LogLine], number: int) -> str | None:
    """How that line was read. None for one that can be read only as it stands."""
    if log is None:
        return None
    if reading := log.readings.get(number):
        return f"{reading.said}."
    knowledge = log.knowledge
    facts = [fact for fact in knowledge.facts if fact.line == number]
    cards = listed(map(knowledge.deck.the, facts[0].cards)) if facts else ""
    sizes = zip(knowledge.names, knowledge.splits[0], strict=True)
    said = {
        "players": f"{len(knowledge.names)} players, in this order: {'; '.join(knowledge.names)}.",
        "me": f"you are {knowledge.names[log.setup.players.you]}.",
        "sizes": f"{listed(f'{name} has {size}' for name, size in sizes)}.",
        "hand": f"you hold {cards}." if cards else "you only watch.",
        "face_up": f"face up on the table: {cards or 'nothing'}.",
    }
    return next((said.get(key) for key, line in headings.items() if line.number == number), None)
