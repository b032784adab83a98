"""The words after a typed command, read as an intent. The referee judges whether it is legal."""

import re
from collections.abc import Collection, Iterable
from typing import cast

from clue_client.actions.options import read_options
from clue_client.table.options import BOT_LEVELS
from clue_client.text.names import name_in_lobby, seat_names
from clue_client.text.people import everyone, people
from clue_protocol import board
from clue_protocol.cards import (
    CARDS,
    KIND_OF,
    KINDS,
    ROOMS,
    Card,
    Kind,
    Room,
    Suspect,
    Triple,
    label,
    the,
)
from clue_protocol.errors import Ambiguous, Unreadable
from clue_protocol.options import OPTIONS
from clue_protocol.spelling import read_card, read_cards
from clue_protocol.text import listed, name_key, quoted
from clue_protocol.view import View
from clue_protocol.wire import intents as i


def read_name(typed: str, names: Iterable[str]) -> str:
    """One of the names, or a prefix of only one."""
    keys, wanted = {name_key(name): name for name in names}, name_key(typed)
    fitting = (
        [keys[wanted]] if wanted in keys else [n for k, n in keys.items() if k.startswith(wanted)]
    )
    if not fitting or not wanted:
        raise Unreadable(f"Nobody here is called {quoted(typed)}." if wanted else "Name someone.")
    if len(fitting) > 1:
        raise Ambiguous(f"{quoted(typed)} could be {listed(fitting, 'or')}.")
    return fitting[0]


def seats_by_name(view: View) -> dict[str, int]:
    """Under the name that a screen shows, and under the one that a script sees."""
    return {name: s for names in (seat_names(view), view.names) for s, name in enumerate(names)}


def read_seat(typed: str, view: View, among: Collection[int] | None = None) -> int:
    seats = {name: s for name, s in seats_by_name(view).items() if among is None or s in among}
    return seats[read_name(typed, seats)]


def _read_person(typed: str, view: View) -> str:
    """The name that the referee knows, of anyone at the table. A bot may be named as shown."""
    names = {name: name for name in everyone(view.lobby)}
    if view.lobby and view.lobby.phase != "lobby":
        names = {name_in_lobby(view.lobby, name): name for name in names} | names
    return names[read_name(typed, names)]


def _card(typed: str, kind: Kind) -> Card:
    if not typed:
        raise Unreadable(f"Name a {kind}.")
    card = read_card(typed, KINDS[kind])
    if KIND_OF[card] != kind:
        raise Unreadable(f"{label(card)} is not a {kind}.")
    return card


def _one_of(typed: str, offered: Collection[Card]) -> Card:
    if not typed and len(offered) == 1:
        return next(iter(offered))
    if not typed:
        cards = listed(map(label, offered), "or")
        raise Unreadable(f"Name a card: {cards}." if offered else "Name a card.")
    return read_card(typed, offered or CARDS)


def _triple(typed: str, room: Room | None) -> Triple:
    named: dict[Kind, Card] = {}
    for card in read_cards(typed):
        if named.setdefault(KIND_OF[card], card) != card:
            raise Unreadable(f"Name one {KIND_OF[card]}, not two.")
    if room:
        named.setdefault("room", room)
    if missing := [f"a {kind}" for kind in KINDS if kind not in named]:
        raise Unreadable(f"Name {listed(missing)} too." if named else f"Name {listed(missing)}.")
    return cast(Triple, tuple(named[kind] for kind in KINDS))


def go(typed: str, view: View) -> i.Intent:
    if square := re.fullmatch(r"[\[(]?([0-9]{1,3})[\s,]+([0-9]{1,3})[\])]?", typed):
        cell = int(square[1]), int(square[2])
        return i.Move(board.ROOM_AT.get(cell, cell))
    room, may = cast(Room, _card(re.sub(r"(?i)^to ", "", typed), "room")), view.may
    if room in may.passage and room not in may.move:
        return i.Passage(room)
    if not (may.move and view.place) or room == view.place:
        return i.Move(room)
    place = board.toward(room, view.place, may.move, view.tokens.values())
    if place is None:
        raise Unreadable(f"Tokens keep you from getting any nearer to {the(room)}.")
    return i.Move(place)


def passage(typed: str, view: View) -> i.Intent:
    rooms = view.passages.get(view.room, ()) if view.room else ()
    if not rooms:
        raise Unreadable("There is no secret passage here.")
    return i.Passage(cast(Room, _card(typed, "room") if typed else _one_of("", rooms)))


def suggest(typed: str, view: View) -> i.Intent:
    # Off the board's rooms any will do: the referee will say why you cannot suggest.
    return i.Suggest(*_triple(typed, view.room or ROOMS[0] if view.tokens else None))


def accuse(typed: str, view: View) -> i.Accuse:
    return i.Accuse(*_triple(typed, None))


def show(typed: str, view: View) -> i.Intent:
    if view.may.choose:  # a Clue card asks for it, and "show" is what comes to mind
        return choose(typed, view)
    return i.Show(_one_of(typed, view.may.show))


def choose(typed: str, view: View) -> i.Intent:
    if seats := [value for value in view.may.choose if isinstance(value, int)]:
        return i.Choose(read_seat(typed, view, seats) if typed or len(seats) > 1 else seats[0])
    return i.Choose(_one_of(typed, [v for v in view.may.choose if not isinstance(v, int)]))


def pick(typed: str, view: View) -> i.Intent:
    return i.Pick(cast(Suspect, _card(typed, "suspect")))


def side(typed: str, view: View) -> i.Intent:
    if typed not in ("1", "2"):
        raise Unreadable("Type side 1 or side 2.")
    return i.Pick(team=0 if typed == "1" else 1)


def bot(typed: str, view: View) -> i.Intent:
    level = typed.lower() or "normal"
    if level not in BOT_LEVELS:
        raise Unreadable("A bot is easy, normal or hard.")
    return i.AddBot(level)


def set_option(typed: str, view: View) -> i.Intent:
    """A name or a value may be typed with spaces, as in `set spare cards face up`."""
    words = re.sub(r"[\s=]+", "_", typed.strip().lower())
    for name in OPTIONS:
        if words.startswith(f"{name}_"):
            return i.Configure(read_options([f"{name}={words.removeprefix(f'{name}_')}"]))
    return i.Configure(read_options([re.sub(r"[\s=]+(?=[^\s=]*$)", "=", typed).replace(" ", "_")]))


def remove(typed: str, view: View) -> i.Intent:
    return i.Remove(_read_person(typed, view))


def stand_in(typed: str, view: View) -> i.Intent:
    name = _read_person(typed, view)
    person = people(view.lobby).get(name) if view.lobby else None
    return i.StandIn(name, even_if_connected=bool(person and not person.away))


def allow(typed: str, view: View) -> i.Intent:
    return i.Allow(_request_number(typed, view))


def deny(typed: str, view: View) -> i.Intent:
    return i.Deny(_request_number(typed, view))


def _request_number(typed: str, view: View) -> int:
    """It can be left out where there is only one."""
    requests = {str(it.number): it for it in (view.lobby.requests if view.lobby else ())}
    if not typed and len(requests) == 1:
        [typed] = requests
    if typed not in requests:
        standing = (f"{number} ({it.name}: {it.kind})" for number, it in requests.items())
        raise Unreadable(
            f"Give a request's number: {listed(standing, 'or')}."
            if requests
            else "Nobody is asking for anything."
        )
    return requests[typed].number


def hand_over(typed: str, view: View) -> i.Intent:
    absent, _, newcomer = typed.partition(" to ")
    if not newcomer:
        raise Unreadable("Type handover PLAYER to WATCHER.")
    return i.HandOver(_read_person(absent, view), read_name(newcomer, everyone(view.lobby)))
