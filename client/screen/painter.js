import { getOnce } from "../common/server.js";
import { Brush } from "./brush.js";
import { faceChanges, faceOf } from "./faces.js";
import { Files } from "./files.js";
import { PAGE_TYPEFACE, fontArrivals, typefaceOf } from "./fonts.js";
import { OPAQUE, Op, PX, ratio, text } from "./format.js";
import { Lights } from "./lights.js";
import { Scenery } from "./scenery.js";
import { Sprites, drawTile } from "./sprites.js";

/** @typedef {(url: string) => Promise<Blob>} PictureSource */

const BLACK = 0xff;
/** What may come before a game's Clear. @type {number[]} */
const PAINT_NOTHING = [Op.Size, Op.Camera, Op.SeatColor, Op.Sound, Op.Music];

/** @type {PictureSource} */
export const pictureFromServer = async (url) => (await getOnce(url)).blob();

/** Reports whether the first thing that a list paints is an opaque Clear. @param {Int32Array} words */
function startsByCovering(words) {
  let at = 0;
  while (at < words.length && PAINT_NOTHING.includes(words[at] & 0xff)) at += 1 + (words[at] >>> 8);
  return (words[at] & 0xff) === Op.Clear && (words[at + 1] & OPAQUE) === OPAQUE;
}

/** Carries out one game's draw lists. */
export class Painter {
  scenery = new Scenery((brush, words) => this.#run(brush, words));
  #sprites = new Sprites();
  #lights = new Lights();
  #fontArrivals = fontArrivals();
  #images;
  #game;
  #size;
  #speaker;
  #seatColors;

  /**
   * A painter with no speaker and no seat colours changes nothing but its canvas.
   * @param {import("./screen.js").GameInfo} game
   * @param {import("./speaker.js").Speaker} [speaker]
   * @param {import("./seat-colors.js").SeatColors} [seatColors]
   * @param {PictureSource} [pictureAt]
   */
  constructor(game, speaker, seatColors, pictureAt = pictureFromServer) {
    this.#game = game;
    this.#size = { width: game.width, height: game.height };
    this.#speaker = speaker;
    this.#seatColors = seatColors;
    this.#images = new Files(game.name, "picture", async (url) => createImageBitmap(await pictureAt(url)));
  }

  /** Starts with the pictures that another painter has, if it paints the same game. @param {Painter} other */
  takePictures(other) {
    if (other.#game.name === this.#game.name) this.#images = other.#images;
  }

  /** @param {CanvasRenderingContext2D} context @param {Int32Array} words @param {import("./layout.js").Size} size of the screen */
  frame(context, words, size) {
    this.#size = size;
    // Recorded text was laid out without the font that has just come.
    if (this.#fontArrivals !== fontArrivals()) this.scenery.lost = true;
    this.#fontArrivals = fontArrivals();
    const brush = new Brush(context, !this.#game.pixelated);
    if (!startsByCovering(words)) brush.clear(BLACK);
    this.#look(brush, (this.#size.width * PX) / 2, (this.#size.height * PX) / 2, 1);
    this.#lights.reset();
    this.#run(brush, words);
    this.scenery.endFrame();
    this.#speaker?.endFrame();
    this.#seatColors?.endFrame();
  }

  /** @param {Brush} brush @param {number} x @param {number} y @param {number} zoom */
  #look(brush, x, y, zoom) {
    // The canvas has whole pixels, so its shape is not quite the game's. The larger scale leaves no gap.
    const scale = (zoom * Math.max(brush.width / this.#size.width, brush.height / this.#size.height)) / PX;
    brush.aim(scale, brush.width / 2 - x * scale, brush.height / 2 - y * scale);
  }

  /**
   * @param {Brush} brush @param {Int32Array} w
   * @returns {boolean} whether the result is final: it lacks no image, and has no player's picture, which may change
   */
  #run(brush, w) {
    let final = true;
    let sheet = "";
    let typeface = PAGE_TYPEFACE;
    /** @type {ImageBitmap | undefined} */
    let image;
    for (let end = 0; end < w.length; ) {
      const op = w[end] & 0xff;
      const i = end + 1;
      end = i + (w[end] >>> 8);
      switch (op) {
        case Op.Clear:
          brush.clear(w[i]);
          break;
        case Op.Camera:
          this.#look(brush, w[i], w[i + 1], ratio(w[i + 2]));
          break;
        case Op.Rect:
          brush.rect(w, i);
          break;
        case Op.Gradient:
          brush.gradient(w, i);
          break;
        case Op.Circle:
          brush.circle(w, i);
          break;
        case Op.Face:
          brush.face(w, i, faceOf(w[i + 3]));
          final = false;
          break;
        case Op.Path:
          brush.path(w, i, end);
          break;
        case Op.Text:
          brush.text(w, i, text(w, i + 7, end), typeface);
          break;
        case Op.Font:
          typeface = typefaceOf(this.#game.name, text(w, i, end)) ?? PAGE_TYPEFACE;
          break;
        case Op.Sheet:
          sheet = text(w, i, end);
          image = this.#images.get(sheet);
          if (!image) final = false;
          break;
        case Op.Sprite:
          if (image) this.#sprites.draw(brush, w, i, sheet, image);
          break;
        case Op.Tile:
          if (image) drawTile(brush, w, i, image);
          break;
        case Op.Light:
          this.#lights.add(brush, w, i);
          break;
        case Op.Darkness:
          this.#lights.darken(brush, w[i]);
          break;
        case Op.Glow:
          this.#lights.glow(brush, w, i);
          break;
        case Op.Record:
          this.scenery.record(w[i], w.slice(end, end + w[i + 1]));
          end += w[i + 1];
          break;
        case Op.Replay:
          this.scenery.replay(brush, w, i, this.#images.arrivals + faceChanges());
          break;
        case Op.Sound:
          this.#speaker?.sound(text(w, i + 2, end), ratio(w[i]), ratio(w[i + 1]));
          break;
        case Op.SeatColor:
          this.#seatColors?.use(w[i], w[i + 1]);
          break;
        case Op.Music:
          this.#speaker?.music(text(w, i + 1, end), ratio(w[i]));
          break;
      }
    }
    return final;
  }
}
