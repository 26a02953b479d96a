// Draws a source beside its translation, with findings marked and words linked. The report and the
// server's page share it. The user's text reaches a page only as text nodes, never as markup.
/* exported byId, element, fold, drawTexts, drawReasons, stepThroughLinks */
"use strict";

/**
 * @typedef {[number, number]} Span
 * @typedef {{kind: string, score: number, source: ?Span, target: ?Span, reason: string,
 *   accepted?: boolean, doubtful?: boolean}} Finding
 * @typedef {[number, number, number, number]} Link a source word's span, then a target word's
 * @typedef {{source: string, translation: string, findings: Finding[], links: Link[]}} Texts
 */

const CODE = /<\/?[a-z][^<>]*>|[$%]?\{[^{}]*\}+|%[\w$.#+()-]*[a-z\d@]|\$\w+|&#?\w+;|\w+:\/\/[!-~]+/gi;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Text as a search sees it: without case, accents or curly quotes. @param {string} text */
function fold(text) {
  return text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]|[\u05b0-\u05bd]|[\u064b-\u0652]/g, "")
    .replace(/[‘’ʼ]/g, "'").replace(/[“”„]/g, '"').replace(/ς/g, "σ");
}

/**
 * Where a folded query stands in the unfolded text.
 * @param {string} text
 * @param {string} query
 */
function occurrences(text, query) {
  /** @type {Span[]} */
  const origins = [];
  let folded = "";
  for (const { 0: letter, index } of query ? text.matchAll(/[^]\p{M}*/gu) : []) {
    for (folded += fold(letter); origins.length < folded.length;) origins.push([index, index + letter.length]);
  }
  /** @type {Span[]} */
  const spans = [];
  for (let at = 0; query && (at = folded.indexOf(query, at)) >= 0; at += query.length) {
    spans.push([origins[at][0], origins[at + query.length - 1][1]]);
  }
  return spans;
}

/** By most of the words, because the first may be a tag or a Latin name. @param {string} text */
function direction(text) {
  const words = text.replace(CODE, " ").match(/\p{L}+/gu) ?? [];
  const rightToLeft = words.filter((word) => RIGHT_TO_LEFT.test(word)).length;
  return rightToLeft > 0 && 3 * rightToLeft >= words.length ? "rtl" : "ltr";
}

/**
 * One side's text, cut wherever a mark, a link or a piece of code starts or ends.
 * @param {Texts} texts
 * @param {"source" | "target"} side
 * @param {string} query
 */
function drawSide(texts, side, query) {
  const text = side === "source" ? texts.source : texts.translation;
  const offset = side === "source" ? 0 : 2;
  const looks = Array.from({ length: text.length }, () => ({ mark: "", found: false, word: -1, code: -1 }));
  for (const finding of texts.findings) {
    for (const look of looks.slice(...(finding[side] ?? [0, 0]))) {
      if (look.mark !== "finding") look.mark = finding.doubtful || finding.accepted ? "doubtful" : "finding";
    }
  }
  for (const span of occurrences(text, query)) for (const look of looks.slice(...span)) look.found = true;
  for (const link of texts.links) {
    for (const look of looks.slice(link[offset], link[offset + 1])) look.word = link[offset];
  }
  for (const { 0: code, index } of text.matchAll(CODE)) {
    for (const look of looks.slice(index, index + code.length)) look.code = index;
  }
  const line = element("p", { class: side, dir: direction(text) });
  let parent = line;
  for (let start = 0, end = 1; start < text.length; start = end++) {
    const { mark, found, word, code } = looks[start];
    while (end < text.length && JSON.stringify(looks[end]) === JSON.stringify(looks[start])) end++;
    // Code is isolated, or right-to-left text would show %s as s%.
    if (code === start) parent = line.appendChild(element("bdi", { dir: "ltr" }));
    if (code < 0) parent = line;
    const piece = element(mark || found ? "mark" : "span", {}, text.slice(start, end));
    piece.className = `${mark} ${found ? "found" : ""}`.trim();
    if (word >= 0) piece.dataset.word = String(word);
    parent.append(piece);
  }
  return line;
}

/**
 * Both texts. Pointing at a word, or tapping it, lights the words that it is linked to.
 * @param {Texts} texts
 * @param {string} query folded text to mark, or empty
 */
function drawTexts(texts, query) {
  const sides = [drawSide(texts, "source", query), drawSide(texts, "target", query)];
  // In a long segment the partner may be off the screen, so it is named too.
  const named = element("p", { class: "link", "aria-live": "polite" });
  const both = element("div", { class: "texts" }, ...sides, named);
  /** @param {Event} event */
  const light = ({ target }) => {
    if (!(target instanceof HTMLElement) || !target.dataset.word) return;
    const offset = sides[0].contains(target) ? 0 : 2;
    const links = texts.links.filter((link) => link[offset] === Number(target.dataset.word));
    both.querySelectorAll(".lit").forEach((word) => word.classList.remove("lit"));
    const names = [texts.source, texts.translation].map((text, side) => {
      const words = new Map(links.map((link) => [link[2 * side], text.slice(link[2 * side], link[2 * side + 1])]));
      for (const start of words.keys()) {
        sides[side].querySelectorAll(`[data-word="${start}"]`).forEach((word) => word.classList.add("lit"));
      }
      return element("bdi", {}, [...words.values()].join(" "));
    });
    named.replaceChildren(names[0], " ↔ ", names[1]);
  };
  both.addEventListener("mouseover", light);
  both.addEventListener("click", light);
  return both;
}

/**
 * Lights the next linked source word, or the one before.
 * @param {Element} card
 * @param {number} step
 */
function stepThroughLinks(card, step) {
  const words = /** @type {HTMLElement[]} */ ([...card.querySelectorAll(".source [data-word]")]);
  const lit = words.flatMap((word, n) => (word.classList.contains("lit") ? [n] : []));
  words[lit.length === 0 ? 0 : step > 0 ? lit[lit.length - 1] + 1 : lit[0] - 1]?.click();
}

/** The kind, score and reasons of findings of one kind. @param {Finding[]} findings */
function drawReasons(findings) {
  const reasons = [...new Set(findings.map((finding) => finding.reason))].join("; ");
  return element("span", { class: "reasons" },
    element("b", {}, findings[0].kind), ` (${findings[0].score.toFixed(2)}): `, element("bdi", { dir: "ltr" }, reasons));
}
