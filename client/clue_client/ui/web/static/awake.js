// Keeps the screen on for a game. Plain http has no wake lock, so there an unseen video plays.
//
// Each engine has its own rule for which videos keep the screen on:
// - Chromium: one that covers a fifth of the window, even if it is muted and transparent.
// - Firefox: one that has a sound track, even if it is muted.
// - WebKit: one that has a sound track, is not muted, and does not loop. Only a tap can start that.
//
// silence.mp4 is twenty seconds of black and silence:
//   ffmpeg -f lavfi -i color=black:s=64x64:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 20
//     -c:v libx264 -profile:v baseline -pix_fmt yuv420p -bsf:v filter_units=remove_types=6
//     -c:a aac -bitexact -movflags +faststart silence.mp4
"use strict";

const awake = (() => {
  const SCREENS = ["lobby", "game", "big"];
  const GIVE_UP_MS = 120_000; // without a connection, so that a forgotten phone is not drained
  const REWIND_SECONDS = 10;
  const video = document.getElementById("keeps-awake");
  let lock, isBusy, connectedAt;

  video.muted = !navigator.vendor.startsWith("Apple");
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > REWIND_SECONDS) video.currentTime = 0;
  });

  // Safari plays a file from a server only if that serves byte ranges. A blob needs none.
  async function loadVideo() {
    const response = await fetch(`/static/silence.mp4?${body.dataset.version}`);
    if (!response.ok) throw new Error(response.statusText);
    video.src = URL.createObjectURL(new Blob([await response.blob()], { type: "video/mp4" }));
  }

  async function hold() {
    if (lock?.released === false) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (lock) return;
    if (!video.src) await loadVideo();
    await video.play();
  }

  // A browser lets go whenever the page is out of sight, and may refuse until there is a tap.
  async function refresh() {
    if (offline.hidden) connectedAt = Date.now();
    const isAbandoned = stopped || Date.now() - connectedAt > GIVE_UP_MS;
    if (!SCREENS.includes(body.dataset.screen) || document.hidden || isAbandoned) {
      lock?.release();
      video.pause();
    } else if (video.src) {
      video.play().catch(() => {}); // at once, while the tap still counts
    } else if (!isBusy) {
      isBusy = true;
      await hold().catch(() => {});
      isBusy = false;
    }
  }

  for (const type of [...GESTURES, "visibilitychange"]) document.addEventListener(type, refresh);

  return { refresh };
})();
