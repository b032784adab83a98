"""Confetti for the winner."""

from random import Random

from clue_client.ui.screen.widgets.canvas import Canvas
from clue_protocol.cards import SUSPECTS

_CELLS_A_PIECE = 14
_FRAMES = 24  # in which the last piece leaves the foot of the screen


def draw_confetti(canvas: Canvas, frame: int) -> None:
    """Draws one frame of confetti, which falls behind whatever is already drawn."""
    chance = Random(0)  # the same pieces in every frame
    fallen = 2 * canvas.height * frame / _FRAMES
    for _ in range(canvas.width * canvas.height // _CELLS_A_PIECE):
        x, above = chance.randrange(canvas.width), chance.uniform(0, canvas.height)
        y = int(fallen * chance.uniform(1, 1.4) - above)
        piece, colour = chance.choice("*•+▪"), chance.choice(SUSPECTS)
        x += (y // 2 + x) % 2
        if canvas.is_blank(x - 1, y, 3):
            canvas.put(x, y, piece, f"{colour}-ink")
