"""A stand-in for a browser maker's push service, on loopback, and for the browsers that subscribe to it."""

import json
import secrets
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import asynccontextmanager

from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.hall import eventually


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class Device:
    def __init__(self, origin):
        self.origin, self.path = origin, f"/send/{secrets.token_urlsafe(12)}:a%2Fb?token=c%3D"
        self.endpoint = origin + self.path
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": encoded(self._public), "auth": encoded(self._auth)}
        self.posts = []
        """The headers and body of each."""
        self.answers = []
        """For the next posts, each a status and headers. After those, 201."""

    async def subscribe(self, player):
        await player.subscribe_to_push(self.endpoint, **self.keys)
        return self

    @property
    def notices(self):
        return [json.loads(self._decrypt(body)) for _, body in self.posts]

    async def notice(self, number=1):
        await eventually(lambda: len(self.posts) >= number)
        return self.notices[number - 1]

    def sender(self):
        """The key that signed the last post, as RFC 8292 has a push service check it."""
        fields = dict(
            part.strip().split("=") for part in self.posts[-1][0]["Authorization"][len("vapid ") :].split(",")
        )
        signed, _, signature = fields["t"].rpartition(".")
        halves = decoded(signature)[:32], decoded(signature)[32:]
        signature = encode_dss_signature(*map(int.from_bytes, halves))
        point(decoded(fields["k"])).verify(signature, signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(decoded(signed.partition(".")[2]))
        assert claims["aud"] == self.origin and claims["sub"].startswith("https://")
        assert 0 < claims["exp"] - time.time() <= 86_400
        return fields["k"]

    def _decrypt(self, body):
        """RFC 8291, without the library that encrypted it."""
        salt, senders_key, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), point(senders_key))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._public + senders_key).derive(
            shared
        )
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2")


class StandInPushService:
    def __init__(self):
        self.origin = ""
        self._devices = {}

    def device(self):
        device = Device(self.origin)
        self._devices[device.path] = device
        return device

    async def take(self, request):
        device = self._devices[request.raw_path]
        device.posts.append((request.headers, await request.read()))
        status, headers = device.answers.pop(0) if device.answers else (201, {})
        return web.Response(status=status, headers=headers)


@asynccontextmanager
async def push_service():
    service = StandInPushService()
    runner = web.ServerRunner(web.Server(service.take))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    service.origin = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield service
    finally:
        await runner.cleanup()
