"""Draws a suggestion or an accusation over the board, while it is answered."""

from clue_client.table.scenes import Scene
from clue_client.ui.screen.panes.board import token
from clue_client.ui.screen.panes.cards import card_rows
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.spans import cut, plain
from clue_protocol.view import View

WIDTH = 44


def draw_scene(area: Canvas, view: View, scene: Scene) -> None:
    """Draws the scene in a box that keeps its size while the answers go round."""
    columns, tall = min(WIDTH, area.width - 4), area.height >= 16
    cards = card_rows(area.translate, scene.cards, columns, 3 if tall else 1)
    style = "bad" if scene.kind == "accusation" else "accent"
    inside = area.box(scene.title, columns, len(cards) + len(scene.rows) + 2, style)
    for y, row in enumerate(cards):
        inside.centre(y, row)
    for y, (seat, text, tone) in enumerate(scene.rows, len(cards) + 1):
        line = (
            token(view, view.characters[seat]),
            (tone, f" {cut(area.translate(text), columns - 3)}"),
        )
        inside.write(0, y, line)
    tone, outcome = scene.outcome
    inside.centre(inside.height - 1, plain(cut(area.translate(outcome), columns), tone))
