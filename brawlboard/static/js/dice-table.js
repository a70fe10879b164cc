// Keeps the dice table live: sends its forms in place, watches its version, and paces the bots.
import { onPick, showPicks } from "./dice-picking.js";

const POLL_MS = 1200;
const IDLE_POLL_MS = 5000;
const IDLE_AFTER_MS = 120_000;
const PATIENCE_MS = 15_000;
const DOUBLE_TAP_MS = 500;
const TYPED_FIELDS = ":is(select, input:not([type]), [type=text], [type=number])[id][name]";

const table = () => document.getElementById("table");
const trouble = document.getElementById("table-trouble");
let sending = false;
let lastChange = Date.now();
let lastTap = 0;
let botTimer;

function report(message) {
  trouble.hidden = !message;
  if (trouble.textContent !== message) trouble.textContent = message;
}

async function request(url, options = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { ...options, cache: "no-cache", signal: controller.signal });
    return { ok: response.ok, status: response.status, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

// News from another phone must not undo what is half chosen on this one.
function carryOver(old, fresh, keepsChoices) {
  for (const details of old.querySelectorAll("details[id]")) {
    const twin = fresh.querySelector(`#${details.id}`);
    if (twin && details.dataset.toggled) {
      twin.open = details.open;
      twin.dataset.toggled = "yes";
    }
  }
  if (!keepsChoices) return;
  for (const input of old.querySelectorAll("input:checked")) {
    const twin = fresh.querySelector(`input[name="${input.name}"][value="${input.value}"]`);
    if (twin) twin.checked = true;
  }
  for (const field of old.querySelectorAll(TYPED_FIELDS)) {
    const twin = fresh.querySelector(`#${field.id}`);
    if (twin) twin.value = field.value;
  }
}

// A shorter table must not drag the page up from under the player's thumb.
function swapInPlace(old, fresh) {
  const { top, height } = old.getBoundingClientRect();
  const slack = document.documentElement.scrollHeight - innerHeight - scrollY;
  if (top < innerHeight && scrollY > 0) fresh.style.minHeight = `${Math.max(0, height - slack)}px`;
  old.replaceWith(fresh);
}

// The page stays where the player put it, unless they would see nothing of the answer.
function revealAnswer() {
  const prompt = document.getElementById("prompt");
  const answer = prompt.querySelector(".notice") ?? prompt;
  const { top, bottom } = answer.getBoundingClientRect();
  if (bottom < 0 || top > innerHeight) answer.scrollIntoView({ block: "nearest" });
}

// The next die's keypad lands under the finger sooner than the second half of a double tap.
function outwaitDoubleTap(fresh) {
  const left = lastTap + DOUBLE_TAP_MS - Date.now();
  if (left <= 0 || !("realDice" in fresh.dataset)) return;
  const buttons = fresh.querySelectorAll("#prompt button:enabled");
  for (const button of buttons) button.disabled = true;
  setTimeout(() => buttons.forEach((button) => (button.disabled = false)), left);
}

function show(html, { isAnswer }) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const [old, fresh] = [table(), page.getElementById("table")];
  if (!fresh) {
    report(page.querySelector("main [role=alert], main p")?.textContent ?? trouble.dataset.offline);
    return;
  }
  if (!isAnswer && fresh.dataset.state === old.dataset.state) return;
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  carryOver(old, fresh, !isAnswer && old.dataset.question === fresh.dataset.question);
  fresh.classList.toggle("has-moved", old.dataset.steps !== fresh.dataset.steps);
  outwaitDoubleTap(fresh);
  swapInPlace(old, fresh);
  document.title = page.title;
  lastChange = Date.now();
  report("");
  if (focused) {
    const same = !isAnswer && focused.id && document.getElementById(focused.id);
    (same || document.getElementById("prompt")).focus({ preventScroll: true });
  }
  if (isAnswer) revealAnswer();
  const lines = [...fresh.querySelectorAll("[data-announce]")].map((line) => line.textContent);
  document.getElementById("table-news").textContent = lines.join(" ");
  document.dispatchEvent(new Event("table-shown"));
  settle();
}

function settle() {
  showPicks();
  clearTimeout(botTimer);
  const form = table().querySelector("[data-bot-pause]");
  if (form) botTimer = setTimeout(() => send(form), Number(form.dataset.botPause));
}

async function send(form, button) {
  if (sending) return;
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  body.append("paced", "yes");
  sending = true;
  table().setAttribute("aria-busy", "true");
  try {
    const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
    show((await request(url, { method: "POST", body })).text, { isAnswer: Boolean(button) });
  } catch {
    report(button ? trouble.dataset.unsent : trouble.dataset.offline);
  } finally {
    sending = false;
    table().removeAttribute("aria-busy");
    // A bot's form that is still on the page has not been answered.
    if (!button && form.isConnected) botTimer = setTimeout(() => send(form), POLL_MS);
    else if (form.isConnected) settle();
  }
}

async function lookForNews() {
  const asked = table();
  const isCurrent = () => table() === asked && !sending;
  if (!asked.dataset.versionUrl || document.hidden || sending) return;
  try {
    const version = await request(asked.dataset.versionUrl);
    // A game that is gone has a page which says so.
    if (!version.ok && version.status !== 404) throw new Error("The version could not be read.");
    if (trouble.textContent === trouble.dataset.offline) report("");
    if (version.text === asked.dataset.state || !isCurrent()) return;
    const page = await request(asked.dataset.url);
    if (isCurrent()) show(page.text, { isAnswer: false });
  } catch {
    report(trouble.dataset.offline);
  }
}

async function poll() {
  await lookForNews();
  setTimeout(poll, Date.now() - lastChange > IDLE_AFTER_MS ? IDLE_POLL_MS : POLL_MS);
}

document.addEventListener("submit", (event) => {
  if (!table().contains(event.target)) return;
  event.preventDefault();
  if (!sending) lastTap = Date.now();
  send(event.target, event.submitter ?? event.target.querySelector("button"));
});
document.addEventListener("change", (event) => {
  if (event.target.name === "die") onPick(event.target);
});
document.addEventListener("click", (event) => {
  const details = event.target.closest("#table summary")?.parentElement;
  if (details) details.dataset.toggled = "yes";
});
document.addEventListener("visibilitychange", lookForNews);

settle();
setTimeout(poll, POLL_MS);
