// Filters, sorts, pages and downloads ROWS. The choices are kept in the address, so they outlast a reload.
//
// A row is 1 if it is new, and then its cells. A cell is a value, or [text, link, party id]. PARTIES has
// each party's codes and other names. Cells are only ever set as text, never as HTML.
"use strict";

const byId = (id) => document.getElementById(id);
const table = byId("list");
const form = byId("filters");
const size = Number(table.dataset.size);
const columns = [...table.tHead.rows[0].cells].map((cell, place) => (
  { cell, place: place + 1, kind: cell.className, field: cell.dataset.field, heading: cell.textContent }
));
const ofKind = (kind) => columns.filter((column) => column.kind === kind);
const valueOf = (cell) => (Array.isArray(cell) ? cell[0] : cell);
const count = (number) => number.toLocaleString("en", { maximumFractionDigits: 8 });
const collator = new Intl.Collator("en", { numeric: true });
const state = new URLSearchParams(location.search);
const described = new Map();
let found = ROWS;

function describe(row) {
  if (!described.has(row)) {
    const cells = ofKind("party").map(({ place }) => row[place]);
    const known = cells.map(([, , id]) => PARTIES[id]).filter(Boolean);
    const names = [...cells.map(valueOf), ...known.flatMap(([, others]) => others)].filter(Boolean);
    const codes = [...ofKind("code").map(({ place }) => row[place]), ...known.flatMap(([own]) => own)].filter(Boolean);
    described.set(row, {
      text: searchable([...row.slice(1).map(valueOf), ...names, ...codes].join(" ")),
      codes: codes.map((code) => code.toLowerCase()),
      names,
    });
  }
  return described.get(row);
}

function fits(row, search) {
  const dates = ofKind("date").map(({ place }) => row[place] ?? "");
  if (state.get("new") && !row[0]) return false;
  if (state.get("from") && dates[0] < state.get("from")) return false;
  if (state.get("to") && (!dates[0] || dates[0] > state.get("to"))) return false;
  if (ofKind("choice").some(({ place, field }) => state.get(field) && row[place] !== state.get(field))) return false;
  if (search.dates.length && !search.dates.some((pattern) => dates.some((date) => pattern.test(date)))) return false;
  if (search.code && !describe(row).codes.includes(search.code)) return false;
  return search.words.every((word) => describe(row).text.includes(` ${word}`));
}

// An exact code comes first, and then an exact name.
function rank(row, search) {
  const { codes, names } = describe(row);
  if (search.words.some((word) => codes.includes(word))) return 0;
  return names.some((name) => fold(name) === search.whole) ? 1 : 2;
}

function compare(one, other, sign) {
  if (one === null || other === null) return (one === null) - (other === null);
  return sign * (typeof one === "number" ? one - other : collator.compare(one, other));
}

function select() {
  const search = parseSearch(state.get("q") ?? "");
  found = ROWS.filter((row) => fits(row, search));
  const sorted = columns.find(({ field }) => field === state.get("sort"));
  const sign = state.get("order") === "descending" ? -1 : 1;
  if (sorted) {
    found.sort((one, other) => compare(valueOf(one[sorted.place]), valueOf(other[sorted.place]), sign));
  } else if (search.words.length) {
    const ranks = new Map(found.map((row) => [row, rank(row, search)]));
    found.sort((one, other) => ranks.get(one) - ranks.get(other));
  }
  for (const { cell } of columns) cell.removeAttribute("aria-sort");
  sorted?.cell.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

function draw(row) {
  const line = document.createElement("tr");
  line.classList.toggle("new", Boolean(row[0] && form.elements.new));
  for (const { place, kind, heading } of columns) {
    const cell = Object.assign(line.insertCell(), { className: kind });
    const value = valueOf(row[place]);
    cell.dataset.heading = heading;
    if (value === null) continue;
    const link = Array.isArray(row[place]) && row[place][1];
    const holder = cell.appendChild(document.createElement(link ? "a" : "span"));
    if (link) holder.href = link;
    holder.textContent = typeof value === "number" ? count(value) : value;
  }
  return line;
}

function show() {
  const pages = Math.max(1, Math.ceil(found.length / size));
  const page = Math.min(pages, Math.max(1, Math.floor(Number(state.get("page"))) || 1));
  const first = (page - 1) * size;
  const rows = found.slice(first, first + size);
  table.tBodies[0].replaceChildren(...rows.map(draw));
  const empty = ROWS.length ? "Nothing matches." : "There are none.";
  byId("status").textContent = rows.length ? `Showing ${count(first + 1)} to ${count(first + rows.length)} of ${count(found.length)}.` : empty;
  byId("pager").hidden = pages === 1;
  Object.assign(byId("page"), { value: page, max: pages });
  byId("pages").textContent = `of ${count(pages)}`;
  byId("previous").disabled = page === 1;
  byId("next").disabled = page === pages;
}

function choose(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value) state.set(name, value);
    else state.delete(name);
  }
  history.replaceState(null, "", `?${state}`);
}

function turnTo(page) {
  choose({ page });
  show();
  byId("status").focus();
}

// A spreadsheet would run text that begins as a formula does.
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${(/^\s*[=+\-@]/.test(value) ? `'${value}` : value).replaceAll('"', '""')}"`;
}

function download() {
  const [source] = ofKind("original");
  const linkOf = (row) => (row[source.place][1] ? new URL(row[source.place][1], location.href).href : null);
  const lines = [
    [...columns.map(({ heading }) => heading), ...(source ? ["Link"] : [])],
    ...found.map((row) => [...row.slice(1).map(valueOf), ...(source ? [linkOf(row)] : [])]),
  ];
  const csv = new Blob(["\ufeff", ...lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`)], { type: "text/csv" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(csv), download: `${table.dataset.name}.csv` }).click();
}

for (const { place, field } of ofKind("choice")) {
  const values = [...new Set(ROWS.map((row) => row[place]))].filter(Boolean).sort();
  form.elements[field].append(...values.map((value) => new Option(value)));
}
for (const input of form.querySelectorAll("[name]")) {
  if (input.type === "checkbox") input.checked = state.has(input.name);
  else input.value = state.get(input.name) ?? "";
}
for (const { cell, field } of columns) {
  cell.addEventListener("click", () => {
    const order = cell.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending";
    choose({ sort: field, order, page: null });
    select();
    show();
  });
}
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  choose({ [target.name]: target.type === "checkbox" ? target.checked : target.value, page: null });
  select();
  show();
});
byId("previous").addEventListener("click", () => turnTo(Number(byId("page").value) - 1));
byId("next").addEventListener("click", () => turnTo(Number(byId("page").value) + 1));
byId("page").addEventListener("change", ({ target }) => turnTo(target.value));
byId("download").addEventListener("click", download);
select();
show();
