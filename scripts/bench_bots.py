"""How strong and how quick `hard` is: the tables in docs/programmers/bots.md."""

import argparse
import statistics
import time
from collections.abc import Sequence
from random import Random
from typing import cast

import league

from clue_client.arena import Contest, Result, Standings, results
from clue_client.arena.game import play_game
from clue_client.arena.standings import interval
from clue_client.bots import Bot, HardBot, decide
from clue_protocol.bot import Position
from clue_protocol.cards import KIND_OF, SUSPECTS, WEAPONS, Room, Triple
from clue_protocol.options import Level, Options
from clue_protocol.wire.events import Played, seen_by

TABLES = {
    "standard": (Options(), range(2, 7)),
    "speed": (Options(rules="speed"), range(3, 7)),
}


class Sly(Bot):
    """Slips one card of its own into half of its suggestions."""

    def what_to_suggest(self, rooms: Sequence[Room]) -> Triple:
        cards = super().what_to_suggest(rooms)
        free = (*SUSPECTS, *WEAPONS, *(() if self.view.room else rooms))
        own = [card for card in self.view.hand if card in free]
        if not own or self.random.random() < 0.5:
            return cards
        bluff = self.random.choice(own)
        return cast(Triple, tuple(bluff if KIND_OF[c] == KIND_OF[bluff] else c for c in cards))


class Brazen(Bot):
    """Makes each card that it names one of its own half the time."""

    def what_to_suggest(self, rooms: Sequence[Room]) -> Triple:
        cards = list(super().what_to_suggest(rooms))
        for place, kind in enumerate((SUSPECTS, WEAPONS, rooms)):
            own = [card for card in self.view.hand if card in kind]
            if own and self.random.random() < 0.5:
                cards[place] = self.random.choice(own)
        return cast(Triple, tuple(cards))


RIVALS = {"normal": "normal", "sly": f"{__file__}:Sly", "brazen": f"{__file__}:Brazen"}


def strength(rival: str, run: argparse.Namespace) -> None:
    print(f"One hard against {rival}. {_heading(run.games)}")
    for rules in run.rules:
        options, sizes = TABLES[rules]
        for size in sizes:
            if size in run.players:
                bots = ("hard", *[RIVALS[rival]] * (size - 1))
                _report(f"{rules:8} {size} players", bots, options, run)


def against_two(run: argparse.Namespace) -> None:
    """The two are alike, so turning the seats gives the rival every seating that there is."""
    print(f"One rival against two hard. {_heading(run.games)}")
    for rules in run.rules:
        for name in run.rivals:
            bots = (f"{league.__file__}:{name}", "hard", "hard")
            _report(f"{rules:8} {name:8}", bots, TABLES[rules][0], run)


def search(run: argparse.Namespace) -> None:
    """Successive halving: each round, the better half of the styles play twice as many games.

    All play the same deals. The winner's share is flattered by its having been chosen, so it is
    measured again on deals that took no part.
    """
    random = Random(run.seed)
    for rules in run.rules:
        contest = Contest(("rival", "hard", "hard"), run.games, run.seed, TABLES[rules][0])
        wins = dict.fromkeys((league.any_style(random) for _ in range(run.styles)), 0)
        played, games = 0, max(1, run.games // run.styles)
        while len(wins) > 1:
            for style in wins:
                wins[style] += _wins(style, contest, range(played, played + games))
            played, games = played + games, 2 * games
            better = sorted(wins, key=wins.__getitem__, reverse=True)[: len(wins) // 2]
            wins = {style: wins[style] for style in better}
        [best] = wins
        afresh = _wins(best, contest, range(played, played + run.games))
        print(f"  {rules:8} {best}: {_share(afresh, run.games)}", flush=True)


def _wins(style: league.Style, contest: Contest, games: range) -> int:
    makers = (type("Tried", (league.Rival,), {"style": style}), HardBot, HardBot)
    outcomes = [play_game(contest, makers, game) for game in games]
    if forfeits := [each for each in outcomes if not isinstance(each, Result)]:
        raise SystemExit(f"With {style}: {forfeits[0]}")
    return sum(each.winner == 0 for each in outcomes)


def _heading(games: int) -> str:
    return f"% of {games:,} games: wins (95% interval), wrong accusations"


def _share(wins: int, games: int) -> str:
    least, most = interval(wins, games)
    return f"{100 * wins / games:.1f} ({100 * least:.1f}-{100 * most:.1f})"


def _report(label: str, bots: tuple[str, ...], options: Options, run: argparse.Namespace) -> None:
    """How the first of the bots does."""
    contest = Contest(bots, run.games, run.seed, options)
    standings = Standings(contest)
    for result in results(contest, run.cores):
        standings.add(result)
    first = standings.scores[0]
    print(
        f"  {label}: {_share(first.wins, run.games)}, "
        f"{100 * first.wrong_accusations / run.games:.1f}; "
        f"{standings.capped} capped, {len(standings.forfeits)} forfeits",
        flush=True,
    )


def speed(games: int, seed: int) -> None:
    """As a server asks: a fresh bot is told the whole game for each decision."""
    print(f"CPU milliseconds for a move or a suggestion, in {games} games: median, longest")
    for rules, (options, sizes) in TABLES.items():
        for size in sizes:
            contest = Contest(("hard", *["normal"] * (size - 1)), games, seed, options)
            times = [each for game in range(games) for each in _decisions(contest, game)]
            thinking = statistics.median(seconds for seconds, thought in times if thought)
            longest, _ = max(times)
            print(f"  {rules:8} {size} players: {1000 * thinking:.1f}, {1000 * longest:.0f}")


def _decisions(contest: Contest, game: int) -> list[tuple[float, bool]]:
    """How long each of `hard`'s took, and whether it was where to go or what to suggest."""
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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    names = [rival.__name__ for rival in league.LEAGUE]
    parser.add_argument("what", choices=[*RIVALS, "league", "search", "times"])
    parser.add_argument("--games", type=int, default=1000, help="for each figure")
    parser.add_argument("--seed", type=int, default=1949)
    parser.add_argument("--rules", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--players", nargs="+", type=int, default=range(2, 7), help="table sizes")
    parser.add_argument("--rivals", nargs="+", choices=names, default=names, help="of the league")
    parser.add_argument("--styles", type=int, default=16, help="how many the search tries")
    parser.add_argument("--cores", type=int)
    chosen = parser.parse_args()
    if chosen.what == "times":
        speed(chosen.games, chosen.seed)
    elif chosen.what == "league":
        against_two(chosen)
    elif chosen.what == "search":
        search(chosen)
    else:
        strength(chosen.what, chosen)
