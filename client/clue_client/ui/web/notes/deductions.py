"""Draws what follows from the notes: the sheet, a card's reasons, and the best suggestions."""

from functools import partial

from clue_client.actions.hints import hint_line
from clue_client.detective import Hint, Holder, Knowledge, Sheet, answers_left, best_suggestions
from clue_client.logbook.report import deals_that_fit, envelope_lines
from clue_client.table.sheet.cells import (
    HEADINGS,
    LEGEND,
    SHORT_HEADINGS,
    card_tone,
    deduced_facts,
    deduced_sign,
)
from clue_client.table.sheet.live import LiveSheet
from clue_client.table.sheet.reasons import THINKING, explain
from clue_client.text.translator import translator_for
from clue_client.ui.web.actions import Actions, Button
from clue_client.ui.web.notes.entries import Entry, EntryKind
from clue_client.ui.web.notes.notebook import Notebook
from clue_client.ui.web.notes.opening import SECRET
from clue_client.ui.web.notes.pictures import picture_of
from clue_client.ui.web.regions.dialogs import dialog
from clue_client.ui.web.rendering import Part, fragment, lines_of, part
from clue_protocol.cards import KINDS, Card
from clue_protocol.phrases import joined, msg

_TOO_HARD = msg("There is too much to count just now. It gets easier with more turns.")
_MARKS: dict[EntryKind, tuple[str, str]] = {
    "has": ("✓", msg("has it")),
    "lacks": ("×", msg("has not")),
}


def solved(sheet: LiveSheet) -> str:
    """Names the envelope's cards, or returns "" until they are certain."""
    return envelope_lines(sheet.deduced)[0] if sheet.deduced.solution else ""


def draw_notes_sheet(notebook: Notebook, actions: Actions) -> Part:
    sheet = notebook.sheet
    knowledge, deck, holders = sheet.knowledge, sheet.knowledge.deck, sheet.knowledge.holders

    def row(card: Card) -> tuple[object, ...]:
        actions.key(f"card:{card}", partial(notebook.open, partial(_draw_card, card, set())))
        cells = tuple(((deduced_sign(sheet, (card, it)),), False, "") for it in holders)
        return card, (picture_of(deck, card), deck.label(card)), card_tone(sheet, card), cells

    groups = [
        (HEADINGS[kind], lines_of("sheet_row", map(row, it))) for kind, it in deck.kinds.items()
    ]
    columns = tuple((_heading(knowledge, it), it if it == "envelope" else "") for it in holders)
    head = fragment("sheet_head", columns=columns, own_name=(), first=f"card:{deck.cards[0]}")
    count = THINKING if sheet.is_counting else deals_that_fit(sheet.deduced) or _TOO_HARD
    legend = [count, *(line for line in LEGEND if not line.startswith("○"))]
    return part("sheet", head=head, groups=groups, comes_forward=False, legend=legend)


def _heading(knowledge: Knowledge, holder: Holder) -> str:
    return knowledge.names[holder] if isinstance(holder, int) else SHORT_HEADINGS[holder]


def _draw_card(card: Card, asked: set[Holder], notebook: Notebook, actions: Actions) -> Part:
    """Draws all that is known of a card, with the reasons that were `asked` for.

    A mark is an entry, for a card that was seen outside a suggestion.
    """
    sheet = notebook.sheet
    knowledge, deck = sheet.knowledge, sheet.knowledge.deck

    def reason(holder: Holder) -> list[str]:
        lines = notebook.worked_out(_reason, card, holder, notebook.profile.language)
        return [THINKING] if lines is None else lines or [_TOO_HARD]

    def buttons(holder: Holder) -> list[Button]:
        is_open = sheet.deduced.holds(card, holder) is None
        marks = [
            actions.button(
                sign,
                f"mark:{card}:{holder}:{kind}",
                partial(notebook.save_entry, Entry(kind, holder, (card,))),
                "mark",
                meaning,
            )
            for kind, (sign, meaning) in (_MARKS.items() if is_open else ())
        ]
        why = actions.button(msg("Why?"), f"why:{holder}", partial(asked.add, holder), "quiet")
        return [*marks, why]

    def step(label: str, by: int) -> Button:
        other = deck.cards[(deck.number[card] + by) % len(deck.cards)]
        show = partial(notebook.open, partial(_draw_card, other, set()))
        return actions.button(label, f"card-step:{by}", show)

    rows = [
        (
            msg("Envelope") if holder == "envelope" else _heading(knowledge, holder),
            joined(deduced_facts(sheet, (card, holder))),
            reason(holder) if holder in asked else [],
            buttons(holder),
        )
        for holder in knowledge.holders
    ]
    steps = [step(msg("‹ Previous card"), -1), step(msg("Next card ›"), 1)]
    title, picture = deck.label(card), picture_of(deck, card)
    return dialog(notebook, actions, "card", title, "sheet", card=picture, rows=rows, steps=steps)


def draw_hints(notebook: Notebook, actions: Actions) -> Part:
    """Draws the best suggestion in each room. A tap on one enters it as the person's own."""
    sheet, you = notebook.sheet, notebook.sheet.knowledge.you
    deck = sheet.knowledge.deck

    def choose(hint: Hint) -> None:
        turn = notebook.drafts.turns[0]
        turn.seat, turn.cards = you, dict(zip(KINDS, hint.cards, strict=True))
        turn.is_accusation, turn.shows, turn.showing, turn.step = False, {}, None, "answer"
        del notebook.drafts.turns[1:]
        notebook.open(None)

    def button(hint: Hint, answers: int) -> Button:
        label = hint_line(hint, answers, ", ".join(map(deck.label, hint.cards)))
        choice = actions.button(label, f"hint:{hint.cards[2]}", partial(choose, hint))
        return choice.picturing(picture_of(deck, hint.cards[2]))

    hints = None
    if you is None:
        text = msg("Hints are for a player with a hand.")
    elif not (text := solved(sheet)):
        hints = notebook.worked_out(_hints)
        text = THINKING if hints is None else _TOO_HARD
    if hints:
        text = msg("{answers} answers are left. These would teach you most:", answers=hints[0][1])
    buttons = [button(*it) for it in hints or ()]
    return dialog(notebook, actions, "notes_list", msg("Hint"), SECRET, text=text, buttons=buttons)


# These two run in another process.


def _hints(knowledge: Knowledge, sheet: Sheet) -> list[tuple[Hint, int]]:
    """Returns each room's best suggestion, with the number of answers that are left now."""
    if not sheet.deals:
        return []
    answers, rooms = answers_left(knowledge, sheet), knowledge.deck.kinds["room"]
    return [(hint, answers) for hint in best_suggestions(knowledge, rooms, sheet)]


def _reason(
    knowledge: Knowledge, sheet: Sheet, card: Card, holder: Holder, language: str
) -> list[str]:
    """Returns a reason already translated, since some phrases cannot leave their process."""
    return [str(translator_for(language)(it)) for it in explain(knowledge, sheet, card, holder)]
