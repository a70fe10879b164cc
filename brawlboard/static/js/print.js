// The Print button.

const options = document.querySelector("[data-print-options]");
let edited = false;

options.addEventListener("input", () => (edited = true));

// Printing a preview that no longer matches the form would waste the whole run.
document.querySelector("[data-print]")?.addEventListener("click", () => {
  if (!edited) return print();
  options.action = "#print";
  options.requestSubmit();
});

if (location.hash === "#print") {
  history.replaceState(null, "", location.pathname + location.search);
  if (document.querySelector(".paper")) addEventListener("load", () => print());
}
