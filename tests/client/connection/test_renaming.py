"""A change of name carries the seat's token, file and audit, whatever fails on the way."""

import pytest

from clue_client import Abandon, Audit, OfferSeat, Rematch, Rename, Renamed, Start, Started
from clue_client.connection.table import seat_of, session_of
from clue_client.storage.profile import Profile
from tests.live import caught_up, refused, until
from tests.server.tables.test_seat_moves import CODE, device


async def plays_fairly(ann, other):
    await ann.send(Start())
    await other.next(Started)
    await ann.send(Abandon())
    assert (await other.next(Audit)).verdict == "fair"
    await ann.send(Rematch())
    await until(other, lambda view: view.lobby.phase == "lobby")


async def test_the_seat_answers_to_its_new_name_and_every_game_is_fair(live, tmp_path):
    ann, profile = await live.open(), Profile(tmp_path / "bob")
    profile.settings.remember(name="Bbo")
    bob = await device(live, ann, "Bbo", profile=profile)
    await plays_fairly(ann, bob)
    await bob.send(Rename("Bob"))
    assert await bob.next(Renamed) == await ann.next(Renamed) == Renamed("Bbo", "Bob")
    assert bob.name == profile.settings.name == "Bob"
    assert [(seat.name, seat.is_held) for seat in profile.seats.recent()] == [("Bob", True)]

    await live.restart()
    assert not [it for it in await caught_up(bob) if isinstance(it, Audit | Started)]
    await live.drop(bob)
    await plays_fairly(ann, await device(live, ann, "Bob", profile=profile))


async def test_a_full_disk_only_delays_the_move_of_the_file(live, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    ann, profile = await live.open(), Profile(tmp_path / "bob")
    bob = await device(live, ann, "Bbo", profile=profile)
    with monkeypatch.context() as disk:
        disk.setattr("clue_client.storage.folder.DiskFolder.write", full)
        with refused("storage"):
            await bob.send(Rename("Bob"))
    with refused("name_taken"):
        await bob.send(Rename("Ann"))
    with monkeypatch.context() as disk:
        disk.setattr("clue_client.storage.folder.DiskFolder.write", full)
        await bob.send(Rename("Bob"))
        await live.drop(bob)
    assert [seat.name for seat in profile.seats.recent()] == ["Bbo"]

    bob = await device(live, ann, "Bbo", profile=profile)
    assert [seat.name for seat in profile.seats.recent()] == [bob.name] == ["Bob"]
    await plays_fairly(ann, bob)


async def test_the_device_that_a_seat_left_is_told_so_under_the_former_name(live):
    ann, laptop = await live.open(), Profile.in_memory()
    bob = await device(live, ann, "Bbo", profile=laptop)
    await bob.send(OfferSeat(CODE))
    await (await device(live, ann, code=CODE)).send(Rename("Bob"))
    with refused("seat_moved"):
        await device(live, ann, "Bbo", profile=laptop)


@pytest.mark.parametrize("asked", [False, True])
async def test_the_referee_cannot_change_a_name_during_a_game(live, asked):
    ann, bob = await live.lobby(2)
    if asked:
        with refused("name_taken"):
            await bob.send(Rename("Ann"))
    await ann.send(Start())
    await bob.next(Started)
    with refused("not_now"):
        await bob.send(Rename("Ann"))
    session_of(bob)._pass_on(Renamed("Bob", "Ann"))
    assert seat_of(bob).name == "Bob"
