/** @import { Point, Scene } from "./data" */
/** @import { Film } from "./film.js" */
import { element } from "../shared/dom.js";
import { distance, figure } from "../shared/numbers.js";

const MOST_ROWS = 4;
const GONE = { sunk: "sunk", lost: "not finite, or too far to draw", moved: "put back" };

/** The numbers of a few balls: the guilty ones, and those last picked. */
export class Readout {
  /** @type {number[]} */
  #guilty = [];
  /** @type {number[]} The latest first. */
  #picked = [];

  /**
   * @param {HTMLElement} body The table's.
   * @param {Film} film
   */
  constructor(body, film) {
    this.body = body;
    this.film = film;
  }

  /** @param {number[]} guilty */
  mark(guilty) {
    this.#guilty = guilty;
    this.#picked = guilty.length > 0 ? [] : [...this.film.tracks.keys()].slice(0, MOST_ROWS);
  }

  /**
   * Adds the ball at a point, if there is one.
   * @param {Point} point
   * @param {number} time
   * @param {Scene} scene
   * @param {number} slack By how much the point may miss.
   */
  pick(point, time, scene, slack) {
    const picked = scene.balls.findIndex(({ radius }, ball) => {
      const seen = this.film.sighting(ball, time);
      return seen?.fate === "stays" && distance(seen.position, point) < Math.max(radius, slack);
    });
    if (picked >= 0) this.#add(picked);
  }

  /** @param {1 | -1} way Adds the ball after the one last picked, or before it. */
  pickNext(way) {
    const count = this.film.tracks.length;
    if (count > 0) this.#add(((this.#picked[0] ?? this.#guilty[0] ?? 0) + way + count) % count);
  }

  /** @param {number} ball */
  #add(ball) {
    this.#picked = [...new Set([ball, ...this.#picked])].slice(0, MOST_ROWS);
  }

  /** @param {number} time */
  show(time) {
    const balls = new Set([...this.#guilty.slice(0, MOST_ROWS), ...this.#picked]);
    this.body.replaceChildren(...[...balls].map((ball) => this.#row(ball, time)));
  }

  /**
   * @param {number} ball
   * @param {number} time
   */
  #row(ball, time) {
    const guilty = this.#guilty.includes(ball);
    const { position = [], velocity = [], fate = "lost" } = this.film.sighting(ball, time) ?? {};
    /** @param {number[]} vector */
    const words = (vector) => vector.map((part) => figure(part, this.film.digits)).join(", ");
    const cells =
      fate === "stays"
        ? [position, velocity].map((vector) => element("td", {}, words(vector)))
        : [element("td", { colSpan: 2, className: "muted" }, GONE[fate])];
    const name = element("td", {}, guilty ? `${ball} ✕` : String(ball));
    return element("tr", { className: guilty ? "guilty" : "" }, name, ...cells);
  }
}
