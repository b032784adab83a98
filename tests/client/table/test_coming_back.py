"""What the table model keeps for someone who looked away."""

from clue_client import Roll, Start
from clue_client.actions.ways_in import seat_transfer
from clue_client.connection.table import join_table, seat_of
from clue_client.storage.profile import Profile
from clue_client.table.alerts import Alert
from clue_protocol.wire.messages import Prompt


async def test_old_news_waits_while_the_table_waits_for_you(known_game):
    ann, _, _ = await known_game()
    alerts = ann.model.alerts
    old, warning = Alert("Clue card", []), Alert("Fairness warning", [], urgent=True)
    alerts.pending += [old, warning]
    assert alerts.due == [warning]
    ann.model.view.waiting = 1
    assert alerts.due == [old, warning]


async def test_a_prompt_is_known_to_follow_a_team_mates_move(live, reader):
    tables = await live.lobby(4, teams=True)
    readers = [*map(reader, tables)]
    await tables[0].send(Start())
    for one in readers:
        await one.until(lambda one=one: one.model.view.waiting is not None)
    mover, mate = (it for it in readers if it.model.view.you == it.model.view.waiting)
    for one in (mover, mate):
        await one.next(Prompt)
        assert not one.model.follows_team_mate
    mover.model.send(Roll())
    for one in (mover, mate):
        await one.next(Prompt)
    assert mate.model.follows_team_mate and not mover.model.follows_team_mate


async def test_marks_made_after_the_seat_code_move_with_the_seat(known_game):
    ann, _, _ = await known_game()
    ann.model.notepad.mark("rope", 1, "?")
    transfer = seat_transfer(ann.model.joined)
    ann.model.send(transfer.intent)
    ann.model.notepad.mark("rope", 1, "")
    ann.model.notepad.mark("hall", 2, "✓")
    await ann.table.settled()
    async with join_table(Profile.in_memory(), f"{ann.table.invite}/{transfer.code}", "") as moved:
        assert seat_of(moved).marks(1).cells == (("hall", 2, "✓"),)
