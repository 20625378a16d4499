/** @import { Report, Summary } from "./data" */
import { element } from "../shared/dom.js";
import { counted } from "../shared/numbers.js";
import { fails } from "./bugs.js";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** @typedef {{ times: number, failed: number, excused: number, bug?: string }} Count Of one property. */

/**
 * @param {number} times
 * @returns {string} Short, and marked if it is rounded.
 */
function brief(times) {
  return times < 1000 ? String(times) : `~${compact.format(times)}`;
}

/**
 * @param {Summary} summary
 * @param {string} property
 * @param {string} family
 * @returns {Count}
 */
function countOf({ families, findings, bugs }, property, family) {
  const { checked, baseline } = families[family];
  const count = { times: checked[property] ?? 0, failed: 0, excused: baseline?.known[property] ?? 0 };
  const failure = findings.find((finding) => finding.property === property && finding.family === family);
  if (!failure) return count;
  const bug = bugs.find(({ id }) => id === failure.bug);
  if (bug && !fails(bug)) return { ...count, excused: count.excused + failure.count };
  return { ...count, failed: failure.count, bug: failure.bug };
}

/**
 * @param {Count[]} counts
 * @returns {Count}
 */
function sumOf(counts) {
  /** @type {(key: "times" | "failed" | "excused") => number} */
  const sum = (key) => counts.reduce((total, count) => total + count[key], 0);
  return { times: sum("times"), failed: sum("failed"), excused: sum("excused") };
}

/**
 * @param {Count} count
 * @param {string} what
 * @returns {HTMLElement}
 */
function cell({ times, failed, excused, bug }, what) {
  const title = `${what}: applied ${counted(times, "time")}`;
  if (failed + excused === 0) {
    return element("td", { className: times > 0 ? "held" : "muted", title }, times > 0 ? brief(times) : "–");
  }
  const parts = [
    `${failed > 0 ? "✕" : "≈"} ${(failed || excused).toLocaleString("en")}`,
    element("small", {}, brief(times)),
  ];
  return element(
    "td",
    { className: failed > 0 ? "failed" : "partial", title },
    ...(bug ? [element("a", { href: `#${bug}` }, ...parts)] : parts),
  );
}

/**
 * @param {Report} report
 * @returns {HTMLElement} Property by family, with how often each check applied.
 */
export function matrixSection({ summary, properties }) {
  const families = Object.keys(summary.families);
  /** @type {(name: string, scope: string) => HTMLElement} */
  const heading = (name, scope) => element("th", { scope }, element("span", {}, name));
  const hasKept = summary.regressions.length > 0;
  const columns = ["all tables", ...families, ...(hasKept ? ["kept scenes"] : [])];
  const top = element("tr", {}, element("td"), ...columns.map((name) => heading(name, "col")));
  const rows = properties.map(({ name }) => {
    const counts = families.map((family) => countOf(summary, name, family));
    const kept = summary.regressions.filter(({ findings }) => findings.some((it) => it.property === name)).length;
    return element(
      "tr",
      {},
      heading(name, "row"),
      cell(sumOf(counts), `${name} in all tables`),
      ...counts.map((count, i) => cell(count, `${name} in ${families[i]}`)),
      ...(hasKept ? [element("td", { className: kept > 0 ? "failed" : "muted" }, kept > 0 ? `✕ ${kept}` : "")] : []),
    );
  });
  const laws = properties.flatMap(({ name, fails_when }) => [element("dt", {}, name), element("dd", {}, fails_when)]);
  const table = element("table", { className: families.length > 8 ? "matrix crowded" : "matrix" });
  table.append(element("thead", {}, top), element("tbody", {}, ...rows));
  const key = [
    "A number is how often the check applied, with ~ if it is rounded",
    "✕ counts the tables that failed it",
    ...(summary.baseline || summary.accepted ? ["≈ those that fail as is known or accepted"] : []),
    "– means that it never applied.",
  ];
  const { seen, judged } = summary.contacts;
  const left = summary.skipped.families;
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
      left.length > 0 ? ` Families left out: ${left.join(", ")}.` : "",
    ),
    element("h2", {}, "When each check fails"),
    element("dl", { className: "facts laws card" }, ...laws),
  );
}
