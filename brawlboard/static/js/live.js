// Keeps each element that has an id and `data-live` up to date, by asking for the page again.
// The attribute's value, on any one of them, is the address to ask when it is not the page's own.
// `data-etag` is the page's own ETag, where it knows that.
// A page with only one such element asks the lighter address in its `data-alone`, if it has that.
// An unchanged page costs a 304, and an unchanged element is left alone, so that focus survives.
// An address can come to show another kind of page, with another `data-layout`, which is then loaded whole.
// One with `data-state` holds a form: it is replaced when that changes, half filled in or not, and only then.

import { ask, readPage } from "./send-once.js";

const EVERY_MS = 5000;
const BESIDE_A_STREAM_MS = 240000; // For what is not pushed, such as whom to challenge next.
const FAILURES_BEFORE_WARNING = 2;

const notice = document.querySelector("[data-when-stale]");
const shown = new Map();
let known;
let failures = 0;
let waiting = 0;
let timer;
let isPushed = false;

const regions = () => [...document.querySelectorAll("[data-live]")];
const addressWhenAlone = () => (regions().length === 1 ? regions()[0].dataset.alone : null);
const address = () => regions().find((each) => each.dataset.live)?.dataset.live ?? addressWhenAlone() ?? location.href;
const layoutOf = (page) => page.querySelector("[data-layout]")?.dataset.layout;
// A form's CSRF token and one-time key are new on every page, which is no change worth showing.
const contentOf = (element) => element.dataset.state ?? element.innerHTML.replace(/(name="(?:csrfmiddlewaretoken|key)") value="[\w-]+"/g, "$1");

function isBeingFilledIn(region) {
  return [...region.querySelectorAll("input:not([type=hidden]), textarea")].some(
    (input) => input.checked !== input.defaultChecked || (input.type !== "checkbox" && input.type !== "radio" && input.value !== input.defaultValue),
  );
}

function replaceKeepingFocus(region, fresh) {
  const focused = region.contains(document.activeElement) ? document.activeElement.outerHTML : null;
  const opened = [...region.querySelectorAll("details")].map((details) => details.open);
  region.innerHTML = fresh.innerHTML;
  region.querySelectorAll("details").forEach((details, index) => (details.open ||= opened[index]));
  if (!focused) return;
  const controls = [...region.querySelectorAll("a, button, input, summary")];
  controls.find((control) => control.outerHTML === focused)?.focus({ preventScroll: true });
}

// Returns whether every region is now current.
function show(page) {
  let complete = true;
  for (const region of regions()) {
    const fresh = page.getElementById(region.id);
    if (!fresh || contentOf(fresh) === shown.get(region)) continue;
    // A button that is replaced under a finger never gets its click.
    if (region.matches(":active") || (!("state" in region.dataset) && isBeingFilledIn(region))) {
      complete = false;
      continue;
    }
    shown.set(region, contentOf(fresh));
    replaceKeepingFocus(region, fresh);
  }
  document.dispatchEvent(new CustomEvent("live-update", { detail: page }));
  return complete;
}

// Returns why the page could not be brought up to date, if it could not.
async function refresh() {
  const asked = address();
  const headers = known.etag && known.address === asked ? { "If-None-Match": known.etag } : {};
  headers["X-Poll"] = "1";
  if (isPushed) headers["X-Ranks-Pushed"] = "1";
  const reply = await ask(asked, { headers, cache: "no-store" });
  if (reply.status === 304) return null;
  if (!reply.ok) return troubleIn(reply);
  if (new URL(reply.url).pathname === notice?.dataset.login) return { cause: "signed-out", isCertain: true };
  const page = readPage(reply.text);
  if (!page.querySelector("[data-when-stale]")) return { cause: "offline" }; // A network's sign-in page.
  if (asked !== address()) return null; // A search moved on while we waited.
  if (layoutOf(page) !== layoutOf(document)) location.reload();
  known = { address: asked, etag: show(page) ? reply.headers.get("ETag") : null };
  return null;
}

// A busy server also answers 503, with no reason, and that passes as bad wifi does.
function troubleIn({ status, isFinal, problem }) {
  if (isFinal) return { cause: "refused", reason: problem, isCertain: true };
  return { cause: problem || status === 500 ? "failing" : "offline", reason: problem, isCertain: Boolean(problem) };
}

function tell(trouble) {
  failures = trouble ? failures + 1 : 0;
  if (!notice || (trouble && !trouble.isCertain && failures < FAILURES_BEFORE_WARNING)) return;
  notice.hidden = !trouble;
  for (const part of trouble ? notice.querySelectorAll("[data-cause]") : []) {
    part.hidden = part.dataset.cause !== trouble.cause;
    const [place, reason] = [part.querySelector("[data-reason]"), part.hidden ? "" : (trouble.reason ?? "")];
    if (place && place.textContent !== reason) place.textContent = reason;
  }
}

async function poll() {
  clearTimeout(timer);
  timer = setTimeout(pollUnlessWaiting, isPushed ? BESIDE_A_STREAM_MS : EVERY_MS);
  if (document.hidden) return;
  waiting += 1;
  const trouble = await refresh().finally(() => (waiting -= 1));
  // An open stream shows that the connection is good, so then the server is only busy.
  tell(isPushed && trouble?.cause === "offline" ? null : trouble);
  if (isPushed && (trouble || !known.etag)) (clearTimeout(timer), (timer = setTimeout(pollUnlessWaiting, EVERY_MS)));
}

// A script that has altered a region dispatches `live-refresh` from it, to have it drawn again.
function redraw({ target }) {
  shown.delete(target);
  known.etag = null;
  poll();
}

// While a stream is open, it says when to ask. `own` is the version of the page's own news.
function followStream({ detail: { isOpen, own, within } }) {
  const isBehind = isOpen ? own !== known.etag?.match(/"(\w+)\./)?.[1] : isPushed;
  if (!isBehind && isPushed === isOpen) return;
  isPushed = isOpen;
  if (own === null) known.etag = null; // A busy server would say that the old page will do.
  if (isOpen && !isBehind) tell(null);
  clearTimeout(timer);
  timer = setTimeout(pollUnlessWaiting, isBehind ? Math.random() * within : BESIDE_A_STREAM_MS * (0.5 + Math.random()));
}

// Asking a slow server twice would only make it slower.
function pollUnlessWaiting() {
  if (waiting) timer = setTimeout(pollUnlessWaiting, 100);
  else poll();
}

if (regions().length) {
  regions().forEach((region) => shown.set(region, contentOf(region)));
  known = { address: address(), etag: document.querySelector("[data-etag]")?.dataset.etag };
  timer = setTimeout(poll, EVERY_MS);
  document.addEventListener("visibilitychange", poll);
  document.addEventListener("live-refresh", redraw);
  document.addEventListener("live-stream", followStream);
  addEventListener("online", poll);
}
