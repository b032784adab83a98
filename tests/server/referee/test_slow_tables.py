"""At a slow table, being away costs nobody a place, the table or a move."""

import pytest

from clue_protocol.errors import Refusal
from clue_protocol.hand_over import possible_hand_overs
from clue_protocol.hashes import contributors
from clue_protocol.options import OptionChanges
from clue_protocol.wire import intents as i
from clue_server.referee import ownership, seat_requests, seating, seconding
from clue_server.referee.catching_up import rest_of_past_game
from tests.server.referee.at_table import AtTable, hello


def slow_table(*names):
    table = AtTable(*names)
    table.send(names[0], i.Configure(OptionChanges(move_hours=24)))
    return table


def seen(table):
    return seating.lobby(table.state, table.here, ())


def ask_for_seat(table, name):
    asking = hello(name, take_over=True)
    random = table.referee.settings.random
    table.become(seat_requests.ask_to_return(table.state, asking, table.here, (), random, ()))


def test_a_slow_game_has_no_timer_and_keeps_its_hours():
    table = slow_table("Ann", "Bob")
    assert table.state.worth_keeping
    table.refuses("Ann", i.Configure(OptionChanges(turn_seconds=30)), "has no timer")
    table.start()
    table.refuses("Ann", i.Configure(OptionChanges(turn_seconds=30)), "has no timer")
    table.refuses("Ann", i.Configure(OptionChanges(move_hours=1)), "cannot change the rules")


@pytest.mark.parametrize("if_away", ["wait", "refuse", "leave_out"])
def test_everyone_is_dealt_in_and_only_those_who_are_here_give_a_share(if_away):
    table = slow_table("Ann")
    table.join("Bob", share=True)
    table.join("Cat", share=True)
    table.disconnect("Bob")
    assert not any(person.away for chair in seen(table).seats for person in chair.members)
    table.send("Ann", i.Start(if_away))
    terms = table.state.dealing.terms
    assert [side.name for side in terms.seats] == ["Ann", "Bob", "Cat"]
    assert (terms.rules_version, contributors(terms)) == (3, [None, "Cat"])


def test_a_client_that_knows_only_version_2_stops_the_deal():
    table = slow_table("Ann")
    table.join("Bob", rules_version=2)
    table.disconnect("Bob")
    table.refuses("Ann", i.Start(), "Bob's clue is too old")


def test_the_table_is_not_lent_but_passes_on_if_its_owner_gives_up_her_place():
    table = slow_table("Ann", "Bob").start()
    assert ownership.borrowers(table.state) == []
    table.send("Ann", i.Leave())
    table.disconnect("Ann")
    assert seen(table).owner_name == "Ann"

    table = slow_table("Ann", "Bob")
    table.send("Ann", i.Leave())
    assert (seen(table).owner_name, seen(table).lent_by) == ("Bob", None)


def test_a_device_is_not_left_waiting_for_a_loan_of_the_table():
    table = slow_table("Ann", "Bob")
    table.disconnect("Ann")
    with pytest.raises(Refusal, match="nobody else at it can let you back in"):
        ask_for_seat(table, "Ann")


def test_a_past_game_is_told_unasked_only_to_a_player_who_took_no_part_in_it():
    table = slow_table("Ann", "Bob", "Cat").start()
    mover = table.state.players[table.referee.game.game.waiting].name
    table.send(mover, i.Roll())
    table.send("Ann", i.Abandon())
    table.send("Ann", i.Rematch())
    table.join("Dan")

    def is_told(guest):
        return rest_of_past_game(table.state, table.referee.game, guest, hello(guest.name))

    assert {guest.name for guest in table.state.guests if is_told(guest)} == {"Bob", "Cat"} - {
        mover
    }


def without_its_owner(*others, over=False):
    """A slow game whose owner, Ann, has missed a deadline, and asks from a new device."""
    table = AtTable("Ann", return_seconds=0)
    table.send("Ann", i.Configure(OptionChanges(move_hours=24)))
    for name in others:
        table.join(name, can_be_asked=True)
    table.start()
    if over:
        table.send("Ann", i.Abandon())
    table.disconnect("Ann")
    with pytest.raises(Refusal, match=r"nobody else" if over else "Ann keeps the seat"):
        ask_for_seat(table, "Ann")
    table.become(table.state.changing(table.state.named("Ann"), missed_deadlines=1))
    ask_for_seat(table, "Ann")
    return table, table.state.requests[0].number


@pytest.mark.parametrize("over", [False, True])
def test_any_two_players_let_in_an_owner_who_has_missed_a_deadline(over):
    table, number = without_its_owner("Bob", "Cat", "Dan", over=over)
    assert "the other players must" in seconding.describe_wait(
        table.state, table.state.requests[0], ()
    )
    assert seen(table).requests[0].waits_for == ("Bob", "Cat", "Dan")
    table.referee.apply(table.referee.review(table.send("Cat", i.Allow(number)), table.here))
    assert seen(table).requests[0].waits_for == ("Bob", "Dan")
    table.refuses("Cat", i.Allow(number), "not yours to answer")
    table.refuses("Cat", i.Lock(), "owner")
    table.send("Dan", i.Allow(number))
    assert not table.state.requests and table.state.named("Ann").let_in_by == "Cat"
    assert (seen(table).owner_name, seen(table).lent_by) == ("Ann", None)


def test_the_only_other_player_lets_the_owner_in_as_she_would_him():
    table, number = without_its_owner("Bob")
    table.send("Bob", i.Allow(number))
    assert table.state.named("Ann").let_in_by == "Bob"


def test_a_seat_is_its_players_until_she_misses_a_deadline_in_this_game():
    table = slow_table("Ann", "Bob")
    table.disconnect("Bob")
    table.become(table.state.changing(table.state.named("Bob"), missed_deadlines=1))
    ask_for_seat(table, "Bob")
    assert not table.referee.review(table.send("Ann", i.Start()), ()).state.requests
    table.become(table.state.without_requests("return"))
    table.join("Wes", watch=True)
    assert [*possible_hand_overs(seen(table), ())] == []
    table.refuses("Ann", i.HandOver("Bob", "Wes"), "Bob keeps the seat")
    table.refuses("Ann", i.Remove("Bob"), "cannot remove a player now")
    with pytest.raises(Refusal, match=r"Bob keeps the seat.*seat code"):
        ask_for_seat(table, "Bob")

    table.become(table.state.changing(table.state.named("Bob"), missed_deadlines=1))
    table.refuses("Ann", i.StandIn("Bob", even_if_connected=True), "only when the time")
    ask_for_seat(table, "Bob")
    table.send("Ann", i.HandOver("Bob", "Wes"))
    assert [player.name for player in table.state.players] == ["Ann", "Wes"]
