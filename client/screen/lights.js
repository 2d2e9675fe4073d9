import { cssColor, ratio } from "./format.js";
import { Cache, surface } from "./surfaces.js";

/** @typedef {import("./brush.js").Brush} Brush */

const SPOT_RADIUS = 64;
// Darkness has no sharp edge, so a small picture of it serves any screen.
const VEIL_SIZE = 256;

/** Draws darkness, the lights that pierce it, and glows. */
export class Lights {
  #veil = surface(VEIL_SIZE, VEIL_SIZE);
  /** @type {{x: number, y: number, radius: number, strength: number}[]} */
  #waiting = [];
  /** @type {Cache<number, HTMLCanvasElement>} */
  #spots = new Cache(64);

  reset() {
    this.#waiting.length = 0;
  }

  /** @param {Brush} brush @param {Int32Array} w @param {number} i */
  add(brush, w, i) {
    this.#waiting.push({ x: brush.x(w[i]), y: brush.y(w[i + 1]), radius: w[i + 2] * brush.scale, strength: ratio(w[i + 3]) });
  }

  /** @param {Brush} brush @param {number} color */
  darken(brush, color) {
    const veil = this.#veil;
    veil.setTransform(VEIL_SIZE / brush.width, 0, 0, VEIL_SIZE / brush.height, 0, 0);
    veil.globalAlpha = 1;
    veil.globalCompositeOperation = "copy";
    veil.fillStyle = cssColor(color);
    veil.fillRect(-1, -1, brush.width + 2, brush.height + 2);
    veil.globalCompositeOperation = "destination-out";
    for (const { x, y, radius, strength } of this.#waiting) {
      veil.globalAlpha = strength;
      veil.drawImage(this.#spot(0), x - radius, y - radius, 2 * radius, 2 * radius);
    }
    this.reset();

    const { context } = brush;
    context.save();
    context.imageSmoothingEnabled = true;
    context.drawImage(veil.canvas, 0, 0, brush.width, brush.height);
    context.restore();
  }

  /** @param {Brush} brush @param {Int32Array} w @param {number} i */
  glow(brush, w, i) {
    const radius = w[i + 2] * brush.scale;
    const x = brush.x(w[i]) - radius;
    const y = brush.y(w[i + 1]) - radius;
    if (!brush.sees(x, y, 2 * radius, 2 * radius)) return;
    const { context } = brush;
    context.save();
    context.imageSmoothingEnabled = true;
    context.globalCompositeOperation = "lighter";
    context.globalAlpha = (w[i + 3] & 0xff) / 255;
    context.drawImage(this.#spot(w[i + 3] & ~0xff), x, y, 2 * radius, 2 * radius);
    context.restore();
  }

  /** Returns a disc that fades toward its rim. @param {number} color with no alpha */
  #spot(color) {
    const known = this.#spots.get(color);
    if (known) return known;
    const context = surface(2 * SPOT_RADIUS, 2 * SPOT_RADIUS);
    const fade = context.createRadialGradient(SPOT_RADIUS, SPOT_RADIUS, 0, SPOT_RADIUS, SPOT_RADIUS, SPOT_RADIUS);
    for (let t = 0; t <= 1; t += 1 / 8) fade.addColorStop(t, cssColor(color | (255 * (1 - t * t * (3 - 2 * t)))));
    context.fillStyle = fade;
    context.fillRect(0, 0, 2 * SPOT_RADIUS, 2 * SPOT_RADIUS);
    return this.#spots.keep(color, context.canvas);
  }
}
