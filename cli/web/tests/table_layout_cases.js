// The table on screens of every shape, and in other people's pages.
import assert from "node:assert/strict";
import { assertFitsAcross, assertNear, pageTest, painted, PHONE, textOf } from "./support.js";
import { assertInSight, onTable, openHost, openTable, rollToRest, shoot } from "./table_support.js";

const TABLE = "<carom-table></carom-table>";
const TEXTS = ["dt", "dd", "select", ".save", ".status", ".keys", "kbd", ".result", ".primary", ".run"];
const PHONES = [
  [320, 550],
  [390, 664],
  [568, 270],
  [740, 360],
  [844, 300],
];

/** WCAG's contrast between an element's text and the nearest background behind it. Runs in the page. */
function contrastOf(element) {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const lightOf = (...layers) => {
    for (const fillStyle of layers) Object.assign(pixel, { fillStyle }).fillRect(0, 0, 1, 1);
    const [red, green, blue] = [...pixel.getImageData(0, 0, 1, 1).data].map((byte) => (byte / 255) ** 2.2);
    return 0.05 + 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const behind = [];
  for (let at = element; at instanceof Element; at = at.parentNode.host ?? at.parentNode) {
    behind.unshift(getComputedStyle(at).backgroundColor);
  }
  const ratio = lightOf(...behind) / lightOf(...behind, getComputedStyle(element).color);
  return Math.max(ratio, 1 / ratio);
}

pageTest(
  "the whole game is in sight on a phone, upright or sideways",
  async (page, open) => {
    await openTable(page, open);
    await shoot(page, [5, 0]);
    await rollToRest(page);
    assert.match(await textOf(page, ".status"), /Rest a finger/);
    for (const [width, height] of PHONES) {
      await page.setViewportSize({ width, height });
      await assertFitsAcross(page);
      for (const part of ["canvas", ".score", ".save", ".status", "progress"]) {
        await assertInSight(page, part);
      }
      const table = await page.locator("canvas").boundingBox();
      assert.ok(table.height > 0.6 * height, `the table is only ${table.height} of ${height} high`);
    }
  },
  PHONE,
);

pageTest("in any page the table is no taller than the screen", async (page, open) => {
  await openHost(page, open, TABLE);
  for (const [width, height] of [...PHONES, [1900, 800]]) {
    await page.setViewportSize({ width, height });
    await page.locator("canvas").evaluate((canvas) => canvas.scrollIntoView({ block: "center" }));
    await assertInSight(page, "canvas");
  }
});

pageTest("the text is readable whatever the colours of the page and the system", async (page, open) => {
  for (const style of [
    "html { background: white }",
    "html { background: #111 }",
    "html { background: #111; color-scheme: dark }",
    "html { background: Canvas; color-scheme: light dark }",
    "html { background: navy } * { color: white }",
  ]) {
    await openHost(page, open, `<style>${style}</style>${TABLE}`);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      for (const part of TEXTS) {
        const contrast = await page.locator(part).first().evaluate(contrastOf);
        assert.ok(contrast >= 4.5, `${part}: ${contrast} in ${style}, on a ${colorScheme} system`);
      }
    }
  }
});

pageTest("tables take a fair width in any layout, and never overflow it", async (page, open) => {
  const layouts = [
    ["display: flex", TABLE.repeat(2), 500],
    ["display: flex", `<div>${TABLE}</div>`.repeat(2), 500],
    ["display: flex", TABLE.repeat(5), 200],
    ["display: grid; grid-template-columns: auto auto", TABLE.repeat(2), 500],
    ["display: flex; flex-direction: column; align-items: center", TABLE, 888],
    ["float: left", TABLE, 888],
    ["width: 600px", TABLE, 600],
  ];
  for (const [style, tables, share] of layouts) {
    await openHost(page, open, `<body style="margin: 0"><div style="${style}">${tables}</div>`);
    for (const table of await page.locator("carom-table").all()) {
      assertNear((await table.boundingBox()).width, share, 20);
      assert.ok(await table.evaluate((it) => it.scrollWidth <= it.clientWidth), style);
    }
    await assertFitsAcross(page);
  }
});

pageTest("a hidden table takes no room, and is drawn once it is shown", async (page, open) => {
  await openHost(page, open, `<carom-table seed="7" hidden></carom-table>`);
  assert.equal(await page.locator("carom-table").boundingBox(), null);
  await onTable(page, (table) => (table.hidden = false));
  await painted(page);
  const opacity = (canvas) => canvas.getContext("2d").getImageData(200, 200, 1, 1).data[3];
  assert.equal(await page.locator("canvas").evaluate(opacity), 255);
});

pageTest("the element works in any page, each with its own seed", async (page, open) => {
  const tables = `<carom-table seed="3"></carom-table>`.repeat(2) + "<carom-table></carom-table>".repeat(3);
  await openHost(page, open, tables);
  const states = await page.locator("carom-table").evaluateAll((all) => {
    all[0].shoot([100, 0]);
    return all.map((table) => table.state);
  });
  assert.deepEqual(
    states.slice(0, 2).map(({ seed, score }) => [seed, score]),
    [
      [3, 1],
      [3, 0],
    ],
  );
  assert.ok(new Set(states.slice(2).map(({ seed }) => seed)).size > 1, "the default seed is random");
  await onTable(page, (table) => table.setAttribute("seed", "4"));
  assert.equal(await textOf(page, ".seed"), "4");
});
