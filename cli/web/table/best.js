const KEY = "carom-best-score";

let best = Infinity;
try {
  best = Number(localStorage.getItem(KEY)) || Infinity;
} catch {
  // A sandboxed page has no storage, so its best score lasts until it closes.
}

/**
 * @param {number} score That of a finished round, or infinity.
 * @returns {number} The lowest so far, on either solver; infinity if there is none.
 */
export function bestScore(score) {
  if (score >= best) return best;
  best = score;
  try {
    localStorage.setItem(KEY, String(best));
  } catch {
    // As above.
  }
  return best;
}
