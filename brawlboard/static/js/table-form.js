// Checks a table's report before it is left to wait, as far as that takes no rules.

const form = document.querySelector(".table-form");
const verdict = form.querySelector("[data-check]");
const isGiven = (control) => (control.type === "checkbox" ? control.checked : control.value.trim());

function findProblem() {
  const rounds = [...form.querySelectorAll(".table-round")].map((round) => ({
    winner: round.querySelector("select").value,
    points: [...round.querySelectorAll("input")].map(isGiven),
  }));
  const isTold = ({ winner, points }) => Boolean(winner) || points.some(Boolean);
  const played = rounds.slice(0, rounds.findLastIndex(isTold) + 1);
  for (const [index, round] of played.entries()) {
    if (!isTold(round)) return verdict.dataset.skipped.replace("{round}", index + 1);
    if (round.points.some(Boolean) && !round.points.every(Boolean)) return verdict.dataset.halfScored.replace("{round}", index + 1);
  }
  return played.length || [...form.querySelectorAll("[name=winners], [name=record]")].some(isGiven) ? null : verdict.dataset.blank;
}

form.addEventListener("change", () => (verdict.hidden = true));
form.addEventListener("submit", (event) => {
  verdict.textContent = findProblem();
  verdict.hidden = !verdict.textContent;
  if (verdict.textContent) event.preventDefault();
});
