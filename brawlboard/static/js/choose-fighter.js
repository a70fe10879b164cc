// Keeps the Fighter box and its tiles saying the same. htmx swaps the tiles for what a search finds.

const form = document.querySelector("[data-choose-fighter]").closest("form");
const box = form.elements.fighter;
const shelf = document.getElementById("fighter-tiles");
const starters = [...shelf.children];
const tiles = () => [...shelf.querySelectorAll("input")];

function tickWhatIsTyped() {
  for (const tile of tiles()) tile.checked = tile.value.toLowerCase() === box.value.trim().toLowerCase();
}

// A second tap always gives another, where there is one.
function chooseForMe() {
  htmx.trigger(box, "htmx:abort");
  shelf.replaceChildren(...starters);
  const others = tiles().filter((tile) => tile.value !== box.value);
  const chosen = others[Math.floor(Math.random() * others.length)] ?? tiles()[0];
  box.value = chosen.value;
  tickWhatIsTyped();
  chosen.focus();
}

box.removeAttribute("list"); // The browser's own suggestions would cover the tiles.
box.addEventListener("input", tickWhatIsTyped);
// What a search finds takes the same room, so that no button moves from under a finger.
shelf.addEventListener("htmx:beforeSwap", () => (shelf.style.height ||= `max(${shelf.offsetHeight}px, 6rem)`));
shelf.addEventListener("htmx:afterSwap", tickWhatIsTyped);
shelf.addEventListener("change", ({ target }) => (box.value = target.value));
form.querySelector("[data-choose-for-me]")?.addEventListener("click", chooseForMe);
tickWhatIsTyped();
