import { assetURL } from "../common/addresses.js";
import { Files } from "./files.js";
import { onGesture, onReturn } from "./permission.js";
import { loadSound } from "./sounds.js";

/** @import { Sound } from "./sounds.js" */

/** A sound that takes longer than this to load is not played late. */
const LATE_MS = 250;
/** Copies of a sound closer together than this would only be louder. */
const SPACING_S = 0.03;
const FADE_S = 0.1;
/** Leaves the network and the processor to a game's first frames. */
const PRIME_AFTER_MS = 500;
/** A running context whose clock has stood for this long is dead. */
const STALLED_MS = 1000;

/** @typedef {{source: AudioBufferSourceNode, gain: GainNode}} Voice */

/** Plays a game's sounds and music. Only the first is loaded before it can be heard. */
export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Files<Sound> | undefined} */
  #files;
  #game = "";
  /** @type {HTMLAudioElement | undefined} */
  #primer;
  #muted = false;
  /** Whether this game has asked for any sound. */
  #gameHasSound = false;
  /** The context's clock, and when it was first seen to read so. @type {{time: number, since: number} | undefined} */
  #clock;
  /** @type {WeakMap<Sound, number>} */
  #lastStart = new WeakMap();
  /** @type {Map<string, Voice & {volume: number, wanted: boolean}>} */
  #loops = new Map();

  constructor() {
    onGesture(() => this.wake());
    onReturn(() => this.#settle());
    document.addEventListener("visibilitychange", () => document.hidden && this.#settle());
    if (navigator.userActivation?.hasBeenActive) this.wake();
  }

  /** @param {string | undefined} name */
  setGame(name) {
    for (const loop of this.#loops.values()) loop.source.stop();
    this.#loops.clear();
    this.#files = name === undefined ? undefined : new Files(name, "sound", (url) => this.#decode(url));
    this.#game = name ?? "";
    this.#gameHasSound = false;
    this.#chooseSession();
  }

  /** @param {boolean} muted */
  setMuted(muted) {
    this.#muted = muted;
    this.#settle();
  }

  /** @param {string} name @param {number} volume @param {number} pitch */
  sound(name, volume, pitch) {
    this.#noteSound(name);
    if (!this.#audible() || !(volume > 0 && pitch > 0 && pitch < Infinity)) return;
    const asked = performance.now();
    /** @param {Sound | undefined} sound */
    const play = (sound) => {
      const context = this.#audible();
      if (!context || !sound || performance.now() - asked > LATE_MS) return;
      if (context.currentTime - (this.#lastStart.get(sound) ?? -1) < SPACING_S) return;
      this.#lastStart.set(sound, context.currentTime);
      start(context, { ...sound, playbackRate: pitch }, volume);
    };
    play(this.#files?.get(name, play));
  }

  /** Keeps a loop playing through this frame. @param {string} name @param {number} volume */
  music(name, volume) {
    this.#noteSound(name);
    const context = this.#audible();
    if (!context || !(volume >= 0)) return;
    let loop = this.#loops.get(name);
    if (!loop) {
      const sound = this.#files?.get(name);
      if (!sound) return;
      loop = { ...start(context, { ...sound, loop: true }, 0), volume: 0, wanted: true };
      this.#loops.set(name, loop);
    }
    if (loop.volume !== volume) loop.gain.gain.setTargetAtTime(volume, context.currentTime, FADE_S);
    loop.volume = volume;
    loop.wanted = true;
  }

  /** Fades out the loops that this frame did not ask for. */
  endFrame() {
    const context = this.#audible();
    if (!context) return;
    for (const [name, loop] of this.#loops) {
      if (!loop.wanted) {
        loop.gain.gain.setTargetAtTime(0, context.currentTime, FADE_S);
        loop.source.stop(context.currentTime + 5 * FADE_S);
        this.#loops.delete(name);
      }
      loop.wanted = false;
    }
  }

  #audible() {
    return !this.#muted && this.#context?.state === "running" ? this.#context : undefined;
  }

  /** @param {string} name */
  #noteSound(name) {
    if (this.#gameHasSound) return;
    this.#gameHasSound = true;
    this.#chooseSession();
    const url = assetURL(this.#game, name, "sound");
    setTimeout(() => this.#prime(url), PRIME_AFTER_MS);
  }

  /**
   * In Chromium, the first AudioContext blocks the page while the browser starts its sound, for up to
   * 200 ms. On a host that stops the match. An element that loads a sound starts it in the background.
   * @param {string} url
   */
  #prime(url) {
    if (!this.#primer && !this.#context && !this.#muted) this.#primer = new Audio(url);
  }

  /** Whether the browser waits for a gesture before it plays sound. */
  get blocked() {
    return !this.#silenced() && this.#context !== undefined && this.#context.state !== "running";
  }

  /** Starts the sound, if the browser allows that now. */
  wake() {
    if (typeof AudioContext === "undefined") return;
    if (!this.#context || (!this.#muted && this.#isStuck(this.#context))) this.#replaceContext();
    this.#settle();
  }

  /**
   * After a call or a locked screen, iOS may leave a context interrupted for good, or running with
   * its clock stopped. Only a new context cures either.
   * @param {AudioContext} context
   */
  #isStuck({ state, currentTime }) {
    if (state !== "running") return state === "interrupted";
    // A new context may take seconds to start its device, and replacing it would only start that again.
    if (currentTime === 0) return false;
    if (this.#clock?.time !== currentTime) this.#clock = { time: currentTime, since: performance.now() };
    return performance.now() - this.#clock.since > STALLED_MS;
  }

  /** Decoded sounds serve any context, and the next frame starts the music again. */
  #replaceContext() {
    this.#context?.close().catch(() => {});
    this.#loops.clear();
    this.#lastStart = new WeakMap();
    this.#clock = undefined;
    const context = (this.#context = new AudioContext());
    context.onstatechange = () => {
      this.#clock = undefined;
      // An interruption can end in "suspended". To resume before its end would take the sound from another app.
      if (context.state === "suspended" && !this.#silenced()) this.#settle();
    };
  }

  #silenced() {
    return this.#muted || document.hidden;
  }

  #settle() {
    this.#chooseSession();
    // Either is refused during an interruption. The next gesture tries again.
    (this.#silenced() ? this.#context?.suspend() : this.#context?.resume())?.catch(() => {});
  }

  /**
   * On an iPhone, "playback" is heard with the silent switch on, but stops the player's own music.
   * "ambient" lets that music play, so the page uses it whenever it has nothing to be heard.
   */
  #chooseSession() {
    const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
    const type = this.#gameHasSound && !this.#silenced() ? "playback" : "ambient";
    if (audioSession && audioSession.type !== type) audioSession.type = type;
  }

  /** @param {string} url */
  #decode(url) {
    return loadSound(url, () => /** @type {AudioContext} */ (this.#context));
  }
}

/** @param {AudioContext} context @param {AudioBufferSourceOptions} options @param {number} volume @returns {Voice} */
function start(context, options, volume) {
  const source = new AudioBufferSourceNode(context, options);
  const gain = new GainNode(context, { gain: volume });
  source.connect(gain).connect(context.destination);
  source.start();
  return { source, gain };
}
