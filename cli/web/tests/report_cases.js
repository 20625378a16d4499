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

/** Checks that each finding has its words, its command, a picture that loads and a replay that opens. */
async function assertExhibits(page, findings) {
  assert.ok(findings.length > 0);
  assert.equal(await page.locator("article").count(), findings.length);
  for (const { property, family, message, scene } of findings) {
    const card = page.locator(`#${property}-${family}`);
    assert.ok((await card.textContent()).includes(message));
    assert.ok((await card.locator("code").innerText()).startsWith(`carom replay ${scene} --engine `));
    await card.scrollIntoViewIfNeeded();
    assert.equal(
      await card.locator("img").evaluate((image) => image.decode().then(() => image.naturalWidth)),
      880,
    );
    await card.getByRole("button", { name: "Replay" }).click();
    await card.locator(".clock", { hasText: "frame" }).waitFor();
  }
}

pageTest("a passing report says so, with how often each check applied", async (page, open) => {
  const summary = run("held", 0, "--family", "pool", "--seeds", "1..50", "--skip", "symmetry", "--jobs", 1);
  await open("held/report.html");
  assert.equal(await textOf(page, "h1"), "✓ Every check held");
  const cell = (property) => page.locator(`.matrix tr:has(span:text-is("${property}")) td`).first();
  assert.equal(
    await cell("momentum").getAttribute("title"),
    `momentum in pool: applied ${summary.checked.momentum.toLocaleString("en")} times`,
  );
  assert.equal(await cell("symmetry").innerText(), "–");
  assert.match(await textOf(page, "main"), /Left out by request: symmetry/);
});

pageTest(
  "a failing report has each finding's picture, replay and command",
  async (page, open) => {
    const { findings } = run("failed", 1, ...TOO_FAST);
    await open("failed/report.html");
    assert.match(await textOf(page, "h1"), new RegExp(`✕ ${findings.length} finding`));
    assert.equal(await page.locator(".matrix a", { hasText: "✕" }).count(), findings.length);
    await assertExhibits(page, findings);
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
  const { findings } = merge();
  await open("merged/report.html");
  await assertExhibits(page, findings);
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
  const card = await textOf(page, "article");
  assert.ok(card.includes(HOSTILE) && card.includes(`carom replay '${file}'`), card);
  assert.equal(
    await page.locator("img").evaluate((image) => image.decode().then(() => image.naturalWidth)),
    880,
  );
});

pageTest("findings that a baseline knows are told apart from new ones", async (page, open) => {
  run("known", 0, ...TOO_FAST, "--no-shrink", "--baseline", "known.json", "--update-baseline");
  await open("known/report.html");
  assert.match(await textOf(page, "h1"), /recorded in the baseline as known/);
  run("known", 0, ...TOO_FAST, "--baseline", "known.json");
  await open("known/report.html");
  assert.equal(await textOf(page, "h1"), "✓ No new finding");
  assert.match(await textOf(page, ".matrix td.partial"), /^≈ \d/);
});
