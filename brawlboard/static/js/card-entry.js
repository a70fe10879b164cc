// Takes a card's lines as fast as they are typed: each is sent behind the scenes, in order,
// and the server says what the line under the fingers means so far.

import { newKey, post } from "./send-once.js";

const RETRY_MS = 2000;
const PAUSE_MS = 120;

const form = document.getElementById("card-line");
const { line, scores } = form.elements;
const slips = document.getElementById("slips");
const reading = document.getElementById("reading");
let sending = Promise.resolve();
let unsent = 0;
let newSlips = 0;
let pause;

function say(text, isSlip = false) {
  reading.textContent = text;
  reading.classList.toggle("is-slip", isSlip);
  line.setAttribute("aria-invalid", isSlip);
}

async function check() {
  const typed = line.value;
  if (!typed.trim()) return say("");
  const asked = fetch(`${form.dataset.check}?${new URLSearchParams({ line: typed })}`);
  const meaning = await asked.then((response) => response.json()).catch(() => null);
  if (meaning && typed === line.value) say(meaning.text, meaning.slip);
}

function showSlip(fields, reason) {
  const notice = Object.assign(document.createElement("p"), { className: "notice notice--bad", textContent: `${fields.line}: ${reason}` });
  notice.setAttribute("role", "alert");
  slips.append(notice);
  newSlips += 1;
  if (line.value || unsent > 1) return;
  [line.value, scores.value] = [fields.line, fields.scores];
  line.select();
}

async function deliver(fields) {
  let reply, delay;
  while (!(reply = await post(location.pathname, fields, "text/html")).isFinal) {
    say((delay = reply.problem ?? form.dataset.retrying), true);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  if (reading.textContent === delay) say("");
  const page = new DOMParser().parseFromString(reply.text, "text/html");
  const lines = page.getElementById("lines");
  if (lines) document.getElementById("lines").replaceWith(lines);
  if (!lines || !reply.ok) showSlip(fields, page.getElementById("slips")?.textContent.trim() ?? reply.problem ?? form.dataset.turnedAway);
  unsent -= 1;
}

// A line that is refused on the way out holds the card open, so that it cannot be missed.
async function endCard() {
  newSlips = 0;
  await sending;
  if (!newSlips && !unsent) form.querySelector("[data-next-card]").click();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!line.value.trim()) return endCard();
  const fields = { ...Object.fromEntries(new FormData(form)), key: newKey() };
  line.value = scores.value = "";
  say("");
  line.focus();
  unsent += 1;
  sending = sending.then(() => deliver(fields));
});
// The second click of two would find the line empty, or another button under it, and end the card.
form.parentElement.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button, [data-next-card]")) return;
  event.preventDefault();
  line.focus();
});
line.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(check, PAUSE_MS);
});
addEventListener("beforeunload", (event) => unsent && event.preventDefault());
