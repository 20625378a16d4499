/** @import { Report, Summary } from "./data" */
import { element } from "../shared/dom.js";
import { counted } from "../shared/numbers.js";
import { anchorOf } from "./findings.js";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/**
 * @param {Summary} summary
 * @param {string} property
 * @param {string} family
 * @returns {HTMLElement}
 */
function cell(summary, property, family) {
  const { checked, baseline } = summary.families[family];
  const times = checked[property] ?? 0;
  const title = `${property} in ${family}: applied ${counted(times, "time")}`;
  const failure = summary.findings.find(
    (finding) => finding.property === property && finding.family === family,
  );
  const known = baseline?.known[property];
  const applied = element("small", {}, compact.format(times));
  if (failure) {
    const link = element(
      "a",
      { href: `#${anchorOf(failure)}` },
      `✕ ${compact.format(failure.count)}`,
      applied,
    );
    return element(
      "td",
      { className: "failed", title: `${title}; ${counted(failure.count, "table")} failed` },
      link,
    );
  }
  if (known) {
    const more = `; ${counted(known, "table")} failed, as in the baseline`;
    return element(
      "td",
      { className: "partial", title: title + more },
      `≈ ${compact.format(known)}`,
      applied,
    );
  }
  if (times === 0) return element("td", { className: "muted", title }, "–");
  return element("td", { className: "held", title }, compact.format(times));
}

/**
 * @param {Report} report
 * @returns {HTMLElement} Property by family, with how often each check applied.
 */
export function matrixSection({ summary, properties }) {
  const families = Object.keys(summary.families);
  const roomy = families.length <= 4;
  /** @type {(name: string, scope: string, title: string) => HTMLElement} */
  const heading = (name, scope, title) => element("th", { scope, title }, element("span", {}, name));
  const top = element(
    "tr",
    {},
    element("td"),
    ...families.map((name) => heading(name, "col", counted(summary.families[name].tables, "table"))),
    ...(roomy ? [element("th", { scope: "col", className: "meaning" }, "Fails when")] : []),
  );
  const rows = properties.map(({ name, fails_when }) =>
    element(
      "tr",
      {},
      heading(name, "row", fails_when),
      ...families.map((family) => cell(summary, name, family)),
      ...(roomy ? [element("td", { className: "meaning" }, fails_when)] : []),
    ),
  );
  const table = element("table", { className: families.length > 8 ? "matrix crowded" : "matrix" });
  table.append(element("thead", {}, top), element("tbody", {}, ...rows));
  const key = [
    "A number is how often the check applied",
    "✕ counts the tables that failed it",
    ...(summary.baseline ? ["≈ those that the baseline excuses"] : []),
    "– means that it never applied.",
  ];
  const { seen, judged } = summary.contacts;
  const left = [
    ["Left out by request", summary.skipped.by_request],
    ["Families that don't suit this engine", summary.skipped.families],
  ].filter(([, names]) => names.length > 0);
  return element(
    "section",
    { className: "stack" },
    element("h2", {}, "What was checked"),
    element("div", { className: "card scroller", tabIndex: 0 }, table),
    element(
      "p",
      { className: "keys" },
      key.join("; "),
      seen > 0 ? ` Fully judged: ${Math.floor((1000 * judged) / seen) / 10}% of ${counted(seen, "contact")}.` : "",
      ...left.map(([why, names]) => ` ${why}: ${[...names].join(", ")}.`),
    ),
  );
}
