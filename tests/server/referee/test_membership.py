"""A seat, and so its hand, goes only to the token that took it."""

import msgpack
import pytest

from clue_client import Refusal, StandIn


@pytest.mark.parametrize("token", [None, "t" * 32])
@pytest.mark.parametrize("name", ["Bot 1", "Bare"])
async def test_a_seat_that_has_no_token_cannot_be_taken_by_its_name(live, name, token):
    (ann,) = await live.lobby(1, bots=1)
    await live.raw(ann, name="Bare")
    thief = await live.raw(ann)
    await thief.send(type="hello", name=name, token=token)
    answer, *_ = msgpack.unpackb(await thief.socket.recv())
    assert answer.get("code") == "name_taken" and "Bot 1" not in answer["message"]


@pytest.mark.parametrize(("name", "why"), [("Bot 1", "kept for a bot"), ("Wes", "not a player's")])
async def test_only_a_persons_seat_can_be_asked_for(live, name, why):
    (ann,) = await live.lobby(1, bots=1)
    await live.join(ann, "Wes", watch=True)
    thief = await live.raw(ann)
    await thief.send(type="hello", name=name, token="t" * 32, take_over=True)
    answer, *_ = msgpack.unpackb(await thief.socket.recv())
    assert why in answer["message"]


async def test_a_bot_is_refused_a_stand_in_without_its_number(live):
    (ann,) = await live.game(1, bots=1)
    with pytest.raises(Refusal, match="A bot needs no stand-in"):
        await ann.send(StandIn("Bot 1"))
