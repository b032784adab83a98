"""A game is told twice. The second telling is true, so only the first can fail the audit."""

import pytest
from msgspec.structs import replace

from clue_client import Audit, join
from clue_protocol.fairness.witness import NOT_YOUR_SEAT, RETOLD
from clue_protocol.wire.events import Abandoned, HandedOver, Revealed, seen_by
from clue_protocol.wire.fields import Rig
from clue_protocol.wire.intents import Roll, Stay
from clue_protocol.wire.messages import Waiting
from tests.client.connection.scripted import scripted_referee
from tests.offline import make, new_match

pytestmark = pytest.mark.parametrize("lying", [False, True])


def game(*moves):
    match = new_match(2, rig=Rig(first=0, dice=((2, 2),) * 3))
    for move in moves:
        make(match, move)
    return match


def ended(match, seat):
    match.enter(Abandoned(None))
    return seen_by(seat, match.events)


async def problems(folder, *frames):
    """What Zed, who gave no share, makes of these frames."""
    async with scripted_referee(folder) as referee, join(referee.invite, "Zed", watch=True) as zed:
        for frame in frames:
            await referee.tell(*frame)
        return (await zed.next(Audit)).problems


async def test_a_second_telling_cannot_end_before_the_first_did(tmp_path, lying):
    moves = (Roll(), Stay()) * 2
    first = seen_by(None, game(*moves).events)
    second = ended(game() if lying else game(*moves), None)
    assert await problems(tmp_path, first, second) == ((RETOLD,) if lying else ())


async def test_what_a_watcher_was_told_still_holds_when_they_are_handed_a_seat(tmp_path, lying):
    match = game()
    watched = seen_by(None, match.events)
    if lying:
        watched.append(Revealed(1, match.game.setup.envelope[0]))
    match.enter(HandedOver(0, "Ann", "Zed"))
    assert await problems(tmp_path, watched, ended(match, 0)) == ((RETOLD,) if lying else ())


async def test_a_false_prompt_is_not_undone_by_sending_the_true_one(tmp_path, lying):
    match = game()
    match.enter(HandedOver(0, "Ann", "Zed"))
    told, true = seen_by(0, match.events), match.prompt
    first = replace(true, may=replace(true.may, accuse=not true.may.accuse)) if lying else true
    frames = [*told, Waiting(0), first], [true], ended(match, 0)[len(told) :]
    assert await problems(tmp_path, *frames) == ((RETOLD,) if lying else ())


async def test_what_a_player_was_told_still_holds_when_they_have_lost_their_seat(tmp_path, lying):
    match = game()
    match.enter(HandedOver(0, "Ann", "Zed"))
    played = seen_by(0, match.events)
    if lying:
        played.append(Revealed(1, match.game.setup.envelope[0]))
    match.enter(HandedOver(0, "Zed", "Yan"))
    assert await problems(tmp_path, played, ended(match, None)) == ((RETOLD,) if lying else ())


async def test_only_a_hand_over_makes_a_player_a_watcher(tmp_path, lying):
    match = game()
    match.enter(HandedOver(0, "Ann", "Zed"))
    played = seen_by(0, match.events)
    if not lying:
        match.enter(HandedOver(0, "Zed", "Yan"))
    found = await problems(tmp_path, played, ended(match, None))
    assert found == ((NOT_YOUR_SEAT,) if lying else ())
