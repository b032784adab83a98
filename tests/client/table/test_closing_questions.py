"""A question closes when its cause has gone, and a guest is told when the rules change."""

from clue_client import Error
from clue_client.actions.dispatch import Dispatcher
from clue_client.table.lobby import LobbyForm
from clue_client.table.situation import situation
from clue_client.text.rules import how_to_play
from clue_protocol.wire.messages import CaughtUp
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


async def test_a_guest_sees_that_the_rules_have_changed_and_can_read_them(live, reader):
    ann, bob = map(reader, await live.lobby(2))
    await ann.next(CaughtUp)
    await bob.next(CaughtUp)
    await ann.table.send((await Dispatcher(ann.model).run("set bot_seconds 3")).intent)
    await bob.until(lambda: bob.model.view.lobby.options.bot_seconds == 3)
    assert "changed" not in situation(bob.model).text  # the bots' pace is no rule
    for typed in ("way classic", "set teams on", "set clue cards on"):
        await ann.table.send((await Dispatcher(ann.model).run(typed)).intent)
    await bob.until(lambda: bob.model.view.lobby.options.clue_cards)
    now = situation(bob.model)
    assert now.text == "Ann has changed the rules." and "one die" in now.more
    rules = " ".join(how_to_play(bob.model.view))
    assert "two teams" in rules and "magnifying glass" in rules
    bob.model.note_activity()
    assert "changed" not in situation(bob.model).text
