// Sends the server each button that is pressed, and each form, by a tap or from the keyboard.
"use strict";

document.addEventListener("click", (event) => {
  const wasCovered = event.target.closest(COVERED);
  const isMeant = lateTaps.accept(event);
  uncover(event.target.closest(".hidden [data-secret]"));
  const target = event.target.closest("[data-do], button[data-tab], [data-toggle]");
  if (!target || wasCovered) return;
  const { do: key, tab, toggle } = target.dataset;
  if (key && isMeant) send({ key });
  if (toggle) remember(toggle, String(recall(toggle) !== "true"));
  showPane(tab ?? body.dataset.tab);
});

function showPane(tab) {
  body.dataset.tab = tab;
  keepPanesAtEnd(); // the sheet's tab gives every pane more room than the others do
  showPreferences();
  savePlace();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  const values = Object.fromEntries(new FormData(form));
  if ("joins" in form.dataset) return follow(`${pagePath}#${encodeURIComponent(values.code)}`);
  if (event.submitter?.name) values[event.submitter.name] = event.submitter.value;
  if (form === chatForm()) sendChatLine(form, values);
  else send({ key: form.dataset.form, values });
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  if (event.repeat && !event.target.closest("input, .repeats")) event.preventDefault();
  else if (event.target.matches(COVERED)) {
    event.preventDefault();
    uncover(event.target);
  } else if (event.key === "Enter" && event.target.matches("body, #ask, .panel, .picker")) {
    document.getElementById("next")?.click();
  }
});

dialog.addEventListener("close", () => {
  const close = dialog.querySelector("[data-closes]"); // still there, if Escape closed it
  if (close && !dialog.open) send({ key: close.dataset.do }); // the next may have opened by now
});

// The invitation

body.classList.toggle("can-share", "share" in navigator);

// Plain http has no clipboard API. If the older way fails too, the link is left selected.
function copyLink(button) {
  getSelection().selectAllChildren(button.closest(".invitation").querySelector("code"));
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copied]")) copyLink(target);
  // It rejects when the person closes the sheet, which is no fault.
  if (target.matches("[data-shares]")) navigator.share({ url: target.dataset.shares }).catch(() => {});
});
