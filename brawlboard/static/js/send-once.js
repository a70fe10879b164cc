// Asks the server over bad wifi, and tells its last word from a failure that is worth another try.

const PATIENCE_MS = 10000;

// `crypto.randomUUID` needs HTTPS, which a venue does not have.
export function newKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Never throws. `problem` is the server's own account of what is wrong, which a lost connection lacks.
export async function ask(address, options) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, { ...options, signal: giveUp.signal });
    const { ok, status, headers, url } = response;
    const text = await response.text();
    const json = readJson(text);
    const problem = ok ? undefined : (json?.detail ?? readPage(text).querySelector("[data-problem]")?.textContent);
    return { isFinal: status < 500 && ![408, 429].includes(status), ok, status, headers, url, text, json, problem };
  } catch {
    return { isFinal: false, ok: false };
  } finally {
    clearTimeout(timer);
  }
}

export function post(address, fields, accept) {
  const pairs = Object.entries(fields).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  return ask(address, { method: "POST", body: new URLSearchParams(pairs), headers: { Accept: accept } });
}

// A player's form. A success that names no match comes from a network's sign-in page.
export async function postForAnswer(address, fields) {
  const reply = await post(address, fields, "application/json");
  return reply.ok && !reply.json?.id ? { isFinal: false, ok: false } : reply;
}

// What a submit event would send, without any file. A name that is given twice has a list.
export function submission({ target: form, submitter: button }) {
  const fields = {};
  for (const [name, value] of [...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])]) {
    if (typeof value === "string") fields[name] = name in fields ? [fields[name], value].flat() : value;
  }
  const { pathname, search } = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
  return { address: pathname + search, fields, hasFile: Boolean(form.elements.record?.files.length) };
}

export const readPage = (text) => new DOMParser().parseFromString(text, "text/html");

function readJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
