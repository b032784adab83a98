"""The chart of how many answers each player had left, turn by turn."""

from collections.abc import Callable
from math import ceil

from clue_client.review import GameReview
from clue_client.ui.screen.panes.side import name_badge
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.spans import width
from clue_protocol.phrases import msg, msg_in

_BARS = " ▁▂▃▄▅▆▇█"
_WIDEST_NAME, _FIGURE = 12, 5
_AXIS_GAP = 6  # columns, at the least, from one of the axis's numbers to the next


def draw_chart(
    canvas: Canvas, review: GameReview, chosen: int, turn: int, go_to: Callable[[int], object]
) -> None:
    """Draws a band for each seat, pointing at the `chosen` one, above an axis with a cursor."""
    last = len(review.turn_ends) - 1
    when = msg("after turn {turn} of {last}", turn=turn, last=last) if turn else msg("as dealt")
    canvas = canvas.heading(msg("Answers left"), when)
    shown = [*map(canvas.translate, review.names)]
    names = min(_WIDEST_NAME, max(4, *map(width, shown)))
    plot = canvas.part(names + 3, 0, canvas.width - names - 3 - _FIGURE)
    if not plot.width:
        return
    # The turn that each column shows.
    turns = [(last + 1) * x // plot.width for x in range(plot.width - 1)] + [last]
    rows = max(1, (canvas.height - 1) // len(review.names))
    for seat, name in enumerate(shown):
        foot = canvas.row(rows * seat + rows - 1)
        foot.put(0, 0, "►" if seat == chosen else "", "heading")
        foot.write(2, 0, (name_badge(review.view.characters[seat], name, names),))
        answers = review.answers[seat][turn]
        foot.right(0, str(answers), "good" if answers == 1 else "strong")
        _draw_band(plot.part(0, rows * seat, height=rows), review, seat, turns)
    axis = rows * len(review.names)
    canvas.put(2, axis, msg_in("column", "turn"), "dim")
    _draw_axis(plot.row(axis), turns, turn)
    plot.on("click", lambda x, _: go_to(turns[x]))


def _draw_band(band: Canvas, review: GameReview, seat: int, turns: list[int]) -> None:
    """Draws one seat's bars. The top of the band stays empty, as a gap below the one above."""
    tallest, colour = 8 * band.height - min(band.height, 3), f"{review.view.characters[seat]}-ink"
    heights = [ceil(tallest * review.height(seat, turn)) for turn in turns]
    for y in range(band.height):
        below = 8 * (band.height - 1 - y)
        band.put(0, y, "".join(_BARS[max(0, min(8, h - below))] for h in heights), colour)
    if 0 in heights:
        x = heights.index(0)
        known = band.translate(msg("turn {turn}", turn=review.could_know(seat)))
        band.put(x, band.height - 1, "·" * band.width, "good")
        band.put(
            x, band.height - 1, f"✓ {known} " if x + len(known) + 3 <= band.width else "✓", "good"
        )


def _draw_axis(axis: Canvas, turns: list[int], cursor: int) -> None:
    steps = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
    every = next((n for n in steps if n * len(turns) >= _AXIS_GAP * (turns[-1] + 1)), 5000)

    def column(turn: int) -> int:
        return next(x for x, shown in enumerate(turns) if shown >= turn)

    axis.put(0, 0, "─" * axis.width, "rule")
    marker = f"▲{cursor}"
    at = column(cursor)
    if at + len(marker) > axis.width:
        marker = f"{cursor}▲"
        at -= len(marker) - 1
    for turn in range(0, turns[-1] + 1, every):
        x, text = column(turn), str(turn)
        if x + len(text) <= axis.width and (x + len(text) < at or x > at + len(marker)):
            axis.put(x, 0, text, "dim")
    axis.put(at, 0, marker, "chosen")
