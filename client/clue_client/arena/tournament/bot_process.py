"""Seats a bot in a process of its own, which is sent nothing but its seat's messages.

The arena writes requests to the process's standard input, and reads one reply to each from its
standard output. Both are MessagePack, after four bytes of length. A reply comes from anyone's code,
so it is checked, and never unpickled. Run as a module, this file is the bot's side.
"""

import os
import random
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct

from clue_client.arena.seating import why_it_failed
from clue_client.bots import Bot, BotDriver, BotFailed, load_bot
from clue_protocol.errors import Unreadable
from clue_protocol.text import harmless
from clue_protocol.wire.events import Event
from clue_protocol.wire.intents import GameMove
from clue_protocol.wire.messages import Prompt

_LONGEST_REPLY = 64 * 1024
_LONGEST_REASON = 500

_News = tuple[list[Event], int | None, Prompt | None]  # the arguments of one `catch_up`


class _Sit(Struct, tag=True):
    seed: int


class _Move(Struct, tag=True):
    news: list[_News]


class _Leave(Struct, tag=True):
    news: list[_News]


_Request = _Sit | _Move | _Leave


class _Reply(Struct, omit_defaults=True):
    move: GameMove | None = None
    observes: bool = False
    failure: str | None = None


_read_request = msgspec.msgpack.Decoder(_Request).decode
_read_reply = msgspec.msgpack.Decoder(_Reply).decode


class BotProcess:
    """The arena's side: a `Driver` whose bot is in another process, for game after game."""

    def __init__(self, spec: str, log: Path, memory_mb: int, sandbox: Sequence[str]) -> None:
        """Starts the process and waits for it to load the bot. Raises `Unreadable` if it cannot."""
        self.observes = self._seated = False
        self._news: list[_News] = []
        # Without -P, a student's random.py in the current folder would displace Python's.
        command = [*sandbox, sys.executable, "-P", "-u", "-m", __name__, spec, str(memory_mb)]
        with log.open("ab") as printed:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=printed
            )
        try:
            self._reply()
        except BotFailed as error:
            self._end()
            raise Unreadable(str(error)) from None

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def sit(self, seed: int) -> None:
        self._seated, self._news = True, []
        self.observes = self._ask(_Sit(seed)).observes

    def catch_up(self, events: Iterable[Event], waiting: int | None, prompt: Prompt | None) -> None:
        """Keeps the news to go with the next request, which saves a round trip."""
        self._news.append(([*events], waiting, prompt))

    def move(self) -> GameMove:
        move = self._ask(_Move(self._take_news())).move
        if move is None:
            raise BotFailed("It gave no move.")
        return move

    def close(self) -> None:
        seated, self._seated = self._seated, False
        if seated:
            self._ask(_Leave(self._take_news()))

    def _take_news(self) -> list[_News]:
        news, self._news = self._news, []
        return news

    def _ask(self, request: _Request) -> _Reply:
        assert self._process.stdin
        with suppress(OSError):  # if it has ended, `_reply` says so
            _write(self._process.stdin, request)
        return self._reply()

    def _reply(self) -> _Reply:
        assert self._process.stdout
        try:
            reply = _read_reply(_read(self._process.stdout, _LONGEST_REPLY))
        except EOFError:
            self._end()
            raise BotFailed("It ended its process.") from None
        except (ValueError, RecursionError):
            self._end()
            raise BotFailed("Its process sent something that is not a reply.") from None
        if reply.failure is not None:
            self._seated = False  # its own side has left the game already
            raise BotFailed(harmless(reply.failure[:_LONGEST_REASON]))
        return reply

    def _end(self) -> None:
        self._seated = False
        self._process.kill()
        self._process.wait()


def _write(stream: IO[bytes], message: _Request | _Reply) -> None:
    data = msgspec.msgpack.encode(message)
    stream.write(len(data).to_bytes(4) + data)
    stream.flush()


def _read(stream: IO[bytes], most: int = sys.maxsize) -> bytes:
    length = stream.read(4)
    if len(length) < 4:
        raise EOFError
    if int.from_bytes(length) > most:
        raise ValueError("too long")
    return stream.read(int.from_bytes(length))


class _Player:
    """The bot's side: makes a new bot for each game, and answers the arena's requests."""

    def __init__(self, make_bot: Callable[[], Bot]) -> None:
        self._make_bot, self._driver = make_bot, BotDriver(Bot())

    def answer(self, request: _Request) -> _Reply:
        try:
            return self._carry_out(request)
        except BaseException as error:  # it is anyone's code
            traceback.print_exc()
            with suppress(BaseException):
                self._driver.close()
            return _failure(why_it_failed(error))

    def _carry_out(self, request: _Request) -> _Reply:
        if isinstance(request, _Sit):
            random.seed(request.seed)  # for bots that use the module, not `self.random`
            self._driver = BotDriver(self._make_bot())
            self._driver.sit(request.seed)
            return _Reply(observes=self._driver.observes)
        for news in request.news:
            self._driver.catch_up(*news)
        if isinstance(request, _Move):
            return _Reply(self._driver.move())
        self._driver.close()
        return _Reply()


def _failure(reason: str) -> _Reply:
    return _Reply(failure=harmless(reason[:_LONGEST_REASON]))


def _serve(spec: str, memory_mb: int) -> None:
    """Loads the bot, and answers requests until the arena goes."""
    # The bot gets no input, and what it prints goes to its log.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _limit_memory(memory_mb)
    try:
        player = _Player(load_bot(spec))
    except Unreadable as error:
        if error.__context__:
            traceback.print_exception(error.__context__)
        _write(replies, _failure(str(error)))
        return
    _write(replies, _Reply())
    with suppress(EOFError, BrokenPipeError):
        while True:
            _write(replies, player.answer(_read_request(_read(requests))))


def _limit_memory(megabytes: int) -> None:
    if sys.platform == "linux":  # macOS does not enforce the limit, and Windows has none
        import resource

        # Data, and not address space, of which Node and Java reserve far more than they use.
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))


if __name__ == "__main__":
    _serve(sys.argv[1], int(sys.argv[2]))
