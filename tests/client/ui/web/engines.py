"""Chromium, Firefox and WebKit at a phone's size, behind the same few methods.

Playwright drives only its own builds of Firefox and WebKit. Debian's are driven here by the
standard protocols: Firefox by WebDriver BiDi, and WebKit by WebDriver. Browsers call home, and
these ports are fixed, so start them only inside a network namespace.
"""

import asyncio
import base64
import itertools
import json
import os
import shutil
import signal
import subprocess
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import pytest
from playwright.async_api import async_playwright

from tests.client.ui.web.chromium import CHROMIUM, FLAGS, PATIENCE_MS, PHONE, PageUser

PORT = 4444
DRIVER = f"127.0.0.1:{PORT}"
SIZE = PHONE["viewport"]


def installed(*names):
    """Returns the path of the first of these programs that is there, or skips the test."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is not installed"
    )


@contextmanager
def running(command, home, stdout=subprocess.DEVNULL, **variables):
    """Runs a program with none of the user's settings or proxies, and then ends all it started."""
    env = {"PATH": os.environ["PATH"], "HOME": str(home), **variables}
    streams = {"stdout": stdout, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, start_new_session=True, **streams) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)


async def once_listening(request):
    """Repeats a request until the driver, which does not say when it has started, takes it."""
    async with asyncio.timeout(PATIENCE_MS / 1000):
        while True:
            try:
                return await request()
            except aiohttp.ClientConnectorError:
                await asyncio.sleep(0.1)


def tap_actions(x, y, pointer):
    steps = [
        {"type": "pointerMove", "x": x, "y": y, "duration": 0},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    parameters = {"pointerType": pointer}
    return [{"type": "pointer", "id": "finger", "parameters": parameters, "actions": steps}]


def key_actions(text):
    steps = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
    return [{"type": "key", "id": "keyboard", "actions": steps}]


class Chromium:
    def __init__(self, user):
        self._page, self.errors = user.page, user.errors
        self.open, self.reload = user.page.goto, user.page.reload
        self.evaluate, self.screenshot = user.page.evaluate, user.page.screenshot
        self.tap, self.type = user.page.touchscreen.tap, user.page.keyboard.type

    @classmethod
    @asynccontextmanager
    async def started(cls, home):
        if not CHROMIUM:
            pytest.skip("chromium is not installed")
        flags = [flag for flag in FLAGS if not flag.startswith("--host-resolver-rules")]
        async with (
            async_playwright() as playwright,
            await playwright.chromium.launch(executable_path=CHROMIUM, args=flags) as browser,
        ):
            yield cls(await PageUser.at(browser, "about:blank", PHONE))

    async def resize(self, size):
        await self._page.set_viewport_size(size)


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self._tab, self.errors = socket, itertools.count(), None, []

    @classmethod
    @asynccontextmanager
    async def started(cls, home):
        command = [installed("firefox-esr", "firefox"), "--headless", "--profile", home]
        with running([*command, f"--remote-debugging-port={PORT}"], home):
            async with aiohttp.ClientSession() as http:
                url = f"ws://{DRIVER}/session"
                firefox = cls(await once_listening(lambda: http.ws_connect(url, max_msg_size=0)))
                await firefox._begin()
                yield firefox

    async def _begin(self):
        await self._call("session.new", capabilities={})
        await self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = await self._call("browsingContext.create", type="tab")
        await self.resize(SIZE)

    async def _call(self, method, **params):
        await self._socket.send_json({"id": next(self._ids), "method": method, "params": params})
        while (message := await self._socket.receive_json())["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def open(self, url):
        await self._call("browsingContext.navigate", url=url, wait="complete", **self._tab)

    async def reload(self):
        await self._call("browsingContext.reload", wait="complete", **self._tab)

    async def resize(self, size):
        await self._call("browsingContext.setViewport", viewport=size, **self._tab)

    async def evaluate(self, expression):
        as_json = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        reply = await self._call(
            "script.evaluate", expression=as_json, target=self._tab, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    async def tap(self, x, y):
        await self._call("input.performActions", actions=tap_actions(x, y, "touch"), **self._tab)

    async def type(self, text):
        await self._call("input.performActions", actions=key_actions(text), **self._tab)

    async def screenshot(self):
        reply = await self._call("browsingContext.captureScreenshot", **self._tab)
        return base64.b64decode(reply["data"])


class WebKit:
    # Without this, the toolbar keeps the window wider than a phone.
    NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; font-size: 1px }"
    # Its driver has no log, and can run nothing before a page loads. So what goes wrong while
    # it loads is not heard here, though a script's error then stops the page from connecting.
    GATHER_ERRORS = """(() => {
        const errors = (window.gatheredErrors = []);
        addEventListener("error", (event) => errors.push(event.message));
        addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
        addEventListener("securitypolicyviolation", (event) =>
            errors.push(`${event.violatedDirective} blocked ${event.blockedURI}`));
    })()"""

    def __init__(self, http):
        self._http, self._url, self.errors = http, f"http://{DRIVER}/session", []

    @classmethod
    @asynccontextmanager
    async def started(cls, home):
        driver = [installed("WebKitWebDriver"), f"--port={PORT}"]
        # It has no headless mode. This display has no file, so it is the namespace's alone.
        display = [installed("Xvfb"), "-displayfd", "1", "-nolisten", "unix"]
        style = home / ".config/gtk-3.0/gtk.css"
        style.parent.mkdir(parents=True)
        style.write_text(cls.NARROW_TOOLBAR)
        with (
            running(display, home, subprocess.PIPE) as xvfb,
            running(driver, home, DISPLAY=f":{int(xvfb.stdout.readline())}", NO_AT_BRIDGE="1"),
        ):
            async with aiohttp.ClientSession() as http:
                webkit = cls(http)
                await webkit._begin()
                yield webkit

    async def _begin(self):
        wanted = {"alwaysMatch": {"timeouts": {"script": 2 * PATIENCE_MS}}}
        session = await once_listening(lambda: self._call("", capabilities=wanted))
        self._url += f"/{session['sessionId']}"
        await self.resize(SIZE)

    async def _call(self, path, method="POST", **body):
        content = {"json": body} if method == "POST" else {}
        async with self._http.request(method, self._url + path, **content) as response:
            value = (await response.json())["value"]
            assert response.ok, value
            return value

    async def open(self, url):
        await self._call("/url", url=url)
        await self.evaluate(self.GATHER_ERRORS)

    async def reload(self):
        await self._call("/refresh")
        await self.evaluate(self.GATHER_ERRORS)

    async def resize(self, size):
        toolbar = await self.evaluate("outerHeight - innerHeight")
        await self._call("/window/rect", width=size["width"], height=size["height"] + toolbar)

    async def evaluate(self, expression):
        script = f"return (async () => [await ({expression}), window.gatheredErrors?.splice(0)])()"
        value, errors = await self._call("/execute/sync", script=script, args=[])
        self.errors += errors or []
        return value

    async def tap(self, x, y):
        await self._call("/actions", actions=tap_actions(x, y, "mouse"))  # it has no touch

    async def type(self, text):
        await self._call("/actions", actions=key_actions(text))

    async def screenshot(self):
        return base64.b64decode(await self._call("/screenshot", "GET"))


ENGINES = {"chromium": Chromium, "firefox": Firefox, "webkit": WebKit}
