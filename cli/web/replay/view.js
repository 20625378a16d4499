/** @import { Box, Point } from "./data" */
import { clamp, distance } from "../shared/numbers.js";

const PADDING = 24;

/** Which part of the scene a canvas shows. Dragging pans it; the wheel and a pinch zoom it. */
export class View {
  /** @type {Point} */
  centre = [0, 0];
  /** Scene units that must fit across and down. @type {Point} */
  span = [1, 1];
  /** Pixels for each scene unit. */
  scale = 1;
  /** The canvas, in pixels. @type {Point} */
  size = [1, 1];
  /** @type {Map<number, Point>} */
  #pointers = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Box} whole
   * @param {boolean} yUp
   * @param {() => void} changed
   */
  constructor(canvas, whole, yUp, changed) {
    this.canvas = canvas;
    this.whole = whole;
    this.down = yUp ? -1 : 1;
    this.changed = changed;
    this.show(whole);
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    });
    canvas.addEventListener("lostpointercapture", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() => this.#refit()).observe(canvas);
  }

  /** @param {Box} box */
  show({ min, max }) {
    this.centre = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
    this.span = [max[0] - min[0], max[1] - min[1]];
    this.#refit();
  }

  /**
   * @param {number} factor
   * @param {Point} pixel Stays where it is.
   */
  zoom(factor, pixel = [this.size[0] / 2, this.size[1] / 2]) {
    const share = this.span[0] / (this.whole.max[0] - this.whole.min[0]);
    const shrink = clamp(share / factor, Math.min(share, 1e-6), Math.max(share, 1e4)) / share;
    const [x, y] = this.toScene(pixel);
    this.centre = [x + shrink * (this.centre[0] - x), y + shrink * (this.centre[1] - y)];
    this.span = [shrink * this.span[0], shrink * this.span[1]];
    this.#refit();
  }

  /** @param {Point} way Pixels. */
  pan([x, y]) {
    this.centre = this.toScene([this.size[0] / 2 + x, this.size[1] / 2 + y]);
    this.changed();
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toPixel(point) {
    return [
      this.size[0] / 2 + this.scale * (point[0] - this.centre[0]),
      this.size[1] / 2 + this.scale * (point[1] - this.centre[1]) * this.down,
    ];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  toScene([x, y]) {
    return [
      this.centre[0] + (x - this.size[0] / 2) / this.scale,
      this.centre[1] + ((y - this.size[1] / 2) / this.scale) * this.down,
    ];
  }

  #refit() {
    this.size = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.scale = Math.min(
      ...this.size.map((side, axis) => Math.max(side - 2 * PADDING, 1) / this.span[axis]),
    );
    this.changed();
  }

  /** @param {PointerEvent} event */
  #drag({ pointerId, offsetX: x, offsetY: y }) {
    const before = this.#pointers.get(pointerId);
    if (!before) return;
    const other = [...this.#pointers.values()].find((pointer) => pointer !== before);
    this.#pointers.set(pointerId, [x, y]);
    if (other) {
      this.zoom(distance([x, y], other) / Math.max(distance(before, other), 1), other);
    } else {
      this.pan([before[0] - x, before[1] - y]);
    }
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    // Otherwise a long report couldn't be scrolled past an open replay.
    if (!this.canvas.closest(".player")?.contains(document.activeElement) && !event.ctrlKey) return;
    event.preventDefault();
    this.zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 400), [event.offsetX, event.offsetY]);
  }
}
