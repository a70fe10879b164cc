// Turns the big screen's slides. live.js fetches new ones, and reveals the notice when it cannot.

const { body } = document;
const pauseButton = document.querySelector("[data-pause]");
const staleNotice = document.querySelector("[data-when-stale]");
const STEPS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

const order = () => document.querySelector("[data-order]").dataset.order.split(" ");

let at = Number(body.dataset.at);
let showing = order()[at];
let paused = "paused" in body.dataset;
let timer;

function show(position) {
  const ids = order();
  at = (position + ids.length) % ids.length;
  showing = ids[at];
  for (const slide of document.querySelectorAll(".slide")) slide.hidden = slide.id !== showing;
}

function turn(step) {
  show(at + step);
  clearTimeout(timer);
  if (!paused) timer = setTimeout(() => turn(1), body.dataset.seconds * 1000);
}

function setPaused(value) {
  paused = value;
  pauseButton.textContent = paused ? pauseButton.dataset.playLabel : pauseButton.dataset.pauseLabel;
  document.querySelector("[data-when-paused]").hidden = !paused;
  turn(0);
}

// New results must not send a long list back to its first page, so find the same slide nearby.
function keepPlace() {
  const places = order().flatMap((id, position) => (id === showing ? [position] : []));
  places.sort((one, other) => Math.abs(one - at) - Math.abs(other - at));
  show(places[0] ?? at);
}

function noteWhenLost() {
  const format = { weekday: "short", hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
  const time = staleNotice.querySelector("[data-lost-at]");
  if (staleNotice.hidden) time.textContent = "";
  else time.textContent ||= new Date().toLocaleString(document.documentElement.lang, { ...format, timeZone: body.dataset.zone });
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

// Browsers grant this only on localhost or HTTPS, and take it back when the tab is hidden.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("live-update", keepPlace);
document.addEventListener("visibilitychange", stayAwake);
new MutationObserver(noteWhenLost).observe(staleNotice, { attributeFilter: ["hidden"] });

pauseButton.addEventListener("click", () => setPaused(!paused));
document.querySelector("[data-full-screen]").addEventListener("click", toggleFullScreen);
for (const button of document.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => turn(Number(button.dataset.step)));
}
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in STEPS) turn(STEPS[event.key]);
  else if (event.key === " " && !event.target.closest("button")) setPaused(!paused);
});

document.querySelector("[data-links]").hidden = true;
document.querySelector("[data-buttons]").hidden = false;
setPaused(paused);
stayAwake();
