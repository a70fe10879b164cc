// A big event's list of opponents. It is fetched by itself and kept on the phone, so it works offline.

import { ask } from "./send-once.js";

function kept(address) {
  try {
    return JSON.parse(localStorage.getItem(address));
  } catch {
    return null; // The browser blocks site data.
  }
}

// Calls `take` with the list that is on the phone, and again if `version` is a newer one.
export async function findOpponents(address, version, take) {
  const known = kept(address);
  if (known) take(known);
  if (known?.version === version) return;
  const reply = await ask(address, {});
  try {
    take(JSON.parse(reply.text));
    localStorage.setItem(address, reply.text);
  } catch {
    // No connection, or no room. It is asked for again when it is next wanted.
  }
}

export function optionFor([badge, name, fighter, recipe]) {
  const option = new Option(`${name}\u200e #${badge}`, `#${badge}`);
  Object.assign(option.dataset, { name, fighter, recipe });
  return option;
}
