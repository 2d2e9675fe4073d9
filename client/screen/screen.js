// The game's screen: it paints draw lists, plays their sounds and gathers input. It knows no game.
// peer/internal/draw is the other end.

import { onTouchScreen } from "../common/dom.js";
import { ScreenAwake } from "./awake.js";
import { Device } from "./device.js";
import { Field } from "./field.js";
import { Method, Op, ratio, startsOf } from "./format.js";
import { Gamepads } from "./gamepad.js";
import { nameKeysInHelp, nameKeysInList } from "./key-names.js";
import { KeyboardLayout } from "./keyboard-layout.js";
import { Keyboard } from "./keyboard.js";
import { fit, fitPad } from "./layout.js";
import { Mouse } from "./mouse.js";
import { Painter } from "./painter.js";
import { part } from "./parts.js";
import { watchPointer } from "./pointer.js";
import { SeatColors } from "./seat-colors.js";
import { Speaker } from "./speaker.js";
import { surface } from "./surfaces.js";
import { TouchControls } from "./touch.js";
import { ViewSlot } from "./view-slot.js";

/** @typedef {{name: string, label: string, keys: string[] | null, toggle: boolean}} ButtonInfo */

/**
 * @typedef {object} GameInfo
 * @property {string} name
 * @property {string} title
 * @property {string} help
 * @property {number} width
 * @property {number} height
 * @property {boolean} pixelated
 * @property {boolean} stick
 * @property {boolean} aimStick
 * @property {ButtonInfo[] | null} buttons
 */

const PRESS_BUZZ_MS = 12;
// A game plays loudest what concerns the viewer's own player, so a pad lets them feel those sounds.
const LOUD = 0.85;
const SOUND_BUZZ_MS = 60;
// The sound of a press comes within this time, and has been felt already.
const REST_AFTER_BUZZ_MS = 400;

export class Screen {
  canvas = document.createElement("canvas");
  viewSlot = new ViewSlot(this.canvas);
  /** Is called before each reading of the gamepads, and says which of them steer this player. @type {() => (index: number) => boolean} */
  chooseGamepads = () => () => document.hasFocus();
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
  #cursor = part("cursor");
  #device = new Device();
  #field = new Field(this.#device, (code) => this.#game?.stick === true && this.#keyboard.binds(code));
  #keyboard = new Keyboard(this.#device);
  // Recorded scenery may name keys too.
  #layout = new KeyboardLayout(() => this.#painter && (this.#painter.scenery.lost = true));
  #mouse = new Mouse(this.canvas, this.#device);
  #touch = new TouchControls(this.#device);
  #gamepads = new Gamepads(this.#device, this.#cursor);
  #speaker = new Speaker();
  #seatColors = new SeatColors();
  #awake = new ScreenAwake();
  #root = part("root", this.#awake.video, part("game", this.canvas, this.#cursor), this.#touch.stick, this.#touch.buttons, this.#touch.extras);
  /** @type {GameInfo | null} */
  #game = null;
  /** Whether a view in JavaScript sets the input, so that the keys and the touch controls would do nothing. */
  #viewSteers = false;
  /** @type {Painter | undefined} */
  #painter;
  /** @type {Painter | undefined} */
  #rehearsed;
  /** Of the screen that the game draws on. */
  #size = { width: 1, height: 1 };
  #room = { width: 0, height: 0 };
  /** @type {string[]} */
  #playerNames = [];
  #touchable = onTouchScreen();
  /** The devicePixelRatio that the canvas was fitted for, or 0 if it must be fitted again. */
  #fittedRatio = 0;
  #isPad = false;
  #muted = false;
  #silent = false;
  #buzzedAt = -Infinity;

  /** @param {HTMLElement} element a positioned element with a size of its own, which the screen fills */
  constructor(element) {
    element.append(part("frame", this.#root, this.#field.element));
    this.#device.hasField = true;
    // The on-screen keyboard takes the place of the touch controls.
    for (const type of ["focusin", "focusout"]) this.#field.element.addEventListener(type, () => (this.#fittedRatio = 0));
    this.canvas.setAttribute("role", "img");
    if (this.#touchable) this.#device.method = Method.Touch;
    watchPointer(this.canvas, this.#device, () => this.#game && this.#size);
    addEventListener("pointermove", () => (this.#cursor.hidden = true));
    // Resizing blanks a canvas, so it waits for the next frame.
    new ResizeObserver(() => (this.#fittedRatio = 0)).observe(this.#root);
    this.canvas.addEventListener("contextrestored", () => this.#painter?.scenery.discardPictures());
    this.#root.addEventListener("pointerdown", (event) => this.#onPointerDown(event));
    // Safari zooms, selects and shows its magnifier whatever the CSS says, unless touches are cancelled.
    for (const type of ["touchstart", "touchmove", "contextmenu"]) {
      this.#root.addEventListener(type, (event) => event.cancelable && event.preventDefault(), { passive: false });
    }
    this.viewSlot.onOwnInput = (own) => own === this.#viewSteers || this.#setControls(own);
    this.setGame(null);
  }

  /** Prepares for a game. With null the screen is blank and leaves the keys alone. @param {GameInfo | null} game */
  setGame(game) {
    this.#painter?.scenery.discardPictures();
    this.#game = game;
    this.#painter = game ? new Painter(game, this.#speaker, this.#seatColors) : undefined;
    if (this.#rehearsed) this.#painter?.takePictures(this.#rehearsed);
    this.#rehearsed = undefined;
    this.#field.close();
    this.viewSlot.setGame(game?.name);
    this.#setControls(false);
    this.#speaker.setGame(game?.name);
    this.#awake.setWanted(game !== null);
    this.#device.point({ present: false });
    this.#cursor.hidden = true;
    this.canvas.setAttribute("aria-label", game?.title ?? "");
    this.#root.hidden = true;
  }

  /** Paints a frame unseen and unheard, so that its pictures are here if that game is next. @param {GameInfo} game @param {Uint8Array} bytes of a draw.List */
  rehearse(game, bytes) {
    this.#rehearsed = new Painter(game);
    this.#rehearsed.frame(surface(game.width, game.height), new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4), game);
    this.#rehearsed.scenery.discardPictures();
  }

  /** @param {boolean} viewSteers */
  #setControls(viewSteers) {
    this.#viewSteers = viewSteers;
    for (const controls of [this.#keyboard, this.#mouse, this.#touch]) controls.setGame(viewSteers ? null : this.#game);
    this.#fittedRatio = 0;
  }

  /** @param {boolean} muted */
  setMuted(muted) {
    this.#muted = muted;
    this.#speaker.setMuted(muted || this.#silent);
  }

  /** Leaves the sound to another screen, whatever the player's own switch says. @param {boolean} silent */
  setSilent(silent) {
    if (silent === this.#silent) return;
    this.#silent = silent;
    this.setMuted(this.#muted);
  }

  /** Makes the screen all controls, with no picture. @param {boolean} isPad */
  setPad(isPad) {
    if (isPad === this.#isPad) return;
    this.#isPad = isPad;
    if (isPad) this.viewSlot.setGame(this.#game?.name); // a pad shows no view, and steers through Read
    if (isPad && this.#viewSteers) this.#setControls(false);
    this.#fittedRatio = 0;
    // A pad keeps none of the scenery that the game records.
    if (this.#painter) this.#painter.scenery.lost = true;
  }

  /** The size of the game's screen, the room that there is for it in CSS pixels, and whether the game has a second stick. */
  get layout() {
    return { size: this.#size, room: this.#room, aimStick: this.#game?.aimStick ?? false };
  }

  get showsPicture() {
    return !this.#isPad;
  }

  /** @param {number} ms */
  vibrate(ms) {
    this.#buzzedAt = performance.now();
    // Chrome logs an error for a page that has not been touched yet.
    if (typeof navigator.vibrate === "function" && navigator.userActivation?.hasBeenActive) navigator.vibrate(ms);
  }

  /** Tries for sound without waiting for a gesture, on a screen that no one may ever touch. */
  askForSound() {
    this.#speaker.wake();
  }

  soundIsBlocked() {
    return this.#speaker.blocked;
  }

  /** Tells which words on the canvas are no keys, whatever they look like. @param {string[]} names */
  setPlayerNames(names) {
    this.#playerNames = names;
  }

  /** Returns the game's help, with the keys named as on this player's keyboard. */
  help() {
    const help = this.#game?.help ?? "";
    return this.#layout.differs ? nameKeysInHelp(help, this.#labelOf) : help;
  }

  /** Returns the report for draw.Feed, in memory that is reused. A tap is in one report only. */
  input() {
    if (this.#game) this.#gamepads.poll(this.layout, this.chooseGamepads());
    const scenery = this.#painter?.scenery;
    const report = this.#device.report(scenery?.lost ?? true, this.#room);
    if (scenery) scenery.lost = false;
    return report;
  }

  /** Paints a frame. @param {Uint8Array} bytes of a draw.List @param {number} length of the list, in bytes */
  render(bytes, length) {
    if (!this.#game || !this.#painter) return;
    const words = new Int32Array(bytes.buffer, bytes.byteOffset, length / 4);
    this.#field.follow(words);
    const { width, height } = (words[0] & 0xff) === Op.Size ? { width: words[1], height: words[2] } : this.#game;
    if (this.#fittedRatio !== devicePixelRatio || width !== this.#size.width || height !== this.#size.height) {
      this.#size = { width, height };
      this.#fit(this.#game);
    }
    if (this.#isPad) {
      this.#seatColors.takeFrom(words);
      this.#buzzForSounds(words);
      return;
    }
    // For a gamepad, "Press A" means its button.
    const renames = this.#layout.differs && this.#device.method === Method.Keys;
    this.#painter.frame(this.#context, renames ? nameKeysInList(words, this.#labelOf, this.#playerNames) : words, this.#size);
    this.viewSlot.show(words, this.#muted || this.#silent);
  }

  /** @param {Int32Array} words */
  #buzzForSounds(words) {
    const loud = startsOf(Op.Sound, words).some((start) => ratio(words[start + 1]) >= LOUD);
    if (loud && performance.now() - this.#buzzedAt > REST_AFTER_BUZZ_MS) this.vibrate(SOUND_BUZZ_MS);
  }

  /** @type {import("./key-names.js").LabelOf} */
  #labelOf = (letter) => (this.#keyboard.binds(`Key${letter}`) ? this.#layout.label(letter) : undefined);

  /** @param {PointerEvent} event */
  #onPointerDown(event) {
    // The keys come back from the chat, or from another frame.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    window.focus();
    if (event.pointerType === "mouse") return;
    if (this.#isPad && event.target !== this.#root) this.vibrate(PRESS_BUZZ_MS);
    this.#device.method = Method.Touch;
    if (!this.#touchable) this.#fittedRatio = 0;
    this.#touchable = true;
  }

  /** Gives the canvas one pixel for each of the display's. @param {GameInfo} game */
  #fit(game) {
    const root = this.#root;
    root.hidden = false;
    const touch = this.#touchable && !this.#viewSteers && getComputedStyle(root).getPropertyValue("--touch-controls").trim() !== "none";
    const controls = { stick: touch && game.stick, aim: touch && game.aimStick, buttons: touch ? this.#touch.buttons.childElementCount : 0 };
    const box = root.getBoundingClientRect();
    const margins = { left: box.left, right: document.documentElement.clientWidth - box.right };
    const place = fit(box, margins, this.#size, controls);
    this.#room = place.room;
    root.dataset.controls = !touch ? "none" : this.#isPad ? "pad" : place.below ? "below" : "beside";
    root.classList.toggle("screen-pad", this.#isPad);
    root.classList.toggle("screen-aiming", game.aimStick === true);
    this.#fittedRatio = devicePixelRatio;
    if (this.#isPad) {
      const top = this.#touch.extras.offsetHeight;
      const { clear, button, split, base, strip } = fitPad({ width: box.width, height: box.height - top }, margins, controls);
      this.#setLengths({ button, split, base, strip, top, "clear-left": clear.left, "clear-right": clear.right });
      return;
    }
    this.#setLengths({ button: place.button, strip: place.strip, "clear-left": place.clear.left, "clear-right": place.clear.right });
    for (const key of /** @type {const} */ (["x", "y", "width", "height"])) {
      const pixels = Math.round(place[key] * devicePixelRatio);
      root.style.setProperty(`--game-${key}`, `${pixels / devicePixelRatio}px`);
      if (key === "width" || key === "height") this.canvas[key] = Math.max(pixels, 1);
    }
  }

  /** Hands lengths in CSS pixels to screen.css. @param {Record<string, number>} lengths */
  #setLengths(lengths) {
    for (const [name, length] of Object.entries(lengths)) this.#root.style.setProperty(`--${name}`, `${length}px`);
  }
}
