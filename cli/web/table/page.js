import { pageData, startPage } from "../shared/page.js";
import { TableElement } from "./element.js";
import style from "./page.css";

/** @type {Record<string, string>} */
const attributes = pageData();
const table = new TableElement();
for (const [name, value] of Object.entries(attributes)) table.setAttribute(name, value);
startPage("pool, on the solvers that it tests", "Pool", style).append(table);
table.ready.then(() => table.focus({ preventScroll: true }));
