"""What `clue bot` does once a slow game is over."""

import asyncio

from clue_client import Abandon, Audit, Rematch, Rig, RigGame, Rolled, Start, Waiting
from clue_client.ui.bot_seat import run_bot
from tests.live import until


def names(table):
    return [chair.members[0].name for chair in table.view.lobby.seats]


async def end_a_game_with_a_robot(live):
    (ann,) = await live.lobby(1, move_hours=24)
    robot = asyncio.create_task(run_bot(ann.invite, "easy", "Robot"))
    await until(ann, lambda view: view.lobby and len(view.lobby.seats) == 2)
    await ann.send(Start())
    await ann.next(Waiting)
    await ann.send(Abandon())
    await ann.next(Audit)
    return ann, robot


async def test_it_gives_up_its_seat_if_no_rematch_comes_in_the_time_for_a_move(live, monkeypatch):
    monkeypatch.setattr("clue_client.ui.bot_seat._HOUR", 0.001)
    ann, robot = await end_a_game_with_a_robot(live)
    assert await robot
    await ann.send(Rematch())
    await until(ann, lambda view: view.lobby.phase == "lobby")
    assert names(ann) == ["Ann"]


async def test_it_stays_for_a_rematch_through_a_restart(live, monkeypatch):
    said = asyncio.Queue()
    monkeypatch.setattr("click.echo", said.put_nowait)
    ann, robot = await end_a_game_with_a_robot(live)
    while "waits up to 24 h" not in await said.get():
        pass
    await live.restart()
    await ann.send(Rematch())
    await until(ann, lambda view: view.lobby.phase == "lobby")
    await ann.send(RigGame(Rig(first=names(ann).index("Robot"))))
    await ann.send(Start())
    await ann.next(Rolled)
    robot.cancel()
    await asyncio.wait([robot])
