"""Where everything stands, and what you can do from there, in words."""

from collections.abc import Iterable, Iterator

from clue_client.text.names import seat_names, token_text
from clue_client.text.story import card_list, result, where, who, your_hand
from clue_protocol import board
from clue_protocol.cards import ROOMS, Room, Suspect, label, the
from clue_protocol.text import listed
from clue_protocol.view import View
from clue_protocol.wire.events import Suggested, Turn


def steps_to_rooms(view: View) -> dict[Room, int]:
    """Returns the steps to each room that your token has a way to, nearest first."""
    steps = board.walks(view.place, view.tokens.values()) if view.place else {}
    return {place: count for place, count in steps.items() if isinstance(place, str)}


def question(view: View) -> str:
    """Returns what the standing Clue card asks of you."""
    assert view.clue
    match view.clue.effect:
        case "name_card":
            return f"Name a {view.clue.kind} to be revealed"
        case "all_show_left":
            return f"Show {seat_names(view)[((view.you or 0) + 1) % len(view.names)]} a card"
        case "all_move":
            return "Move to a room"
        case "new_passage":
            return "Pick a room for the new passages"
    if isinstance(view.may.choose[0], int):
        return "Pick the player who must reveal a card"
    return "Reveal a card to all"


def stays_in_vain(view: View) -> bool:
    """Returns whether you are in a room where a house rule forbids staying to suggest."""
    return view.room is not None and not view.may_suggest_on_stay


def why_no_suggestion(view: View) -> str | None:
    """Explains why a player who has moved had no chance to suggest, if that is so."""
    if not view.may.end_turn or view.may.suggest:
        return None
    since = next(e for e in reversed(view.events) if isinstance(e, Turn | Suggested))
    if isinstance(since, Suggested):
        return None
    if view.room:
        return "At this table you can stay and suggest only if a suggestion brought you here."
    return "You can suggest only in a room."


def your_move(view: View, commands: Iterable[str], *, brief: bool = False) -> str:
    """Says how to answer the prompt: with one of `commands`, unless a card is asked for."""
    may = view.may
    if may.show:
        asker = who(view, view.suggestions[-1].seat)
        return (
            f"Show {asker} a card: {listed((f'show {label(c).lower()}' for c in may.show), 'or')}."
        )
    if may.choose:
        values = (seat_names(view)[v] if isinstance(v, int) else label(v) for v in may.choose)
        return f"{question(view)}: choose {listed(values, 'or')}."
    rooms = (_rooms_in_brief if brief else _distances)(view) if may.move else ""
    return f"{rooms}You can: {listed(commands, 'or')}."


def _rooms_in_brief(view: View) -> str:
    steps = steps_to_rooms(view)
    if near := [room for room in steps if room in view.may.move]:
        return f"In reach: {card_list(near)}. "
    nearest = ", ".join(f"{label(room)} {count}" for room, count in [*steps.items()][:3])
    return f"In reach: no room. Nearest: {nearest}. " if nearest else "In reach: no room. "


def _distances(view: View) -> str:
    steps = {room: f"{label(room)} {count}" for room, count in steps_to_rooms(view).items()}
    near = ", ".join(text for room, text in steps.items() if room in view.may.move) or "no room"
    far = ", ".join(text for room, text in steps.items() if room not in view.may.move)
    return f"In reach: {near}. {f'Further: {far}. ' if far else ''}"


def status_lines(view: View, how_to_move: str) -> Iterator[str]:
    """Yields where a game stands, for someone who has lost the thread."""
    names = seat_names(view)
    if view.ended:
        yield result(view.ended, view)
        return
    if view.turn is not None:
        whose = "yours" if view.turn == view.you else f"{names[view.turn]}'s"
        yield f"Turn {view.turns} is {whose}."
    if view.lobby and view.lobby.paused:
        yield "The game is paused."
    elif view.prompt:
        yield how_to_move
    elif view.waiting not in (None, view.turn, view.you):
        yield f"Waiting for {names[view.waiting or 0]}."
    if view.you is None:
        yield "You are watching."
    else:
        place = f", {where(view.place)}" if view.place else ""
        yield f"You are {label(view.characters[view.you])}{place}."
    if view.out:
        yield f"Out: {listed(who(view, seat, first=False) for seat in sorted(view.out))}."


def hand_lines(view: View) -> Iterator[str]:
    yield your_hand(view.hand) if view.hand else "You hold no cards."
    if view.face_up:
        yield f"Face up: {card_list(view.face_up)}."
    for card, seats in view.has_seen.items():
        if seats:
            yield f"{listed(seat_names(view)[seat] for seat in sorted(seats))} saw {the(card)}."


def board_lines(view: View) -> Iterator[str]:
    """Yields the board in words, for a screen reader."""
    players = dict(zip(view.characters, seat_names(view), strict=True))
    names = {s: _played_by(s, players.get(s)) for s in view.tokens}
    for room in ROOMS:
        things = [names[suspect] for suspect, place in view.tokens.items() if place == room]
        things += [the(weapon) for weapon, place in view.weapons.items() if place == room]
        if room in view.room_cards:
            card = view.room_cards[room]
            things.append(f"a face-down card{f' ({label(card)})' if card else ''}")
        passages = listed(map(the, view.passages.get(room, ())))
        way = f" Passage to {passages}." if passages else ""
        yield f"{label(room)}: {listed(things) or 'empty'}.{way}"
    for suspect, place in view.tokens.items():
        if not isinstance(place, str):
            yield f"{names[suspect]} is {where(place)}."


def _played_by(suspect: Suspect, name: str | None) -> str:
    return label(suspect) if name in (None, label(suspect)) else f"{label(suspect)} ({name})"


def map_lines(view: View) -> Iterator[str]:
    """Yields the board as a grid, with the numbers that `go ROW COLUMN` takes."""
    width = len(board.GRID[0])
    cells = {square: "* " if square in view.may.move else ". " for square in board.SQUARES}
    cells |= dict.fromkeys(board.ROOM_AT, "##")
    cells |= {door: board.GRID[door[0]][door[1]] * 2 for door in board.DOORS}
    cells |= {
        place: token_text(view, s) for s, place in view.tokens.items() if not isinstance(place, str)
    }
    for room in ROOMS:
        inside = [cell for cell, name in board.ROOM_AT.items() if name == room]
        row = min(r for r, _ in inside) + 2
        span = sorted(cell for cell in inside if cell[0] == row)
        tokens = "".join(token_text(view, s) for s, place in view.tokens.items() if place == room)
        for down, text in enumerate((label(room).removesuffix(" Room").upper(), tokens)):
            text = text.center(2 * len(span), "#")
            for at, (_, column) in enumerate(span):
                if (row + down, column) not in board.DOORS:
                    cells[row + down, column] = text[2 * at : 2 * at + 2]
    yield "   " + "".join(f"{column:<4}" for column in range(0, width, 2))
    for row in range(len(board.GRID)):
        yield f"{row:>2} " + "".join(cells.get((row, column), "  ") for column in range(width))
