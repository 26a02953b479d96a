"use strict";
// The user's text reaches the page only as text nodes, never as markup.
const data = JSON.parse(document.getElementById("data").textContent);
const PAGE = 50;
const MAX_CELLS = 20000;
const byId = (id) => document.getElementById(id);

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function sourceWord(segment, [start, end, score, omitted], highest) {
  const text = segment.source.slice(start, end);
  const kind = omitted ? "omitted" : score > 0 && score >= highest / 2 ? "doubtful" : "";
  return kind ? element("mark", { class: kind, title: `score ${score}` }, text) : text;
}

function sourceWords(segment) {
  const highest = Math.max(...segment.words.map((word) => word[2]));
  return segment.words.map((word) => sourceWord(segment, word, highest));
}

function source(segment) {
  const line = element("p", { class: "source", dir: "auto" });
  let written = 0;
  sourceWords(segment).forEach((word, i) => {
    line.append(segment.source.slice(written, segment.words[i][0]), word);
    written = segment.words[i][1];
  });
  line.append(segment.source.slice(written));
  return line;
}

function findings(segment) {
  return element("ul", { class: "findings" }, ...segment.findings.map(({ kind, source, target, reason }) => {
    const words = source ? segment.source.slice(...source) : target ? segment.translation.slice(...target) : "";
    return element("li", {}, element("b", {}, kind), " ", element("bdi", {}, words), ` – ${reason}`);
  }));
}

function heatMap(segment) {
  if (segment.words.length * segment.targetWords.length > MAX_CELLS) {
    return element("p", {}, "This segment is too long to draw.");
  }
  const heads = segment.targetWords.map(([start, end]) =>
    element("th", { scope: "col" }, element("span", {}, segment.translation.slice(start, end))));
  const cells = segment.words.map(() => heads.map(() => element("td", {})));
  for (const [row, column, confidence] of segment.links) {
    cells[row][column].textContent = Math.round(100 * confidence);
    cells[row][column].style.setProperty("--confidence", confidence);
  }
  const rows = sourceWords(segment).map((word, i) =>
    element("tr", {}, element("th", { scope: "row" }, word), ...cells[i]));
  return element("div", { class: "map" },
    element("table", {}, element("tr", {}, element("th", {}, "confidence, %"), ...heads), ...rows));
}

function segmentCard(segment) {
  const details = element("details", {}, element("summary", {}, "Word alignment"));
  details.addEventListener("toggle", () => details.append(heatMap(segment)), { once: true });
  return element("li", {},
    element("b", { class: "score" }, segment.score.toFixed(2)),
    element("p", { class: "place" }, segment.place),
    source(segment),
    element("p", { class: "translation", dir: "auto" }, segment.translation),
    findings(segment),
    details);
}

function untranslatedCard(segment) {
  return element("li", {},
    element("p", { class: "place" }, segment.place),
    element("p", { class: "source", dir: "auto" }, segment.source));
}

// Draws a page of cards at a time, so that the size of the file does not slow the browser.
function show(id, items, card) {
  const list = byId(id);
  const more = byId(`${id}-more`);
  more.onclick = () => {
    list.append(...items.slice(list.children.length, list.children.length + PAGE).map(card));
    more.hidden = list.children.length === items.length;
  };
  list.replaceChildren();
  more.onclick();
}

const fold = (text) => text.normalize("NFC").toLowerCase();
let threshold = data.threshold;

function update() {
  const query = fold(byId("search").value.trim());
  const matches = (segment) => !query ||
    (segment.folded ??= fold([segment.place, segment.source, segment.translation].join("\n"))).includes(query);
  const found = data.segments.filter(matches);
  const shown = found.filter((segment) => segment.score >= threshold);
  const untranslated = data.untranslated.filter(matches);
  byId("threshold-value").textContent = threshold.toFixed(2);
  byId("count").textContent = `${shown.length} at or above, ${found.length - shown.length} below`;
  byId("untranslated-title").textContent = `Untranslated (${untranslated.length})`;
  show("segments", shown, segmentCard);
  show("untranslated", untranslated, untranslatedCard);
}

const slider = byId("threshold");
slider.min = Math.floor(Math.min(0, threshold, data.segments.at(-1)?.score ?? 0));
slider.max = Math.ceil(Math.max(1, threshold, data.segments[0]?.score ?? 1));
slider.value = threshold;
slider.addEventListener("input", () => {
  threshold = slider.valueAsNumber;
  update();
});
byId("search").addEventListener("input", update);
byId("summary").textContent = `${data.summary}. Score: ${data.scoreName}.`;
byId("untranslated-section").hidden = data.untranslated.length === 0;
update();
