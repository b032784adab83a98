"""The `clue` command itself, on a pseudo-terminal. POSIX only."""

import asyncio
import codecs
import os
import struct
import sys
from typing import Self

from tests.client.ui.screen.emulator import KEYS, Glass


class Process(Glass):
    """A frame can arrive in pieces, so wait for what must go as well as for what must come."""

    async def start(self, *arguments: str) -> Self:
        import fcntl
        import termios

        self.master, self.slave = os.openpty()
        size = struct.pack("4H", self.screen.lines, self.screen.columns, 0, 0)
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, size)
        self._decode = codecs.getincrementaldecoder("utf-8")().decode
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-X", "utf8", "-c", "from clue_client.cli import main; main()"),
            *arguments,
            process_group=0,  # as a shell's job, so that Ctrl-Z stops nothing else
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**os.environ, "TERM": "xterm-256color", "CLUE_NO_DISCOVERY": "1"},
        )
        asyncio.get_running_loop().add_reader(self.master, self._read)
        return self

    def _read(self) -> None:
        self.write(self._decode(os.read(self.master, 1 << 16)))

    def press(self, key: str) -> None:
        os.write(self.master, KEYS.get(key, key).encode())

    def click(self, x: int, y: int) -> None:
        self.press(f"\x1b[<0;{x + 1};{y + 1}M")

    async def close(self) -> None:
        if self.process.returncode is None:
            self.process.terminate()
        await self.process.wait()
        asyncio.get_running_loop().remove_reader(self.master)
        os.close(self.master)
        os.close(self.slave)
