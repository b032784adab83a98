"""A seat, and so its hand, goes only to the token that took it."""

import msgpack
import pytest


@pytest.mark.parametrize("token", [None, "t" * 32])
@pytest.mark.parametrize("name", ["Bot 1", "Bare"])
async def test_a_seat_that_has_no_token_cannot_be_taken_by_its_name(live, name, token):
    (ann,) = await live.lobby(1, bots=1)
    await live.raw(ann, name="Bare")
    thief = await live.raw(ann)
    await thief.send(type="hello", name=name, token=token)
    answer, *_ = msgpack.unpackb(await thief.socket.recv())
    assert answer.get("code") == "name_taken" and "Bot 1" not in answer["message"]
