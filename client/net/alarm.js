/**
 * A timer that keeps time in a hidden tab. There a page gets no animation
 * frames and one timer a second, but a worker's timers and messages go on.
 */
export class Alarm {
  #worker = new Worker(new URL("alarm-worker.js", import.meta.url));

  /**
   * Calls back after the delay, in place of any call that is still due.
   * @param {number} delayMs
   * @param {() => void} callback
   */
  set(delayMs, callback) {
    this.#worker.onmessage = callback;
    this.#worker.postMessage(Math.ceil(delayMs));
  }

  stop() {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}
