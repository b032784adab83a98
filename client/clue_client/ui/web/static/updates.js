// Shows each update that the server sends.
"use strict";

const body = document.body;
const dialog = document.getElementById("dialog");
const all = (selector) => [...document.querySelectorAll(selector)];
const isAtTable = () => body.dataset.screen !== "entry";
// After one of these a browser lets a page make sound. Safari sends no click for a tap on text.
const GESTURES = ["touchend", "click", "keydown"];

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
  update.announce?.forEach(announce); // with the other changes, so that the page is styled once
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

  if (update.regions) lateTaps.onPageChanged();
  if (update.ring) calling.ring();
  if (update.download) download(...update.download);
  if (update.stop) stopped = true;
  if (update.go) follow(update.go);
  if (update.reload) location.reload();
  awake.refresh();
  back.guard();
}

const isAtEnd = (pane) => pane.scrollHeight - pane.scrollTop - pane.clientHeight < 8;

// On a page with both viewport units and container queries, WebKit often keeps the old layout when
// the phone is turned (compare its bug 310086). A changed style sheet makes it read the queries anew.
window.addEventListener("resize", () => (document.styleSheets[0].media.mediaText = "all"));

// A pane that was at its end stays there when a keyboard opens, or the phone is turned.
const scrolledBack = new WeakSet();
for (const id of ["story", "chat"]) {
  const region = document.getElementById(id);
  const note = ({ target }) => scrolledBack[isAtEnd(target) ? "delete" : "add"](target);
  region.addEventListener("scroll", note, { capture: true });
}
window.addEventListener("resize", keepPanesAtEnd);

function keepPanesAtEnd() {
  for (const pane of all("[data-follow]")) {
    if (!scrolledBack.has(pane)) pane.scrollTop = pane.scrollHeight;
  }
}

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
  const milliseconds = Math.min(800, 200 + 70 * way.length);
  token.animate(frames, milliseconds);
  if (token.dataset.byWayOf) playFootsteps(milliseconds / 1000);
}

function showPreferences() {
  for (const name of ["muted", "hidden"]) {
    const isOn = recall(name) === "true";
    body.classList.toggle(name, isOn);
    for (const button of all(`[data-toggle=${name}]`)) button.setAttribute("aria-pressed", isOn);
  }
  document.getElementById("notifies")?.setAttribute("aria-pressed", recall("notifies") === "true");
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
