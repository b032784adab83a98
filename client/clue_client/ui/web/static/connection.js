// Keeps a socket to the server, and opens another when it is lost. page_socket.py is the other end.
"use strict";

const RETRY_MS = 1000; // between attempts to connect
const QUIET_MS = 3000; // a socket that has been silent for this long is asked for an answer
const PATIENCE_MS = 6000; // a socket that has not answered by then is dead
const TAP_BYTES = 512; // as in page_socket.py
const BLOCK_BYTES = 40 * 1024; // as in encrypted_socket.py

const offline = document.getElementById("offline");
let whenLost = offline.textContent; // until the first update, it says what to try

// The link. Its codes stay after the #, which a browser puts in no request.

const isScreen = /^\/screen\/?$/i.test(location.pathname);
const pagePath = isScreen ? "/screen" : "/";

if (location.pathname !== pagePath) {
  const codes = location.hash || (isScreen ? "" : `#${location.pathname.slice(1)}`);
  history.replaceState(null, "", pagePath + codes);
}

function follow(link) {
  history.replaceState(null, "", link);
  stopped = false;
  connect();
}

window.addEventListener("hashchange", () => follow(location.href));

// The socket

let socket, retry, watchdog, quiet;
let cipher; // null until the socket's handshake is done
let stopped = false;

function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, PATIENCE_MS); // first, since a browser may refuse to make a socket
  const handshake = noise.initiate();
  const readUpdates = updateReader();
  cipher = null;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => socket.send(handshake.greeting);
  socket.onmessage = (event) => {
    const frame = new Uint8Array(event.data);
    let updates;
    try {
      if (cipher) updates = readUpdates(decrypted(frame));
      else cipher = handshake.finish(frame);
    } catch {
      socket.close(); // it was altered on its way, so begin again with new keys
      return;
    }
    if (!updates) return sayHello();
    clearTimeout(watchdog);
    watchdog = null;
    clearTimeout(quiet);
    // The rest of a drawing may be waiting for a ping, so even a hidden page sends one after each.
    quiet = setTimeout(checkConnection, QUIET_MS, frame.length > TAP_BYTES + noise.TAG_BYTES);
    updates.forEach(receive);
  };
  socket.onclose = lost;
}

// Firefox waits longer after each socket that fails, up to a minute. It does not do so for fetch.
async function reconnect() {
  const old = socket;
  const request = new AbortController();
  setTimeout(() => request.abort(), PATIENCE_MS);
  const options = { method: "HEAD", cache: "no-store", signal: request.signal };
  const response = await fetch("/static/icon.svg?poll", options).catch(() => null);
  if (stopped || socket !== old || offline.hidden) return;
  if (response?.ok) connect();
  else lost();
}

function changeLanguage(language, { offline: lostText, cover, cover_when_asked, ...texts }) {
  document.documentElement.lang = language;
  whenLost = lostText;
  body.style.setProperty("--cover", `"${CSS.escape(cover)}"`);
  body.style.setProperty("--cover-when-asked", `"${CSS.escape(cover_when_asked)}"`);
  for (const [id, text] of Object.entries(texts)) {
    const element = document.getElementById(id);
    if (element.hasAttribute("aria-label")) element.setAttribute("aria-label", text);
    else element.textContent = text;
  }
}

function sayHello() {
  send({
    secret: recall("private-secret"),
    link: location.hash.slice(1, 1000),
    is_screen: isScreen,
    version: body.dataset.version,
    languages: navigator.languages.slice(0, 8),
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    utc_offset: -new Date().getTimezoneOffset(),
    // Version 0.2's. It is kept, since another data folder may yet be served at this address.
    old_secret: recall("secret"),
    proof: moving.proof(),
  });
}

function decrypted(frame) {
  const size = BLOCK_BYTES + noise.TAG_BYTES;
  const blocks = [];
  for (let at = 0; at < frame.length; at += size) {
    blocks.push(cipher.decrypt(frame.subarray(at, at + size)));
  }
  return noise.concat(...blocks);
}

function receive(update) {
  offline.hidden = true;
  if (update.language) changeLanguage(update.language, update.shell_texts);
  offline.textContent = update.closing ?? whenLost;
  apply(update);
  moving.onUpdate(update);
}

function lost() {
  if (stopped) return;
  offline.hidden = false;
  moving.onLost();
  awake.refresh();
  clearTimeout(retry);
  retry = setTimeout(reconnect, RETRY_MS * (0.5 + Math.random()));
}

function send(message) {
  if (!cipher || socket.readyState !== WebSocket.OPEN) return false;
  const json = new TextEncoder().encode(JSON.stringify(message));
  const padded = new Uint8Array(Math.ceil(json.length / TAP_BYTES) * TAP_BYTES).fill(0x20);
  padded.set(json);
  socket.send(cipher.encrypt(padded));
  watchdog ??= setTimeout(lost, PATIENCE_MS);
  return true;
}

// A socket can die without closing, as when a phone is locked or leaves its network.
function checkConnection(evenIfHidden = false) {
  if (document.hidden && !evenIfHidden) return;
  if (!stopped && offline.hidden && !send({ key: "" })) connect();
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden || stopped || offline.hidden) checkConnection();
  else reconnect();
});

if (!isBrowserTooOld) connect();
