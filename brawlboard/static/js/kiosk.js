// Clears a shared screen when its user has walked away, after a warning.

const WARNING_SECONDS = 20;

const warning = document.querySelector("[data-kiosk]");
const isPersonal = "personal" in warning.dataset;
let timers = [];

function forget() {
  // First, in case the wifi is down and the next page never comes.
  if (isPersonal) document.querySelector(".scorecard-column").remove();
  if (isPersonal) location.replace(warning.dataset.kiosk);
  else document.querySelector(".kiosk-code").reset();
}

function startWaiting() {
  const idleSeconds = Number(warning.dataset.idleSeconds);
  timers.forEach(clearTimeout);
  warning.hidden = true;
  timers = [
    setTimeout(() => (warning.hidden = !isPersonal), (idleSeconds - WARNING_SECONDS) * 1000),
    setTimeout(forget, idleSeconds * 1000),
  ];
}

["pointerup", "keydown", "input"].forEach((name) => addEventListener(name, startWaiting));
// The Back button can bring a page out of the browser's memory without asking the server.
addEventListener("pageshow", (event) => event.persisted && forget());
startWaiting();
