"""Nobody can check that a server was restored, so `voided` must gain a lying referee nothing."""

import pytest
from msgspec.structs import replace

from clue_client import Audit, Chat, Notice, join
from clue_protocol.errors import Misbehaved
from clue_protocol.fairness.witness import FALSE_SIGNATURE, RETOLD
from clue_protocol.wire.events import Revealed, seen_by
from clue_protocol.wire.messages import Voided
from tests.client.connection.audit.test_auditor import TERMS, opened_deal
from tests.client.connection.audit.test_consistency import game
from tests.client.connection.scripted import scripted_referee
from tests.live import read_up_to

TRUE = seen_by(None, game().events)
FORGED = [replace(TRUE[0], signature="0" * 128), *TRUE[1:]]
OTHER = [*TRUE[:-1], Revealed(1, "rope")]
VOIDED = Voided(TRUE[0].attempt)


@pytest.fixture
async def referee(tmp_path):
    async with scripted_referee(tmp_path) as referee:
        yield referee


async def told(referee, table, *frames):
    """Returns all that the client makes of these frames."""
    for frame in (*frames, [Chat("Bob", "Well?")]):
        await referee.tell(*frame)
    return await read_up_to(table, Chat)


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize(
    ("tellings", "lie"), [([TRUE], None), ([FORGED], FALSE_SIGNATURE), ([TRUE, OTHER], RETOLD)]
)
async def test_a_void_is_told_once_and_softens_no_lie(referee, tellings, lie, restarted):
    async with join(referee.invite, "Zed", watch=True) as zed:
        said = await told(referee, zed, *tellings, *[[VOIDED]] * (0 if restarted else 2))
    async with join(referee.invite, "Zed", watch=True) as zed:
        said += await told(referee, zed, [VOIDED], [VOIDED])
    (verdict,) = [message for message in said if isinstance(message, Audit)]
    assert verdict.verdict == ("false" if lie else "not_verified")
    assert (lie or "restored from a backup") in verdict.summary


async def test_a_deal_that_was_voided_unseen_counts_as_discarded(referee):
    async with join(referee.invite, "Ann") as ann:
        await opened_deal(referee)
        next_game = replace(TRUE[0], attempt=TERMS.attempt + 1)
        said = await told(referee, ann, [Voided(TERMS.attempt)], [next_game])
    notices = [message.message for message in said if isinstance(message, Notice)]
    assert notices[0].startswith("1 deal at this table never finished")


async def test_a_game_cannot_go_on_once_it_is_void(referee):
    async with join(referee.invite, "Zed", watch=True) as zed:
        with pytest.raises(Misbehaved):
            await told(referee, zed, TRUE, [VOIDED], [Revealed(1, "rope")])
