"""A long story is shown from its start only on request."""

from clue_client import Start
from clue_client.ui.web.regions import panes


async def test_the_early_part_comes_with_a_tap(live, site, monkeypatch):
    monkeypatch.setattr(panes, "_RECENT_PARAGRAPHS", 1)
    monkeypatch.setattr(panes, "_PARAGRAPHS_DROPPED", 1)
    [ann, _] = await live.lobby(2)
    mia = await site.seat(ann, "Mia", "watch")
    await ann.send(Start())
    await mia.sees("turn", "story")
    latest = mia.regions["story"]
    assert latest.count("<p ") == 1
    await mia.tap("whole-story")
    await mia.until(lambda: not mia.key("whole-story"))
    assert mia.regions["story"].count("<p ") > 1
    assert mia.regions["story"].endswith(latest[latest.index("<p ") :])
