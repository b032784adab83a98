"""What `clue bot` does once a slow game is over."""

import asyncio

from clue_client import Abandon, Audit, Lobby, Rematch, Start, Waiting
from clue_client.ui.bot_seat import run_bot


async def lobby_where(table, holds):
    while not (table.view.lobby and holds(table.view.lobby)):
        await table.next(Lobby)


async def end_a_game_with_a_robot(live):
    (ann,) = await live.lobby(1, move_hours=24)
    robot = asyncio.create_task(run_bot(ann.invite, "easy", "Robot"))
    await lobby_where(ann, lambda lobby: len(lobby.seats) == 2)
    await play_and_abandon(ann)
    return ann, robot


async def play_and_abandon(ann):
    await ann.send(Start())
    await ann.next(Waiting)
    await ann.send(Abandon())
    await ann.next(Audit)


async def test_it_gives_up_its_seat_if_no_rematch_comes_in_the_time_for_a_move(live, monkeypatch):
    monkeypatch.setattr("clue_client.ui.bot_seat._HOUR", 0.001)
    ann, robot = await end_a_game_with_a_robot(live)
    assert await robot
    await ann.send(Rematch())
    await lobby_where(ann, lambda lobby: lobby.phase == "lobby")
    assert [chair.members[0].name for chair in ann.view.lobby.seats] == ["Ann"]


async def test_it_stays_for_a_rematch_through_a_restart(live, monkeypatch):
    said = asyncio.Queue()
    monkeypatch.setattr("click.echo", said.put_nowait)
    ann, robot = await end_a_game_with_a_robot(live)
    while "waits up to 24 h" not in await said.get():
        pass
    await live.restart()
    await ann.send(Rematch())
    await play_and_abandon(ann)
    while "waits up to 24 h" not in await said.get():
        pass
    robot.cancel()
    await asyncio.wait([robot])
