"""A referee that has seen a client's share must not get to use it in another deal."""

import pytest
from msgspec.structs import replace

from clue_client import Chat, Notice, join
from clue_protocol.errors import Misbehaved
from clue_protocol.hashes import commitment, table_id
from clue_protocol.wire.messages import Committed, Dealing
from tests.client.connection.scripted import scripted_referee
from tests.offline import new_match

TERMS = replace(new_match(2).terms, table=table_id("CODE"))


@pytest.fixture
async def referee(tmp_path):
    async with scripted_referee(tmp_path) as referee:
        yield referee


async def opened_deal(referee):
    """The list of commitments for which Ann opened her share."""
    await referee.tell(Dealing(TERMS))
    anns = (await referee.intents.get()).commitment
    deal = Committed(TERMS, ("a" * 64, anns, "b" * 64))
    await referee.tell(deal)
    assert commitment(TERMS, "Ann", (await referee.intents.get()).share) == anns
    return deal


async def answer(referee, ann, deal):
    """What Ann's client says to her about a request to open, and what it sends the referee."""
    await referee.tell(deal, Chat("Bob", "Well?"))
    notices = []
    while not isinstance(message := await anext(ann), Chat):
        if isinstance(message, Notice):
            notices.append(message.message)
    return notices, [type(intent).__name__ for intent in await referee.unread(ann)]


async def test_a_share_is_opened_for_one_list_of_commitments_even_after_a_restart(referee):
    refusal = (["The referee changed the deal after it had seen your part in the shuffle."], [])
    async with join(referee.invite, "Ann") as ann:
        first = await opened_deal(referee)
        second = replace(first, commitments=("c" * 64, *first.commitments[1:]))
        assert await answer(referee, ann, second) == refusal
    async with join(referee.invite, "Ann") as ann:
        assert await answer(referee, ann, second) == refusal
        assert await answer(referee, ann, first) == ([], ["Open"])


@pytest.mark.parametrize(("name", "code"), [("Ann", "OTHER"), ("Zed", "CODE")])
async def test_no_share_is_drawn_for_another_table_or_other_people(referee, name, code):
    async with join(referee.invite, name) as table:
        await referee.tell(Dealing(replace(TERMS, table=table_id(code))), Chat("Bob", "Well?"))
        with pytest.raises(Misbehaved, match="a deal that is not yours"):
            await table.next(Chat)
