// The protocol, and what a game adds to a rigid-body library: pockets, and stopping slow balls.
import { createInterface } from "node:readline";

/**
 * @typedef {[number, number]} Vec
 * @typedef {{position: Vec, velocity: Vec, acceleration: Vec, radius: number, mass: number}} Ball
 * @typedef {{from: Vec, to: Vec, radius: number}} Bar
 *
 * @typedef {object} Scene
 * @property {{ball_restitution: number, wall_restitution: number, drag: number, stop_speed: number,
 *             gravity: Vec}} physics
 * @property {Ball[]} balls
 * @property {{min: Vec, max: Vec}[]} boxes
 * @property {Bar[]} bars
 * @property {{position: Vec, radius: number}[]} pockets
 *
 * @typedef {object} World One scene in a library.
 * @property {(ball: number, position: Vec, velocity: Vec) => void} place Also puts a removed ball back.
 * @property {(ball: number) => void} remove
 * @property {(ball: number) => void} stop
 * @property {(dt: number) => void} step
 * @property {(ball: number) => number[]} state As x, y, vx, vy.
 * @property {() => void} [free]
 */

const supports = ["bars", "pockets", "radii", "masses", "drag", "stop_speed", "gravity", "acceleration"];

/** @param {Vec} vector */
export const xy = ([x, y]) => ({ x, y });

class Game {
  /**
   * @param {Scene} scene
   * @param {World} world
   */
  constructor(scene, world) {
    this.scene = scene;
    this.world = world;
    this.sunk = scene.balls.map(() => false);
    this.stopSpeeds = scene.balls.map((ball) =>
      [...scene.physics.gravity, ...ball.acceleration].some(Boolean) ? 0 : scene.physics.stop_speed,
    );
  }

  /** @param {{ball: number, position: Vec, velocity: Vec}} shot */
  set({ ball, position, velocity }) {
    this.sunk[ball] = false;
    this.world.place(ball, position, velocity);
  }

  /** @param {number} dt */
  frame(dt) {
    this.world.step(dt);
    return this.sunk.map((sunk, ball) => (sunk ? null : this.settle(ball)));
  }

  /** @param {number} ball */
  settle(ball) {
    const [x, y, vx, vy] = this.world.state(ball);
    if (this.scene.pockets.some(({ position, radius }) => (x - position[0]) ** 2 + (y - position[1]) ** 2 < radius ** 2)) {
      this.sunk[ball] = true;
      this.world.remove(ball);
      return null;
    }
    if ((vx === 0 && vy === 0) || !(vx ** 2 + vy ** 2 < this.stopSpeeds[ball] ** 2)) return [x, y, vx, vy];
    this.world.stop(ball);
    return [x, y, 0, 0];
  }
}

/**
 * @param {{name: string, tolerance?: object}} greeting
 * @param {(scene: Scene) => World} build
 */
export async function serve(greeting, build) {
  console.log(JSON.stringify({ carom: 1, ...greeting, supports }));
  /** @type {Game | undefined} */
  let game;
  for await (const line of createInterface({ input: process.stdin })) {
    const { load, set, advance } = JSON.parse(line);
    if (load) {
      game?.world.free?.();
      game = new Game(load, build(load));
    }
    if (set) game?.set(set);
    if (advance) {
      const frames = Array.from({ length: advance.frames }, () => game?.frame(advance.dt));
      console.log(JSON.stringify({ frames }));
    }
  }
}
