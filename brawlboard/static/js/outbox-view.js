// Sends a scorecard's forms through the outbox, and shows what is in it.

import { Outbox } from "./outbox.js";

const DOUBLE_TAP_MS = 2000;
const TONES = { sending: "info", waiting: "warn", asked: "warn", refused: "bad" };

const list = document.getElementById("outbox");
const report = document.getElementById("report");
const outbox = Outbox.open(list.dataset.owner);
const rows = new Map();
const reportedHere = new Set();
let beingChanged = null;
let lastTaken = 0;

const marksIn = (form) => [...form.querySelectorAll(".round :checked")].map((mark) => mark.value);

function take(event) {
  const form = event.target;
  const hasFile = form.elements.record?.files.length;
  if (!("outbox" in form.dataset) || hasFile) return;
  const isReport = form === report;
  if (isReport && !marksIn(form).length && Date.now() - lastTaken < DOUBLE_TAP_MS) return event.preventDefault();

  const button = event.submitter;
  const address = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action"), location).pathname;
  const fields = Object.fromEntries([...new FormData(form)].filter(([, value]) => typeof value === "string"));
  if (button?.name) fields[button.name] = button.value;
  // One that this page has just sent or still shows as waiting is no secret to the player.
  if (isReport && reportedHere.has(fields.opponent)) delete fields.seen_up_to;
  if (isReport) reportedHere.add(fields.opponent);
  const label = isReport
    ? `${form.elements.opponent.selectedOptions[0].dataset.name} ${fields.opponent}: ${marksIn(form).join(" ")}`
    : `${button?.textContent ?? ""}: ${form.dataset.outbox}`;
  if (isReport || !outbox.unsent.some((item) => item.address === address)) outbox.add({ address, fields, label, isReport });
  event.preventDefault(); // Only now: had the phone no room for it, the form would go the ordinary way.
  if (isReport) startAfresh();
  list.scrollIntoView({ block: "nearest" });
}

function startAfresh() {
  lastTaken = Date.now();
  if (beingChanged) outbox.remove(beingChanged);
  beingChanged = null;
  report.dispatchEvent(new CustomEvent("fill", { detail: {} }));
  document.querySelectorAll("[data-until-sent]").forEach((element) => element.remove());
}

// It stays in the outbox until it is sent again, so that closing the tab loses nothing.
function putBack(item) {
  beingChanged = item;
  report.dispatchEvent(new CustomEvent("fill", { detail: item.fields }));
}

function answerQuestion(item, meeting) {
  outbox.add({ ...item, fields: { ...item.fields, meeting } });
  outbox.remove(item);
}

const actions = {
  send: () => outbox.send(),
  discard: (item) => outbox.remove(item),
  edit: (item) => (putBack(item), report.elements.opponent.focus()),
  new: (item) => answerQuestion(item, "new"),
};

// One for each match that the report may be of.
function drawChoices(item, pattern) {
  const choices = item.choices ?? [{ text: item.reason }];
  pattern.replaceWith(...choices.map(({ match, text, button }, index) => {
    const choice = pattern.cloneNode(true);
    choice.querySelector("[data-text]").textContent = text;
    if (index) choice.querySelector("[data-first]").remove();
    if (button) choice.querySelector("button").textContent = button;
    choice.querySelector("button").addEventListener("click", () => answerQuestion(item, String(match ?? "same")));
    return choice;
  }));
}

function draw(item) {
  const row = document.getElementById("outbox-item").content.firstElementChild.cloneNode(true);
  row.classList.add(`notice--${TONES[item.state]}`);
  row.querySelector("[data-label]").textContent = item.label;
  row.querySelectorAll("[data-reason]").forEach((reason) => (reason.textContent = item.reason ?? list.dataset.unexplained));
  drawChoices(item, row.querySelector("[data-choice]"));
  if (!(item.isReport && report)) row.querySelector("[data-do=edit]").remove();
  row.querySelectorAll("[data-when]").forEach((part) => part.dataset.when.split(" ").includes(item.state) || part.remove());
  row.querySelectorAll("[data-do]").forEach((button) => button.addEventListener("click", () => actions[button.dataset.do](item)));
  return row;
}

// A row that has not changed is left alone, so that it keeps focus and is not read out again.
function show() {
  const wanted = new Map(outbox.items.map((item) => [item.key + item.state, item]));
  for (const [name, row] of rows) if (!wanted.has(name)) row.remove(), rows.delete(name);
  for (const [name, item] of wanted) if (!rows.has(name)) rows.set(name, list.appendChild(draw(item)));
}

function showReceipt(answer) {
  document.getElementById("news").dataset.live = `${list.dataset.card}?sent=${answer.id}`;
  document.dispatchEvent(new Event("live-refresh"));
}

if (outbox) {
  document.addEventListener("submit", take);
  outbox.addEventListener("change", show);
  outbox.addEventListener("sent", (event) => showReceipt(event.detail));
  outbox.addEventListener("refused", ({ detail: item }) => item.isReport && report && !marksIn(report).length && putBack(item));
  show();
  outbox.send();
}
