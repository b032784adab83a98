"""The review of a finished game: the chart, and one seat's findings."""

from collections.abc import Callable, Iterator
from functools import partial

from clue_client.review import GameReview, SeatStudy, Walkthrough
from clue_client.ui.screen.panes.chart import draw_chart
from clue_client.ui.screen.screens.replay import ReplayScreen
from clue_client.ui.screen.screens.walkthrough import WalkthroughScreen
from clue_client.ui.screen.widgets.banner import Banner
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.display import Display, Screen
from clue_client.ui.screen.widgets.keys import Act, Key
from clue_client.ui.screen.widgets.scroll import Scroll
from clue_client.ui.screen.widgets.spans import BLANK, Line, plain
from clue_protocol.phrases import msg, msg_in
from clue_protocol.wire.messages import Audit

_FINDINGS = 11  # the rows that they usually take, with no gaps
_TALLEST_BAND = 4


class ReviewScreen(Screen):
    """Draws a `GameReview` as its parts become ready, and opens the deduction and the replay."""

    title = msg("Clue: review")

    def __init__(
        self,
        display: Display,
        review: GameReview,
        audit: Audit,
        seat: int,
        leave: Act,
        as_puzzle: Callable[[int], object] | None = None,  # given a seat that could have known
    ) -> None:
        super().__init__(display)
        self._review, self._audit, self._seat, self._leave = review, audit, seat, leave
        self._as_puzzle, self._scroll = as_puzzle, Scroll()
        self._turn: int | None = None  # until the person moves it, where the seat could know

    async def run_while_shown(self) -> None:
        await self._review.count()
        self.display.redraw()
        await self._review.study(self._seat)

    @property
    def _study(self) -> SeatStudy | None:
        return self._review.studies.get(self._seat)

    @property
    def _cursor(self) -> int:
        turn = self._review.could_know(self._seat) if self._turn is None else self._turn
        return len(self._review.turn_ends) - 1 if turn is None else turn

    def draw(self, canvas: Canvas) -> None:
        review, page = self._review, self._banner().draw(canvas).middle(110)
        if not review.is_counted:
            return
        seats = len(review.names)
        chart = 2 + seats * max(1, min(_TALLEST_BAND, (page.height - _FINDINGS - 2) // seats))
        draw_chart(page.above(chart), review, self._seat, self._cursor, self._go_to)
        if study := self._study:
            rest = page.below(chart)
            rows = [*_finding_rows(rest, study, spaced=True)]
            if len(rows) > rest.height:
                rows = [*_finding_rows(rest, study, spaced=False)]
                rest = rest.below(1) if len(rows) < rest.height else rest
            self._scroll.draw(rest, rows)

    def _banner(self) -> Banner:
        if not self._study:
            return Banner("telling", msg("Going over the game…"))
        name, turn = self._review.names[self._seat], self._review.could_know(self._seat)
        if turn is None:
            return Banner(
                "asking", msg("As {name} saw it. Walk through how far the clues went?", name=name)
            )
        offer = msg(
            "As {name} saw it. Go to turn {turn}, and see it step by step?", name=name, turn=turn
        )
        return Banner("asking", offer)

    def keys(self) -> list[Key]:
        keys = [Key("enter space", msg_in("key", "deduction"), self._walk)] if self._study else []
        if self._as_puzzle and self._study and self._review.could_know(self._seat) is not None:
            keys.append(Key("p", msg("as a puzzle"), partial(self._as_puzzle, self._seat)))
        if self._review.is_counted:
            keys += [
                Key("right", msg_in("key", "turn"), lambda: self._go_to(self._cursor + 1), "←→"),
                Key("left", "", lambda: self._go_to(self._cursor - 1)),
                Key("tab", msg("whose eyes"), partial(self._change_eyes, 1)),
                Key("s-tab", "", partial(self._change_eyes, -1)),
                Key("s", msg("see that turn"), self._replay),
                *self._scroll.keys(),
            ]
        return [*keys, Key("q escape", msg_in("key", "leave"), self._leave)]

    def _go_to(self, turn: int) -> None:
        self._turn = max(0, min(turn, len(self._review.turn_ends) - 1))

    def _change_eyes(self, step: int) -> None:
        self._seat = (self._seat + step) % len(self._review.names)
        self._turn, self._scroll = None, Scroll()
        self._come_back()  # which studies the new seat

    def _come_back(self) -> None:
        self.display.show(self)

    def _walk(self) -> None:
        walkthrough = Walkthrough(self._review, self._seat, self.display.spawn)
        self.display.show(WalkthroughScreen(self.display, walkthrough, self._come_back))

    def _replay(self) -> None:
        events = self._review.events
        screen = ReplayScreen(self.display, events, self._audit, self._seat, self._come_back)
        screen.replay.go_to_the_end_of(self._cursor)
        self.display.show(screen)


def _finding_rows(canvas: Canvas, study: SeatStudy, *, spaced: bool) -> Iterator[Line]:
    for finding in study.findings:
        if spaced:
            yield BLANK
        yield from canvas.wrapped([plain(finding.title, "heading")], canvas.width)
        for line in finding.lines:
            yield from canvas.wrapped([(("", "  "), ("", line))], canvas.width, 4)
