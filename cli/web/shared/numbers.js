/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 * @returns {number}
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * @param {number[]} a A point.
 * @param {number[]} b
 * @returns {number}
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * @param {number} value
 * @param {number} digits Significant ones.
 * @returns {string}
 */
export function figure(value, digits = 4) {
  const rounded = Number(value.toPrecision(digits));
  const plain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e7);
  return (plain ? String(rounded) : rounded.toExponential()).replace("+", "").replaceAll("-", "−");
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string} "1 ball", "1,200 balls".
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
