"""Words where everything stands, and what you can do from there."""

from collections.abc import Callable, Iterable, Iterator

from clue_client.text.names import seat_names, token_label
from clue_client.text.story import card_list, result, where, who, your_hand
from clue_protocol import board
from clue_protocol.cards import ROOMS, Room, Suspect, label, the
from clue_protocol.phrases import joined, msg, msg_in
from clue_protocol.text import listed
from clue_protocol.view import View
from clue_protocol.wire.events import Suggested, Turn

_NAME_A_CARD = {
    "suspect": msg("Name a suspect to be revealed"),
    "weapon": msg("Name a weapon to be revealed"),
    "room": msg("Name a room to be revealed"),
}


def steps_to_rooms(view: View) -> dict[Room, int]:
    """Returns the steps to each room that your token has a way to, nearest first."""
    steps = board.walks(view.place, view.tokens.values()) if view.place else {}
    return {place: count for place, count in steps.items() if isinstance(place, str)}


def question(view: View) -> str:
    """Returns what the Clue card in play asks of you."""
    assert view.clue
    match view.clue.effect:
        case "name_card":
            assert view.clue.kind
            return _NAME_A_CARD[view.clue.kind]
        case "all_show_left":
            left = ((view.you or 0) + 1) % len(view.names)
            return msg("Show {name} a card", name=seat_names(view)[left])
        case "all_move":
            return msg("Move to a room")
        case "new_passage":
            return msg("Pick a room for the new passages")
    if isinstance(view.may.choose[0], int):
        return msg("Pick the player who must reveal a card")
    return msg("Reveal a card to all")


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
        return msg("At this table you can stay and suggest only if a suggestion brought you here.")
    return msg("You can suggest only in a room.")


def your_move(view: View, commands: Iterable[str], *, brief: bool = False) -> str:
    """Says how to answer the prompt: with one of `commands`, unless a card is asked for."""
    may = view.may
    if may.show:
        asker = who(view, view.suggestions[-1].seat)
        ways = (msg_in("typed", "show {card:lower}", card=label(card)) for card in may.show)
        return msg("Show {name} a card: {commands}.", name=asker, commands=listed(ways, "or"))
    if may.choose:
        values = (seat_names(view)[v] if isinstance(v, int) else label(v) for v in may.choose)
        return msg(
            "{question}: choose {values}.", question=question(view), values=listed(values, "or")
        )
    rooms = _distances(view, brief) if may.move else ()
    return joined([*rooms, msg("You can: {commands}.", commands=listed(commands, "or"))])


def _distances(view: View, brief: bool) -> Iterator[str]:
    """Yields the rooms in reach, and the others. In brief, steps are told only if none is."""
    steps = {
        room: joined([label(room), str(count)]) for room, count in steps_to_rooms(view).items()
    }
    near = [label(room) if brief else text for room, text in steps.items() if room in view.may.move]
    far = [text for room, text in steps.items() if room not in view.may.move]
    yield msg("In reach: {rooms}.", rooms=joined(near, ", ")) if near else msg("In reach: no room.")
    if far and not brief:
        yield msg("Further: {rooms}.", rooms=joined(far, ", "))
    elif far and not near:
        yield msg("Nearest: {rooms}.", rooms=joined(far[:3], ", "))


def status_lines(view: View, how_to_move: str) -> Iterator[str]:
    """Yields where a game stands, for someone who has lost the thread."""
    names = seat_names(view)
    if view.ended:
        yield result(view.ended, view)
        return
    if view.turn is not None and view.turn == view.you:
        yield msg("Turn {turn} is yours.", turn=view.turns)
    elif view.turn is not None:
        yield msg("Turn {turn} is {name}'s.", turn=view.turns, name=names[view.turn])
    if view.lobby and view.lobby.paused:
        yield msg("The game is paused.")
    elif view.prompt:
        yield how_to_move
    elif view.waiting not in (None, view.turn, view.you):
        yield msg("Waiting for {name}.", name=names[view.waiting or 0])
    if view.you is None:
        yield msg("You are watching.")
    elif view.place:
        character = label(view.characters[view.you])
        yield msg("You are {character}, {where}.", character=character, where=where(view.place))
    else:
        yield msg("You are {character}.", character=label(view.characters[view.you]))
    if view.out:
        out = listed(who(view, seat, first=False) for seat in sorted(view.out))
        yield msg("Out: {names}.", names=out)


def hand_lines(view: View) -> Iterator[str]:
    yield your_hand(view.hand) if view.hand else msg("You hold no cards.")
    if view.face_up:
        yield msg("Face up: {cards}.", cards=card_list(view.face_up))
    for card, seats in view.has_seen.items():
        if seats:
            names = listed(seat_names(view)[seat] for seat in sorted(seats))
            yield msg("{name} saw {card}.", name=names, card=the(card))


def board_lines(view: View) -> Iterator[str]:
    """Yields the board in words, for a screen reader."""
    players = dict(zip(view.characters, seat_names(view), strict=True))
    names = {s: _played_by(s, players.get(s)) for s in view.tokens}
    for room in ROOMS:
        things = [names[suspect] for suspect, place in view.tokens.items() if place == room]
        things += [the(weapon) for weapon, place in view.weapons.items() if place == room]
        if room in view.room_cards:
            card = view.room_cards[room]
            seen = card and msg("a face-down card ({card})", card=label(card))
            things.append(seen or msg("a face-down card"))
        passages = listed(map(the, view.passages.get(room, ())))
        way = passages and msg("Passage to {rooms}.", rooms=passages)
        inside = listed(things) or msg_in("room", "empty")
        yield joined([msg("{room}: {things}.", room=label(room), things=inside), way])
    for suspect, place in view.tokens.items():
        if not isinstance(place, str):
            yield msg("{name} is {where}.", name=names[suspect], where=where(place))


def _played_by(suspect: Suspect, name: str | None) -> str:
    if name in (None, label(suspect)):
        return label(suspect)
    return msg("{character} ({name})", character=label(suspect), name=name)


def _on_the_map(room: Room, translate: Callable[[str], str]) -> str:
    return translate(label(room)).removesuffix(" Room").upper()


def map_lines(view: View, translate: Callable[[str], str] = str) -> Iterator[str]:
    """Yields the board as a grid, with the numbers that `go ROW COLUMN` takes."""
    width = len(board.GRID[0])
    cells = {square: "* " if square in view.may.move else ". " for square in board.SQUARES}
    cells |= dict.fromkeys(board.ROOM_AT, "##")
    cells |= {door: board.GRID[door[0]][door[1]] * 2 for door in board.DOORS}
    cells |= {
        place: translate(token_label(view, s))
        for s, place in view.tokens.items()
        if not isinstance(place, str)
    }
    for room in ROOMS:
        inside = [cell for cell, name in board.ROOM_AT.items() if name == room]
        row = min(r for r, _ in inside) + 2
        span = sorted(cell for cell in inside if cell[0] == row)
        tokens = "".join(
            translate(token_label(view, s)) for s, place in view.tokens.items() if place == room
        )
        for down, text in enumerate((_on_the_map(room, translate), tokens)):
            text = text.center(2 * len(span), "#")
            for at, (_, column) in enumerate(span):
                if (row + down, column) not in board.DOORS:
                    cells[row + down, column] = text[2 * at : 2 * at + 2]
    yield "   " + "".join(f"{column:<4}" for column in range(0, width, 2))
    for row in range(len(board.GRID)):
        yield f"{row:>2} " + "".join(cells.get((row, column), "  ") for column in range(width))
    if view.you is not None:
        yield msg("Your token is {letters}.", letters=token_label(view, view.characters[view.you]))
