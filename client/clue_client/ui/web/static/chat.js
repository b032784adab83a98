// The line of chat that is being typed: whom it is for, and keeping it until the table has it.
"use strict";

const chatForm = () => document.getElementById("say");

// A line that is begun keeps its audience, and only the person moves the choice off the team.
function openChatLine() {
  const { text, to } = chatForm().elements;
  if (!text.value && to.value !== "team") to.value = chatForm().dataset.opensOn;
}

// A line stays in the box until the table has it, which a new `data-last-said` shows.
let sentLine = null;

function sendChatLine(form, values) {
  if (form.querySelector(".unreachable :checked")) return; // its label says why
  if (!values.text.trim() || !send({ key: form.dataset.form, values })) return;
  sentLine = { text: values.text, after: Number(form.dataset.lastSaid) };
  savePlace();
}

function clearDeliveredLine() {
  if (!sentLine || !(Number(chatForm()?.dataset.lastSaid) > sentLine.after)) return;
  const { text } = chatForm().elements;
  if (text.value.startsWith(sentLine.text)) text.value = text.value.slice(sentLine.text.length);
  sentLine = null;
  openChatLine();
}

// The draft, with its audience, and the open pane survive a reload of this tab.

function savePlace() {
  if (!chatForm()) return;
  const { text, to } = chatForm().elements;
  const { screen, tab } = body.dataset;
  const place = { link: location.hash, screen, tab, text: text.value, to: to.value, sentLine };
  try {
    sessionStorage.setItem("clue-place", JSON.stringify(place));
  } catch {} // storage is forbidden
}

function restorePlace() {
  let place;
  try {
    place = JSON.parse(sessionStorage.getItem("clue-place"));
  } catch {}
  if (place?.link !== location.hash) return;
  if (place.screen === body.dataset.screen) body.dataset.tab = place.tab;
  if (!place.text) return;
  const { text, to } = chatForm().elements;
  [text.value, to.value, sentLine] = [place.text, place.to, place.sentLine];
}

document.addEventListener("input", savePlace);
