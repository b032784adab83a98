"""The benchmark of `clue games`."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from measuring import CLUE, compare, sample_records

SEATS, RUNS = 4, 7


def seconds_to_list(home: str, games: int) -> float:
    """Returns the shortest of several runs, from starting the command to its last line."""
    runs, environment = [], {**os.environ, "CLUE_HOME": home}
    for _ in range(RUNS):
        began = time.perf_counter()
        listed = subprocess.check_output([*CLUE, "games", "--json"], env=environment)
        runs.append(time.perf_counter() - began)
        assert len(json.loads(listed)["games"]) == games
    return min(runs)


def records(games: int = 1000) -> None:
    """Times `clue games` with many records of four-player games, and with none."""
    with tempfile.TemporaryDirectory() as full, tempfile.TemporaryDirectory() as empty:
        folder, size = Path(full, "records"), 0
        folder.mkdir()
        for game, record in enumerate(sample_records(SEATS, games)):
            size += (folder / f"2026-01-{1 + game % 28:02}-{game}.jsonl").write_bytes(record)
        figure = f"{games:,} records, of {size / 1e6:.1f} MB"
        compare(figure, seconds_to_list(full, games), seconds_to_list(empty, 0), "s")
