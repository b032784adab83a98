"""Runs one benchmark: python scripts/bench NAME. With no name, it lists them.

A benchmark is a function, and its parameters are its flags. They need the `test` extra, and those
that start a server or a terminal need POSIX. docs/contributors/figures.md has the results.
"""

import argparse
import asyncio
import inspect
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

# Only the chosen module is imported, so that the others add nothing to what is measured.
MODULES = {
    "server_load": ("busy", "slow_disk", "neighbours", "growth", "restart", "endurance"),
    "slow_tables": ("slow_tables",),
    "long_game": ("long_game",),
    "page": ("page", "long_page", "frames", "chromium"),
    "screen": ("screen",),
    "bots": ("strength", "league", "thinking", "search"),
    "arena": ("arena",),
    "detective": ("detective",),
    "review": ("review",),
    "records": ("records",),
}
MODULE_OF = {name: module for module, names in MODULES.items() for name in names}


def benchmark_named(name: str) -> Callable[..., object]:
    return getattr(import_module(MODULE_OF[name]), name)


def read_flags(name: str, arguments: list[str]) -> dict[str, object]:
    """Parses a flag for each of a benchmark's parameters. A tuple takes several values."""
    benchmark = benchmark_named(name)
    parser = argparse.ArgumentParser(f"python scripts/bench {name}", description=benchmark.__doc__)
    for flag, parameter in inspect.signature(benchmark).parameters.items():
        default = parameter.default
        kind, count = (type(default[0]), "+") if type(default) is tuple else (type(default), None)
        parser.add_argument(
            f"--{flag}", type=kind, nargs=count, default=default, help="%(default)s unless given"
        )
    return vars(parser.parse_args(arguments))


def main(name: str = "--help", *arguments: str) -> None:
    if name in ("-h", "--help"):
        print("python scripts/bench NAME [--help]\n")
        for each in MODULE_OF:
            print(f"{each:12} {inspect.getdoc(benchmark_named(each)).splitlines()[0]}")
        return
    if name not in MODULE_OF:
        sys.exit(f"There is no benchmark {name}. The names are: {', '.join(MODULE_OF)}.")
    if inspect.iscoroutine(run := benchmark_named(name)(**read_flags(name, [*arguments]))):
        asyncio.run(run)
    if sys.platform != "win32":  # which keeps no load average
        print(f"load average: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores")


if __name__ == "__main__":
    sys.path.insert(1, str(Path(__file__).resolve().parents[2]))  # for the tests' helpers
    sys.stdout.reconfigure(line_buffering=True)
    os.environ["CLUE_NO_DISCOVERY"] = "1"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode
    main(*sys.argv[1:])
