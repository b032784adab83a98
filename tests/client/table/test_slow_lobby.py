"""Setting a slow table up, and what it does not offer."""

import pytest

from clue_client import OptionChanges, Refusal, Start, Waiting
from clue_client.actions.catalogue import ACTIONS
from clue_client.actions.dispatch import Dispatcher
from clue_client.actions.options import read_options
from clue_client.cli.commands import clue
from clue_client.table.lobby import settings_rows
from clue_client.table.situation import situation
from clue_client.table.ways_to_play import Circumstances, game_rows
from clue_protocol.errors import Unreadable
from clue_protocol.options import Options
from tests.client.actions.test_founder_and_wishes import told_until
from tests.client.connection.audit.test_missed_deals import go_home


def test_the_flag_gives_a_day_unless_another_flag_gives_the_hours(monkeypatch):
    monkeypatch.setattr(
        "clue_client.hosting.front_end.run_front_end", lambda _, way: ways.append(way)
    )
    ways, host = [], clue.get_command(None, "host")
    for flags in (["--slow"], ["--slow", "--move-hours", "48"]):
        host.main(flags, standalone_mode=False)
    assert [way.keywords["options"].move_hours for way in ways] == [24, 48]
    with pytest.raises(Refusal, match="has no timer"):
        host.main(["--slow", "--turn-seconds", "30"], standalone_mode=False)


def test_the_hours_are_whole_and_at_most_a_week():
    assert read_options(["move_hours=off"]) == OptionChanges(move_hours=None)
    for wrong in ("169", "1.5", "-1", "soon"):
        with pytest.raises(Unreadable, match="whole number of hours, from 1 to 168"):
            read_options([f"move_hours={wrong}"])


def test_a_slow_game_of_the_speed_rules_says_both_and_has_no_timer():
    setup = Circumstances(Options(rules="speed", move_hours=72), 3, has_bots=False)
    rows = game_rows(lambda: setup, None)
    assert [row.value for row in rows] == ["slow game", "3 days", "speed rules"]
    assert "Timer" not in [row.label for row in rows[-1].page()]


async def test_nobody_is_called_away_and_no_stand_in_is_offered(live, reader):
    table, bob = await live.lobby(2)
    ann = reader(table)
    await ann.until(lambda: ann.model.is_owner)
    (await Dispatcher(ann.model).run("way slow")).carry_out(ann.model)
    await told_until(
        ann,
        "To change the time for a move, type set move_hours and a number, "
        "such as 1, 4, 12, 24, 48, 72 or 168.",
    )
    await go_home(live, bob)
    await table.send(Start("refuse"))
    await ann.next(Waiting)
    assert "away" not in situation(ann.model).text and not ACTIONS["standin"].is_offered(ann.model)
    assert "Timer" not in [row.label for row in settings_rows(ann.model)]
