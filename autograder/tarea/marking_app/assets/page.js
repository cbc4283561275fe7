// The page in view: finding things in it, and changing it in place.

export const byId = (id) => document.getElementById(id);
export const word = (name) => document.body.dataset[name];
export const isField = (element) => element?.matches?.("textarea, input:not([type=hidden])");
export const fieldsOf = (part) => [...part.querySelectorAll("form *")].filter(isField);
export const isEdited = (part) => fieldsOf(part).some((field) => field.value !== field.defaultValue);

// Updates an object in the tab's session storage, which survives a reload.
export function kept(name, change) {
  const key = `${name} ${new URL(".", location).pathname}`;
  const value = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  const result = change(value);
  sessionStorage.setItem(key, JSON.stringify(value));
  return result;
}

// Makes `old` like `fresh`. Elements stay, so the focus, an open editor and a click all survive.
export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element)) return old.replaceWith(fresh);
  if (isField(old)) {
    // The server trims a text, but the space at its end is for the word that comes next.
    if (old.defaultValue.trim() === fresh.defaultValue) return;
    // Text must not appear under a cursor that is about to type. It waits until that leaves.
    const isAwaited = old === document.activeElement && old.value === old.defaultValue;
    old.toggleAttribute("data-behind", isAwaited);
    if (!isAwaited) old.defaultValue = fresh.defaultValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
  const left = [...old.childNodes];
  for (const child of [...fresh.childNodes]) {
    const isTwin = (node) => node.nodeName === child.nodeName && node.id === child.id;
    // An element without an id can only match the next one.
    const at = (child.id ? left : left.slice(0, 1)).findIndex(isTwin);
    for (const gone of left.splice(0, Math.max(at, 0))) gone.remove();
    if (at < 0) old.insertBefore(child, left[0] ?? null);
    else morph(left.shift(), child);
  }
  for (const gone of left) gone.remove();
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
    row.hidden = !plain(`${row.textContent} ${row.dataset.terms ?? ""}`).includes(plain(search.value));
  }
}
