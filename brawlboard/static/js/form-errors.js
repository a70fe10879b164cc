// A refused form may be far down a phone's page, where it would look as if nothing had happened.

document.querySelector("[data-form-errors]")?.scrollIntoView({ block: "center" });
