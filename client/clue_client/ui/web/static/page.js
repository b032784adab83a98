// Shows the HTML that the server sends, and sends back taps. page_socket.py is the other end.
"use strict";

const RETRY_MS = 1000; // between attempts to connect
const QUIET_MS = 3000; // a socket that has been silent for this long is asked for an answer
const PATIENCE_MS = 6000; // a socket that has not answered by then is dead
const TAP_BYTES = 512; // as in page_socket.py
const BLOCK_BYTES = 40 * 1024; // as in encrypted_socket.py
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;

const body = document.body;
const dialog = document.getElementById("dialog");
const offline = document.getElementById("offline");
let whenLost = offline.textContent;
const all = (selector) => [...document.querySelectorAll(selector)];

// What this browser remembers. Where storage is forbidden, it lasts as long as the page.

const remembered = new Map();

function recall(name) {
  try {
    return localStorage.getItem(`clue-${name}`) ?? remembered.get(name);
  } catch {
    return remembered.get(name);
  }
}

function remember(name, value) {
  remembered.set(name, value);
  try {
    localStorage.setItem(`clue-${name}`, value);
  } catch {}
}

if (!recall("private-secret")) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(24))];
  remember("private-secret", bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
}

// The link. Its codes stay after the #, which a browser puts in no request.

if (location.pathname !== "/") {
  history.replaceState(null, "", `/${location.hash || `#${location.pathname.slice(1)}`}`);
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
const regionLines = {}; // the HTML of each region, as the server last sent it

function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }
  const handshake = noise.initiate();
  cipher = null;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => socket.send(handshake.greeting);
  socket.onmessage = (event) => {
    const frame = new Uint8Array(event.data);
    let update;
    try {
      if (cipher) update = readUpdate(frame);
      else cipher = handshake.finish(frame);
    } catch {
      socket.close(); // it was altered on its way, so begin again with new keys
      return;
    }
    if (update) receive(update);
    else sayHello();
  };
  socket.onclose = lost;
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, PATIENCE_MS);
}

function changeLanguage(language, { offline: lostText, cover, cover_when_asked, ...labels }) {
  document.documentElement.lang = language;
  whenLost = lostText;
  body.style.setProperty("--cover", `"${CSS.escape(cover)}"`);
  body.style.setProperty("--cover-when-asked", `"${CSS.escape(cover_when_asked)}"`);
  for (const [id, label] of Object.entries(labels)) {
    document.getElementById(id).setAttribute("aria-label", label);
  }
}

function sayHello() {
  send({
    secret: recall("private-secret"),
    link: location.hash.slice(1, 1000),
    version: body.dataset.version,
    languages: navigator.languages.slice(0, 8),
    // Version 0.2's. It is kept, since another data folder may yet be served at this address.
    old_secret: recall("secret"),
    proof: moving.proof(),
  });
}

function readUpdate(frame) {
  const size = BLOCK_BYTES + noise.TAG_BYTES;
  const blocks = [];
  for (let at = 0; at < frame.length; at += size) {
    blocks.push(cipher.decrypt(frame.subarray(at, at + size)));
  }
  const update = JSON.parse(new TextDecoder().decode(noise.concat(...blocks)));
  for (const [id, html] of Object.entries(update.regions ?? {})) {
    const kept = regionLines[id]?.slice(0, update.kept_lines?.[id] ?? 0) ?? [];
    regionLines[id] = kept.concat(html.split("\n"));
    update.regions[id] = regionLines[id].join("\n");
  }
  return update;
}

function receive(update) {
  clearTimeout(watchdog);
  watchdog = null;
  clearTimeout(quiet);
  quiet = setTimeout(checkConnection, QUIET_MS);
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
  clearTimeout(retry);
  retry = setTimeout(connect, RETRY_MS * (0.5 + Math.random()));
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
function checkConnection() {
  if (!document.hidden && !stopped && offline.hidden && !send({ key: "" })) connect();
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden || stopped || offline.hidden) checkConnection();
  else connect();
});

// Updates

function apply(update) {
  const focused = document.activeElement;
  const following = all("[data-follow]").filter(isAtEnd);
  const before = new Set(all("[data-follow], [data-comes-forward], [autofocus]"));
  const isNew = (element) => !before.has(element);
  const chatBefore = chatForm();
  const openedOn = chatBefore?.dataset.opensOn;
  const places = new Map(all(".token").map((token) => [token, placeOf(token)]));

  for (const [id, html] of Object.entries(update.regions ?? {})) {
    const template = document.createElement("template");
    template.innerHTML = html;
    patchChildren(document.getElementById(id), template.content);
  }
  showUncovered(); // before anything is laid out, or an open pane would lose its scroll position
  if (chatForm() && chatForm().dataset.opensOn !== openedOn) openChatLine();
  if (update.screen) {
    if (update.screen !== body.dataset.screen) bringForward("stage");
    body.classList.toggle("still", Boolean(update.still));
    body.dataset.screen = update.screen;
    document.title = update.title;
  }
  for (const pane of all("[data-comes-forward]").filter(isNew)) {
    if (!document.querySelector("[data-keeps-pane]")) bringForward(pane.dataset.comesForward);
  }
  if (chatForm() && !chatBefore) restorePlace();
  clearDeliveredLine();
  if (update.regions?.sheet) all("#lit-sheet .lit")[0]?.scrollIntoView({ block: "center" });
  places.forEach(glide);
  // Escape closes the dialog before the server knows, so other updates must not open it again.
  if (update.regions?.dialog !== undefined) {
    if (!dialog.firstElementChild) dialog.close();
    else if (!dialog.open) dialog.showModal();
  }
  all("[autofocus]").find(isNew)?.focus();
  if (!focused.isConnected && document.activeElement === body) {
    // Its button is gone. The focus waits in the panel, so that Tab goes on from there.
    const home = dialog.open ? dialog : document.getElementById("ask");
    home.tabIndex = -1;
    home.focus({ preventScroll: true });
  }
  showPreferences();
  savePlace();
  for (const pane of [...following, ...all("[data-follow]").filter(isNew)]) {
    pane.scrollTop = pane.scrollHeight;
  }

  update.announce?.forEach(announce);
  if (update.ring) ring();
  if (update.download) download(...update.download);
  if (update.stop) stopped = true;
  if (update.go) follow(update.go);
  if (update.reload) location.reload();
}

const isAtEnd = (pane) => pane.scrollHeight - pane.scrollTop - pane.clientHeight < 8;

// A pane that was at its end stays there when a keyboard opens, or the phone is turned.
const scrolledBack = new WeakSet();
for (const id of ["story", "chat"]) {
  const region = document.getElementById(id);
  const note = ({ target }) => scrolledBack[isAtEnd(target) ? "delete" : "add"](target);
  region.addEventListener("scroll", note, { capture: true });
}
window.addEventListener("resize", () => {
  for (const pane of all("[data-follow]")) {
    if (!scrolledBack.has(pane)) pane.scrollTop = pane.scrollHeight;
  }
});

const isTyping = () => document.activeElement.matches("input") && document.activeElement.value;

function bringForward(tab) {
  if (!isTyping()) body.dataset.tab = tab;
  document.getElementById("table").scrollTop = 0;
}

const placeOf = (token) => token.getAttribute("transform").match(/[\d.]+/g).join(",");

function glide(from, token) {
  if (from === placeOf(token) || body.matches(".still")) return;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const way = [from, ...token.dataset.byWayOf.split(" ").filter(Boolean), placeOf(token)];
  const frames = way.map((point) => ({ transform: `translate(${point.replace(",", "px,")}px)` }));
  token.animate(frames, Math.min(800, 200 + 70 * way.length));
}

// Changes only what differs, so that focus, scroll positions and typed text all stay.
function patchChildren(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(identity(node))) spare.set(identity(node), []);
    spare.get(identity(node)).push(node);
  }
  const nodes = [...wanted.childNodes].map((node) => {
    const old = spare.get(identity(node))?.shift();
    return old ? patch(old, node) : node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else if (node.contains(document.activeElement)) next = moveUpTo(node, next);
    else parent.insertBefore(node, next);
  }
}

// To move an element would blur it, so those before it give way instead.
function moveUpTo(node, next) {
  while (next !== node) {
    const passed = next;
    next = next.nextSibling;
    passed.remove();
  }
  return node.nextSibling;
}

function identity(node) {
  return `${node.nodeName} ${node.id || node.dataset?.do?.split("@")[0] || ""}`;
}

function patch(old, wanted) {
  if (old.isEqualNode(wanted)) return old;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = wanted.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, wanted);
  return old;
}

function showPreferences() {
  for (const name of ["muted", "hidden"]) {
    const isOn = recall(name) === "true";
    body.classList.toggle(name, isOn);
    for (const button of all(`[data-toggle=${name}]`)) button.setAttribute("aria-pressed", isOn);
  }
  for (const tab of all("button[data-tab]")) {
    tab.setAttribute("aria-current", tab.dataset.tab === body.dataset.tab);
  }
  for (const unread of all("[data-seen]")) {
    const inSight = !document.hidden && getComputedStyle(unread).visibility === "visible";
    if (inSight && send({ key: unread.dataset.seen })) unread.removeAttribute("data-seen");
  }
}

function announce(text) {
  const announcer = document.getElementById("announcer");
  announcer.appendChild(document.createElement("p")).textContent = text;
  if (announcer.childElementCount > 30) announcer.firstChild.remove();
}

function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// Chat

const chatForm = () => document.getElementById("say");

// A line that is begun keeps its audience, and only the person moves the choice off the team.
function openChatLine() {
  const { text, to } = chatForm().elements;
  if (!text.value && to.value !== "team") to.value = chatForm().dataset.opensOn;
}

// A line stays in the box until the table has it, which a new `data-last-said` shows.
let sentLine = null;

function sendChatLine(form, values) {
  if (form.querySelector(".unreachable :checked")) return; // its label says why
  if (!values.text.trim() || !send({ key: form.dataset.form, values })) return;
  sentLine = { text: values.text, after: Number(form.dataset.lastSaid) };
  savePlace();
}

function clearDeliveredLine() {
  if (!sentLine || !(Number(chatForm()?.dataset.lastSaid) > sentLine.after)) return;
  const { text } = chatForm().elements;
  if (text.value.startsWith(sentLine.text)) text.value = text.value.slice(sentLine.text.length);
  sentLine = null;
  openChatLine();
}

// The draft, with its audience, and the open pane survive a reload of this tab.

function savePlace() {
  if (!chatForm()) return;
  const { text, to } = chatForm().elements;
  const { screen, tab } = body.dataset;
  const place = { link: location.hash, screen, tab, text: text.value, to: to.value, sentLine };
  try {
    sessionStorage.setItem("clue-place", JSON.stringify(place));
  } catch {} // storage is forbidden
}

function restorePlace() {
  let place;
  try {
    place = JSON.parse(sessionStorage.getItem("clue-place"));
  } catch {}
  if (place?.link !== location.hash) return;
  if (place.screen === body.dataset.screen) body.dataset.tab = place.tab;
  if (!place.text) return;
  const { text, to } = chatForm().elements;
  [text.value, to.value, sentLine] = [place.text, place.to, place.sentLine];
}

document.addEventListener("input", savePlace);

// The invitation

body.classList.toggle("can-share", "share" in navigator);

// Plain http has no clipboard API. If the older way fails too, the link is left selected.
function copyLink(button) {
  getSelection().selectAllChildren(button.closest(".invitation").querySelector("code"));
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copied]")) copyLink(target);
  // It rejects when the person closes the sheet, which is no fault.
  if (target.matches("[data-shares]")) navigator.share({ url: target.dataset.shares }).catch(() => {});
});

// "Hide my hand" covers whatever has `data-secret`. A tap uncovers those that share one value.

let uncovered;

const COVERED = ".hidden [data-secret]:not(.uncovered)";

function uncover(secret) {
  const wasCovered = secret?.matches(COVERED);
  uncovered = secret?.dataset.secret;
  showUncovered();
  if (wasCovered && "follow" in secret.dataset) secret.scrollTop = secret.scrollHeight;
}

function showUncovered() {
  for (const secret of all("[data-secret]")) {
    secret.classList.toggle("uncovered", secret.dataset.secret === uncovered);
  }
}

document.addEventListener("visibilitychange", () => uncover(null));

// Taps

let lastTap = { timeStamp: -Infinity };

// The next step's button appears under the finger at once, and must not take the second tap.
function isDoubleTap(event) {
  if (!event.detail || event.target.closest(".repeats, input")) return false; // a key, or harmless
  const distance = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY);
  if (event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX) return true;
  lastTap = event;
  return false;
}

document.addEventListener("click", (event) => {
  const wasCovered = event.target.closest(COVERED);
  uncover(event.target.closest(".hidden [data-secret]"));
  if (wasCovered) lastTap = event; // a button now appears under the finger
  const target = event.target.closest("[data-do], button[data-tab], [data-toggle]");
  if (!target || wasCovered) return;
  const { do: key, tab, toggle } = target.dataset;
  if (key && !isDoubleTap(event)) send({ key });
  if (tab) body.dataset.tab = tab;
  if (toggle) remember(toggle, String(recall(toggle) !== "true"));
  showPreferences();
  savePlace();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  const values = Object.fromEntries(new FormData(form));
  if ("joins" in form.dataset) return follow(`/#${encodeURIComponent(values.code)}`);
  if (event.submitter?.name) values[event.submitter.name] = event.submitter.value;
  if (form === chatForm()) sendChatLine(form, values);
  else send({ key: form.dataset.form, values });
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  if (event.repeat && !event.target.closest("input, .repeats")) event.preventDefault();
  else if (event.target.matches(COVERED)) {
    event.preventDefault();
    uncover(event.target);
  } else if (event.key === "Enter" && event.target.matches("body, #ask, .panel, .picker")) {
    document.getElementById("next")?.click();
  }
});

dialog.addEventListener("close", () => {
  const close = dialog.querySelector("[data-closes]"); // still there, if Escape closed it
  if (close && !dialog.open) send({ key: close.dataset.do }); // the next may have opened by now
});

connect();
