"""The Noise protocol `Noise_NN_25519_ChaChaPoly_SHA256`. static/noise.js is the other end.

The page sends a new public key, the server answers with one of its own, and both derive a key for
each direction. The names follow the specification: https://noiseprotocol.org/noise.html

The pattern has no long-term key. A browser could learn one only from the page itself, so whoever
could pose as the server could as well replace that key, or the script that checks it.
"""

import hashlib

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

PROTOCOL_NAME = b"Noise_NN_25519_ChaChaPoly_SHA256"
KEY_BYTES, TAG_BYTES = 32, 16


class CipherState:
    """Encrypts or decrypts the messages of one direction, each once and in order."""

    def __init__(self, key: bytes) -> None:
        self._cipher, self._count = ChaCha20Poly1305(key), 0

    def encrypt(self, plaintext: bytes, associated: bytes = b"") -> bytes:
        return self._cipher.encrypt(self._next_nonce(), plaintext, associated)

    def decrypt(self, ciphertext: bytes, associated: bytes = b"") -> bytes:
        """Returns the plaintext. Raises `ValueError` unless this is the next message, unaltered."""
        try:
            return self._cipher.decrypt(self._next_nonce(), ciphertext, associated)
        except InvalidTag:
            raise ValueError("The message was altered, repeated or out of order.") from None

    def _next_nonce(self) -> bytes:
        nonce = bytes(4) + self._count.to_bytes(8, "little")
        self._count += 1
        return nonce


def respond(greeting: bytes, own_key: X25519PrivateKey) -> tuple[bytes, CipherState, CipherState]:
    """Answers a page's first message. `own_key` must be new, and never be used again.

    Returns the reply, the cipher for receiving and the cipher for sending. Raises `ValueError` if
    the greeting is anything but a usable public key.
    """
    shared = own_key.exchange(X25519PublicKey.from_public_bytes(greeting))
    public = own_key.public_key().public_bytes_raw()
    chaining_key, key = derive_keys(PROTOCOL_NAME, shared)
    reply = public + CipherState(key).encrypt(b"", handshake_hash(greeting, public))
    receiving, sending = map(CipherState, derive_keys(chaining_key, b""))
    return reply, receiving, sending


def derive_keys(chaining_key: bytes, material: bytes) -> tuple[bytes, bytes]:
    keys = HKDF(SHA256(), 2 * KEY_BYTES, salt=chaining_key, info=b"").derive(material)
    return keys[:KEY_BYTES], keys[KEY_BYTES:]


def handshake_hash(initiator_key: bytes, responder_key: bytes) -> bytes:
    """Hashes the handshake as far as the reply's tag. The prologue and the payload are empty."""
    digest, prologue, payload = PROTOCOL_NAME, b"", b""
    for data in (prologue, initiator_key, payload, responder_key):
        digest = hashlib.sha256(digest + data).digest()
    return digest
