/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * Leaves the same text alone: a screen reader would repeat it, and a selection in it would be lost.
 * @param {ParentNode} root
 * @param {string} selector
 * @param {string} text
 */
export function setText(root, selector, text) {
  const part = find(root, selector, HTMLElement);
  if (part.textContent !== text) part.textContent = text;
}

/**
 * @param {string} markup One of carom's own files, never a user's text.
 * @returns {DocumentFragment}
 */
export function fragment(markup) {
  return element("template", { innerHTML: markup }).content;
}

/**
 * Gives the canvas one pixel for each of the screen's, and a context that counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D}
 */
export function sharpContext(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return context;
}

/**
 * Calls `tick` once before the next paint, however often it is asked to, and again while it returns true.
 * @param {(seconds: number) => boolean} tick Gets the time since its last call in the same run.
 * @returns {() => void} Asks for a call.
 */
export function animation(tick) {
  let waiting = false;
  /** @param {number} [last] */
  const request = (last) => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame((now) => {
      waiting = false;
      // A tab that was hidden goes on from where it was.
      if (tick(Math.min((now - (last ?? now)) / 1000, 0.25))) request(now);
    });
  };
  return () => request();
}
