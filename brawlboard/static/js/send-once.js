// What it takes to send a form again safely over bad wifi.

const PATIENCE_MS = 10000;

// `crypto.randomUUID` needs HTTPS, which a venue does not have.
export function newKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Resolves to null unless the server gave its last word, so that a stalled request is sent again.
export async function post(address, fields, accept) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const body = new URLSearchParams(fields);
    const response = await fetch(address, { method: "POST", body, headers: { Accept: accept }, signal: giveUp.signal });
    if (response.status >= 500 || [408, 429].includes(response.status)) return null;
    return { ok: response.ok, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
