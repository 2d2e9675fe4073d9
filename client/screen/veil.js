import { cssColor } from "./format.js";
import { surface } from "./surfaces.js";

/** @typedef {{x: number, y: number, radius: number, strength: number}} Light in the screen's device pixels */

// Darkness has no sharp edge, so a small picture of it serves any screen.
const SIZE = 256;

/** A picture of darkness with a hole for each light. It is painted again only where the lights have changed. */
export class Veil {
  #context = surface(SIZE, SIZE);
  canvas = this.#context.canvas;
  /** What the picture shows, if anything. @type {{color: number, width: number, height: number, lights: Light[]} | undefined} */
  #shown;
  #spot;

  /** @param {() => CanvasImageSource} spot returns the shape of a hole */
  constructor(spot) {
    this.#spot = spot;
    this.canvas.addEventListener("contextrestored", () => (this.#shown = undefined));
  }

  /** @param {import("./brush.js").Brush} brush of the screen @param {number} color @param {Light[]} lights which the veil keeps */
  update({ width, height, context: screen }, color, lights) {
    const before = this.#shown;
    this.#shown = { color, width, height, lights };
    /** @param {Light} light */
    const boxOf = ({ x, y, radius }) => [(x - radius) / width, (y - radius) / height, (x + radius) / width, (y + radius) / height].map((share) => share * SIZE);
    const alike = before?.color === color && before.width === width && before.height === height;
    const changes = alike ? [...unmatched(before.lights, lights), ...unmatched(lights, before.lights)].map(boxOf) : [[0, 0, SIZE, SIZE]];
    if (changes.length === 0) return;

    const [left, top] = [0, 1].map((side) => Math.floor(Math.min(...changes.map((box) => box[side]))));
    const [right, bottom] = [2, 3].map((side) => Math.ceil(Math.max(...changes.map((box) => box[side]))));
    const context = this.#context;
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    context.clearRect(0, 0, SIZE, SIZE);
    context.fillStyle = cssColor(color);
    context.fillRect(0, 0, SIZE, SIZE);
    context.imageSmoothingEnabled = screen.imageSmoothingEnabled;
    context.globalCompositeOperation = "destination-out";
    for (const light of lights) {
      const [x0, y0, x1, y1] = boxOf(light);
      if (x0 >= right || y0 >= bottom || x1 <= left || y1 <= top) continue;
      context.globalAlpha = light.strength;
      context.drawImage(this.#spot(), x0, y0, x1 - x0, y1 - y0);
    }
    context.restore();
  }
}

/** Returns the lights that differ from those in the same places of another list. @param {Light[]} lights @param {Light[]} others */
const unmatched = (lights, others) =>
  lights.filter(({ x, y, radius, strength }, i) => x !== others[i]?.x || y !== others[i].y || radius !== others[i].radius || strength !== others[i].strength);
