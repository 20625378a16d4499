import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  assertFitsAcross,
  assertNear,
  carelessEngine,
  carom,
  crowd,
  folder,
  HOSTILE,
  pageTest,
  painted,
  PHONE,
  textOf,
  TUNNEL,
  write,
} from "./support.js";

// The balls meet at 0.8 s, and ball 1 meets the wall at 1.7 s.
const SWAP = {
  balls: [
    { position: [0, 0], radius: 10, velocity: [100, 0] },
    { position: [100, 0], radius: 10 },
  ],
  boxes: [{ min: [200, -50], max: [220, 50] }],
  duration: 2,
};

function show(name, scene, ...options) {
  carom(["show", write(`${name}.json`, scene), "-o", `${name}.html`, ...options]);
  return `${name}.html`;
}

async function clock(page) {
  const [seconds, frame] = (await textOf(page, ".clock")).match(/[\d.]+/g).map(Number);
  return { seconds, frame };
}

async function row(page, place) {
  await painted(page);
  return page.locator(".balls tbody tr").nth(place).locator("td").allInnerTexts();
}

async function picture(page) {
  await painted(page);
  return page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const seek = (page, seconds) => page.getByRole("slider").fill(String(seconds));

pageTest("scrubbing shows the state at that time", async (page, open) => {
  await open(show("swap", SWAP));
  assert.match(await textOf(page, ".verdict"), /Every check held/);
  const start = await picture(page);
  const { x, y, width, height } = await page.getByRole("slider").boundingBox();
  await page.mouse.move(x + 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.6 * width, y + height / 2, { steps: 3 });
  await page.mouse.up();
  const { seconds } = await clock(page);
  assertNear(seconds, 1.2, 0.02);
  assert.deepEqual(await row(page, 0), ["0", "80, 0", "0, 0"]);
  assertNear(parseFloat((await row(page, 1))[1]), 20 + 100 * seconds, 0.1);
  assert.notEqual(await picture(page), start);
  assert.match(await textOf(page, ".chart:has-text('Energy') figcaption"), /\b5000$/);
  await seek(page, 1.9);
  assert.match(await textOf(page, ".chart:has-text('Momentum') figcaption"), /x −100\s+y 0/);
});

pageTest("steps go from impact to impact and from frame to frame", async (page, open) => {
  await open(show("swap", SWAP));
  for (const [button, seconds] of [
    ["Next impact", 0.8],
    ["Next impact", 1.7],
    ["Previous impact", 0.8],
  ]) {
    await press(page, button);
    assertNear((await clock(page)).seconds, seconds, 1e-4);
  }
  await seek(page, 1);
  await page.keyboard.press("ArrowRight");
  assert.equal((await clock(page)).frame, 241);
  await press(page, "Previous frame");
  await press(page, "Previous frame");
  assert.equal((await clock(page)).frame, 239);
});

pageTest("Space plays and pauses, and playing stops at the end", async (page, open) => {
  await open(show("swap", SWAP));
  await page.getByLabel("Speed").selectOption("1/256×");
  await page.locator("canvas").press("Space");
  await page.waitForFunction(() => document.querySelector("[type=range]").valueAsNumber > 0);
  await press(page, "Pause");
  const paused = await clock(page);
  assert.deepEqual(await clock(page), paused);
  await seek(page, 1.999);
  await press(page, "Play");
  await page.waitForFunction(() => document.querySelector("[type=range]").valueAsNumber === 2);
  assert.equal(await textOf(page, "[data-act=toggle]"), "Play");
});

pageTest(
  "a replay opens just before its failure, and each layer and zoom changes the picture",
  async (page, open) => {
    await open(show("tunnel", TUNNEL, "--engine", "step"));
    assert.match(await textOf(page, ".verdict"), /✕ tunnelling/);
    assert.deepEqual(await row(page, 0), ["0 ✕", "175, 0", "12000, 0"]);
    await seek(page, 0.0246);
    assert.equal((await row(page, 0))[1], "275, 0", "nothing is invented between two frames");
    const whole = await picture(page);
    for (const layer of ["Trails", "Velocities", "Exact solver"]) {
      await page.getByLabel(layer).uncheck();
      assert.notEqual(await picture(page), whole, layer);
      await page.getByLabel(layer).check();
    }
    await press(page, "Zoom in");
    assert.notEqual(await picture(page), whole);
    await press(page, "Fit");
    assert.equal(await picture(page), whole);
  },
);

pageTest("a scene that ends at its failure is filmed a little longer", async (page, open) => {
  await open(show("brief", { ...TUNNEL, duration: 5 / 240 }, "--engine", "step"));
  await page.getByRole("slider").press("End");
  assert.equal((await row(page, 0))[1], "375, 0");
});

pageTest("--at opens on that moment", async (page, open) => {
  await open(show("moment", SWAP, "--at", "1500ms"));
  assert.equal((await clock(page)).seconds, 1.5);
});

for (const [property, fault] of [
  ["crash", `console.error("${HOSTILE}"); process.exit(3);`],
  ["hang", "return;"],
]) {
  pageTest(`the motion before a ${property} is still shown`, async (page, open) => {
    const engine = carelessEngine(property, fault);
    await open(show(property, { balls: [SWAP.balls[0]] }, "--engine", engine, "--timeout", "3s"));
    assert.match(await textOf(page, ".verdict"), new RegExp(`✕ ${property}`));
    assert.equal(
      await page
        .locator(".log pre")
        .textContent()
        .then((log) => log.trim()),
      property === "crash" ? HOSTILE : "",
    );
    await page.getByRole("slider").press("End");
    const { seconds, frame } = await clock(page);
    assert.ok(frame >= 20);
    assertNear(parseFloat((await row(page, 0))[1]), 100 * seconds, 0.1);
  });
}

pageTest("a ball that stops being finite is said to be gone", async (page, open) => {
  const engine = carelessEngine("nan", "balls[0][0] = NaN;");
  await open(show("nan", { balls: [SWAP.balls[0]] }, "--engine", engine));
  assert.match(await textOf(page, ".verdict"), /✕ finite/);
  await page.getByRole("slider").press("End");
  assert.match((await row(page, 0))[1], /not finite/);
});

pageTest(
  "a scene's name and note stay text, in the page and in the picture",
  async (page, open) => {
    const name = `${HOSTILE} {data} <!-- \u0007`;
    await open(show("hostile", { ...TUNNEL, name, note: name }, "--engine", "step"));
    assert.equal(await page.locator("h1").textContent(), name);
    assert.equal(await page.locator(".note").textContent(), name);
    assert.ok((await page.title()).startsWith(HOSTILE));
    assert.equal(await page.locator("img").count(), 0);
    await assertFitsAcross(page);
    carom(["show", "hostile.json", "--engine", "step", "-o", "hostile.svg"]);
    await open("hostile.svg");
    assert.ok((await page.locator("text").allTextContents()).some((text) => text.startsWith(HOSTILE)));
    assert.equal(await page.locator("img, script, parsererror").count(), 0);
  },
  PHONE,
);

pageTest("the picture has the guilty ball beyond the wall, and the ghost before it", async (page, open) => {
  carom(["show", write("still.json", TUNNEL), "--engine", "step", "-o", "still.svg"]);
  await open("still.svg");
  const x = async (selector) => (await page.locator(selector).first().boundingBox()).x;
  assert.ok((await x("circle.ghost")) < (await x(".wall.guilty")));
  assert.ok((await x(".wall.guilty")) < (await x(".ball.guilty")));
  assert.equal(await page.locator("text.tag").textContent(), "box 0");
});

pageTest("2,000 balls fit in 20 MB and play to their end", async (page, open) => {
  await open(show("gas", crowd(), "--once"));
  assert.ok(statSync(path.join(folder, "gas.html")).size < 20e6);
  await page.getByRole("slider").press("End");
  const [end] = JSON.parse(carom(["replay", "gas.json", "--once", "--json"]).stdout).scenes;
  assertNear(parseFloat((await row(page, 3))[1]), end.balls[3].position[0], 0.6);
});

test("a page never replaces a file that wasn't named, nor takes an unknown ending", () => {
  write("mine.html", "my own page");
  assert.match(carom(["show", write("mine.json", SWAP)], 2).stderr, /mine\.html is not a replay page/);
  assert.equal(readFileSync(path.join(folder, "mine.html"), "utf8"), "my own page");
  assert.match(carom(["show", "mine.json", "-o", "mine.png"], 2).stderr, /must end in \.html or \.svg/);
  assert.ok(!existsSync(path.join(folder, "mine.png")));
});

pageTest("the keyboard pans and picks a ball, and the guilty one stays listed", async (page, open) => {
  const others = [1, 2, 3, 4, 5].map((i) => ({ position: [40 * i, 100], radius: 10 }));
  await open(show("keys", { ...TUNNEL, balls: [...TUNNEL.balls, ...others] }, "--engine", "step"));
  const start = await picture(page);
  await page.keyboard.press("d");
  assert.notEqual(await picture(page), start);
  for (let times = 0; times < 5; ++times) await page.keyboard.press("b");
  assert.deepEqual([(await row(page, 0))[0], (await row(page, 1))[0]], ["0 ✕", "5"]);
  await page.keyboard.press("Shift+B");
  assert.equal((await row(page, 1))[0], "4");
});

pageTest("keys and the wheel work after a click on a chart, the slider or the menu", async (page, open) => {
  await open(show("focus", SWAP));
  for (const control of [".player svg", "[type=range]", "select"]) {
    await page.locator(`${control} >> visible=true`).last().click();
    await page.keyboard.press("Escape");
    const { frame } = await clock(page);
    await page.keyboard.press("ArrowRight");
    assert.equal((await clock(page)).frame, frame + 1, control);
    const before = await picture(page);
    await page.locator("canvas").hover();
    await page.mouse.wheel(0, -100);
    await page.waitForFunction((old) => document.querySelector("canvas").toDataURL() !== old, before);
  }
});

pageTest("the readout shows a small drift, and a replay can be hurried", async (page, open) => {
  const drift = { balls: [{ position: [1000, 0], radius: 10, velocity: [0.125, 0] }], duration: 2 };
  await open(show("drift", drift, "--engine", "step"));
  await seek(page, 2);
  assert.match((await row(page, 0))[1], /^1000\.2/);
  await seek(page, 0);
  await page.locator("select").selectOption({ label: "16×" });
  await page.clock.install();
  await page.locator("canvas").press(" ");
  await page.clock.runFor(300);
  assert.equal(Number(await page.getByRole("slider").inputValue()), 2);
});
