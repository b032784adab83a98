"""Benchmarks of the `hard` bot. Seats are rotated, and a seed gives the same games each time."""

import time
from random import Random
from typing import cast

import rivals
from measuring import spread

from clue_client.arena import Contest, Result, Standings, results
from clue_client.arena.game import play_game
from clue_client.arena.standings import interval
from clue_client.bots import HardBot, decide
from clue_protocol.bot import Position
from clue_protocol.options import Level, Options
from clue_protocol.wire.events import Played, seen_by

SEED = 1949  # `hard` was not tuned on these games
PLAYERS = (2, 3, 4, 6)
LEAGUE = tuple(rival.__name__ for rival in rivals.LEAGUE)


def strength(
    games: int = 600,
    rules: str = "standard",
    players: tuple[int, ...] = PLAYERS,
    rival: str = "normal",
    seed: int = SEED,
    cores: int = 2,
) -> None:
    """Counts the wins of one `hard` at a table of `normal` bots, or of `Sly` or `Brazen` ones."""
    print(f"One hard against {rival}. {_heading(games)}")
    for size in players:
        bots = ("hard", *[_bot(rival)] * (size - 1))
        _report(f"{size} players", Contest(bots, games, seed, Options(rules=rules)), cores)


def league(
    games: int = 300,
    rules: str = "speed",
    names: tuple[str, ...] = LEAGUE,
    seed: int = SEED,
    cores: int = 2,
) -> None:
    """Counts the wins of each rival that counts the deals, against two `hard`.

    The two are alike, so turning the seats gives the rival every seating that there is.
    """
    print(f"One rival against two hard. {_heading(games)}")
    for name in names:
        bots = (_bot(name), "hard", "hard")
        _report(name, Contest(bots, games, seed, Options(rules=rules)), cores)


def search(games: int = 1000, rules: str = "speed", styles: int = 16, seed: int = SEED) -> None:
    """Looks among random styles for the one that does best against two `hard`.

    Each round, the better half of the styles play twice as many games, all on the same deals. The
    winner's share is flattered by its having been chosen, so it is measured again on new deals.
    """
    random = Random(seed)
    contest = Contest(("rival", "hard", "hard"), games, seed, Options(rules=rules))
    wins = dict.fromkeys((rivals.any_style(random) for _ in range(styles)), 0)
    played, each = 0, max(1, games // styles)
    while len(wins) > 1:
        for style in wins:
            wins[style] += _wins(style, contest, range(played, played + each))
        played, each = played + each, 2 * each
        better = sorted(wins, key=wins.__getitem__, reverse=True)[: len(wins) // 2]
        wins = {style: wins[style] for style in better}
    [best] = wins
    print(f"{best}: {_share(_wins(best, contest, range(played, played + games)), games)}")


def _bot(name: str) -> str:
    """Returns what the arena calls a built-in bot or one of the rivals."""
    return f"{rivals.__file__}:{name}" if hasattr(rivals, name) else name


def _wins(style: rivals.Style, contest: Contest, games: range) -> int:
    makers = (type("Tried", (rivals.Rival,), {"style": style}), HardBot, HardBot)
    outcomes = [play_game(contest, makers, game) for game in games]
    if forfeits := [each for each in outcomes if not isinstance(each, Result)]:
        raise SystemExit(f"With {style}: {forfeits[0]}")
    return sum(each.winner == 0 for each in outcomes)


def _heading(games: int) -> str:
    return f"% of {games:,} games: wins (95% interval), wrong accusations"


def _share(wins: int, games: int) -> str:
    least, most = interval(wins, games)
    return f"{100 * wins / games:.1f} ({100 * least:.1f}-{100 * most:.1f})"


def _report(label: str, contest: Contest, cores: int) -> None:
    """Plays a contest, and prints how the first of its bots did."""
    standings = Standings(contest)
    for result in results(contest, cores):
        standings.add(result)
    first = standings.scores[0]
    print(
        f"  {label}: {_share(first.wins, contest.games)}, "
        f"{100 * first.wrong_accusations / contest.games:.1f}; "
        f"{standings.capped} capped, {len(standings.forfeits)} forfeits",
    )


def thinking(games: int = 5, rules: str = "standard", players: tuple[int, ...] = PLAYERS) -> None:
    """Times `hard` as a server asks it: a fresh bot is told the whole game for each decision."""
    print("CPU time to choose where to go or what to suggest, and the longest decision of any kind")
    for size in players:
        contest = Contest(("hard", *["normal"] * (size - 1)), games, SEED, Options(rules=rules))
        times = [each for game in range(games) for each in _decisions(contest, game)]
        choices = spread([1000 * seconds for seconds, is_choice in times if is_choice])
        print(f"  {size} players: {choices}; {1000 * max(times)[0]:.0f} ms")


def _decisions(contest: Contest, game: int) -> list[tuple[float, bool]]:
    """Returns the seconds of each of `hard`'s, and whether it chose a place or a suggestion."""
    match, players, times = contest.match(game), contest.seating(game), []
    while (seat := match.game.waiting) is not None:
        level, prompt = cast(Level, contest.bots[players[seat]]), match.prompt
        position = Position(level, match.bot_seed(seat), seen_by(seat, match.events), prompt)
        began = time.thread_time()
        move = decide(position)
        if level == "hard":
            times.append((time.thread_time() - began, bool(prompt.may.stay or prompt.may.suggest)))
        match.enter(Played(seat, match.terms.seats[seat].name, "person", move))
    return times
