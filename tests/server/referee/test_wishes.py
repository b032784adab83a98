"""The referee keeps what a person wants: to play or watch, a name, a team and a character."""

import pytest

from clue_protocol.errors import Refusal
from clue_protocol.options import OptionChanges
from clue_protocol.wire import intents as i
from clue_protocol.wire.events import seen_by
from clue_server.referee import catching_up, membership, seating
from tests.server.referee.at_table import AtTable, hello


def shown(table):
    return seating.lobby(table.state, table.here, ())


def rematch(table):
    table.send("Ann", i.Abandon())
    table.send("Ann", i.Rematch())


def test_a_latecomer_who_is_away_at_the_rematch_gets_her_seat():
    table = AtTable("Ann", "Bob").start()
    table.join("Cat", watch=True, wants_seat=True)
    table.join("Cat", watch=True)  # as a page does when it is opened again
    table.disconnect("Cat")
    assert shown(table).would_play == ("Cat",)
    rematch(table)
    assert "Cat" in [chair.name for chair in shown(table).seats]


def test_standing_up_lasts_and_keeps_the_character_and_the_table():
    table = AtTable("Ann", "Bob", watchers_per_table=1)
    table.send("Ann", i.Pick("plum"))
    table.send("Ann", i.WantSeat(False))
    table.join("Ann", wants_seat=True)
    assert (shown(table).watchers, shown(table).owner_name) == (("Ann",), "Ann")
    table.refuses("Bob", i.WantSeat(False), "all the watchers")
    table.send("Ann", i.WantSeat())
    assert (shown(table).seats[0].name, shown(table).seats[0].character) == ("Ann", "plum")


@pytest.mark.parametrize("name", ["You", " a  BOT", "ｙｏｕ"])
def test_the_storys_own_words_are_not_names(name):
    table = AtTable("Ann")
    table.refuses("Ann", i.Rename(name), "would confuse")
    with pytest.raises(Refusal, match="would confuse"):
        table.join(name)


@pytest.mark.parametrize("teams", [False, True])
def test_people_keep_the_characters_that_they_were_given(teams):
    table = AtTable("Ann", "Bob", "Cat", "Dan")
    table.send("Ann", i.Configure(OptionChanges(teams=teams)))

    def characters():
        return {it.name: chair.character for chair in shown(table).seats for it in chair.members}

    table.start()
    given = characters()
    rematch(table)
    assert characters() == given


def test_nobody_can_take_a_name_that_is_in_use_or_was_removed():
    table = AtTable("Ann", "Bob", "Cat")
    table.refuses("Bob", i.Rename("ANN"), "is called Ann")
    table.send("Ann", i.Remove("Cat"))
    table.refuses("Bob", i.Rename("Cat"), "was removed")


def test_a_game_that_was_heard_whole_is_not_told_again_after_a_rename():
    table = AtTable("Ann", "Bob").start()
    rematch(table)
    table.send("Bob", i.Rename("Rob"))
    match, rob = table.referee.game, table.state.named("Rob")
    heard = len(seen_by(rob.seat, match.events))
    again = hello("Rob", attempt=1, seat=rob.seat, events=heard)
    assert catching_up.rest_of_past_game(table.state, match, rob, again) == []


def test_a_removed_device_cannot_come_back_under_another_name():
    table = AtTable("Ann", "Bob")
    table.send("Ann", i.Remove("Bob"))
    again = i.Hello("Rob", hello("Bob").token)
    with pytest.raises(Refusal, match="was removed"):
        membership.join(table.state, again, table.here, table.referee.settings.limits)
