/** @import { Bug, Exhibit, Finding, Report } from "./data" */
import { Player } from "../replay/player.js";
import { element } from "../shared/dom.js";
import { counted } from "../shared/numbers.js";
import { commandBox, logBox } from "../shared/page.js";
import stillStyle from "../still/still.css";

/**
 * @param {Bug} bug
 * @returns {boolean} Whether it fails the run.
 */
export function fails({ standing }) {
  return standing === "new" || standing === "grown";
}

/**
 * @param {string} picture
 * @returns {string}
 */
function urlOf(picture) {
  const svg = picture.replace("<style />", () => `<style>${stillStyle}</style>`);
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/**
 * @param {Finding} finding
 * @param {Exhibit} exhibit
 * @returns {HTMLElement[]} A button, and the place where it swaps the picture for the player.
 */
function viewer(finding, { picture, narrow_picture, replay }) {
  if (!picture || !narrow_picture) return [];
  const image = element(
    "picture",
    {},
    element("source", { media: "(max-width: 600px)", srcset: urlOf(narrow_picture) }),
    element("img", { alt: `The paths in the scene that fails ${finding.property}`, src: urlOf(picture) }),
  );
  const place = element("div", { className: "exhibit" }, image);
  if (!replay) return [place];
  const button = element("button", { className: "primary swap" }, "Replay");
  /** @type {Player | undefined} */
  let player;
  button.addEventListener("click", () => {
    const opening = image.isConnected;
    player ??= new Player(replay);
    player.open(replay.findings[0]);
    place.replaceChildren(opening ? player.root : image);
    button.textContent = opening ? "Picture" : "Replay";
    if (opening) player.canvas.focus({ preventScroll: true });
  });
  return [button, place];
}

/**
 * @param {Finding} finding
 * @param {HTMLElement} heading
 * @param {HTMLElement[]} facts
 * @param {Exhibit} exhibit
 * @returns {HTMLElement}
 */
function card(finding, heading, facts, exhibit) {
  const held = exhibit.replay && exhibit.replay.findings[0]?.property !== finding.property;
  const excuse = held ? "The scene didn't fail this way when it was filmed for this page." : exhibit.excuse;
  const commands = [exhibit.command, exhibit.replay ? "" : exhibit.show_command].filter(Boolean);
  return element(
    "article",
    { className: "card" },
    element("div", {}, heading, element("p", {}, finding.message), ...facts),
    ...viewer(finding, exhibit),
    element("p", { className: "verdict partial", hidden: !excuse }, excuse ?? ""),
    logBox(finding.log ?? ""),
    ...commands.map(commandBox),
  );
}

/**
 * @param {Bug} bug
 * @param {Report} report
 * @returns {HTMLElement}
 */
function bugCard(bug, { summary, exhibits }) {
  const { id, title, standing, measured, when, regardless, properties, tables, family, seed } = bug;
  const tag = standing === "grown" ? "on far more tables than in the baseline" : standing;
  const heading = element(
    "h3",
    { className: fails(bug) ? "failed" : "partial" },
    `${fails(bug) ? "✕" : "≈"} ${title} `,
    element("span", { className: "muted", hidden: standing === "new" && !summary.baseline }, tag),
  );
  const share = `${tables.toLocaleString("en")} of ${counted(summary.tables, "table")}`;
  const facts = Object.entries({
    Measured: measured && `${measured.quantity} ${measured.seen}, where the scene has ${measured.declared}`,
    Needs: when.join("; "),
    "At any": regardless.length > 0 && `${regardless.join(", ")} that was tried`,
    Fails: `${properties.join(", ")}, on ${share}`,
    Found: `In family ${family}, seed ${seed}. ${bug.repeats ? (bug.shrunk ?? "") : "It held when it was played again."}`,
    Id: id,
  }).flatMap(([name, words]) => (words ? [element("dt", {}, name), element("dd", {}, words)] : []));
  const list = element("dl", { className: "facts" }, ...facts);
  return Object.assign(card(bug, heading, [list], exhibits[`${family} ${seed} ${bug.message}`]), { id });
}

/**
 * @param {Report} report
 * @returns {HTMLElement[]} The bugs, and then the kept scenes that fail.
 */
export function bugSections(report) {
  const { summary, exhibits, folder } = report;
  const kept = summary.regressions.flatMap(({ file, findings }) =>
    findings.map((finding) => {
      const exhibit = exhibits[`${finding.property} ${file}`];
      const name = exhibit.replay?.name;
      const where = element("span", { className: "muted" }, file);
      const heading = element("h3", { className: "failed" }, `✕ ${finding.property} `, where);
      const remark = element("p", { className: "muted" }, name ? `The kept scene “${name}”.` : "A kept scene.");
      return card(finding, heading, [remark], exhibit);
    }),
  );
  const bugs = summary.bugs.map((bug) => bugCard(bug, report));
  return Object.entries({ Bugs: bugs, "Kept scenes that fail": kept })
    .filter(([, cards]) => cards.length > 0)
    .map(([title, cards]) =>
      element(
        "section",
        { className: "stack" },
        element("h2", {}, title),
        ...cards,
        element("p", { className: "keys" }, `The commands work from the folder in which carom ran: ${folder}`),
      ),
    );
}
