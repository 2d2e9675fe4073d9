/** Makes an off-screen canvas. @param {number} width @param {number} height */
export function surface(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * A map that starts afresh when it is full, for things that are cheap to make again.
 * @template K, V
 * @extends {Map<K, V>}
 */
export class Cache extends Map {
  #limit;

  /** @param {number} limit */
  constructor(limit) {
    super();
    this.#limit = limit;
  }

  /** @param {K} key @param {V} value */
  keep(key, value) {
    if (this.size >= this.#limit) this.clear();
    this.set(key, value);
    return value;
  }
}
