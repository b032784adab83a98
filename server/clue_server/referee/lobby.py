"""Sets a table up for a game. Each function returns the next state, or refuses."""

from collections.abc import Collection
from itertools import count

from msgspec import UNSET
from msgspec.structs import replace

from clue_protocol.cards import full_name
from clue_protocol.errors import Refusal
from clue_protocol.options import OPTIONS, SOLO_BOT_SECONDS, OptionChanges, Options
from clue_protocol.phrases import msg
from clue_protocol.rules import check_options
from clue_protocol.text import listed
from clue_protocol.wire.intents import AddBot, Pick, Start
from clue_server.referee import names, ownership, seat_moves, wishes
from clue_server.referee.membership import check_room, kept_for
from clue_server.referee.seating import if_free, seat_numbers, seats, with_teams_fixed
from clue_server.referee.settings import Randomness
from clue_server.referee.state import Guest, State


def pick(state: State, guest: Guest, choice: Pick) -> State:
    if choice.character is None and choice.team is None:
        raise Refusal("malformed", msg("Pick a character, or in a team game a team."))
    _check_team(state, choice.team)
    own = seat_numbers(state)[guest.id]
    if state.options.teams:
        character = guest.character if choice.team in (None, own) else None
        own = own if choice.team is None else choice.team
        state = with_teams_fixed(state).changing(guest, team=own, character=character)
    if choice.character is None:
        return state
    side = seats(state)[own]
    for other in state.players:
        if other.character == choice.character and other not in side:
            message = msg(
                "{name} has picked {character}. Pick another.",
                name=other.name,
                character=full_name(choice.character),
            )
            raise Refusal("character_taken", message)
    return state.changing(*side, character=None).changing(guest, character=choice.character)


def configure(state: State, changes: OptionChanges) -> State:
    options = changes.applied_to(state.options)
    for option in OPTIONS.values():
        if not option.mid_game and option.value_in(options) != option.value_in(state.options):
            state.require("lobby", msg("You cannot change the rules now"))
    check_options(options)
    pace = state.pace if changes.bot_seconds is UNSET else "chosen"
    return replace(state, options=options, pace=pace)


def with_fitting_pace(state: State) -> State:
    """Makes the bots brisk for one person alone with them, and steady again when company comes.

    A pace that the owner has chosen stays, and so does the pace of a script's table.
    """
    people, usual = [player for player in state.players if not player.bot], Options().bot_seconds
    is_alone = len(people) == 1 and people[0].can_be_asked
    if is_alone and state.pace == "default" and state.options.bot_seconds == usual:
        brisk = replace(state.options, bot_seconds=SOLO_BOT_SECONDS)
        return replace(state, options=brisk, pace="solo")
    if not is_alone and state.pace == "solo":
        return replace(state, options=replace(state.options, bot_seconds=usual), pace="default")
    return state


def add_bot(state: State, wanted: AddBot) -> State:
    _check_team(state, wanted.team)
    check_room(state)
    name = next(name for number in count(1) if not state.lookalike(name := f"Bot {number}"))
    return state.adding(name, bot=wanted.level, may_own=False, team=wanted.team)


def settle_absences(state: State, start: Start, here: Collection[int]) -> State:
    """Leaves out the players who are away, waits for them or refuses, as `start` asks.

    A slow table deals to everyone who has a seat, here or not.
    """
    away = [player for player in state.players if not player.bot and player.id not in here]
    if not away or start.if_away == "wait" or state.phase != "lobby" or state.options.is_slow:
        return state
    if start.if_away == "refuse":
        names = listed(player.name for player in away)
        raise Refusal("away", msg("{names} {names:is|many=are} away.", names=names))
    # Nobody can remove the founder: she watches, and has her seat again in the next lobby.
    founder = [player for player in away if player.id == state.founder]
    state = with_teams_fixed(state).changing(*founder, watching=True, wants_seat=True)
    return state.without(*(player for player in away if player not in founder))


def rematch(state: State, here: Collection[int], random: Randomness) -> State:
    """Takes a table whose game is over back to its lobby, with the seats shuffled."""
    state = _with_characters_kept(with_teams_fixed(state))
    guests = list(state.guests)
    random.shuffle(guests)
    return wishes.grant(replace(state, guests=tuple(guests)).in_lobby(), here, oust_bots=True)


def _with_characters_kept(state: State) -> State:
    """Makes the character that each seat was given its people's own, as if they had picked it."""
    assert state.game
    for players, side in zip(seats(state), state.game.terms.seats, strict=True):
        people = [player for player in players if not player.bot]
        if if_free(state, side.character):
            state = state.changing(*people[:1], character=side.character)
    return state


def reopen(
    state: State, name: str, token_hash: str, random: Randomness
) -> tuple[State, Guest | None]:
    """Readies a saved table for its host, who is known by her token. It may need a rematch.

    She owns it again, on loan if she had given it away. Returns the new state, and her guest if
    she is still at the table.
    """
    holder = next((guest for guest in state.guests if guest.token_hash == token_hash), None)
    host = holder or seat_moves.former_holder(state, name, token_hash)
    if host:
        state = ownership.lend_to(state.changing(host, quit=False), host)
    if host and host.name != name:
        state = names.answering_to(state, host, name)
    if state.phase == "ended":
        state = rematch(state, (), random)
    if host is None and state.phase == "lobby":
        state = kept_for(state, name, token_hash)
    return state, host


def _check_team(state: State, team: int | None) -> None:
    if team is not None and not state.options.teams:
        raise Refusal("bad_options", msg("This is not a team game. Its owner can make it one."))
