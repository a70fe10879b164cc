// The scorecard's score helper. The server does the sums, so that the rules stay in the engine.

const FIGHTERS = ["my-name", "my-recipe", "their-name", "their-recipe"];
const RESULT = "[data-score-result]";

class ScoreHelper extends HTMLElement {
  static observedAttributes = FIGHTERS;

  constructor() {
    super();
    this.addEventListener("toggle", (event) => this.onToggle(event), true);
    this.addEventListener("click", (event) => this.onClick(event));
    // The scorecard around the helper has no business with its controls.
    this.addEventListener("change", (event) => event.stopPropagation());
    this.addEventListener("input", (event) => {
      event.stopPropagation();
      this.refresh();
    });
  }

  get drawer() {
    return this.querySelector("details");
  }

  get panel() {
    return this.querySelector("[data-panel]");
  }

  attributeChangedCallback(_name, before, after) {
    if (before === null || before === after) return;
    this.request?.abort();
    this.panel.replaceChildren();
    if (this.drawer.open) this.refresh();
  }

  onToggle({ target }) {
    if (target === this.drawer && target.open) this.refresh();
  }

  onClick({ target }) {
    if (target.closest("[data-offline] button")) this.refresh();
    const answer = target.closest("[data-mark]");
    if (answer) this.report(answer.dataset);
  }

  // Sizes stay for the next round, since at most one player changes theirs.
  report({ mine, theirs, mark }) {
    for (const tap of this.panel.querySelectorAll("input[type=checkbox]")) tap.checked = false;
    for (const number of this.panel.querySelectorAll("input[type=number]")) number.value = "";
    for (const place of this.panel.querySelectorAll("select[name^=place]")) {
      if (["null", "value"].includes(place.value)) place.selectedIndex = 0;
    }
    this.drawer.open = false;
    this.querySelector("summary").focus();
    const detail = { mine: Number(mine), theirs: Number(theirs), mark };
    this.dispatchEvent(new CustomEvent("round-scored", { bubbles: true, detail }));
  }

  query() {
    const query = new URLSearchParams(FIGHTERS.map((name) => [name, this.getAttribute(name)]));
    for (const control of this.panel.querySelectorAll("[name]")) {
      if (control.type !== "checkbox" || control.checked) query.set(control.name, control.value);
    }
    return query;
  }

  async refresh() {
    this.request?.abort();
    const { signal } = (this.request = new AbortController());
    const offline = this.querySelector("[data-offline]");
    // Scores from before the latest tap must not be sent.
    this.panel.querySelector("[data-mark]")?.setAttribute("disabled", "");
    try {
      const response = await fetch(`${this.getAttribute("src")}?${this.query()}`, { signal });
      if (!response.ok) throw new Error(response.statusText);
      this.draw(await response.text());
      offline.hidden = true;
    } catch {
      if (!signal.aborted) offline.hidden = false;
    }
  }

  draw(html) {
    const fresh = document.createRange().createContextualFragment(html);
    const result = this.panel.querySelector(RESULT);
    if (result) {
      result.replaceChildren(...fresh.querySelector(RESULT).children);
      return;
    }
    // An empty `form` keeps a control out of the form that the helper stands in.
    for (const control of fresh.querySelectorAll("[name]")) control.setAttribute("form", "");
    this.panel.replaceChildren(fresh);
  }
}

customElements.define("score-helper", ScoreHelper);
