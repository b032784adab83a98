"""The moves of a game: how each is read from what was typed, and what is said of it beforehand.

The referee judges whether a move is legal.
"""

import asyncio
import re
from collections.abc import Collection, Iterable
from typing import cast

from clue_client.actions.action import Confirmation
from clue_client.table.model import TableModel
from clue_client.table.pickers import doubts, stakes
from clue_client.text import position
from clue_client.text.names import seat_names
from clue_client.text.rules import why_no_accusation
from clue_client.text.story import crime
from clue_protocol import board
from clue_protocol.cards import (
    CARDS,
    KIND_OF,
    KINDS,
    ROOMS,
    Card,
    Kind,
    Room,
    Triple,
    label,
    the,
)
from clue_protocol.errors import Ambiguous, Unreadable
from clue_protocol.phrases import joined, msg, msg_in
from clue_protocol.spelling import read_card, read_cards
from clue_protocol.text import listed, name_key, quoted
from clue_protocol.view import View
from clue_protocol.wire import intents as i

_A_CARD_OF: dict[Kind, str] = {
    "suspect": msg_in("to name", "a suspect"),
    "weapon": msg_in("to name", "a weapon"),
    "room": msg_in("to name", "a room"),
}
_ONLY_ONE: dict[Kind, str] = {
    "suspect": msg("Name one suspect, not two."),
    "weapon": msg("Name one weapon, not two."),
    "room": msg("Name one room, not two."),
}


def read_name(typed: str, names: Iterable[str]) -> str:
    """Returns the name that was typed, or the only one that begins so."""
    keys, wanted = {name_key(name): name for name in names}, name_key(typed)
    fitting = (
        [keys[wanted]] if wanted in keys else [n for k, n in keys.items() if k.startswith(wanted)]
    )
    if not wanted:
        raise Unreadable(msg("Name someone."))
    if not fitting:
        raise Unreadable(msg("Nobody here is called {typed}.", typed=quoted(typed)))
    if len(fitting) > 1:
        raise Ambiguous(
            msg("{typed} could be {names}.", typed=quoted(typed), names=listed(fitting, "or"))
        )
    return fitting[0]


def seats_by_name(view: View) -> dict[str, int]:
    """Returns each seat under the name that a screen shows, and the one that a script sees."""
    return {name: s for names in (seat_names(view), view.names) for s, name in enumerate(names)}


def read_seat(typed: str, view: View, among: Collection[int] | None = None) -> int:
    seats = {name: s for name, s in seats_by_name(view).items() if among is None or s in among}
    return seats[read_name(typed, seats)]


def read_card_of(kind: Kind, typed: str) -> Card:
    if not typed:
        raise Unreadable(msg("Name {kinds}.", kinds=_A_CARD_OF[kind]))
    card = read_card(typed, KINDS[kind])
    if KIND_OF[card] != kind:
        wrong_kind = {
            "suspect": msg("{card} is not a suspect.", card=label(card)),
            "weapon": msg("{card} is not a weapon.", card=label(card)),
            "room": msg("{card} is not a room.", card=label(card)),
        }
        raise Unreadable(wrong_kind[kind])
    return card


def _one_of(typed: str, offered: Collection[Card]) -> Card:
    """Reads a card, which need not be typed if only one is offered."""
    if not typed and len(offered) == 1:
        return next(iter(offered))
    if not typed:
        cards = listed(map(label, offered), "or")
        raise Unreadable(
            msg("Name a card: {cards}.", cards=cards) if offered else msg("Name a card.")
        )
    return read_card(typed, offered or CARDS)


def _triple(typed: str, room: Room | None) -> Triple:
    """Reads a suspect, a weapon and a room, in any order. If no room is typed, it is `room`."""
    named: dict[Kind, Card] = {}
    for card in read_cards(typed):
        if named.setdefault(KIND_OF[card], card) != card:
            raise Unreadable(_ONLY_ONE[KIND_OF[card]])
    if room:
        named.setdefault("room", room)
    if missing := listed(_A_CARD_OF[kind] for kind in KINDS if kind not in named):
        if named:
            raise Unreadable(msg("Name {kinds} too.", kinds=missing))
        raise Unreadable(msg("Name {kinds}.", kinds=missing))
    return cast(Triple, tuple(named[kind] for kind in KINDS))


def go(typed: str, view: View) -> i.Intent:
    if square := re.fullmatch(r"[\[(]?([0-9]{1,3})[\s,]+([0-9]{1,3})[\])]?", typed):
        cell = int(square[1]), int(square[2])
        return i.Move(board.ROOM_AT.get(cell, cell))
    room, may = cast(Room, read_card_of("room", re.sub(r"(?i)^to ", "", typed))), view.may
    if room in may.passage and room not in may.move:
        return i.Passage(room)
    if not (may.move and view.place) or room == view.place:
        return i.Move(room)
    place = board.toward(room, view.place, may.move, view.tokens.values())
    if place is None:
        raise Unreadable(msg("Tokens keep you from getting any nearer to {room}.", room=the(room)))
    return i.Move(place)


def walk_to_aim(model: TableModel) -> None:
    if model.walk:
        model.walk.go()


def passage(typed: str, view: View) -> i.Intent:
    rooms = view.passages.get(view.room, ()) if view.room else ()
    if not rooms:
        raise Unreadable(msg("There is no secret passage here."))
    return i.Passage(cast(Room, read_card_of("room", typed) if typed else _one_of("", rooms)))


def suggest(typed: str, view: View) -> i.Intent:
    if not view.tokens:  # with no board, the room must be named
        return i.Suggest(*_triple(typed, None))
    # In a corridor any room will do, since the referee will say why you cannot suggest.
    return i.Suggest(*_triple(typed, view.room or ROOMS[0]))


def accuse(typed: str, view: View) -> i.Accuse:
    cards = _triple(typed, None)
    if not view.may.accuse:
        raise Unreadable(why_no_accusation(view))
    return i.Accuse(*cards)


async def confirm_accusation(intent: i.Accuse, model: TableModel) -> Confirmation:
    cards = intent.suspect, intent.weapon, intent.room
    warning = await asyncio.to_thread(doubts, model.view, model.notepad, cards)
    question = msg("Accuse {crime}?", crime=crime(cards))
    risk = stakes(model) if model.coach else msg("If it is wrong, you are out.")
    return Confirmation(joined([warning, question, risk]), asks_scripts=True)


def confirm_end_of_turn(intent: i.EndTurn, model: TableModel) -> Confirmation | None:
    if not model.view.may.suggest:
        return None
    question = msg("You can still make a suggestion. End your turn without one?")
    return Confirmation(question, msg("Yes, end my turn"))


def show(typed: str, view: View) -> i.Intent:
    if view.may.choose:  # a Clue card asks for it, and "show" is what comes to mind
        return choose(typed, view)
    return i.Show(_one_of(typed, view.may.show))


def choose(typed: str, view: View) -> i.Intent:
    if seats := [value for value in view.may.choose if isinstance(value, int)]:
        return i.Choose(read_seat(typed, view, seats) if typed or len(seats) > 1 else seats[0])
    return i.Choose(_one_of(typed, [v for v in view.may.choose if not isinstance(v, int)]))


def values_to_choose(view: View) -> list[str]:
    return [seat_names(view)[v] if isinstance(v, int) else v for v in view.may.choose]


def rooms_to_name(view: View) -> Collection[Room]:
    """Returns the rooms that a suggestion can name, if there is a choice."""
    return view.may.suggest if len(view.may.suggest) > 1 else ()


def why_no_suggestion(view: View) -> str:
    return position.why_no_suggestion(view) or msg("You cannot suggest now.")


def go_reminder(view: View, brief: bool) -> str:
    if not view.may.move:
        return ""
    return msg_in("typed", "go") if brief else msg_in("typed", "go ROOM")


def passage_reminder(view: View, brief: bool) -> str:
    return msg_in("typed", "passage (to {rooms})", rooms=listed(map(the, view.may.passage), "or"))


def stay_reminder(view: View, brief: bool) -> str:
    if position.stays_in_vain(view):
        return msg_in("typed", "stay (with no suggestion)")
    return msg_in("typed", "stay")


def suggest_reminder(view: View, brief: bool) -> str:
    if brief:
        return msg_in("typed", "suggest")
    if rooms_to_name(view):
        return msg_in("typed", "suggest SUSPECT WEAPON ROOM")
    return msg_in("typed", "suggest SUSPECT WEAPON")
