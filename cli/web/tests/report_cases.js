import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import {
  assertFitsAcross,
  carelessEngine,
  carom,
  folder,
  HOSTILE,
  pageTest,
  PHONE,
  textOf,
  TUNNEL,
  write,
} from "./support.js";

const TOO_FAST = [
  "--engine",
  "step",
  "--family",
  "pool",
  "--max-speed",
  20000,
  "--seeds",
  "1..40",
  "--jobs",
  1,
];

function run(out, status, ...options) {
  return JSON.parse(carom(["run", "--out", out, "--json", ...options], status).stdout);
}

/** Checks that each bug has its words, its command, a picture that loads and a replay that opens. */
async function assertExhibits(page, bugs) {
  assert.ok(bugs.length > 0);
  assert.equal(await page.locator("article").count(), bugs.length);
  for (const { id, title, message, scene } of bugs) {
    const card = page.locator(`#${id}`);
    for (const words of [title, message]) assert.ok((await card.textContent()).includes(words));
    assert.ok((await card.locator("code").innerText()).startsWith(`carom replay ${scene} --engine `));
    await card.scrollIntoViewIfNeeded();
    // Words in a picture can be read only at about the size at which it was drawn.
    const scale = (image) => image.decode().then(() => image.clientWidth / image.naturalWidth);
    assert.ok((await card.locator("img").evaluate(scale)) > 0.75);
    await card.getByRole("button", { name: "Replay" }).click();
    await card.locator(".clock", { hasText: "frame" }).waitFor();
  }
}

pageTest("a passing report says so, with how often each check applied", async (page, open) => {
  const summary = run("held", 0, "--family", "pool", "--seeds", "1..50", "--skip", "symmetry", "--jobs", 1);
  await open("held/report.html");
  assert.equal(await textOf(page, "h1"), "✓ The checks that ran held");
  const cell = (property) => page.locator(`.matrix tr:has(span:text-is("${property}")) td`).last();
  assert.equal(
    await cell("momentum").getAttribute("title"),
    `momentum in pool: applied ${summary.checked.momentum.toLocaleString("en")} times`,
  );
  assert.equal(await cell("symmetry").innerText(), "–");
  assert.equal(await cell("crash").innerText(), "50");
  assert.equal(await cell("finite").innerText(), String(summary.checked.finite));
  assert.match(await textOf(page, "main"), /Left out by request: symmetry[^]*Top speed\s+1,?050 units/);
  assert.match(await textOf(page, ".laws"), /tunnelling\s+\w/);
});

pageTest("the matrix has a total for each law", async (page, open) => {
  run("totals", 0, "--family", "pool,mixed", "--seeds", "1..253", "--jobs", 1);
  await open("totals/report.html");
  assert.equal(await textOf(page, "h1"), "✓ Every check held");
  const cells = page.locator('.matrix tr:has(span:text-is("crash")) td');
  assert.deepEqual(await cells.allInnerTexts(), ["506", "253", "253"]);
  assert.match(await textOf(page, '.matrix tr:has(span:text-is("finite")) td'), /^~\d/);
});

pageTest("a bug that takes two runs shows both", async (page, open) => {
  const { bugs } = run("twice", 1, "--engine", "mutant:raw-frame-time", "--seeds", "1..8");
  assert.equal(bugs[0].property, "frame-rate");
  await open("twice/report.html");
  assert.match(decodeURIComponent(await page.locator("img").getAttribute("src")), /other run/i);
  await page.getByRole("button", { name: "Replay" }).click();
  assert.ok(await page.getByLabel("The other run").isChecked());
});

pageTest(
  "a failing report opens on its bugs, each with its picture, replay and command",
  async (page, open) => {
    const { bugs, findings } = run("failed", 1, ...TOO_FAST);
    await open("failed/report.html");
    assert.equal(await textOf(page, "h1"), "✕ 1 bug");
    assert.equal(await textOf(page, "h2"), "Bugs");
    assert.equal(await page.locator(`.matrix a[href="#${bugs[0].id}"]`).count(), findings.length);
    assert.ok((await textOf(page, "main")).includes(`in which carom ran: ${folder}`));
    await assertExhibits(page, bugs);
    await assertFitsAcross(page);
  },
  PHONE,
);

pageTest("a merged report takes the shards' films, and runs no command", async (page, open) => {
  const options = ["--engine", carelessEngine("sharded"), "--family", "pool", "--seeds", "1..4", "--jobs", 1];
  for (const shard of [1, 2])
    run(`shard-${shard}`, 1, ...options, "--no-setup-check", "--shard", `${shard}/2`);
  const starts = () => readFileSync(path.join(folder, "sharded.starts"), "utf8");
  const before = starts();
  const merge = () =>
    JSON.parse(carom(["merge", "shard-1", "shard-2", "--out", "merged", "--json"], 1).stdout);
  const { bugs } = merge();
  await open("merged/report.html");
  await assertExhibits(page, bugs);
  for (const shard of [1, 2]) rmSync(path.join(folder, `shard-${shard}/report.html`));
  merge();
  await open("merged/report.html");
  assert.match(await textOf(page, "article"), /the picture shows how it starts[^]*carom show /);
  assert.equal(starts(), before);
});

pageTest("a kept scene's name and file stay text in the report", async (page, open) => {
  const file = write("<img src=x onerror=alert(2)>.json", { ...TUNNEL, name: HOSTILE });
  run("kept", 1, "--engine", "step", "--family", "pool", "--seeds", "1..1", "--regressions", file);
  await open("kept/report.html");
  assert.match(await textOf(page, ".figures"), /Kept scenes\s+1, 1 failed/);
  const card = await textOf(page, "article");
  assert.ok(card.includes(HOSTILE) && card.includes(`carom replay '${file}'`), card);
  assert.equal(
    await page.locator("img").evaluate((image) => image.decode().then(() => image.naturalWidth)),
    880,
  );
});

pageTest("bugs that a baseline knows are told apart from new ones", async (page, open) => {
  run("known", 0, ...TOO_FAST, "--no-shrink", "--baseline", "known.json", "--update-baseline");
  await open("known/report.html");
  assert.equal(await textOf(page, "h1"), "✓ No new bug: 1 known, 0 new");
  run("known", 0, ...TOO_FAST, "--baseline", "known.json");
  await open("known/report.html");
  assert.equal(await textOf(page, "h1"), "✓ No new bug: 0 fixed, 1 known, 0 new");
  assert.match(await textOf(page, ".matrix td.partial"), /^≈ \d/);
});
