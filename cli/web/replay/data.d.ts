// What replay_json.cpp writes. film/film.hpp and film/framing.hpp explain the fields.
export type Point = [x: number, y: number];
export type Box = { min: Point; max: Point };

/** Value `i` is `unit` times the sum of the steps up to `i`. */
export type Column = { unit: number; steps: number[] };

export type Fate = "stays" | "sunk" | "lost" | "moved";

export type FilmData = {
  from: number;
  to: number;
  scene_end: number;
  step: number;
  framewise: boolean;
  digits: number;
  brisk_speed: number;
  /** All keys of all stretches, in order: time, x, y, vx, vy. */
  keys: [Column, Column, Column, Column, Column];
  /** By ball. */
  tracks: [keys: number, fate: Fate][][];
  impacts: Column;
};

export type Scene = {
  bounds?: Box;
  balls: { radius: number }[];
  boxes: Box[];
  bars: { from: Point; to: Point; radius: number }[];
  pockets: { position: Point; radius: number }[];
  springs: { balls: [number, number] }[];
};

export type Finding = {
  property: string;
  message: string;
  log: string;
  time: number;
  /** False if the film was cropped to another time. */
  filmed: boolean;
  lead: number;
  balls: number[];
  wall: number | null;
  wall_name: string | null;
  box: Box | null;
};

export type Replay = {
  name: string;
  note: string;
  engine: string;
  scene: Scene;
  at: number | null;
  /** Whether `ghost` is the same engine's other run, and not the exact solver's. */
  other_run: boolean;
  skipped: string[];
  y_up: boolean;
  view: Box;
  findings: Finding[];
  film: FilmData;
  ghost: FilmData | null;
  totals: { times: Column; energy: Column; momentum_x: Column; momentum_y: Column };
};
