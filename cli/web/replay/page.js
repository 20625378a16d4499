/** @import { Finding, Replay } from "./data" */
import { element } from "../shared/dom.js";
import { counted, figure } from "../shared/numbers.js";
import { commandBox, logBox, pageData, startPage } from "../shared/page.js";
import style from "./page.css";
import playerStyle from "./player.css";
import { Player } from "./player.js";

/** @type {{ replay: Replay, command: string }} */
const { replay, command } = pageData();
const { scene, findings, skipped } = replay;
const main = startPage("replay", replay.name, playerStyle, style);
const player = new Player(replay);

/**
 * @param {Finding} finding
 * @returns {HTMLElement}
 */
function findingRow(finding) {
  const when = element("span", { className: "muted" }, ` at ${figure(finding.time)} s`);
  const button = element(
    "button",
    { ariaLabel: `Go to ${finding.property}`, disabled: !finding.filmed },
    "Go to",
  );
  button.addEventListener("click", () => {
    player.open(finding);
    player.canvas.focus();
  });
  const heading = element("h2", {}, `✕ ${finding.property}`, when);
  return element(
    "div",
    { className: "finding" },
    heading,
    element("p", {}, finding.message),
    logBox(finding.log),
    button,
  );
}

/** @returns {HTMLElement} */
function verdict() {
  if (findings.length === 0) {
    const words = skipped.length > 0 ? "✓ The checks that ran held" : "✓ Every check held";
    return element("section", { className: "verdict held" }, element("h2", {}, words));
  }
  const [first, ...others] = findings.map(findingRow);
  const names = findings
    .slice(1)
    .map(({ property }) => property)
    .join(", ");
  const list = element("div", { className: "findings" }, ...others);
  const more = element("details", { hidden: !names }, element("summary", {}, `Also failed: ${names}`), list);
  return element("section", { className: "verdict failed findings" }, first, more);
}

// A saved scene's note may be just its finding's message.
const note = findings.some(({ message }) => message === replay.note) ? "" : replay.note;
const facts = [
  `Engine ${replay.engine}`,
  counted(scene.balls.length, "ball"),
  counted(scene.boxes.length + scene.bars.length, "wall"),
  ...(skipped.length > 0 ? [`not checked: ${skipped.join(", ")}`] : []),
];
main.append(
  element(
    "header",
    {},
    element("h1", {}, replay.name),
    element("p", { className: "muted" }, facts.join(" · ")),
  ),
  verdict(),
  player.root,
  element("p", { className: "note muted", hidden: !note }, note),
  commandBox(command),
);
player.canvas.focus({ preventScroll: true });
