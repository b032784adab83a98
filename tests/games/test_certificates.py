"""`wss://` invites: with the server's own certificate, and through the manual's nginx."""

import datetime
import re
import shutil
import socket
import subprocess

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.command import LOOPBACK, ROOT, run
from tests.games.test_pipe import wander


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """For localhost, from an authority that the commands of this test trust."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=localhost"), datetime.timedelta(1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    chain, secret = tmp_path / "fullchain.pem", tmp_path / "privkey.pem"
    chain.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM))
    secret.write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    monkeypatch.setenv("SSL_CERT_FILE", str(chain))
    return chain, secret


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
    assert "does not trust" in misnamed.stderr


def test_a_certificate_without_its_key(certificate):
    assert "Cannot use the certificate" in run("serve", *LOOPBACK, "--cert", certificate[0]).stderr


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def test_a_game_through_the_manuals_nginx_configuration(start, certificate, tmp_path):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx:
        pytest.skip("nginx is not installed")
    outer, inner = free_port(), free_port()
    site = re.search("```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.S)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{outer}").replace(":7654", f":{inner}")
    site = site.replace("/etc/letsencrypt/live/clue.example.org", str(tmp_path))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
    main = (
        f"daemon off; master_process off; pid {tmp_path}/pid; error_log stderr notice; events {{}}"
    )
    (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch} {site} }}")

    proxied = ("--plain", "--public-address", f"localhost:{outer}", "--trusted-proxy", "127.0.0.1")
    invite = start("serve", "--port", inner, "--json", *proxied).next("ready")["invite"]
    command = [nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as proxy:
        try:
            assert "[notice]" in proxy.stderr.readline(), "it logs only once it is listening"
            play_at(start, invite)
        finally:
            proxy.terminate()
