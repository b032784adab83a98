"""A table stays its founder's, and neither a loan nor a gift is a way round seconding."""

import pytest
from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.options import OptionChanges
from clue_protocol.wire import intents as i
from clue_server.referee import lobby, membership, ownership, seat_requests, seating, seconding
from clue_server.referee.state import hash_token
from tests.server.referee.at_table import AtTable, hello

PHONE = "p" * 32


def shown(table):
    return seating.lobby(table.state, table.here, ())


def lent(table):
    table.disconnect("Ann")
    table.become(ownership.lend(table.state, table.here))
    return table


def ask_as(table, name, token=PHONE, attended=()):
    asking, random = replace(hello(name), token=token), table.referee.settings.random
    table.become(seat_requests.ask_to_return(table.state, asking, table.here, (), random, attended))
    return table.state.requests[-1]


def test_a_borrower_can_neither_remove_the_founder_nor_give_her_table_away():
    table = lent(AtTable("Ann", "Bob", "Cat"))
    assert (shown(table).owner_name, shown(table).lent_by) == ("Bob", "Ann")
    table.refuses("Bob", i.Remove("Ann"), "lent you the table")
    table.refuses("Bob", i.GiveTable("Cat"), "only lent")
    table.send("Bob", i.Lock())
    table.send("Bob", i.Start("leave_out"))
    table.join("Ann")
    assert (shown(table).owner_name, shown(table).would_play) == ("Ann", ("Ann",))
    table.send("Ann", i.Abandon())
    table.send("Ann", i.Rematch())
    assert not table.state.named("Ann").watching


def test_during_a_game_the_table_goes_only_to_another_player():
    table = AtTable("Ann", "Bob")
    table.send("Ann", i.AddBot())
    table.start().join("Window", watch=True)
    table.refuses("Ann", i.GiveTable("Window"), "only to a player")
    for name in ("Ann", "Bot 1"):
        table.refuses("Ann", i.GiveTable(name), "another person")
    table.refuses("Ann", i.Rename("Annie"), "has started")
    table.send("Ann", i.GiveTable("Bob"))
    table.join("Ann")
    assert (shown(table).owner_name, shown(table).lent_by) == ("Bob", None)


def test_whoever_was_handed_the_founders_seat_cannot_second_her():
    table = AtTable()
    for name in ("Ann", "Bob", "Cat", "Dan"):
        table.join(name, can_be_asked=True)
    table.start().join("Window", watch=True, can_be_asked=True)
    lent(table).send("Bob", i.HandOver("Ann", "Window"))
    table.send("Cat", i.Allow(table.state.requests[-1].number))
    table.join("Ann")
    table.disconnect("Dan")
    seconders = seconding.seconders(table.state, ask_as(table, "Dan"), ())
    assert shown(table).owner_name == "Ann"
    assert [player.name for player in seconders] == ["Bob", "Cat"]


@pytest.mark.parametrize("then", [None, i.Rename("Mine"), i.GiveTable("Bob"), i.Leave()])
def test_her_own_device_takes_the_table_back_from_one_that_gave_only_her_name(then):
    table = lent(AtTable("Ann", "Bob"))
    table.send("Bob", i.Allow(ask_as(table, "Ann").number))
    limits = table.referee.settings.limits
    table.become(membership.join(table.state, replace(hello("Ann"), token=PHONE), (), limits))
    with pytest.raises(Refusal, match="has moved"):  # it may be her own new phone
        membership.join(table.state, hello("Ann"), {table.state.owner}, limits)
    if then:
        table.send("Ann", then)
    table.join("Ann")
    assert (shown(table).owner_name, shown(table).lent_by) == ("Ann", None)
    assert table.state.named("Ann").token_hash == hash_token(hello("Ann").token)


def test_an_owner_alone_with_bots_is_told_that_nobody_can_let_her_in():
    table = AtTable("Ann")
    table.send("Ann", i.AddBot())
    table.disconnect("Ann")
    with pytest.raises(Refusal, match=r"nobody else at it can let you back in.*open a new table"):
        ask_as(table, "Ann")


def test_an_owner_is_never_asked_for_her_own_seat_and_her_lock_does_not_keep_her_out():
    table = AtTable("Ann", "Bob")
    table.send("Ann", i.Lock())
    table.disconnect("Ann")
    asking, limits = replace(hello("Ann"), token=PHONE), table.referee.settings.limits
    with pytest.raises(Refusal, match="is called Ann"):
        membership.join(table.state, asking, table.here, limits)
    request = ask_as(table, "Ann")
    assert shown(table).requests[0].waits_for == ()
    assert "another player must let you back in" in seconding.describe_wait(
        table.state, request, ()
    )
    with pytest.raises(Refusal, match="no answer yet"):
        membership.join(table.state, asking, table.here, limits)
    assert ask_as(table, "Ann") == request
    with pytest.raises(Refusal, match="already"):
        ask_as(table, "Ann", "q" * 32, attended=[request.number])
    table.become(ownership.lend(table.state, table.here))
    assert shown(table).requests[0].waits_for == ("Bob",)


def test_the_hosts_name_alone_brings_nobody_the_table_and_no_removal_bars_her():
    table = AtTable("Ann", "Bob", "Cat")
    table.send("Ann", i.GiveTable("Bob"))
    table.send("Ann", i.Rename("Annie"))
    table.send("Cat", i.Rename("Ann"))

    def reopen(name):
        token_hash = hash_token(hello("Ann").token)
        table.become(lobby.reopen(table.state, name, token_hash, table.referee.settings.random)[0])

    reopen("Ann")
    assert (shown(table).owner_name, shown(table).lent_by) == ("Annie", "Bob")
    table.join("Bob")
    table.send("Bob", i.Remove("Annie"))
    reopen("Annie")
    limits, again = table.referee.settings.limits, replace(hello("Ann"), name="Annie")
    table.become(membership.join(table.state, again, table.here, limits))
    assert shown(table).owner_name == "Annie"


def test_a_founder_who_is_away_is_not_dropped_for_an_old_client():
    table = AtTable("Ann", "Bob", "Cat")
    table.join("Ann", rules_version=1)
    table.send("Ann", i.Configure(OptionChanges(dice=1)))
    lent(table).send("Bob", i.Start("leave_out"))
    assert shown(table).lent_by == "Ann"
