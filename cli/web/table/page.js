import { pageData, startPage } from "../shared/page.js";
import { TableElement } from "./element.js";

/** @type {Record<string, string>} */
const attributes = pageData();
const table = new TableElement();
for (const [name, value] of Object.entries(attributes)) table.setAttribute(name, value);
// The whole table should be in sight without scrolling.
const fit =
  "@media (orientation: landscape) { body { max-width: clamp(480px, (100vh - 210px) * 1.68, 1120px); } }";
startPage("pool, on the solvers that it tests", "Pool", fit).append(table);
table.ready.then(() => table.focus({ preventScroll: true }));
