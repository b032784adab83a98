"""What a phone and its owner do by habit: tap twice, press Back, look away, and not update."""

import re

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from clue_client import RigGame, Show, Start
from tests.client.ui.web.chromium import CHROMIUM, PHONE, PageUser
from tests.client.ui.web.test_chromium import browser  # noqa: F401
from tests.live import KNOWN, move

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")

# Taps where the large button first was, as if so many milliseconds after the page last changed.
TAP_NEXT = """(delay) => {
  const { x, y, width, height } = next.getBoundingClientRect();
  window.where ??= { clientX: x + width / 4, clientY: y + height / 2 };
  const tap = new MouseEvent("click", { bubbles: true, detail: 1, ...where });
  Object.defineProperty(tap, "timeStamp", { value: (window.changedAt ?? 0) + delay });
  const [sent, realSend] = [[], send];
  send = (message) => sent.push(message.key) && realSend(message);
  document.elementFromPoint(where.clientX, where.clientY).dispatchEvent(tap);
  send = realSend;
  if (sent.length) {
    const changed = new MutationObserver(() => {
      window.changedAt = performance.now();
      changed.disconnect();
    });
    changed.observe(ask, { subtree: true, childList: true, attributes: true });
  }
  return sent.map((key) => key.split("@")[0]);
}"""
# An iPhone on plain http.
IPHONE = """
  delete Navigator.prototype.wakeLock;
  delete Navigator.prototype.vibrate;
  Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
  window.sessions = [];
  navigator.audioSession = { set type(type) { sessions.push(type); } };
  new MutationObserver(() => (window.hasGlowed ||= window.glow?.hidden === false))
    .observe(document, { subtree: true, attributeFilter: ["hidden"] });
"""
GLOW_AROUND_A_TAP = """() => {
  calling.ring();
  const before = glow.checkVisibility();
  document.body.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
  return [before, glow.checkVisibility()];
}"""


async def phone_at(browser, link, script="", **options):  # noqa: F811
    context = await browser.new_context(**PHONE, **options)
    await context.add_init_script(script)
    user = PageUser(await context.new_page())
    await user.page.goto(link)
    return user


async def deal_to_the_phone_first(ann):
    await ann.send(RigGame(replace(KNOWN, first=2, dice=((6, 6),))))
    await ann.send(Start())


async def test_an_iphone_stays_awake_is_called_and_takes_no_late_tap(live, site, browser):  # noqa: F811
    ann, _ = await live.lobby(2, rules="speed")
    cat = await phone_at(browser, await site.link(ann), IPHONE)
    page = cat.page
    await cat.sit("Cat")
    video = page.locator("video")
    await page.wait_for_function("video => video.currentTime > 0", arg=await video.element_handle())
    assert await video.evaluate("video => [video.muted, video.loop]") == [False, False]
    await video.evaluate("video => { video.currentTime = 15; }")
    await page.wait_for_function(
        "video => video.currentTime < 10", arg=await video.element_handle()
    )

    await deal_to_the_phone_first(ann)
    await cat.play(until=lambda key: key.startswith("suggest"))
    assert await page.evaluate("[hasGlowed, ...sessions.slice(0, 2)]") == [
        True,
        "ambient",
        "playback",
    ]
    assert await page.evaluate(GLOW_AROUND_A_TAP) == [True, False]
    await cat.press("Suggest")
    await move(ann, Show("candlestick"))
    await cat.sees("Got it", "#next")
    assert await page.evaluate(TAP_NEXT, 0)
    await cat.sees("End turn", "#next")
    for delay, sent in ((450, []), (700, []), (1000, ["end"])):
        assert await page.evaluate(TAP_NEXT, delay) == sent
    assert cat.errors == []


async def test_back_a_wake_lock_a_notification_and_footsteps(live, site, browser):  # noqa: F811
    script = """
      window.calls = [];
      Document.prototype.hasFocus = () => false;
      WakeLock.prototype.request = async (kind) => calls.push(kind) && { released: false };
      Notification.requestPermission = async () => {
        calls.push("asked");
        Object.defineProperty(Notification, "permission", { value: "granted" });
        return "granted";
      };
      ServiceWorkerRegistration.prototype.showNotification = async (title, { body }) =>
        calls.push(body);
      window.BiquadFilterNode = class extends BiquadFilterNode {
        constructor(audio, options) {
          if (options.frequency < 1000) calls.push("footstep");
          super(audio, options);
        }
      };
    """
    ann, _ = await live.lobby(2)
    link = await site.link(ann)
    cat = await phone_at(browser, link, script)
    page = cat.page

    async def go_back():
        await page.wait_for_function("() => history.state === 'guard'")
        await page.evaluate("history.back()")

    await cat.sit("Cat")
    await cat.press(re.compile("^Chat"))
    await cat.press("Menu")
    await expect(page.locator("dialog")).to_be_visible()
    assert await page.evaluate("calls") == ["screen"]
    await cat.press("Notify me when it is my turn")
    await expect(page.locator("#notifies")).to_have_attribute("aria-pressed", "true")

    await go_back()
    await expect(page.locator("dialog")).to_be_empty()
    await page.reload()
    await expect(page.locator("body")).to_have_attribute("data-tab", "chat")
    await go_back()
    await expect(page.locator("body")).to_have_attribute("data-tab", "stage")
    await go_back()
    await cat.sees("To leave the table, open the menu.")
    assert page.url == link

    await cat.press("Menu")  # the stand-in's permission did not outlast the reload
    await cat.press("Notify me when it is my turn")
    await expect(page.locator("#notifies")).to_have_attribute("aria-pressed", "true")
    await deal_to_the_phone_first(ann)
    await page.wait_for_function("() => calls.length > 2")
    assert await page.evaluate("calls") == ["screen", "asked", "You are needed at the table."]

    await cat.take(await cat.play(until=lambda key: key.startswith("go")))
    await page.wait_for_function("() => calls.includes('footstep')")
    await page.wait_for_selector(".picker")
    await go_back()
    await page.wait_for_selector("#board")
    assert cat.errors == []


async def test_a_browser_that_cannot_play_is_told_what_to_try(live, site, browser):  # noqa: F811
    link = await site.link(await live.open())
    old = await phone_at(browser, link, "delete window.HTMLDialogElement", locale="de")
    await expect(old.page.locator("body")).to_have_text(
        re.compile("^Dieser Browser ist zu alt.*iOS.15.4[^.]*.$"), use_inner_text=True
    )
    assert await old.page.evaluate("socket") is None

    plain = await phone_at(browser, link, java_script_enabled=False)
    await expect(plain.page.locator("noscript p")).to_be_visible()


async def test_a_page_that_never_connects_says_so_and_polls_before_each_socket(live, site, browser):  # noqa: F811
    script = """
      window.tries = [];
      const realFetch = fetch;
      window.fetch = async (url, options) => {
        if (options?.method !== "HEAD") return realFetch(url, options);
        if (tries.push("poll") < 3) throw new TypeError();
        return realFetch(url, options);
      };
      window.WebSocket = class extends WebSocket {
        constructor(url) { super(tries.push("socket") > 1 ? url : `${url}-refused`); }
      };
      const later = setTimeout;
      window.setTimeout = (act, ms, ...rest) => act.name === "reconnect"
        ? (window.retryNow = act) && 0 : later(act, ms, ...rest);
    """
    mia = await phone_at(browser, await site.link(await live.open()), script)
    await mia.sees("turn off any VPN")
    for _ in range(2):
        await mia.page.evaluate("retryNow()")
    await mia.sees("Your name")
    assert await mia.page.evaluate("tries") == ["socket", "poll", "poll", "socket"]
    await expect(mia.page.locator("#offline")).to_be_hidden()


async def test_the_policy_names_the_socket_for_an_older_safari(site):
    response = await site.http.get(await site.link())
    host = site.url.removeprefix("http://")
    policy = response.headers["Content-Security-Policy"]
    assert policy.endswith(f"connect-src 'self' ws://{host} wss://{host}")
