"""The benchmarks can be listed, and those that measure `hard` still run."""

import re
import subprocess
import sys

import pytest

from tests.command import ROOT


def bench(*arguments):
    """Returns the lines that a benchmark prints, without the last, which gives the load."""
    command = [sys.executable, ROOT / "scripts" / "bench", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    return done.stdout.partition("load average")[0].splitlines()


@pytest.mark.skipif(sys.platform == "win32", reason="most benchmarks need POSIX")
def test_with_no_name_every_benchmark_is_imported_and_listed():
    listed = {line.split()[0] for line in bench()[2:]}
    assert listed >= {"busy", "page", "screen", "strength"}


def test_every_rival_plays_to_the_end():
    lines = bench("league", "--games", "2", "--cores", "1", "--rules", "standard")[1:]
    assert len(lines) >= 6
    assert all(line.endswith("0 capped, 0 forfeits") for line in lines)


def test_the_search_ends_with_one_style_and_its_share():
    [found] = bench("search", "--games", "4", "--styles", "4")
    assert re.fullmatch(r"Style\(.*\): [\d.]+ \([\d.]+-[\d.]+\)", found)
