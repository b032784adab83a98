// Tells a second tap from a new one. The next step's button appears under the finger at once, and
// what it does may be for good, so it ignores the taps that were meant for the button before it.
"use strict";

const lateTaps = (() => {
  const SAME_BUTTON_MS = 400;
  const NEW_BUTTON_MS = 900; // from when the page changed, so that a slow network takes none of it
  const NEAR_PX = 44;
  let last; // the last tap that counted, and where each button lay as it fell

  const keyOf = (event) => event.target.closest("[data-do]")?.dataset.do;

  function note(event) {
    const inReach = (dialog.open ? dialog : body).querySelectorAll("[data-do]");
    const buttons = [...inReach]
      .filter((button) => !button.closest(COVERED))
      .map((button) => [button.dataset.do, button.getBoundingClientRect()]);
    last = { event, key: keyOf(event), buttons };
  }

  function wasThere(wanted, { clientX: x, clientY: y }) {
    const holdsPoint = (box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
    return last.buttons.some(([key, box]) => key === wanted && holdsPoint(box));
  }

  function isLate(event) {
    if (!last || event.target.closest(".repeats")) return false;
    const { clientX, clientY, timeStamp } = last.event;
    if (Math.hypot(event.clientX - clientX, event.clientY - clientY) > NEAR_PX) return false;
    const key = keyOf(event);
    const isNew = !wasThere(key, event);
    if (isNew) return event.timeStamp - (last.changedAt ?? timeStamp) < NEW_BUTTON_MS;
    return key === last.key && event.timeStamp - timeStamp < SAME_BUTTON_MS;
  }

  // Returns whether a click is to be carried out. One from the keyboard always is.
  function accept(event) {
    if (!event.detail) return true;
    if (keyOf(event) && isLate(event)) return false;
    note(event);
    return true;
  }

  // An update that leaves the tapped button where it was does not start the wait.
  function onPageChanged() {
    if (!last || last.changedAt) return;
    const target = document.elementFromPoint(last.event.clientX, last.event.clientY) ?? body;
    if (!last.key || keyOf({ target }) !== last.key) last.changedAt = performance.now();
  }

  return { accept, onPageChanged };
})();
