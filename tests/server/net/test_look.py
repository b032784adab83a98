"""What is said of a table before a name is given."""

from clue_client.connection.handshake import look_at
from clue_protocol.invite import read_invite
from clue_protocol.wire.messages import TableSummary
from tests.live import refused


async def test_a_look_needs_the_code_and_keeps_to_the_limit_on_wrong_codes(live):
    await live.start(limits={"wrong_codes_per_minute": 2})
    [ann] = await live.lobby(1)
    invite = read_invite(ann.invite)
    for _ in range(3):  # a right code is no guess
        assert await look_at(invite) == TableSummary("Ann", "lobby")
    for code in ("", "A" * 12):
        with refused("no_such_table"):
            await look_at(invite.to(code))
    with refused("limit"):
        await look_at(invite)
