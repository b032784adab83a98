"""What the model asks of an owner, and shows to everyone, as people come, go and dawdle."""

from clue_client import AskPause, Deny, Error, Lobby, Pause, StandIn, Start, Waiting
from clue_client.actions.dispatch import Dispatcher
from clue_client.actions.offers import menu_offers
from clue_client.table.lobby import LobbyForm
from clue_client.table.situation import situation
from clue_client.text.tables import invite_lines
from clue_client.ui.lines.narration import narrate
from clue_protocol.wire.messages import CaughtUp
from tests.live import KNOWN, person, until
from tests.server.tables.test_seat_moves import accuses_wrongly, asking, device


async def question(reader):
    """Reads on to the next alert that has choices."""
    while True:
        update = await reader.next(object)
        for alert in update.alerts:
            if alert.choices:
                return alert, update


async def test_a_request_to_return_is_asked_once_and_withdrawn_when_it_ends(known_game, live):
    ann, bob, cat = await known_game()
    await live.drop(bob)
    await until(cat, lambda view: person(view, "Bob") and person(view, "Bob").away)
    waiting, request = await asking(live, cat, "Bob")
    alert, _ = await question(ann)
    waiting.cancel()
    ann.model.send(Deny(request.number))
    await ann.until(lambda: alert not in ann.model.alerts.pending)

    waiting, request = await asking(live, cat, "Bob")
    alert, update = await question(ann)
    assert update.bell and str(request.number) in alert.paragraphs[0][0]
    assert f"Type deny {request.number} or allow {request.number}." in " ".join(
        narrate(ann.model, update)
    )
    alert.choices[1].take()
    assert (await waiting).view.hand
    await ann.until(lambda: "Bob's seat has moved" in ann.model.story.paragraphs[-1].text)


async def test_pause_asks_the_owner_when_anyone_else_types_it(known_game, reader):
    ann, bob, _ = await known_game()
    guest = reader(bob)
    await guest.next(Waiting)
    assert "Ask for a pause" in [command.label for command in menu_offers(guest.model)]
    assert (await Dispatcher(guest.model).run("pause")).intent == AskPause()
    assert (await Dispatcher(ann.model).run("pause")).intent == Pause()
    await bob.send(AskPause())
    await question(ann)
    await ann.table.send((await Dispatcher(ann.model).run("allow")).intent)
    await guest.until(lambda: bob.view.lobby.paused)
    assert not guest.model.alerts.pending


async def test_a_bots_seat_is_offered_for_a_latecomer_until_someone_is_out(live, reader):
    [table] = await live.lobby(1, bots=2, rig=KNOWN, rules="speed", bot_seconds=60)
    ann = reader(table)
    await table.send(Start())
    await ann.next(Waiting)
    dan = await device(live, table, "Dan", watch=True, wants_seat=True)
    alert, _ = await question(ann)
    alert.choices[2].take()
    await until(dan, lambda view: view.you == 2)

    await device(live, table, "Eve", watch=True, wants_seat=True)
    alert, _ = await question(ann)
    assert [choice.command for choice in alert.choices] == ["", "handover Mustard to Eve"]
    await accuses_wrongly(table)
    await ann.next(Waiting)
    assert alert not in ann.model.alerts.pending


async def test_starting_with_someone_away_asks_at_once_but_not_a_script(live, reader):
    table, _, cat = await live.lobby(3)
    ann = reader(table)
    await live.drop(cat)
    await ann.until(lambda: person(table.view, "Cat") and person(table.view, "Cat").away)
    reply = await Dispatcher(ann.model).run("start")
    assert (reply.question, reply.unasked) == ("Cat is away. Start without them?", Start())

    LobbyForm(ann.model).start()
    update = await ann.next(Error)
    assert not update.refusal
    update.alerts[0].choices[1].take()
    await ann.next(Waiting)
    assert table.view.names == ["Ann", "Bob"]


async def test_everyone_sees_the_clock_while_it_runs(known_game, live, reader):
    ann, bob, _ = await known_game(first=1, options={"turn_seconds": 600, "bot_seconds": 60})
    dan = reader(await live.join(bob, "Dan", watch=True))
    await dan.next(CaughtUp)
    for it in (ann, dan):
        assert 500 < it.model.clock.seconds_left <= 600 and "left)" in situation(it.model).text
    await ann.table.send(StandIn("Bob", even_if_connected=True))
    await dan.next(Lobby)
    assert not dan.model.clock.seconds_left


async def test_any_key_ends_the_stand_in_of_someone_who_had_gone(known_game, reader):
    ann, table, _ = await known_game(first=1, options={"bot_seconds": 60})
    bob = reader(table)
    await ann.table.send((await Dispatcher(ann.model).run("standin bob")).intent)
    await bob.until(lambda: bob.model.has_stand_in)
    bob.model.note_activity()
    await bob.until(lambda: not bob.model.has_stand_in)


async def test_advice_about_flags_is_only_for_whoever_runs_the_server(live, reader):
    invites = reader(await live.open()).model.joined.invites
    assert "--bind" in " ".join(invite_lines(invites, hosting=True))
    assert "--" not in " ".join(invite_lines(invites, hosting=False))
