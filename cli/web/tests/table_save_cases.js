// "Save scene": the file, and the command that the page gives for it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { folder, pageTest, painted, PHONE, shell, textOf } from "./support.js";
import {
  assertInSight,
  drag,
  finishRound,
  onTable,
  openFrozen,
  openTable,
  rollToRest,
  shoot,
} from "./table_support.js";

/** Saves the round by its button into the scratch folder, and returns the file's name. */
async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save scene").click()]);
  await download.saveAs(path.join(folder, download.suggestedFilename()));
  return download.suggestedFilename();
}

/** Runs the command that the page shows, checks the digest that it promises, and returns the end state. */
async function runAsShown(page) {
  const [digest] = (await page.locator(".saved").innerText()).match(/\b[0-9a-f]{16}\b/);
  assert.equal(digest, await onTable(page, (table) => table.digest));
  const [end] = JSON.parse(shell(await page.locator(".saved .run").innerText())).scenes;
  assert.equal(end.digest, digest);
  return end;
}

for (const solver of ["exact", "step"]) {
  pageTest(`the command for a round saved on ${solver} prints the promised digest`, async (page, open) => {
    await openTable(page, open);
    await page.getByLabel("Solver").selectOption(solver);
    await save(page);
    assert.equal((await runAsShown(page)).collisions.ball, 0);
    await page.getByRole("button", { name: "Close" }).click();
    // The first shot rolls on the browser's own uneven frames.
    await drag(page, [-25, 13]);
    await page.waitForFunction(() => document.querySelector("carom-table").state.phase === "aim");
    await save(page);
    assert.ok((await runAsShown(page)).time > 0);
    await finishRound(page);
    const { note } = JSON.parse(readFileSync(path.join(folder, await save(page))));
    const end = await runAsShown(page);
    assert.ok(end.balls.slice(1).every(({ sunk }) => sunk));
    assert.ok(note.includes(await textOf(page, ".saved .run")) && note.includes(end.digest), note);
  });
}

pageTest("a round saved while the balls roll gets its digest when they stop", async (page, open) => {
  await openFrozen(page, open);
  await shoot(page, [500, 100]);
  await page.clock.runFor(100);
  await save(page);
  assert.doesNotMatch(await page.locator(".saved").innerText(), /[0-9a-f]{16}/);
  await rollToRest(page);
  await page.clock.runFor(50);
  await runAsShown(page);
});

pageTest("saved rounds that differ have different file names", async (page, open) => {
  const names = [];
  // The second visit has the same seed and as many shots.
  for (const speed of [300, 301]) {
    await openTable(page, open);
    for (let shot = 0; shot < 2; shot++) {
      await shoot(page, [speed, 0]);
      await rollToRest(page);
      names.push(await save(page));
    }
  }
  assert.equal(new Set(names).size, 4, names.join());
});

pageTest("the message of a save goes with the round that it describes, or on request", async (page, open) => {
  await openTable(page, open);
  for (const act of [
    () => shoot(page, [100, 0]),
    () => page.getByLabel("Solver").selectOption("step"),
    () => onTable(page, (table) => table.setAttribute("seed", "8")),
    () => page.getByRole("button", { name: "Close" }).click(),
    () => page.keyboard.press("Escape"),
  ]) {
    await save(page);
    await painted(page);
    assert.ok(await page.locator(".saved").isVisible());
    await act();
    assert.ok(await page.locator(".saved").isHidden(), String(act));
  }
});

pageTest(
  "the message of a save is in sight on a phone, and a tap on it deals no round",
  async (page, open) => {
    await openTable(page, open);
    await finishRound(page);
    for (const [width, height] of [
      [320, 550],
      [740, 300],
    ]) {
      await page.setViewportSize({ width, height });
      await save(page);
      await assertInSight(page, ".saved");
      await page.locator(".saved .run").tap();
      assert.equal(await textOf(page, ".seed"), "7");
    }
  },
  PHONE,
);
