// Rings the dice that fit with those already picked, and names the move that they make.

const boxes = () => [...document.querySelectorAll('#table input[type="checkbox"][name="die"]')];
const pickedNow = () => boxes().filter((box) => box.checked).map((box) => box.value);
const seatOf = (pick) => pick.split("-")[0];

function offersWith(picks) {
  const offers = JSON.parse(document.getElementById("offers")?.textContent ?? "[]");
  return offers.filter((offer) => picks.every((pick) => offer.picks.includes(pick)));
}

export function showPicks() {
  const picked = pickedNow();
  const open = offersWith(picked);
  const usable = new Set(open.flatMap((offer) => offer.picks));
  for (const box of boxes()) {
    box.closest("label").classList.toggle("is-usable", usable.has(box.value));
    if (usable.has(box.value)) box.setAttribute("aria-describedby", "usable");
    else box.removeAttribute("aria-describedby");
  }
  const types = open.filter((offer) => offer.picks.length === picked.length).map((offer) => offer.type);
  for (const button of document.querySelectorAll("[data-move-type]")) {
    button.hidden = !types.includes(button.value);
  }
  // With no legal move picked, the plain button lets the server say which rule is in the way.
  document.querySelector("[data-any-move]")?.toggleAttribute("hidden", types.length > 0);
}

// Tapping a second target or attacker that does not fit means "this one instead".
export function onPick(box) {
  const picked = pickedNow();
  if (box.checked && offersWith(picked).length === 0) {
    const mover = document.getElementById("move").dataset.mover;
    const isMine = (pick) => seatOf(pick) === mover;
    const instead = picked.filter((pick) => pick === box.value || isMine(pick) !== isMine(box.value));
    if (offersWith(instead).length > 0) {
      for (const other of boxes()) other.checked = instead.includes(other.value);
    }
  }
  showPicks();
}
