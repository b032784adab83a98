"""The sheet that follows a game as it is played."""

import pytest

from clue_client.bots import Bot
from clue_client.detective import observed, pencil
from clue_client.table.sheet import live as live_module
from clue_client.table.sheet.live import LiveSheet
from clue_client.text.names import knowledge_of
from clue_protocol.options import Options
from clue_protocol.view import View
from clue_protocol.wire.events import seen_by
from tests.client.bots.games import finished
from tests.offline import new_match


def told(seats, seat, **options):
    match = finished(new_match(seats, Options(**options), seats), [Bot() for _ in range(seats)])
    return seen_by(seat, match.events)


@pytest.mark.parametrize(("level", "fill_in"), [("notes", pencil), ("facts", observed)])
@pytest.mark.parametrize("seat", [0, None])
def test_it_is_the_levels_sheet_after_every_event_of_one_game_after_another(seat, level, fill_in):
    view, sheet = View(), LiveSheet(None)
    games = told(2, seat), told(4, seat, clue_cards=True), told(5, seat, answers="all")
    for at, event in enumerate(event for game in games for event in game):
        view.apply(event)
        if at % 7 == 0:
            sheet.follow(view, "manual", {})
            assert not any(sheet.deduced.ticks)
        sheet.follow(view, level, {})
        assert sheet.knowledge == knowledge_of(view)
        assert sheet.deduced == fill_in(sheet.knowledge)


def test_it_does_not_read_the_whole_game_again(monkeypatch):
    view, sheet = View(), LiveSheet(None)
    monkeypatch.delattr(live_module, "knowledge_of")
    for event in told(3, 0):
        view.apply(event)
        sheet.follow(view, "notes", {})
    assert sheet.deduced.solution == view.ended.envelope
