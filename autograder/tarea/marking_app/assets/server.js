// Showing pages and saving forms. The server draws every page, and this only swaps them in.

import { restoreDrafts } from "./drafts.js";
import { byId, filter, localise, morph, word } from "./page.js";

// The hashes of what the marker has seen. The server refuses an edit of anything that differs.
let seen;

// Counts the page, as it is now, as seen by the marker.
export function acknowledge() {
  seen = JSON.parse(byId("sections").dataset.seen);
}

export class Refusal extends Error {
  // `field` names the form field that is at fault.
  constructor({ message, field }) {
    super(message);
    this.field = field;
  }
}

export function warn(message) {
  byId("alert").textContent = message;
  byId("alert").hidden = !message;
}

export function announce(name) {
  byId("saved").textContent = word(name) ?? "";
  byId("saved").className = name;
}

export async function post(edit, fields) {
  announce("saving");
  try {
    const body = new URLSearchParams(fields);
    body.set("seen", JSON.stringify(seen));
    // With keepalive, a save outlives the closing of the tab. Browsers allow that up to 64 KB.
    const keepalive = body.toString().length < 60000;
    const { search } = new URL(word("address"), location);
    const response = await fetch(edit + search, { method: "POST", body, keepalive });
    if (response.status === 403) throw new Refusal({ message: word("offline") });
    const answer = await response.json().catch(() => ({ message: response.statusText }));
    if (!answer.seen) throw new Refusal(answer);
    seen = answer.seen;
    announce("saved");
    warn("");
    return answer.action;
  } catch (error) {
    announce("notSaved");
    throw error;
  }
}

async function fetchPage(address) {
  const response = await fetch(address);
  if (response.status === 403) throw new Refusal({ message: word("offline") });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("sections")) throw new Refusal({ message: page.title });
  localise(page);
  return [page, response.url];
}

function swapIn(page) {
  // Screen readers announce only what changes in an element that they already know.
  page.getElementById("saved").replaceWith(byId("saved"));
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.body.replaceWith(page.body);
  restoreDrafts({ isArriving: true });
}

export async function show(address, { isNew = true } = {}) {
  const [page, arrived] = await fetchPage(address);
  const { hash } = new URL(address, location);
  const isElsewhere = isNew && arrived + hash !== location.href;
  history[isElsewhere ? "pushState" : "replaceState"](null, "", arrived + hash);
  swapIn(page);
  acknowledge();
  if (hash) byId(hash.slice(1))?.scrollIntoView();
  else scrollTo(0, 0);
  // The server then has the next notebook read by the time that it is wanted.
  const next = document.querySelector("[data-prefetch]");
  if (next) setTimeout(() => next.isConnected && fetch(next.href).catch(() => {}), 300);
}

// Brings the live parts up to date, and leaves the focus and what is typed where they are.
export async function update() {
  const [page] = await fetchPage(word("address"));
  const live = (whole) => [...whole.querySelectorAll("[data-live]")];
  const ids = (whole) => live(whole).map((part) => part.id).join();
  if (ids(page) !== ids(document)) return swapIn(page);
  for (const fresh of live(page)) {
    const part = byId(fresh.id);
    if (!fresh.dataset.live) morph(part, fresh);
    else if (part.dataset.live !== fresh.dataset.live) part.replaceWith(fresh);
  }
  restoreDrafts();
  filter();
}
