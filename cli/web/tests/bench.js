// Prints the size and the frame rate of a replay of 2,000 balls. It judges neither.
import { statSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { carom, cleanUp, crowd, folder, pageTest, write } from "./support.js";

const SECONDS = 5;

pageTest("a replay of 2,000 balls", async (page, open) => {
  carom(["show", write("gas.json", crowd()), "--once"]);
  await open("gas.html");
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.keyboard.press("Space");
  const frames = await page.evaluate(async (seconds) => {
    let count = 0;
    for (const end = performance.now() + 1000 * seconds; performance.now() < end; count++) {
      await new Promise(requestAnimationFrame);
    }
    return count;
  }, SECONDS);
  const { metrics } = await tools.send("Performance.getMetrics");
  const work = (1000 * metrics.find(({ name }) => name === "TaskDuration").value) / frames;
  const size = statSync(path.join(folder, "gas.html")).size / 1e6;
  console.log(
    `${size.toFixed(1)} MB, ${frames / SECONDS} frames a second, ${work.toFixed(1)} ms of CPU a frame`,
  );
});

test("the browser closes", cleanUp);
