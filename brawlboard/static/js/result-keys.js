// The desk's W and L keys. They only write in the form's result box, so tapping and typing can be
// mixed, and the server judges both alike. Who is winning is said in words, to catch a result that is backwards.

const words = document.getElementById("result-words").dataset;
const FORFEITS = { "forfeit win": "player", "forfeit loss": "opponent", "double forfeit": null };

const boxOf = (keys) => keys.closest("form").elements.result;
const nameOf = (keys, side) => keys.querySelector(`[data-side=${side}]`).textContent;

// On Now, the player who is typed in tells which match it is.
function lengthOf(keys) {
  const lengths = new Map(Object.entries(JSON.parse(keys.dataset.lengths ?? "{}")));
  const known = ["player", "opponent"].map((side) => lengths.get(nameOf(keys, side).toLowerCase()));
  return known.find(Boolean) ?? Number(keys.dataset.winsNeeded);
}

// `marks` is null unless the box holds rounds in order.
function read(keys) {
  const text = boxOf(keys).value.trim().toLowerCase();
  const [, letters, time] = text.replace(/[-,/ ]/g, "").match(/^([wlt]*)(time)?$/) ?? [];
  const marks = letters?.toUpperCase() ?? null;
  const [won, lost] = ["W", "L"].map((mark) => [...(marks ?? "")].filter((each) => each === mark).length);
  const isWon = Math.max(won, lost) >= lengthOf(keys);
  return { text, marks, won, lost, isWon, onTime: Boolean(time), goesOn: marks !== null && !time && !isWon };
}

function afterTap(key, { marks, onTime }) {
  if (key in FORFEITS) return key;
  if (key === "time") return `${marks} time`.trim();
  if (key === "back") return onTime ? marks : (marks ?? "").slice(0, -1);
  return marks + key;
}

function inWords(keys, { text, marks, won, lost, isWon, onTime }) {
  const say = (sentence, side) =>
    sentence.replace("{count}", `${Math.max(won, lost)}–${Math.min(won, lost)}`).replace("{name}", () => nameOf(keys, side));
  if (Object.hasOwn(FORFEITS, text)) return FORFEITS[text] ? say(words.byForfeit, FORFEITS[text]) : words.bothForfeit;
  if (!text || marks === null) return "";
  if (won === lost) return say(onTime ? words.levelOnTime : words.level);
  return say(onTime ? words.winsOnTime : isWon ? words.wins : words.leads, won > lost ? "player" : "opponent");
}

function show(keys) {
  // On Now the players are typed in too.
  for (const name of keys.querySelectorAll("[data-side]")) {
    const box = keys.closest("form").querySelector(`[type=text][name=${name.dataset.side}]`);
    if (box) name.textContent = box.value.trim() || words[name.dataset.side];
  }
  const result = read(keys);
  const canTap = { W: result.goesOn, L: result.goesOn, T: result.goesOn, time: result.goesOn, back: result.text !== "" };
  keys.querySelectorAll("[data-key]").forEach((key) => (key.disabled = canTap[key.dataset.key] === false));
  const [reading, sentence] = [keys.querySelector(".result-keys__reading"), inWords(keys, result)];
  if (reading.textContent !== sentence) reading.textContent = sentence;
}

function tap({ target }) {
  const key = target.closest(".result-keys [data-key]");
  if (!key || key.disabled) return;
  if (key.dataset.key === "more") return key.setAttribute("aria-expanded", key.getAttribute("aria-expanded") !== "true");
  const keys = key.closest(".result-keys");
  boxOf(keys).value = afterTap(key.dataset.key, read(keys));
  show(keys);
}

const showAllIn = (part) => part?.querySelectorAll(".result-keys").forEach(show);

showAllIn(document);
document.addEventListener("click", tap);
document.addEventListener("input", ({ target }) => showAllIn(target.form));
document.addEventListener("live-update", () => showAllIn(document));
addEventListener("pageshow", () => showAllIn(document)); // Back may have filled the boxes in again.
