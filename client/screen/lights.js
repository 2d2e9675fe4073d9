import { cssColor, ratio } from "./format.js";
import { Cache, surface } from "./surfaces.js";
import { Veil } from "./veil.js";

/** @typedef {import("./brush.js").Brush} Brush */

const SPOT_RADIUS = 64;
// Without a GPU, stretching a glow costs twenty times as much as copying one. So glows are kept at
// their size on the screen, which is rounded to one of this many in each doubling.
const SIZES_PER_DOUBLING = 16;
const MOST_KEPT_PIXELS = 3e6;
const LARGEST_KEPT_RADIUS = 256;

/** Draws darkness, the lights that pierce it, and glows. */
export class Lights {
  #veil = new Veil(() => this.#spot(0));
  /** @type {import("./veil.js").Light[]} */
  #waiting = [];
  /** @type {Cache<number, HTMLCanvasElement>} */
  #spots = new Cache(64);
  /** By colour and radius. @type {Map<number, HTMLCanvasElement>} */
  #glows = new Map();
  #keptPixels = 0;

  reset() {
    this.#waiting = [];
  }

  /** @param {Brush} brush @param {Int32Array} w @param {number} i */
  add(brush, w, i) {
    this.#waiting.push({ x: brush.x(w[i]), y: brush.y(w[i + 1]), radius: w[i + 2] * brush.scale, strength: ratio(w[i + 3]) });
  }

  /** @param {Brush} brush @param {number} color */
  darken(brush, color) {
    this.#veil.update(brush, color, this.#waiting);
    this.reset();
    // Pixel art hides the steps of a veil that is not smoothed, which is ten times as quick without a GPU.
    brush.context.drawImage(this.#veil.canvas, 0, 0, brush.width, brush.height);
  }

  /** @param {Brush} brush @param {Int32Array} w @param {number} i */
  glow(brush, w, i) {
    const radius = w[i + 2] * brush.scale;
    const x = brush.x(w[i]) - radius;
    const y = brush.y(w[i + 1]) - radius;
    if (!brush.sees(x, y, 2 * radius, 2 * radius)) return;
    const { context } = brush;
    const color = w[i + 3] & ~0xff;
    const kept = this.#keptGlow(color, radius);
    context.globalCompositeOperation = "lighter";
    context.globalAlpha = (w[i + 3] & 0xff) / 255;
    if (kept) {
      context.drawImage(kept, brush.wholeX(w[i]) - kept.width / 2, brush.wholeY(w[i + 1]) - kept.height / 2);
    } else {
      const smooth = context.imageSmoothingEnabled;
      context.imageSmoothingEnabled = true;
      context.drawImage(this.#spot(color), x, y, 2 * radius, 2 * radius);
      context.imageSmoothingEnabled = smooth;
    }
    context.globalCompositeOperation = "source-over";
    context.globalAlpha = 1;
  }

  /** Returns a disc of about that radius, or nothing if there is no room to keep one. @param {number} color @param {number} wanted */
  #keptGlow(color, wanted) {
    const radius = Math.round(2 ** (Math.round(Math.log2(wanted) * SIZES_PER_DOUBLING) / SIZES_PER_DOUBLING));
    if (!(radius >= 1 && radius <= LARGEST_KEPT_RADIUS)) return undefined;
    const key = color + radius - 1; // in place of the alpha
    if (!this.#glows.has(key) && this.#keptPixels < MOST_KEPT_PIXELS) {
      this.#glows.set(key, disc(color, radius));
      // A small canvas still costs the browser some memory.
      this.#keptPixels += (2 * Math.max(radius, SPOT_RADIUS)) ** 2;
    }
    return this.#glows.get(key);
  }

  /** @param {number} color */
  #spot(color) {
    return this.#spots.get(color) ?? this.#spots.keep(color, disc(color, SPOT_RADIUS));
  }
}

/** Returns a disc that fades toward its rim. @param {number} color with no alpha @param {number} radius */
function disc(color, radius) {
  const context = surface(2 * radius, 2 * radius);
  const fade = context.createRadialGradient(radius, radius, 0, radius, radius, radius);
  for (let t = 0; t <= 1; t += 1 / 8) fade.addColorStop(t, cssColor(color | (255 * (1 - t * t * (3 - 2 * t)))));
  context.fillStyle = fade;
  context.fillRect(0, 0, 2 * radius, 2 * radius);
  return context.canvas;
}
