// Turns a replay into draw lists. peer/internal/driver/browser/replay_js.go is the other side.
import { bundleVersion } from "../common/bundle.js";

/**
 * @import { GameInfo } from "../room/core.js"
 *
 * @typedef {{error: string, ticks: number, complete: boolean, pictures: Uint8Array<ArrayBuffer>[]}} Opened only error is set for a refusal
 * @typedef {{seat: number, name: string, text: string}} Line an announcement has no name
 *
 * @typedef {object} Wish
 * @property {number} at in ticks, with a fraction
 * @property {number} view a seat, SHARED_VIEW or RECORDED_VIEW
 * @property {Uint8Array} report from Device.report
 * @property {number} lineCount of the chat that is shown already
 *
 * @typedef {object} Picture
 * @property {Uint8Array} list empty if there is nothing to draw
 * @property {string} note what is wrong at this moment
 * @property {string} [game]
 * @property {number} view a seat, or SHARED_VIEW
 * @property {string[]} names of each seat's player, or ""
 * @property {number} lineCount
 * @property {Line[]} [lines] the latest, if lineCount has changed
 *
 * @typedef {object} Projector an open replay
 * @property {GameInfo[]} games
 * @property {number} ticks
 * @property {(wish: Wish) => Picture | Promise<Picture>} draw
 */

export const TICKS_A_SECOND = 60;
export const SHARED_VIEW = -1;
export const RECORDED_VIEW = -2;
export const UNDRAWABLE = "it holds something that the game cannot draw";

const CHECK_EVERY_MS = 500;
const OPENING_MS = 20_000;
const DRAWING_MS = 3000;

/**
 * Runs the bundle in a worker. A file may come from anyone, and a game that is given nonsense
 * may never finish drawing it. A worker can be ended, and the page goes on.
 */
export class Booth {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: bundleVersion() });
  /** @type {{resolve: (answer: any) => void, reject: (error: Error) => void} | null} */
  #waiting = null;
  /** @type {Promise<GameInfo[]>} */
  #games = this.#await(Infinity);

  constructor() {
    this.#worker.onmessage = ({ data }) => (data.failure ? this.close(data.failure) : this.#waiting?.resolve(data.answer));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.close(`a part of the player did not come from ${location.host}`);
    };
    this.#games.catch(() => {}); // open reports it
  }

  /** Throws a clause about the file if it is refused. @param {Uint8Array} file @returns {Promise<Projector & Opened>} */
  async open(file) {
    const games = await this.#games;
    this.#worker.postMessage({ file }, [file.buffer]);
    /** @type {Opened} */
    const opened = await this.#await(OPENING_MS);
    if (opened.error) throw new Error(opened.error);
    return {
      ...opened,
      games,
      draw: (wish) => {
        this.#worker.postMessage({ wish });
        return this.#await(DRAWING_MS);
      },
    };
  }

  /** @param {string} [why] is what a call that is under way throws */
  close(why = "it was closed") {
    this.#worker.terminate();
    this.#waiting?.reject(new Error(why));
  }

  /** Counts checks and not the clock's time, so that a device that slept is not taken for a stuck one. @param {number} limitMs */
  #await(limitMs) {
    let waitedMs = 0;
    const timer = setInterval(() => (waitedMs += CHECK_EVERY_MS) > limitMs && this.close(UNDRAWABLE), CHECK_EVERY_MS);
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject })).finally(() => clearInterval(timer));
  }
}
