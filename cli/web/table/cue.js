/** @import { Point } from "../replay/data" */
/** @import { Disc } from "./core.js" */
/**
 * @typedef {object} Table What a cue acts on.
 * @property {() => Disc | undefined} ball Ball 0, if it is time to aim.
 * @property {(event: PointerEvent) => Point} locate In scene units.
 * @property {(angle: number, power: number) => void} strike
 * @property {() => void} changed
 */
import { clamp, distance } from "../shared/numbers.js";

/** In ball radii. */
const [FULL_DRAW, GRIP] = [15, 3];
const SECONDS_TO_FULL_POWER = 1.5;
const LEAST_POWER = 0.03;
const DEGREE = Math.PI / 180;

/** Turns a pointer and keys into a direction and a power from 0 to 1. */
export class Cue {
  /** Radians from +x towards +y. */
  angle = 0;
  /** Where the sling is held, from the ball's centre. @type {Point | undefined} */
  pull;
  /** @type {{ pointer: number, anchor: Point } | undefined} */
  #grip;
  #drawn = 0;
  /** When Space went down, in milliseconds. @type {number | undefined} */
  #charging;

  /**
   * @param {HTMLElement} surface
   * @param {Table} table
   */
  constructor(surface, table) {
    this.table = table;
    surface.addEventListener("pointerdown", (event) => {
      if (this.#grab(event)) surface.setPointerCapture(event.pointerId);
    });
    surface.addEventListener("pointermove", (event) => this.#draw(event));
    surface.addEventListener("pointerup", (event) => {
      if (event.pointerId === this.#grip?.pointer) this.#release();
    });
    surface.addEventListener("keyup", (event) => {
      if (event.key === " " && this.#charging !== undefined) this.#release();
    });
    for (const type of ["pointercancel", "blur"]) surface.addEventListener(type, () => this.cancel());
  }

  get power() {
    if (this.#charging === undefined) return this.#drawn;
    return clamp((performance.now() - this.#charging) / 1000 / SECONDS_TO_FULL_POWER, LEAST_POWER, 1);
  }

  get charging() {
    return this.#charging !== undefined;
  }

  cancel() {
    this.#grip = this.#charging = this.pull = undefined;
    this.#drawn = 0;
    this.table.changed();
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    const ball = this.table.ball();
    if (!ball || event.button !== 0 || this.#grip || this.charging) return false;
    const at = this.table.locate(event);
    // A ball by the edge of the screen leaves no room to draw it, so a pull may start anywhere.
    const anchor = distance(at, ball.position) < GRIP * ball.radius ? ball.position : at;
    this.#grip = { pointer: event.pointerId, anchor };
    return true;
  }

  /** @param {PointerEvent} event */
  #draw(event) {
    const ball = this.table.ball();
    if (!ball || event.pointerId !== this.#grip?.pointer) return;
    const at = this.table.locate(event);
    const { anchor } = this.#grip;
    const radii = distance(at, anchor) / ball.radius;
    const slack = radii <= 1 || distance(at, ball.position) <= ball.radius;
    this.pull = slack ? undefined : [at[0] - anchor[0], at[1] - anchor[1]];
    this.#drawn = slack ? 0 : clamp((radii - 1) / (FULL_DRAW - 1), LEAST_POWER, 1);
    if (this.pull) this.angle = Math.atan2(-this.pull[1], -this.pull[0]);
    this.table.changed();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key is one of the cue's.
   */
  press(event) {
    if (event.key === "Escape") {
      this.cancel();
    } else if (event.key === " ") {
      if (!event.repeat && !this.#grip && this.table.ball()) this.#charging = performance.now();
    } else if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      const degrees = (event.repeat ? 4 : 1) / (event.shiftKey ? 10 : 1);
      this.angle += (event.key === "ArrowRight" ? degrees : -degrees) * DEGREE;
    } else {
      return false;
    }
    this.table.changed();
    return true;
  }

  #release() {
    const { power } = this;
    this.cancel();
    if (power > 0) this.table.strike(this.angle, power);
  }
}
