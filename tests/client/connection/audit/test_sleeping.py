"""A client that sleeps through a game's end says so once. One that sees it vanish counts it."""

import pytest
from msgspec.structs import replace

from clue_client import Abandon, Audit, Notice, Rematch, Start, Waiting
from clue_client.connection import link
from clue_client.connection.table import session_of
from tests.client.connection.audit.test_restored_folder import served
from tests.live import person, read_up_to, until


async def next_verdict(ann, bob):
    """Bob's verdict on the next game, and all that he is warned of on the way to it."""
    await ann.send(Start())
    await ann.settled()
    await ann.send(Abandon())
    *before, verdict = await read_up_to(bob, Audit)
    await ann.send(Rematch())
    return verdict, [message.message for message in before if isinstance(message, Notice)]


@pytest.mark.parametrize("wakes", ["in the lobby", "in the lobby, and restarts", "in a game"])
async def test_a_game_that_was_slept_through_is_no_discarded_deal(live, monkeypatch, wakes):
    monkeypatch.setattr(link, "RETRY_BETWEEN", (0, 0))
    ann, bob = await live.game(2, bots=1, bot_seconds=60)  # or it might win at once
    session_of(bob).link.cut()
    await until(ann, lambda view: person(view, "Bob").away)
    for _ in range(2):
        for intent in (Abandon(), Rematch(), Start(if_away="leave_out")):
            await ann.send(intent)
        await ann.settled()
    if wakes == "in a game":
        session_of(bob).link.mend()
        told = await bob.next(Audit)
    await ann.send(Abandon())
    await ann.send(Rematch())
    if wakes != "in a game":
        session_of(bob).link.mend()
        told = await bob.next(Audit)
    assert told.verdict == "not_verified"
    if wakes != "in the lobby":
        await live.drop(bob)
        bob = await live.join(ann, "Bob")
    for _ in range(2):
        verdict, warnings = await next_verdict(ann, bob)
        assert (verdict.verdict, verdict.discarded, warnings) == ("fair", 0, [])


async def test_a_game_that_vanishes_while_the_client_is_connected_is_still_counted(live):
    ann, bob = await live.game(2)
    table = served(live, ann)
    table.referee.state = replace(table.referee.state, phase="lobby", game=None)
    await ann.send(Start())
    assert (await bob.next(Audit)).verdict == "not_verified"
    await bob.next(Waiting)
    await ann.send(Abandon())
    assert (await bob.next(Audit)).discarded == 1
