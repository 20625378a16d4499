/** @import { Column, Fate, FilmData, Point } from "./data" */
/** @typedef {{ first: number, last: number, fate: Fate }} Stretch A range of keys. */
/** @typedef {{ position: Point, velocity: Point, fate: Fate }} Sighting Any fate but "stays" means it is gone. */

/**
 * @param {Column} column
 * @returns {Float64Array}
 */
export function unpack({ unit, steps }) {
  const values = new Float64Array(steps.length);
  for (let i = 0, sum = 0; i < steps.length; i++) values[i] = unit * (sum += steps[i]);
  return values;
}

/**
 * @param {Float64Array} times In order from `first` to `last`.
 * @param {number} time
 * @returns {number} The last place whose time is at most `time`, or `first - 1`.
 */
export function placeOf(times, time, first = 0, last = times.length - 1) {
  let low = first - 1;
  while (low < last) {
    const middle = (low + last + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else last = middle - 1;
  }
  return low;
}

/** A recorded motion. Between two keys a ball is drawn on the straight line that joins them. */
export class Film {
  /** @param {FilmData} data */
  constructor(data) {
    this.from = data.from;
    this.to = data.to;
    this.cutShort = data.to < data.scene_end;
    this.step = data.step;
    this.framewise = data.framewise;
    this.digits = data.digits;
    this.briskSpeed = data.brisk_speed;
    this.impacts = unpack(data.impacts);
    this.times = unpack(data.keys[0]);
    this.xs = unpack(data.keys[1]);
    this.ys = unpack(data.keys[2]);
    this.vxs = unpack(data.keys[3]);
    this.vys = unpack(data.keys[4]);
    let next = 0;
    /** @type {Stretch[][]} */
    this.tracks = data.tracks.map((track) =>
      track.map(([keys, fate]) => ({ first: next, last: (next += keys) - 1, fate })),
    );
  }

  /**
   * @param {number} ball
   * @param {number} time
   * @returns {Sighting | undefined} The ball just after `time`, or where it was last seen.
   */
  sighting(ball, time) {
    const stretch = this.tracks[ball].findLast(({ first }) => this.times[first] <= time);
    if (!stretch) return undefined;
    const key = placeOf(this.times, time, stretch.first, stretch.last);
    const next = Math.min(key + 1, stretch.last);
    const share = next === key ? 0 : (time - this.times[key]) / (this.times[next] - this.times[key]);
    /** @param {Float64Array} values */
    const between = (values) => values[key] + share * (values[next] - values[key]);
    return {
      position: [between(this.xs), between(this.ys)],
      velocity: [between(this.vxs), between(this.vys)],
      fate: time > this.times[stretch.last] ? stretch.fate : "stays",
    };
  }

  /**
   * @param {number} ball
   * @param {number} from
   * @param {number} to
   * @param {number} mostKeys Of each line, only so many are kept, at its end.
   * @returns {Point[][]} The ball's path between two times, as unbroken lines.
   */
  path(ball, from, to, mostKeys) {
    const lines = [];
    for (const { first, last } of this.tracks[ball]) {
      if (this.times[first] > to || this.times[last] < from) continue;
      const end = placeOf(this.times, to, first, last);
      const start = Math.max(placeOf(this.times, from, first, last), end - mostKeys, first);
      /** @type {Point[]} */
      const line = [];
      for (let key = start; key <= end; key++) line.push([this.xs[key], this.ys[key]]);
      if (this.times[start] < from) line[0] = this.sighting(ball, from)?.position ?? line[0];
      if (end < last) line.push(this.sighting(ball, to)?.position ?? line[0]);
      lines.push(line);
    }
    return lines;
  }

  /**
   * @param {number} time
   * @returns {number} The number of the last frame at or before `time`.
   */
  frameAt(time) {
    return Math.floor(time / this.step + 1e-6);
  }

  /**
   * @param {number} time
   * @param {1 | -1} way
   * @returns {number} The time of the next frame that way.
   */
  frameFrom(time, way) {
    return this.step * (way > 0 ? this.frameAt(time) + 1 : -this.frameAt(-time) - 1);
  }

  /**
   * @param {number} time
   * @param {1 | -1} way
   * @returns {number | undefined} The time of the next impact that way.
   */
  impactFrom(time, way) {
    let place = placeOf(this.impacts, time);
    if (way > 0) return this.impacts[place + 1];
    while (this.impacts[place] === time) place--;
    return this.impacts[place];
  }
}
