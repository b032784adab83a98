"""Measures how `clue --help` and `clue play` start, beside Python itself. POSIX only.

    python scripts/bench_start.py [ROUNDS]

`clue play` runs on a pseudo-terminal, with a new profile that has a name and a character, until it
has drawn the board. The figures are the median CPU time, with compiled bytecode.
"""

import os
import resource
import select
import signal
import subprocess
import sys
import tempfile
import termios
from collections.abc import Callable
from statistics import median

from clue_client.environment import default_profile

CLUE = (sys.executable, "-X", "utf8", "-c", "from clue_client.cli import main; main()")
_PATIENCE = 60  # seconds


def start_python() -> None:
    subprocess.run([sys.executable, "-c", "pass"], check=True)


def show_help() -> None:
    subprocess.run([*CLUE, "--help"], stdout=subprocess.DEVNULL, check=True)


def play() -> None:
    """Kills the game as soon as the board is drawn, so that its leaving is not counted."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["CLUE_HOME"] = home
        default_profile().settings.remember(name="Ann", character="scarlett")
        ours, its = os.openpty()
        termios.tcsetwinsize(its, (35, 120))
        game = subprocess.Popen([*CLUE, "play"], stdin=its, stdout=its)
        try:
            drawn = b""
            while b"Your hand" not in drawn:
                if not select.select([ours], [], [], _PATIENCE)[0]:
                    sys.exit("clue play drew no board.")
                drawn += os.read(ours, 1 << 16)
        finally:
            game.send_signal(signal.SIGKILL)
            game.wait()
            os.close(ours)
            os.close(its)


def cpu_ms(start: Callable[[], None]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (sum(after[:2]) - sum(before[:2]))


def main(rounds: int = 15) -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.update(TERM="xterm-256color", CLUE_NO_DISCOVERY="1")
    for name, start in (("clue --help", show_help), ("clue play", play)):
        start()  # compiles the modules
        pairs = [(cpu_ms(start), cpu_ms(start_python)) for _ in range(rounds)]
        clue, python = map(median, zip(*pairs, strict=True))
        print(f"{name}: {clue:.0f} ms, and {python:.0f} for Python alone: {clue / python:.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
