"""Copy and Share, in a real browser."""

import pytest

from tests.client.ui.web.chromium import CHROMIUM, PHONE, PageUser
from tests.client.ui.web.test_chromium import browser

__all__ = ["browser"]
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


async def test_a_copied_link_can_be_pasted_as_a_code_and_share_needs_a_sheet(live, site, browser):
    link = await site.link(await live.open())
    mia = await PageUser.at(browser, link, PHONE)
    await mia.sit("Mia")
    await mia.press("Copy")
    await mia.sees("Copied")
    assert not await mia.button("Share").count()

    await mia.page.add_init_script("navigator.share = async ({ url }) => { window.shared = url; }")
    await mia.page.goto(await site.link())
    await mia.page.get_by_label("by its code").press("Control+V")
    await mia.press("Join")
    await mia.press("Share")
    assert await mia.page.evaluate("shared") == link
    assert mia.errors == []
