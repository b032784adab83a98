"""Sets a table up for a game. Each function returns the next state, or refuses."""

from collections.abc import Collection
from itertools import count

from msgspec.structs import replace

from clue_protocol.cards import full_name
from clue_protocol.errors import Refusal
from clue_protocol.options import OPTIONS, OptionChanges
from clue_protocol.rules import check_options
from clue_protocol.text import listed
from clue_protocol.wire.intents import AddBot, Pick, Start
from clue_server.referee.membership import check_room, seat_latecomers
from clue_server.referee.seating import seat_numbers, seats
from clue_server.referee.settings import Randomness
from clue_server.referee.state import Guest, State


def pick(state: State, guest: Guest, choice: Pick) -> State:
    if choice.character is None and choice.team is None:
        raise Refusal("malformed", "Pick a character, or in a team game a team.")
    _check_team(state, choice.team)
    own = seat_numbers(state)[guest.id]
    if state.options.teams:
        character = guest.character if choice.team in (None, own) else None
        own = own if choice.team is None else choice.team
        state = state.changing(guest, team=own, character=character)
    if choice.character is None:
        return state
    side = seats(state)[own]
    for other in state.players:
        if other.character == choice.character and other not in side:
            message = f"{other.name} has picked {full_name(choice.character)}. Pick another."
            raise Refusal("character_taken", message)
    return state.changing(*side, character=None).changing(guest, character=choice.character)


def configure(state: State, changes: OptionChanges) -> State:
    options = changes.applied_to(state.options)
    for option in OPTIONS.values():
        if not option.mid_game and option.value_in(options) != option.value_in(state.options):
            state.require("lobby", "change the rules")
    check_options(options)
    return replace(state, options=options)


def add_bot(state: State, wanted: AddBot) -> State:
    _check_team(state, wanted.team)
    check_room(state)
    name = next(name for number in count(1) if not state.lookalike(name := f"Bot {number}"))
    return state.adding(name, bot=wanted.level, may_own=False, team=wanted.team)


def settle_absences(state: State, start: Start, here: Collection[int]) -> State:
    """Leaves out the players who are away, waits for them or refuses, as `start` asks."""
    away = [player for player in state.players if not player.bot and player.id not in here]
    if not away or start.if_away == "wait" or state.phase != "lobby":
        return state
    if start.if_away == "refuse":
        verb = "is" if len(away) == 1 else "are"
        raise Refusal("away", f"{listed(player.name for player in away)} {verb} away.")
    return state.without(*away)


def rematch(state: State, here: Collection[int], random: Randomness) -> State:
    """Takes a table whose game is over back to its lobby, with the seats shuffled."""
    guests = list(state.guests)
    random.shuffle(guests)
    return seat_latecomers(replace(state, guests=tuple(guests)).in_lobby(), here, oust_bots=True)


def reopen(state: State, host: str, random: Randomness) -> State:
    """Readies a saved table for its host, who owns it again. A finished game gets a rematch."""
    owner = state.find(host)
    if owner:
        state = state.changing(owner, quit=False)
    if state.phase == "ended":
        state = rematch(state, (), random)
    if owner is None and state.phase != "lobby":
        return state
    if owner is None:  # they had left, and will own it as they join again
        return replace(state, owner=None, locked=False)
    return replace(state, owner=owner.id)


def _check_team(state: State, team: int | None) -> None:
    if team is not None and not state.options.teams:
        raise Refusal("bad_options", "This is not a team game. Its owner can make it one.")
