// What a reviewer decided, kept in the browser, and the two files that are made of it.
/* exported decisionOn, decide, exportAccepted, exportForTranslator */
"use strict";

/** @type {Map<string, string>} This visit's decisions, which hold even if the browser stores none. */
const decisions = new Map();

/**
 * A hash of the texts, so that a decision carries over to the next report and no text is stored.
 * @param {Row} row
 * @param {string} kind
 */
function decisionKey(row, kind) {
  if (!row.hash) {
    // Two lanes of FNV-1a, with different primes.
    let [low, high] = [0x811c9dc5, 0x811c9dc5];
    for (const character of `${row.source}\0${row.translation}`) {
      const code = character.codePointAt(0) ?? 0;
      [low, high] = [Math.imul(low ^ code, 0x01000193), Math.imul(high ^ code, 0x5bd1e995)];
    }
    row.hash = `${(low >>> 0).toString(36)}-${(high >>> 0).toString(36)}`;
  }
  return `taiyaku ${row.hash} ${kind}`;
}

/**
 * "real", "harmless" or "". Findings of one kind in a segment share a decision, as in an accepted file.
 * @param {Row} row
 * @param {string} kind
 */
function decisionOn(row, kind) {
  const key = decisionKey(row, kind);
  try {
    return decisions.get(key) ?? localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Row} row
 * @param {string} kind
 * @param {string} decision
 */
function decide(row, kind, decision) {
  const key = decisionKey(row, kind);
  decisions.set(key, decision);
  try {
    localStorage.setItem(key, decision);
  } catch {
    byId("unsaved").hidden = false;
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
}

/** The harmless findings, and those that were accepted before. @param {Row[]} rows */
function exportAccepted(rows) {
  const lines = rows.flatMap((row) => {
    const kinds = row.findings
      .filter(({ kind, accepted }) => (decisionOn(row, kind) || (accepted ? "harmless" : "")) === "harmless")
      .map(({ kind }) => kind);
    const findings = [...new Set(kinds)].map((kind) => ({ kind }));
    return kinds.length ? [`${JSON.stringify({ source: row.source, translation: row.translation, findings })}\n`] : [];
  });
  download("taiyaku.accepted", lines.join(""));
}

/** The real findings, for a spreadsheet. @param {Row[]} rows */
function exportForTranslator(rows) {
  /** A spreadsheet would run a cell that starts like a formula. @param {string | number} value */
  const cell = (value) => `"${String(value).replace(/^(?=\s*[=+@-]|[\t\r])/, "'").replaceAll('"', '""')}"`;
  const lines = rows.flatMap((row) => row.findings
    .filter(({ kind }) => decisionOn(row, kind) === "real")
    .map((finding) => [row.file, row.line, row.id, row.language, finding.kind, finding.reason,
      row.source.slice(...(finding.source ?? [0, 0])), row.translation.slice(...(finding.target ?? [0, 0])),
      row.source, row.translation]));
  const header = ["file", "line", "id", "language", "kind", "reason", "in source", "in translation", "source", "translation"];
  // Excel takes a CSV for UTF-8 only after a byte order mark.
  download("findings.csv", `\ufeff${[header, ...lines].map((line) => `${line.map(cell).join(",")}\r\n`).join("")}`);
}
