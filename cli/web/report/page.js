/** @import { Report } from "./data" */
import playerStyle from "../replay/player.css";
import { pageData, startPage } from "../shared/page.js";
import { bugSections } from "./bugs.js";
import { matrixSection } from "./matrix.js";
import style from "./page.css";
import { baselineSection, verdictOf } from "./verdict.js";

/** @type {Report} */
const report = pageData();
const { headline, parts } = verdictOf(report);

startPage("report", headline, playerStyle, style).append(
  ...parts,
  ...bugSections(report),
  ...baselineSection(report),
  matrixSection(report),
);
