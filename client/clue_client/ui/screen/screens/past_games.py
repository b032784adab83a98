"""The list of past games, with the standings above it."""

import asyncio
from functools import partial

from clue_client.practice.progress import Progress
from clue_client.review import GameReview, likely_seat
from clue_client.review.game_review import readers_seat
from clue_client.review.past_games import (
    NO_GAMES,
    describe_result,
    describe_standing,
    open_game,
    peoples_standings,
    players_and_levels,
)
from clue_client.storage.past_games import PastGame
from clue_client.storage.profile import Profile
from clue_client.table.rows import Row
from clue_client.ui.screen.screens.replay import ReplayScreen
from clue_client.ui.screen.screens.review import ReviewScreen
from clue_client.ui.screen.widgets.banner import Banner
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.dialogs import Reader
from clue_client.ui.screen.widgets.display import Display, Screen
from clue_client.ui.screen.widgets.form import Form
from clue_client.ui.screen.widgets.keys import Act, Key
from clue_client.ui.screen.widgets.spans import Line, fit, plain, width
from clue_client.ui.screen.widgets.terminal import Terminal
from clue_protocol.phrases import joined, msg, msg_in
from clue_protocol.view import View

_WIDEST_NAME = 20


class PastGamesScreen(Screen):
    """Draws the standings and the games. Enter replays one, and `v` reviews it."""

    title = msg("Clue: past games")

    def __init__(self, display: Display, profile: Profile, back: Act) -> None:
        super().__init__(display)
        self._records, self._back, self._progress = profile.records, back, Progress(profile)
        self._studied: set[PastGame] = set()
        games = self._games = self._progress.games
        ranked = peoples_standings(games)
        columns = min(
            _WIDEST_NAME, max((width(display.translate(it.name)) for it in ranked), default=0)
        )
        self._standings: list[Line] = [
            (
                ("strong", f"  {fit(display.translate(it.name), columns)}  "),
                ("", describe_standing(it)),
            )
            for it in ranked
        ]
        self._rows = [
            Row(
                msg("{when:date}  {players}", when=game.date, players=players_and_levels(game)),
                partial(self._replay, game),
                describe_result(game),
            )
            for game in games
        ]
        self._form = Form(lambda: self._rows)

    def draw(self, canvas: Canvas) -> None:
        asking = msg("Choose a game, and press Enter to replay it.") if self._rows else NO_GAMES
        if left_out := self._progress.left_out:
            asking = joined([left_out, asking if self._rows else ""])
        page = Banner(*self.display.flash or ("asking", asking)).draw(canvas).middle(100)
        if not self._rows:
            return
        page = self._draw_own_part(self._draw_rating(page), self._games[self._form.at])
        shown = self._standings[: max(1, page.height // 3)]
        page.heading(
            msg("Standings"), msg("s shows all") if shown != self._standings else ""
        ).lines(shown)
        games = page.below(len(shown) + 2).heading(msg("Past games"), str(len(self._rows)))
        self._form.draw(games)

    def _draw_rating(self, page: Canvas) -> Canvas:
        """Draws the rating and its curve, if there is one yet, and returns the space below."""
        progress = self._progress
        if not progress.curve:
            return page
        curve = progress.curve_in_words if self.display.ascii_only else progress.curve_as_bars
        lines = [plain(progress.headline, "strong"), plain(curve, "accent")]
        page.heading(msg("Rating")).part(2, 0).lines(lines)
        return page.below(len(lines) + 2)

    def _draw_own_part(self, page: Canvas, game: PastGame) -> Canvas:
        """Says at the foot how the person did in the chosen game, and returns the space above."""
        if game not in self._studied:
            self._studied.add(game)
            self.display.spawn(asyncio.to_thread(self._progress.study, game))
        page.below(page.height - 2).lines(
            page.wrapped([plain(self._progress.about(game))], page.width)
        )
        return page.above(page.height - 2)

    def keys(self) -> list[Key]:
        leave = Key("escape q", msg_in("key", "back"), self._back)
        if not self._rows:
            return [leave]
        return [
            *self._form.keys(msg_in("key", "replay")),
            Key("v", msg_in("key", "review"), self._review),
            Key("pagedown", "", partial(self._turn_page, 10)),
            Key("pageup", "", partial(self._turn_page, -10)),
            Key("s", msg_in("key", "standings"), self._show_standings),
            leave,
        ]

    def _turn_page(self, rows: int) -> None:
        self._form.at = max(0, min(self._form.at + rows, len(self._rows) - 1))

    def _show_standings(self) -> None:
        self.display.open(Reader(self.display, msg("Standings"), self._standings))

    def _review(self) -> None:
        game, display = self._games[self._form.at], self.display
        audit, events = open_game(self._records, game)
        own = self._progress.own.get(game)
        review = GameReview(events, own.seat if own else readers_seat(View(events), None))
        seat = likely_seat(review.view, None) if review.you is None else review.you
        display.show(ReviewScreen(display, review, audit, seat, partial(display.show, self)))

    def _replay(self, game: PastGame) -> None:
        display, (audit, events) = self.display, open_game(self._records, game)
        display.show(ReplayScreen(display, events, audit, None, partial(display.show, self)))


async def run_past_games(profile: Profile, terminal: Terminal, *, ascii_only: bool) -> None:
    """Shows the list of past games by itself, until the person leaves it."""
    display = Display(terminal, ascii_only)
    await display.run_screen(PastGamesScreen(display, profile, terminal.stop))
