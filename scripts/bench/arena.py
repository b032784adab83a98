"""The benchmark of games between bots, with no network."""

import json
import random
import resource
import subprocess
import tempfile
import time
from statistics import median

from measuring import CLUE, compare

from clue_client import Accuse, Game

SIMULATE = "simulate --players normal,normal,normal --seed 1 --cores 1 --json --games"


def cpu_seconds(games: int) -> float:
    command = [*CLUE, *SIMULATE.split(), str(games)]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.check_output(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2])


def games_a_second(*arguments: str) -> float:
    """Measures by the clock and on every core, with the time to start included."""
    command = [*CLUE, *arguments, "--seed=1", "--json"]
    began = time.perf_counter()
    games = json.loads(subprocess.check_output(command))["results"]
    return len(games) / (time.perf_counter() - began)


def compare_tournament(games: int) -> None:
    """Plays as many four-seat games by each command, with ten bots in the tournament."""
    four = "--players=normal,normal,normal,normal"
    simulated = games_a_second("simulate", four, f"--games={games}")
    with tempfile.TemporaryDirectory() as logs:
        each = f"--games={games * 4 // 10}"
        ranked = games_a_second("tournament", *["normal"] * 10, each, f"--logs={logs}")
    compare("games a second in a tournament, and by simulate", ranked, simulated, "games")


def copy_and_move() -> tuple[float, float]:
    """Returns the CPU seconds of a copy and of a move, over 2,000 moves of one game."""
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


def arena(games: int = 400, rounds: int = 3) -> None:
    """Measures the arena's games a CPU second, a tournament beside that, and `Game.copy`.

    CPU time is that of the command and its worker, less that of a run of one game.
    """
    cpu_seconds(1)  # compiles the modules
    rates = [games / (cpu_seconds(games + 1) - cpu_seconds(1)) for _ in range(rounds)]
    print(f"games a CPU second: {median(rates):.0f}")
    copy, move = copy_and_move()
    print(f"Game.copy: {copy * 1e6:.1f} us, and a move: {move * 1e6:.1f} us")
    compare_tournament(games * rounds)
