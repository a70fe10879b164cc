// The rounds of a report form. Each can be set, changed and cleared, and all are checked before they go.

export class Rounds {
  constructor(form) {
    this.form = form;
    this.all = [...form.querySelectorAll(".round")];
    this.winsNeeded = Number(form.dataset.winsNeeded);
    this.scoresSwitch = form.querySelector("[data-show-scores]");
    this.chooser = form.querySelector("[data-helper-round]");
    this.marksShown = new Map();
    for (const round of this.all) {
      round.addEventListener("click", (event) => this.tapOff(round, event));
      round.addEventListener("keyup", (event) => [" ", "Backspace", "Delete"].includes(event.key) && this.tapOff(round, event));
      round.addEventListener("change", () => this.aimHelperAt(round));
    }
    form.addEventListener("change", () => this.show());
    form.addEventListener("round-scored", (event) => this.score(event.detail));
    this.start(form.querySelector("[data-errors]")?.textContent);
  }

  get marks() {
    return this.all.map(markOf);
  }

  // The helper starts at the round that a refusal names, or else at the first that has no scores.
  start(refusal = "") {
    this.show();
    const named = this.all.find((round) => refusal.toLowerCase().includes(nameOf(round).toLowerCase()));
    this.aimHelperAt(named ?? this.all.find((round) => !round.disabled && !isScored(round)) ?? this.all[0]);
  }

  // Offers only the rounds that can follow.
  show() {
    const count = { W: 0, L: 0, T: 0 };
    this.all.forEach((round, index) => {
      round.disabled = Math.max(count.W, count.L) >= this.winsNeeded;
      if (round.disabled) round.querySelectorAll("[type=radio]").forEach((mark) => (mark.checked = false));
      const isSpare = index >= 2 * this.winsNeeded - 1 + count.T && !markOf(round);
      round.classList.toggle("round--spare", isSpare);
      this.chooser.options[index].disabled = this.chooser.options[index].hidden = isSpare || round.disabled;
      this.marksShown.set(round, markOf(round));
      if (markOf(round)) count[markOf(round)] += 1;
    });
    if (this.chooser.selectedOptions[0]?.disabled) this.chooser.selectedIndex = this.marks.findLastIndex(Boolean);
    this.form.querySelector(".report__rounds").classList.toggle("shows-scores", this.scoresSwitch.checked);
  }

  tapOff(round, event) {
    const mark = event.target;
    if (mark.type !== "radio" || this.marksShown.get(round) !== mark.value) return;
    if (event.type === "keyup") event.preventDefault(); // Or the space bar would mark it again.
    mark.checked = false;
    mark.dispatchEvent(new Event("change", { bubbles: true }));
  }

  aimHelperAt(round) {
    this.chooser.selectedIndex = this.all.indexOf(round);
  }

  score({ mine, theirs, mark }) {
    const round = this.all[this.chooser.selectedIndex];
    const [myScore, theirScore] = scoresOf(round);
    [myScore.value, theirScore.value] = [mine, theirs];
    round.querySelector(`[value=${mark}]`).checked = true;
    this.scoresSwitch.checked = true;
    this.show();
    this.aimHelperAt(this.all.find((each) => !each.disabled && !markOf(each)) ?? round);
    round.scrollIntoView({ block: "nearest" });
  }

  // What the server would refuse without looking anything up, so that it is never left to wait.
  get problem() {
    const say = (name, round) => this.form.querySelector("[data-check]").dataset[name].replace("{round}", this.all.indexOf(round) + 1);
    const inUse = this.all.filter((round) => !round.disabled);
    const played = inUse.slice(0, inUse.findLastIndex((round) => markOf(round) || scoresOf(round).some((score) => score.value)) + 1);
    const unmarked = played.find((round) => !markOf(round));
    const halfScored = played.find((round) => !isScored(round) && scoresOf(round).some((score) => score.value));
    if (unmarked) return say("unmarked", unmarked);
    if (halfScored) return say("halfScored", halfScored);

    const { record, kept_record: keptRecord, on_time: onTime } = this.form.elements;
    const isWon = ["W", "L"].some((side) => this.marks.filter((mark) => mark === side).length >= this.winsNeeded);
    if (onTime?.checked) return isWon ? say("overBeforeTime") : null;
    if (!played.length) return record.files.length || keptRecord?.value ? null : say("blank");
    return isWon ? null : say("unfinished").replace("{result}", this.marks.join(""));
  }
}

const markOf = (round) => round.querySelector(":checked")?.value;
const nameOf = (round) => round.querySelector("legend").textContent;
const scoresOf = (round) => [...round.querySelectorAll("[type=number]")];
const isScored = (round) => scoresOf(round).every((score) => score.value);
