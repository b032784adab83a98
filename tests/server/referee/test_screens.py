"""A big screen is a watcher that can never pass for a person."""

import pytest
from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.wire.intents import Leave, Rename, Say, WantSeat
from clue_server.limits import Limits
from clue_server.referee import membership, seating
from tests.server.referee.at_table import AtTable, hello

SCREEN = membership.as_screen(hello("Bob", screen=True, create=True, wants_seat=True), Limits())


def with_a_screen(table):
    table.become(membership.join(table.state, SCREEN, table.here, Limits()))
    table.here.add(table.state.last_id)
    return table


def test_a_screen_is_listed_apart_and_has_no_seat_and_never_owns_the_table():
    table = with_a_screen(AtTable())
    table.join("Bob")
    lobby = seating.lobby(table.state, table.here, ())
    assert (lobby.screens, lobby.watchers, lobby.would_play) == ((SCREEN.name,), (), ())
    assert (lobby.owner_name, len(lobby.seats)) == ("Bob", 1)


def test_a_screen_reads_no_chat_and_can_only_leave():
    table = with_a_screen(AtTable("Ann"))
    [line] = table.send("Ann", Say("Hello.")).lines
    assert [line.is_for(guest) for guest in table.state.guests] == [True, False]
    for intent in (Say("Hello."), WantSeat(), Rename("Bob")):
        table.refuses(SCREEN.name, intent, "can only watch")
    table.send(SCREEN.name, Leave())
    assert [guest.name for guest in table.state.guests] == ["Ann"]


def test_a_screens_token_does_not_bring_a_player_to_a_locked_table():
    table = with_a_screen(AtTable("Ann"))
    player = replace(SCREEN, screen=False, watch=False)
    with pytest.raises(Refusal, match="locked"):
        membership.join(replace(table.state, locked=True), player, table.here, Limits())
