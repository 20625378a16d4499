/** @import { Point } from "../replay/data" */
/** @import { Disc } from "./core.js" */
/**
 * @typedef {object} Table What a cue acts on.
 * @property {() => Disc | undefined} ball Ball 0, if it is time to aim.
 * @property {(event: PointerEvent) => Point} locate In scene units.
 * @property {() => number} pixel The size of a CSS pixel, in scene units.
 * @property {(angle: number, power: number) => void} strike
 * @property {() => void} changed
 */
/**
 * @typedef {object} Grip A pointer that is down. Lengths are in scene units.
 * @property {number} pointer
 * @property {Point} start Where it went down.
 * @property {number} wobble How far from there it is still a tap; 0 once it has been further.
 * @property {Disc} slack Where letting go cancels. The pull is measured from its centre.
 * @property {boolean} held False while the pointer may yet scroll the page.
 */
import { clamp, distance } from "../shared/numbers.js";

/** In ball radii. */
const [FULL_STRETCH, GRIP] = [14, 3];
/** In CSS pixels, since a hand is no finer on a small table. `grip` and `slack` are the least radii. */
const MOUSE = { grip: 12, slack: 8, wobble: 4 };
const FINGER = { grip: 32, slack: 24, wobble: 10 };
const MILLISECONDS_TO_HOLD = 350;
const SECONDS_TO_FULL_POWER = 1.5;
const LEAST_POWER = 0.03;
const DEGREE = Math.PI / 180;

/** Turns a pointer and keys into a direction and a power from 0 to 1. */
export class Cue {
  /** Radians from +x towards +y. */
  angle = 0;
  /** Where the sling is held, from the ball's centre. @type {Point | undefined} */
  pull;
  /** @type {Grip | undefined} */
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
    // Unlike `touch-action`, this can tell a pull from a swipe, which is left to scroll.
    for (const type of ["touchmove", "contextmenu"]) {
      const keep = (/** @type {Event} */ event) => this.slack && event.cancelable && event.preventDefault();
      surface.addEventListener(type, keep, { passive: false });
    }
    for (const type of ["pointercancel", "blur"]) surface.addEventListener(type, () => this.cancel());
  }

  get power() {
    if (this.#charging === undefined) return this.#drawn;
    return clamp((performance.now() - this.#charging) / 1000 / SECONDS_TO_FULL_POWER, LEAST_POWER, 1);
  }

  get charging() {
    return this.#charging !== undefined;
  }

  /** Where letting go cancels, while a pointer holds the sling. */
  get slack() {
    return this.#grip?.held ? this.#grip.slack : undefined;
  }

  cancel() {
    this.#grip = this.#charging = this.pull = undefined;
    this.#drawn = 0;
    this.table.changed();
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    const ball = this.table.ball();
    // A second finger means a pinch.
    if (!event.isPrimary) this.cancel();
    if (!ball || !event.isPrimary || event.button !== 0 || this.charging) return false;
    const hand = event.pointerType === "mouse" ? MOUSE : FINGER;
    const pixel = this.table.pixel();
    const start = this.table.locate(event);
    const onBall = distance(start, ball.position) < Math.max(GRIP * ball.radius, hand.grip * pixel);
    // A ball by the edge of the screen leaves no room to draw it, so a pull may start anywhere.
    const position = onBall ? ball.position : start;
    const slack = { position, radius: Math.max(ball.radius, hand.slack * pixel) };
    const held = onBall || hand === MOUSE;
    const grip = { pointer: event.pointerId, start, wobble: hand.wobble * pixel, slack, held };
    this.#grip = grip;
    // Away from the ball, a finger shows that it means to pull by resting first.
    setTimeout(() => {
      grip.held = true;
      this.table.changed();
    }, MILLISECONDS_TO_HOLD);
    this.table.changed();
    return true;
  }

  /** @param {PointerEvent} event */
  #draw(event) {
    const ball = this.table.ball();
    const grip = this.#grip;
    if (!ball || event.pointerId !== grip?.pointer) return;
    const at = this.table.locate(event);
    if (distance(at, grip.start) < grip.wobble) return;
    if (!grip.held) return this.cancel();
    grip.wobble = 0;
    const { position, radius } = grip.slack;
    const stretch = distance(at, position) - radius;
    const taut = stretch > 0 && distance(at, ball.position) > radius;
    this.pull = taut ? [at[0] - position[0], at[1] - position[1]] : undefined;
    this.#drawn = taut ? clamp(stretch / (FULL_STRETCH * ball.radius), LEAST_POWER, 1) : 0;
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
