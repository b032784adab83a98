// Carries this browser's seats to a tunnel's new address. profiles.py checks what it sends.
//
// A browser's secret is stored under one address, and never leaves it. The new address is given a
// proof instead: an HMAC of that address, which the server accepts only if the address is its own.
// So a proof that goes to an address that some player made up is worth nothing there, or anywhere.
"use strict";

const moving = (() => {
  const FORM_DELAY_MS = 4000; // most lost connections are back by then
  const form = document.getElementById("new-link");
  const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const utf8 = (text) => new TextEncoder().encode(text);
  let formTimer, isPrepared;

  // The proof comes after the #, which is in no request, and is at once taken out of the link.
  let proof = location.hash.match(/~([0-9a-f]{64})$/)?.[1];
  if (proof) history.replaceState(null, "", location.hash.split("~")[0]);

  function moveTo(origin, codes) {
    const { sha256, hmac } = noise.primitives;
    const profileName = hex(sha256(utf8(recall("private-secret")))).slice(0, 32);
    location.replace(`${origin}${pagePath}#${codes}~${hex(hmac(utf8(profileName), utf8(origin)))}`);
  }

  // A phone discards a page that is out of sight, and could not load it again from a dead address.
  async function keepPageFiles() {
    const files = [...document.querySelectorAll("script[src], link[href]")];
    const cache = await caches.open("clue");
    await cache.addAll([pagePath, ...files.map((file) => file.src || file.href)]);
    await startServiceWorker();
  }

  function onUpdate({ tunnel_url: tunnelUrl }) {
    proof = undefined;
    clearTimeout(formTimer);
    formTimer = undefined;
    form.hidden = true;
    if (!tunnelUrl) return;
    const { origin } = new URL(tunnelUrl);
    if (origin !== location.origin) return moveTo(origin, location.hash.slice(1));
    if (isPrepared) return;
    isPrepared = true;
    remember("may-move", "true");
    document.getElementById("older-link").hidden = false;
    keepPageFiles().catch(() => {}); // a private window may refuse, and an open page still moves
  }

  function onLost() {
    if (!recall("may-move")) return;
    formTimer ??= setTimeout(() => {
      document.getElementById("dialog").close(); // it would keep the form from being used
      form.hidden = false;
    }, isPrepared ? FORM_DELAY_MS : 0);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    // It may be the host's whole message.
    const link = form.elements.link.value.match(/(https:\/\/[^\s/#]+)(?:\/|\/screen)?#([A-Z0-9]+)/);
    let origin;
    try {
      origin = new URL(link[1]).origin;
    } catch {}
    const isNew = origin && origin !== location.origin;
    form.querySelector(".problem").hidden = isNew;
    if (isNew) moveTo(origin, link[2]);
  });

  return { proof: () => proof, onUpdate, onLost };
})();
