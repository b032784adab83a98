"""One cell of the sheet: its signs, and what is known of it in words."""

from clue_client.detective import Holder, percent, suggestions
from clue_client.table.sheet.live import LiveSheet
from clue_client.text.story import who
from clue_client.text.tone import Tone, TonedText
from clue_protocol.cards import Card, Kind, label
from clue_protocol.view import View

Cell = tuple[Card, Holder]

HEADINGS: dict[Kind, str] = {"suspect": "Who", "weapon": "What", "room": "Where"}
LEGEND = ("✓ has it   × has not   ○ has seen yours", "6 answered suggestion 6   + and earlier")


def place(view: View, holder: Holder) -> str:
    """Returns where a holder's cards are, as in "with Bob" or "in the envelope"."""
    if isinstance(holder, int):
        return f"with {who(view, holder, first=False)}"
    return {"envelope": "in the envelope", "rooms": "in a room", "face_up": "face up"}[holder]


def holder_name(view: View, holder: Holder) -> str:
    """Returns a holder's name, to begin a sentence."""
    if isinstance(holder, int):
        return who(view, holder)
    return {"envelope": "The envelope", "rooms": "The rooms", "face_up": "The table"}[holder]


def column_heading(view: View, holder: Holder) -> str:
    if not isinstance(holder, int):
        return {"envelope": "Env", "rooms": "Rooms", "face_up": "Up"}[holder]
    if holder == view.you or len(view.members[holder]) == 1:
        return who(view, holder)
    return f"Team {holder + 1}" if view.you is None else "Them"  # "Mia & Dad" would be cut short


def card_tone(sheet: LiveSheet, card: Card) -> Tone:
    """Returns the tone of the card's name at the head of its row."""
    if not sheet.suspected(card):
        return "dim"
    return "good" if sheet.holder(card) == "envelope" else "strong"


def signs(view: View, sheet: LiveSheet, cell: Cell) -> tuple[TonedText, ...]:
    """Returns a cell's sign from the deductions, and then the person's own mark."""
    own, known = sheet.marks.get(cell, ""), _known(view, sheet, *cell)
    if not own:
        return (known,)
    return (("own", own),) if known[1] in ("·", "?") else (known, ("own", own))


def describe(view: View, sheet: LiveSheet, cell: Cell) -> tuple[str, str]:
    """Returns the cell's name, and all that is known of it."""
    (card, holder), deduced = cell, sheet.deduced
    holds, odds = deduced.holds(card, holder), deduced.odds(card, holder)
    if holds is not None:
        facts = ["yes." if holds else "no."]
    elif not sheet.concludes:
        facts = ["not marked."]
    else:
        facts = [f"not known, {percent(odds)} likely." if odds else "not known."]
    if numbers := deduced.numbers(card, holder):
        facts.append(f"Showed a card for {suggestions(numbers)}.")
    if holder in view.has_seen.get(card, ()):
        facts.append("Has seen this card of yours.")
    if own := sheet.marks.get(cell):
        facts.append(f"Your mark: {own}")
    return f"{label(card)} {place(view, holder)}", " ".join(facts)


def _known(view: View, sheet: LiveSheet, card: Card, holder: Holder) -> TonedText:
    if holder in view.has_seen.get(card, ()):
        return "accent", "○"
    if (holds := sheet.deduced.holds(card, holder)) is not None:
        return ("good", "✓") if holds else ("dim", "×")
    if holder == "envelope" and (sheet.concludes or sheet.suspected(card)):
        odds = sheet.deduced.odds(card, holder)
        return "strong", "?" if odds is None else percent(odds)
    if numbers := sheet.deduced.numbers(card, holder):
        return "heading", f"{numbers[-1]}+" if len(numbers) > 1 else str(numbers[-1])
    return "rule", "·"
