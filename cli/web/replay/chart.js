import { element, find, fragment } from "../shared/dom.js";
import { figure } from "../shared/numbers.js";
import markup from "./chart.html";
import { placeOf } from "./film.js";

const [WIDTH, HEIGHT] = [1000, 100];

/** One or two quantities over time, with a cursor. */
export class Chart {
  root = find(fragment(markup), "figure", HTMLElement);

  /**
   * @param {string} title
   * @param {Float64Array} times
   * @param {[name: string, values: Float64Array][]} series
   * @param {number[]} failures Their times.
   * @param {(time: number) => void} seek
   */
  constructor(title, times, series, failures, seek) {
    this.times = times;
    this.series = series;
    this.span = times[times.length - 1] - times[0];
    this.readouts = series.map(([name], i) => element("span", { className: name ? `key${i}` : "" }));
    find(this.root, "b", HTMLElement).textContent = title;
    find(this.root, "figcaption", HTMLElement).append(...this.readouts);
    this.#plot();
    this.#trace(".failures", failures.map((time) => this.#upright(time)).join(""));
    const svg = find(this.root, "svg", SVGSVGElement);
    svg.ariaLabel = `${title} over time`;
    /** @param {PointerEvent} event */
    const scrub = (event) => {
      const { left, width } = svg.getBoundingClientRect();
      if (event.buttons === 1) seek(times[0] + (this.span * (event.clientX - left)) / width);
    };
    svg.addEventListener("pointerdown", scrub);
    svg.addEventListener("pointermove", scrub);
  }

  /** @param {number} time */
  show(time) {
    this.#trace(".cursor", this.#upright(time));
    const place = Math.max(placeOf(this.times, time), 0);
    const next = Math.min(place + 1, this.times.length - 1);
    const share = next === place ? 0 : (time - this.times[place]) / (this.times[next] - this.times[place]);
    this.series.forEach(([name, values], i) => {
      this.readouts[i].textContent =
        `${name} ${figure(values[place] + share * (values[next] - values[place]))}`;
    });
  }

  #plot() {
    const all = this.series.flatMap(([, values]) => [...values]);
    const [low, high] = [Math.min(0, ...all), Math.max(0, ...all)];
    /** @param {number} value */
    const y = (value) => (HEIGHT * (high === low ? 1 : (high - value) / (high - low))).toFixed(1);
    find(this.root, ".high", HTMLElement).textContent = high === low ? "" : figure(high);
    find(this.root, ".low", HTMLElement).textContent = figure(low);
    this.#trace(".zero", `M0 ${y(0)}H${WIDTH}`);
    this.series.forEach(([, values], i) => {
      const points = [...values].map((value, place) => `${this.#x(this.times[place])} ${y(value)}`);
      this.#trace(i ? ".second" : ".series", `M${points.join("L")}`);
    });
  }

  /** @param {number} time */
  #x(time) {
    return (this.span > 0 ? (WIDTH * (time - this.times[0])) / this.span : 0).toFixed(1);
  }

  /** @param {number} time */
  #upright(time) {
    return `M${this.#x(time)} 0V${HEIGHT}`;
  }

  /**
   * @param {string} selector
   * @param {string} outline
   */
  #trace(selector, outline) {
    find(this.root, selector, SVGPathElement).setAttribute("d", outline);
  }
}
