"""What differs, for one person, at a table that plays over days."""

from clue_client.connection.table import seat_of
from clue_client.storage.memos import Heard, Joined
from clue_client.storage.seat_file import SeatFile
from clue_client.table.joined import JoinedTable
from clue_client.text.people import founder, people
from clue_protocol.phrases import msg
from clue_protocol.view import View
from clue_protocol.wire.messages import Lobby


def keeps_place(lobby: Lobby | None, name: str) -> bool:
    """Says whether this is a slow table's player or founder, for whom leaving changes nothing."""
    return lobby is not None and lobby.options.is_slow and name in (*people(lobby), founder(lobby))


def see_you_later(joined: JoinedTable) -> str | None:
    """Returns what a terminal prints on leaving a slow table whose game is not over."""
    table, lobby = joined.table, joined.table.view.lobby
    is_kept = keeps_place(lobby, table.name) and seat_of(table).can_rejoin
    if is_kept and lobby and lobby.phase != "ended":
        return msg("Your seat is kept. Run clue to come back.")
    return None


def events_seen_before(view: View, seat: SeatFile) -> int | None:
    """Returns how many events of a slow game the person had been told before this visit."""
    if not (view.started and view.options.is_slow) or view.you is None:
        return None
    this_visit = max(at for at, memo in enumerate(seat.memos) if isinstance(memo, Joined))
    heard = (memo for memo in seat.memos[:this_visit] if isinstance(memo, Heard))
    return max((it.events for it in heard if it.attempt == view.started.attempt), default=0)


def has_become_slow(before: Lobby | None, lobby: Lobby) -> bool:
    """Says whether a lobby is slow, and this person had not seen it so a moment ago."""
    was_slow = before is not None and before.options.is_slow
    return lobby.options.is_slow and lobby.phase == "lobby" and not was_slow


def warning_for_host(joined: JoinedTable, before: Lobby | None, lobby: Lobby) -> list[str]:
    """Returns what to tell a host whose own computer runs a lobby that has just become slow."""
    if not (joined.hosting and has_become_slow(before, lobby)):
        return []
    return [
        msg("This game runs only while this computer is on and Clue is open."),
        msg(
            "To play over days, run clue serve on a computer that stays on, and open the table "
            "there with clue host --slow --on INVITE."
        ),
    ]
