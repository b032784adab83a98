"""What a terminal says of a table before it asks a name."""

from clue_protocol.invite import read_invite
from tests.client.launch.test_evenings import Answers, at
from tests.live import refused

__all__ = ["at"]


async def test_a_newcomer_is_told_whose_table_it_is_or_that_there_is_none(at, live):
    ann, _ = await live.game(2)
    invite, mia = read_invite(ann.invite), await at("mia")
    with refused("no_such_table"):
        await mia.join(Answers(), invite.to("A" * 12))
    asker = Answers(("Ann's table. The game has started.", "Mia"))
    assert (await mia.join(asker, invite, watch=True)).table.name == "Mia"
