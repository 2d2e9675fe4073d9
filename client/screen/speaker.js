import { Files, download } from "./files.js";

/** A sound that takes longer than this to load is not played late. */
const LATE_MS = 250;
/** Copies of a sound closer together than this would only be louder. */
const SPACING_S = 0.03;
const FADE_S = 0.1;

/** @typedef {{source: AudioBufferSourceNode, gain: GainNode}} Voice */

/** Plays a game's sounds and music. Nothing is loaded until it can be heard. */
export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Files<AudioBuffer> | undefined} */
  #files;
  #muted = false;
  /** @type {WeakMap<AudioBuffer, number>} */
  #lastStart = new WeakMap();
  /** @type {Map<string, Voice & {volume: number, wanted: boolean}>} */
  #loops = new Map();

  constructor() {
    // Browsers allow sound only after a gesture, and differ in which ones count.
    for (const gesture of ["keydown", "mousedown", "pointerup", "touchend"]) {
      addEventListener(gesture, () => this.#wake(), { capture: true, passive: true });
    }
    document.addEventListener("visibilitychange", () => this.#settle());
    if (navigator.userActivation?.hasBeenActive) this.#wake();
  }

  /** @param {string | undefined} name */
  setGame(name) {
    for (const loop of this.#loops.values()) loop.source.stop();
    this.#loops.clear();
    this.#files = name === undefined ? undefined : new Files(name, "wav", (url) => this.#decode(url));
  }

  /** @param {boolean} muted */
  setMuted(muted) {
    this.#muted = muted;
    this.#settle();
  }

  /** @param {string} name @param {number} volume @param {number} pitch */
  sound(name, volume, pitch) {
    if (!this.#audible() || !(volume > 0 && pitch > 0 && pitch < Infinity)) return;
    const asked = performance.now();
    /** @param {AudioBuffer | undefined} buffer */
    const play = (buffer) => {
      const context = this.#audible();
      if (!context || !buffer || performance.now() - asked > LATE_MS) return;
      if (context.currentTime - (this.#lastStart.get(buffer) ?? -1) < SPACING_S) return;
      this.#lastStart.set(buffer, context.currentTime);
      start(context, { buffer, playbackRate: pitch }, volume);
    };
    play(this.#files?.get(name, play));
  }

  /** Keeps a loop playing through this frame. @param {string} name @param {number} volume */
  music(name, volume) {
    const context = this.#audible();
    if (!context || !(volume >= 0)) return;
    let loop = this.#loops.get(name);
    if (!loop) {
      const buffer = this.#files?.get(name);
      if (!buffer) return;
      loop = { ...start(context, { buffer, loop: true }, 0), volume: 0, wanted: true };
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

  #wake() {
    this.#context ??= new AudioContext();
    this.#settle();
  }

  #settle() {
    if (this.#muted || document.hidden) void this.#context?.suspend();
    else void this.#context?.resume();
  }

  /** @param {string} url */
  async #decode(url) {
    const bytes = await (await download(url)).arrayBuffer();
    return /** @type {AudioContext} */ (this.#context).decodeAudioData(bytes);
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
