"""Says who moves for the seat that a game waits for, when no person does."""

from collections.abc import Collection

from msgspec.structs import replace

from clue_protocol.match import Match, prompt_id
from clue_protocol.rules import GameState
from clue_server.referee.state import Guest, State


def played_for(state: State, game: GameState, here: Collection[int]) -> Guest | None:
    """Returns the bot, or the person with a stand-in, that makes the awaited move by itself."""
    if guest := answerer(state, game):
        return guest
    seat = [guest for guest in state.guests if guest.seat == game.waiting]
    if any(guest.id in here and not guest.stand_in for guest in seat):
        return None
    people = [guest for guest in seat if not guest.bot]
    return next((guest for guest in people if guest.stand_in), None) if people else seat[0]


def answerer(state: State, game: GameState) -> Guest | None:
    """Returns the person whose stand-in gives the awaited answer, because they asked it to.

    An answer is any move in someone else's turn. A team is still asked while it has a person who
    wants to answer.
    """
    if game.waiting in (None, game.turn):
        return None
    people = [guest for guest in state.guests if guest.seat == game.waiting and not guest.bot]
    if not all(state.answers_for(guest) or guest.stand_in for guest in people):
        return None
    return next(filter(state.answers_for, people), None)


def note_answer(state: State, match: Match) -> State:
    """Notes that the standing prompt is answered on request, and forgets games that are gone."""
    oldest = prompt_id((state.previous or match).terms.attempt, 0)
    kept = (prompt for prompt in state.answered_on_request if prompt >= oldest)
    return replace(state, answered_on_request=(*kept, match.prompt.id))
