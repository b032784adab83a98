"""No table that a person can go back to is hidden."""

from clue_client import Accuse, Bot, Start
from clue_client.connection.table import seat_of
from clue_client.storage.memos import LastSeen
from clue_protocol.invite import read_invite
from tests.client.launch.test_evenings import Answers, at, evening
from tests.live import ENVELOPE, KNOWN, move, until

__all__ = ["at"]


async def test_one_no_does_not_hide_the_familys_table(at, midday):
    async with evening(await at("mum", "Mum")) as family:
        pass
    seat_of(family.table).add(LastSeen("Mum", {"Mia": 3}))
    async with evening(await at("mum"), ("Mia 3. Go on", False)):
        pass

    mum = await at("mum")
    listed = [it.description for it in mum.unfinished()] + [it.label for it in mum.other_tables()]
    assert len(listed) == 2 and "Your table from today. Wins: Mia 3" in listed
    async with evening(mum, ("today. Go on", False), ("Mia 3. Go on", True)) as again:
        assert again.invites[0].code == family.invites[0].code


async def test_the_saved_score_names_no_bot(live):
    [ann] = await live.lobby(1, bots=2, rig=KNOWN, accuse_from="anywhere")
    await ann.send(Start())
    await move(ann, Accuse(*ENVELOPE[:2], "hall"))
    await ann.play(Bot())
    await until(ann, lambda view: any(it.members[0].wins for it in view.lobby.seats))
    assert seat_of(ann).last_seen.wins == {}


async def test_a_guest_is_offered_every_table_once(at, live):
    for _ in range(4):
        [owner] = await live.lobby(1)
        joined = await (await at("mia", "Mia")).join(Answers(), read_invite(owner.invite))
        await joined.leave(False)
    mia = await at("mia")
    assert len([*mia.to_rejoin(), *mia.unfinished(), *mia.other_tables()]) == 4
    assert not (await at("mia", interactive=False)).other_tables()
