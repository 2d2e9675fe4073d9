import { Brush } from "./brush.js";
import { PX } from "./format.js";
import { surface } from "./surfaces.js";

/** Frames for which an unused record is kept: longer than the draw list relies on it. */
const LIFE = 600;
/** Pixels held for records that are not on screen. */
const SPARE_PIXELS = 12e6;
/** Past this, a picture would cost more memory than a phone allows a canvas. */
const MAX_PIXELS = 12e6;
const MAX_SIDE = 8192;

/**
 * @typedef {object} Recording
 * @property {Int32Array} words
 * @property {number} used the last frame that showed it
 * @property {number} scale at which it was last shown, or 0
 * @property {number} arrivals the count of loaded images when its picture was made
 * @property {boolean} [final] no image that arrives can change its picture
 * @property {HTMLCanvasElement} [picture]
 */

/** Keeps the recorded parts of draw lists, and a picture of each. */
export class Scenery {
  /** Whether Go must be told to record everything again. */
  lost = true;
  /** @type {Map<number, Recording>} */
  #records = new Map();
  #frame = 0;
  #paint;

  /** @param {(brush: Brush, words: Int32Array) => boolean} paint reports whether what it painted is final */
  constructor(paint) {
    this.#paint = paint;
  }

  /** @param {number} id @param {Int32Array} words */
  record(id, words) {
    this.#records.set(id, { words, used: this.#frame, scale: 0, arrivals: 0 });
  }

  /** @param {Brush} brush @param {Int32Array} w @param {number} i @param {number} arrivals of images so far */
  replay(brush, w, i, arrivals) {
    const record = this.#records.get(w[i]);
    if (!record) {
      this.lost = true;
      return;
    }
    record.used = this.#frame;
    const x = brush.wholeX(w[i + 1]);
    const y = brush.wholeY(w[i + 2]);
    const width = brush.wholeX(w[i + 3]) - x;
    const height = brush.wholeY(w[i + 4]) - y;
    if (width < 1 || height < 1 || !brush.sees(x, y, width, height)) return;

    // Tiles are pictures already: they are joined at their own size, and serve every zoom.
    const scale = w[i + 5] ? 1 / PX : brush.scale;
    const zooming = record.scale !== 0 && record.scale !== scale;
    record.scale = scale;
    if (zooming || (!record.final && record.arrivals !== arrivals)) discard(record);
    const { context } = brush;
    if (!record.picture && !zooming) {
      this.#makePicture(record, w.subarray(i + 1, i + 5), scale, context.imageSmoothingEnabled);
      record.arrivals = arrivals;
    }
    if (record.picture) context.drawImage(record.picture, x, y, width, height);
    else brush.within(x, y, width, height, () => this.#paint(brush, record.words));
  }

  /** @param {Recording} record @param {Int32Array} area @param {number} scale @param {boolean} smooth */
  #makePicture(record, area, scale, smooth) {
    const [left, top, right, bottom] = Array.from(area, (edge) => Math.round(edge * scale));
    const width = right - left;
    const height = bottom - top;
    if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE) return;
    const brush = new Brush(surface(width, height), smooth);
    brush.still = true;
    brush.aim(scale, -left, -top);
    record.final = this.#paint(brush, record.words);
    record.picture = brush.context.canvas;
  }

  /** Frees what has gone unused for longest. */
  endFrame() {
    let spare = 0;
    /** @type {Recording | undefined} */
    let oldest;
    for (const [id, record] of this.#records) {
      if (this.#frame - record.used > LIFE) {
        discard(record);
        this.#records.delete(id);
      } else if (record.picture && record.used < this.#frame) {
        spare += record.picture.width * record.picture.height;
        if (!oldest || record.used < oldest.used) oldest = record;
      }
    }
    if (oldest && spare > SPARE_PIXELS) discard(oldest);
    this.#frame++;
  }

  discardPictures() {
    this.#records.forEach(discard);
  }
}

/** @param {Recording} record */
function discard(record) {
  // Safari frees a canvas's memory late unless it is emptied.
  if (record.picture) record.picture.width = 0;
  record.picture = undefined;
}
