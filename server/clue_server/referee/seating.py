"""Works out the seats, teams and characters from a table's state."""

from collections.abc import Collection
from functools import partial

from clue_protocol.cards import SUSPECTS, Suspect
from clue_protocol.permissions import start_refusal
from clue_protocol.wire.fields import Member, Side, side_name
from clue_protocol.wire.messages import Chair, Lobby, OwnerRequest, Person
from clue_server.referee import seconding
from clue_server.referee.state import Guest, PendingRequest, State


def seats(state: State) -> list[list[Guest]]:
    """Returns each seat's players, in order of joining. One with no team joins the smaller."""
    if not state.options.teams:
        return [[player] for player in state.players]
    teams = [[player for player in state.players if player.team == team] for team in (0, 1)]
    for player in state.players:
        if player.team is None:
            min(teams, key=len).append(player)
    return [sorted(team, key=state.guests.index) for team in teams]


def seat_numbers(state: State) -> dict[int, int]:
    """Returns each player's seat, by their id."""
    return {guest.id: number for number, seat in enumerate(seats(state)) for guest in seat}


def with_teams_fixed(state: State) -> State:
    """Writes down each player's team, so that one person's move does not rebalance the others."""
    for team, players in enumerate(seats(state) if state.options.teams else ()):
        state = state.changing(*players, team=team)
    return state


def if_free(state: State, character: Suspect | None) -> Suspect | None:
    """Returns the character, or None if a player has it."""
    return None if any(player.character == character for player in state.players) else character


def _picked(seat: list[Guest]) -> Suspect | None:
    return next((guest.character for guest in seat if guest.character), None)


def sides(state: State, here: Collection[int]) -> tuple[Side, ...]:
    """Returns the seats for a game, giving a free character to each that has picked none.

    At a slow table, only those who are here give a share of the seed.
    """
    seated = seats(state)
    asked = {g.id for g in state.players if g.share and (g.id in here or not state.options.is_slow)}
    if refusal := start_refusal(state.options, [*map(len, seated)]):
        raise refusal
    free = (suspect for suspect in SUSPECTS if suspect not in map(_picked, seated))
    return tuple(
        Side(
            side_name(guest.name for guest in seat),
            _picked(seat) or next(free),
            tuple(Member(guest.name, guest.bot, guest.id in asked) for guest in seat),
        )
        for seat in seated
    )


def lobby(
    state: State, here: Collection[int], out: Collection[int], can_announce: bool = False
) -> Lobby:
    """Returns the table as a watcher sees it. `out` has the seats that have accused wrongly."""
    seated = seats(state)
    dealt = state.current_deal
    characters = [side.character for side in dealt.terms.seats] if dealt else map(_picked, seated)
    present = [guest for guest in state.guests if guest.id in here]
    watchers = [guest for guest in present if guest.watching and not guest.screen]
    person = partial(_person, state, here)
    return Lobby(
        seats=tuple(
            Chair(side_name(g.name for g in seat), character, tuple(map(person, seat)))
            for seat, character in zip(seated, characters, strict=True)
        ),
        options=state.options,
        you=None,
        owner=seat_numbers(state).get(state.owner or 0),
        owner_name=next((guest.name for guest in state.guests if guest.id == state.owner), None),
        watchers=tuple(guest.name for guest in watchers),
        phase=state.phase,
        locked=state.locked,
        paused=state.paused,
        announced=state.announced,
        rigged=state.rig is not None,
        would_play=tuple(g.name for g in state.guests if g.watching and g.wants_seat),
        requests=tuple(_request(state, request, here, out) for request in state.requests),
        replaced=tuple(guest.name for guest in watchers if guest.replaced_by),
        can_announce=can_announce,
        lent_by=next((guest.name for guest in state.guests if guest.id == state.lent_by), None),
        would_watch=tuple(player.name for player in state.players if player.would_watch),
        screens=tuple(guest.name for guest in present if guest.screen),
    )


def _request(
    state: State, request: PendingRequest, here: Collection[int], out: Collection[int]
) -> OwnerRequest:
    names = {guest.id: guest.name for guest in state.guests}
    return OwnerRequest(
        request.number,
        request.kind,
        request.name or names[request.guest],
        to=names[request.to] if request.to else None,
        agreed=tuple(name for id, name in names.items() if id in request.agreed),
        waits_for=tuple(guest.name for guest in seconding.awaited(state, request, here, out)),
    )


def _person(state: State, here: Collection[int], guest: Guest) -> Person:
    is_absent = not guest.bot and guest.id not in here
    return Person(
        guest.name,
        guest.bot,
        guest.share,
        is_absent and not state.options.is_slow,
        bool(guest.stand_in),
        guest.wins,
        idle=guest.stand_in == "gone",
        let_in_by=guest.let_in_by,
        overdue=is_absent and guest.missed_deadlines > 0 and state.phase == "playing",
        answered_for=state.answers_for(guest),
    )
