// The table under a finger. The clock is stopped, so a slow machine can't turn a swipe into a rest.
import assert from "node:assert/strict";
import { assertNear, pageTest, PHONE } from "./support.js";
import { cueBall, finishRound, onTable, openFrozen, rollToRest, shoot, shotsOf } from "./table_support.js";

const LONG_PAGE = `<meta name="viewport" content="width=device-width">
  <carom-table seed="7"></carom-table><div style="height: 300vh"></div>`;

/** The body gets fingers whose places are offsets from where ball 0 was dealt. */
function touchTest(name, body) {
  const start = async (page, open) => {
    await openFrozen(page, open, LONG_PAGE);
    const [x, y] = await cueBall(page);
    const screen = await page.context().newCDPSession(page);
    const send = (type, places) =>
      screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: places.map(([right, down], id) => ({ x: x + right, y: y + down, id })),
      });
    await body(page, {
      down: (...places) => send("touchStart", places),
      async move(...path) {
        for (const place of path) await send("touchMove", [place]);
      },
      up: () => send("touchEnd", []),
    });
  };
  pageTest(name, start, { ...PHONE, isMobile: true });
}

/** The table is upright, so a pull down the screen shoots along it. */
async function assertShotAlong(page) {
  const [[along, across]] = await shotsOf(page);
  assertNear(Math.atan2(across, along), 0, 0.03);
  assert.equal(await page.evaluate(() => scrollY), 0);
}

touchTest("a finger on or beside the ball pulls it at once, and scrolls nothing", async (page, finger) => {
  await finger.down([26, 0]);
  await finger.move([20, -40], [10, -90], [0, 80]);
  await finger.up();
  await assertShotAlong(page);
});

touchTest("a finger that rests anywhere pulls from there", async (page, finger) => {
  await finger.down([90, -100]);
  await finger.move([92, -101]);
  await page.clock.runFor(400);
  await finger.move([90, -140], [90, -190], [90, -40]);
  await finger.up();
  await assertShotAlong(page);
});

touchTest("a finger cancels its pull within a fingertip of the ball", async (page, finger) => {
  await finger.down([0, 0]);
  await finger.move([0, 80], [12, 16]);
  await finger.up();
  assert.deepEqual(await shotsOf(page), []);
});

touchTest("a finger still has the softest shot and the hardest", async (page, finger) => {
  await finger.down([0, 0]);
  await finger.move([0, -26]);
  await finger.up();
  await rollToRest(page);
  await finger.down([90, 0]);
  await page.clock.runFor(400);
  await finger.move([90, -130]);
  await finger.up();
  const speeds = (await shotsOf(page)).map((shot) => Math.hypot(...shot));
  assertNear(speeds[0], 31.5, 0.01);
  assertNear(speeds[1], 1050, 0.01);
});

touchTest("a tap that wobbles doesn't shoot, however long it lasts", async (page, finger) => {
  for (const right of [0, 15, 23, 30, 90]) {
    for (const milliseconds of [0, 400]) {
      await finger.down([right, 0]);
      await page.clock.runFor(milliseconds);
      await finger.move([right + 1, 0], [right + 7, 4]);
      await finger.up();
      assert.deepEqual(await shotsOf(page), [], `${right} px from the ball, for ${milliseconds} ms`);
    }
  }
});

touchTest("a swipe away from the ball scrolls the page, and doesn't shoot", async (page, finger) => {
  await finger.down([90, 0]);
  await finger.move([90, -30], [90, -60]);
  await page.clock.runFor(400);
  await finger.move([90, -120]);
  await finger.up();
  assert.deepEqual(await shotsOf(page), []);
  await page.waitForFunction(() => scrollY > 0);
});

touchTest("a second finger cancels the pull", async (page, finger) => {
  await finger.down([0, 0]);
  await finger.move([0, 80]);
  await finger.down([0, 80], [90, -100]);
  await finger.up();
  assert.deepEqual(await shotsOf(page), []);
});

touchTest("a tap deals the next round only if it begins on a cleared table", async (page, finger) => {
  await shoot(page, [1000, 0]);
  await finger.down([0, 60]);
  await rollToRest(page);
  await page.clock.resume();
  await finishRound(page);
  await finger.up();
  assert.equal(await onTable(page, (table) => table.state.seed), 7);
  await page.locator("canvas").tap({ position: { x: 60, y: 60 } });
  await page.waitForFunction(() => document.querySelector("carom-table").state.seed === 8);
});
