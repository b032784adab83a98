"""Fuzz each parser with atheris: python -m scripts.fuzz [--seconds 600] [--jobs 2] [PARSER...]

Needs `pip install atheris`. An input that fails is saved in the current folder.
"""

import argparse
import multiprocessing
import os
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["clue_protocol", "clue_client", "clue_server"]):
    from tests.parsers import PARSERS

BY_NAME = {parse.__name__: parse for parse in PARSERS}


def fuzz_here(name: str, seconds: int, corpus: Path, output: int) -> None:
    """Fuzzes one parser, and writes to the `output` descriptor. It ends the process."""
    os.dup2(output, 1)
    os.dup2(output, 2)
    for number, sample in enumerate(PARSERS[BY_NAME[name]]):
        (corpus / str(number)).write_bytes(sample)
    flags = [f"-max_total_time={seconds}", "-timeout=60", f"-artifact_prefix={name}-"]

    def parse(data: bytes) -> None:
        try:
            BY_NAME[name](data)
        except Exception:  # libFuzzer would save it on exit, but a fork skips the exit handlers
            Path(f"{name}-failed").write_bytes(data)
            raise

    atheris.Setup([sys.argv[0], *flags, str(corpus)], parse)
    atheris.Fuzz()


def fuzz(name: str, seconds: int) -> bool:
    with tempfile.TemporaryDirectory() as corpus, tempfile.TemporaryFile() as output:
        # A new interpreter would have to instrument every module again, which is slow.
        process = multiprocessing.get_context("fork").Process(
            target=fuzz_here, args=(name, seconds, Path(corpus), output.fileno())
        )
        process.start()
        process.join()
        output.seek(0)
        printed = output.read().decode(errors="replace")
    runs = re.search("Done .*", printed)
    print(f"{name}: {runs[0] if runs else 'FAILED ' + printed[-3600:]}", flush=True)
    return bool(runs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="PARSER", help=", ".join(BY_NAME))
    parser.add_argument("--seconds", type=int, default=600, help="for each parser")
    parser.add_argument("--jobs", type=int, default=2)
    given = parser.parse_args()
    with ThreadPoolExecutor(given.jobs) as jobs:
        sys.exit(
            not all([*jobs.map(lambda name: fuzz(name, given.seconds), given.names or BY_NAME)])
        )
