"""Words what `clue notes` prints, and limits how long it may count the deals for it."""

import json
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from clue_client.detective import (
    Holder,
    Knowledge,
    Sheet,
    best_suggestions,
    percent,
    sheet_lines,
)
from clue_client.logbook.grammar.lines import LogLine
from clue_client.logbook.grammar.reader import GameLog
from clue_protocol.cards import KINDS, Card
from clue_protocol.text import counted, listed, quoted

_LIKELIEST = 3


class CountLimits(NamedTuple):
    """The time and memory after which a count of the deals is given up."""

    seconds: float
    megabytes: float = 300

    @property
    def refusal(self) -> str:
        return (
            f"Counting the deals needs more than {self.seconds:g} seconds or {self.megabytes:g} MB."
            " Run with --no-limit to count them anyway."
        )

    @property
    def pencil_notice(self) -> str:
        return f"This is the pencil sheet, with no odds. {self.refusal}"


AT_THE_PROMPT = CountLimits(seconds=2)
FOR_A_FILE = CountLimits(seconds=10)
NO_LIMITS = CountLimits(inf, inf)


def as_json(knowledge: Knowledge, sheet: Sheet) -> str:
    """Returns the count and the odds as JSON. On a pencil sheet, those not known are null."""

    def share(card: Card, holder: Holder) -> float | None:
        holds = sheet.holds(card, holder)
        return sheet.odds(card, holder) if holds is None else float(holds)

    names = {h: h if isinstance(h, str) else knowledge.names[h] for h in sheet.holders}
    odds = {card: {name: share(card, h) for h, name in names.items()} for card in sheet.deck.cards}
    return json.dumps({"deals": sheet.deals, "odds": odds})


def summary(
    knowledge: Knowledge, sheet: Sheet, ascii_only: bool, width: int | None = None
) -> list[str]:
    """Draws the sheet and what it says of the envelope, narrowed to any screen's `width`."""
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
    """Lists the best suggestion in each of the rooms, or nothing if the case is solved."""
    hints = best_suggestions(knowledge, rooms, sheet) if sheet.deals and not sheet.solution else []
    lines = [f"  {hint.bits:.2f}  {', '.join(map(sheet.deck.label, hint.cards))}" for hint in hints]
    where = "each room" if rooms[1:] else sheet.deck.the(rooms[0])
    return lines and [f"The best suggestion in {where}, by the bits it should teach you:", *lines]


def passed_over(title: LogLine) -> str:
    """Tells the reader that a line was left out of the deduction."""
    return f"Line {title.number} is passed over as a title: {quoted(title.text, 60)}"


def said_back(log: GameLog | None, headings: dict[str, LogLine], number: int) -> str | None:
    """Words how a line was understood. Returns None for one that needs no explaining."""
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
