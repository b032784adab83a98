// What this browser remembers. Where storage is forbidden, it lasts as long as the page.
"use strict";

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

// Only a secure page has one.
function startServiceWorker() {
  const script = `/static/service_worker.js?${document.body.dataset.version}`;
  return navigator.serviceWorker.register(script, { scope: "/" });
}
