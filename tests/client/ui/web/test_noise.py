"""Both ends of the page's cipher, against published vectors and against each other."""

import hashlib
import hmac
import random

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from playwright.async_api import Error, async_playwright

from clue_client.ui.web import noise
from clue_client.ui.web.encrypted_socket import BLOCK_BYTES
from clue_client.ui.web.rendering import static_file
from tests.client.ui.web.chromium import CHROMIUM, launch

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
unhex = bytes.fromhex

# Noise_NN_25519_ChaChaPoly_SHA256 from the vectors of cacophony, a Haskell library:
# https://github.com/haskell-cryptography/cacophony. Its handshake has a prologue and payloads,
# and ours has none. That changes only the reply's tag, which is from Python's noiseprotocol 0.3.1.
PAGE_KEY = unhex("893e28b9dc6ca8d611ab664754b8ceb7bac5117349a4439a6b0569da977c464a")
SERVER_KEY = unhex("bbdb4cdbd309f1a1f2e1456967fe288cadd6f712d65dc7b7793d5e63da6b375b")
GREETING = unhex("ca35def5ae56cec33dc2036731ab14896bc4c75dbb07a61f879f8e3afa4c7944")
REPLY = unhex(
    "95ebc60d2b1fa672c1f46a8aa265ef51bfe38e7ccb39ec5be34069f144808843"
    "8135a3387a8c448967aabb455209f5d3"
)
FROM_PAGE = {
    b"F. A. Hayek": unhex("eb1a3e3d80c1792b1bb9cb0e1382f8d8322bfb1ca7c4c8517bb686"),
    b"Jean-Baptiste Say": unhex(
        "c77048eb6919fdfe8fe45842bfc5b8d1ff50d1e20c717453ccdfe6176d805b996d"
    ),
}
FROM_SERVER = {
    b"Carl Menger": unhex("c781b198d2a974eb1da2c7d518c000cf6396de87ca540963c03713"),
    b"Eugen B\xf6hm von Bawerk": unhex(
        "61834d7069dcfb7a1adf8d5ac910f83fa04c73a67789895c6f5f995c5db2ce88e49b124178"
    ),
}


@pytest.fixture
async def js():
    """Calls a function beside noise.js, with bytes for its arguments and its result."""
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        page = await browser.new_page()
        await page.add_script_tag(content=static_file("noise.js").decode())

        async def call(function, *arguments):
            script = f"""(all) => [...({function})(
                ...all.map((text) => Uint8Array.from(text, (one) => one.charCodeAt(0)))
            )].map((byte) => String.fromCharCode(byte)).join("")"""
            result = await page.evaluate(script, [one.decode("latin-1") for one in arguments])
            return result.encode("latin-1")

        yield call
        await browser.close()


def test_the_server_follows_the_noise_vector():
    reply, receiving, sending = noise.respond(
        GREETING, X25519PrivateKey.from_private_bytes(SERVER_KEY)
    )
    assert reply == REPLY
    assert [*map(receiving.decrypt, FROM_PAGE.values())] == [*FROM_PAGE]
    assert [*map(sending.encrypt, FROM_SERVER)] == [*FROM_SERVER.values()]
    with pytest.raises(ValueError, match="repeated"):
        receiving.decrypt(FROM_PAGE[b"F. A. Hayek"])


@needs_chromium
async def test_the_page_follows_the_noise_vector_and_refuses_what_was_altered(js):
    assert await js("(key) => noise.initiate(key).greeting", PAGE_KEY) == GREETING
    finish = "(key, reply) => (window.cipher = noise.initiate(key).finish(reply)) && []"
    for altered in (REPLY[:-1] + b"x", b"x" + REPLY[1:], REPLY[:-1], b""):
        with pytest.raises(Error, match="altered"):
            await js(finish, PAGE_KEY, altered)
    await js(finish, PAGE_KEY, REPLY)
    for plaintext, ciphertext in FROM_PAGE.items():
        assert await js("cipher.encrypt", plaintext) == ciphertext
    for plaintext, ciphertext in FROM_SERVER.items():
        assert await js("cipher.decrypt", ciphertext) == plaintext
    with pytest.raises(Error, match="altered"):
        await js("cipher.decrypt", ciphertext)
    assert len({await js("() => noise.initiate().greeting") for _ in range(2)}) == 2


@needs_chromium
async def test_the_pages_primitives_follow_the_rfcs(js):
    # RFC 7748, section 5.2
    for scalar, point, product in [
        (
            "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
            "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
            "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
        ),
        (
            "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
            "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
            "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
        ),
    ]:
        assert await js("noise.primitives.x25519", unhex(scalar), unhex(point)) == unhex(product)

    # RFC 8439, section 2.8.2
    key, nonce = bytes(range(0x80, 0xA0)), unhex("070000004041424344454647")
    plaintext = (
        b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the "
        b"future, sunscreen would be it."
    )
    associated = unhex("50515253c0c1c2c3c4c5c6c7")
    message = await js("noise.primitives.encrypt", key, nonce, plaintext, associated)
    assert message[:16].hex() == "d31a8d34648e60db7b86afbc53ef7ec2"
    assert message[-16:].hex() == "1ae10b594f09e26a7e902ecbd0600691"

    # RFC 4231, section 4.3
    digest = await js("noise.primitives.hmac", b"Jefe", b"what do ya want for nothing?")
    assert digest.hex() == "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"


@needs_chromium
async def test_the_pages_primitives_agree_with_pythons(js):
    some = random.Random(1).randbytes
    for length in (0, 1, 15, 16, 17, 55, 56, 63, 64, 65, 119, 120, 128, BLOCK_BYTES):
        key, point, nonce, data, associated = map(some, (32, 32, 12, length, length % 37))
        shared = X25519PrivateKey.from_private_bytes(key).exchange(
            X25519PublicKey.from_public_bytes(point)
        )
        message = ChaCha20Poly1305(key).encrypt(nonce, data, associated)
        assert await js("noise.primitives.x25519", key, point) == shared
        assert await js("noise.primitives.sha256", data) == hashlib.sha256(data).digest()
        assert await js("noise.primitives.hmac", key, data) == hmac.digest(key, data, "sha256")
        assert await js("noise.primitives.encrypt", key, nonce, data, associated) == message
        assert await js("noise.primitives.decrypt", key, nonce, message, associated) == data
