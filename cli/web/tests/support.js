// What the tests of the pages share: the program, a scratch folder and one browser.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const CAROM =
  process.env.CAROM ?? fileURLToPath(new URL("../../../build/release/bin/carom", import.meta.url));
const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
  (it) => `--disable-${it}`,
);

export const HOSTILE = "</script><img src=x onerror=alert(1)>";
export const folder = mkdtempSync(path.join(tmpdir(), "carom-pages-"));

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout.trim(),
  args: [...QUIET, "--no-first-run"],
});

export async function cleanUp() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

/** Runs the program in the scratch folder, and checks its exit status. */
export function carom(words, status = 0) {
  const options = { cwd: folder, encoding: "utf8", env: { PATH: process.env.PATH }, maxBuffer: Infinity };
  const result = spawnSync(CAROM, words.map(String), options);
  assert.equal(result.status, status, `${result.stdout}\n${result.stderr}`);
  return result;
}

/** Runs a command in the scratch folder as a user would type it, and returns its standard output. */
export function shell(command) {
  const env = { PATH: `${path.dirname(CAROM)}:${process.env.PATH}` };
  return execSync(command, { cwd: folder, encoding: "utf8", env, stdio: "pipe" });
}

/** Writes text as it is, and anything else as JSON. Returns the name. */
export function write(name, content) {
  writeFileSync(path.join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  return name;
}

/** A test that gets a browser tab, and fails on any error, dialog or request that its pages cause. */
export function pageTest(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1000, height: 800 }, ...options });
    const page = await context.newPage();
    const opened = new Set();
    const faults = [];
    page.on(
      "console",
      (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()),
    );
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => opened.has(request.url()) || faults.push(`requested ${request.url()}`));
    const open = async (file) => {
      const url = pathToFileURL(path.join(folder, file)).href;
      opened.add(url);
      await page.goto(url);
      await painted(page);
    };
    try {
      await body(page, open);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

/** Waits until the page has drawn what it was asked to. */
export function painted(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export async function textOf(page, selector) {
  await painted(page);
  return page.locator(selector).first().innerText();
}

export function assertNear(actual, expected, within) {
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not within ${within} of ${expected}`);
}

export async function assertFitsAcross(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" };

/**
 * Writes an engine that moves balls straight through everything, and runs `fault` before frame 20 and later.
 * Returns its `--engine`.
 */
export function carelessEngine(name, fault = "") {
  const script = `
    require("fs").appendFileSync("${name}.starts", "+");
    console.log(JSON.stringify({ carom: 1, name: "careless" }));
    let balls, frame;
    require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { load, set, advance } = JSON.parse(line);
      if (load) [balls, frame] = [load.balls.map((ball) => [...ball.position, ...ball.velocity]), 0];
      if (set) balls[set.ball] = [...set.position, ...set.velocity];
      if (!advance) return;
      if (frame >= 20) { ${fault} }
      const move = ([x, y, vx, vy]) => [x + vx * advance.dt, y + vy * advance.dt, vx, vy];
      const frames = Array.from({ length: advance.frames }, () => (frame++, (balls = balls.map(move))));
      console.log(JSON.stringify({ frames }));
    });`;
  return `exec:node ${write(`${name}.cjs`, script)}`;
}

// At 50 units a step, the ball is at 225 in frame 4 and at 275 in frame 5.
export const TUNNEL = {
  balls: [{ position: [25, 0], radius: 10, velocity: [12000, 0] }],
  boxes: [{ min: [249, -60], max: [251, 60] }],
  duration: 0.05,
};

/** Ten seconds of 2,000 elastic balls in a box. */
export function crowd() {
  const balls = Array.from({ length: 2000 }, (_, i) => ({
    position: [20 + 40 * (i % 50), 20 + 40 * Math.floor(i / 50)],
    velocity: [200 * Math.cos(i), 200 * Math.sin(i)],
    radius: 10,
  }));
  const corners = [
    [0, 0],
    [2000, 0],
    [2000, 1600],
    [0, 1600],
  ];
  const bars = corners.map((from, i) => ({ from, to: corners[(i + 1) % 4], radius: 0 }));
  return { balls, bars, duration: 10 };
}
