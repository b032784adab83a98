"""Joining from the network's list, for the one who asks and for the owner."""

import asyncio

from clue_client import Abandon, AddBot, Allow, Ended, Start, Waiting
from clue_client.launch.asker import Cancelled
from clue_client.launch.launcher import Launcher
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.profile import Profile
from tests.client.launch.test_evenings import Answers
from tests.client.table.test_request_alerts import question
from tests.server.listed import listed_table


async def test_someone_who_was_let_in_and_did_not_sit_is_not_asked_about_again(live, monkeypatch):
    listed = await listed_table(live, monkeypatch)
    for intent in (AddBot(), AddBot(), Start()):
        await listed.owner.send(intent)
    await listed.owner.next(Waiting)
    async with Launcher(LaunchSettings(Profile.in_memory(), interactive=True)) as launcher:
        asker = Answers(("your name", "B" * 99), ("your name", "Bob\t"), ("Watch for now?", ""))
        joining = asyncio.create_task(launcher.join_listed(asker, listed.found))
        await listed.owner.send(Allow((await listed.request_of("Bob")).number))
        [declined] = await asyncio.gather(joining, return_exceptions=True)
        assert isinstance(declined, Cancelled)
        assert launcher.settings.name == "Bob"  # with the tab, the settings could not be read again

        joined = await launcher.join_listed(Answers(), listed.found, watch=True)
        assert joined.table.name == "Bob"


async def test_the_owners_question_outlasts_the_game(live, reader, monkeypatch):
    listed = await listed_table(live, monkeypatch)
    ann = reader(listed.owner)
    for intent in (AddBot(), AddBot(), Start()):
        await listed.owner.send(intent)
    await ann.next(Waiting)
    asking = asyncio.create_task(listed.ask("Eve"))
    await question(ann)
    await listed.owner.send(Abandon())
    await ann.next(Ended)
    await ann.until(lambda: any(alert.choices for alert in ann.model.alerts.pending))
    [alert] = [alert for alert in ann.model.alerts.pending if alert.choices]
    alert.choices[1].take()
    assert await asking == listed.invite
