// Listens for a card's own news, shows the gist at once, and has live.js fetch the rest.
// Without a stream, live.js polls. A hidden tab holds none, since a browser allows six to a host.

const SILENCE_MS = 35000; // The server speaks every 15 s.
const RECONNECT_MS = 3000;
const RETRY_REFUSED_MS = 60000;
const UNHURRIED_MS = 2000; // With nothing to do, a report and its confirmation may share one drawing.
const CROWD_MS = 15000; // A whole hall's cards take turns to be drawn.

const call = document.getElementById("call");
const announced = document.getElementById("announced");
const title = document.title;
const news = {};
const versionOf = (page) => page.querySelector("[data-etag]")?.dataset.etag.match(/"(\w+)\./)?.[1];
let drawn = versionOf(document);
let stream;
let timer;

const tellLive = (detail) => document.dispatchEvent(new CustomEvent("live-stream", { detail }));

function connect() {
  hangUp();
  if (document.hidden) return;
  stream = new EventSource(call.dataset.stream);
  stream.onmessage = ({ data }) => hear(JSON.parse(data));
  stream.onerror = () => connectLater(stream.readyState === EventSource.CLOSED ? RETRY_REFUSED_MS : RECONNECT_MS);
  timer = setTimeout(connect, SILENCE_MS);
}

function connectLater(wait) {
  hangUp();
  timer = setTimeout(connect, wait * (0.5 + Math.random()));
}

function hangUp() {
  clearTimeout(timer);
  stream?.close();
  tellLive({ isOpen: false, within: 5000 });
}

function hear(changes) {
  clearTimeout(timer);
  timer = setTimeout(connect, SILENCE_MS);
  const before = { ...news };
  Object.assign(news, changes);
  const isBehind = news.own !== drawn;
  const isNew = (key) => isBehind && news[key] && news[key] !== before[key];
  if ("call" in changes) (call.textContent = news.call), (call.hidden = !isNew("call"));
  if ("announcement" in changes) {
    announced.querySelector("bdi").textContent = news.announcement;
    announced.hidden = !isNew("announcement") || isOnTheCard(news.announcement);
  }
  if (isNew("call") || isNew("announcement")) navigator.vibrate?.([200, 100, 200]);
  const headline = (isNew("announcement") && news.announcement) || news.call;
  if ("call" in changes || "announcement" in changes) document.title = headline ? `${headline} · ${title}` : title;
  showRank();
  if ("roster" in changes) document.dispatchEvent(new CustomEvent("roster-version", { detail: news.roster }));
  // A change to the whole event, such as a new setting, leaves the card's own version as it was.
  if ("own" in changes || "event" in changes) tellLive({ isOpen: true, own: "event" in changes ? null : news.own, within: news.crowded ? CROWD_MS : news.call ? 0 : UNHURRIED_MS });
}

const isOnTheCard = (text) => document.getElementById("announcements").textContent.includes(text);

function showRank() {
  const figure = document.querySelector("[data-rank]");
  if (!figure || !news.rank) return;
  figure.querySelector("dt").textContent = `${figure.dataset.rank} ${news.ranked}`;
  figure.querySelector("dd").textContent = news.rank;
}

document.addEventListener("live-update", ({ detail: page }) => {
  drawn = versionOf(page);
  call.hidden = announced.hidden = true;
  if (stream?.readyState === EventSource.OPEN) showRank();
});
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", hangUp);
connect();
