// A shared screen: it clears itself when its user has walked away, and holds a report while the wifi is down.

import { post, postForAnswer, submission } from "./send-once.js";

const WARNING_SECONDS = 20;
const STILL_HERE_MS = 5000;
const RETRY_MS = 3000;

const warning = document.querySelector("[data-kiosk]");
const { kiosk: welcome, idleSeconds, ticket, csrf } = warning.dataset;
const waiting = document.getElementById("waiting");
const personal = () => document.querySelector("[data-personal]");
const freezeForms = (isFrozen) => [...document.forms].forEach((form) => form.toggleAttribute("inert", isFrozen));
let timers = [];
let stillHere = null;
let held = null;

function tell(state, reason = "") {
  waiting.hidden = !state;
  waiting.querySelectorAll("[data-when]").forEach((part) => (part.hidden = !part.dataset.when.split(" ").includes(state)));
  waiting.querySelectorAll("[data-reason]").forEach((part) => (part.textContent = reason));
  if (state) waiting.scrollIntoView({ block: "nearest" });
}

// Leaving with the wifi down would put the browser's own error page here for good.
async function startAfresh() {
  const reply = await post(welcome, { csrfmiddlewaretoken: csrf, end: "" }, "text/html");
  if (reply.status) return location.replace(welcome);
  tell("offline");
  setTimeout(startAfresh, RETRY_MS);
}

function forget() {
  warning.hidden = true;
  if (!personal()) return document.querySelector(".kiosk-code")?.reset();
  personal().remove();
  waiting.querySelector("[data-discard]")?.remove(); // It is not the next person's to discard.
  if (!held) startAfresh();
}

function startWaiting() {
  timers.forEach(clearTimeout);
  warning.hidden = true;
  timers = [
    setTimeout(() => (warning.hidden = !personal()), (idleSeconds - WARNING_SECONDS) * 1000),
    setTimeout(forget, idleSeconds * 1000),
  ];
}

// The server ends a visit that it does not hear from.
function noteTouch() {
  startWaiting();
  if (!ticket || stillHere) return;
  stillHere = setTimeout(() => {
    stillHere = null;
    if (personal() && !held) post(location.pathname, { csrfmiddlewaretoken: csrf, still_here: "" }, "application/json");
  }, STILL_HERE_MS);
}

// Once the server has answered, the form goes the ordinary way, and its key fetches that answer as a page.
async function hold(event) {
  const sent = submission(event);
  if (event.defaultPrevented || sent.hasFile || held?.isAnswered) return;
  event.preventDefault();
  if (held) return;
  held = sent;
  freezeForms(true);
  let reply = await postForAnswer(sent.address, sent.fields);
  while (!reply.isFinal && held === sent) {
    tell(reply.problem ? "held" : "waiting", reply.problem);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (held === sent) reply = await postForAnswer(sent.address, { ...sent.fields, ticket });
  }
  if (held !== sent) return;
  sent.isAnswered = true;
  if (personal()) return setTimeout(() => (event.target.requestSubmit(event.submitter), (held = null)));
  if (reply.ok) return startAfresh();
  tell("refused");
  post(welcome, { csrfmiddlewaretoken: csrf, end: "" }, "text/html");
}

function discard() {
  held = null;
  tell(null);
  freezeForms(false);
}

["pointerup", "keydown", "input"].forEach((name) => addEventListener(name, noteTouch));
// Whoever comes by Back or reload may not be who left. Safari 15.0 tells of that only in the older way.
addEventListener("pageshow", (event) => {
  const arrival = performance.getEntriesByType("navigation")[0]?.type ?? ["navigate", "reload", "back_forward"][performance.navigation?.type];
  if (event.persisted || ["reload", "back_forward"].includes(arrival)) forget();
});
if (ticket) {
  document.addEventListener("submit", hold);
  document.querySelector("[data-done]").addEventListener("click", (event) => (event.preventDefault(), forget()));
  waiting.querySelector("[data-discard]").addEventListener("click", discard);
  addEventListener("beforeunload", (event) => held && !held.isAnswered && event.preventDefault());
}
startWaiting();
