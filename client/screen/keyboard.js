import { Direction, Method, buttonBit } from "./format.js";

const STICK_KEYS = {
  KeyA: Direction.Left,
  KeyD: Direction.Right,
  KeyW: Direction.Up,
  KeyS: Direction.Down,
  ArrowLeft: Direction.Left,
  ArrowRight: Direction.Right,
  ArrowUp: Direction.Up,
  ArrowDown: Direction.Down,
};

const TAKES_KEYS = "input:not([type=checkbox], [type=button]), textarea, select, [contenteditable], dialog[open]";

/** Reads keys by their place on the keyboard, so that WASD is a cross in every layout. */
export class Keyboard {
  /** @type {Map<string, number>} */
  #bindings = new Map();
  #device;

  /** @param {import("./device.js").Device} device */
  constructor(device) {
    this.#device = device;
    addEventListener("keydown", (event) => this.#down(event));
    addEventListener("keyup", (event) => {
      device.hold(event.code, 0);
      // Firefox clicks a focused button when Space comes up.
      if (this.#isForGame(event)) event.preventDefault();
    });
    addEventListener("blur", () => this.#releaseAll());
    addEventListener("contextmenu", (event) => event.defaultPrevented || this.#releaseAll());
    addEventListener("focusin", (event) => takesKeys(event.target) && this.#releaseAll());
  }

  /** @param {import("./screen.js").GameInfo | null} game */
  setGame(game) {
    this.#releaseAll();
    this.#bindings = new Map(game ? Object.entries(STICK_KEYS) : []);
    // Space would scroll the page, or click the button that was last used.
    if (game) this.#bindings.set("Space", 0);
    game?.buttons?.forEach((button, index) => {
      for (const key of button.keys ?? []) this.#bindings.set(key, (this.#bindings.get(key) ?? 0) | buttonBit(index));
    });
  }

  /** @param {KeyboardEvent} event */
  #down(event) {
    // macOS reports no key's release while Command is down.
    if (event.key === "Meta") this.#releaseAll();
    if (!this.#isForGame(event)) return;
    event.preventDefault();
    this.#device.method = Method.Keys;
    this.#device.hold(event.code, this.#bindings.get(event.code) ?? 0);
  }

  /** @param {KeyboardEvent} event */
  #isForGame(event) {
    const modified = { Control: event.ctrlKey, Meta: event.metaKey, Alt: event.altKey };
    const shortcut = Object.entries(modified).some(([key, down]) => down && key !== event.key);
    return this.#bindings.has(event.code) && !shortcut && !takesKeys(event.target);
  }

  #releaseAll() {
    for (const code of this.#bindings.keys()) this.#device.hold(code, 0);
  }
}

/** @param {EventTarget | null} target */
function takesKeys(target) {
  return target instanceof Element && target.closest(TAKES_KEYS) !== null;
}
