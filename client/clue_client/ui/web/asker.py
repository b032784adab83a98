"""Puts questions on the page, as forms, while a browser is on its way to a table."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from clue_client.launch.asker import Cancelled
from clue_client.ui.web.actions import Actions
from clue_client.ui.web.known_tables import TableLinks
from clue_client.ui.web.rendering import Drawing, part
from clue_client.ui.web.visitor import Visitor, entry_screen, notice
from clue_protocol.phrases import msg


class FormField(NamedTuple):
    """A line to type in."""

    name: str
    label: str
    value: str = ""
    secret: bool = False


class PageAsker:
    """An `Asker` that puts each question on the page."""

    def __init__(self, visitor: Visitor, count_guess: Callable[[], None]) -> None:
        self._visitor, self._count_guess = visitor, count_guess
        self._wait: asyncio.Timeout | None = None

    @asynccontextmanager
    async def stoppable(self) -> AsyncIterator[None]:
        """Wraps a wait, and ends it with `TimeoutError` if the person taps "Stop waiting"."""
        try:
            async with asyncio.timeout(None) as self._wait:
                yield
        finally:
            self._wait = None

    def _stop_waiting(self) -> None:
        # The button stays until the next screen is ready, so it can be tapped after the wait.
        if self._wait and not self._wait.expired():
            self._wait.reschedule(0)

    async def ask(self, question: str, default: str = "", *, secret: bool = False) -> str:
        fields = [FormField("answer", msg("Your answer"), default, secret)]
        values = await self.form(question, fields, {"done": msg("Go on"), "back": msg("Back")})
        if values.get("choice") == "back":
            raise Cancelled
        self._count_guess()  # it may be a seat code
        return values.get("answer", "").strip() or default

    async def confirm(self, question: str, default: bool) -> bool:
        yes, no = {"yes": msg("Yes")}, {"no": msg("No")}
        choices = yes | no if default else no | yes
        return (await self.form(question, [], choices)).get("choice") == "yes"

    async def choose(self, question: str, choices: Mapping[str, str]) -> str:
        choice = (await self.form(question, [], choices)).get("choice", "")
        return choice if choice in choices else next(iter(choices))

    def tell(self, text: str) -> None:
        def draw(actions: Actions) -> Drawing:
            return notice(text, actions.button(msg("Stop waiting"), "stop", self._stop_waiting))

        self._visitor.show(draw)

    async def form(
        self,
        heading: str,
        fields: Sequence[FormField],
        choices: Mapping[str, str],
        *,
        offers_code: bool = False,
        tables: TableLinks | None = None,
        about: str = "",
    ) -> Mapping[str, str]:
        """Shows a form, and returns its fields' values, with the button under "choice".

        The first button is the default. `offers_code` adds a field for a table's code, which
        leads to that table's page.
        """
        visitor = self._visitor
        sent: asyncio.Future[Mapping[str, str]] = asyncio.get_running_loop().create_future()

        def draw(actions: Actions) -> Drawing | None:
            if sent.done():
                return None
            form = part(
                "entry_form",
                key=actions.form("answer", sent.set_result),
                heading=heading,
                fields=fields,
                choices=choices,
                problem=visitor.problem,
                offers_code=offers_code,
                tables=tables,
                about=about,
            )
            return entry_screen(form)

        visitor.show(draw)
        return await sent
