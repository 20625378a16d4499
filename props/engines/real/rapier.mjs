// Rapier with its default solver, no friction, no spin and no sleeping: --engine 'exec:node rapier.mjs'
import RAPIER from "@dimforge/rapier2d-compat";

import { serve, xy } from "./serve.mjs";

const { CoefficientCombineRule, ColliderDesc, RigidBodyDesc, World } = RAPIER;

/** Rapier scales its own tolerances by this. */
const UNITS_A_METRE = 64;

/** @param {import("./serve.mjs").Scene} scene */
function wallsOf({ boxes, bars }) {
  return [
    ...boxes.map(({ min, max }) =>
      ColliderDesc.cuboid((max[0] - min[0]) / 2, (max[1] - min[1]) / 2).setTranslation(
        (min[0] + max[0]) / 2,
        (min[1] + max[1]) / 2,
      ),
    ),
    // A capsule stands upright until it is turned.
    ...bars.map(({ from, to, radius }) =>
      ColliderDesc.capsule(Math.hypot(to[0] - from[0], to[1] - from[1]) / 2, radius)
        .setTranslation((from[0] + to[0]) / 2, (from[1] + to[1]) / 2)
        .setRotation(Math.atan2(to[1] - from[1], to[0] - from[0]) - Math.PI / 2),
    ),
  ];
}

/**
 * Of two rules for mixing restitutions the later in its list wins, so the wall's is made to pick its own.
 * @param {import("./serve.mjs").Scene["physics"]} physics
 */
function wallRule({ wall_restitution, ball_restitution }) {
  return wall_restitution < ball_restitution ? CoefficientCombineRule.Min : CoefficientCombineRule.Max;
}

/**
 * @param {import("./serve.mjs").Scene} scene
 * @returns {import("./serve.mjs").World}
 */
function build(scene) {
  const { physics } = scene;
  const world = new World(xy(physics.gravity));
  world.lengthUnit = UNITS_A_METRE;
  for (const wall of wallsOf(scene)) {
    wall.setFriction(0).setRestitution(physics.wall_restitution).setRestitutionCombineRule(wallRule(physics));
    world.createCollider(wall);
  }

  /** @type {(ball: number, position: [number, number], velocity: [number, number]) => RAPIER.RigidBody} */
  const create = (ball, position, velocity) => {
    const { radius, mass, acceleration } = scene.balls[ball];
    const motion = RigidBodyDesc.dynamic().setTranslation(...position).setLinvel(...velocity);
    const body = world.createRigidBody(motion.setLinearDamping(physics.drag).lockRotations().setCanSleep(false));
    const shape = ColliderDesc.ball(radius).setMass(mass).setFriction(0).setRestitution(physics.ball_restitution);
    world.createCollider(shape, body);
    body.addForce(xy([mass * acceleration[0], mass * acceleration[1]]), true);
    return body;
  };
  const bodies = scene.balls.map((ball, i) => create(i, ball.position, ball.velocity));

  return {
    place(ball, position, velocity) {
      if (bodies[ball].isValid()) world.removeRigidBody(bodies[ball]);
      bodies[ball] = create(ball, position, velocity);
    },
    remove: (ball) => world.removeRigidBody(bodies[ball]),
    stop: (ball) => bodies[ball].setLinvel({ x: 0, y: 0 }, true),
    step(dt) {
      world.timestep = dt;
      world.step();
    },
    state(ball) {
      const position = bodies[ball].translation();
      const velocity = bodies[ball].linvel();
      return [position.x, position.y, velocity.x, velocity.y];
    },
    free: () => world.free(),
  };
}

await RAPIER.init();
await serve({ name: "rapier" }, build);
