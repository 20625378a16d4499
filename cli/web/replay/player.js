/** @import { Finding, Replay } from "./data" */
import { animation, element, find, fragment } from "../shared/dom.js";
import { clamp, distance, figure } from "../shared/numbers.js";
import { Chart } from "./chart.js";
import { Film, unpack } from "./film.js";
import { FEW_BALLS, paint } from "./painter.js";
import { Pen } from "./pen.js";
import markup from "./player.html";
import { Readout } from "./readout.js";
import { View } from "./view.js";

const SLOWDOWNS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16, 32, 64, 128, 256, 1024];
const MOST_IMPACTS_MARKED = 200;
const PAN_PIXELS = 60;
/** @type {Record<string, string>} */
const KEYS = {
  " ": "toggle",
  ArrowLeft: "lastFrame",
  ArrowRight: "nextFrame",
  "Shift ArrowLeft": "lastImpact",
  "Shift ArrowRight": "nextImpact",
  "+": "zoomIn",
  "=": "zoomIn",
  "-": "zoomOut",
  0: "fit",
  f: "closeUp",
  w: "panUp",
  a: "panLeft",
  s: "panDown",
  d: "panRight",
  b: "nextBall",
  "Shift B": "lastBall",
};

/** One replay, with its controls and gauges. */
export class Player {
  root = find(fragment(markup), ".player", HTMLElement);
  canvas = find(this.root, "canvas", HTMLCanvasElement);
  #slider = find(this.root, "[type=range]", HTMLInputElement);
  #speed = find(this.root, "select", HTMLSelectElement);
  #redraw = animation((seconds) => this.#tick(seconds));
  #playing = false;
  #time = 0;
  /** @type {Finding | undefined} */
  #finding;

  /** @type {Record<string, () => void>} */
  #actions = {
    toggle: () => this.#toggle(),
    lastFrame: () => this.seek(this.film.frameFrom(this.#shownTime(), -1)),
    nextFrame: () => this.seek(this.film.frameFrom(this.#shownTime(), 1)),
    lastImpact: () => this.seek(this.film.impactFrom(this.#shownTime(), -1) ?? this.film.from),
    nextImpact: () => this.seek(this.film.impactFrom(this.#shownTime(), 1) ?? this.film.to),
    zoomIn: () => this.view.zoom(1.6),
    zoomOut: () => this.view.zoom(1 / 1.6),
    fit: () => this.view.show(this.replay.view),
    closeUp: () => this.view.show(this.#finding?.box ?? this.replay.view),
    panUp: () => this.view.pan([0, -PAN_PIXELS]),
    panLeft: () => this.view.pan([-PAN_PIXELS, 0]),
    panDown: () => this.view.pan([0, PAN_PIXELS]),
    panRight: () => this.view.pan([PAN_PIXELS, 0]),
    nextBall: () => this.readout.pickNext(1),
    lastBall: () => this.readout.pickNext(-1),
  };

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.film = new Film(replay.film);
    this.ghost = replay.ghost ? new Film(replay.ghost) : undefined;
    this.view = new View(this.canvas, replay.view, replay.y_up, this.#redraw);
    this.readout = new Readout(find(this.root, "tbody", HTMLElement), this.film);
    this.charts = this.#makeCharts();
    find(this.root, ".gauges", HTMLElement).prepend(...this.charts.map((chart) => chart.root));
    this.#fillControls();
    this.#listen();
    this.open(replay.findings.find(({ filmed }) => filmed));
    if (replay.at !== null) this.seek(replay.at);
  }

  /**
   * Goes to just before a finding, at a speed at which it can be followed.
   * @param {Finding | undefined} finding
   */
  open(finding) {
    const { view } = this.replay;
    this.#finding = finding;
    this.readout.mark(finding?.balls ?? []);
    const seconds = finding?.lead ?? this.film.to - this.film.from;
    this.#speed.value = String(Math.max(SLOWDOWNS.findLast((slowdown) => slowdown * seconds <= 1.5) ?? 1, 1));
    find(this.root, "[data-act=closeUp]", HTMLElement).hidden = !finding?.box;
    const box = finding?.box;
    const tiny = box && 5 * distance(box.min, box.max) < distance(view.min, view.max);
    const outside =
      box && [0, 1].some((axis) => box.min[axis] > view.max[axis] || box.max[axis] < view.min[axis]);
    this.view.show(box && (tiny || outside) ? box : view);
    this.seek(finding ? finding.time - finding.lead : this.film.from);
  }

  /** @param {number} time */
  seek(time) {
    this.#playing = false;
    this.#time = clamp(time, this.film.from, this.film.to);
    this.#redraw();
  }

  #toggle() {
    if (this.#time >= this.film.to) this.#time = this.film.from;
    this.#playing = !this.#playing;
    this.#redraw();
  }

  /** An engine that shows frames has no state between them, so a still or slow picture must not invent one. */
  #shownTime() {
    const { film } = this;
    const fleeting = this.#playing && film.step * Number(this.#speed.value) < 1 / 25;
    if (!film.framewise || fleeting || this.#time === film.to) return this.#time;
    return Math.max(film.frameAt(this.#time) * film.step, film.from);
  }

  /** @param {number} seconds */
  #tick(seconds) {
    if (this.#playing) this.#time = Math.min(this.#time + seconds / Number(this.#speed.value), this.film.to);
    this.#playing &&= this.#time < this.film.to;
    const time = this.#shownTime();
    paint(new Pen(this.view), {
      scene: this.replay.scene,
      film: this.film,
      ghost: this.#layer("ghost").checked ? this.ghost : undefined,
      otherRun: this.replay.other_run,
      finding: this.#finding,
      time,
      trails: this.#layer("trails").checked,
      arrows: this.#layer("arrows").checked,
    });
    this.#showTime(time);
    return this.#playing;
  }

  /** @param {number} time */
  #showTime(time) {
    const decimals = clamp(2 - Math.floor(Math.log10(this.film.step)), 3, 12) - (this.film.framewise ? 1 : 0);
    const clock = `${time.toFixed(decimals)} s · frame ${this.film.frameAt(time)}`;
    find(this.root, ".clock", HTMLElement).textContent = clock;
    find(this.root, "[data-act=toggle]", HTMLElement).textContent = this.#playing ? "Pause" : "Play";
    Object.assign(this.#slider, { valueAsNumber: this.#time, ariaValueText: clock });
    for (const gauge of [...this.charts, this.readout]) gauge.show(time);
  }

  /** @param {string} name */
  #layer(name) {
    return find(this.root, `[name=${name}]`, HTMLInputElement);
  }

  #failures() {
    return this.replay.findings.filter(({ filmed }) => filmed).map(({ time }) => time);
  }

  #makeCharts() {
    const { totals } = this.replay;
    /** @type {(title: string, series: [string, Float64Array][]) => Chart} */
    const chart = (title, series) =>
      new Chart(title, unpack(totals.times), series, this.#failures(), (time) => this.seek(time));
    return [
      chart("Energy", [["", unpack(totals.energy)]]),
      chart("Momentum", [
        ["x", unpack(totals.momentum_x)],
        ["y", unpack(totals.momentum_y)],
      ]),
    ];
  }

  #fillControls() {
    const { from, to, impacts, cutShort } = this.film;
    Object.assign(this.#slider, { min: from, max: to });
    this.#speed.append(...SLOWDOWNS.map((by) => new Option(by <= 1 ? `${1 / by}×` : `1/${by}×`, String(by))));
    for (const name of ["trails", "arrows"]) this.#layer(name).checked = this.film.tracks.length <= FEW_BALLS;
    find(this.root, ".ghost", HTMLElement).hidden = !this.ghost;
    if (this.replay.other_run) find(this.root, ".ghost span", HTMLElement).textContent = "The other run";
    /** @type {(className: string, time: number, sign: string) => HTMLElement} */
    const mark = (className, time, sign) => {
      const span = element("span", { className }, sign);
      span.style.left = `${to > from ? (100 * (time - from)) / (to - from) : 0}%`;
      return span;
    };
    find(this.root, ".marks", HTMLElement).append(
      ...(impacts.length <= MOST_IMPACTS_MARKED ? [...impacts] : []).map((time) => mark("impact", time, "")),
      ...this.#failures().map((time) => mark("failure", time, "▼")),
    );
    Object.assign(find(this.root, ".window", HTMLElement), {
      hidden: from === 0 && !cutShort,
      textContent:
        `To stay small, this page holds ${figure(from)} to ${figure(to)} s of the scene's ` +
        `${figure(this.replay.film.scene_end)} s. For another part, run carom show with --at SECONDS.`,
    });
  }

  #listen() {
    for (const [name, act] of Object.entries(this.#actions)) {
      this.root.querySelector(`[data-act=${name}]`)?.addEventListener("click", act);
    }
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    this.root.addEventListener("change", this.#redraw);
    this.root.addEventListener("keydown", (event) => this.#press(event));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", this.#redraw);
    this.canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      this.readout.pick(
        this.view.toScene([offsetX, offsetY]),
        this.#shownTime(),
        this.replay.scene,
        6 / this.view.scale,
      );
      this.#redraw();
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const name = (event.shiftKey && KEYS[`Shift ${event.key}`]) || KEYS[event.key] || KEYS[event.key.toLowerCase()];
    // Space belongs to a focused button or tick box.
    const taken = event.key === " " && event.target instanceof Element && event.target.matches("button, [type=checkbox]");
    if (!name || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.#actions[name]();
    this.#redraw();
  }
}
