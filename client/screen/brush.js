import { cssFont } from "./fonts.js";
import { Flip, OPAQUE, TextStyle, cssColor } from "./format.js";
import { Cache } from "./surfaces.js";

/** No text is smaller than this, in CSS pixels. It is draw.LeastText. */
const LEAST_TEXT = 11;
/** @type {CanvasTextAlign[]} */
const ALIGNMENTS = ["left", "center", "right"];

/** @type {Cache<number, string>} */
const colors = new Cache(4096);

/** The widths of lines, by font and then by text. @type {Cache<string, Cache<string, number>>} */
const widths = new Cache(64);

/** @param {number} color */
const style = (color) => colors.get(color) ?? colors.keep(color, cssColor(color));

/** What a brush knows of its canvas's settings before it has set any. */
const unknownSettings = () => ({ fill: NaN, stroke: NaN, lineWidth: NaN, font: "", alignment: "", direction: "" });

/**
 * Draws shapes on one canvas. A shape's arguments are words of a draw list, from index i.
 *
 * The brush maps them to device pixels itself, so that edges can lie on whole ones: tiles then meet
 * with no seam, and pixel art moves by a device pixel at a time and not by one of its own.
 */
export class Brush {
  /** Device pixels in a step of the draw list. */
  scale = 1;
  /** Whether it paints a picture of scenery, in which nothing moves. */
  still = false;
  #originX = 0;
  #originY = 0;
  // A setting costs the browser about as much as a shape, even if nothing changes.
  #settings = unknownSettings();

  /** @param {CanvasRenderingContext2D} context @param {boolean} smooth whether pictures are smoothed */
  constructor(context, smooth) {
    this.context = context;
    this.width = context.canvas.width;
    this.height = context.canvas.height;
    context.imageSmoothingEnabled = smooth;
    context.lineCap = context.lineJoin = "round";
    context.textBaseline = "middle";
  }

  /** @param {number} scale @param {number} originX @param {number} originY where 0,0 lies, in device pixels */
  aim(scale, originX, originY) {
    this.scale = scale;
    this.#originX = originX;
    this.#originY = originY;
  }

  /** @param {number} x */
  x(x) {
    return x * this.scale + this.#originX;
  }

  /** @param {number} y */
  y(y) {
    return y * this.scale + this.#originY;
  }

  /**
   * Place and origin are rounded apart, so that still things keep their distances as the camera
   * moves, and what the camera follows stands still.
   * @param {number} x
   */
  wholeX(x) {
    return Math.round(x * this.scale) - Math.round(Math.floor(this.width / 2) - this.#originX) + Math.floor(this.width / 2);
  }

  /** @param {number} y */
  wholeY(y) {
    return Math.round(y * this.scale) - Math.round(Math.floor(this.height / 2) - this.#originY) + Math.floor(this.height / 2);
  }

  /** Reports whether a box of device pixels is on the canvas. @param {number} x @param {number} y @param {number} width @param {number} height */
  sees(x, y, width, height) {
    return x < this.width && y < this.height && x + width > 0 && y + height > 0;
  }

  /** Has paint draw only in a box of device pixels. @param {number} x @param {number} y @param {number} width @param {number} height @param {() => void} paint */
  within(x, y, width, height, paint) {
    const { context } = this;
    context.save();
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
    paint();
    context.restore();
    this.#settings = unknownSettings();
  }

  /** @param {number} color */
  clear(color) {
    this.#useFill(color);
    this.context.fillRect(0, 0, this.width, this.height);
  }

  /** @param {number} color */
  #useFill(color) {
    if (color !== this.#settings.fill) this.context.fillStyle = style((this.#settings.fill = color));
  }

  /** @param {number} color @param {number} width */
  #useStroke(color, width) {
    const settings = this.#settings;
    if (color !== settings.stroke) this.context.strokeStyle = style((settings.stroke = color));
    if (width !== settings.lineWidth) this.context.lineWidth = settings.lineWidth = width;
  }

  /** Fills the path, or strokes it if width is not 0. @param {number} color @param {number} width */
  #finish(color, width) {
    if (width === 0) {
      this.#useFill(color);
      this.context.fill();
      return;
    }
    this.#useStroke(color, width);
    this.context.stroke();
  }

  /** @param {Int32Array} w @param {number} i */
  rect(w, i) {
    const x = this.wholeX(w[i]);
    const y = this.wholeY(w[i + 1]);
    const width = Math.max(this.wholeX(w[i + 2]) - x, 1);
    const height = Math.max(this.wholeY(w[i + 3]) - y, 1);
    if (!this.sees(x, y, width, height)) return;
    const { context } = this;
    const radius = w[i + 5] * this.scale;
    const border = w[i + 6] && Math.max(Math.round(w[i + 6] * this.scale), 1);
    this.#useFill(w[i + 4]);
    if (radius === 0 && border === 0) {
      context.fillRect(x, y, width, height);
      return;
    }
    context.beginPath();
    context.roundRect(x, y, width, height, radius);
    if (border > 0 && 2 * border < Math.min(width, height)) {
      context.roundRect(x + border, y + border, width - 2 * border, height - 2 * border, Math.max(radius - border, 0));
    }
    context.fill("evenodd");
  }

  /** @param {Int32Array} w @param {number} i */
  gradient(w, i) {
    const x = this.wholeX(w[i]);
    const top = this.wholeY(w[i + 1]);
    const bottom = this.wholeY(w[i + 3]);
    const blend = this.context.createLinearGradient(0, top, 0, bottom);
    blend.addColorStop(0, style(w[i + 4]));
    blend.addColorStop(1, style(w[i + 5]));
    this.context.fillStyle = blend;
    this.#settings.fill = NaN;
    this.context.fillRect(x, top, this.wholeX(w[i + 2]) - x, bottom - top);
  }

  /** @param {Int32Array} w @param {number} i */
  circle(w, i) {
    const x = this.x(w[i]);
    const y = this.y(w[i + 1]);
    const radius = w[i + 2] * this.scale;
    if (!this.sees(x - radius, y - radius, 2 * radius, 2 * radius)) return;
    const border = w[i + 4] * this.scale;
    this.context.beginPath();
    this.context.arc(x, y, radius - border / 2, 0, 2 * Math.PI);
    this.#finish(w[i + 3], border);
  }

  /** @param {Int32Array} w @param {number} i @param {HTMLCanvasElement | undefined} image */
  face(w, i, image) {
    const x = this.x(w[i]);
    const y = this.y(w[i + 1]);
    const radius = w[i + 2] * this.scale;
    if (!image || !this.sees(x - radius, y - radius, 2 * radius, 2 * radius)) return;
    const { context } = this;
    context.save();
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.clip();
    // A photograph is smoothed even in a game of pixel art.
    context.imageSmoothingEnabled = true;
    context.drawImage(image, x - radius, y - radius, 2 * radius, 2 * radius);
    context.restore();
  }

  /** @param {Int32Array} w @param {number} i @param {number} end */
  path(w, i, end) {
    this.context.beginPath();
    for (let at = i + 2; at < end; at += 2) this.context.lineTo(this.x(w[at]), this.y(w[at + 1]));
    this.#finish(w[i], w[i + 1] * this.scale);
  }

  /** @param {Int32Array} w @param {number} i @param {string} line @param {import("./fonts.js").Typeface} typeface */
  text(w, i, line, typeface) {
    const { context } = this;
    const wrapped = w[i + 5] & TextStyle.Wrapped;
    const text = wrapped ? line.trimEnd() : line;
    const x = this.x(w[i]);
    const y = this.y(w[i + 1]);
    // Whole sizes let the browser reuse its glyphs while the camera zooms.
    const asked = Math.round(w[i + 2] * this.scale);
    const least = Math.ceil(LEAST_TEXT * devicePixelRatio);
    let size = Math.max(asked, least);
    if (asked < 1 || !this.sees(0, y - size, 1, 2 * size)) return;
    const maxWidth = w[i + 6] > 0 ? w[i + 6] * this.scale : undefined;
    const excess = maxWidth && !wrapped ? this.#widthOf(text, cssFont(typeface, size)) / maxWidth : 0;
    if (excess > 1) size = Math.max(Math.floor(size / excess), least);
    this.#useFont(cssFont(typeface, size));
    const settings = this.#settings;
    const alignment = ALIGNMENTS[w[i + 5] & TextStyle.Alignment];
    if (alignment !== settings.alignment) context.textAlign = settings.alignment = alignment;
    const direction = w[i + 5] & TextStyle.RightToLeft ? "rtl" : "ltr";
    if (direction !== settings.direction) context.direction = settings.direction = direction;
    if (w[i + 4] !== 0) {
      this.#useStroke(w[i + 4], Math.max(size / 5, 2));
      context.strokeText(text, x, y, maxWidth);
    }
    this.#useFill(w[i + 3]);
    context.fillText(text, x, y, maxWidth);
  }

  /** @param {string} font */
  #useFont(font) {
    if (font !== this.#settings.font) this.context.font = this.#settings.font = font;
  }

  /** @param {string} text @param {string} font */
  #widthOf(text, font) {
    const inFont = widths.get(font) ?? widths.keep(font, new Cache(256));
    const known = inFont.get(text);
    if (known !== undefined) return known;
    this.#useFont(font);
    return inFont.keep(text, this.context.measureText(text).width);
  }

  /**
   * Draws part of an image in a box of device pixels.
   * @param {import("./sprites.js").Source} source
   * @param {number} x @param {number} y @param {number} width @param {number} height
   * @param {number} flips @param {number} angle in radians @param {number} opacity up to 255
   */
  picture(source, x, y, width, height, flips, angle, opacity) {
    const { context } = this;
    const transformed = flips !== 0 || angle !== 0;
    if (transformed) {
      context.translate(x + width / 2, y + height / 2);
      context.rotate(angle);
      context.scale(flips & Flip.X ? -1 : 1, flips & Flip.Y ? -1 : 1);
      if (flips & Flip.Diagonal) {
        context.transform(0, 1, 1, 0, 0, 0);
        [width, height] = [height, width];
      }
      x = -width / 2;
      y = -height / 2;
    }
    if (opacity !== OPAQUE) context.globalAlpha = opacity / OPAQUE;
    context.drawImage(source.image, source.x, source.y, source.width, source.height, x, y, width, height);
    if (opacity !== OPAQUE) context.globalAlpha = 1;
    if (transformed) context.resetTransform();
  }
}
