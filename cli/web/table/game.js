/** @import { Point } from "../replay/data" */
/** @import { Core, State } from "./core.js" */
import { animation, find, setText } from "../shared/dom.js";
import { bestScore, recordScore } from "./best.js";
import { Cloth } from "./cloth.js";
import { Cue } from "./cue.js";
import { Drops } from "./drops.js";
import { Saver } from "./saver.js";

/** One table in a shadow root: the core, its picture and its controls. */
export class Game {
  solver = "exact";
  #drops = new Drops();
  /** Whether the last press on the table began before the round was over. */
  #pressedEarly = false;
  redraw = animation((seconds) => this.#tick(seconds));

  /**
   * @param {ShadowRoot} root
   * @param {Core} core
   */
  constructor(root, core) {
    this.root = root;
    this.core = core;
    this.canvas = find(root, "canvas", HTMLCanvasElement);
    this.cloth = new Cloth(this.canvas, core.round());
    this.saver = new Saver(this.#part(".saved"), core);
    this.#listen();
    this.cue = new Cue(this.canvas, {
      ball: () => {
        const { phase, balls } = core.state();
        return phase === "aim" ? { ...this.cloth.table.balls[0], position: balls[0].position } : undefined;
      },
      locate: (event) => this.cloth.locate(event),
      pixel: () => this.cloth.pixel(),
      strike: (angle, power) =>
        this.shoot([power * core.hardestShot * Math.cos(angle), power * core.hardestShot * Math.sin(angle)]),
      changed: this.redraw,
    });
  }

  /** @param {number} seed */
  deal(seed) {
    this.core.deal(seed);
    this.use(this.solver);
  }

  /** @param {string} solver */
  use(solver) {
    this.solver = find(this.root, "select", HTMLSelectElement).value = solver;
    this.core.use(solver);
    this.#drops = new Drops();
    this.saver.dismiss();
    this.cue.cancel();
  }

  /** @param {Point} velocity */
  shoot(velocity) {
    if (!this.core.shoot(velocity)) return false;
    this.saver.dismiss();
    this.cue.cancel();
    return true;
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.#roll(seconds);
    this.redraw();
  }

  #listen() {
    const select = find(this.root, "select", HTMLSelectElement);
    select.addEventListener("change", () => {
      this.use(select.value);
      this.#takeKeys();
    });
    this.#part(".save").addEventListener("click", () => {
      this.saver.save(this.solver);
      this.#takeKeys();
    });
    this.#part(".close").addEventListener("click", () => {
      this.saver.dismiss();
      this.#takeKeys();
    });
    this.#part(".table").addEventListener("pointerdown", () => {
      this.#pressedEarly = this.core.state().phase !== "over";
    });
    this.#part(".table").addEventListener("click", (event) => {
      // A click by keyboard or screen reader has no detail, and no press before it.
      if (event.detail === 0 || !this.#pressedEarly) this.#nextRound();
    });
    this.#part(".game").addEventListener("keydown", (event) => this.#press(event));
    new ResizeObserver(this.redraw).observe(this.canvas);
  }

  /** @param {KeyboardEvent} event From anywhere in the element. */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const confirms = ["Enter", " "].includes(event.key);
    // Buttons and the menu keep the keys that work them, and so does the menu's open list.
    const keepers = confirms ? "button, select" : "option";
    if (event.target instanceof Element && event.target.closest(keepers)) return;
    if (event.key === "Escape") this.saver.dismiss();
    if ((confirms && !event.repeat && this.#nextRound()) || this.cue.press(event)) {
      event.preventDefault();
      this.#takeKeys();
    }
  }

  #nextRound() {
    const { phase, seed } = this.core.state();
    if (phase !== "over") return false;
    this.deal(seed < Number.MAX_SAFE_INTEGER ? seed + 1 : 0);
    this.#takeKeys();
    return true;
  }

  /** So that the next key aims, and doesn't work the control that was last used. */
  #takeKeys() {
    this.canvas.focus({ preventScroll: true });
  }

  /** @param {number} seconds */
  #roll(seconds) {
    this.core.advance(seconds);
    const state = this.core.state();
    if (state.phase === "over") recordScore(state.score);
    return state;
  }

  /** @param {number} seconds */
  #tick(seconds) {
    const before = this.core.state();
    const state = this.#roll(seconds);
    this.#drops.advance(before, state, seconds);
    this.cloth.paintTable();
    this.#drops.paint(this.cloth);
    if (state.phase === "aim" && !this.#drops.has(0)) this.cloth.paintAim(state.balls[0].position, this.cue);
    state.balls.forEach(({ position, sunk }, ball) => {
      if (!sunk && !this.#drops.has(ball)) this.cloth.paintBall(ball, position);
    });
    this.#report(state);
    return state.phase === "rolling" || this.#drops.busy || this.cue.charging;
  }

  /** @param {State} state */
  #report(state) {
    const { seed, phase, score, balls } = state;
    const best = bestScore();
    const words = {
      ".score": score,
      ".best": best === Infinity ? "–" : best,
      ".left": balls.slice(1).filter(({ sunk }) => !sunk).length,
      ".seed": seed,
      ".result": `Score ${score}${score === best ? ", your best" : ` · best ${best}`}`,
      ".status": statusOf(state),
    };
    for (const [selector, text] of Object.entries(words)) setText(this.root, selector, String(text));
    this.saver.refresh();
    this.#part(".cleared").hidden = phase !== "over";
    find(this.root, "progress", HTMLProgressElement).value = this.cue.power;
  }

  /** @param {string} selector */
  #part(selector) {
    return find(this.root, selector, HTMLElement);
  }
}

/**
 * @param {State} state
 * @returns {string}
 */
function statusOf({ phase, score, balls }) {
  if (phase === "over") return `Table cleared, with a score of ${score}.`;
  if (phase === "rolling") return "Rolling…";
  if (balls[0].fell) return "The white ball went down, which costs one. It is back: your shot.";
  if (score === 0) return "Draw the white ball back and let go. Fewest shots wins.";
  const byFinger = matchMedia("(hover: none)").matches;
  return byFinger ? "Your shot. No room to pull? Rest a finger anywhere, then pull." : "Your shot.";
}
