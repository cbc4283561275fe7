// Keys that come while the app is busy. They are for the page that is on its way, so they are kept,
// and then do there what the browser would have done.

import { byId, isField } from "./page.js";

const typedAhead = [];
// This field has the focus meanwhile, because a browser composes an accent only inside a field.
export const catcher = Object.assign(document.createElement("textarea"), { id: "catcher", tabIndex: -1 });
let focusedBefore;
let isComposing = false;

const MOVES = {
  ArrowLeft: ["backward", "character"],
  ArrowRight: ["forward", "character"],
  ArrowUp: ["backward", "line"],
  ArrowDown: ["forward", "line"],
  Home: ["backward", "lineboundary"],
  End: ["forward", "lineboundary"],
};
const COMMANDS = { Backspace: "delete", Delete: "forwardDelete", Enter: "insertLineBreak" };

// A paste, or a character made with AltGr or Option, reaches the catcher as text instead.
export function isKeptAhead(event) {
  if (event.key in MOVES || event.key in COMMANDS || ["Tab", "Escape"].includes(event.key)) return true;
  if (event.altKey || event.key.length > 1) return false;
  return !(event.ctrlKey || event.metaKey) || /[ayz]/i.test(event.key);
}

export function keepAhead(event) {
  event.preventDefault();
  typedAhead.push(event);
  catchKeys();
}

// Returns the text among them, which the marker may want back. A key or two were only shortcuts.
export function dropAhead() {
  const text = typedAhead.splice(0).map(({ key }) => ([...key].length === 1 ? key : "")).join("");
  return text.length > 3 ? text : "";
}

function catchKeys() {
  if (document.activeElement === catcher) return;
  focusedBefore = document.activeElement;
  // The catcher is outside the body, which each new page replaces.
  document.documentElement.append(catcher);
  catcher.focus({ preventScroll: true });
}

function takeCaught() {
  for (const key of catcher.value) typedAhead.push(new KeyboardEvent("keydown", { key }));
  catcher.value = "";
}

function tab(from, isBack) {
  const stops = [...document.body.querySelectorAll("a[href], button, input, textarea, summary, [tabindex]")];
  const side = isBack ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  for (const stop of isBack ? stops.reverse() : stops) {
    // A hidden element does not take the focus.
    if (from.compareDocumentPosition(stop) & side) stop.focus();
    if (stop !== from && document.activeElement === stop) return stop.matches("input") && stop.select();
  }
}

// A browser does nothing for a key that a script sends.
function imitate({ key, shiftKey, ctrlKey, metaKey, altKey }, target) {
  if (key === "Tab") return tab(target, shiftKey);
  if (!isField(target)) return (key === "Enter" || (key === " " && !target.href)) && target.click();
  if (key in MOVES) {
    const [way, step] = MOVES[key];
    const isWord = step === "character" && (ctrlKey || altKey);
    getSelection().modify(shiftKey ? "extend" : "move", way, isWord ? "word" : step);
  } else if (key in COMMANDS) {
    if (key !== "Enter" || target.matches("textarea")) document.execCommand(COMMANDS[key]);
  } else if (ctrlKey || metaKey) {
    document.execCommand({ a: "selectAll", z: "undo" }[key] ?? "redo");
  } else if ([...key].length === 1) {
    document.execCommand("insertText", false, key);
  }
}

// `press` is offered each key first, and says whether it took it.
export function replay(press, isBusy) {
  if (isBusy() || isComposing) return;
  if (document.activeElement === catcher) {
    catcher.blur();
    (focusedBefore.isConnected ? focusedBefore : byId(focusedBefore.id))?.focus({ preventScroll: true });
  }
  while (typedAhead.length && !isBusy()) {
    const [event, target] = [typedAhead.shift(), document.activeElement];
    if (!press(event, target)) imitate(event, target);
  }
  if (typedAhead.length) catchKeys();
}

catcher.addEventListener("input", () => isComposing || takeCaught());
catcher.addEventListener("compositionstart", () => (isComposing = true));
catcher.addEventListener("compositionend", () => {
  isComposing = false;
  takeCaught();
});
