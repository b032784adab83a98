"""Fuzz each parser with atheris: python -m scripts.fuzz [--seconds 600] [--jobs 2] [PARSER...]

Needs `pip install atheris`. An input that fails is saved in the current folder.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["clue_protocol", "clue_client", "clue_server"]):
    from tests.parsers import PARSERS

BY_NAME = {parse.__name__: parse for parse in PARSERS}


def fuzz_here(name: str, seconds: int, corpus: Path) -> None:
    """Never returns: libFuzzer ends the process."""
    for number, sample in enumerate(PARSERS[BY_NAME[name]]):
        (corpus / str(number)).write_bytes(sample)
    flags = [f"-max_total_time={seconds}", "-timeout=60", f"-artifact_prefix={name}-"]
    atheris.Setup([sys.argv[0], *flags, str(corpus)], BY_NAME[name])
    atheris.Fuzz()


def fuzz(name: str, seconds: int) -> bool:
    with tempfile.TemporaryDirectory() as corpus:
        command = [
            sys.executable,
            "-m",
            "scripts.fuzz",
            name,
            f"--seconds={seconds}",
            "--in",
            corpus,
        ]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    runs = re.search("Done .*", done.stderr)
    print(
        f"{name}: {runs[0] if runs else 'FAILED' + done.stdout[-3000:] + done.stderr[-600:]}",
        flush=True,
    )
    return done.returncode == 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="PARSER", help=", ".join(BY_NAME))
    parser.add_argument("--seconds", type=int, default=600, help="for each parser")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--in", dest="corpus", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.corpus:
        fuzz_here(given.names[0], given.seconds, given.corpus)
    with ThreadPoolExecutor(given.jobs) as jobs:
        sys.exit(
            not all([*jobs.map(lambda name: fuzz(name, given.seconds), given.names or BY_NAME)])
        )
