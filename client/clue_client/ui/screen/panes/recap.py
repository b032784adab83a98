"""What happened since your last turn, drawn."""

from clue_client.table.recap import Recap, RecapLine
from clue_client.text.story import who
from clue_client.ui.screen.panes.story import MARGIN
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.spans import Line, plain, wrapped
from clue_protocol.view import View


def split_recap(recap: Recap) -> tuple[Recap, Recap]:
    """For a screen with two places for it: the suggestions, and all the rest."""
    asked = [line for line in recap.lines if line.number]
    other = [line for line in recap.lines if not line.number]
    return Recap(recap.title, asked, []), Recap("News", other, recap.learnt)


def recap_rows(recap: Recap, view: View, width: int) -> list[Line]:
    news = wrapped((_line(view, line) for line in recap.lines), width, MARGIN)
    return [*news, *wrapped([plain(text, "good") for text in recap.learnt], width, 1)]


def draw_recap(canvas: Canvas, recap: Recap, view: View) -> Canvas:
    """Where it does not all fit, its end. Returns what is left below it."""
    rows = recap_rows(recap, view, canvas.width)
    if not rows:
        return canvas
    cut_off = max(0, len(rows) + 1 - canvas.height)
    canvas.heading(recap.title, "t" if cut_off else "").lines(rows[cut_off:])
    return canvas.below(len(rows) + 1)


def _line(view: View, line: RecapLine) -> Line:
    number = ("heading", f"{line.number or '':>2} ")
    if line.seat is None:
        return number, (line.tone, line.text)
    name = (view.characters[line.seat], who(view, line.seat))
    return number, name, (line.tone, f" {line.text}")
