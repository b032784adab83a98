"""The page and the referee at one address, through the manual's nginx."""

import shutil
import ssl
import subprocess

import aiohttp
import pytest

from tests.client.ui.web.socket_page import SocketPage
from tests.games.test_certificates import certificate, nginx_site  # noqa: F401
from tests.ports import reserved_port


async def test_a_browser_opens_a_table_through_nginx(start, certificate, tmp_path):  # noqa: F811
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx:
        pytest.skip("nginx is not installed")
    outer, referee, page_port = reserved_port(), reserved_port(), reserved_port()
    site = nginx_site(tmp_path, outer, referee, page_port)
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
