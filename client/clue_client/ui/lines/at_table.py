"""Line mode at a table: the game as sentences above a prompt."""

import asyncio
from contextlib import suppress

from clue_client.actions.action import Reply
from clue_client.actions.dispatch import Dispatcher
from clue_client.actions.leaving import leaving, until_leaving
from clue_client.launch.asker import Cancelled
from clue_client.table.host_news import host_updates
from clue_client.table.joined import JoinedTable
from clue_client.table.model import TableModel
from clue_client.table.slow import see_you_later
from clue_client.ui.completion import CommandCompleter
from clue_client.ui.lines.console import Console
from clue_client.ui.lines.narration import Narrator, narrate_for_host
from clue_protocol.errors import ClueError, Refusal
from clue_protocol.phrases import msg
from clue_protocol.wire.intents import Intent
from clue_protocol.wire.messages import Prompt


class LineMode:
    """Prints each update of the table model, and reads typed commands."""

    def __init__(self, joined: JoinedTable, console: Console, ascii_only: bool) -> None:
        self._joined, self._console = joined, console
        self._model = TableModel(joined, gives_tips=False, controls="typing")
        self._dispatcher = Dispatcher(self._model, ascii_only)
        self._ascii_only = ascii_only
        self._model.detour.show = self._practise
        self._caught_up, self._updated = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        """Runs until the person quits. Raises `ClueError` if the table sends them away."""
        keep_serving = False
        try:
            with self._console.above_the_prompt():
                work = self._read(), self._print(), self._print_for_host()
                keep_serving = bool(await until_leaving(*work))
        finally:
            await self._joined.leave(keep_serving)
        if goodbye := see_you_later(self._joined):
            self._console.say([goodbye])

    async def _practise(self, practice: JoinedTable) -> None:
        try:
            await LineMode(practice, self._console, self._ascii_only).run()
        finally:
            self._console.say([msg("You are back at the table.")])

    async def _print(self) -> None:
        narrator = Narrator(self._model, ascii_only=self._ascii_only)
        async for update in self._model.updates():
            self._console.say(narrator.tell(update))
            self._updated.set()
            # Unlike the full screen, it rings for every prompt: there is nothing to glance at.
            if isinstance(update.message, Prompt) or any(it.choices for it in update.alerts):
                self._console.ring()
            if self._model.caught_up and not self._caught_up.is_set():
                if (browser := self._joined.browser) and self._joined.shows_link:
                    self._console.say(browser.in_lines(ascii_only=self._ascii_only))
                self._caught_up.set()

    async def _print_for_host(self) -> None:
        await self._caught_up.wait()
        async for update in host_updates(self._model):
            self._console.say(narrate_for_host(self._model, update))
            if update.news.kind == "moved":
                self._console.ring()

    async def _read(self) -> bool:
        """Carries out typed commands until the person quits. Returns whether to keep serving."""
        await self._caught_up.wait()
        if not self._console.interactive:
            await self._settle()  # `clue play` has only begun to deal
        completer = CommandCompleter(self._model)
        while True:
            await self._model.detour.until_over()
            if self._model.coach:
                await self._settle()  # so that a script's next line answers what comes next
            ended = False
            try:
                line = await self._console.read("> ", completer)
            except Cancelled:
                line = "quit"
            except EOFError:
                line, ended = "quit", True
            if not ended:
                self._model.note_activity()
            reply = await self._dispatcher.run(line)
            self._console.say(reply.lines)
            try:
                if reply.quit and (keep_serving := await self._confirm_leaving()) is not None:
                    return keep_serving
                await self._follow(reply)
            except Cancelled:
                if ended:  # there is nobody left to ask
                    return False

    async def _follow(self, reply: Reply) -> None:
        intent, question = reply.intent, reply.question
        if reply.unasked and not self._console.interactive:
            intent, question = reply.unasked, None
        if question and not await self._confirm(question, reply):
            return
        if intent:
            await self._send(intent)
        elif reply.act:
            reply.act()
        self._console.say(reply.afterwards)

    async def _confirm(self, question: str, reply: Reply) -> bool:
        """Asks a reply's question, and withdraws it from a person if its cause goes meanwhile."""
        if not self._console.interactive:  # a script's next line is its answer, come what may
            return await self._console.confirm(question, False)

        async def until_it_lapses() -> None:
            while reply.still_applies():
                self._updated.clear()
                await self._updated.wait()

        answer = await until_leaving(self._console.confirm(question, False), until_it_lapses())
        if answer is None:
            self._console.say([msg("Things have changed, so that question no longer stands.")])
        return bool(answer)

    async def _send(self, intent: Intent) -> None:
        if self._console.interactive:  # a person can go on typing while the connection is down
            self._model.send(intent)
            return
        try:
            await self._joined.table.send(intent)
        except Refusal as refusal:
            self._console.say([str(refusal)])
        await self._settle()

    async def _settle(self) -> None:
        """Waits until all that was sent has had its effect, before a script's next line is read."""
        with suppress(ClueError):  # the table has gone, and `_print` says why
            await self._joined.table.settled()
        await asyncio.sleep(0)  # so that the news is told first

    async def _confirm_leaving(self) -> bool | None:
        """Asks before leaving. Returns whether to keep serving, or None to stay after all."""
        asked = leaving(self._model)
        if asked.effect == "stops_the_table":
            self._console.say([asked.question])
            if await self._console.confirm(
                msg("Leave your seat, but let the others play on?"), False
            ):
                return True
            question = msg("Stop for everyone? It is saved, and clue host offers it again.")
        elif asked.effect == "stops_the_page":
            self._console.say([asked.question])
            if await self._console.confirm(msg("Leave your seat, but let them play on?"), False):
                return True
            question = msg(
                "Cut them off? Their seats are kept, and the same command brings them back."
            )
        elif asked.effect == "keeps_your_seat" and self._console.interactive:
            question = msg("Leave? Your seat is kept, and the same command brings you back.")
        else:
            return False
        return False if await self._console.confirm(question, True) else None
