/** @import { Box, Point } from "../replay/data" */
/** @import { Round } from "./core.js" */
/** @import { Cue } from "./cue.js" */
import { sharpContext } from "../shared/dom.js";
import { distance } from "../shared/numbers.js";

/** The wooden frame around the scene's bounds, in scene units. */
const FRAME = 14;
const COLOURS = [
  "#f7f4ea",
  "#f2c230",
  "#2f6fdb",
  "#dc3b2a",
  "#7a48c4",
  "#f08426",
  "#23a8b8",
  "#96302f",
  "#22262a",
  "#e86fae",
  "#9bc53d",
];

/** Draws the table on a canvas, upright if the canvas is taller than wide. */
export class Cloth {
  #toPixels = new DOMMatrix();
  #turn = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Round} table
   */
  constructor(canvas, table) {
    this.canvas = canvas;
    this.table = table;
    this.context = sharpContext(canvas);
  }

  /**
   * @param {{ clientX: number, clientY: number }} pointer
   * @returns {Point}
   */
  locate({ clientX, clientY }) {
    const { left, top, width } = this.canvas.getBoundingClientRect();
    const shrink = this.canvas.clientWidth / width;
    const { x, y } = this.#toPixels
      .inverse()
      .transformPoint({ x: shrink * (clientX - left), y: shrink * (clientY - top) });
    return [x, y];
  }

  /** @returns {number} The size of a CSS pixel, in scene units. */
  pixel() {
    return distance(this.locate({ clientX: 0, clientY: 0 }), this.locate({ clientX: 1, clientY: 0 }));
  }

  /** Starts a frame. */
  paintTable() {
    const { bounds, boxes, pockets } = this.table;
    const context = this.#fit();
    this.#slab("#4b3121", bounds, FRAME, 26);
    this.#slab("#1d7a55", bounds, -10, 8);
    for (const box of boxes) this.#slab("#135c3f", box, 0, 2);
    // The frame covers the outer half of each cushion.
    context.beginPath();
    context.roundRect(...this.#rectangle(bounds, -8), 12);
    Object.assign(context, { strokeStyle: "#5d3e29", lineWidth: 18 });
    context.stroke();
    for (const { position, radius } of pockets) {
      this.#disc("#2e1d13", position, radius + 3);
      this.#disc("#080b0a", position, radius);
    }
  }

  /**
   * @param {number} number
   * @param {Point} position
   * @param {number} size 1 on the table, falling to 0 in a pocket.
   */
  paintBall(number, position, size = 1) {
    const { context } = this;
    const { radius } = this.table.balls[number];
    context.save();
    context.translate(...position);
    context.rotate((-this.#turn * Math.PI) / 180);
    context.scale(radius * size, radius * size);
    this.#disc("#0004", [0.12, 0.2], 1);
    this.#disc(COLOURS[number], [0, 0], 1);
    const shine = context.createRadialGradient(-0.35, -0.4, 0.05, 0, 0, 1);
    shine.addColorStop(0, "#fff7");
    shine.addColorStop(0.55, "#fff0");
    shine.addColorStop(1, "#0004");
    this.#disc(shine, [0, 0], 1);
    if (number > 0) {
      this.#disc("#f7f4ea", [0, 0], 0.6);
      context.scale(1 / 12, 1 / 12);
      Object.assign(context, {
        fillStyle: "#15191c",
        font: "bold 10px Helvetica, Arial, sans-serif",
        textAlign: "center",
      });
      context.fillText(String(number), 0, 3.6);
    }
    context.restore();
  }

  /**
   * @param {Point} position Ball 0's.
   * @param {Cue} cue
   */
  paintAim(position, { angle, power, pull, slack }) {
    const { context } = this;
    const { radius } = this.table.balls[0];
    if (slack) this.#disc("#fff4", slack.position, slack.radius);
    context.save();
    context.translate(...position);
    context.rotate(angle);
    Object.assign(context, { strokeStyle: "#fffc", lineWidth: 2, lineCap: "round", lineJoin: "round" });
    const tip = radius + 44 + 190 * power;
    context.stroke(new Path2D(`M${tip - 8} -6l8 6l-8 6`));
    if (pull) {
      const hand = -Math.hypot(...pull);
      context.stroke(new Path2D(`M0 ${-radius}L${hand} 0L0 ${radius}`));
      this.#disc("#fff", [hand, 0], 5);
    }
    context.setLineDash([1, 7]);
    context.stroke(new Path2D(`M${radius + 8} 0H${tip}`));
    context.restore();
  }

  #fit() {
    const { clientWidth, clientHeight } = this.canvas;
    const [left, top, width, height] = this.#rectangle(this.table.bounds, FRAME);
    this.#turn = clientHeight > clientWidth ? -90 : 0;
    this.#toPixels = new DOMMatrix()
      .translate(clientWidth / 2, clientHeight / 2)
      .rotate(this.#turn)
      .scale(Math.max(clientWidth, clientHeight, 1) / width)
      .translate(-left - width / 2, -top - height / 2);
    const context = sharpContext(this.canvas);
    context.clearRect(0, 0, clientWidth, clientHeight);
    context.setTransform(context.getTransform().multiply(this.#toPixels));
    return context;
  }

  /** @type {(box: Box, margin: number) => [number, number, number, number]} */
  #rectangle({ min, max }, margin) {
    return [min[0] - margin, min[1] - margin, max[0] - min[0] + 2 * margin, max[1] - min[1] + 2 * margin];
  }

  /** @type {(fill: string, box: Box, margin: number, rounding: number) => void} */
  #slab(fill, box, margin, rounding) {
    this.context.beginPath();
    this.context.roundRect(...this.#rectangle(box, margin), rounding);
    this.context.fillStyle = fill;
    this.context.fill();
  }

  /** @type {(fill: string | CanvasGradient, centre: Point, radius: number) => void} */
  #disc(fill, centre, radius) {
    this.context.beginPath();
    this.context.arc(...centre, radius, 0, 2 * Math.PI);
    this.context.fillStyle = fill;
    this.context.fill();
  }
}
