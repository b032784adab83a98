// Opens the page from moving.js's copy when its address no longer answers, and brings the page
// forward when calling.js's notification is tapped.
"use strict";

self.addEventListener("fetch", (event) => event.respondWith(freshOrKept(event.request)));

async function freshOrKept(request) {
  const fresh = await fetch(request).catch(() => Response.error());
  return fresh.ok ? fresh : ((await caches.match(request)) ?? fresh);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const pages = self.clients.matchAll({ includeUncontrolled: true }); // the latest used comes first
  event.waitUntil(pages.then(([page]) => page?.focus()));
});
