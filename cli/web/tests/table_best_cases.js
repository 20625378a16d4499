// The best score, which tabs and tables share.
import assert from "node:assert/strict";
import { pageTest, textOf } from "./support.js";
import { finishRound, onTable, openHost, openTable } from "./table_support.js";

const stored = (page) => page.evaluate(() => localStorage.getItem("carom-best-score"));
const store = (page, text) => page.evaluate((value) => localStorage.setItem("carom-best-score", value), text);
const showsBest = (scope, score) =>
  scope.locator(".best").getByText(String(score), { exact: true }).waitFor();

pageTest("a second tab shows the best score of the first, and doesn't worsen it", async (page, open) => {
  await openTable(page, open);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await onTable(second, (table) => table.ready);
  const best = await finishRound(page);
  await showsBest(second, best);
  await onTable(
    second,
    (table, wasted) => {
      while (table.state.score < wasted && table.shoot([5, 0])) table.advance(60);
    },
    best,
  );
  assert.ok((await finishRound(second)) > best);
  assert.equal(await stored(second), String(best));
});

pageTest("a stored best score is read again before it is replaced", async (page, open) => {
  await openTable(page, open);
  // A page gets no event for its own write, as one asleep in the history gets none for another's.
  await store(page, "2");
  await finishRound(page);
  assert.equal(await stored(page), "2");
  assert.match(await textOf(page, ".result"), /best 2$/);
});

pageTest("a stored best score that is no score is replaced", async (page, open) => {
  for (const junk of ["-3", "0", "many"]) {
    await openTable(page, open);
    await store(page, junk);
    await openTable(page, open);
    const score = await finishRound(page);
    assert.equal(await stored(page), String(score));
  }
});

pageTest("a round that is over before it is drawn counts, on every table of the page", async (page, open) => {
  await openHost(page, open, `<carom-table seed="7"></carom-table>`.repeat(2));
  const score = await onTable(page, (table) => {
    while (table.shoot(table.botShot())) table.advance(60);
    const { score } = table.state;
    table.setAttribute("seed", "8");
    return score;
  });
  assert.equal(await stored(page), String(score));
  await showsBest(page.locator("carom-table").last(), score);
});
