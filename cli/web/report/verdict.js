/** @import { Report, Tables } from "./data" */
import { element } from "../shared/dom.js";
import { counted, figure } from "../shared/numbers.js";
import { commandBox } from "../shared/page.js";
import { fails } from "./bugs.js";

/** Why a run stopped before its last seed. @type {Record<string, string | undefined>} */
const CUT_SHORT = {
  "fail-fast": "The run stopped at its first finding.",
  crashes: "The run stopped because the engine kept crashing.",
  hangs: "The run stopped because the engine kept hanging.",
  interrupted: "The run was interrupted, so some seeds were not played.",
  running: "The run is still going, or was killed. Its summary.json holds what it has found so far.",
};

/**
 * @param {Report} report
 * @returns {[tone: string, headline: string]}
 */
function judgement({ summary, failed, standings }) {
  if (summary.ending === "running") return ["partial", "… Not finished"];
  const tally = standings.replace("no bug, ", "");
  const kept = summary.regressions.some(({ findings }) => findings.length > 0);
  if (failed) return ["failed", summary.bugs.some(fails) || kept ? `✕ ${tally}` : "✕ Changed from the baseline"];
  if (Object.keys(summary.checked).length === 0) return ["partial", "… Nothing was checked"];
  if (CUT_SHORT[summary.ending]) return ["partial", "… No new bug so far"];
  if (summary.bugs.length > 0) return ["held", `✓ No new bug: ${tally}`];
  return ["held", summary.skipped.by_request.length > 0 ? "✓ The checks that ran held" : "✓ Every check held"];
}

/**
 * @param {Report} report
 * @returns {{ headline: string, parts: HTMLElement[] }}
 */
export function verdictOf(report) {
  const { engine, shard, ending, tables, shots, failed, played, timing, digest } = report.summary;
  const { regressions, settings, skipped } = report.summary;
  const [tone, headline] = judgement(report);
  const about = [
    `Engine ${engine}${shard ? `, shard ${shard.index} of ${shard.count}` : ""}. `,
    skipped.by_request.length > 0 ? `Left out by request: ${skipped.by_request.join(", ")}. ` : "",
    CUT_SHORT[ending] ?? "",
  ].join("");
  const failing = regressions.filter(({ findings }) => findings.length > 0).length;
  const figures = Object.entries({
    Tables: tables.toLocaleString("en"),
    Failed: failed.toLocaleString("en"),
    ...(regressions.length > 0 && { "Kept scenes": `${regressions.length}, ${failing} failed` }),
    Shots: shots.toLocaleString("en"),
    ...(settings.max_speed && { "Top speed": `${figure(Number(settings.max_speed))} units/s` }),
    Seeds: played ? `${played.first}..${played.last}` : "none",
    Time: `${figure(Number(timing.seconds.toPrecision(2)))} s`,
    Digest: digest,
  }).map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  const banner = element(
    "header",
    { className: `verdict ${tone}` },
    element("h1", {}, headline),
    element("p", {}, about),
  );
  return { headline, parts: [banner, element("dl", { className: "figures card" }, ...figures)] };
}

/**
 * @param {Tables} tables
 * @returns {string}
 */
function seedsOf({ count, seeds }) {
  return `${counted(count, "table")} (${count > 1 ? "seeds" : "seed"} ${seeds.join(", ")}${count > seeds.length ? ", …" : ""})`;
}

/**
 * @param {Report} report
 * @returns {HTMLElement[]} How the run stands against its baseline, if it had one.
 */
export function baselineSection({ summary, moved }) {
  if (!summary.baseline) return [];
  const { file, compared, fixed, lost_checks, outdated_families } = summary.baseline;
  /** @type {(tone: string, words: string) => HTMLElement} */
  const line = (tone, words) => element("p", { className: `verdict ${tone}` }, words);
  const lines = lost_checks.map((name) =>
    line("failed", `✕ ${name} applied in the baseline, and now applies nowhere.`),
  );
  for (const { id, title } of fixed) lines.push(line("held", `✓ Fixed: ${title} (${id})`));
  for (const name of outdated_families)
    lines.push(line("partial", `… ${name}: the baseline has another version of it, so it was judged without.`));
  for (const [name, { baseline }] of Object.entries(summary.families)) {
    if (baseline?.moved.count)
      lines.push(line("failed", `✕ ${name}: motion changed in ${seedsOf(baseline.moved)}.`));
    if (moved[name]) lines.push(commandBox(moved[name]));
    for (const [property, tables] of Object.entries((!summary.baseline.bugs && baseline?.gone) || {})) {
      lines.push(line("held", `✓ ${name}: ${property} no longer fails in ${seedsOf(tables)}.`));
    }
  }
  const about = element("p", { className: "muted" }, `${counted(compared, "table")} compared with ${file}.`);
  return [element("section", { className: "stack" }, element("h2", {}, "Baseline"), about, ...lines)];
}
