// The page's side of Noise_NN_25519_ChaChaPoly_SHA256. noise.py is the other end.
// The primitives are written out because a browser gives a plain http page no crypto.subtle.
// BigInt does not run in constant time, so no key here outlives its connection.
"use strict";

const noise = (() => {
  const EMPTY = new Uint8Array();
  const KEY_BYTES = 32;
  const TAG_BYTES = 16;
  const ascii = (text) => new TextEncoder().encode(text);
  const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const rotateLeft = (word, bits) => (word << bits) | (word >>> (32 - bits));
  const rotateRight = (word, bits) => rotateLeft(word, 32 - bits);

  function concat(...parts) {
    const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
    let at = 0;
    for (const part of parts) {
      whole.set(part, at);
      at += part.length;
    }
    return whole;
  }

  // Both are little-endian.
  const toNumber = (bytes) => bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const toBytes = (number, length) =>
    Uint8Array.from({ length }, (_, at) => Number((BigInt(number) >> BigInt(8 * at)) & 255n));

  // SHA-256 (FIPS 180-4), HMAC (RFC 2104) and HKDF (RFC 5869)

  const PRIMES = [];
  for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
  const fraction = (root) => (root % 1) * 2 ** 32;
  const FIRST_HASH = Uint32Array.from(PRIMES.slice(0, 8), (prime) => fraction(Math.sqrt(prime)));
  const ROUND_CONSTANTS = Uint32Array.from(PRIMES, (prime) => fraction(Math.cbrt(prime)));

  function sha256(message) {
    const zeros = new Uint8Array((55 - message.length) & 63);
    const blocks = viewOf(concat(message, [0x80], zeros, toBytes(8 * message.length, 8).reverse()));
    const mix = (x, first, second) => rotateRight(x, first) ^ rotateRight(x, second);
    const hash = FIRST_HASH.slice();
    const w = new Uint32Array(64);
    for (let at = 0; at < blocks.byteLength; at += 64) {
      let [a, b, c, d, e, f, g, h] = hash;
      for (let t = 0; t < 64; t++) {
        if (t < 16) w[t] = blocks.getUint32(at + 4 * t);
        else {
          const [x, y] = [w[t - 15], w[t - 2]];
          w[t] = w[t - 16] + (mix(x, 7, 18) ^ (x >>> 3)) + w[t - 7] + (mix(y, 17, 19) ^ (y >>> 10));
        }
        const [choice, majority] = [(e & f) ^ (~e & g), (a & b) ^ (a & c) ^ (b & c)];
        const t1 = h + (mix(e, 6, 11) ^ rotateRight(e, 25)) + choice + ROUND_CONSTANTS[t] + w[t];
        const t2 = (mix(a, 2, 13) ^ rotateRight(a, 22)) + majority;
        [a, b, c, d, e, f, g, h] = [(t1 + t2) | 0, a, b, c, (d + t1) | 0, e, f, g];
      }
      [a, b, c, d, e, f, g, h].forEach((word, index) => (hash[index] += word));
    }
    return concat(...[...hash].map((word) => toBytes(word, 4).reverse()));
  }

  // The key has at most 64 bytes.
  function hmac(key, message) {
    const masked = (mask) => Uint8Array.from({ length: 64 }, (_, at) => (key[at] ?? 0) ^ mask);
    return sha256(concat(masked(0x5c), sha256(concat(masked(0x36), message))));
  }

  function deriveKeys(chainingKey, material) {
    const key = hmac(chainingKey, material);
    const first = hmac(key, [1]);
    return [first, hmac(key, concat(first, [2]))];
  }

  // X25519 (RFC 7748)

  const P = (1n << 255n) - 19n;
  const BASE_POINT = toBytes(9, KEY_BYTES);

  function x25519(scalar, point) {
    const k = (toNumber(scalar) & ((1n << 254n) - 8n)) | (1n << 254n);
    const x1 = toNumber(point) & ((1n << 255n) - 1n);
    let [x2, z2, x3, z3] = [1n, 0n, x1, 1n];
    for (let bit = 254n; bit >= 0n; bit--) {
      const swap = (k >> bit) & 1n;
      if (swap) [x2, z2, x3, z3] = [x3, z3, x2, z2];
      const [a, b] = [x2 + z2, x2 - z2];
      const [aa, bb, da, cb] = [a * a, b * b, (x3 - z3) * a, (x3 + z3) * b].map((n) => n % P);
      [x2, z2] = [(aa * bb) % P, ((aa - bb) * (aa + 121665n * (aa - bb))) % P];
      [x3, z3] = [(da + cb) ** 2n % P, (x1 * (da - cb) ** 2n) % P];
      if (swap) [x2, z2, x3, z3] = [x3, z3, x2, z2];
    }
    // Divides x2 by z2, by multiplying it by z2 ** (P - 2).
    for (let exponent = P - 2n; exponent; exponent >>= 1n) {
      if (exponent & 1n) x2 = (x2 * z2) % P;
      z2 = (z2 * z2) % P;
    }
    return toBytes((x2 + P) % P, KEY_BYTES);
  }

  // ChaCha20 and Poly1305 (RFC 8439)

  function quarterRound(x, a, b, c, d) {
    x[d] = rotateLeft(x[d] ^ (x[a] += x[b]), 16);
    x[b] = rotateLeft(x[b] ^ (x[c] += x[d]), 12);
    x[d] = rotateLeft(x[d] ^ (x[a] += x[b]), 8);
    x[b] = rotateLeft(x[b] ^ (x[c] += x[d]), 7);
  }

  function chacha20(key, counter, nonce, input) {
    const start = viewOf(concat(ascii("expand 32-byte k"), key, toBytes(counter, 4), nonce));
    const state = Int32Array.from({ length: 16 }, (_, index) => start.getInt32(4 * index, true));
    const x = new Int32Array(16);
    const output = concat(input, new Uint8Array(-input.length & 63));
    const words = viewOf(output);
    for (let at = 0; at < output.length; at += 64, state[12]++) {
      x.set(state);
      for (let round = 0; round < 10; round++) {
        for (let i = 0; i < 4; i++) quarterRound(x, i, 4 + i, 8 + i, 12 + i);
        for (let i = 0; i < 4; i++) {
          quarterRound(x, i, 4 + ((i + 1) & 3), 8 + ((i + 2) & 3), 12 + ((i + 3) & 3));
        }
      }
      for (let i = 0; i < 16; i++) {
        words.setInt32(at + 4 * i, words.getInt32(at + 4 * i, true) ^ (x[i] + state[i]), true);
      }
    }
    return output.subarray(0, input.length);
  }

  const POLY_PRIME = (1n << 130n) - 5n;

  // The message is a whole number of 16-byte blocks.
  function poly1305(key, message) {
    const r = toNumber(key.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
    const blocks = viewOf(message);
    let sum = 0n;
    for (let at = 0; at < message.length; at += 16) {
      const block = blocks.getBigUint64(at, true) | (blocks.getBigUint64(at + 8, true) << 64n);
      sum = ((sum + block + (1n << 128n)) * r) % POLY_PRIME;
    }
    return toBytes(sum + toNumber(key.subarray(16)), TAG_BYTES);
  }

  function tagOf(key, nonce, ciphertext, associated) {
    const padded = [associated, ciphertext].flatMap((it) => [it, new Uint8Array(-it.length & 15)]);
    const lengths = [associated, ciphertext].map((it) => toBytes(it.length, 8));
    const oneTimeKey = chacha20(key, 0, nonce, new Uint8Array(KEY_BYTES));
    return poly1305(oneTimeKey, concat(...padded, ...lengths));
  }

  function encrypt(key, nonce, plaintext, associated) {
    const ciphertext = chacha20(key, 1, nonce, plaintext);
    return concat(ciphertext, tagOf(key, nonce, ciphertext, associated));
  }

  function decrypt(key, nonce, message, associated) {
    const [ciphertext, tag] = [message.subarray(0, -TAG_BYTES), message.subarray(-TAG_BYTES)];
    const expected = tagOf(key, nonce, ciphertext, associated);
    const difference = expected.reduce((bits, byte, at) => bits | (byte ^ tag[at]), 0);
    if (difference || tag.length < TAG_BYTES) throw new Error("The message was altered.");
    return chacha20(key, 1, nonce, ciphertext);
  }

  // Noise (https://noiseprotocol.org/noise.html)

  const PROTOCOL_NAME = ascii("Noise_NN_25519_ChaChaPoly_SHA256");
  const nonceOf = (count) => concat(new Uint8Array(4), toBytes(count, 8));

  // Begins a handshake. Send `greeting`, and give the server's reply to `finish`. That returns the
  // functions for all later messages. It and `decrypt` throw if a message was altered.
  function initiate(ownKey = crypto.getRandomValues(new Uint8Array(KEY_BYTES))) {
    const greeting = x25519(ownKey, BASE_POINT);

    function finish(reply) {
      const [theirKey, tag] = [reply.subarray(0, KEY_BYTES), reply.subarray(KEY_BYTES)];
      const transcript = [EMPTY, greeting, EMPTY, theirKey]; // the prologue and payload are empty
      const hash = transcript.reduce((digest, data) => sha256(concat(digest, data)), PROTOCOL_NAME);
      const [chainingKey, key] = deriveKeys(PROTOCOL_NAME, x25519(ownKey, theirKey));
      decrypt(key, nonceOf(0), tag, hash);
      const [sendingKey, receivingKey] = deriveKeys(chainingKey, EMPTY);
      let [sent, received] = [0, 0];
      return {
        encrypt: (plaintext) => encrypt(sendingKey, nonceOf(sent++), plaintext, EMPTY),
        decrypt: (message) => decrypt(receivingKey, nonceOf(received++), message, EMPTY),
      };
    }

    return { greeting, finish };
  }

  return { TAG_BYTES, concat, initiate, primitives: { sha256, hmac, x25519, encrypt, decrypt } };
})();
