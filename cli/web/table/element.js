/** @import { Point } from "../replay/data" */
import { element, find, fragment } from "../shared/dom.js";
import theme from "../shared/theme.css";
import { bestWatchers } from "./best.js";
import { Core } from "./core.js";
import style from "./element.css";
import markup from "./element.html";
import { Game } from "./game.js";

/**
 * @param {string | null} text
 * @returns {number} The seed that the text names, or else a random one.
 */
function seedFrom(text) {
  if (/^\s*\d+\s*$/.test(text ?? "") && Number.isSafeInteger(Number(text))) return Number(text);
  if (text)
    console.warn(`<carom-table>: the seed "${text}" is not a whole number below 2^53, so it is random.`);
  return 1 + Math.floor(Math.random() * 999_999);
}

/** `<carom-table seed="7" solver="step">`. Its methods work once `ready` has resolved. */
export class TableElement extends HTMLElement {
  static observedAttributes = ["seed", "solver"];
  /** @type {Game | undefined} */
  #game;
  #redraw = () => this.#game?.redraw();

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.append(element("style", {}, theme, style), fragment(markup));
    /** @type {Promise<void>} */
    this.ready = Core.start().then((core) => {
      this.#game = new Game(root, core);
      for (const name of TableElement.observedAttributes) this.attributeChangedCallback(name);
    });
    this.ready.catch((error) => {
      find(root, ".status", HTMLElement).textContent =
        `The table needs WebAssembly, which didn't start: ${error}`;
    });
  }

  connectedCallback() {
    bestWatchers.add(this.#redraw);
  }

  disconnectedCallback() {
    bestWatchers.delete(this.#redraw);
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "seed") this.#game?.deal(seedFrom(this.getAttribute("seed")));
    else this.#game?.use(this.getAttribute("solver") === "step" ? "step" : "exact");
  }

  /** @param {FocusOptions} [options] */
  focus(options) {
    this.#game?.canvas.focus(options);
  }

  get state() {
    return this.#game?.core.state();
  }

  /** The round so far, as a scene. */
  get scene() {
    return this.#game?.core.round();
  }

  get digest() {
    return this.#game?.core.digest();
  }

  botShot() {
    return this.#game?.core.botShot();
  }

  /** @param {Point} velocity */
  shoot(velocity) {
    return this.#game?.shoot(velocity) ?? false;
  }

  /** @param {number} seconds Of the rolling, skipped at once. */
  advance(seconds) {
    if (seconds > 0) this.#game?.advance(Math.min(seconds, 60));
  }
}

if (!customElements.get("carom-table")) customElements.define("carom-table", TableElement);
