/** @import { Exhibit, Failure, Finding, Report } from "./data" */
import { Player } from "../replay/player.js";
import { element } from "../shared/dom.js";
import { counted } from "../shared/numbers.js";
import { commandBox, logBox } from "../shared/page.js";
import stillStyle from "../still/still.css";

/**
 * @param {Failure} failure
 * @returns {string}
 */
export function anchorOf({ property, family }) {
  return `${property}-${family}`;
}

/**
 * @param {Finding} finding
 * @param {Exhibit} exhibit
 * @returns {HTMLElement[]} A button, and the place where it swaps the picture for the player.
 */
function viewer(finding, { picture, replay }) {
  if (!picture) return [];
  const svg = picture.replace("<style />", () => `<style>${stillStyle}</style>`);
  const alt = `The paths in the scene that fails ${finding.property}`;
  const image = element("img", {
    alt,
    loading: "lazy",
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
  });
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
 * @param {string} where
 * @param {string} remark
 * @param {Exhibit} exhibit
 * @returns {HTMLElement}
 */
function card(finding, where, remark, exhibit) {
  const held = exhibit.replay && exhibit.replay.findings[0]?.property !== finding.property;
  const excuse = held ? "The scene didn't fail this way when it was filmed for this page." : exhibit.excuse;
  const heading = element("h3", {}, `✕ ${finding.property} `, element("span", { className: "muted" }, where));
  const words = element(
    "div",
    {},
    heading,
    element("p", {}, finding.message),
    element("p", { className: "muted" }, remark),
  );
  const commands = [exhibit.command, exhibit.replay ? "" : exhibit.show_command].filter(Boolean);
  return element(
    "article",
    { className: "card" },
    words,
    ...viewer(finding, exhibit),
    element("p", { className: "verdict partial", hidden: !excuse }, excuse ?? ""),
    logBox(finding.log ?? ""),
    ...commands.map(commandBox),
  );
}

/**
 * @param {Report} report
 * @returns {HTMLElement[]} One card for each finding.
 */
export function findingCards({ summary, exhibits }) {
  const kept = summary.regressions.flatMap(({ file, findings }) =>
    findings.map((finding) => {
      const exhibit = exhibits[`${finding.property} ${file}`];
      const name = exhibit.replay?.name;
      return card(finding, file, name ? `The kept scene “${name}”.` : "A kept scene.", exhibit);
    }),
  );
  const found = summary.findings.map((failure) => {
    const { property, family, seed, count, shrunk = "", repeats } = failure;
    const where = `family ${family}, seed ${seed}${count > 1 ? ` and ${counted(count - 1, "more table")}` : ""}`;
    const remark = repeats ? shrunk : "It held when it was played again.";
    const made = card(failure, where, remark, exhibits[`${property} ${family} ${seed}`]);
    return Object.assign(made, { id: anchorOf(failure) });
  });
  return [...kept, ...found];
}
