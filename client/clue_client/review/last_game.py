"""Brings back a table's last game from its record, for someone who has connected again since."""

from msgspec.structs import replace

from clue_client.connection.table import seat_of, session_of
from clue_client.review.past_games import open_game
from clue_client.storage.help_used import deal_id
from clue_client.storage.memos import Finished, Heard
from clue_client.storage.past_games import past_games
from clue_client.table.model import TableModel
from clue_protocol.errors import ClueError
from clue_protocol.hashes import table_id
from clue_protocol.invite import read_invite
from clue_protocol.phrases import msg
from clue_protocol.wire.events import seen_by


def has_last_game(model: TableModel) -> bool:
    """Returns whether this device has seen the end of the table's latest game."""
    if model.view.started or not model.joined.records:
        return model.view.ended is not None
    table = model.joined.table
    return Finished(session_of(table).seated.attempts or 0) in seat_of(table).rare_memos


def load_last_game(model: TableModel) -> None:
    """Puts the last game in the model, unless it is there. Raises `ClueError` if it cannot."""
    if model.view.ended:
        return
    table, records = model.joined.table, model.joined.records
    if not (records and model.phase == "lobby" and has_last_game(model)):
        raise ClueError(msg("No game has just ended here."))
    attempt = session_of(table).seated.attempts or 0
    deal = deal_id(table_id(read_invite(table.invite).code), attempt)
    # A game that failed this seat's audit is not listed, so it cannot come back as fair.
    game = next((game for game in past_games(records) if game.deal == deal), None)
    if game is None:
        raise ClueError(msg("The last game cannot be shown, as there is no good record of it."))
    audit, events = open_game(records, game)
    heard = (memo for memo in reversed(seat_of(table).memos) if isinstance(memo, Heard))
    seat = next((memo.seat for memo in heard if memo.attempt == attempt), None)
    for message in (*seen_by(seat, events), replace(audit, record=game.path and str(game.path))):
        model.view.apply(message)
        model.story.apply(message, model.view)


def show_last_game(model: TableModel) -> None:
    load_last_game(model)
    model.look_back(True)
