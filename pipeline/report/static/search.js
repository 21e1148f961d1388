// Filters ROWS into the page's table. A row is the page that it links to, or null, and then its cells.
// Cells are only ever set as text, never as HTML.
"use strict";

const table = document.getElementById("list");
const search = document.getElementById("search");
const limit = Number(table.dataset.limit);
const classes = [...table.tHead.rows[0].cells].map((heading) => heading.className);
const count = (number) => number.toLocaleString("en");
const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/\p{M}|['’.]/gu, "").replace(/&/g, " and ").replace(/\blimited\b/g, "ltd limited");
let keys;

function render([page, ...cells]) {
  const row = document.createElement("tr");
  cells.forEach((value, column) => {
    const cell = Object.assign(row.insertCell(), { className: classes[column] });
    const holder = page && column === 0 ? cell.appendChild(Object.assign(document.createElement("a"), { href: page })) : cell;
    holder.textContent = typeof value === "number" ? count(value) : (value ?? "");
  });
  return row;
}

function filter() {
  keys ??= ROWS.map((row) => fold(row.slice(1).filter((cell) => typeof cell === "string").join(" ")).replace(/\bltd\b/g, "ltd limited"));
  const words = fold(search.value).split(/[\s,]+/).filter(Boolean);
  const found = ROWS.filter((_, index) => words.every((word) => keys[index].includes(word)));
  table.tBodies[0].replaceChildren(...found.slice(0, limit).map(render));
  document.getElementById("status").textContent = found.length
    ? `Showing ${count(Math.min(limit, found.length))} of ${count(found.length)}.`
    : "Nothing matches.";
}

search.addEventListener("input", filter);
// The browser puts the words back after the Back button.
window.addEventListener("pageshow", () => search.value && filter());
