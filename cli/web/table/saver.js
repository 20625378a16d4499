/** @import { Core } from "./core.js" */
import { element, setText } from "../shared/dom.js";

/**
 * @param {string} text
 * @returns {string} Its 32-bit FNV-1a hash, in hexadecimal.
 */
function hashOf(text) {
  const hash = [...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619), 2166136261);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** Downloads the round so far, and shows how to replay it. */
export class Saver {
  /**
   * @param {HTMLElement} message
   * @param {Core} core
   */
  constructor(message, core) {
    this.message = message;
    this.core = core;
  }

  /** @param {string} solver */
  save(solver) {
    const { seed } = this.core.state();
    const round = this.core.round();
    // A browser renames a second file of one name, and the command would then replay the first.
    const file = `round-${seed}-${solver}-shot-${round.shots.length}-${hashOf(JSON.stringify(round))}.json`;
    // With --json the digest is printed even if a check fails.
    const command = `carom replay ${file} --engine ${solver} --json`;
    const scene = { format: 1, name: `round ${seed}`, note: `Run ${command} ${this.#promise()}`, ...round };
    const href = URL.createObjectURL(
      new Blob([JSON.stringify(scene, null, 2), "\n"], { type: "application/json" }),
    );
    element("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    setText(this.message, ".run", command);
    this.message.hidden = false;
    this.refresh();
    this.message.scrollIntoView({ block: "nearest" });
  }

  /** The digest of a round saved in mid-shot is known once the balls stop. */
  refresh() {
    if (!this.message.hidden) setText(this.message, ".promise", this.#promise());
  }

  dismiss() {
    this.message.hidden = true;
  }

  #promise() {
    if (this.core.state().phase === "rolling") return "to replay it to the end of this shot.";
    return `and it prints the digest ${this.core.digest()}.`;
  }
}
