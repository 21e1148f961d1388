// Reads a search as people type it: words in any case and spelling, a code, and a date.
"use strict";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = String.raw`(?<month>(?:jan|febr?)(?:uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|(?:sept?|nov|dec)(?:ember)?|oct(?:ober)?)\b\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?\b`;
const DATES = [
  String.raw`(?<year>\d{4})[-/.](?<month>\d\d?)(?:[-/.](?<day>\d\d?))?`,
  String.raw`(?<day>\d\d?)[-/.](?<month>\d\d?)[-/.](?<year>\d{4}|\d\d)(?<either>)`,
  String.raw`(?<month>\d\d?)/(?<year>\d{4})`,
  String.raw`${DAY}(?: of)?[ -]${MONTH}(?:,?[ -](?<year>\d{4}|\d\d))?`,
  String.raw`${MONTH} (?<year>\d{4})`,
  String.raw`${MONTH} ${DAY}(?:,? (?<year>\d{4}))?`,
].map((pattern) => new RegExp(String.raw`\b${pattern}(?!\d)`, "i"));
const LETTERS = { ø: "o", ł: "l", æ: "ae", œ: "oe", ß: "ss", đ: "d" };
const FORMS = { ltd: "limited", pty: "proprietary", corp: "corporation", inc: "incorporated", co: "company" };

// Lower-case words without accents, each after a space.
function fold(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(/\p{M}|['’]/gu, "").replace(/[øłæœßđ]/g, (letter) => LETTERS[letter]);
  const words = plain.replace(/\b(\p{L})\.(?=\p{L}\b)/gu, "$1").replace(/&/g, " and ").match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => ` ${word}`).join("");
}

// What a row is searched in: each short legal form has its long one beside it, and the other way round.
function searchable(text) {
  const folded = `${fold(text)} `;
  const forms = Object.entries(FORMS).filter((pair) => pair.some((form) => folded.includes(` ${form} `)));
  return folded + forms.flat().join(" ");
}

// The patterns of the ISO dates that a typed one can mean. "4/3/2025" has two.
function datePatterns({ year, month, day, either }) {
  const two = (number) => String(number).padStart(2, "0");
  const number = MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1 || month;
  const pattern = (first, second) => new RegExp(`${year ?? ""}-${two(first)}-${second ? two(second) : ""}`);
  return either === undefined ? [pattern(number, day)] : [pattern(number, day), pattern(day, number)];
}

function parseSearch(typed) {
  let rest = typed.trim().replace(/\s+/g, " ");
  const date = DATES.map((pattern) => pattern.exec(rest)).find(Boolean);
  if (date) rest = rest.replace(date[0], " ");
  // "ASX:CBA", "(ASX: CBA)" and "CBA.AX" are a code alone.
  const marked = /\(?\b[a-z]{2,8} ?: ?(\w{1,6})\b\)?/i.exec(rest) ?? /\b(\w{1,6})\.(?:ax|nz|l|to)\b/i.exec(rest);
  if (marked) rest = rest.replace(marked[0], " ");
  const words = fold(rest).split(" ").filter(Boolean);
  return { words, whole: fold(rest), code: marked?.[1].toLowerCase(), dates: date ? datePatterns(date.groups) : [] };
}
