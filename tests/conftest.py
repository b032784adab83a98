import os
import signal
import time
from datetime import date

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Under nohup, the commands that tests start would ignore a closed window too. They inherit an
# ignored signal, but not a handler.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


@pytest.fixture(autouse=True)
def clue_home(tmp_path, monkeypatch):
    """No test touches the real user's folders."""
    home = tmp_path / "home"
    monkeypatch.setenv("CLUE_HOME", str(home))
    monkeypatch.setenv("CLUE_NO_DISCOVERY", "1")  # nor browses this machine's own network
    monkeypatch.setenv("LANGUAGE", "en")  # whatever the language of whoever runs the tests
    return home


@pytest.fixture(autouse=True)
def same_luck(request, monkeypatch):
    from tests.luck import fix_luck

    fix_luck(monkeypatch, f"{request.node.name} {os.environ.get('CLUE_TEST_SEED', '')}")


@pytest.fixture
def puzzle_day(monkeypatch):
    """Fixes the day whose puzzle is today's, and returns it."""

    class FixedDate(date):
        @staticmethod
        def today():
            return date(2027, 1, 6)

    for module in ("actions.practice", "launch.practice", "practice.puzzle_coach"):
        monkeypatch.setattr(f"clue_client.{module}.date", FixedDate)
    return FixedDate.today()


@pytest.fixture
def midday():
    """Moves to a time zone where it is about noon, so that today stays today. Not on Windows."""
    change_zone = getattr(time, "tzset", lambda: None)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", f"NOON{time.gmtime().tm_hour - 12:+}")
        change_zone()
        yield
    change_zone()


@pytest.fixture
async def live(tmp_path):
    from tests.live import Live

    live = Live(tmp_path / "server")
    yield live
    await live.close()


@pytest.fixture
def start():
    """Starts `clue` commands, and kills those that are left at the end."""
    from tests.command import Running

    running = []

    def start(*arguments, **keywords):
        running.append(Running(*arguments, **keywords))
        return running[-1]

    yield start
    for command in running:
        command.kill()
