"""The page and the referee at one address, through the manual's nginx."""

import re
import shutil
import ssl
import subprocess

import aiohttp
import pytest

from tests.client.ui.web.socket_page import SocketPage
from tests.command import ROOT
from tests.games.test_certificates import certificate, free_port  # noqa: F401


def nginx_block(page):
    return re.search("```nginx\n(.*?)```", (ROOT / f"docs/{page}.md").read_text("utf-8"), re.S)[1]


async def test_a_browser_opens_a_table_through_nginx(start, certificate, tmp_path):  # noqa: F811
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx:
        pytest.skip("nginx is not installed")
    outer, referee, page_port = free_port(), free_port(), free_port()
    site = nginx_block("browser") + nginx_block("hosting").replace(":7654", ":$clue_port")
    for written, here in {
        " 7655;": f" {page_port};",
        " 7654;": f" {referee};",
        "listen 443": f"listen 127.0.0.1:{outer}",
        "/etc/letsencrypt/live/clue.example.org": str(tmp_path),
    }.items():
        site = site.replace(written, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
    main = f"daemon off; master_process off; pid {tmp_path}/pid; error_log stderr notice;"
    config = tmp_path / "nginx.conf"
    config.write_text(f"{main} events {{}} http {{ access_log off; {scratch} {site} }}", "utf-8")

    proxied = ("--plain", "--public-address", f"localhost:{outer}", "--trusted-proxy", "127.0.0.1")
    ports = ("--port", referee, "--browser", "--browser-port", page_port)
    url = start("serve", "--json", *ports, *proxied).next("ready")["browser"]
    assert url == f"https://localhost:{outer}"
    trusting = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=certificate[0]))
    with subprocess.Popen([nginx, "-e", "stderr", "-c", config], stderr=subprocess.PIPE) as proxy:
        try:
            assert b"[notice]" in proxy.stderr.readline(), "it logs only once it is listening"
            async with aiohttp.ClientSession(connector=trusting) as http:
                page = await SocketPage.open(http, url)
                await page.tap("answer", name="Mia")
                link = url + await page.until(lambda: page.updates[-1].get("go"))
                await (await SocketPage.open(http, link, page.secret)).sees(link)
        finally:
            proxy.terminate()
