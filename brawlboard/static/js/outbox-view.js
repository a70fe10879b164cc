// Sends a player's forms through the outbox, and shows what is in it.

import { Outbox } from "./outbox.js";
import { submission } from "./send-once.js";

const TONES = { sending: "info", waiting: "warn", asked: "warn", refused: "bad" };

const list = document.getElementById("outbox");
const news = document.getElementById("news"); // The card has it. A page with one match's form does not.
const outbox = Outbox.open(list.dataset.owner);
const rows = new Map();
const reportedHere = new Set();
let beingChanged = null;

const marksIn = (form) => [...form.querySelectorAll(".round :checked")].map((mark) => mark.value);
const formFor = (item) => document.querySelector(`form[data-outbox][action="${item.address}"], form[data-outbox][action^="${item.address}#"]`);

function take(event) {
  const form = event.target;
  const { address, fields, hasFile } = submission(event);
  if (!("outbox" in form.dataset)) return;
  dropReceipt();
  if (event.defaultPrevented || hasFile) return;

  const { match } = form.dataset;
  if (match) {
    // A player has one word on a match, so their latest replaces any that has not gone in.
    const label = [event.submitter?.textContent, form.dataset.outbox].filter(Boolean).join(": ");
    const earlier = outbox.items.filter((item) => item.match === match);
    const isRepeat = earlier.some((item) => item.state === "sending" && item.label === label);
    if (!isRepeat) outbox.add({ address, fields, label, match, hasOwnPage: !news }, earlier);
  } else {
    // One that this page has just sent or still shows as waiting is no secret to the player.
    if (reportedHere.has(fields.opponent)) delete fields.seen_up_to;
    reportedHere.add(fields.opponent);
    const label = `${form.elements.opponent.selectedOptions[0].dataset.name} ${fields.opponent}: ${marksIn(form).join(" ")}`;
    outbox.add({ address, fields, label, isReport: true }, beingChanged ? [beingChanged] : []);
    beingChanged = null;
    form.dispatchEvent(new CustomEvent("fill", { detail: { fields: {} } }));
  }
  event.preventDefault(); // Only now: had the phone no room for it, the form would go the ordinary way.
  if (!match || !news) document.querySelectorAll("[data-until-sent]").forEach((element) => element.remove());
  list.scrollIntoView({ block: "nearest" });
}

// It stays in the outbox until it is sent again, so that closing the tab loses nothing.
function putBack(item) {
  if (item.isReport) beingChanged = item;
  const form = item.isReport ? document.getElementById("report") : formFor(item);
  if (form?.id === "report") form.dispatchEvent(new CustomEvent("fill", { detail: item }));
  else form?.querySelectorAll("select, input[name]:not([type=hidden], [type=file])").forEach((control) => fillControl(control, item.fields));
  return form;
}

function fillControl(control, fields) {
  const values = [fields[control.name] ?? []].flat();
  if (control.type === "checkbox") control.checked = values.includes(control.value);
  else control.value = values[0] ?? "";
}

function edit(item) {
  if (item.hasOwnPage && !formFor(item)) location.assign(item.address);
  else putBack(item)?.querySelector("select").focus();
}

const answerQuestion = (item, meeting) => outbox.add({ ...item, fields: { ...item.fields, meeting } }, [item]);

const actions = {
  send: () => outbox.send(),
  discard: (item) => outbox.remove(item),
  edit,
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
  const state = item.state === "waiting" && item.reason ? "held" : item.state;
  row.classList.add(`notice--${TONES[item.state]}`);
  row.querySelector("[data-label]").textContent = item.label;
  row.querySelectorAll("[data-reason]").forEach((reason) => (reason.textContent = item.reason ?? list.dataset.unexplained));
  drawChoices(item, row.querySelector("[data-choice]"));
  if (!(item.hasOwnPage || (item.isReport && news))) row.querySelector("[data-do=edit]").remove();
  row.querySelectorAll("[data-when]").forEach((part) => part.dataset.when.split(" ").includes(state) || part.remove());
  row.querySelectorAll("[data-do]").forEach((button) => button.addEventListener("click", () => actions[button.dataset.do](item)));
  return row;
}

// A row that has not changed is left alone, so that it keeps focus and is not read out again.
function show() {
  const wanted = new Map(outbox.items.map((item) => [item.key + item.state + item.reason, item]));
  for (const [name, row] of rows) if (!wanted.has(name)) row.remove(), rows.delete(name);
  for (const [name, item] of wanted) if (!rows.has(name)) rows.set(name, list.appendChild(draw(item)));
}

function showReceipt({ item, answer }) {
  const address = `${list.dataset.card}?${item.address.endsWith("/withdraw/") ? "withdrawn" : "sent"}=${answer.id}`;
  if (news) {
    news.dataset.live = address;
    news.dispatchEvent(new Event("live-refresh", { bubbles: true }));
  } else if (formFor(item)) {
    location.assign(address);
  }
}

// An earlier "saved" must not be read as the answer to what is being sent now.
function dropReceipt() {
  if (!news) return;
  news.dataset.live = list.dataset.card;
  news.querySelectorAll("[data-receipt], [data-withdrawn]").forEach((receipt) => receipt.remove());
}

function showRefusal(item) {
  const report = document.getElementById("report");
  dropReceipt();
  if (item.isReport && news && report && !marksIn(report).length) putBack(item);
  // The match may have changed, and the page names its version and seats. What was typed is put back.
  if (item.hasOwnPage && formFor(item)) location.replace(item.address);
}

if (outbox) {
  document.addEventListener("submit", take);
  outbox.addEventListener("change", show);
  outbox.addEventListener("sent", (event) => showReceipt(event.detail));
  outbox.addEventListener("asked", dropReceipt);
  outbox.addEventListener("refused", (event) => showRefusal(event.detail));
  outbox.items.filter((item) => item.hasOwnPage).forEach(putBack);
  show();
  outbox.send();
}
