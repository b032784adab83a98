// Calls a player who is needed: by sound, by vibration or light, and by a system notification.
"use strict";

const calling = (() => {
  const GLOW_MS = 3000;
  const glow = document.getElementById("glow");
  const canNotify = "Notification" in window && "serviceWorker" in navigator;
  const isAllowed = () => canNotify && Notification.permission === "granted";
  let glowTimer;

  body.classList.toggle("can-notify", canNotify);
  if (!isAllowed()) remember("notifies", "false");

  function ring() {
    if (!(audio && navigator.vibrate?.([90, 60, 90]))) lightUp();
    playCall();
    if (isAllowed() && recall("notifies") === "true" && !document.hasFocus()) notify();
  }

  // An iPhone's browser cannot vibrate.
  function lightUp() {
    glow.hidden = false;
    clearTimeout(glowTimer);
    glowTimer = setTimeout(() => (glow.hidden = true), GLOW_MS);
  }

  // A locked screen shows it to anyone, so it always says the same. Android needs the worker.
  async function notify() {
    const worker = await navigator.serviceWorker.ready;
    const text = document.getElementById("needed").textContent;
    await worker.showNotification("Clue", { body: text, tag: "needed", renotify: true });
  }

  async function withdrawNotification() {
    if (!isAllowed()) return;
    const worker = await navigator.serviceWorker.ready;
    for (const notification of await worker.getNotifications()) notification.close();
  }

  async function switchNotifications() {
    const isWanted = recall("notifies") !== "true";
    let isOn = isWanted && (await Notification.requestPermission()) === "granted";
    if (isOn) await startServiceWorker().catch(() => (isOn = false));
    remember("notifies", String(isOn));
    body.classList.toggle("notifications-refused", isWanted && !isOn);
    showPreferences();
  }

  // A tap cancels every animation, which would leave the glow at its brightest.
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, () => (glow.hidden = true));
  }
  window.addEventListener("focus", withdrawNotification);
  document.addEventListener("click", ({ target }) => {
    if (target.matches("#notifies")) switchNotifications();
  });

  return { ring };
})();
