"""A server's keys: one for TLS, which invites pin, and one that signs its games."""

import datetime
import hmac
import ssl
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import NameOID

from clue_protocol.errors import ClueError
from clue_protocol.flush import flush_to_disk
from clue_protocol.hashes import RefereeKey
from clue_protocol.phrases import msg
from clue_server.data_folder import REFEREE_KEY, TLS_KEY, DamagedData


def referee_key(data: Path) -> RefereeKey:
    """Returns the key that signs games, which it makes on first use."""
    path = data / REFEREE_KEY
    if not path.exists():
        _save(path, _pem(ed25519.Ed25519PrivateKey.generate()))
    try:
        key = serialization.load_pem_private_key(path.read_bytes(), None)
    except (ValueError, TypeError):
        key = None
    if not isinstance(key, ed25519.Ed25519PrivateKey):
        raise DamagedData(msg("{path} is not an Ed25519 key.", path=path))
    return RefereeKey(key.private_bytes_raw())


def derived_secret(data: Path, purpose: str) -> bytes:
    """Returns 32 bytes that last as long as the referee's key, and tell nothing of it."""
    return hmac.digest((data / REFEREE_KEY).read_bytes(), purpose.encode(), "sha256")


def own_certificate(data: Path) -> Path:
    """Returns the file with the TLS key and its self-signed certificate, made on first use.

    Clients pin the key, so the certificate's name and dates do not matter.
    """
    path = data / TLS_KEY
    if not path.exists():
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "clue")])
        since, until = datetime.datetime(2020, 1, 1), datetime.datetime(9999, 12, 31)
        builder = x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), since, until
        )
        _save(path, _pem(key) + builder.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM))
    pem = path.read_bytes()
    try:
        serialization.load_pem_private_key(pem, None)
        x509.load_pem_x509_certificate(pem)
    except (ValueError, TypeError):
        raise DamagedData(msg("{path} is not a key with its certificate.", path=path)) from None
    return path


def tls_context(certificate: Path, key: Path | None) -> tuple[ssl.SSLContext, x509.Certificate]:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.num_tickets = 0  # no client of ours resumes a session
    try:
        context.load_cert_chain(certificate, key, password="")
        return context, x509.load_pem_x509_certificate(certificate.read_bytes())
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ClueError(
            f"Cannot use the certificate {certificate}: {cause}."
            " It must be PEM, and its key must match it and have no passphrase."
        ) from None


def certified_name(certificate: x509.Certificate) -> str | None:
    try:
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except x509.ExtensionNotFound:
        return None
    return next((name for name in names.get_values_for_type(x509.DNSName) if "*" not in name), None)


def _pem(key: ec.EllipticCurvePrivateKey | ed25519.Ed25519PrivateKey) -> bytes:
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())


def _save(path: Path, pem: bytes) -> None:
    draft = path.with_suffix(".part")
    draft.touch(mode=0o600)
    with draft.open("wb") as file:
        file.write(pem)
        flush_to_disk(file)
    draft.replace(path)
