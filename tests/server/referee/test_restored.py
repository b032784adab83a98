"""Which games a table voids after it is restored from a backup."""

import pytest

from clue_protocol.errors import Refusal
from clue_protocol.wire.intents import Roll
from clue_server.referee.restored import Restore, void_game
from clue_server.referee.state import BackupPoint
from tests.server.referee.at_table import AtTable, hello

AHEAD = {"heard_attempt": 1, "heard_events": 50}


@pytest.fixture
def table():
    return AtTable("Ann", "Bob").start()


@pytest.fixture
def restore(table):
    return Restore(BackupPoint(attempt=1, moves=0), table.state)


def must_void(restore, table, name, **fields):
    return restore.must_void(table.state, table.referee.match, hello(name, **fields))


def test_only_a_player_who_has_heard_more_voids_the_game(table, restore):
    assert not must_void(restore, table, "Ann")
    assert not must_void(restore, table, "Stranger", **AHEAD)
    assert must_void(restore, table, "Ann", **AHEAD)
    state = void_game(table.state, table.here)
    assert (state.phase, state.game, state.voided) == ("lobby", None, (1,))


def test_a_watcher_who_has_heard_more_waits_for_the_players(table, restore):
    with pytest.raises(Refusal, match="waits for its players"):
        must_void(restore, table, "Wes", watch=True, **AHEAD)
    restore.awaited.clear()
    assert not must_void(restore, table, "Wes", watch=True, **AHEAD)


def test_a_game_that_has_gone_on_since_the_restore_stands(table, restore):
    table.send(table.state.players[table.referee.game.game.waiting].name, Roll())
    assert not must_void(restore, table, "Ann", **AHEAD)


def test_a_game_dealt_after_the_backup_is_voided_once_and_its_number_is_not_used(table, restore):
    assert restore.void_later_games(table.state, hello("Ann", heard_attempt=1)).voided == ()
    table.become(void_game(table.state, table.here))
    for name in ("Ann", "Bob"):
        table.become(restore.void_later_games(table.state, hello(name, heard_attempt=3)))
    assert table.state.voided == (1, 3)
    assert table.start().state.attempts == 102
    assert restore.void_later_games(table.state, hello("Ann", heard_attempt=102)) == table.state
