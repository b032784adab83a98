"""Shows finished games: their list, and the audit, replay or review of one.

A front end is imported only if it is used, since loading one takes longer than printing a list.
"""

import asyncio
import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from clue_client.actions.moves import read_seat
from clue_client.environment import default_profile
from clue_client.launch.asker import Cancelled
from clue_client.practice.progress import Progress, left_out
from clue_client.review import GameReview, likely_seat
from clue_client.review.game_review import readers_seat
from clue_client.review.past_games import replayable, standings
from clue_client.storage.causes import cause_of
from clue_client.storage.past_games import newer_records, past_games
from clue_client.storage.profile import Profile
from clue_client.storage.records import Records
from clue_client.text.translator import translator_for
from clue_protocol.errors import Unreadable
from clue_protocol.fairness.audit import audit_record
from clue_protocol.fairness.record import LARGEST_RECORD
from clue_protocol.phrases import msg
from clue_protocol.view import View


def show_games(profile: Profile, as_json: bool, text: bool, ascii_only: bool) -> None:
    """Lists the past games and the standings. On a terminal, any of them can be replayed."""
    if as_json:
        print(_games_as_json(profile.records))
    elif sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(Cancelled):
            asyncio.run(_browse(profile, text, ascii_only))
    else:
        _print(profile, Progress(profile).lines())


def print_audit(record: Path) -> bool:
    """Prints the audit of a record, and says whether it holds."""
    audit, _ = audit_record(_read(record))
    lines = [audit.summary, *audit.notes]
    if audit.code:
        lines += [
            msg("Game code:     {code}", code=audit.code),
            msg("Referee's key: {key}", key=audit.referee_key),
            msg("Anyone can sign an invented game, so compare these with a player's."),
        ]
    _print(default_profile(), lines)
    return audit.ok


def show_replay(
    profile: Profile, record: Path | None, seat: str | None, text: bool, ascii_only: bool
) -> None:
    """Replays a record, or the latest game, as a seat saw it or with all cards up."""
    from clue_client.ui.own_terminal import has_terminal, own_console, own_terminal

    audit, events = replayable(_read(record) if record else _read_latest(profile.records))
    eyes = read_seat(seat, View(events[:1])) if seat else None

    async def show() -> None:
        if text or not has_terminal():
            from clue_client.ui.lines.replay import retell

            await retell(events, audit, eyes, own_console(profile))
        else:
            from clue_client.ui.screen import run_replay

            with own_terminal(profile) as terminal:
                await run_replay(events, audit, eyes, terminal, ascii_only=ascii_only)

    asyncio.run(show())


def show_review(
    profile: Profile,
    record: Path | None,
    seat: str | None,
    as_json: bool,
    text: bool,
    ascii_only: bool,
) -> None:
    """Reviews a record, or the latest game, for a seat or else for this person's own."""
    from clue_client.ui.own_terminal import has_terminal, own_terminal

    audit, events = replayable(_read(record) if record else _read_latest(profile.records))
    game = GameReview(events, readers_seat(View(events), profile.settings.name))
    named = None if seat is None else read_seat(seat, game.view)
    if as_json:
        print(asyncio.run(_review_as_json(game, named)))
        return
    eyes = likely_seat(game.view, profile.settings.name) if named is None else named

    async def show() -> None:
        if text or not has_terminal():
            _print(profile, [*await game.in_words(eyes), *await game.deduction_in_words(eyes)])
        else:
            from clue_client.ui.screen import run_review

            with own_terminal(profile) as terminal:
                await run_review(game, audit, eyes, terminal, ascii_only=ascii_only)

    asyncio.run(show())


async def _browse(profile: Profile, text: bool, ascii_only: bool) -> None:
    from clue_client.ui.own_terminal import has_terminal, own_console, own_terminal

    if text or not has_terminal():
        from clue_client.ui.lines.past_games import list_past_games

        await list_past_games(profile, own_console(profile))
    else:
        from clue_client.ui.screen.screens.past_games import run_past_games

        with own_terminal(profile) as terminal:
            await run_past_games(profile, terminal, ascii_only=ascii_only)


def _print(profile: Profile, lines: Iterable[str]) -> None:
    print("\n".join(map(translator_for(profile.language), lines)))


def _read(record: Path) -> bytes:
    try:
        with record.open("rb") as file:
            return file.read(LARGEST_RECORD + 1)
    except OSError as error:
        raise Unreadable(
            msg("Cannot read {path}: {reason}.", path=str(record), reason=cause_of(error))
        ) from None


def _read_latest(records: Records) -> bytes:
    """Reads the latest game's record. One from a newer release is read too, and so refused."""
    games = past_games(records)
    if names := [*(game.file_name for game in games[:1]), *newer_records(records, games)]:
        return records.read(max(names, key=records.saved_at))
    raise Unreadable(msg("You have finished no game yet. Play one, or name a record."))


def _games_as_json(records: Records) -> str:
    """Returns the games and the standings. Any that are left out are mentioned on stderr."""
    found = past_games(records)
    if warning := left_out(len([*newer_records(records, found)])):
        print(warning, file=sys.stderr)
    listed = [
        {
            "record": str(game.path),
            "date": str(game.date),
            "players": game.players,
            "winner": game.winner,
            "turns": game.turns,
        }
        for game in found
    ]
    return json.dumps({"games": listed, "standings": [*map(asdict, standings(found))]})


async def _review_as_json(game: GameReview, only: int | None) -> str:
    await game.count()
    seats = [
        {"name": name, "envelopes": game.answers[seat], "could_know": game.could_know(seat)}
        for seat, name in enumerate(game.view.names)
        if only in (None, seat)
    ]
    return json.dumps({"seats": seats})
