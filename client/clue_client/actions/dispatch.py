"""Reads one person's typed commands, and says what a screen should do about each."""

import asyncio
import difflib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from clue_client.actions.catalogue import COMMANDS, OTHER_NAMES, on_offer
from clue_client.actions.deduction import DeductionCommands
from clue_client.actions.internet import open_way_in
from clue_client.actions.moves import read_seat
from clue_client.actions.review import ReviewCommands
from clue_client.actions.seat_transfer import seat_transfer
from clue_client.invitations.invitation import invitation_lines, message_to_paste
from clue_client.table.joined import JoinedTable
from clue_client.table.options import option_clash
from clue_client.table.pickers import doubts
from clue_client.text import people, position, turns
from clue_client.text.rules import how_to_play, why_no_accusation
from clue_client.text.story import crime
from clue_protocol.errors import ClueError, Unreadable
from clue_protocol.text import quoted
from clue_protocol.wire.intents import (
    Abandon,
    Accuse,
    AskPause,
    Configure,
    Intent,
    Pause,
    Resign,
    Start,
)
from clue_protocol.wire.messages import Lobby

LONGEST_COMMAND = 5000
_ALONE = "This table is yours alone."
_WITH_WORDS = ("move", "suggest", "show", "choose", "accuse")  # do not ask for those in vain


@dataclass(frozen=True)
class Reply:
    """Lines to show, and an intent to send. With a `question`, send it only after a yes."""

    lines: Sequence[str] = ()
    intent: Intent | None = None
    question: str | None = None
    quit: bool = False
    unasked: Intent | None = None  # for a script: send this instead, and ask nothing
    after_yes: Callable[[], object] | None = None  # to call, in place of sending an intent


class Dispatcher:
    """Turns a typed line into a `Reply`. It sends nothing itself."""

    def __init__(self, joined: JoinedTable, ascii_only: bool = False, prefix: str = "") -> None:
        """`prefix` is what the person must type before a command."""
        self.joined, self.view = joined, joined.table.view
        self._ascii_only = ascii_only
        self.deduction = DeductionCommands(self.view, joined.notepad, ascii_only, prefix)
        self._finished = ReviewCommands(self.view)

    async def run(self, line: str) -> Reply:
        if len(line) > LONGEST_COMMAND:
            return Reply([f"A command can have at most {LONGEST_COMMAND:,} characters."])
        word, typed = [*line.strip().removeprefix(":").split(None, 1), "", ""][:2]
        name = OTHER_NAMES.get(word.lower(), word.lower())
        if not name:
            return Reply([position.your_move(self.view)] if self.view.prompt else [])
        if name not in COMMANDS:
            near = difflib.get_close_matches(name[:20], COMMANDS, 1, 0.7)
            advice = "Type help, or say TEXT to chat with the whole table."
            guess = f"Did you mean {near[0]}?" if near else advice
            return Reply([f"There is no command {quoted(word)}. {guess}"])
        command = COMMANDS[name]
        if not typed and command.when in _WITH_WORDS and name not in on_offer(self.view, ""):
            if name == "accuse":
                return Reply([why_no_accusation(self.view)])
            reason = position.why_no_suggestion(self.view) if name == "suggest" else None
            return Reply([reason or f"You cannot {name} now."])
        if name == "transfer":
            return self._transfer()
        if name in ("internet", "tunnel"):
            lines, question, after_yes = open_way_in(self.joined, name)
            return Reply(lines, question=question, after_yes=after_yes)
        try:
            if sends := command.sends:
                intent = sends(typed, self.view) if callable(sends) else sends
                return await self._sending(intent)
            return Reply(await self._answer(name, typed), quit=name == "quit")
        except Unreadable as error:
            return Reply([str(error)])

    async def _sending(self, intent: Intent) -> Reply:
        you = self.joined.table.name
        match intent, self.view.lobby:
            case Pause(), Lobby(phase="playing", paused=False) as lobby if lobby.owner_name != you:
                return Reply(intent=AskPause())
            case Start(), Lobby(phase="lobby") as lobby if lobby.owner_name == you:
                if question := people.start_without(lobby):
                    return Reply((), Start("leave_out"), question, unasked=intent)
            case Configure(changes), Lobby(phase="lobby") as lobby:
                is_owner = lobby.owner_name == you
                if is_owner and (clash := option_clash(lobby.options, changes)):
                    return Reply((), Configure(clash.changes), clash.question, unasked=intent)
        return Reply(intent=intent, question=await self._question(intent))

    def _transfer(self) -> Reply:
        if not self.joined.invites:
            return Reply(["No other device can reach a game against bots."])
        if "transfer" not in on_offer(self.view, self.joined.table.name):
            return Reply(["You are watching, so you have no seat to move."])
        transfer = seat_transfer(self.joined)
        return Reply(transfer.lines, transfer.intent)

    def _set_brief(self, typed: str) -> str:
        if typed not in ("", "on", "off"):
            raise Unreadable("Type brief on, or brief off.")
        self.joined.notepad.settings.remember(brief=typed != "off")
        if typed == "off":
            return "Line mode now tells every step."
        return "Line mode now tells each turn in one line. To undo that, type brief off."

    async def _question(self, intent: Intent) -> str | None:
        match intent:
            case Accuse(suspect, weapon, room) if self.view.may.accuse:
                cards = suspect, weapon, room
                question = f"Accuse {crime(cards)}? If it is wrong, you are out."
                warning = await asyncio.to_thread(doubts, self.view, self.joined.notepad, cards)
                return f"{warning} {question}".lstrip()
            case Accuse():
                raise Unreadable(why_no_accusation(self.view))
            case Abandon():
                return "End this game for everyone?"
            case Resign(True):
                return "Let a stand-in play for you, until you take your seat back?"
        return None

    async def _answer(self, name: str, typed: str) -> Sequence[str]:
        view, table = self.view, self.joined.table
        match name:
            case "notes" | "why" | "hint" | "mark" | "level":
                lines: list[str] = await getattr(self.deduction, name)(typed)
                return lines
            case "review":
                return await self._finished.review(typed)
            case "deduction":
                return await self._finished.deduction(typed)
            case "proof":
                return self._finished.proof(typed)
            case "story" | "last" | "status" if not view.started:
                return ["The game has not started."]
            case "story":
                return turns.story(view, read_seat(typed, view) if typed else None)
            case "last":
                return turns.last_round(view)
            case "status":
                return [*position.status_lines(view), await self.deduction.progress()]
            case "brief":
                return [self._set_brief(typed.lower())]
            case "board" | "map" if not view.tokens:
                return ["This game has no board." if view.started else "The game has not started."]
            case "board":
                return [*position.board_lines(view)]
            case "map":
                return [*position.map_lines(view)]
            case "hand":
                return [*position.hand_lines(view)]
            case "who" if view.lobby:
                return [*people.roll_call(view.lobby)]
            case "invite" | "message" if not self.joined.invites:
                return [_ALONE]
            case "invite":
                return invitation_lines(self.joined)
            case "message":
                return message_to_paste(self.joined)
            case "browser" if browser := self.joined.browser:
                try:
                    await browser.open()
                except ClueError as error:
                    return [str(error)]
                return browser.in_lines(ascii_only=self._ascii_only)
            case "browser":
                return ["This table is yours alone. For a game on the page: clue play --browser"]
            case "rules":
                return how_to_play(view)
            case "help":
                commands = COMMANDS if typed else on_offer(view, table.name)
                return [f"{command.usage:<34}{command.does}" for command in commands.values()]
        return []
