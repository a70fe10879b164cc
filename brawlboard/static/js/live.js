// Keeps each element that has an id and `data-live` up to date, by asking for the page again.
// The attribute's value, on any one of them, is the address to ask when it is not the page's own.
// `data-etag` is the page's own ETag, where it knows that.
// An unchanged page costs a 304, and an unchanged element is left alone, so that focus survives.

const EVERY_MS = 5000;
const PATIENCE_MS = 10000;
const FAILURES_BEFORE_WARNING = 2;

const shown = new Map();
let known;
let failures = 0;
let waiting = 0;
let timer;

const regions = () => [...document.querySelectorAll("[data-live]")];
const address = () => regions().find((each) => each.dataset.live)?.dataset.live ?? location.href;
// A form's CSRF token and one-time key are new on every page, which is no change worth showing.
const contentOf = (element) => element.innerHTML.replace(/(name="(?:csrfmiddlewaretoken|key)") value="[\w-]+"/g, "$1");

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
    if (isBeingFilledIn(region)) {
      complete = false;
      continue;
    }
    shown.set(region, contentOf(fresh));
    replaceKeepingFocus(region, fresh);
  }
  document.dispatchEvent(new CustomEvent("live-update", { detail: page }));
  return complete;
}

async function refresh() {
  const asked = address();
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const headers = known.etag && known.address === asked ? { "If-None-Match": known.etag } : {};
  const response = await fetch(asked, { headers, cache: "no-store", signal: giveUp.signal });
  if (response.status === 304) return;
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (asked !== address()) return; // A search moved on while we waited.
  known = { address: asked, etag: show(page) ? response.headers.get("ETag") : null };
}

async function poll() {
  clearTimeout(timer);
  timer = setTimeout(pollUnlessWaiting, EVERY_MS);
  if (document.hidden) return;
  waiting += 1;
  try {
    await refresh();
    failures = 0;
  } catch {
    failures += 1;
  }
  waiting -= 1;
  const stale = failures >= FAILURES_BEFORE_WARNING;
  document.querySelectorAll("[data-when-stale]").forEach((notice) => (notice.hidden = !stale));
}

// Asking a slow server twice would only make it slower.
function pollUnlessWaiting() {
  if (waiting) timer = setTimeout(pollUnlessWaiting, 500);
  else poll();
}

if (regions().length) {
  regions().forEach((region) => shown.set(region, contentOf(region)));
  known = { address: address(), etag: document.querySelector("[data-etag]")?.dataset.etag };
  timer = setTimeout(poll, EVERY_MS);
  document.addEventListener("visibilitychange", poll);
  document.addEventListener("live-refresh", poll);
  addEventListener("online", poll);
}
