"""Many terminals in one process."""

import asyncio
import base64
import signal


async def test_each_terminal_edits_its_own_line(typist):
    people = [typist(text=f"line {n}?") for n in range(6)]
    lines = await asyncio.gather(*(one.enters("\x7f!") for one in people))
    assert lines == [f"line {n}!" for n in range(6)]


async def test_a_terminal_installs_no_signal_handler(typist):
    def handlers():
        return {number: signal.getsignal(number) for number in signal.valid_signals()}

    before = handlers()
    await typist().enters("running")
    assert handlers() == before


async def test_copying_reaches_only_that_person_s_terminal_and_clipboard(typist):
    copied = []

    def clipboard(text):
        copied.append(text)
        return True

    ann, bob = typist(clipboard), typist()
    assert await ann.terminal.copy("Ann's")
    assert not await bob.terminal.copy("Bob's")
    assert copied == ["Ann's"]
    assert base64.b64encode(b"Bob's").decode() in bob.written.getvalue()
    assert "]52;" in ann.written.getvalue()
    assert base64.b64encode(b"Bob's").decode() not in ann.written.getvalue()


async def test_an_interrupt_is_ctrl_c(typist):
    ann = typist()
    await ann.enters("running")
    ann.terminal.interrupt()
    await asyncio.wait_for(ann.running, 30)
    assert "\x1b[?1049l" in ann.written.getvalue()
