// matter-js with its default solver, no friction and no spin: --engine 'exec:node matter.mjs'
import Matter from "matter-js";

import { serve, xy } from "./serve.mjs";

const { Bodies, Body, Composite, Engine, Pair, Vertices } = Matter;

/** Its velocities and air friction are for each sixtieth of a second, and its time is in milliseconds. */
const RATE = 60;
const PER_SQUARE_MS = 1e-6;
const smooth = { friction: 0, frictionStatic: 0 };

// A pair would take the larger restitution of its bodies, anew in each step.
let restitution = { ball: 1, wall: 1 };
const updatePair = Pair.update;
/** @type {typeof Pair.update} */
Pair.update = (pair, collision, timestamp) => {
  updatePair(pair, collision, timestamp);
  pair.restitution = pair.bodyA.isStatic || pair.bodyB.isStatic ? restitution.wall : restitution.ball;
};

/** matter-js has only polygons, and needs them to have an area. */
const THINNEST = 0.01;

/** @param {import("./serve.mjs").Scene["boxes"][0]} box */
function boxOutline({ min, max }) {
  const [x, y] = max.map((end, axis) => Math.max(end, min[axis] + THINNEST));
  return [xy(min), { x, y: min[1] }, { x, y }, { x: min[0], y }];
}

/** @param {import("./serve.mjs").Bar} bar */
function barOutline({ from, to, radius }) {
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const reach = Math.max(radius, THINNEST);
  const sides = 12;
  return [to, from].flatMap(([x, y], end) =>
    Array.from({ length: from[0] === to[0] && from[1] === to[1] ? sides : sides + 1 }, (_, corner) => {
      const angle = heading + Math.PI * (end - 0.5 + corner / sides);
      return { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) };
    }),
  );
}

/** @param {import("./serve.mjs").Scene} scene */
function wallsOf({ boxes, bars }) {
  return [...boxes.map(boxOutline), ...bars.map(barOutline)].map((vertices) => {
    const wall = Body.create({ vertices, position: Vertices.centre(vertices), isStatic: true });
    // Making a body static resets its friction.
    return Object.assign(wall, smooth);
  });
}

/**
 * @param {import("./serve.mjs").Scene} scene
 * @returns {import("./serve.mjs").World}
 */
function build(scene) {
  const { physics } = scene;
  restitution = { ball: physics.ball_restitution, wall: physics.wall_restitution };
  const engine = Engine.create({ gravity: { ...xy(physics.gravity), scale: PER_SQUARE_MS } });
  Composite.add(engine.world, wallsOf(scene));

  /** @type {(ball: number, position: [number, number], velocity: [number, number]) => Matter.Body} */
  const create = (ball, [x, y], [vx, vy]) => {
    const body = Bodies.circle(x, y, scene.balls[ball].radius, { ...smooth, frictionAir: physics.drag / RATE });
    Body.setMass(body, scene.balls[ball].mass);
    Body.setInertia(body, Infinity);
    Body.setVelocity(body, { x: vx / RATE, y: vy / RATE });
    Composite.add(engine.world, body);
    return body;
  };
  const bodies = scene.balls.map((ball, i) => create(i, ball.position, ball.velocity));

  return {
    place(ball, position, velocity) {
      Composite.remove(engine.world, bodies[ball]);
      bodies[ball] = create(ball, position, velocity);
    },
    remove: (ball) => Composite.remove(engine.world, bodies[ball]),
    stop: (ball) => Body.setVelocity(bodies[ball], { x: 0, y: 0 }),
    step(dt) {
      scene.balls.forEach(({ mass, acceleration: [x, y] }, i) => {
        bodies[i].force = { x: mass * x * PER_SQUARE_MS, y: mass * y * PER_SQUARE_MS };
      });
      Engine.update(engine, 1000 * dt);
    },
    state(ball) {
      const { position } = bodies[ball];
      const velocity = Body.getVelocity(bodies[ball]);
      return [position.x, position.y, velocity.x * RATE, velocity.y * RATE];
    },
  };
}

// Its resolver treats a contact as resting below 2 units a sixtieth of a second.
await serve({ name: "matter-js", tolerance: { bounce_threshold: 2 * RATE } }, build);
