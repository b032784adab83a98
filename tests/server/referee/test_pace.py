"""The bots' pace at a table whose owner has not chosen one."""

import pytest

from clue_protocol.options import OptionChanges
from clue_protocol.wire import intents as i
from tests.server.referee.at_table import AtTable


def alone_with_a_bot(**hello):
    table = AtTable()
    table.join("Ann", **hello)
    table.send("Ann", i.AddBot())
    return table


def test_bots_are_brisk_for_a_person_alone_and_steady_once_a_friend_comes():
    table = alone_with_a_bot(can_be_asked=True)
    table.send("Ann", i.Configure(OptionChanges(clue_cards=True)))
    assert table.start().state.options.bot_seconds == 0.5
    for intent in (i.Abandon(), i.Rematch()):
        table.send("Ann", intent)
    table.join("Bob", can_be_asked=True)
    assert table.start().state.options.bot_seconds == 1


@pytest.mark.parametrize("seconds", [1, 3])
def test_a_chosen_pace_stays(seconds):
    table = alone_with_a_bot(can_be_asked=True)
    table.send("Ann", i.Configure(OptionChanges(bot_seconds=seconds)))
    assert table.start().state.options.bot_seconds == seconds


def test_a_script_keeps_the_default():
    assert alone_with_a_bot().start().state.options.bot_seconds == 1


def test_a_hurry_changes_nothing_that_is_stored():
    table = alone_with_a_bot().start()
    before = table.state
    assert table.send("Ann", i.Hurry()).hurried_by == before.owner and table.state == before
