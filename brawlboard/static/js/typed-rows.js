// On Rounds, sending one row loads the page afresh. This carries over what is typed in the others.

const STORAGE_KEY = "brawlboard-typed-rows";

const boxes = () => [...document.querySelectorAll("form[data-row] input[type=text]")];
const placeOf = (box) => `${box.form.dataset.row} ${box.name}`;

// Storage throws where a browser blocks site data.
try {
  const typed = JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? {};
  sessionStorage.removeItem(STORAGE_KEY);
  const waiting = boxes().filter((box) => !box.value && typed[placeOf(box)]);
  waiting.forEach((box) => (box.value = typed[placeOf(box)]));
  // On a phone, focus would bring up the keyboard.
  if (!document.querySelector("[autofocus]") && !matchMedia("(pointer: coarse)").matches) waiting.find((box) => box.name === "result")?.focus();

  document.addEventListener("submit", ({ target }) => {
    const others = boxes().filter((box) => box.value && box.form !== target);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(Object.fromEntries(others.map((box) => [placeOf(box), box.value]))));
  });
} catch {
  // The rows still work, one at a time.
}
