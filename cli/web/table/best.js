const KEY = "carom-best-score";

/** Called when another table, in this tab or another, may have set a best score. @type {Set<() => void>} */
export const bestWatchers = new Set();
const tellWatchers = () => bestWatchers.forEach((watcher) => watcher());
addEventListener("storage", tellWatchers);

let best = Infinity;

/** @returns {number} The lowest score so far, in any tab and on either solver; infinity if there is none. */
export function bestScore() {
  try {
    const stored = Number(localStorage.getItem(KEY));
    if (stored > 0) best = Math.min(best, stored);
  } catch {
    // A sandboxed page has no storage, so its best score lasts until it closes.
  }
  return best;
}

/** @param {number} score That of a finished round. */
export function recordScore(score) {
  if (score >= bestScore()) return;
  best = score;
  tellWatchers();
  try {
    localStorage.setItem(KEY, String(best));
  } catch {
    // As above.
  }
}
