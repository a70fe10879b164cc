// Keeps each sheet scrolled to where the reader left it, or at first to where the play is.

const positions = new Map();

function place() {
  for (const frame of document.querySelectorAll("[data-scroll-key]")) {
    const key = frame.dataset.scrollKey;
    const followed = [...frame.querySelectorAll(".bracket__match.is-followed")].pop();
    const focus = followed ?? frame.querySelector(".is-live");
    if (positions.has(key)) {
      frame.scrollLeft = positions.get(key);
    } else if (focus) {
      const overhang = focus.getBoundingClientRect().right - frame.getBoundingClientRect().right;
      if (overhang > 0) frame.scrollLeft += overhang + 40;
    }
  }
}

function remember({ target }) {
  if (target.dataset?.scrollKey) positions.set(target.dataset.scrollKey, target.scrollLeft);
}

place();
document.addEventListener("scroll", remember, { capture: true, passive: true });
document.addEventListener("live-update", place);
