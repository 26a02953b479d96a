// The server's page: sends a text to be translated or checked, and draws the answer.
"use strict";

/** @type {Record<string, string>} */
const VERDICTS = {
  ok: "Nothing was found.",
  omission: "Something seems to be left out.",
  faulty: "Nothing seems to be left out, but there are findings.",
  unjudged: "Nothing was found, but too little is known of these words to vouch for them.",
  untranslated: "The translation is empty.",
  too_long: "The text is too long to check at once.",
};

/** @param {string} path @param {object} fields */
async function post(path, fields) {
  const [source, target] = byId("languages").value.split(" ");
  const body = JSON.stringify({ source, target, api_key: byId("key").value, ...fields });
  const response = await fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body });
  const answer = await response.json();
  if (response.status === 403) byId("key-label").hidden = false;
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/**
 * @param {{q: string, translation: string}} pair
 * @param {{status: string, findings: Finding[]}} verdict
 * @param {string} note
 */
async function showResult(pair, { status, findings }, note) {
  // A pretrained translator has no aligner, and its findings are worth showing without links.
  const aligned = await post("align", pair).catch(() => ({ links: [] }));
  const links = aligned.links.map((/** @type {Record<string, {start: number, end: number}>} */ { source, target }) =>
    [source.start, source.end, target.start, target.end]);
  const card = element("li", { tabindex: "0" },
    drawTexts({ source: pair.q, translation: pair.translation, findings, links }, ""),
    ...findings.map((finding) => element("div", { class: "decision" }, drawReasons([finding]))));
  card.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") stepThroughLinks(card, key === "ArrowRight" ? 1 : -1);
  });
  byId("result").replaceChildren(card);
  byId("verdict").textContent = `${VERDICTS[status]}${note}${links.length ? " Point at a word to see its link." : ""}`;
}

async function translateText() {
  const q = byId("text").value;
  const answer = await post("translate", { q });
  byId("translation").value = answer.translatedText;
  const unknown = answer.unknown_words.length ? ` Unknown words: ${answer.unknown_words.join(", ")}.` : "";
  await showResult({ q, translation: answer.translatedText }, answer, ` Confidence ${answer.confidence.toFixed(2)}.${unknown}`);
}

async function checkTranslation() {
  const pair = { q: byId("text").value, translation: byId("translation").value };
  await showResult(pair, await post("check", pair), "");
}

async function offerLanguages() {
  /** @type {{code: string, name: string, targets: string[]}[]} */
  const languages = await (await fetch("languages")).json();
  const names = new Map(languages.map(({ code, name }) => [code, name]));
  const choices = languages.flatMap(({ code, name, targets }) =>
    targets.map((target) => element("option", { value: `${code} ${target}` }, `${name} to ${names.get(target)}`)));
  byId("languages").append(...choices);
  byId("languages").closest("label")?.toggleAttribute("hidden", choices.length === 0);
  byId("translate").hidden = choices.length === 0;
  byId("verdict").textContent = "";
}

/** One request at a time, so that a slow answer cannot overwrite a later one. @param {() => Promise<void>} action */
async function attempt(action) {
  byId("error").textContent = "";
  byId("result").replaceChildren();
  byId("verdict").textContent = "Working…";
  byId("translate").disabled = byId("check").disabled = true;
  try {
    await action();
  } catch (error) {
    byId("verdict").textContent = "";
    byId("error").textContent = error instanceof Error ? error.message : String(error);
  }
  byId("translate").disabled = byId("check").disabled = false;
}

byId("translate").addEventListener("click", () => attempt(translateText));
byId("check").addEventListener("click", () => attempt(checkTranslation));
attempt(offerLanguages);
