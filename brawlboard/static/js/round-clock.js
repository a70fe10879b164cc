// Counts round clocks down. A phone's own time may be wrong, so the server is asked for its own.

let serverAhead = 0;
let asked = false;

async function askServerTime(address) {
  asked = true;
  try {
    const answer = await fetch(address, { cache: "no-store" });
    // The header drops its fraction of a second, which is half a second on average.
    serverAhead = Date.parse(answer.headers.get("Date")) + 500 - Date.now() || 0;
  } catch {
    setTimeout(() => (asked = false), 30_000);
  }
}

function onTheDial(left) {
  const twoDigits = (count) => String(count % 60).padStart(2, "0");
  const minutes = Math.floor(left / 60);
  const start = minutes < 100 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes)}`;
  return `${start}:${twoDigits(left)}`;
}

function tick() {
  for (const clock of document.querySelectorAll(".round-clock[data-ends]")) {
    if (!asked) askServerTime(clock.dataset.server);
    const left = Math.round(clock.dataset.ends - (Date.now() + serverAhead) / 1000);
    const text = left > 0 ? onTheDial(left) : clock.dataset.over;
    const figure = clock.querySelector(".round-clock__left");
    if (figure.textContent !== text) figure.textContent = text;
    clock.classList.toggle("is-over", left <= 0);
  }
}

tick();
setInterval(tick, 250);
document.addEventListener("htmx:afterSwap", tick);
