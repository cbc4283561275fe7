"use strict";

const table = document.getElementById("roster");
const search = document.getElementById("search");
const show = document.getElementById("show");
const withoutAccents = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

// In alphabetical order, as the page lists them.
const students = [...table.tBodies[0].rows].map((row, position) => ({
  row,
  position,
  name: withoutAccents([...row.querySelectorAll("a, th small")].map((e) => e.textContent).join(" ")),
  tags: row.dataset.tags.split(" "),
}));

// Laying out a long table is slow, so its rows appear as they are scrolled to.
const ROWS_AT_A_TIME = 100;
const sheet = table.parentElement;
let drawn = 0;

function draw(count) {
  drawn = count;
  for (const row of [...table.tBodies[0].rows]) {
    row.classList.toggle("drawn", !row.hidden && count-- > 0);
  }
}

function drawFromTheTop() {
  draw(ROWS_AT_A_TIME);
  sheet.scrollTop = 0;
}

sheet.addEventListener("scroll", () => {
  const isNearTheEnd = sheet.scrollTop + 2 * sheet.clientHeight > sheet.scrollHeight;
  if (isNearTheEnd && drawn < students.length) draw(2 * drawn);
});
draw(ROWS_AT_A_TIME);

function filter() {
  const terms = withoutAccents(search.value).split(/\s+/);
  let shown = 0;
  for (const { row, name, tags } of students) {
    const named = terms.every((term) => name.includes(term));
    row.hidden = !named || (show.value !== "" && !tags.includes(show.value));
    if (!row.hidden) shown += 1;
  }
  document.getElementById("shown").textContent = shown;
  drawFromTheTop();
}

function sortBy(heading) {
  const column = heading.cellIndex;
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const keyed = students.map(({ row, position }) => ({
    row,
    key: column ? parseFloat(row.cells[column].textContent.replace(",", ".")) : position,
  }));
  // A missing score is not a low one: it goes last either way.
  keyed.sort((a, b) => isNaN(a.key) - isNaN(b.key) || direction * (a.key - b.key) || 0);
  // Emptied first, because taking rows one by one out of a long table is slow.
  const body = table.tBodies[0];
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
  drawFromTheTop();
}

search.addEventListener("input", filter);
show.addEventListener("change", filter);
for (const button of table.tHead.querySelectorAll("button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
for (const link of document.querySelectorAll("[data-show]")) {
  link.addEventListener("click", () => {
    search.value = "";
    show.value = link.dataset.show;
    filter();
  });
}
document.querySelector(".controls").hidden = false;

// Back from another page finds the table as it was left.
function noteView() {
  const heading = table.querySelector("[aria-sort]");
  const order = [heading.cellIndex, heading.getAttribute("aria-sort")];
  history.replaceState([search.value, show.value, order, drawn, sheet.scrollTop], "");
}
addEventListener("beforeunload", noteView);
addEventListener("click", (event) => event.target.closest("a") && noteView());
if (history.state) {
  const [sought, shown, [column, direction], count, scrolled] = history.state;
  [search.value, show.value] = [sought, shown];
  const heading = table.tHead.rows[0].cells[column];
  while (heading && heading.getAttribute("aria-sort") !== direction) sortBy(heading);
  filter();
  draw(count);
  sheet.scrollTop = scrolled;
}

const figures = document.getElementById("figures")?.content;
const nearby = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && fill(entry.target)),
  { rootMargin: "600px" },
);

function fill(holder) {
  nearby.unobserve(holder);
  const found = holder.dataset.figures.split(" ").map((key) => figures.getElementById(key));
  holder.replaceChildren(...found.filter(Boolean).map((figure) => figure.cloneNode()));
  for (const figure of holder.children) figure.removeAttribute("id");
}

for (const answers of document.querySelectorAll(".written details")) {
  answers.addEventListener("toggle", () => {
    for (const holder of answers.querySelectorAll("[data-figures]:empty")) nearby.observe(holder);
  });
}

// Paper cannot be unfolded. The written answers are long, so only the open ones are printed.
let openedToPrint = [];
addEventListener("beforeprint", () => {
  openedToPrint = [...document.querySelectorAll(":is(#attention, #mistakes) details:not([open])")];
  for (const details of openedToPrint) details.open = true;
  document.querySelectorAll("[open] [data-figures]:empty").forEach(fill);
});
addEventListener("afterprint", () => {
  for (const details of openedToPrint) details.open = false;
});
