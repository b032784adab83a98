"""What the model asks of the second player, and tells those who wait for one."""

import asyncio

from clue_client import Abandon, Allow, Audit, HandOver, Rematch, Start, Waiting
from clue_client.actions.dispatch import Dispatcher
from clue_client.actions.offers import offers_by_person
from clue_client.connection.table import join_table
from clue_client.storage.profile import Profile
from clue_client.table.situation import situation
from clue_client.ui.lines.narration import narrate
from tests.client.table.test_request_alerts import question
from tests.live import HANDS, KNOWN, person, until
from tests.server.tables.test_seat_moves import accuses_wrongly, asking, device


async def game_without_bob(live, reader):
    """Readers for Ann, who owns the table, and for Cat, who can be asked."""
    table, bob = await live.lobby(2, rig=KNOWN, rules="speed")
    seating = join_table(Profile.in_memory(), table.invite, "Cat", can_be_asked=True)
    ann, cat = reader(table), reader(await live._enter(seating))
    await table.send(Start())
    await bob.next(Waiting)
    await live.drop(bob)
    for it in (ann, cat):
        await it.until(lambda it=it: (bob := person(it.table.view, "Bob")) and bob.away)
    return ann, cat


def told(reader):
    return " ".join(paragraph.text for paragraph in reader.model.story.paragraphs)


def menu(reader):
    return {offer.word for offer in offers_by_person(reader.model)["Bob"].offers}


async def test_the_second_player_is_asked_after_the_owner_and_can_type_the_answer(live, reader):
    ann, cat = await game_without_bob(live, reader)
    waiting, request = await asking(live, ann.table, "Bob")
    await cat.until(lambda: cat.table.view.lobby.requests)
    assert not cat.model.alerts.pending and "allow" not in menu(cat)
    await ann.table.send(Allow(request.number))
    alert, update = await question(cat)
    assert update.bell and str(request.number) in alert.paragraphs[0][0]
    assert f"or allow {request.number}." in " ".join(narrate(cat.model, update))
    await ann.until(lambda: "waits for a yes from Cat." in told(ann))
    assert {"allow", "deny"} <= menu(cat) and {"allow", "deny"} & menu(ann) == {"deny"}
    await cat.table.send((await Dispatcher(cat.model).run("allow")).intent)
    assert (await waiting).view.hand == HANDS[1]
    await ann.until(lambda: "Ann has let Bob back in." in told(ann))
    assert "not granted" not in told(ann)


async def test_two_players_let_a_slow_tables_owner_in_and_the_game_is_fair(live, reader):
    await live.start(limits={"return_seconds": 0})
    (ann,) = await live.lobby(1, rig=KNOWN, rules="speed", move_hours=24)
    bob, cat = [
        reader(
            await live._enter(join_table(Profile.in_memory(), ann.invite, it, can_be_asked=True))
        )
        for it in ("Bob", "Cat")
    ]
    await ann.send(Start())
    await ann.next(Waiting)
    await live.drop(ann)
    await live.pass_time(hours=24)
    waiting = asyncio.create_task(device(live, ann, "Ann", ask_owner=lambda _: None))
    alert, _ = await question(cat)
    assert alert.title == "Is this Ann?" and "said yes" not in alert.paragraphs[0][0]
    alert.choices[1].take()
    await bob.until(lambda: "waits for a yes from Bob." in told(bob))
    [alert] = bob.model.alerts.pending
    assert "Cat has said yes" in alert.paragraphs[0][0]
    alert.choices[1].take()
    ann = await waiting
    await ann.send(Abandon())
    assert (await ann.next(Audit)).ok and (await bob.next(Audit)).message.ok


async def test_the_owner_and_the_watcher_are_told_whom_they_wait_for_and_of_a_no(live, reader):
    ann, cat = await game_without_bob(live, reader)
    wes = reader(await live.join(ann.table, "Wes", watch=True))
    await ann.table.send(HandOver("Bob", "Wes"))
    await wes.until(lambda: "waits for a yes from Cat." in situation(wes.model).text)
    alert, _ = await question(cat)
    alert.choices[0].take()
    await ann.until(lambda: "The request for Bob's seat has ended" in told(ann))
    await live.drop(cat.table)
    await ann.table.send(HandOver("Bob", "Wes"))
    await ann.until(lambda: "waits for Cat to come back" in told(ann))


async def test_no_hand_over_is_on_offer_unless_the_referee_would_take_it(live, reader):
    ann, _ = await game_without_bob(live, reader)
    assert "handover" not in menu(ann)
    await device(live, ann.table, "Wes", watch=True)
    await ann.until(lambda: "handover" in menu(ann))
    await accuses_wrongly(ann.table)
    assert "handover" not in menu(ann)


async def test_an_owner_who_is_out_is_offered_a_stand_in_and_asked_after_the_game(live, reader):
    table, bob = await live.game(2, bots=1, rig=KNOWN, rules="speed", bot_seconds=60)
    await accuses_wrongly(table)
    await live.drop(bob)
    await until(table, lambda view: person(view, "Bob").away)
    await live.drop(table)
    ann = reader(await live.join(table, "Ann"))
    dan = await device(live, table, "Dan", watch=True)
    waiting, _ = await asking(live, dan, "Bob")
    alert, _ = await question(ann)
    alert.choices[0].take()
    await until(dan, lambda view: person(view, "Bob").stand_in)
    for intent in (Abandon(), Rematch()):
        await ann.table.send(intent)
        alert, _ = await question(ann)
        assert alert.title == "Is this Bob?" and alert in ann.model.alerts.pending
    alert.choices[1].take()
    assert (await waiting).name == "Bob"
