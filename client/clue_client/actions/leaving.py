"""What leaving a table will do, and the ways to leave."""

import asyncio
from collections.abc import Awaitable
from typing import Literal, NamedTuple, TypeVar

from clue_client.table.model import TableModel
from clue_client.table.slow import keeps_place
from clue_client.text.people import founder, others_are_here
from clue_protocol.phrases import msg, msg_in

T = TypeVar("T")
Decision = Literal["stay", "leave", "keep_serving"]


class Leaving(NamedTuple):
    """What to ask before leaving. The first of the `choices` is the default."""

    effect: Literal["stops_the_table", "stops_the_page", "keeps_your_seat", "none"]
    question: str
    choices: dict[Decision, str]


def leaving(model: TableModel) -> Leaving:
    if model.coach:
        return Leaving("none", msg("Stop practising?"), {"leave": msg("Yes"), "stay": msg("No")})
    lobby = model.view.lobby
    if model.joined.hosting and others_are_here(lobby, model.name):
        return Leaving(
            "stops_the_table",
            msg("You are the host. If you quit, the game stops for everyone."),
            {
                "stay": msg_in("at the table", "Stay"),
                "keep_serving": msg("Leave my seat, but let the others play on"),
                "leave": msg("Stop for everyone (the game is saved)"),
            },
        )
    page = model.joined.browser and model.joined.browser.page
    if page and page.visitor_count:
        return Leaving(
            "stops_the_page",
            msg("Browsers are playing through this computer. If you quit, they are cut off."),
            {
                "stay": msg_in("at the table", "Stay"),
                "keep_serving": msg("Leave my seat, but let them play on"),
                "leave": msg("Cut them off (their seats are kept)"),
            },
        )
    choices: dict[Decision, str] = {"leave": msg("Leave"), "stay": msg_in("at the table", "Stay")}
    if keeps_place(lobby, model.name):
        return Leaving("none", msg("Leave for now? Your seat is kept."), choices)
    if model.phase == "playing" and model.view.you is not None:
        question = msg("Leave this table? Your seat is kept, and you can resume.")
        return Leaving("keeps_your_seat", question, choices)
    if lobby and founder(lobby) == model.name and others_are_here(lobby, model.name):
        return Leaving("none", msg("Leave this table? It will no longer be yours."), choices)
    return Leaving("none", msg("Leave this table?"), choices)


async def until_leaving(
    decision: Awaitable[T], listening: Awaitable[None], *beside: Awaitable[None]
) -> T | None:
    """Runs a front end's work until the person decides to leave, or the table's updates end.

    Raises what `listening` does: `ClueError` if the table sends the person away.
    """
    listener, others = asyncio.ensure_future(listening), [*map(asyncio.ensure_future, beside)]
    decided = asyncio.ensure_future(decision)
    try:
        await asyncio.wait([listener, decided], return_when=asyncio.FIRST_COMPLETED)
        return listener.result() if listener.done() else decided.result()
    finally:
        for task in (listener, decided, *others):
            task.cancel()
        await asyncio.wait([listener, decided, *others])
