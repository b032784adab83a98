"""One cell of the sheet: its signs, and what is known of it in words."""

from clue_client.detective import Holder, narrow_percent, percent, suggestions
from clue_client.table.sheet.live import LiveSheet
from clue_client.text.names import seat_names
from clue_client.text.story import who
from clue_client.text.tone import Tone, TonedText
from clue_protocol.cards import Card, Kind, label
from clue_protocol.phrases import joined, msg, msg_in
from clue_protocol.view import View

Cell = tuple[Card, Holder]

HEADINGS: dict[Kind, str] = {"suspect": msg("Who"), "weapon": msg("What"), "room": msg("Where")}
LEGEND = (
    msg_in("legend, 34 letters", "✓ has it   × does not have it"),
    msg_in("legend, 34 letters", "? maybe    · not marked yet"),
    msg_in("legend, 34 letters", "○ has seen this card of yours"),
    msg_in("legend, 34 letters", "6 maybe shown at suggestion 6"),
    msg_in("legend, 34 letters", "6+ maybe shown at 6, or earlier"),
)
_PLACES = {
    "envelope": msg_in("where a card is", "in the envelope"),
    "rooms": msg_in("where a card is", "in a room"),
    "face_up": msg_in("where a card is", "face up"),
}
SHORT_HEADINGS = {
    "envelope": msg_in("column of the envelope, four letters", "Env"),
    "rooms": msg_in("column of the rooms, five letters", "Rooms"),
    "face_up": msg_in("column of face-up cards, four letters", "Up"),
}


def place(view: View, holder: Holder) -> str:
    """Returns where a holder's cards are, as in "with Bob" or "in the envelope"."""
    if isinstance(holder, str):
        return _PLACES[holder]
    if holder == view.you:
        return msg_in("where a card is", "with you")
    return msg_in("where a card is", "with {name}", name=who(view, holder))


def row_name(view: View, card: Card) -> str:
    """Returns a card's label, or "Plum card" if a player is called Plum."""
    return msg("{card} card", card=label(card)) if label(card) in seat_names(view) else label(card)


def cell_name(view: View, card: Card, holder: Holder) -> str:
    """Names a cell by its row and its column, as in "Rope with Bob"."""
    return joined([row_name(view, card), place(view, holder)])


def column_heading(view: View, holder: Holder) -> str:
    if not isinstance(holder, int):
        return SHORT_HEADINGS[holder]
    if holder == view.you or len(view.members[holder]) == 1:
        return who(view, holder)
    # "Mia & Dad" would be cut short.
    return msg("Team {number}", number=holder + 1) if view.you is None else msg("Them")


def card_tone(sheet: LiveSheet, card: Card) -> Tone:
    """Returns the tone of the card's name at the head of its row."""
    if not sheet.suspected(card):
        return "dim"
    return "good" if sheet.holder(card) == "envelope" else "strong"


def signs(view: View, sheet: LiveSheet, cell: Cell) -> tuple[TonedText, ...]:
    """Returns a cell's sign from the deductions, and then the person's own mark."""
    (card, holder), own = cell, sheet.marks.get(cell, "")
    has_seen = holder in view.has_seen.get(card, ())
    known: TonedText = ("accent", "○") if has_seen else deduced_sign(sheet, cell)
    if not own:
        return (known,)
    return (("own", own),) if known[1] in ("·", "?") else (known, ("own", own))


def describe(view: View, sheet: LiveSheet, cell: Cell) -> tuple[str, str]:
    """Returns the cell's name, and all that is known of it."""
    (card, holder), facts = cell, deduced_facts(sheet, cell)
    if holder in view.has_seen.get(card, ()):
        facts.append(msg("Has seen this card of yours."))
    if own := sheet.marks.get(cell):
        facts.append(msg("Your mark: {mark}", mark=own))
    return cell_name(view, card, holder), joined(facts)


def deduced_facts(sheet: LiveSheet, cell: Cell) -> list[str]:
    """Lists what the deductions say of a cell, in words."""
    (card, holder), deduced = cell, sheet.deduced
    holds, odds = deduced.holds(card, holder), deduced.odds(card, holder)
    if holds is not None:
        facts = [msg("The card is here.") if holds else msg("The card is not here.")]
    elif not sheet.concludes:
        facts = [msg("Not marked yet.")]
    elif odds:
        facts = [msg("Not known yet: {chance} likely.", chance=percent(odds))]
    else:
        facts = [msg("Not known yet.")]
    if numbers := deduced.numbers(card, holder):
        facts.append(msg("Showed a card for {asked}.", asked=suggestions(numbers)))
    return facts


def deduced_sign(sheet: LiveSheet, cell: Cell) -> TonedText:
    """Returns the sign that the deductions give a cell."""
    card, holder = cell
    if (holds := sheet.deduced.holds(card, holder)) is not None:
        return ("good", "✓") if holds else ("dim", "×")
    if holder == "envelope" and (sheet.concludes or sheet.suspected(card)):
        odds = sheet.deduced.odds(card, holder)
        return "strong", "?" if odds is None else narrow_percent(odds)
    if numbers := sheet.deduced.numbers(card, holder):
        return "heading", f"{numbers[-1]}+" if len(numbers) > 1 else str(numbers[-1])
    return "rule", "·"
