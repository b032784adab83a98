import asyncio
from dataclasses import replace

import pytest

from clue_client import Rig
from clue_protocol.options import OptionChanges
from clue_protocol.wire.intents import AddBot, Configure, Hurry, Leave, Start
from clue_server.tables.automatic_moves import AutomaticMoves
from tests.live import think, until
from tests.server.in_memory import InMemoryTable


@pytest.mark.parametrize("thinking", [0, 300])
async def test_a_bots_pause_is_the_same_however_long_it_thinks(tmp_path, monkeypatch, thinking):
    loop, rest = asyncio.get_running_loop(), asyncio.Queue()
    now = [1000]

    async def slow(position):
        now[0] += thinking
        return await think(position)

    async def after(automatic_moves, seconds, decide):
        rest.put_nowait(seconds)

    monkeypatch.setattr(AutomaticMoves, "_after", after)
    hosted = InMemoryTable(tmp_path / "tables")
    hosted.table._automatic_moves._context = replace(hosted.context, think=slow)
    ann = await hosted.join("Ann", watch=True, create=True)
    with monkeypatch.context() as clock:
        clock.setattr(loop, "time", lambda: now[0])
        for intent in (Configure(OptionChanges(bot_seconds=600)), AddBot(), AddBot(), Start()):
            assert not await hosted.send(ann, intent)
        assert thinking + await rest.get() == 600
    await hosted.close()


async def test_a_hurry_ends_at_the_owners_move_though_she_has_gone(live):
    [ann] = await live.game(1, bots=2, rig=Rig(seed=1, first=1), rules="speed", bot_seconds=3600)
    await ann.send(Hurry())
    await ann.send(Leave())
    ann = await live.join(ann, "Ann")
    await until(ann, lambda view: view.prompt)
    [table] = live.server.tables.loaded
    assert ann.view.lobby.options.bot_seconds == table._automatic_moves._pause == 3600
