/** @import { Point } from "../replay/data" */
/** @import { Core, State } from "./core.js" */
import { animation, element, find } from "../shared/dom.js";
import { bestScore } from "./best.js";
import { Cloth } from "./cloth.js";
import { Cue } from "./cue.js";
import { Drops } from "./drops.js";

/** One table in a shadow root: the core, its picture and its controls. */
export class Game {
  solver = "exact";
  #drops = new Drops();
  #redraw = animation((seconds) => this.#tick(seconds));

  /**
   * @param {ShadowRoot} root
   * @param {Core} core
   */
  constructor(root, core) {
    this.root = root;
    this.core = core;
    this.canvas = find(root, "canvas", HTMLCanvasElement);
    this.cloth = new Cloth(this.canvas, core.round());
    this.#listen();
    this.cue = new Cue(this.canvas, {
      ball: () => {
        const { phase, balls } = core.state();
        return phase === "aim" ? { ...this.cloth.table.balls[0], position: balls[0].position } : undefined;
      },
      locate: (event) => this.cloth.locate(event),
      strike: (angle, power) =>
        this.shoot([power * core.hardestShot * Math.cos(angle), power * core.hardestShot * Math.sin(angle)]),
      changed: this.#redraw,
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
    this.cue.cancel();
  }

  /** @param {Point} velocity */
  shoot(velocity) {
    this.#redraw();
    return this.core.shoot(velocity);
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.core.advance(seconds);
    this.#redraw();
  }

  #listen() {
    const select = find(this.root, "select", HTMLSelectElement);
    select.addEventListener("change", () => this.use(select.value));
    this.#part(".save").addEventListener("click", () => this.#save());
    this.#part(".table").addEventListener("click", () => this.#nextRound());
    this.canvas.addEventListener("keydown", (event) => {
      if (["Enter", " "].includes(event.key) && !event.repeat && this.#nextRound()) {
        event.preventDefault();
        event.stopImmediatePropagation();
      }
    });
    new ResizeObserver(this.#redraw).observe(this.canvas);
  }

  #nextRound() {
    const { phase, seed } = this.core.state();
    if (phase !== "over") return false;
    this.deal(seed < Number.MAX_SAFE_INTEGER ? seed + 1 : 0);
    this.canvas.focus({ preventScroll: true });
    return true;
  }

  #save() {
    const { seed, phase } = this.core.state();
    const file = `round-${seed}-${this.solver}.json`;
    const command = `carom replay ${file} --engine ${this.solver}`;
    const ending = phase === "rolling" ? "" : ` and it ends on digest ${this.core.digest()}`;
    const scene = {
      format: 1,
      name: `round ${seed}`,
      note: `Run ${command}${ending}.`,
      ...this.core.round(),
    };
    const href = URL.createObjectURL(
      new Blob([JSON.stringify(scene, null, 2), "\n"], { type: "application/json" }),
    );
    element("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    this.#part(".saved").replaceChildren("Saved. Run ", element("code", {}, command), `${ending}.`);
    this.#part(".saved").hidden = false;
    this.canvas.focus({ preventScroll: true });
  }

  /** @param {number} seconds */
  #tick(seconds) {
    const before = this.core.state();
    this.core.advance(seconds);
    const state = this.core.state();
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
    const best = bestScore(phase === "over" ? score : Infinity);
    const words = {
      ".score": score,
      ".best": best === Infinity ? "–" : best,
      ".left": balls.slice(1).filter(({ sunk }) => !sunk).length,
      ".seed": seed,
      ".result": `Score ${score}${score === best ? ", your best" : ` · best ${best}`}`,
      ".status": statusOf(state),
    };
    for (const [selector, text] of Object.entries(words)) {
      // A screen reader would repeat a status that was set again.
      if (this.#part(selector).textContent !== String(text)) this.#part(selector).textContent = String(text);
    }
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
  return score === 0 ? "Draw the white ball back and let go. Fewest shots wins." : "Your shot.";
}
