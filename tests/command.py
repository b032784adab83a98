"""The installed `clue` command, run as a user runs it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

CLUE = shutil.which("clue", path=Path(sys.executable).parent) or "clue"
ROOT = Path(__file__).parent.parent
LOOPBACK = ("--bind", "127.0.0.1", "--port", "0")


def run(*arguments, **keywords):
    command = [CLUE, *map(str, arguments)]
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", **{"input": "", **keywords}
    )
    assert "Traceback" not in done.stderr and "a bug" not in done.stderr, done.stderr
    return done


class Running:
    """A command that is typed to and read from, line by line."""

    def __init__(self, *arguments, prefix=(), **keywords):
        self.process = subprocess.Popen(
            [*prefix, CLUE, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if arguments[0] != "serve" else subprocess.DEVNULL,
            encoding="utf-8",
            **keywords,
        )
        self.lines = []

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def send(self, **intent):
        self.type(json.dumps(intent))

    def line(self):
        line = self.process.stdout.readline()
        assert line, "it ended, after:\n" + "".join(self.lines[-15:])
        self.lines.append(line)
        return line

    def sees(self, *texts):
        """The next line that has any of these in it."""
        return next(line for line in iter(self.line, "") if any(t in line for t in texts)).strip()

    def next(self, *kinds):
        while (message := json.loads(self.line()))["type"] not in kinds:
            pass
        return message

    def finish(self):
        """End its input, and return its exit status."""
        self.process.stdin.close()
        self.lines += self.process.stdout
        return self.process.wait()

    def kill(self):
        self.process.kill()
        self.process.wait()
