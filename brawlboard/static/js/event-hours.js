// On the create form, the start stays now in whichever zone is chosen, and the end 24 real hours
// after the start, each until the organizer sets it.

const DAY_MS = 24 * 60 * 60 * 1000;
const [start, end, zone] = ["starts_at", "ends_at", "timezone"].map((name) => document.querySelector(`[name=${name}]`));

// A clock time is handled as the instant at which clocks in UTC would show it.
function clockAt(instant) {
  const text = new Date(instant).toLocaleString("sv-SE", { timeZone: zone.value });
  return Date.parse(`${text.replace(" ", "T")}Z`);
}

// A clock time that comes twice means its first occurrence, as it does to the server.
function instantOf(clock) {
  const readings = [clock - DAY_MS, clock + DAY_MS].map((near) => clock - (clockAt(near) - near));
  return readings.find((instant) => clockAt(instant) === clock) ?? readings[0];
}

function dayAfterStart() {
  try {
    const instant = instantOf(Date.parse(`${start.value}Z`));
    return new Date(clockAt(instant + DAY_MS)).toISOString().slice(0, 16);
  } catch {
    return null; // The start is half typed, or this browser does not know the zone.
  }
}

let offered = dayAfterStart();

function moveEnd() {
  const next = dayAfterStart();
  if (next && end.value === offered) end.value = offered = next;
}

const now = Date.parse(document.querySelector("[name=offered_from]").value);
document.querySelector("[name=script_moves_hours]").value = "true"; // Or the server would move them too.

function nowInZone() {
  try {
    return new Date(clockAt(now)).toISOString().slice(0, 16);
  } catch {
    return null; // No hours were offered, or this browser does not know the zone.
  }
}

let offeredStart = nowInZone();

function moveStart() {
  const next = nowInZone();
  if (next && start.value === offeredStart) start.value = offeredStart = next;
  moveEnd();
}

start.addEventListener("change", moveEnd);
zone.addEventListener("change", moveStart);
