/** @import { Report } from "./data" */
import playerStyle from "../replay/player.css";
import { element } from "../shared/dom.js";
import { pageData, startPage } from "../shared/page.js";
import { findingCards } from "./findings.js";
import { matrixSection } from "./matrix.js";
import style from "./page.css";
import { baselineSection, verdictOf } from "./verdict.js";

/** @type {Report} */
const report = pageData();
const { headline, parts } = verdictOf(report);
const cards = findingCards(report);

startPage("report", headline, playerStyle, style).append(
  ...parts,
  ...baselineSection(report),
  matrixSection(report),
  element(
    "section",
    { className: "stack", hidden: cards.length === 0 },
    element("h2", {}, "Findings"),
    ...cards,
  ),
);
