import asyncio
import gc
import weakref

import pytest

from clue_client.bots import Bot, decide
from clue_client.bots.levels import Easy
from clue_protocol.options import Options
from clue_protocol.wire.events import seen_by
from clue_protocol.wire.intents import AddBot, Roll, Start
from clue_server.tables.automatic_moves import AutomaticMoves
from clue_server.tables.positions import Positions
from tests.client.bots.games import position
from tests.offline import make, new_match
from tests.server.in_memory import InMemoryTable


@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize(
    "options", [Options(), Options(clue_cards=True), Options(rules="speed", answers="all")]
)
def test_a_kept_bot_gets_only_its_seats_events_and_moves_as_a_new_one_would(level, options):
    positions = Positions()
    for seed in range(2):  # the second game must not meet the bots of the first
        match = new_match(3, options, seed)
        while not match.over:
            seat = match.game.waiting
            kept = positions.now(match, seat, level)
            assert kept.events == seen_by(seat, match.events)
            move = decide(kept)
            assert move == decide(position(match, level))
            make(match, move)


def test_a_kept_bot_is_told_each_event_once(monkeypatch):
    match, positions, views = new_match(3), Positions(), []
    monkeypatch.setattr(Bot, "answer", lambda bot, prompt: views.append(bot.view) or Roll())
    for _ in range(2):
        decide(positions.now(match, match.game.waiting, "normal"))
    assert views[0] is views[1]
    assert views[1].events.count(match.events[-1]) == 1


def test_a_bot_that_crashed_is_not_used_again(monkeypatch):
    match = new_match(3)
    kept = Positions().now(match, match.game.waiting, "easy")
    decide(kept)
    monkeypatch.setattr(Easy, "answer", lambda bot, prompt: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        decide(kept)
    assert not kept.memory


async def test_bots_go_with_their_table(tmp_path, monkeypatch):
    bots, thought = weakref.WeakSet(), asyncio.Event()

    async def after(automatic_moves, seconds, decide):
        thought.set()

    monkeypatch.setattr(AutomaticMoves, "_after", after)
    monkeypatch.setattr(Bot, "answer", lambda bot, prompt: bots.add(bot) or Roll())
    hosted = InMemoryTable(tmp_path / "tables")
    ann = await hosted.join("Ann", watch=True, create=True)
    for intent in (AddBot(), AddBot(), AddBot(), Start()):
        assert not await hosted.send(ann, intent)
    await thought.wait()
    await hosted.close()
    gc.collect()
    assert len(bots) == 1
    del hosted
    gc.collect()
    assert not bots
