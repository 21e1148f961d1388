// Marks the sentence that a link points at, and shows a name's details without a mouse.
"use strict";

const article = document.querySelector("article");
const details = document.getElementById("details");
const original = document.getElementById("original");
const marks = [...article.querySelectorAll("mark:not([data-type=OFFICER])")];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const precedes = (one, other) => one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;

// The links to the original follow the reader from page to page.
function originalAt(element) {
  if (!original) return [];
  const page = [...article.querySelectorAll(".page")].findLast((own) => precedes(own, element))?.dataset.page;
  if (page) original.hash = `page=${page}`;
  return [make("a", { href: original.href, textContent: page ? `Open the original at page ${page}` : "Open the original" })];
}

function tell(words, ...links) {
  details.replaceChildren(make("span", { textContent: words }), ...links);
  details.hidden = false;
}

function markSentence() {
  for (const old of article.querySelectorAll(".stated")) old.replaceWith(...old.childNodes);
  const id = location.hash.slice(1);
  const [start, end] = [id, `${id}-end`].map((own) => document.getElementById(own));
  if (!start || !end) return;
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  const texts = [];
  walker.currentNode = start;
  while (walker.nextNode() && precedes(walker.currentNode, end)) texts.push(walker.currentNode);
  for (const text of texts) {
    const wrapper = make("span", { className: "stated" });
    text.replaceWith(wrapper);
    wrapper.append(text);
  }
  start.tabIndex = -1;
  start.focus({ preventScroll: true });
  start.scrollIntoView();
  tell("The sentence is marked in yellow.", ...originalAt(start));
}

function describe(mark) {
  const { href } = mark.dataset;
  const links = href ? [make("a", { href, textContent: "Open its page" })] : [];
  const own = href ? marks.filter((other) => other.dataset.href === href) : [];
  if (own.length > 1) {
    const next = make("a", { href: "#", textContent: `Next of its ${own.length} mentions` });
    next.addEventListener("click", (event) => {
      event.preventDefault();
      own[(own.indexOf(mark) + 1) % own.length].focus();
    });
    links.push(next);
  }
  tell(mark.title, ...links, ...originalAt(mark));
}

for (const mark of marks) mark.tabIndex = 0;
article.addEventListener("focusin", ({ target }) => target.matches("mark") && describe(target));
article.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.dataset.href) location.href = target.dataset.href;
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") details.hidden = true;
});
window.addEventListener("hashchange", markSentence);
markSentence();
