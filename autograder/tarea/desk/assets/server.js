// Showing pages and saving forms. The server draws every page, and this only swaps them in.

export const byId = (id) => document.getElementById(id);
export const word = (name) => document.body.dataset[name];
export const isField = (element) => element?.matches("textarea, input:not([type=hidden])");
export const fieldsOf = (form) => [...form.querySelectorAll("*")].filter(isField);
export const isEdited = (form) => fieldsOf(form).some((field) => field.value !== field.defaultValue);
export const editedForms = () => [...document.querySelectorAll("form[method=post]")].filter(isEdited);

export class Refusal extends Error {}

export function warn(message) {
  byId("alert").textContent = message;
  byId("alert").hidden = !message;
}

export function announce(name) {
  byId("saved").textContent = word(name) ?? "";
  byId("saved").className = name;
}

export async function post(address, fields) {
  announce("saving");
  try {
    const body = new URLSearchParams(fields);
    // So that a save outlives the tab's closing. Browsers allow that for 64 KB.
    const keepalive = body.toString().length < 60000;
    const response = await fetch(address, { method: "POST", body, keepalive });
    if (response.status === 403) throw new Refusal(word("offline"));
    if (!response.ok) throw new Refusal(await response.text());
    const { action } = await response.json();
    announce("saved");
    warn("");
    return action;
  } catch (error) {
    announce("notSaved");
    throw error;
  }
}

async function fetchPage(address) {
  const response = await fetch(address);
  if (response.status === 403) throw new Refusal(word("offline"));
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("sections")) throw new Refusal(page.title);
  localise(page);
  return [page, response.url];
}

export async function show(address, { isNew = true } = {}) {
  const [page, arrived] = await fetchPage(address);
  const { hash } = new URL(address, location);
  const isElsewhere = isNew && arrived + hash !== location.href;
  history[isElsewhere ? "pushState" : "replaceState"](null, "", arrived + hash);
  // Screen readers announce only what changes in an element that they already know.
  page.getElementById("saved").replaceWith(byId("saved"));
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.body.replaceWith(page.body);
  if (hash) byId(hash.slice(1))?.scrollIntoView();
  else scrollTo(0, 0);
  // The server then has the next notebook read by the time that it is wanted.
  const next = document.querySelector("[data-prefetch]");
  if (next) setTimeout(() => next.isConnected && fetch(next.href).catch(() => {}), 300);
}

// A click is lost if its button is replaced between the press and the release.
let released;
addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    for (const name of ["pointerup", "pointercancel", "contextmenu"]) {
      addEventListener(name, () => setTimeout(resolve), { once: true });
    }
    setTimeout(resolve, 1000);
  });
});

// Brings the live parts up to date, but never a part that someone is typing in.
export async function update() {
  const [page] = await fetchPage(location.href);
  await released;
  const focused = document.activeElement;
  const parts = [...document.querySelectorAll("[data-live]")];
  if (parts.some((part) => !page.getElementById(part.id)) && !editedForms().length) {
    return show(location.href, { isNew: false });
  }
  for (const part of parts) {
    const fresh = page.getElementById(part.id);
    if (!fresh || (part.dataset.live && part.dataset.live === fresh.dataset.live)) continue;
    if (!isEdited(part) && !(isField(focused) && part.contains(focused))) part.replaceWith(fresh);
  }
  if (!focused.isConnected) byId(focused.id)?.focus();
  filter();
}

export function localise(page) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  const format = new Intl.DateTimeFormat(page.documentElement.lang, style);
  for (const time of page.querySelectorAll("time")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
}

export function filter() {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const search = document.querySelector("[data-filters]");
  for (const row of search ? document.querySelectorAll("main tbody tr") : []) {
    row.hidden = !plain(row.textContent).includes(plain(search.value));
  }
}
