// Keys and clicks. Each waits for the one before, so that fast typing marks the right answer.

import {
  Refusal, announce, byId, editedForms, fieldsOf, filter, isEdited, isField, localise, post, show,
  update, warn, word,
} from "./server.js";

const TYPING_PAUSE = 900;
const POLL = 1500;
const YEAR = 365 * 24 * 3600;
// Keys that came while the app was busy. They are for the page that is on its way.
const typedAhead = [];
let queue = Promise.resolve();
let waiting = 0;
let failures = 0;
let typingTimer;
// It has the focus meanwhile, because a browser composes an accent only inside a field.
const catcher = Object.assign(document.createElement("textarea"), { id: "catcher", tabIndex: -1 });
let focusedBefore;
let isComposing = false;

// What was asked for before a failure showed is dropped: it was meant for another state.
function enqueue(step) {
  const failuresThen = failures;
  waiting += 1;
  document.documentElement.ariaBusy = true;
  queue = queue.then(async () => {
    try {
      if (failures === failuresThen) await step();
    } catch (error) {
      if (error instanceof Refusal) await update().catch(() => {});
      failures += 1;
      typedAhead.length = 0;
      warn(error instanceof Refusal ? error.message : word("offline"));
    }
    waiting -= 1;
    replay();
    document.documentElement.ariaBusy = waiting > 0;
  });
}

// This tab's actions, for undo and redo. They outlast a reload.
function stack(name, change) {
  const key = `${name} ${new URL(".", location).pathname}`;
  const actions = JSON.parse(sessionStorage.getItem(key) ?? "[]");
  const taken = change(actions);
  sessionStorage.setItem(key, JSON.stringify(actions.slice(-500)));
  return taken;
}

async function save(form, button, { stays = false } = {}) {
  const fields = new FormData(form, button);
  const sent = fieldsOf(form).map((field) => [field, field.value]);
  fields.set("seen", byId("strip")?.dataset.seen ?? "");
  const action = await post(form.getAttribute("action"), fields).catch((error) => {
    // Back in the field, to mend it or to drop it with Esc.
    (sent.find(([field]) => !field.value) ?? sent[0])?.[0].focus();
    // It has the other person's comment, which this one would replace.
    if (form.dataset.saves === "typing") byId("history").open = true;
    throw error;
  });
  for (const [field, value] of sent) field.defaultValue = value;
  if (action) {
    stack("undo", (actions) => actions.push({ action, address: location.href }));
    stack("redo", (actions) => actions.splice(0));
  }
  if (!stays && isField(document.activeElement) && form.contains(document.activeElement)) {
    document.activeElement.blur();
  }
  await update();
}

async function saveEdits(but) {
  for (const form of editedForms()) if (form !== but) await save(form);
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
  await (last.address === location.href ? update() : show(last.address));
  announce(done);
}

const commands = {
  undo: () => revert("undo", "redo", "undone"),
  redo: () => revert("redo", "undo", "redone"),
  help: () => byId("help").showModal(),
};

async function activate(element, form = element.form) {
  await saveEdits(form);
  if (element.matches("a")) return show(element.href);
  if (element.dataset.do) return commands[element.dataset.do]();
  if (!element.dataset.prefer) return save(form, element.matches("button") ? element : null);
  document.cookie = `tarea-${element.dataset.prefer}; path=/; max-age=${YEAR}; samesite=strict`;
  return show(location.href, { isNew: false });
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

function press(event) {
  const key = shortcut(event);
  if (!key || byId("help").open) return;
  if (key === "escape" && !byId("alert").hidden) return warn("");
  const element = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!element) return;
  event.preventDefault();
  if (isField(element) || element.matches("summary")) enter(element);
  else enqueue(() => activate(element));
}

function pressInField(event, field) {
  const { form } = field;
  if (event.key === "Escape") {
    // What saves by itself is kept, unless it was just refused.
    const isKept = form?.dataset.saves && byId("alert").hidden;
    if (form && !isKept) form.reset();
    if (!editedForms().length) announce("nothing");
    warn("");
    field.closest("details")?.removeAttribute("open");
    field.blur();
  } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    const fields = form ? fieldsOf(form) : [];
    if (field === fields[0] && fields[1] && !fields[1].value) return fields[1].focus();
    if (!form) document.querySelector("main tbody tr:not([hidden]) a")?.click();
    else if (!form.dataset.saves) enqueue(() => activate(field));
    field.blur();
  }
}

function catchKeys() {
  if (document.activeElement === catcher) return;
  focusedBefore = document.activeElement;
  // Outside the body, which each new page replaces.
  document.documentElement.append(catcher);
  catcher.focus({ preventScroll: true });
}

function takeCaught() {
  for (const key of catcher.value) typedAhead.push(new KeyboardEvent("keydown", { key }));
  catcher.value = "";
}

function replay() {
  if (waiting || isComposing) return;
  if (document.activeElement === catcher) {
    catcher.blur();
    (focusedBefore.isConnected ? focusedBefore : byId(focusedBefore.id))?.focus({ preventScroll: true });
  }
  while (typedAhead.length && !waiting) {
    const [event, field] = [typedAhead.shift(), document.activeElement];
    if (!isField(field)) press(event);
    else if (event.key === "Backspace") document.execCommand("delete");
    else if ([...event.key].length === 1) document.execCommand("insertText", false, event.key);
    else pressInField(event, field);
  }
  if (typedAhead.length) catchKeys();
}

function saveByItself(form) {
  clearTimeout(typingTimer);
  enqueue(() => form.isConnected && (isEdited(form) ? save(form, null, { stays: true }) : update()));
}

addEventListener("keydown", (event) => {
  const isCaught = event.target === catcher;
  if (!isCaught && isField(event.target)) return pressInField(event, event.target);
  if (event.isComposing) return;
  const isArrow = /^Arrow(Left|Right)$/.test(event.key);
  if (event.repeat && (waiting || !isArrow)) return isCaught && event.preventDefault();
  if (!waiting && !isCaught) return press(event);
  const isOurs = isCaught ? /^(.|enter|escape|backspace)$/ : /^(\S|escape)$/;
  if (isArrow || isOurs.test(shortcut(event) ?? "")) {
    event.preventDefault();
    typedAhead.push(event);
    catchKeys();
  }
});

catcher.addEventListener("input", () => isComposing || takeCaught());
catcher.addEventListener("compositionstart", () => (isComposing = true));
catcher.addEventListener("compositionend", () => {
  isComposing = false;
  takeCaught();
  // Once the browser has finished with this key.
  setTimeout(replay);
});

addEventListener("click", (event) => {
  const element = event.target.closest("a:not([target]), [data-do], [data-prefer]");
  if (!element || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  enqueue(() => activate(element));
});

addEventListener("submit", (event) => {
  if (event.target.method === "dialog") return;
  event.preventDefault();
  enqueue(() => activate(event.submitter, event.target));
});

addEventListener("input", ({ target: { form } }) => {
  if (!form) return filter();
  announce("notSaved");
  clearTimeout(typingTimer);
  // After a refusal, typing on must not overwrite anything before the message is read.
  if (form.dataset.saves === "typing" && byId("alert").hidden) {
    typingTimer = setTimeout(saveByItself, TYPING_PAUSE, form);
  }
});

addEventListener("focusout", ({ target }) => {
  if (isField(target) && target.form?.dataset.saves) saveByItself(target.form);
});

addEventListener("popstate", () => {
  const address = location.href;
  enqueue(() => saveEdits().then(() => show(address, { isNew: false })));
});

addEventListener("beforeunload", (event) => {
  const edited = editedForms();
  if (edited.length || byId("saved").className === "saving") event.preventDefault();
  for (const form of edited) if (form.dataset.saves) saveByItself(form);
});

// Other tabs, the sheets and `tarea grade` change the class too.
setInterval(async () => {
  const isIdle = () => !waiting && !document.querySelector("form :focus:is(input, textarea), details[open] form");
  if (document.hidden || !isIdle()) return;
  const status = await fetch("status").then((response) => response.json()).catch(() => null);
  if (!status || !isIdle() || editedForms().length) return;
  if (byId("alert").textContent === word("offline")) warn("");
  if (byId("files")) byId("files").textContent = status.files;
  if (status.version !== byId("sections").dataset.version) enqueue(update);
}, POLL);

localise(document);
