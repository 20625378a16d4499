/** @import { Box, Point } from "../replay/data" */
/** @typedef {{ position: Point, radius: number }} Disc */
/**
 * @typedef {object} Round A scene file.
 * @property {Record<string, number>} physics
 * @property {Box} bounds
 * @property {Disc[]} balls
 * @property {Box[]} boxes
 * @property {Disc[]} pockets
 * @property {Point} home
 * @property {{ velocity: Point }[]} shots
 * @property {number} duration
 */
/**
 * @typedef {object} State
 * @property {number} seed
 * @property {string} phase "aim", "rolling" or "over".
 * @property {number} score
 * @property {{ position: Point, sunk: boolean, fell: boolean }[]} balls A ball 0 that fell is not sunk once it is back.
 */
import bytes from "carom.wasm";

const PHASES = ["aim", "rolling", "over"];

/** Takes the numbers of one of module.cpp's answers, in order. */
class Reader {
  #next = 0;

  /** @param {Float64Array} numbers */
  constructor(numbers) {
    this.numbers = numbers;
  }

  number() {
    return this.numbers[this.#next++];
  }

  /** @returns {Point} */
  point() {
    return [this.number(), this.number()];
  }

  box() {
    return { min: this.point(), max: this.point() };
  }

  disc() {
    return { position: this.point(), radius: this.number() };
  }

  /**
   * @template T
   * @param {() => T} row
   * @returns {T[]}
   */
  list(row) {
    return Array.from({ length: this.number() }, row);
  }
}

const WASI_NOT_SUPPORTED = 52;

/** The C++ game: all rules and all physics. */
export class Core {
  static async start() {
    // Newer C++ libraries import calls to print with before they abort. A page has nowhere to print.
    const imports = { wasi_snapshot_preview1: new Proxy({}, { get: () => () => WASI_NOT_SUPPORTED }) };
    return new Core((await WebAssembly.instantiate(bytes, imports)).instance.exports);
  }

  /** @param {Record<string, any>} module The exports of module.cpp. */
  constructor(module) {
    this.module = module;
    module._initialize();
    /** @type {number} */
    this.hardestShot = module.carom_hardest_shot();
  }

  /** @param {number} seed */
  deal(seed) {
    this.module.carom_deal(seed);
  }

  /** @param {string} solver "exact" or "step". */
  use(solver) {
    this.module.carom_use_step_solver(solver === "step");
  }

  /**
   * @param {Point} velocity
   * @returns {boolean} Whether it was time to shoot.
   */
  shoot([x, y]) {
    // JSON has no negative zero, and a saved round must hold the very shot that was played.
    return Boolean(this.module.carom_shoot(x + 0, y + 0));
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.module.carom_advance(seconds);
  }

  /** @returns {State} */
  state() {
    const read = this.#reader(this.module.carom_state());
    return {
      seed: read.number(),
      phase: PHASES[read.number()],
      score: read.number(),
      balls: read.list(() => ({ position: read.point(), sunk: read.number() > 0, fell: read.number() > 0 })),
    };
  }

  /** @returns {Round} */
  round() {
    const read = this.#reader(this.module.carom_scene());
    const names = ["ball_restitution", "wall_restitution", "drag", "stop_speed"];
    return {
      physics: Object.fromEntries(names.map((name) => [name, read.number()])),
      bounds: read.box(),
      balls: read.list(() => read.disc()),
      boxes: read.list(() => read.box()),
      pockets: read.list(() => read.disc()),
      home: read.point(),
      shots: read.list(() => ({ velocity: read.point() })),
      duration: read.number(),
    };
  }

  /** @returns {Point} */
  botShot() {
    return this.#reader(this.module.carom_bot_shot()).point();
  }

  /** @returns {string} As `carom replay` prints it. */
  digest() {
    return BigInt.asUintN(64, this.module.carom_digest()).toString(16).padStart(16, "0");
  }

  /** @param {number} address */
  #reader(address) {
    return new Reader(new Float64Array(this.module.memory.buffer, address));
  }
}
