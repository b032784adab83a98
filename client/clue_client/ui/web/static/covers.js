// "Hide my hand" covers whatever has `data-secret`. A tap uncovers those that share one value.
"use strict";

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
