"""Measures the arena's games a CPU second, and `Game.copy` beside a move.

python scripts/bench_arena.py [GAMES [ROUNDS]]

CPU time is that of the command and its worker, less that of a run of one game. POSIX only.
"""

import random
import resource
import subprocess
import sys
import time
from statistics import median

from clue_client import Accuse, Game

SIMULATE = "simulate --players normal,normal,normal --seed 1 --cores 1 --json --games"


def cpu_seconds(games: int) -> float:
    command = [sys.executable, "-m", "clue_client", *SIMULATE.split(), str(games)]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.check_output(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2])


def copy_and_move() -> tuple[float, float]:
    """The CPU seconds of each, over 2,000 moves of one game."""
    game, chance, moves = Game(3, seed=1), random.Random(1), []
    start = game.copy()
    for _ in range(2000):
        moves.append(chance.choice([move for move in game.legal() if type(move) is not Accuse]))
        game.play(moves[-1])
    began = time.process_time()
    for _ in moves:
        game.copy()
    copied = time.process_time()
    for move in moves:
        start.play(move)
    return (copied - began) / len(moves), (time.process_time() - copied) / len(moves)


def main(games: int = 1000, rounds: int = 3) -> None:
    cpu_seconds(1)  # compiles the modules
    rates = [games / (cpu_seconds(games + 1) - cpu_seconds(1)) for _ in range(rounds)]
    print(f"games a CPU second: {median(rates):.0f}")
    copy, move = copy_and_move()
    print(f"Game.copy: {copy * 1e6:.1f} us, and a move: {move * 1e6:.1f} us")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
