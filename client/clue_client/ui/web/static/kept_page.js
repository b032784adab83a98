// A service worker that opens the page from moving.js's copy, when its address no longer answers.
"use strict";

self.addEventListener("fetch", (event) => event.respondWith(freshOrKept(event.request)));

async function freshOrKept(request) {
  const fresh = await fetch(request).catch(() => Response.error());
  return fresh.ok ? fresh : ((await caches.match(request)) ?? fresh);
}
