// Keeps a player's forms on the phone until the server has answered them.
// Each carries a key, so the server records it once however often it arrives, from however many tabs.

import { newKey, postForAnswer } from "./send-once.js";

const RETRY_MS = 4000;

// Where a browser blocks site data this throws, and the forms are then sent the ordinary way.
function storageWorks() {
  try {
    localStorage.setItem("outbox", "");
    localStorage.removeItem("outbox");
    return true;
  } catch {
    return false;
  }
}

export class Outbox extends EventTarget {
  static open(owner) {
    return storageWorks() ? new Outbox(owner) : null;
  }

  constructor(owner) {
    super();
    this.prefix = `outbox:${owner}:`;
    setInterval(() => this.send(), RETRY_MS);
    addEventListener("online", () => this.send());
    addEventListener("storage", () => this.announce("change"));
    document.addEventListener("visibilitychange", () => this.send());
  }

  // One entry each, so that two tabs cannot overwrite each other's list.
  get items() {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(this.prefix));
    return names.map((name) => JSON.parse(localStorage.getItem(name))).filter(Boolean).sort((a, b) => a.at - b.at);
  }

  add({ address, fields, label, isReport, match, hasOwnPage }, replaced = []) {
    const key = newKey();
    this.keep({ key, at: Date.now(), address, fields: { ...fields, key }, label, isReport, match, hasOwnPage, state: "sending" });
    replaced.forEach((item) => this.remove(item));
    this.send();
  }

  keep(item) {
    localStorage.setItem(this.prefix + item.key, JSON.stringify(item));
    this.announce("change");
  }

  remove(item) {
    localStorage.removeItem(this.prefix + item.key);
    this.announce("change");
  }

  announce(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  get unsent() {
    return this.items.filter((item) => item.state === "sending" || item.state === "waiting");
  }

  // Oldest first and one at a time, since meetings are counted in the order that they arrive.
  async send() {
    if (this.busy) return;
    this.busy = true;
    try {
      while (this.unsent.length) {
        const reply = await this.deliver(this.unsent[0]);
        if (reply.isFinal) continue;
        const changed = this.unsent.filter((item) => item.state === "sending" || item.reason !== reply.problem);
        changed.forEach((item) => this.keep({ ...item, state: "waiting", reason: reply.problem }));
        break;
      }
    } finally {
      this.busy = false;
    }
  }

  async deliver(item) {
    const reply = await postForAnswer(item.address, item.fields);
    const answer = reply.json;
    const isWanted = this.items.some(({ key }) => key === item.key); // It may have been discarded meanwhile.
    if (reply.ok) {
      this.remove(item);
      this.announce("sent", { item, answer });
    } else if (reply.isFinal && isWanted) {
      const state = answer?.question ? "asked" : "refused";
      const refused = { ...item, state, reason: answer?.question ?? reply.problem, choices: answer?.choices };
      this.keep(refused);
      this.announce(state, refused);
    }
    return reply;
  }
}
