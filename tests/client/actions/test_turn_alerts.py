"""Giving an address for turn alerts, in each front end."""

import pytest
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from clue_client import Notify
from clue_client.actions.dispatch import Dispatcher
from clue_client.actions.offers import menu_offers
from clue_client.ui.lines.console import PromptConsole
from tests.alert_service import AlertService
from tests.client.ui.screen.conftest import quick_reader, screens  # noqa: F401
from tests.client.ui.web.conftest import site  # noqa: F401


@pytest.fixture
async def service(live):
    async with AlertService() as service:
        await live.start(notify_hosts=(service.host,))
        yield service


async def test_what_is_typed_becomes_an_intent_in_her_language(live, reader):
    """The dispatcher sends nothing, so no service is called."""
    ann = reader((await live.lobby(1))[0])
    await ann.until(lambda: ann.model.caught_up)
    assert "notify" not in {offer.word for offer in menu_offers(ann.model)}
    run, topic = Dispatcher(ann.model).run, "https://ntfy.sh/Ann-plays_Clue"
    await run("language de")
    for typed in ("Ann-plays_Clue", "ntfy.sh/Ann-plays_Clue", f" <{topic}> "):
        assert (await run(f"notify {typed}")).intent == Notify(topic, "de")
    assert (await run("notify off")).intent == (await run("notify AUS")).intent == Notify(None)
    for typed in ("", "Zoe", "Zoe plays Clue"):
        reply = await run(f"notify {typed}")
        assert reply.lines and not reply.intent and "Zoe" not in " ".join(reply.lines)
    assert "Ann" not in repr(Notify(topic))


async def test_line_mode_keeps_no_address_in_its_history():
    with create_pipe_input() as keys:
        console = PromptConsole(keys, DummyOutput())
        for line in ("who", " :Notify Ann-plays_Clue"):
            keys.send_text(f"{line}\r")
            assert await console.read("> ") == line
        assert console._session.history.get_strings() == ["who"]


async def test_on_the_full_screen(live, service, screens):  # noqa: F811
    _, bob = await live.lobby(2, move_hours=24)
    window = screens.at(bob)
    await window.shows("Press t to be told")
    await window.press("t")
    await window.shows("Discord or Slack")
    await window.press(*service.url("bob"), "enter")
    await window.shows("A test message was sent")
    await window.press("enter", ":", *"notify", "enter")
    await window.shows("Topic or link:")
    await window.press("escape")
    await window.until(lambda: "Topic or link:" not in window.text)
    await window.press(":", *"sit", "enter", ":", *"notify off", "enter")
    await window.shows("no more turn alerts")
    await window.press("enter", ":", "up")
    await window.shows(":sit")
    assert len(service.texts("bob")) == 1


async def test_on_the_page(live, service, site):  # noqa: F811
    (ann,) = await live.lobby(1, move_hours=24)
    bob = await site.seat(ann, "Bob")
    await bob.tap("notify")
    await bob.tap("answer:notify", answer="bob")
    await bob.sees("A topic needs")
    await bob.tap("answer:notify", answer=service.url("bob"))
    await bob.sees("A test message was sent")
    assert len(service.texts("bob")) == 1
