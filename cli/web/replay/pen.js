/** @import { Box, Point } from "./data" */
/** @import { View } from "./view.js" */
/** @typedef {{ fill?: string | CanvasPattern, stroke?: string, width?: number, dash?: number[], alpha?: number }} Ink */
import { element, sharpContext } from "../shared/dom.js";
import { clamp, figure } from "../shared/numbers.js";

/** A canvas keeps coordinates in 32 bits, and dashes a long line slowly. */
const FARTHEST = 1e5;

/** Draws one frame. Places and radii are in scene units; line widths and text are in pixels. */
export class Pen {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.context = sharpContext(view.canvas);
    this.style = getComputedStyle(view.canvas);
    this.context.clearRect(0, 0, ...view.size);
    Object.assign(this.context, { lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    this.context.font = `bold 13px ${this.style.fontFamily}`;
    /** @type {Ink} */
    this.ink = {};
  }

  /**
   * @param {string} name A property of theme.css.
   * @returns {string}
   */
  colour(name) {
    return this.style.getPropertyValue(`--${name}`);
  }

  /** @returns {CanvasPattern | string} Stripes, which mark a wall without relying on colour. */
  hatching() {
    const tile = element("canvas", { width: 8, height: 8 });
    const context = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
    context.fillStyle = this.colour("bad-wash");
    context.fillRect(0, 0, 8, 8);
    Object.assign(context, { strokeStyle: this.colour("bad"), globalAlpha: 0.5, lineWidth: 1.5 });
    context.stroke(new Path2D("M-2 10L10-2M-2 2L2-2M6 10L10 6"));
    return this.context.createPattern(tile, "repeat") ?? this.colour("bad-wash");
  }

  /**
   * @param {Ink} ink For all shapes until the next call.
   * @returns {this}
   */
  use(ink) {
    this.ink = ink;
    const { fill = "#000", stroke = "#000", width = 1, dash = [], alpha = 1 } = ink;
    Object.assign(this.context, {
      fillStyle: fill,
      strokeStyle: stroke,
      lineWidth: width,
      globalAlpha: alpha,
    });
    this.context.setLineDash(dash);
    return this;
  }

  /** @param {Box} box */
  box({ min, max }) {
    const [left, top, right, bottom] = [min, max].flatMap((corner) =>
      this.view.toPixel(corner).map((value, axis) => clamp(value, -10, this.view.size[axis] + 10)),
    );
    this.context.beginPath();
    this.context.rect(left, top, right - left, bottom - top);
    this.#finish();
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   * @param {number} extra Pixels added to the radius.
   */
  circle(centre, radius, extra = 0) {
    const [x, y] = this.view.toPixel(centre);
    const reach = Math.max(radius * this.view.scale, 1) + extra;
    if (x < -reach || y < -reach || x > this.view.size[0] + reach || y > this.view.size[1] + reach) return;
    this.context.beginPath();
    this.context.arc(x, y, reach, 0, 2 * Math.PI);
    this.#finish();
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {number} radius
   */
  capsule(from, to, radius) {
    const [start, end] = [from, to].map((point) => this.view.toPixel(point));
    const across = Math.atan2(end[1] - start[1], end[0] - start[0]) + Math.PI / 2;
    const reach = Math.max(radius * this.view.scale, 0.5);
    this.context.beginPath();
    this.context.arc(...start, reach, across, across + Math.PI);
    this.context.arc(...end, reach, across + Math.PI, across);
    this.context.closePath();
    this.#finish();
  }

  /** @param {Point[]} points */
  line(points) {
    this.#trace(points.map((point) => this.view.toPixel(point)));
  }

  /**
   * @param {Point} centre
   * @param {number} radius The arrow starts this far from the centre.
   * @param {Point} way
   * @param {number} pixels
   */
  arrow(centre, radius, way, pixels) {
    const [x, y] = this.view.toPixel(centre);
    const angle = Math.atan2(way[1] * this.view.down, way[0]);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const start = radius * this.view.scale;
    const tip = start + pixels;
    const head = Math.min(7, pixels / 2);
    const outline = [
      [start, 0],
      [tip, 0],
      [tip - head, head / 2],
      [tip, 0],
      [tip - head, -head / 2],
    ];
    this.#trace(
      outline.map(([along, aside]) => [x + along * cos - aside * sin, y + along * sin + aside * cos]),
    );
  }

  /**
   * @param {string} words
   * @param {Point} pixel
   */
  text(words, pixel) {
    if (this.ink.stroke) this.context.strokeText(words, ...pixel);
    this.context.fillText(words, ...pixel);
  }

  /** A bar of a round number of scene units, in the lower left corner. */
  ruler() {
    const units = 10 ** Math.floor(Math.log10(120 / this.view.scale));
    const [end, y] = [14 + units * this.view.scale, this.view.size[1] - 14];
    this.use({ stroke: this.colour("line") }).#trace([
      [14, y - 4],
      [14, y],
      [end, y],
      [end, y - 4],
    ]);
    Object.assign(this.context, { textAlign: "left", font: `12px ${this.style.fontFamily}` });
    this.use({ fill: this.colour("muted"), stroke: this.colour("floor"), width: 3 });
    this.text(figure(units), [end + 6, y - 2]);
  }

  /** @param {Point[]} pixels */
  #trace(pixels) {
    this.context.beginPath();
    for (const [x, y] of pixels) {
      const far = Math.max(1, (Math.abs(x) + Math.abs(y)) / FARTHEST);
      this.context.lineTo(x / far, y / far);
    }
    this.context.stroke();
  }

  #finish() {
    if (this.ink.fill) this.context.fill();
    if (this.ink.stroke) this.context.stroke();
  }
}
