// An engine for carom to test:  carom run --engine 'exec:node my-engine.js'
//
// Put your own physics in place of `load`, `set`, `step` and `state`, and list in `greeting` what it can do.
// Time is in seconds, velocities are per second, and balls don't spin. Whatever else you print is kept as
// the engine's log.

/**
 * @typedef {[number, number]} Vec
 * @typedef {{x: number, y: number, vx: number, vy: number, radius: number, mass: number, sunk: boolean}} Ball
 * @typedef {object} Scene
 * @property {{ball_restitution: number, wall_restitution: number, drag: number, stop_speed: number}} physics
 * @property {{position: Vec, velocity: Vec, radius: number, mass: number}[]} balls
 * @property {{min: Vec, max: Vec}[]} boxes
 * @property {{position: Vec, radius: number}[]} pockets
 */

const greeting = {
  carom: 1,
  name: "my-engine",
  // Also: bars, deceleration, gravity, acceleration, springs, any_dt, continuous.
  supports: ["radii", "masses", "pockets", "drag", "stop_speed"],
  // An engine with one fixed step adds, say, `step: 1 / 60, max_speed: 250`.
  // A game with one built-in table adds `table: SCENE` in place of `supports`.
};

/** @type {Scene} */
let scene;
/** @type {Ball[]} */
let balls = [];

/**
 * Starts afresh.
 * @param {Scene} loaded
 */
function load(loaded) {
  scene = loaded;
  balls = scene.balls.map(({ position: [x, y], velocity: [vx, vy], radius, mass }) => {
    return { x, y, vx, vy, radius, mass, sunk: false };
  });
}

/**
 * Plays a shot, and puts the ball back if it was sunk.
 * @param {{ball: number, position: Vec, velocity: Vec}} shot
 */
function set({ ball, position: [x, y], velocity: [vx, vy] }) {
  Object.assign(balls[ball], { x, y, vx, vy, sunk: false });
}

/** Every ball as [x, y, vx, vy], or null once sunk. */
function state() {
  return balls.map((ball) => (ball.sunk ? null : [ball.x, ball.y, ball.vx, ball.vy]));
}

/**
 * Runs one frame.
 * @param {number} dt
 */
function step(dt) {
  for (const ball of balls) if (!ball.sunk) roll(ball, dt);
  const live = balls.filter((ball) => !ball.sunk);
  // Parting two balls can push one into a third, so look again.
  for (let pass = 0, touched = true; pass < 8 && touched; pass++) {
    touched = false;
    for (let i = 0; i < live.length; i++) {
      for (let j = i + 1; j < live.length; j++) touched = hitBall(live[i], live[j]) || touched;
    }
    for (const ball of live) touched = hitWall(ball) || touched;
  }
}

/**
 * @param {Ball} ball
 * @param {number} dt
 */
function roll(ball, dt) {
  ball.x += ball.vx * dt;
  ball.y += ball.vy * dt;
  const kept = Math.exp(-scene.physics.drag * dt);
  ball.vx *= kept;
  ball.vy *= kept;
  if (ball.vx ** 2 + ball.vy ** 2 < scene.physics.stop_speed ** 2) ball.vx = ball.vy = 0;
  for (const { position, radius } of scene.pockets) {
    if ((ball.x - position[0]) ** 2 + (ball.y - position[1]) ** 2 < radius ** 2) ball.sunk = true;
  }
}

/**
 * @param {Ball} a
 * @param {Ball} b
 */
function hitBall(a, b) {
  const distance = Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
  const depth = a.radius + b.radius - distance;
  if (depth <= 0 || distance === 0) return false;
  const nx = (a.x - b.x) / distance;
  const ny = (a.y - b.y) / distance;
  const closing = Math.max(0, (b.vx - a.vx) * nx + (b.vy - a.vy) * ny);
  const kick = (1 + scene.physics.ball_restitution) * closing;
  const share = b.mass / (a.mass + b.mass);
  push(a, nx, ny, share * depth, share * kick);
  push(b, -nx, -ny, (1 - share) * depth, (1 - share) * kick);
  return true;
}

/**
 * Only the nearest box counts, or a ball would catch on the seam between two.
 * @param {Ball} ball
 */
function hitWall(ball) {
  let nearest = { dx: 0, dy: 0, distance: ball.radius };
  for (const { min, max } of scene.boxes) {
    const dx = ball.x - Math.max(min[0], Math.min(ball.x, max[0]));
    const dy = ball.y - Math.max(min[1], Math.min(ball.y, max[1]));
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance < nearest.distance) nearest = { dx, dy, distance };
  }
  if (nearest.distance === ball.radius || nearest.distance === 0) return false;
  const nx = nearest.dx / nearest.distance;
  const ny = nearest.dy / nearest.distance;
  const closing = Math.max(0, -(ball.vx * nx + ball.vy * ny));
  push(ball, nx, ny, ball.radius - nearest.distance, (1 + scene.physics.wall_restitution) * closing);
  return true;
}

/** @type {(ball: Ball, nx: number, ny: number, distance: number, speed: number) => void} */
function push(ball, nx, ny, distance, speed) {
  ball.x += nx * distance;
  ball.y += ny * distance;
  ball.vx += nx * speed;
  ball.vy += ny * speed;
}

// The protocol. Nothing below needs to change.

/** Makes Math.random start over, so that a scene plays the same way every time. */
function seedRandom() {
  let seed = 1;
  Math.random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** @param {object} message */
function send(message) {
  process.stdout.write(JSON.stringify(message) + "\n");
}

/** @param {string} line */
function receive(line) {
  const message = JSON.parse(line);
  if (message.load) {
    seedRandom();
    load(message.load);
  } else if (message.set) {
    set(message.set);
  } else if (message.advance) {
    const frames = [];
    while (frames.length < message.advance.frames) {
      step(message.advance.dt);
      frames.push(state());
    }
    send({ frames });
  }
}

// This form of import works in a module and in a plain script alike.
import("node:readline").then(({ createInterface }) => {
  send(greeting);
  createInterface({ input: process.stdin }).on("line", receive);
});
