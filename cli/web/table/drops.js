/** @import { Point } from "../replay/data" */
/** @import { Cloth } from "./cloth.js" */
/** @import { State } from "./core.js" */

const SECONDS_TO_DROP = 0.45;

/** The balls that are on their way down: each slides to the middle of its pocket and shrinks. */
export class Drops {
  /** @type {Map<number, { from: Point, share: number }>} */
  #falling = new Map();

  get busy() {
    return this.#falling.size > 0;
  }

  /** @param {number} ball */
  has(ball) {
    return this.#falling.has(ball);
  }

  /**
   * @param {State} before
   * @param {State} after
   * @param {number} seconds
   */
  advance(before, after, seconds) {
    for (const [ball, drop] of this.#falling) {
      if ((drop.share += seconds / SECONDS_TO_DROP) >= 1) this.#falling.delete(ball);
    }
    before.balls.forEach(({ position, fell }, ball) => {
      if (!fell && after.balls[ball].fell) this.#falling.set(ball, { from: position, share: 0 });
    });
  }

  /** @param {Cloth} cloth */
  paint(cloth) {
    for (const [ball, { from, share }] of this.#falling) {
      const ways = cloth.table.pockets.map(({ position }) => [position[0] - from[0], position[1] - from[1]]);
      const way = ways.reduce((a, b) => (Math.hypot(...a) <= Math.hypot(...b) ? a : b));
      const slid = 1 - (1 - share) ** 3;
      cloth.paintBall(ball, [from[0] + slid * way[0], from[1] + slid * way[1]], 1 - share ** 2);
    }
  }
}
