// Makes Back close a dialog or return to the board, and never leave the table.
//
// At a table the page adds one entry to the history, with the same link. Back steps off it, and
// the page steps on to it again.
"use strict";

const back = (() => {
  const NOTE_MS = 4000;
  // How the keys begin of the buttons that go back, or that show the board again.
  const WAYS_BACK = [
    "cancel@",
    "all-rooms:close",
    "look",
    "replay:back",
    "review:back",
    "step:back",
  ];
  const note = document.getElementById("how-to-leave");
  let guardedLink, hasTapped, noteTimer;

  // Browsers skip an entry that a page added before it was touched.
  function guard() {
    if (!isAtTable() || isScreen) {
      guardedLink = undefined;
      return;
    }
    const isGuarded = history.state === "guard";
    if (!isGuarded && (!hasTapped || guardedLink === location.href)) return;
    if (!isGuarded) history.pushState("guard", "");
    guardedLink = location.href;
  }

  function goBack() {
    const wayBack = WAYS_BACK.flatMap((key) => all(`main [data-do^="${key}"]`))[0];
    if (dialog.open) dialog.close();
    else if (body.dataset.tab !== "stage") showPane("stage");
    else if (wayBack) send({ key: wayBack.dataset.do });
    else sayHowToLeave();
  }

  function sayHowToLeave() {
    note.hidden = false;
    clearTimeout(noteTimer);
    noteTimer = setTimeout(() => (note.hidden = true), NOTE_MS);
  }

  window.addEventListener("popstate", ({ state }) => {
    if (state === "guard") return;
    if (isAtTable() && location.href === guardedLink) {
      history.forward(); // Chrome would skip a new entry, since no tap came with it
      goBack();
    } else guardedLink = undefined;
  });

  for (const type of GESTURES) {
    document.addEventListener(type, () => {
      hasTapped = true;
      guard();
    });
  }

  return { guard };
})();
