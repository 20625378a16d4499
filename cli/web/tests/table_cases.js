import assert from "node:assert/strict";
import { assertNear, pageTest, textOf } from "./support.js";
import {
  cueBall,
  drag,
  finishRound,
  onTable,
  openFrozen,
  openTable,
  rollToRest,
  shoot,
  shotsOf,
} from "./table_support.js";

pageTest("ball 0 flies away from the pull, harder the further it is drawn", async (page, open) => {
  await openTable(page, open);
  await drag(page, [-80, 0], [2, 2]);
  assert.deepEqual(await shotsOf(page), [], "letting go over the ball cancels");
  await drag(page, [-40, 30]);
  await rollToRest(page);
  await drag(page, [-120, 90]);
  const [soft, hard] = await shotsOf(page);
  for (const [x, y] of [soft, hard]) assertNear(Math.atan2(y, x), Math.atan2(-3, 4), 0.03);
  assert.ok(Math.hypot(...hard) > 3 * Math.hypot(...soft));
  assert.equal(await textOf(page, ".score"), String(await onTable(page, (table) => table.state.score)));
});

pageTest("a click that wobbles doesn't shoot, and a pull from anywhere does", async (page, open) => {
  await openTable(page, open);
  const [x, y] = await cueBall(page);
  for (const [from, by] of [
    [25, 2],
    [200, 60],
  ]) {
    await page.mouse.move(x + from, y);
    await page.mouse.down();
    await page.mouse.move(x + from, y + by);
    await page.mouse.up();
  }
  const [[along, across]] = await shotsOf(page);
  assertNear(Math.atan2(across, along), -Math.PI / 2, 0.03);
});

pageTest("the arrow keys aim, and power builds while Space is down", async (page, open) => {
  await openFrozen(page, open);
  for (const [key, milliseconds] of [
    ["ArrowRight", 300],
    ["ArrowLeft", 900],
  ]) {
    for (let turn = 0; turn < 5; turn++) await page.keyboard.press(key);
    await page.keyboard.down("Space");
    await page.clock.fastForward(milliseconds);
    await page.keyboard.up("Space");
    await page.keyboard.press("Space");
    await rollToRest(page);
  }
  const shots = await shotsOf(page);
  assert.deepEqual(
    shots.map(([x, y]) => Math.round((Math.atan2(y, x) * 180) / Math.PI) + 0),
    [5, 0],
  );
  assert.deepEqual(
    shots.map((shot) => Math.round(Math.hypot(...shot))),
    [210, 630],
  );
});

pageTest("a ball that goes down is seen to drop, and then is gone", async (page, open) => {
  await openFrozen(page, open);
  const { balls, pockets } = await onTable(page, (table) => table.scene);
  const [[x, y], [pocketX, pocketY]] = [balls[0].position, pockets[5].position];
  await shoot(page, [3 * (pocketX - x), 3 * (pocketY - y)]);
  const lightInPocket = () =>
    page.locator("canvas").evaluate((canvas) => {
      const scale = canvas.width / 888;
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(canvas, -844 * scale, -484 * scale);
      return copy.getImageData(0, 0, 1, 1).data[0] > 100;
    });
  while ((await onTable(page, (table) => table.state.phase)) === "rolling") await page.clock.runFor(50);
  await page.clock.runFor(200);
  assert.ok(await lightInPocket());
  await page.clock.runFor(400);
  assert.ok(!(await lightInPocket()));
  assert.match(await page.getByRole("status").innerText(), /white ball went down/);
});

pageTest(
  "a cleared table waits for the button, a click, Enter or Space, and keeps the best score",
  async (page, open) => {
    await openTable(page, open);
    const ways = [
      () => page.getByText("New round").click(),
      () => page.locator("canvas").click({ position: { x: 100, y: 100 } }),
      () => page.keyboard.press("Enter"),
      () => page.keyboard.press("Space"),
    ];
    const scores = [];
    for (const dealNext of ways) {
      await finishRound(page);
      scores.push(Number(await textOf(page, ".score")));
      await dealNext();
      assert.equal(await textOf(page, ".seed"), String(7 + scores.length));
      assert.equal(await textOf(page, ".score"), "0");
      assert.equal(await textOf(page, ".best"), String(Math.min(...scores)));
    }
  },
);

pageTest("the keys aim and shoot, whichever control was used last", async (page, open) => {
  const menu = page.getByLabel("Solver");
  for (const [use, solver] of [
    [() => menu.press("ArrowDown"), "step"],
    [() => menu.focus().then(() => menu.selectOption("step")), "step"],
    // As when the solver in use is chosen again, which changes nothing.
    [() => menu.focus(), "exact"],
    [() => page.getByText("Save scene").focus(), "exact"],
    [() => page.getByText("Balls left").click(), "exact"],
  ]) {
    await openTable(page, open);
    await use();
    for (const key of ["ArrowRight", "ArrowLeft", "ArrowLeft", "Space"]) await page.keyboard.press(key);
    assert.equal(await menu.inputValue(), solver, String(use));
    const [[x, y]] = await shotsOf(page);
    assertNear(Math.atan2(y, x), -Math.PI / 180, 1e-9);
  }
});

pageTest("Space shoots straight after a solver is chosen", async (page, open) => {
  await openTable(page, open);
  await page.getByLabel("Solver").press("ArrowDown");
  await page.keyboard.press("Space");
  assert.equal((await shotsOf(page)).length, 1);
});

pageTest("a press that begins before the round is over deals no other", async (page, open) => {
  await openTable(page, open);
  const { mouse, keyboard } = page;
  const [x, y] = await cueBall(page);
  for (const [down, up] of [
    [() => mouse.move(x, y).then(() => mouse.down()), () => mouse.up()],
    // The second `down` is the key's repeat.
    [() => keyboard.down("Space"), () => keyboard.down("Space").then(() => keyboard.up("Space"))],
    [() => keyboard.down("Enter"), () => keyboard.down("Enter").then(() => keyboard.up("Enter"))],
  ]) {
    await shoot(page, [1000, 0]);
    await down();
    await rollToRest(page);
    await finishRound(page);
    await up();
    assert.equal(await onTable(page, (table) => table.state.phase), "over");
    await page.getByText("New round").press("Enter");
    assert.equal(await textOf(page, ".score"), "0");
  }
});
