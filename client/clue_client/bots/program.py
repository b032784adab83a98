"""A bot in any language: a command that reads messages and writes intents, as JSON lines."""

import json
import subprocess
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from clue_client.bots.bot import Bot
from clue_protocol.errors import ClueError, Refusal
from clue_protocol.text import quoted
from clue_protocol.wire.codec import read_intent
from clue_protocol.wire.intents import GameMove, type_of
from clue_protocol.wire.messages import Message, Prompt

_LONGEST_LINE = 64 * 1024
_SECONDS_TO_EXIT = 1


class BotFailed(ClueError):
    """A bot gave no move."""


class Program(Bot):
    """A bot that is another program, run once a game. Its standard error goes to ours."""

    def __init__(self, command: Sequence[str] | str) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None

    def sit(self, seed: int) -> None:
        self.close()
        super().sit(seed)
        try:
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except OSError as error:
            raise BotFailed(f"The bot's program cannot start: {error.strerror}.") from None

    def observe(self, message: Message) -> None:
        if not isinstance(message, Prompt):  # sent by `answer`, so that each gets one reply
            self._send(message)

    def answer(self, prompt: Prompt) -> GameMove:
        self._send(prompt)
        line = self._receive()
        try:
            intent = read_intent(json.loads(line))
        except (ValueError, RecursionError):
            raise BotFailed(f"The bot's program wrote {quoted(line)}, which is not JSON.") from None
        except Refusal as refusal:
            raise BotFailed(f"The bot's program wrote {quoted(line)}. {refusal}") from None
        if not isinstance(intent, GameMove):
            raise BotFailed(f"The bot's program sent {type_of(intent)}, which is not a move.")
        return intent

    def close(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        try:
            with suppress(OSError, ValueError, subprocess.TimeoutExpired):
                process.communicate(timeout=_SECONDS_TO_EXIT)
        finally:
            process.kill()
            process.wait()

    def _send(self, message: Message) -> None:
        assert self._process and self._process.stdin
        # If the program has ended, `_receive` says so when its move is due.
        with suppress(OSError):
            self._process.stdin.write(msgspec.json.encode(message) + b"\n")
            self._process.stdin.flush()

    def _receive(self) -> str:
        assert self._process and self._process.stdout
        while line := self._process.stdout.readline(_LONGEST_LINE):
            if line.strip():
                return line.decode("utf-8-sig", "replace").strip()
        raise BotFailed("The bot's program ended when its move was due.")
