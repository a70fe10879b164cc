// Makes the report form quick: finds an opponent, and checks the rounds before anything is sent.

import { findOpponents, optionFor } from "./opponents.js";
import { Rounds } from "./report-rounds.js";

const DOUBLE_TAP_MS = 2000;

let current = null;

// The form comes and goes as the player's entry and the event change.
function follow(page) {
  const form = document.getElementById("report");
  if (form !== current?.form) current = form && enhance(form);
  if (page) current?.takeOpponentsFrom(page);
}

function enhance(form) {
  const opponent = form.elements.opponent;
  const finder = form.querySelector("[data-find-opponent]");
  const helper = form.querySelector("score-helper");
  const scoresSwitch = form.querySelector("[data-show-scores]");
  const verdict = form.querySelector("[data-check]");
  const rounds = new Rounds(form);
  let onTheCard = [...opponent.options];
  let everyone = onTheCard;
  let longList = null;
  let latestMatches = form.elements.shown?.value ?? "";
  let emptiedAt = 0;

  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  function say(problem) {
    verdict.hidden = !problem;
    verdict.classList.toggle("notice--bad", Boolean(problem));
    verdict.textContent = problem ?? "";
  }

  function check(event) {
    const isSecondTap = Date.now() - emptiedAt < DOUBLE_TAP_MS && !rounds.marks.some(Boolean);
    if (!rounds.problem) return say(null);
    event.preventDefault();
    if (isSecondTap) event.stopPropagation();
    else say(rounds.problem);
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

  // A report that has been begun stays with the match that it was begun for.
  function nameMatches() {
    const shown = form.elements.shown;
    if (shown) shown.value = form.querySelector(".round :checked") ? [...new Set(`${shown.value} ${latestMatches}`.split(" "))].join(" ") : latestMatches;
  }

  // People join and are paired while the card is open. A list that is in use is left alone.
  function takeOpponentsFrom(page) {
    const fresh = page.getElementById("report");
    latestMatches = fresh?.elements.shown?.value ?? latestMatches;
    if (fresh && form.elements.seen_up_to) ["seen_up_to", "unreported"].forEach((name) => (form.elements[name].value = fresh.elements[name].value));
    nameMatches();
    if (fresh?.elements.opponent.dataset.version) opponent.dataset.version = fresh.elements.opponent.dataset.version;
    if (!fresh || document.activeElement === opponent) return;
    const options = [...fresh.querySelectorAll("#opponent option")];
    const wording = (list) => list.map((option) => option.text + option.dataset.recipe).join();
    if (wording(options) === wording(onTheCard) && !(fresh.elements.opponent.dataset.everyone && !longList)) return;
    onTheCard = options.map((option) => document.importNode(option, true));
    Object.assign(opponent.dataset, fresh.elements.opponent.dataset);
    if (!longList) fetchLongList();
    form.hidden = fresh.hidden && !form.querySelector("[role=alert]:not([hidden])");
    gatherOpponents();
  }

  // The card's own options say how many meetings are left, so they stand in for the list's.
  function gatherOpponents() {
    const own = new Map(onTheCard.map((option) => [option.value, option]));
    const listed = (longList?.players ?? []).filter(([badge]) => String(badge) !== opponent.dataset.own);
    const options = listed.map((player) => own.get(`#${player[0]}`) ?? optionFor(player));
    const inTheList = new Set(options);
    everyone = [...onTheCard.filter((option) => !inTheList.has(option)), ...options];
    listOpponents();
  }

  function fetchLongList() {
    const { everyone: address, version } = opponent.dataset;
    if (!address || longList?.version === version) return;
    opponent.required = true;
    findOpponents(address, version, (list) => list.version !== longList?.version && ((longList = list), gatherOpponents()));
  }

  // Shows these values and blanks the rest, for the outbox.
  function fill({ fields: values, reason }) {
    emptiedAt = Date.now();
    for (const input of form.querySelectorAll("input:not([type=hidden], score-helper *)")) {
      if (input.type === "radio" || input.type === "checkbox") input.checked = values[input.name] === input.value;
      else input.value = values[input.name] ?? "";
    }
    if (form.elements.shown) form.elements.shown.value = latestMatches;
    scoresSwitch.checked = scoresSwitch.defaultChecked || [...form.querySelectorAll(".round [type=number]")].some((score) => score.value);
    listOpponents(values.opponent ?? "");
    rounds.start(reason);
    say(null);
  }

  function choose(badge) {
    if (finder) finder.value = "";
    listOpponents(badge);
    form.scrollIntoView({ block: "center" });
    form.querySelector(".round input").focus({ preventScroll: true });
  }

  form.addEventListener("submit", check);
  form.addEventListener("fill", (event) => fill(event.detail));
  for (const name of ["change", "round-scored"]) form.addEventListener(name, () => say(null));
  form.addEventListener("reset", () => setTimeout(() => (rounds.start(), listOpponents(), say(null))));
  opponent.addEventListener("change", tellHelper);
  finder?.addEventListener("input", () => listOpponents(""));
  finder?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  form.addEventListener("focusin", fetchLongList);
  tellHelper();
  fetchLongList();
  return { form, fetchLongList, choose, takeOpponentsFrom };
}

document.addEventListener("live-update", (event) => follow(event.detail));
// Newcomers are fetched when the form is next touched, or before long, and not by a whole hall at once.
let fetching;
document.addEventListener("roster-version", ({ detail: version }) => {
  const opponent = current?.form.elements.opponent;
  if (!opponent) return;
  const isChanged = "version" in opponent.dataset && opponent.dataset.version !== version;
  opponent.dataset.version = version;
  if (!opponent.dataset.everyone && isChanged) document.dispatchEvent(new Event("live-refresh"));
  fetching ??= setTimeout(() => ((fetching = null), current?.fetchLongList()), 20000 * Math.random());
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-choose]");
  if (!link || !current) return;
  event.preventDefault();
  current.choose(link.dataset.choose);
});
follow();
