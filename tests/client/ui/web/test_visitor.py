"""What a visitor keeps of the drawings that it has replaced."""

import gc
import weakref

from clue_client.ui.web.page_socket import Tap
from clue_client.ui.web.visitor import Visitor, notice


async def test_an_old_drawing_is_freed_without_the_garbage_collector():
    drawn = []

    def draw(actions):
        drawn.append(weakref.ref(actions))
        actions.add_on_demand(lambda: actions.key("seldom", print))
        return notice("Hello", actions.button("Again", "again", lambda: actions))

    visitor = Visitor()
    gc.disable()
    try:
        visitor.show(draw)
        for _ in range(3):
            visitor.tap(Tap("again", {}))
        assert [each() is not None for each in drawn] == [False, False, True]
    finally:
        gc.enable()
        await visitor.close()
