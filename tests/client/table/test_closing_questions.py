"""A question closes when its cause has gone, and a guest is told when the rules change."""

from clue_client import Error
from clue_client.actions.dispatch import Dispatcher
from clue_client.table.lobby import LobbyForm
from tests.live import person


async def test_start_without_them_closes_once_someone_else_is_away_too(live, reader):
    table, bob, cat = await live.lobby(3)
    ann = reader(table)
    await live.drop(cat)
    await ann.until(lambda: person(table.view, "Cat") and person(table.view, "Cat").away)
    reply = await Dispatcher(ann.model).run("start")
    LobbyForm(ann.model).start()
    [alert] = (await ann.next(Error)).alerts
    assert reply.still_applies() and alert in ann.model.alerts.pending

    await live.drop(bob)  # a yes would now leave him out as well
    await ann.until(lambda: alert not in ann.model.alerts.pending)
    assert not reply.still_applies()
