import { element, find, fragment } from "./dom.js";
import masthead from "./masthead.html";
import pageStyle from "./page.css";
import theme from "./theme.css";

/** @returns {any} What carom wrote into the page. */
export function pageData() {
  return JSON.parse(find(document, "#data", HTMLScriptElement).text);
}

/**
 * @param {string} kind What the masthead calls the page.
 * @param {string} title
 * @param {string[]} styles
 * @returns {HTMLElement} The place for the page's content.
 */
export function startPage(kind, title, ...styles) {
  document.title = `${title} · carom`;
  document.head.append(element("style", {}, theme, pageStyle, ...styles));
  document.body.append(fragment(masthead));
  find(document, ".masthead span", HTMLElement).textContent = kind;
  return find(document, "main", HTMLElement);
}

/**
 * @param {string} command
 * @returns {HTMLElement} The command, with a button that copies it.
 */
export function commandBox(command) {
  const code = element("code", {}, command);
  const button = element("button", { ariaLive: "polite" }, "Copy");
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = "Copied";
    } catch {
      // Pages served over plain HTTP get no clipboard.
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
  return element("div", { className: "command" }, code, button);
}

/**
 * @param {string} log
 * @returns {HTMLElement} The end of an engine's log, folded; hidden if there is none.
 */
export function logBox(log) {
  const summary = element("summary", {}, "The end of the engine's log");
  return element("details", { className: "log", hidden: !log }, summary, element("pre", {}, log));
}
