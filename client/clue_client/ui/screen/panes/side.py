"""The panes beside the board. Each draws at the top of a canvas, and returns what is left."""

from collections.abc import Sequence
from functools import partial

from clue_client.table.sheet.live import LiveSheet
from clue_client.table.situation import fairness_flag, seat_states
from clue_client.table.walk import Walk
from clue_client.text.names import seat_names
from clue_client.text.people import watching
from clue_client.text.story import who
from clue_client.ui.screen.panes.board import token
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.spans import (
    NO_BREAK,
    Line,
    Span,
    cut,
    fit,
    plain,
    width,
)
from clue_protocol.cards import SUSPECTS, Card, Suspect, label
from clue_protocol.phrases import derived, joined, msg, msg_in
from clue_protocol.view import View


def badge(canvas: Canvas, suspect: Suspect | None) -> Span:
    """Returns a character's name in its colour, as wide as that of any other."""
    columns = max(width(canvas.translate(label(other))) for other in SUSPECTS)
    name = label(suspect) if suspect else msg_in("character", "(any)")
    return suspect or "dim", fit(canvas.translate(name), columns)


def name_badge(character: Suspect, name: str, columns: int) -> Span:
    """Returns a seat's name in the colour of its token."""
    return character, fit(name, columns)


def cards_line(cards: Sequence[Card]) -> Line:
    """Lists cards on a line that wraps between cards, and never inside one."""
    return plain(derived(lambda t: ", ".join(t(label(it)).replace(" ", NO_BREAK) for it in cards)))


def draw_players(canvas: Canvas, view: View, warned: bool) -> Canvas:
    alert = fairness_flag(view, warned)
    canvas = canvas.heading(
        msg("Players"), alert or msg_in("column", "cards"), "bad" if alert else "dim"
    )
    names = [canvas.translate(who(view, seat)) for seat in range(len(view.names))]
    columns = min(max(8, *map(width, names)), canvas.width - 4)
    for seat, name in enumerate(names):
        state = "".join(f" {canvas.translate(word)}" for word in seat_states(view, seat))
        row, character = canvas.row(seat), view.characters[seat]
        plays = canvas.translate(label(character))
        row.put(0, 0, "►" if seat == view.turn else "…" if seat == view.waiting else "", "heading")
        x = row.write(
            2, 0, (name_badge(character, name, min(columns, row.width - 4 - len(state))),)
        )
        if state:
            row.put(x, 0, state, "accent")
        elif name != plays and x + width(plays) + 3 <= row.width:
            row.put(x + 1, 0, plays, "dim")
        row.right(0, str(view.hand_sizes[seat]), "dim")
    canvas = canvas.below(len(view.characters))
    if view.lobby and view.lobby.watchers:
        canvas.put(2, 0, cut(canvas.translate(watching(view.lobby)), canvas.width - 2), "dim")
        return canvas.below(1)
    return canvas


def _draw_cards(canvas: Canvas, title: str, cards: Sequence[Card]) -> Canvas:
    rows = canvas.wrapped([cards_line(cards)], canvas.width - 2)
    canvas.heading(title).part(2, 0).lines(rows)
    return canvas.below(len(rows) + 1)


def height_of_cards(canvas: Canvas, view: View, roomy: bool) -> int:
    """Returns how many rows your hand and any face-up cards take."""
    lists, gap = ([view.face_up], 1) if roomy else ([view.face_up, view.hand], 0)
    rows = sum(
        len(canvas.wrapped([cards_line(cards)], canvas.width - 2)) + 1 + gap
        for cards in lists
        if cards
    )
    return rows + len(view.hand) + 2 if roomy else rows


def draw_face_up(canvas: Canvas, view: View) -> Canvas:
    return _draw_cards(canvas, msg("Face up"), view.face_up)


def draw_hand(canvas: Canvas, view: View, roomy: bool) -> Canvas:
    if not roomy:
        return _draw_cards(canvas, msg("Your hand"), view.hand)
    canvas = canvas.heading(msg("Your hand"), msg("seen by"))
    for y, card in enumerate(view.hand):
        x = canvas.put(2, y, label(card)) + 1
        seats = sorted(view.has_seen[card])
        names = ", ".join(canvas.translate(seat_names(view)[seat]) for seat in seats)
        if len(seats) == len(view.names) - 1 > 1:
            canvas.right(y, msg_in("seen by", "all"), "accent")
        elif width(names) <= canvas.width - x:
            canvas.right(y, names, "accent")
        else:
            tokens = tuple(token(view, view.characters[seat]) for seat in seats)
            canvas.write(canvas.width - 2 * len(seats), y, tokens)
    return canvas.below(len(view.hand))


def draw_hands(canvas: Canvas, view: View, hands: Sequence[Sequence[Card]]) -> Canvas:
    """Draws every seat's hand, face up."""
    lines = [
        (token(view, character), ("", " "), *cards_line(hand))
        for character, hand in zip(view.characters, hands, strict=True)
    ]
    rows = canvas.wrapped(lines, canvas.width, 3)
    canvas.heading(msg("Hands")).lines(rows)
    return canvas.below(len(rows) + 1)


def draw_destinations(canvas: Canvas, walk: Walk, sheet: LiveSheet, most: int) -> Canvas:
    canvas = canvas.heading(msg("Walk to"), msg_in("column", "steps"))
    rooms = [destination.room for destination in walk.destinations]
    first = max(0, rooms.index(walk.aim) - most + 1) if walk.aim in rooms else 0
    listed = walk.destinations[first : first + most]
    for y, (room, near, how) in enumerate(listed):
        row, chosen = canvas.row(y), room == walk.aim
        style = "chosen" if chosen else "" if near else "dim"
        mark = "►" if chosen else "•" if near else " "
        row.fill(style)
        x = row.put(0, 0, joined([mark, label(room), "?" if sheet.suspected(room) else ""]), style)
        row.right(0, cut(canvas.translate(how), row.width - x - 1), style)
        row.on_click(partial(walk.click, room))
    canvas.above(len(listed)).on_wheel(walk.next_room)
    canvas.put(2, len(listed), msg("? may be the answer"), "dim")
    return canvas.below(len(listed) + 1)
