// What the tests of the playable table share.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { carom, folder, painted, write } from "./support.js";

/** Runs a function of the element in the page. */
export const onTable = (page, act, argument) => page.locator("carom-table").first().evaluate(act, argument);
export const shotsOf = async (page) =>
  (await onTable(page, (table) => table.scene.shots)).map(({ velocity }) => velocity);
export const shoot = (page, velocity) => onTable(page, (table, shot) => table.shoot(shot), velocity);
export const rollToRest = (page) => onTable(page, (table) => table.advance(60));

async function tablesReady(page) {
  await page.locator("carom-table").evaluateAll((all) => Promise.all(all.map((table) => table.ready)));
  await painted(page);
}

export async function openTable(page, open) {
  carom(["play", "--seed", 7, "-o", "table.html"]);
  await open("table.html");
  await tablesReady(page);
}

/** Opens a user's own page, which has the element's script and this markup. */
export async function openHost(page, open, markup) {
  carom(["play", "-o", "table.js"]);
  const script = readFileSync(path.join(folder, "table.js"));
  await open(write("host.html", `<!doctype html><script>${script}</script>${markup}`));
  await tablesReady(page);
}

/** Opens the table with its clock stopped, so that only `page.clock` lets time pass. */
export async function openFrozen(page, open, markup) {
  await page.clock.install({ time: 0 });
  await (markup ? openHost(page, open, markup) : openTable(page, open));
  await page.clock.pauseAt(600_000);
}

/** Where ball 0 is on the screen. The canvas shows 888 units along the table, around (400, 220). */
export async function cueBall(page) {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const [along, across] = await onTable(page, (table) => table.state.balls[0].position);
  const [right, down] = width > height ? [along - 400, across - 220] : [across - 220, 400 - along];
  const scale = Math.max(width, height) / 888;
  return [x + width / 2 + scale * right, y + height / 2 + scale * down];
}

/** Presses the mouse on ball 0, moves it to each offset from there, and lets go. */
export async function drag(page, ...offsets) {
  const [x, y] = await cueBall(page);
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (const [right, down] of offsets) await page.mouse.move(x + right, y + down);
  await page.mouse.up();
}

/** Lets the bot clear the table, and returns the score. */
export async function finishRound(page) {
  await onTable(page, (table) => {
    for (let shot = 0; shot < 300 && table.shoot(table.botShot()); shot++) table.advance(60);
  });
  await page.getByText("Table cleared", { exact: true }).first().waitFor();
  return onTable(page, (table) => table.state.score);
}

export async function assertInSight(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const screen = page.viewportSize();
  assert.ok(
    x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height,
    `${selector} is ${width} by ${height} at ${x}, ${y}, on a screen of ${screen.width} by ${screen.height}`,
  );
}
