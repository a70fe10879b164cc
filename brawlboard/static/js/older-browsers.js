// Supplies what our scripts use and an iPhone on Safari 15.0 lacks. It runs before any of them.
(() => {
  function supply(owner, name, value) {
    if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  }

  supply(Object, "hasOwn", (object, name) => Object.prototype.hasOwnProperty.call(object, name));
  supply(Array.prototype, "findLastIndex", function (fits) {
    return this.map((...each) => Boolean(fits(...each))).lastIndexOf(true);
  });
  supply(HTMLFormElement.prototype, "requestSubmit", function (button) {
    if (button) return button.click();
    const spare = this.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
    spare.click();
    spare.remove();
  });

  // Without `submitter`, Dispute would be sent as Confirm. Safari 15.0 may have the property and leave it empty,
  // so each event is looked at. Enter in a field clicks the form's first button, and is seen here too.
  let click;
  addEventListener("click", (event) => {
    click = event;
    setTimeout(() => click === event && (click = null));
  }, true);
  addEventListener("submit", (event) => {
    const button = click?.target.closest?.("button, input");
    if (event.submitter || button?.type !== "submit" || button.form !== event.target) return;
    Object.defineProperty(event, "submitter", { value: button });
  }, true);
})();
