"""Keeping a host's computer awake. wakepy's own switches stand in for the system."""

import asyncio
from contextlib import contextmanager

import pytest
from wakepy import keep

from clue_client.hosting import staying_awake
from clue_client.hosting.staying_awake import REFUSED, stay_awake


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    monkeypatch.setattr(staying_awake, "CHECK_SECONDS", 0.001)


async def test_sleep_is_prevented_only_while_people_are_at_a_table(monkeypatch):
    loop, changes, real = asyncio.get_running_loop(), asyncio.Queue(), keep.running

    @contextmanager
    def watched(**options):
        with real(**options) as mode:
            loop.call_soon_threadsafe(changes.put_nowait, mode.active_method.name)
            yield mode
        loop.call_soon_threadsafe(changes.put_nowait, "released")

    monkeypatch.setattr(keep, "running", watched)
    tables, warnings = ["one"], []
    task = asyncio.create_task(stay_awake(lambda: tables, warnings.append))
    for end in (tables.clear, task.cancel):
        tables[:] = ["one"]
        assert await changes.get() == "WakepyFakeSuccess"
        end()
        assert await changes.get() == "released"
    assert not warnings


async def test_a_refusal_is_told_once(monkeypatch):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    warnings = []
    await stay_awake(lambda: True, warnings.append)
    assert warnings == [REFUSED]
