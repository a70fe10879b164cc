// Shows a round one step at a time. Without this module, all the steps stand in a list.

// Back from a round's first step opens the round before at this fragment, and so at its last step.
const AT_END = "#replay-end";

class ReplayViewer extends HTMLElement {
  connectedCallback() {
    this.slider = this.querySelector("input[type=range]");
    if (!this.slider) return;
    this.slider.addEventListener("input", () => this.show());
    for (const button of this.querySelectorAll("[data-go]")) {
      button.addEventListener("click", () => this.go(Number(button.dataset.go)));
    }
    if (location.hash === AT_END) this.slider.value = this.slider.max;
    this.show();
  }

  go(steps) {
    const atEnd = this.slider.value === this.slider.max;
    if (steps > 0 && atEnd) this.nextRound()?.click();
    if (steps < 0 && this.slider.value === this.slider.min) this.goBackARound();
    this.slider.stepUp(steps);
    this.show();
  }

  goBackARound() {
    const tab = this.previousRound();
    if (!tab) return;
    if (tab.form) tab.formAction = location.pathname + AT_END;
    else tab.hash = AT_END;
    tab.click();
  }

  previousRound() {
    return this.querySelector("nav [aria-current]").previousElementSibling;
  }

  nextRound() {
    return this.querySelector("nav [aria-current]").nextElementSibling;
  }

  show() {
    const { value, min, max } = this.slider;
    this.querySelectorAll(".replay-step").forEach((step, index) => {
      step.hidden = index + 1 !== Number(value);
    });
    for (const mark of this.querySelectorAll("[data-step]")) {
      mark.classList.toggle("is-current", mark.dataset.step === value);
    }
    // A disabled button would drop the keyboard's focus.
    const [back, next] = this.querySelectorAll("[data-go]");
    back.setAttribute("aria-disabled", value === min && !this.previousRound());
    next.setAttribute("aria-disabled", value === max && !this.nextRound());
  }
}

customElements.define("replay-viewer", ReplayViewer);
