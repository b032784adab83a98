"""Words what `clue notes` prints, and limits how long it may count the deals for it."""

import json
from collections.abc import Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from clue_client.detective import (
    CountTooLarge,
    Holder,
    Knowledge,
    Sheet,
    answers_left,
    best_suggestions,
    deduce,
    pencil,
    percent,
)
from clue_client.logbook.grammar.lines import LogLine
from clue_client.logbook.grammar.reader import GameLog
from clue_protocol.cards import KINDS, Card, Kind
from clue_protocol.phrases import Translate, derived, joined, msg, msg_in, plural
from clue_protocol.text import listed, quoted

NO_DEAL_FITS = msg("No deal fits all that you have been told, so some of it is false.")

_UNCHECKED = msg("The search for lines that clash was cut short. --no-limit lets it finish.")
_LIKELIEST = 3
_KINDS = {
    "suspect": msg_in("kind of card", "suspect"),
    "weapon": msg_in("kind of card", "weapon"),
    "room": msg_in("kind of card", "room"),
}


class CountLimits(NamedTuple):
    """The time and memory after which to give up counting the deals, or any search for one."""

    seconds: float
    megabytes: float = 300

    @property
    def refusal(self) -> str:
        return msg(
            "Counting the deals needs more than {seconds:g} seconds or {megabytes:g} MB. "
            "Run with --no-limit to count them anyway.",
            seconds=self.seconds,
            megabytes=self.megabytes,
        )

    @property
    def pencil_notice(self) -> str:
        return joined([msg("This is the pencil sheet, with no odds."), self.refusal])

    def sheet(self, knowledge: Knowledge, counts: bool = True) -> Sheet:
        """Counts the deals if `counts`, and if these limits allow. Otherwise it uses the pencil."""
        try:
            return deduce(knowledge, *self) if counts else pencil(knowledge)
        except CountTooLarge:
            return pencil(knowledge)

    def notices(self, log: GameLog, sheet: Sheet, counts: bool) -> list[str]:
        """Says what these limits cut short. After a finished count, nothing is left to warn of."""
        if sheet.deals is not None:
            return []
        notices = [self.pencil_notice] if counts else []
        return notices if log.is_checked else [*notices, _UNCHECKED]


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


def deals_that_fit(sheet: Sheet) -> str:
    """Says how many deals fit, or returns "" if they were not counted."""
    if sheet.deals:
        return plural("{count:,} deal fits the log.", "{count:,} deals fit the log.", sheet.deals)
    return "" if sheet.deals is None else NO_DEAL_FITS


def envelope_lines(sheet: Sheet) -> list[str]:
    """Words what the sheet says of the envelope."""
    if sheet.deals == 0:  # a clash that was too hard to find when it was entered
        return [NO_DEAL_FITS]
    if sheet.solution:
        cards = {
            kind: sheet.deck.the(card) for kind, card in zip(KINDS, sheet.solution, strict=True)
        }
        return [msg("Solved: it was {suspect}, with {weapon}, in {room}.", **cards)]
    title = joined([deals_that_fit(sheet), msg("In the envelope:")])
    return [title, *(derived(partial(_row, sheet, kind)) for kind in KINDS)]


def _row(sheet: Sheet, kind: Kind, translate: Translate) -> str:
    width = 1 + max(len(translate(name)) for name in _KINDS.values())
    likeliest = translate(_likeliest(sheet, sheet.candidates(kind)))
    return f"  {translate(_KINDS[kind]):{width}} {likeliest}"


def _likeliest(sheet: Sheet, cards: Sequence[Card]) -> str:
    label = sheet.deck.label
    if len(cards) == 1:
        return msg("{card}, for certain", card=label(cards[0]))
    if not sheet.deals:
        return (
            listed(map(label, cards), "or")
            if len(cards) <= _LIKELIEST
            else msg("one of {number}", number=len(cards))
        )
    odds = {card: sheet.odds(card, "envelope") or 0 for card in cards}
    likeliest = sorted(cards, key=odds.__getitem__, reverse=True)[:_LIKELIEST]
    named = joined((joined([label(card), percent(odds[card])]) for card in likeliest), ", ")
    if len(cards) <= _LIKELIEST:
        return named
    return msg("{cards}, and {number} more", cards=named, number=len(cards) - _LIKELIEST)


def advice(knowledge: Knowledge, sheet: Sheet, rooms: Sequence[Card]) -> list[str]:
    """Lists the best suggestion in each of the rooms, or nothing if the case is solved."""
    hints = best_suggestions(knowledge, rooms, sheet) if sheet.deals and not sheet.solution else []
    if not hints:
        return []
    if rooms[1:]:
        title = msg(
            "The best suggestion in each room, with about how many answers it should leave:"
        )
    else:
        title = msg(
            "The best suggestion in {room}, with about how many answers it should leave:",
            room=sheet.deck.the(rooms[0]),
        )
    answers, label = answers_left(knowledge, sheet), sheet.deck.label
    rows = (f"{it.should_leave(answers):>5}  {', '.join(map(label, it.cards))}" for it in hints)
    return [title, *rows]


def passed_over(title: LogLine) -> str:
    """Tells the reader that a line was left out of the deduction."""
    return msg(
        "Line {line} is passed over as a title: {text}",
        line=title.number,
        text=quoted(title.text, 60),
    )


def said_back(log: GameLog, number: int) -> str | None:
    """Words how a line was understood. Returns None for one that needs no explaining."""
    if reading := log.readings.get(number):
        return joined([reading.said, "."], "")
    knowledge = log.knowledge
    facts = [fact for fact in knowledge.facts if fact.line == number]
    cards = listed(map(knowledge.deck.the, facts[0].cards)) if facts else ""
    sizes = zip(knowledge.names, knowledge.splits[0], strict=True)
    said = {
        "players": msg(
            "{players} players, in this order: {names}.",
            players=len(knowledge.names),
            names="; ".join(knowledge.names),
        ),
        "me": msg("you are {name}.", name=knowledge.names[log.setup.players.you]),
        "sizes": joined(
            [listed(msg("{name} has {size}", name=name, size=n) for name, n in sizes), "."], ""
        ),
        "hand": msg("you hold {cards}.", cards=cards) if cards else msg("you only watch."),
        "face_up": msg("face up on the table: {cards}.", cards=cards)
        if cards
        else msg("face up on the table: nothing."),
    }
    return next((said.get(key) for key, it in log.headings.items() if it.number == number), None)
