"""The marks that team-mates share on their sheet, and who may see them."""

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_protocol.text import harmless
from clue_protocol.wire.intents import ShareMark
from clue_protocol.wire.messages import TeamMark
from clue_server.referee.change import Change
from clue_server.referee.state import AddressedMark, Guest, State


def share(state: State, guest: Guest, intent: ShareMark) -> Change:
    """Puts a mark in place of the team's last one in that cell.

    One that is rubbed out is kept too, for a team-mate who is away and still has the old one.
    """
    assert state.game and guest.seat is not None
    terms = state.game.terms
    if not terms.options.teams:
        raise Refusal("not_allowed", msg("You are in no team, so that mark was sent to nobody."))
    if intent.attempt != terms.attempt:
        raise Refusal("stale", msg("That mark is for another game."))
    if isinstance(intent.holder, int) and intent.holder >= len(terms.seats):
        raise Refusal("malformed", msg("This game has no seat {holder}.", holder=intent.holder))
    message = TeamMark(intent.attempt, intent.card, intent.holder, harmless(intent.mark))
    mark = AddressedMark(guest.seat, message)
    others = (other for other in state.team_marks if _cell(other) != _cell(mark))
    return Change(replace(state, team_marks=(*others, mark)), mark=mark)


def seen_by(state: State, guest: Guest) -> list[TeamMark]:
    return [mark.message for mark in state.team_marks if mark.seat == guest.seat]


def _cell(mark: AddressedMark) -> tuple[object, ...]:
    return mark.seat, mark.message.card, mark.message.holder
