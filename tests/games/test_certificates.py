"""`wss://` invites: with the server's own certificate, and through the manual's nginx."""

import re
import subprocess

import pytest

from tests.certificate import trusted_certificate
from tests.command import LOOPBACK, ROOT, run
from tests.games.test_pipe import wander
from tests.ports import reserved_port
from tests.tunnel import NGINX


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    return trusted_certificate(tmp_path, monkeypatch, "localhost")


def play_at(start, server):
    ann = start("pipe", server, "--name", "Ann", "--create")
    invite = ann.next("seated")["invite"]
    assert invite.startswith(f"{server}/")
    start("bot", invite).sees("is at the table")
    ann.send(type="start")
    assert wander(ann)["verdict"] == "fair"


def test_a_certificate_from_an_authority(start, certificate):
    server = start("serve", *LOOPBACK, "--json", "--cert", certificate[0], "--key", certificate[1])
    invite = server.next("ready")["invite"]
    assert invite.startswith("wss://localhost:")
    play_at(start, invite)
    misnamed = run("pipe", invite.replace("localhost", "127.0.0.1"), "--name", "Ann", "--create")
    assert "does not accept" in misnamed.stderr


def test_a_certificate_without_its_key(certificate):
    assert "Cannot use the certificate" in run("serve", *LOOPBACK, "--cert", certificate[0]).stderr


def nginx_site(certificate_folder, outer_port, game_port, page_port):
    """Returns the manual's nginx site, on these ports of this computer."""
    manual = (ROOT / "docs/players/server.md").read_text("utf-8")
    site = re.search("```nginx\n(.*?)```", manual, re.S)[1]
    for written, here in {
        " 7654;": f" {game_port};",
        " 7655;": f" {page_port};",
        "listen 443": f"listen 127.0.0.1:{outer_port}",
        "/etc/letsencrypt/live/clue.example.org": str(certificate_folder),
    }.items():
        site = site.replace(written, here)
    return site


def test_a_game_through_the_manuals_nginx_configuration(start, certificate, tmp_path):
    if not NGINX:
        pytest.skip("nginx is not installed")
    outer, inner = reserved_port(), reserved_port()
    site = nginx_site(tmp_path, outer, inner, reserved_port())
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
    main = (
        f"daemon off; master_process off; pid {tmp_path}/pid; error_log stderr notice; events {{}}"
    )
    (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch} {site} }}")

    proxied = ("--plain", "--public-address", f"localhost:{outer}", "--trusted-proxy", "127.0.0.1")
    invite = start("serve", "--port", inner, "--json", *proxied).next("ready")["invite"]
    command = [NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as proxy:
        try:
            assert "[notice]" in proxy.stderr.readline(), "it logs only once it is listening"
            play_at(start, invite)
        finally:
            proxy.terminate()
