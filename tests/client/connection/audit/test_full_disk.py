"""What a client cannot write down, or has lost, is never held against the referee."""

import errno
from contextlib import contextmanager

import pytest

from clue_client import Abandon, Audit, Prompt, Rematch, Rig, Roll, Start, Stay, Waiting
from clue_client.connection.table import seat_of
from clue_client.storage.folder import DiskFolder
from tests.live import move, play_out, refused

ANN_FIRST = Rig(seed=5, first=0, dice=((2, 2),))


@contextmanager
def disk_full():
    def append(*arguments, **keywords):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DiskFolder, "append", append)
        yield


@pytest.mark.parametrize("intent", [Roll(), Abandon()])
async def test_a_move_that_cannot_be_noted_is_not_sent_and_can_be_made_again(live, intent):
    ann, bob = await live.game(2, rig=ANN_FIRST)
    prompt = await ann.next(Prompt)
    with disk_full(), refused("storage") as refusal:
        await ann.send(intent)
    assert f"{seat_of(ann).path}: No space left" in str(refusal.value)
    assert not ann.answers.is_answered(prompt)
    await ann.send(intent)
    await live.drop(ann)
    ann = await live.join(ann, "Ann")
    assert all(verdict.ok for verdict in await play_out([ann, bob]))


async def test_other_notes_wait_for_room_so_no_deal_seems_discarded(live):
    ann, bob = await live.game(2)
    ann.post(Abandon())
    with disk_full():
        await bob.next(Audit)
    await ann.send(Rematch())
    await ann.send(Start())
    await bob.next(Waiting)
    await live.drop(bob)
    bob = await live.join(ann, "Bob")
    await ann.send(Abandon())
    verdict = await bob.next(Audit)
    assert verdict.ok and not verdict.discarded


@pytest.mark.parametrize(
    ("spoilt", "removed", "verdict"), [(1, 0, "not_verified"), (1, 1, "false"), (0, 1, "false")]
)
async def test_each_damaged_line_of_a_seat_file_excuses_one_move(live, spoilt, removed, verdict):
    ann, _ = await live.game(2, rig=ANN_FIRST)
    await move(ann, Roll())
    await move(ann, Stay())
    await live.drop(ann)
    path = seat_of(ann).path
    lines = path.read_bytes().splitlines()
    first, second = (at for at, line in enumerate(lines) if line.startswith(b'{"type":"sent"'))
    if spoilt:
        lines[first] = b"\0" * 20
    if removed:
        del lines[second]
    path.write_bytes(b"\n".join(lines))
    ann = await live.join(ann, "Ann")
    await ann.send(Abandon())
    assert (await ann.next(Audit)).verdict == verdict
    assert ("file is damaged" in ann.view.audit.summary) == (verdict == "not_verified")
