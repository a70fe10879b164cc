// Makes the report form quick: finds an opponent, and offers only the rounds that can follow.

const form = document.getElementById("report");
if (form) enhance(form);

function enhance(form) {
  const opponent = form.elements.opponent;
  const finder = form.querySelector("[data-find-opponent]");
  const helper = form.querySelector("score-helper");
  const scoresSwitch = form.querySelector("[data-show-scores]");
  const rounds = [...form.querySelectorAll(".round")];
  const spare = new Set(form.querySelectorAll(".round--spare"));
  const winsNeeded = Number(form.dataset.winsNeeded);
  let everyone = [...opponent.options];
  let latestMatches = form.elements.shown?.value ?? "";

  const markOf = (round) => round.querySelector(":checked")?.value;
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  function showRounds() {
    const count = { W: 0, L: 0, T: 0 };
    rounds.forEach((round, index) => {
      round.disabled = Math.max(count.W, count.L) >= winsNeeded;
      const mayBeNeeded = index < 2 * winsNeeded - 1 + count.T;
      round.classList.toggle("round--spare", spare.has(round) && !mayBeNeeded);
      if (round.disabled) round.querySelectorAll("[type=radio]").forEach((mark) => (mark.checked = false));
      if (markOf(round)) count[markOf(round)] += 1;
    });
    form.querySelector(".report__rounds").classList.toggle("shows-scores", scoresSwitch.checked);
  }

  function tellHelper() {
    const chosen = opponent.selectedOptions[0]?.dataset ?? {};
    for (const [name, value] of [["their-name", chosen.fighter], ["their-recipe", chosen.recipe]]) {
      if (helper.getAttribute(name) !== (value ?? "")) helper.setAttribute(name, value ?? "");
    }
  }

  function listOpponents(keep = opponent.value) {
    const wanted = plain(finder?.value.trim() ?? "").replace(/^#/, "");
    const byBadge = everyone.filter((option) => option.value === `#${wanted}`);
    const byName = everyone.filter((option) => option.value && plain(option.text).includes(wanted));
    const found = byBadge.length ? byBadge : byName;
    const prompt = everyone.filter((option) => !option.value && found.length !== 1);
    opponent.replaceChildren(...prompt, ...found);
    opponent.selectedIndex = Math.max(0, [...opponent.options].findIndex((option) => option.value === keep));
    tellHelper();
  }

  function fillRound({ mine, theirs, mark }) {
    const round = rounds.find((each) => !markOf(each) && !each.disabled);
    if (!round) return;
    const [myScore, theirScore] = round.querySelectorAll("[type=number]");
    [myScore.value, theirScore.value] = [mine, theirs];
    round.querySelector(`[value=${mark}]`).checked = true;
    scoresSwitch.checked = true;
    showRounds();
  }

  // A report that has been begun stays with the match that it was begun for.
  function nameMatches() {
    const shown = form.elements.shown;
    if (shown) shown.value = form.querySelector(".round :checked") ? [...new Set(`${shown.value} ${latestMatches}`.split(" "))].join(" ") : latestMatches;
  }

  // People join and are paired while the card is open. A list that is in use is left alone.
  function takeOpponentsFrom(page) {
    const fresh = page.getElementById("report");
    latestMatches = fresh?.elements.shown?.value ?? latestMatches;
    if (fresh && form.elements.seen_up_to) form.elements.seen_up_to.value = fresh.elements.seen_up_to.value;
    nameMatches();
    if (!fresh || document.activeElement === opponent) return;
    const options = [...fresh.querySelectorAll("#opponent option")];
    const wording = (list) => list.map((option) => option.text + option.dataset.recipe).join();
    if (wording(options) === wording(everyone)) return;
    everyone = options.map((option) => document.importNode(option, true));
    form.hidden = fresh.hidden && !form.querySelector("[role=alert]:not([hidden])");
    listOpponents();
  }

  // Shows these values and blanks the rest, for the outbox.
  function fill(values) {
    for (const input of form.querySelectorAll("input:not([type=hidden], score-helper *)")) {
      if (input.type === "radio" || input.type === "checkbox") input.checked = values[input.name] === input.value;
      else input.value = values[input.name] ?? "";
    }
    if (form.elements.shown) form.elements.shown.value = latestMatches;
    scoresSwitch.checked = scoresSwitch.defaultChecked || [...form.querySelectorAll(".round [type=number]")].some((score) => score.value);
    listOpponents(values.opponent ?? "");
    showRounds();
  }

  form.addEventListener("fill", (event) => fill(event.detail));
  form.addEventListener("change", showRounds);
  form.addEventListener("reset", () => setTimeout(() => (showRounds(), listOpponents())));
  form.addEventListener("round-scored", (event) => fillRound(event.detail));
  opponent.addEventListener("change", tellHelper);
  finder?.addEventListener("input", () => listOpponents(""));
  finder?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  document.addEventListener("live-update", (event) => takeOpponentsFrom(event.detail));
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-choose]");
    if (!link) return;
    event.preventDefault();
    if (finder) finder.value = "";
    listOpponents(link.dataset.choose);
    form.scrollIntoView({ block: "center" });
    rounds[0].querySelector("input").focus({ preventScroll: true });
  });
  showRounds();
  tellHelper();
}
