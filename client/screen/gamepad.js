import { pastDeadZone } from "./device.js";
import { Direction, Method, buttonBit } from "./format.js";

/** @typedef {import("./layout.js").Size} Size */

// Indexes of the standard gamepad.
const CLICK = 7;
const BUTTONS = [
  ...[0, 1, 2, 3, 4, 5, 6, 9].map((index, order) => [index, buttonBit(order)]),
  [12, Direction.Up],
  [13, Direction.Down],
  [14, Direction.Left],
  [15, Direction.Right],
];

/** Screen widths a second, at full lean. */
const CURSOR_SPEED = 0.8;

/** Reads gamepads. The right stick moves a cursor, and the right trigger clicks. */
export class Gamepads {
  #device;
  #cursor;
  #connected = false;
  #clicking = false;
  #lastPoll = 0;

  /** @param {import("./device.js").Device} device @param {HTMLElement} cursor */
  constructor(device, cursor) {
    this.#device = device;
    this.#cursor = cursor;
    cursor.hidden = true;
    addEventListener("gamepadconnected", () => (this.#connected = true));
    addEventListener("pointermove", () => (cursor.hidden = true));
  }

  /** @param {Size} size of the game's screen */
  poll(size) {
    if (!this.#connected) return;
    const now = performance.now();
    const seconds = Math.min(now - this.#lastPoll, 50) / 1000;
    this.#lastPoll = now;

    // Every pad drives the one player, in the one window that has the focus.
    const pads = document.hasFocus() ? navigator.getGamepads().filter((pad) => pad !== null) : [];
    /** @param {number} index */
    const down = (index) => pads.some((pad) => pad.buttons[index]?.pressed);
    /** @param {number} index */
    const axis = (index) => pads.reduce((sum, pad) => sum + (index < 2 || pad.mapping === "standard" ? (pad.axes[index] ?? 0) : 0), 0);

    const held = BUTTONS.reduce((all, [index, bit]) => (down(index) ? all | bit : all), 0);
    this.#device.hold("pad buttons", held);
    const leaning = this.#device.lean("pad stick", axis(0), axis(1));
    const aim = pastDeadZone(axis(2), axis(3));
    const clicking = down(CLICK);
    if (aim || clicking !== this.#clicking) this.#point(size, aim ?? { x: 0, y: 0 }, seconds, clicking);
    if (held || leaning || aim || clicking) this.#device.method = Method.Pad;
  }

  /** @param {Size} size @param {{x: number, y: number}} aim @param {number} seconds @param {boolean} down */
  #point({ width, height }, aim, seconds, down) {
    const from = this.#device.pointer.present ? this.#device.pointer : { x: width / 2, y: height / 2 };
    // Speed grows with the square of the lean, for fine aim.
    const distance = Math.hypot(aim.x, aim.y) * CURSOR_SPEED * width * seconds;
    const x = Math.min(Math.max(from.x + aim.x * distance, 0), width);
    const y = Math.min(Math.max(from.y + aim.y * distance, 0), height);
    this.#clicking = down;
    this.#device.point({ x, y, present: true, down });
    this.#cursor.hidden = false;
    this.#cursor.style.left = `${(100 * x) / width}%`;
    this.#cursor.style.top = `${(100 * y) / height}%`;
  }
}
