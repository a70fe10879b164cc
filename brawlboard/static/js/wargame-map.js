// Chooses a spot on the wargame's map by touch, mouse or keys. The server says whether it is legal.

const INCH = 1000;
const SNAP = 50;
const SURVEY_DELAY_MS = 120;
const CLOSE_UP_FOR_PLACING = 7 * INCH;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const byId = (id) => document.getElementById(id);
const measure = (name) => Number(byId("map").dataset[name]);
const start = () => (byId("map").dataset.x ? { x: measure("x"), y: measure("y") } : null);
const middle = () => ({ x: measure("width") / 2, y: measure("depth") / 2 });
const isMyTurn = () => Boolean(byId("spot") || byId("move"));
const isPhone = matchMedia("(max-width: 56rem)");
let wantsCloseUp = null; // Until the button is pressed, a phone closes in on its own turns.
let surveyTimer;

function chosen() {
  const [x, y] = [byId("spot-x"), byId("spot-y")].map((input) => input?.valueAsNumber * INCH);
  return Number.isFinite(x + y) ? { x, y } : null;
}

function frame() {
  const [width, depth] = [measure("width"), measure("depth")];
  const isClose = wantsCloseUp ?? (isPhone.matches && isMyTurn() && Boolean(start()));
  const centre = start() ?? chosen() ?? middle();
  const side = 2 * (measure("closeUp") || CLOSE_UP_FOR_PLACING);
  const scale = isClose ? Math.min(1, side / Math.min(width, depth)) : 1;
  const edge = (at, length) => Math.min(Math.max(at - (length * scale) / 2, 0), length * (1 - scale));
  const box = [edge(centre.x, width), edge(centre.y, depth), width * scale, depth * scale];
  byId("map").setAttribute("viewBox", box.join(" "));
  byId("zoom").setAttribute("aria-pressed", isClose);
}

// A tap beyond the fighter's range means "as far as you can go that way".
function withinRange(point) {
  const from = start();
  const [dx, dy] = from ? [point.x - from.x, point.y - from.y] : [0, 0];
  const share = measure("stride") / Math.hypot(dx, dy);
  if (!(share < 1)) return point;
  return { x: from.x + Math.trunc(dx * share), y: from.y + Math.trunc(dy * share) };
}

function choose(point) {
  const { x, y } = withinRange(point);
  byId("spot-x").value = Math.round(x) / INCH;
  byId("spot-y").value = Math.round(y) / INCH;
  byId("spot").closest("details")?.setAttribute("open", "");
  showChoice();
}

function showChoice() {
  const [marker, point] = [byId("marker"), chosen()];
  marker.setAttribute("visibility", point ? "visible" : "hidden");
  if (!point) return;
  const from = start() ?? point;
  marker.firstElementChild.setAttribute("d", `M${from.x} ${from.y}L${point.x} ${point.y}`);
  marker.lastElementChild.setAttribute("transform", `translate(${point.x} ${point.y})`);
  clearTimeout(surveyTimer);
  surveyTimer = setTimeout(survey, SURVEY_DELAY_MS, byId("spot"));
}

async function survey(form) {
  const query = () => new URLSearchParams({ x: form.elements.x.value, y: form.elements.y.value }).toString();
  const asked = query();
  // With no answer there is no verdict. Confirming the spot still gets one.
  const silence = { legal: true, text: "" };
  const answer = await fetch(`${form.dataset.survey}?${asked}`)
    .then((response) => (response.ok ? response.json() : silence))
    .catch(() => silence);
  if (!form.isConnected || asked !== query()) return;
  byId("survey").textContent = answer.text;
  for (const id of ["survey", "marker"]) byId(id).classList.toggle("is-blocked", !answer.legal);
}

function pointedAt(event) {
  const screen = new DOMPoint(event.clientX, event.clientY);
  const { x, y } = screen.matrixTransform(byId("map").getScreenCTM().inverse());
  return { x: Math.round(x / SNAP) * SNAP, y: Math.round(y / SNAP) * SNAP };
}

function onTap(event) {
  const spot = event.target.closest("[data-spot]")?.dataset.spot;
  const [x, y] = spot?.split(",").map((inches) => inches * INCH) ?? [];
  choose(spot ? { x, y } : pointedAt(event));
}

// Shows a tapped fighter's entry from the list, on the half of the map that it is not on.
function peek(event) {
  const [panel, mark] = [byId("peek"), event.target.closest("[data-mark]")?.dataset.mark];
  const { top, height } = byId("map").getBoundingClientRect();
  panel.hidden = !mark;
  panel.classList.toggle("map__peek--above", event.clientY > top + height / 2);
  if (mark) panel.replaceChildren(...byId(`fighter-${mark}`).cloneNode(true).children);
}

function onKey(event) {
  if (event.key === "Enter" && chosen()) byId("spot-confirm").click();
  const arrow = ARROWS[event.key];
  if (!arrow) return;
  event.preventDefault();
  const [from, step] = [chosen() ?? start() ?? middle(), event.shiftKey ? INCH : INCH / 4];
  choose({ x: from.x + arrow[0] * step, y: from.y + arrow[1] * step });
  frame();
}

function setUp() {
  const map = byId("map");
  if (!map) return;
  frame();
  map.addEventListener("click", peek);
  if (!byId("spot")) return;
  map.setAttribute("tabindex", "0");
  map.setAttribute("role", "application");
  map.setAttribute("aria-label", map.dataset.keys);
  map.addEventListener("click", onTap);
  map.addEventListener("keydown", onKey);
  map.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) choose(pointedAt(event));
  });
  byId("spot").addEventListener("input", showChoice);
  showChoice();
}

document.addEventListener("click", (event) => {
  if (event.target !== byId("zoom")) return;
  wantsCloseUp = event.target.getAttribute("aria-pressed") !== "true";
  frame();
});
document.addEventListener("table-shown", () => {
  setUp();
  if (!isPhone.matches || !isMyTurn()) return;
  // A phone shows as much of the map as leaves the buttons in sight.
  document.querySelector(".war__bar").scrollIntoView();
  byId("move")?.scrollIntoView({ block: "nearest" });
});
setUp();
