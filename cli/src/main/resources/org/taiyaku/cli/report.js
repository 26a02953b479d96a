// Filters the segments of a check, and draws a card for each, a page at a time.
"use strict";

/**
 * @typedef {{file: string, language: string, line: number, id: string, source: string,
 *   translation: string, status: string, note: string, findings: Finding[], links: string,
 *   hash?: string, folded?: string, lit?: string}} Row
 */

const data = JSON.parse(byId("data").textContent ?? "");
const PAGE = 50;
const CONTROLS = ["view", "kind", "file", "language", "search", "threshold"];

/** @type {Row[]} Worst first. A segment under the threshold has one doubtful finding. */
const rows = data.segments.map(
  (/** @type {[number, number, string, string, string, string, string, Finding[], number[], string]} */ segment) => {
    const [origin, line, id, source, translation, status, note, findings, doubt, links] = segment;
    if (doubt.length) {
      const span = /** @type {Span} */ ([doubt[1], doubt[2]]);
      findings.push({ kind: "omission", score: doubt[0], source: span, target: null, doubtful: true,
        reason: "the likeliest word to be missing" });
    }
    return { ...data.origins[origin], line, id, source, translation, status, note, findings, links };
  });

/** @type {Row[]} */
let listed = [];
let threshold = data.threshold;
let query = "";

/** A row's findings that reach the threshold and were not accepted before. @param {Row} row */
const openFindings = (row) => row.findings.filter((finding) => !finding.accepted &&
  (finding.doubtful ? threshold < data.threshold && finding.score >= threshold
    : threshold <= data.threshold || finding.score >= threshold));

/** @param {Row} row @param {string} decision */
const hasDecision = (row, decision) =>
  (decision ? row.findings : openFindings(row)).some(({ kind }) => decisionOn(row, kind) === decision);

/** @type {Record<string, (row: Row) => boolean>} */
const VIEWS = {
  flagged: (row) => openFindings(row).length > 0,
  undecided: (row) => hasDecision(row, ""),
  real: (row) => hasDecision(row, "real"),
  harmless: (row) => hasDecision(row, "harmless"),
  accepted: (row) => row.findings.some((finding) => finding.accepted),
  untranslated: (row) => row.status === "untranslated",
  unjudged: (row) => row.status === "unjudged",
  unchecked: (row) => row.status === "unchecked",
  all: () => true,
};

/** @param {Row} row */
function passesFilters(row) {
  const [kind, file, language] = ["kind", "file", "language"].map((id) => filters[id]);
  return (!kind || row.findings.some((finding) => finding.kind === kind && (!finding.doubtful || openFindings(row).includes(finding)))) &&
    (!file || row.file === file) && (!language || row.language === language) &&
    (!query || (row.folded ??= fold([row.id, row.source, row.translation].join("\n"))).includes(query));
}

/** @param {Row} row @param {Finding[]} findings of one kind */
function drawDecision(row, findings) {
  const { kind, accepted } = findings[0];
  const buttons = ["real", "harmless"].map((value) =>
    element("button", { type: "button", value }, value === "real" ? "Real" : "Harmless"));
  const showDecision = () => buttons.forEach((button) => button.setAttribute("aria-pressed",
    String(button.getAttribute("value") === (decisionOn(row, kind) || (accepted ? "harmless" : "")))));
  for (const button of buttons) {
    button.addEventListener("click", () => {
      const value = button.getAttribute("value") ?? "";
      decide(row, kind, decisionOn(row, kind) === value ? "" : value);
      showDecision();
      showCounts();
    });
  }
  showDecision();
  return element("div", { class: "decision", role: "group", tabindex: "-1" },
    drawReasons(findings), element("span", { class: "buttons" }, ...buttons));
}

/** @param {Row} row */
function drawCard(row) {
  const open = openFindings(row);
  const findings = row.findings.filter((finding) => !finding.doubtful || open.includes(finding) ||
    (data.top && row.findings.length === 1) || decisionOn(row, finding.kind));
  const links = /** @type {Link[]} */ (row.links.split(";").filter(Boolean).map((link) => link.split(",").map(Number)));
  const kinds = [...new Set(findings.map((finding) => finding.kind))];
  const place = `${row.file}:${row.line}${row.id ? ` (${row.id})` : ""}`;
  const texts = drawTexts({ source: row.source, translation: row.translation, findings, links }, query);
  // A word that was clicked stays lit when the list is drawn again.
  /** @type {?HTMLElement} */ (texts.querySelector(`.source [data-word="${row.lit}"]`))?.click();
  texts.addEventListener("click", () => {
    row.lit = /** @type {?HTMLElement} */ (texts.querySelector(".source .lit"))?.dataset.word;
  });
  return element("li", { tabindex: "-1" },
    element("p", { class: "place" }, [place, row.language, row.note].filter(Boolean).join(" · ")),
    texts,
    ...kinds.map((kind) => drawDecision(row, findings.filter((finding) => finding.kind === kind))));
}

/** @param {number} count */
function drawMore(count) {
  const list = byId("segments");
  const drawn = list.children.length;
  for (const row of listed.slice(drawn, drawn + count)) list.append(drawCard(row));
  byId("more").hidden = list.children.length === listed.length;
  return /** @type {HTMLElement | undefined} */ (list.children[drawn]);
}

function showCounts() {
  const flagged = rows.filter(VIEWS.flagged);
  const undecided = flagged.filter(VIEWS.undecided).length;
  const count = threshold === data.threshold ? data.flagged : flagged.length;
  byId("summary").textContent = `${count}${data.summary}. ${undecided} here still to review.`;
}

/** @type {Record<string, string>} */
let filters = {};

function update() {
  filters = Object.fromEntries(CONTROLS.map((id) => [id, byId(id).value]));
  query = fold(filters.search.trim());
  threshold = Math.abs(Number(filters.threshold) - data.threshold) < 0.005 ? data.threshold : Number(filters.threshold);
  const found = rows.filter(passesFilters);
  listed = found.filter(VIEWS[filters.view]);
  byId("threshold-value").textContent = threshold.toFixed(2);
  byId("count").textContent = listed.length ? `${listed.length} listed.`
    : `No segment fits these choices${found.length ? `, but ${found.length} would under “All segments”` : ""}.`;
  showCounts();
  byId("segments").replaceChildren();
  drawMore(PAGE);
}

/** j and k move, r and h decide and move on, and the arrows go through the links. @param {KeyboardEvent} event */
function onKey(event) {
  const focused = document.activeElement;
  if (event.ctrlKey || event.metaKey || event.altKey || focused?.matches("input, select")) return;
  const stop = focused?.closest(".decision") ?? focused?.closest("li");
  const card = focused?.closest("li");
  const decision = { r: "real", h: "harmless" }[event.key];
  const step = { j: 1, k: -1, r: 1, h: 1 }[event.key];
  if (decision) {
    /** @type {?HTMLElement | undefined} */ (stop?.querySelector(`[value=${decision}][aria-pressed=false]`))?.click();
  }
  if (step) {
    if (card && !card.nextElementSibling) drawMore(PAGE);
    const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".decision, #segments > li:not(:has(.decision))")]);
    const next = stops[stop ? stops.findIndex((each) => stop.contains(each)) + step : 0];
    next?.focus();
    next?.closest("li")?.scrollIntoView({ block: "nearest" });
  } else if (card && event.key.match(/^Arrow(Left|Right)$/)) {
    stepThroughLinks(card, event.key === "ArrowRight" ? 1 : -1);
  } else if (event.key === "/") {
    byId("search").focus();
  } else {
    return;
  }
  event.preventDefault();
}

/** A choice of one is hidden. @param {string} id @param {string[]} values */
function offer(id, values) {
  const choices = [...new Set(values)].filter(Boolean).sort();
  byId(id).append(...choices.map((value) => element("option", { value }, value)));
  byId(id).closest("label")?.toggleAttribute("hidden", choices.length < 2);
}

function start() {
  const files = [...new Set(rows.map((row) => row.file))];
  document.title = byId("title").textContent = `Check of ${data.title}`;
  byId(data.probabilities ? "about-paper-score" : "about-probability").hidden = true;
  offer("kind", rows.flatMap((row) => row.findings.map((finding) => finding.kind)));
  offer("file", files);
  offer("language", rows.map((row) => row.language));
  const scores = rows.flatMap((row) => row.findings.map((finding) => finding.score));
  byId("threshold").min = String(Math.floor(scores.reduce((a, b) => Math.min(a, b), Math.min(0, threshold))));
  byId("threshold").max = String(Math.ceil(scores.reduce((a, b) => Math.max(a, b), Math.max(1, threshold))));
  // The history entry holds the choices, so that Back and Reload bring back controls and list alike.
  const choices = { view: data.top ? "all" : "flagged", threshold, ...history.state };
  for (const id of CONTROLS) {
    byId(id).value = choices[id] ?? "";
    byId(id).addEventListener("input", () => {
      update();
      history.replaceState(filters, "");
      byId(id).scrollIntoView({ block: "nearest" });
    });
  }
  byId("more").addEventListener("click", () => drawMore(PAGE)?.focus());
  byId("export-accepted").addEventListener("click", () => exportAccepted(rows));
  byId("export-csv").addEventListener("click", () => exportForTranslator(rows));
  addEventListener("beforeprint", () => drawMore(listed.length));
  addEventListener("keydown", onKey);
  update();
}

start();
