"""What stays in front of a person until they dismiss it."""

from clue_client import Abandon, Audit, Prompt, Show, Suggest
from clue_client.storage.settings import Settings
from clue_client.table.alerts import Alerts
from clue_protocol.wire.events import ClueDrawn, Revealed
from clue_protocol.wire.messages import CaughtUp, Notice
from tests.live import ENVELOPE, move

SPEED = {"rules": "speed"}


async def test_a_card_shown_to_you_stays_until_the_end_and_a_warning_beyond(known_game):
    ann, bob, _ = await known_game(options=SPEED)
    alerts = ann.model.alerts
    await ann.next(Prompt)
    ann.model.send(Suggest("plum", "dagger", "hall"))
    await move(bob, Show("plum"))
    await ann.next(Prompt)
    assert [(a.paragraphs, a.card) for a in alerts.pending] == [([["Bob shows you"]], "plum")]
    warning = alerts.raise_warning(Notice("The referee lied."))
    ann.model.send(Abandon())
    await ann.next(Audit)
    assert alerts.pending == [warning]


async def test_old_news_raises_no_alert(known_game, live, reader):
    ann, _, _ = await known_game(options=SPEED)
    await ann.next(Prompt)
    ann.model.send(Suggest(*ENVELOPE))
    await ann.next(Prompt)
    assert [alert.title for alert in ann.model.alerts.pending] == ["Nobody could answer"]
    back = reader(await live.join(ann.table, "Ann"))
    await back.next(CaughtUp)
    assert back.model.view.suggestions and back.model.alerts.pending == []


async def test_a_tip_comes_once_and_is_remembered_when_it_is_dismissed(known_game):
    ann, _, _ = await known_game(options=SPEED, tips_seen=set())
    alerts = ann.model.alerts
    await ann.next(Prompt)
    assert [alert.tip for alert in alerts.pending] == ["goal", "suggesting"]
    alerts.dismiss(alerts.pending[0])
    assert ann.settings.tips_seen == {"goal"}
    assert alerts.raise_tip("suggesting") is None


async def test_a_warning_does_not_wait_behind_a_tip(known_game):
    ann, _, _ = await known_game()
    alerts = Alerts(ann.model.view, Settings())
    tip, warning = alerts.raise_tip("goal"), alerts.raise_warning(Notice("A lie."))
    assert alerts.due == [warning, tip]


async def test_the_first_tip_says_what_the_sheet_does_at_this_level_of_help(known_game):
    ann, _, _ = await known_game()
    for level, says in [("manual", "starts blank"), ("full", "works everything out")]:
        tip = Alerts(ann.model.view, Settings(help_level=level)).raise_tip("goal")
        assert says in tip.paragraphs[-1][0]


async def test_unread_clue_cards_gather_in_one_alert(known_game):
    ann, _, _ = await known_game()
    alerts, drawn = ann.model.alerts, ClueDrawn(1, "name_card", "Name one.")
    first = alerts.raise_news(drawn)
    assert alerts.raise_news(Revealed(2, "rope")) is alerts.raise_news(drawn) is first
    assert [*map(len, first.paragraphs)] == [2, 1]
    alerts.dismiss(first)
    assert alerts.raise_news(drawn) is not first
