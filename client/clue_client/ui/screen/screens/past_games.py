"""The list of past games, with the standings above it."""

from functools import partial

from clue_client.review import GameReview, likely_seat
from clue_client.review.past_games import (
    NO_GAMES,
    describe_result,
    describe_standing,
    names_as_shown,
    open_game,
    peoples_standings,
)
from clue_client.storage.past_games import PastGame, past_games
from clue_client.storage.records import Records
from clue_client.table.rows import Row
from clue_client.ui.screen.screens.replay import ReplayScreen
from clue_client.ui.screen.screens.review import ReviewScreen
from clue_client.ui.screen.widgets.banner import Banner
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.dialogs import Reader
from clue_client.ui.screen.widgets.display import Display, Screen
from clue_client.ui.screen.widgets.form import Form
from clue_client.ui.screen.widgets.keys import Act, Key
from clue_client.ui.screen.widgets.spans import Line, fit, width
from clue_client.ui.screen.widgets.terminal import Terminal

_WIDEST_NAME = 20


class PastGamesScreen(Screen):
    """Draws the standings and the games. Enter replays one, and `v` reviews it."""

    title = "Clue: past games"

    def __init__(self, display: Display, records: Records, back: Act) -> None:
        super().__init__(display)
        self._records, self._back = records, back
        games = self._games = past_games(records)
        ranked = peoples_standings(games)
        columns = min(_WIDEST_NAME, max((width(it.name) for it in ranked), default=0))
        self._standings: list[Line] = [
            (("strong", f"  {fit(it.name, columns)}  "), ("", describe_standing(it)))
            for it in ranked
        ]
        self._rows = [
            Row(
                f"{game.date}  {', '.join(names_as_shown(game))}",
                partial(self._replay, game),
                describe_result(game),
            )
            for game in games
        ]
        self._form = Form(lambda: self._rows)

    def draw(self, canvas: Canvas) -> None:
        asking = "Choose a game, and press Enter to replay it." if self._rows else NO_GAMES
        page = Banner(*self.display.flash or ("asking", asking)).draw(canvas).middle(100)
        if not self._rows:
            return
        shown = self._standings[: max(1, page.height // 3)]
        page.heading("Standings", "s shows all" if shown != self._standings else "").lines(shown)
        games = page.below(len(shown) + 2).heading("Past games", f"{len(self._rows):,}")
        self._form.draw(games)

    def keys(self) -> list[Key]:
        leave = Key("escape q", "back", self._back)
        if not self._rows:
            return [leave]
        return [
            *self._form.keys("replay"),
            Key("v", "review", self._review),
            Key("pagedown", "", partial(self._turn_page, 10)),
            Key("pageup", "", partial(self._turn_page, -10)),
            Key("s", "standings", self._show_standings),
            leave,
        ]

    def _turn_page(self, rows: int) -> None:
        self._form.at = max(0, min(self._form.at + rows, len(self._rows) - 1))

    def _show_standings(self) -> None:
        self.display.open(Reader(self.display, "Standings", self._standings))

    def _review(self) -> None:
        audit, events = open_game(self._records, self._games[self._form.at])
        display, review = self.display, GameReview(events)
        seat, back = likely_seat(review.view, None), partial(display.show, self)
        display.show(ReviewScreen(display, review, audit, seat, back))

    def _replay(self, game: PastGame) -> None:
        display, (audit, events) = self.display, open_game(self._records, game)
        display.show(ReplayScreen(display, events, audit, None, partial(display.show, self)))


async def run_past_games(records: Records, terminal: Terminal, *, ascii_only: bool) -> None:
    """Shows the list of past games by itself, until the person leaves it."""
    display = Display(terminal, ascii_only)
    await display.run_screen(PastGamesScreen(display, records, terminal.stop))
