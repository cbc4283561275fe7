// What is typed and not saved. It stays in its field until its form is saved or cancelled,
// wherever the marker goes meanwhile.
//
// A draft has its `value`, what the field `was` when typing began, and whether it `isHeld`. A held
// draft is saved only by its form's button, even in a field that otherwise saves by itself.

import { byId, fieldsOf, kept, word } from "./page.js";

// Changes this page's drafts, which are by their field's id.
function here(change) {
  kept("drafts", (pages) => {
    const address = word("address");
    change((pages[address] ??= {}));
    if (!Object.keys(pages[address]).length) delete pages[address];
  });
}

export const pagesWithDrafts = () => kept("drafts", Object.keys);

export function remember(field) {
  here((drafts) => {
    drafts[field.id] = { was: field.defaultValue, ...drafts[field.id], value: field.value };
  });
  restoreDrafts();
}

export function hold() {
  here((drafts) => Object.values(drafts).forEach((draft) => (draft.isHeld = true)));
  restoreDrafts();
}

// What was `sent` is no longer a draft, but what was typed after it is.
export function settle(sent) {
  here((drafts) => {
    for (const [field, value] of sent) {
      drafts[field.id] = { was: value, value: field.value };
      field.defaultValue = value;
    }
  });
  restoreDrafts();
}

// Discards the drafts of a form. With no form, it discards those whose form is gone.
export function discard(form) {
  here((drafts) => {
    for (const id of Object.keys(drafts)) if (byId(id)?.form === form) delete drafts[id];
  });
  restoreDrafts();
}

// Gives each field its draft or else its saved value, and points to drafts that are out of sight.
export function restoreDrafts({ isArriving = false } = {}) {
  here((drafts) => {
    for (const form of document.forms) form.classList.remove("edited", "held");
    for (const field of fieldsOf(document)) {
      if (drafts[field.id]?.value === field.defaultValue) delete drafts[field.id];
      const [draft, label] = [drafts[field.id], field.closest("label")];
      const value = draft?.value ?? field.defaultValue;
      if (field.value !== value) field.value = value;
      delete label.dataset.theirs;
      if (!draft) continue;
      const isOvertaken = draft.was !== field.defaultValue;
      if (isOvertaken) label.dataset.theirs = `${word("nowSaved")} ${field.defaultValue || "–"}`;
      draft.isHeld ||= isArriving || isOvertaken;
      field.form.classList.add("edited", ...(draft.isHeld ? ["held"] : []));
      if (isArriving) field.closest("details")?.setAttribute("open", "");
    }
    const orphans = Object.keys(drafts).filter((id) => !byId(id));
    byId("orphans").hidden = !orphans.length;
    byId("orphans").querySelector("q").textContent = orphans.map((id) => drafts[id].value).join("\n");
  });
  const isFolded = (field) => field.value !== field.defaultValue && field.closest("details:not([open])");
  const isHidden = fieldsOf(document).some(isFolded);
  const address = pagesWithDrafts().find((each) => isHidden || each !== word("address"));
  byId("unsaved").hidden = !address;
  if (address) byId("unsaved").href = address;
}
