"""A real browser, and a person who uses the page in it."""

import shutil

from playwright.async_api import expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# Nothing but the page under test may reach the network.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--ignore-certificate-errors",  # for service workers too, which no context's option reaches
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PATIENCE_MS = 90_000  # only so that a hang ends, and before pytest ends it, which names no line
NEXT_STEP = """() => document.body.dataset.screen === "game_over" || (offline.hidden && (
    document.querySelector("#next")?.dataset.do
    || document.querySelector(".picker [role=group]:not(:has([aria-pressed=true])) button")
        ?.dataset.do
    || document.querySelector("#choices [data-do^=aim]")?.dataset.do
    || document.querySelector("[data-do^='all-rooms:open']")?.dataset.do))"""
expect.set_options(timeout=PATIENCE_MS)


async def launch(playwright):
    return await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


class PageUser:
    """One person's browser. `errors` gathers what its console complains of."""

    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._on_console)

    def _on_console(self, message):
        is_reconnecting = (
            "WebSocket connection" in message.text or "?poll" in message.location["url"]
        )
        if message.type == "error" and not is_reconnecting:
            self.errors.append(message.text)

    @classmethod
    async def at(cls, browser, link, size, **options):
        context = await browser.new_context(**size, **options)
        user = cls(await context.new_page())
        await user.page.goto(link)
        return user

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    async def press(self, name):
        """By keyboard, since two quick taps on one spot count as one."""
        await self.button(name).first.press("Enter")

    async def sees(self, text, within="body"):
        await expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    async def sit(self, name, button=None):
        """In any language, by the form's first button, unless another is named."""
        await self.page.fill("#field-name", name)
        await (self.press(button) if button else self.page.press("#next", "Enter"))
        await self.page.wait_for_selector("body:not([data-screen=entry])")

    async def next_step(self):
        """Waits for one, and returns its key. None at the end of the game.

        Where a room or cards must be chosen first, it chooses the first on offer.
        """
        while True:
            key = await (await self.page.wait_for_function(NEXT_STEP)).json_value()
            if key is True or not key.startswith(("suggest:", "all-rooms:", "aim:")):
                return None if key is True else key
            await self.page.locator(f'[data-do="{key}"]').dispatch_event("click")
            await self.page.wait_for_function(f"key => ({NEXT_STEP})() !== key", arg=key)
            if key.startswith("aim:"):
                await self.page.locator("[data-do^='all-rooms:close']").dispatch_event("click")
                await self.page.wait_for_selector("#choices", state="detached")

    async def take(self, key):
        """Presses Enter on the next step, and waits until it has gone."""
        await self.page.evaluate("() => document.querySelector('#next')?.focus()")
        await self.page.keyboard.press("Enter")
        if key.startswith("check-accusation"):
            await self.press("Yes, accuse")
        gone = "key => document.querySelector('#next')?.dataset.do !== key"
        await self.page.wait_for_function(gone, arg=key)

    async def play(self, until=lambda key: False):
        """Takes each next step, to the end of the game or to one that `until` picks."""
        while (key := await self.next_step()) and not until(key):
            await self.take(key)
        return key
