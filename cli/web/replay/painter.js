/** @import { Finding, Point, Scene } from "./data" */
/** @import { Film, Sighting } from "./film.js" */
/** @import { Pen } from "./pen.js" */
/**
 * @typedef {object} Moment All that one frame shows.
 * @property {Scene} scene
 * @property {Film} film
 * @property {Film} [ghost]
 * @property {boolean} otherRun Whether the ghost is the same engine's.
 * @property {Finding} [finding]
 * @property {number} time
 * @property {boolean} trails
 * @property {boolean} arrows
 */
import { clamp, distance } from "../shared/numbers.js";

/** With more balls than this, trails and arrows are short, and start switched off. */
export const FEW_BALLS = 40;
const TRAIL_KEYS = 160;
const FRAMES_OUTLINED = 8;

/**
 * @param {Pen} pen
 * @param {Moment} moment
 */
export function paint(pen, moment) {
  const { scene, film, time } = moment;
  const all = scene.balls.map((_, ball) => ball);
  const guilty = moment.finding?.balls ?? [];
  const sightings = all.map((ball) => film.sighting(ball, time));
  paintTable(pen, moment);
  if (moment.trails) paintTrails(pen, moment, all);
  paintGuiltyPaths(pen, moment, guilty);
  paintSprings(pen, scene, sightings);
  paintBalls(pen, scene, sightings, guilty);
  paintGhost(pen, moment, all);
  if (moment.arrows) paintArrows(pen, moment, sightings);
  paintNames(pen, scene, sightings, guilty);
  nameWall(pen, moment);
  pen.ruler();
}

/** @type {(pen: Pen, moment: Moment) => void} */
function paintTable(pen, { scene, finding }) {
  if (scene.bounds) pen.use({ stroke: pen.colour("line"), dash: [2, 5] }).box(scene.bounds);
  pen.use({ fill: pen.colour("pocket"), stroke: pen.colour("line") });
  for (const { position, radius } of scene.pockets) pen.circle(position, radius);
  const walls = [
    ...scene.boxes.map((box) => () => pen.box(box)),
    ...scene.bars.map((bar) => () => pen.capsule(bar.from, bar.to, bar.radius)),
  ];
  pen.use({ fill: pen.colour("wall"), stroke: pen.colour("line") });
  for (const draw of walls) draw();
  if (typeof finding?.wall !== "number") return;
  pen.use({ fill: pen.hatching(), stroke: pen.colour("bad"), width: 1.5 });
  walls[finding.wall]();
}

/** @type {(pen: Pen, moment: Moment, balls: number[]) => void} */
function paintTrails(pen, { scene, film, time }, balls) {
  pen.use({ stroke: pen.colour("line"), alpha: 0.55 });
  for (const ball of balls) {
    const seconds = balls.length <= FEW_BALLS ? Infinity : (8 * scene.balls[ball].radius) / film.briskSpeed;
    for (const line of film.path(ball, Math.max(film.from, time - seconds), time, TRAIL_KEYS)) pen.line(line);
  }
}

/** @type {(pen: Pen, moment: Moment, guilty: number[]) => void} */
function paintGuiltyPaths(pen, { scene, film, finding, time, trails }, guilty) {
  if (!finding) return;
  const stroke = pen.colour("bad");
  for (const ball of guilty) {
    const { radius } = scene.balls[ball];
    /** @param {number} when */
    const outline = (when) => {
      const sighting = film.sighting(ball, when);
      if (sighting) pen.circle(sighting.position, radius);
    };
    if (time < finding.time) {
      pen.use({ stroke, width: 1.5, dash: [1.5, 4] });
      for (const line of film.path(ball, time, finding.time, TRAIL_KEYS)) pen.line(line);
      outline(finding.time);
    }
    if (!trails) continue;
    pen.use({ stroke, width: 1.5 });
    for (const line of film.path(ball, film.from, time, TRAIL_KEYS)) pen.line(line);
    for (let back = 1; film.framewise && back <= FRAMES_OUTLINED; back++) {
      pen.use({ stroke, alpha: 0.7 / Math.sqrt(back) });
      outline((film.frameAt(time) - back) * film.step);
    }
  }
}

/** @type {(pen: Pen, scene: Scene, sightings: (Sighting | undefined)[]) => void} */
function paintSprings(pen, scene, sightings) {
  pen.use({ stroke: pen.colour("line"), width: 5, dash: [1.5, 3] });
  for (const spring of scene.springs) {
    const [a, b] = spring.balls.map((ball) => sightings[ball]);
    if (a?.fate === "stays" && b?.fate === "stays") pen.line([a.position, b.position]);
  }
}

/** @type {(pen: Pen, scene: Scene, sightings: (Sighting | undefined)[], guilty: number[]) => void} */
function paintBalls(pen, scene, sightings, guilty) {
  // Outlines double the work, and a crowd of small balls reads better without.
  const crowd = sightings.length > FEW_BALLS && scene.balls[0].radius * pen.view.scale < 8;
  pen.use(
    crowd
      ? { fill: pen.colour("line") }
      : { fill: pen.colour("ball"), stroke: pen.colour("ink"), width: 1.3 },
  );
  sightings.forEach((sighting, ball) => {
    if (sighting?.fate === "stays") pen.circle(sighting.position, scene.balls[ball].radius);
  });
  for (const ball of guilty) {
    const sighting = sightings[ball];
    if (sighting?.fate !== "stays") continue;
    pen.use({ fill: pen.colour("bad"), stroke: pen.colour("floor"), width: 1.4, alpha: 0.85 });
    pen.circle(sighting.position, scene.balls[ball].radius);
    pen.use({ stroke: pen.colour("bad"), width: 1.6 }).circle(sighting.position, scene.balls[ball].radius, 4);
  }
}

/** @type {(pen: Pen, moment: Moment, balls: number[]) => void} */
function paintGhost(pen, { scene, film, ghost, otherRun, time, trails }, balls) {
  if (!ghost || time < ghost.from) return;
  // A ghost that came to rest stays; of one that was cut short, nothing more is known.
  if (time > ghost.to && ghost.cutShort) return;
  pen.use({ stroke: pen.colour("ghost"), width: 1.5, dash: [5, 4] });
  for (const ball of balls) {
    const sighting = ghost.sighting(ball, time);
    const own = film.sighting(ball, time)?.position ?? [Infinity, Infinity];
    // Where the two agree, the ghost would only blur the ball's own lines.
    if (!sighting || (!otherRun && pen.view.scale * distance(sighting.position, own) < 2)) continue;
    if (sighting.fate === "stays") pen.circle(sighting.position, scene.balls[ball].radius);
    if (trails) for (const line of ghost.path(ball, ghost.from, time, TRAIL_KEYS)) pen.line(line);
  }
}

/** @type {(pen: Pen, moment: Moment, sightings: (Sighting | undefined)[]) => void} */
function paintArrows(pen, { scene, film }, sightings) {
  const few = sightings.length <= FEW_BALLS;
  pen.use({ stroke: pen.colour("ink"), width: few ? 1.6 : 1 });
  sightings.forEach((sighting, ball) => {
    if (sighting?.fate !== "stays") return;
    const pixels = (few ? 48 : 14) * Math.min(Math.hypot(...sighting.velocity) / film.briskSpeed, 3);
    if (pixels > 1) pen.arrow(sighting.position, scene.balls[ball].radius, sighting.velocity, pixels);
  });
}

/** @type {(pen: Pen, scene: Scene, sightings: (Sighting | undefined)[], guilty: number[]) => void} */
function paintNames(pen, scene, sightings, guilty) {
  sightings.forEach((sighting, ball) => {
    const radius = scene.balls[ball].radius * pen.view.scale;
    const marked = guilty.includes(ball);
    if (!sighting || (radius < 8 && !marked)) return;
    const [x, y] = pen.view.toPixel(sighting.position);
    if (sighting.fate === "stays" && radius >= 4 + 4 * String(ball).length) {
      pen.use({ fill: pen.colour(marked ? "floor" : "ink") }).text(String(ball), [x, y + 0.5]);
    } else if (marked && sighting.fate === "stays") {
      // Guilty balls are mostly a touching pair, whose tags would overlap on one side.
      const side = guilty.indexOf(ball) % 2 ? 1 : -1;
      tag(pen, `ball ${ball}`, [x, y + side * (radius + 15)]);
    } else if (marked) {
      tag(pen, `✕ ball ${ball} ${sighting.fate}`, [x, y]);
    }
  });
}

/** @type {(pen: Pen, moment: Moment) => void} */
function nameWall(pen, { scene, finding }) {
  if (typeof finding?.wall !== "number" || !finding.wall_name) return;
  const box = scene.boxes[finding.wall];
  const bar = scene.bars[finding.wall - scene.boxes.length];
  const [a, b] = (box ? [box.min, box.max] : [bar.from, bar.to]).map((point) => pen.view.toPixel(point));
  const [x, y] = [0, 1].map((axis) => {
    const [low, high] = [a[axis], b[axis]].map((end) => (box ? clamp(end, 0, pen.view.size[axis]) : end));
    return low + (high - low) * (Math.abs(high - low) > 120 ? 0.15 : 0.5);
  });
  if (x > 0 && y > 0 && x < pen.view.size[0] && y < pen.view.size[1]) tag(pen, finding.wall_name, [x, y]);
}

/** @type {(pen: Pen, words: string, pixel: Point) => void} */
function tag(pen, words, pixel) {
  pen.use({ fill: pen.colour("bad"), stroke: pen.colour("floor"), width: 4 }).text(words, pixel);
}
