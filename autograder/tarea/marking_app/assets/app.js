// Keys and clicks. Each waits for the one before, so that fast typing marks the right answer.

import { discard, hold, pagesWithDrafts, remember, restoreDrafts, settle } from "./drafts.js";
import { byId, fieldsOf, filter, isEdited, isField, kept, localise, word } from "./page.js";
import { Refusal, acknowledge, announce, post, show, update, warn } from "./server.js";
import { catcher, dropAhead, isKeptAhead, keepAhead, replay } from "./typing.js";

const TYPING_PAUSE = 900;
const POLL = 700;
const YEAR = 365 * 24 * 3600;
const MOST_UNDONE = 500;
let queue = Promise.resolve();
let waiting = 0;
let failures = 0;
let typingTimer;
let wasIdle = true;

const resume = () => replay(press, () => waiting > 0);

// Steps that were queued before a failure are dropped, since they were meant for another state.
function enqueue(step) {
  const failuresThen = failures;
  waiting += 1;
  document.documentElement.ariaBusy = true;
  queue = queue.then(async () => {
    try {
      if (failures === failuresThen) await step();
    } catch (error) {
      if (error instanceof Refusal) await update().then(acknowledge, () => {});
      failures += 1;
      // Until the message is read, nothing more saves by itself.
      hold();
      const dropped = dropAhead();
      const message = error instanceof Refusal ? error.message : word("offline");
      warn(dropped ? `${message} ${word("dropped")} ${dropped}` : message);
    }
    waiting -= 1;
    resume();
    document.documentElement.ariaBusy = waiting > 0;
  });
}

// This tab's actions, for undo and redo.
const stack = (name, change) => kept("actions", (stacks) => change((stacks[name] ??= [])));

function leave(form) {
  if (isField(document.activeElement) && form.contains(document.activeElement)) {
    document.activeElement.blur();
  }
  form.closest("details")?.removeAttribute("open");
}

async function save(form, button, { stays = false } = {}) {
  const fields = fieldsOf(form);
  const sent = fields.map((field) => [field, field.value]);
  const action = await post(form.getAttribute("action"), new FormData(form, button)).catch((error) => {
    // The focus returns to the field at fault, or else to the one that was typed in.
    const isNamed = (field) => field.name === error.field;
    const isWanted = (field) => (error.field ? !field.value : field.value !== field.defaultValue);
    if (!stays) (fields.find(isNamed) ?? fields.find(isWanted))?.focus();
    throw error;
  });
  settle(sent);
  if (action) {
    stack("undo", (actions) => {
      actions.push({ action, address: word("address") });
      actions.splice(0, actions.length - MOST_UNDONE);
    });
    stack("redo", (actions) => actions.splice(0));
  }
  if (!stays && fields.length) leave(form);
  await update();
}

// The comment on a written answer is the one field with no button, until a save is refused.
function saveByItself(form) {
  clearTimeout(typingTimer);
  const isDue = () => form.isConnected && isEdited(form) && !form.matches(".held");
  if (isDue()) enqueue(() => isDue() && save(form, null, { stays: true }));
}

async function revert(from, to, done) {
  const last = stack(from, (actions) => actions.at(-1));
  if (!last) return announce("nothingToUndo");
  let action;
  try {
    action = await post("undo", { action: last.action });
  } catch (error) {
    if (error instanceof Refusal) stack(from, (actions) => actions.pop());
    throw error;
  }
  stack(from, (actions) => actions.pop());
  stack(to, (actions) => actions.push({ ...last, action }));
  await (last.address === word("address") ? update() : show(last.address));
  announce(done);
}

const commands = {
  undo: () => revert("undo", "redo", "undone"),
  redo: () => revert("redo", "undo", "redone"),
  help: () => byId("help").showModal(),
  discard: () => discard(),
};

function activate(element) {
  if (element.matches("a")) return show(element.href);
  if (element.dataset.do) return commands[element.dataset.do]();
  if (element.dataset.prefer) {
    document.cookie = `tarea-${element.dataset.prefer}; path=/; max-age=${YEAR}; samesite=strict`;
    return show(location.href, { isNew: false });
  }
  // A button of a page that has been left was not meant for this one.
  if (element.isConnected) return save(element.form, element.matches("button") ? element : null);
}

function enter(element) {
  const details = element.matches("summary") && element.parentElement;
  if (details) details.open = true;
  const field = details ? fieldsOf(details)[0] : element;
  field.focus();
  if (field.matches("input")) field.select();
  else field.setSelectionRange(field.value.length, field.value.length);
}

function shortcut(event) {
  const key = event.key.toLowerCase();
  if (!event.ctrlKey && !event.metaKey) return event.altKey ? undefined : key;
  return event.altKey ? undefined : { z: event.shiftKey ? "y" : "u", y: "y" }[key];
}

// Says whether the key means something to the app.
function press(event, target) {
  if (isField(target)) return pressInField(event, target);
  const key = shortcut(event);
  if (!key || byId("help").open) return false;
  const element = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (key === "escape" && !byId("alert").hidden) warn("");
  else if (!element) return false;
  else if (isField(element) || element.matches("summary")) enter(element);
  else enqueue(() => activate(element));
  return true;
}

function pressInField(event, field) {
  const { form } = field;
  if (event.key === "Escape") {
    warn("");
    field.closest("details")?.removeAttribute("open");
  } else if (event.key !== "Enter" || event.shiftKey || event.isComposing) {
    return false;
  } else if (!form) {
    document.querySelector("main tbody tr:not([hidden]) a")?.click();
  } else {
    const fields = fieldsOf(form);
    const next = fields[fields.indexOf(field) + 1];
    if (field.matches("input") && next && !next.value) next.focus();
    else if (isEdited(form)) enqueue(() => activate(field));
    else leave(form);
  }
  field.blur();
  return true;
}

addEventListener("keydown", (event) => {
  const isCaught = event.target === catcher;
  const isTyping = !isCaught && isField(event.target);
  const isArrow = /^Arrow(Left|Right)$/.test(event.key);
  if (event.isComposing) return;
  // A key that is held down marks once.
  if (event.repeat && !isTyping && (waiting || !isArrow)) return isCaught && event.preventDefault();
  if (isCaught || (waiting && !isTyping)) return isKeptAhead(event) && keepAhead(event);
  if (press(event, event.target)) event.preventDefault();
});

// The timeout lets the browser finish with the key that ended the composition.
catcher.addEventListener("compositionend", () => setTimeout(resume));

addEventListener("click", (event) => {
  // The second click of a double click would apply a form again, or take another mark back.
  if (event.detail > 1 && event.target.closest("button")) return event.preventDefault();
  const element = event.target.closest("a:not([target]), [data-do], [data-prefer]");
  if (!element || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  enqueue(() => activate(element));
});

addEventListener("submit", (event) => {
  if (event.target.method === "dialog") return;
  event.preventDefault();
  enqueue(() => activate(event.submitter));
});

addEventListener("reset", ({ target: form }) => {
  discard(form);
  leave(form);
  warn("");
  announce("nothing");
});

addEventListener("input", ({ target }) => {
  if (!target.form) return filter();
  remember(target);
  announce("notSaved");
  if (!target.form.matches("[data-saves]")) return;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(saveByItself, TYPING_PAUSE, target.form);
});

addEventListener("focusout", ({ target }) => {
  if (isField(target) && target.form?.matches("[data-saves]")) saveByItself(target.form);
  if (target.matches?.("[data-behind]")) enqueue(update);
});

addEventListener("toggle", () => restoreDrafts(), { capture: true });

addEventListener("popstate", () => {
  const address = location.href;
  document.activeElement.blur();
  // The address has changed already, so the page follows even if saving a comment fails.
  queue.then(() => enqueue(() => show(address, { isNew: false })));
});

addEventListener("beforeunload", (event) => {
  if (pagesWithDrafts().length || byId("saved").className === "saving") event.preventDefault();
  document.querySelectorAll("[data-saves]").forEach(saveByItself);
});

// Other tabs, the sheets and `tarea grade` change the class too. The page follows, but a change
// counts as seen only a moment after it shows, and never while the marker is busy with a field.
async function follow() {
  const isIdle = !isField(document.activeElement) && !isEdited(document);
  if (isIdle && wasIdle) acknowledge();
  wasIdle = isIdle;
  const status = await fetch("status").then((response) => response.json());
  if (byId("alert").textContent === word("offline")) warn("");
  if (byId("files")) byId("files").textContent = status.files;
  if (!waiting && status.version !== byId("sections").dataset.version) enqueue(update);
  await queue;
}

localise(document);
acknowledge();
restoreDrafts({ isArriving: true });
setTimeout(async function poll() {
  if (!document.hidden && !waiting) await follow().catch(() => {});
  setTimeout(poll, POLL);
}, POLL);
