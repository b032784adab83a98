"""Passes news of the router and the tunnel to a host's front end."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from clue_client.invitations.internet import InternetAccess, InternetNews
from clue_client.table.alerts import Alert, AlertChoice
from clue_client.table.model import TableModel
from clue_protocol.errors import ClueError
from clue_protocol.phrases import joined, msg


class HostUpdate(NamedTuple):
    """One piece of news, and perhaps the question that follows from it."""

    news: InternetNews
    alert: Alert | None = None

    @property
    def has_new_message(self) -> bool:
        return self.news.kind in ("opened", "moved")


async def host_updates(model: TableModel) -> AsyncIterator[HostUpdate]:
    """Yields the news, for a front end to read beside `model.updates()`. A guest has none."""
    if not (internet := model.joined.internet):
        return
    while True:
        news = await internet.news.get()
        router = internet.router
        router_failed = news.route is router and news.kind == "failed" and not router.last_invite
        has_other_tunnel = news.route is internet.tunnel and internet.other_tunnel
        update = HostUpdate(news)
        if has_other_tunnel or (router_failed and not internet.tunnel.task):
            update = _offer_tunnel(model, internet, news)
        if model.stage == "game":
            model.story.add_news(update.news.text)
        elif news.kind in ("arrival", "warning"):
            model.chat.add_news(news.text)
        yield update


def _offer_tunnel(model: TableModel, internet: InternetAccess, news: InternetNews) -> HostUpdate:
    try:
        question = internet.tunnel_question()
    except ClueError as error:
        return HostUpdate(news._replace(text=joined([news.text, str(error)])))
    choices = (
        AlertChoice(msg("Not now")),
        AlertChoice(msg("Start the tunnel"), internet.start_tunnel),
    )
    alert = model.alerts.raise_question(msg("Friends elsewhere"), news.text, *choices)
    alert.paragraphs.append([question])
    return HostUpdate(news, alert)
