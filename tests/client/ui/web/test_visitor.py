"""What a visitor does with drawings and buttons that are out of date."""

import asyncio
import gc
import weakref

import pytest

from clue_client.ui.web.asker import PageAsker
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


async def test_stop_waiting_can_be_tapped_again_after_the_wait_has_ended():
    visitor = Visitor()
    asker = PageAsker(visitor, lambda: None)
    asker.tell("Asking the owner.")
    with pytest.raises(TimeoutError):
        async with asker.stoppable():
            visitor.tap(Tap("stop"))
            await asyncio.Event().wait()
    visitor.tap(Tap("stop"))
    assert not visitor.problem
    await visitor.close()
