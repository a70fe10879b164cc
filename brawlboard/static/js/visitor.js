// Public pages are the same for everyone, so the browser marks its owner's place on them.
// It knows them by a cookie that their card left, which holds only the event's number and their badge's.
// This is a blocking script, so that a player never sees Join flash by.
(() => {
  const { event, you } = document.currentScript.dataset;
  const badge = document.cookie.match(new RegExp(`(?:^|; )badge=${event}-(\\d+)(?:;|$)`))?.[1];
  if (!badge) return;
  const own = `[data-badge="${badge}"]`;

  function mark() {
    for (const place of document.querySelectorAll(`${own}:not(.is-you)`)) {
      place.classList.add("is-you");
      if (!place.matches("tr")) continue;
      place.classList.add("is-highlighted");
      place.setAttribute("aria-current", "true");
      const name = place.querySelector(".name");
      const pill = Object.assign(document.createElement("span"), { className: "pill pill--you", textContent: you });
      name.insertBefore(pill, name.querySelector(".under-name")).before(" ");
    }
  }

  // A row on another page of the table is found by searching for it.
  function findMe(click) {
    const link = click.target.closest("[data-find-me]");
    if (!link) return;
    const row = document.querySelector(`tr${own}`);
    if (!row) return void (link.search = new URLSearchParams({ q: `#${badge}` }));
    click.preventDefault();
    row.scrollIntoView({ block: "center" });
    row.querySelector("a").focus({ preventScroll: true });
  }

  document.documentElement.classList.add("has-joined");
  for (const drawn of ["DOMContentLoaded", "live-update", "htmx:afterSettle"]) document.addEventListener(drawn, mark);
  document.addEventListener("click", findMe);
})();
