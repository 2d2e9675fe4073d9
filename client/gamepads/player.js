// A gamepad's own player: a further peer in this page, with a core and a session of its own.
import { Session } from "../room/session.js";
import { GamepadControls } from "./controls.js";

/**
 * @import { Visit } from "../common/visit.js"
 * @import { Core, Status } from "../room/core.js"
 * @import { Screen } from "../screen/screen.js"
 *
 * @typedef {object} Claim what a reload needs to give a gamepad its seat back
 * @property {string} id the gamepad's make
 * @property {number} index where the browser last listed it
 * @property {string} name
 * @property {string} secret
 *
 * @typedef {{core: Core, screen: Screen, room: string, visit: Visit}} Page
 *
 * @typedef {object} Observer
 * @property {(failure: {code?: string, message: string} | null) => void} unseated
 * @property {(notice: string) => void} refused the host has turned down something that was asked in this player's name
 */

export class GamepadPlayer {
  /** Since when the browser has not listed the gamepad, or null. @type {number | null} */
  missingSince = performance.now();
  /** Whether the gamepad's buttons are meant for the page just now, and not for the game. */
  inMenu = false;
  /** @type {Status | null} */
  status = null;
  /** @type {Session | null} */
  session = null;
  #gone = false;
  #controls;

  /**
   * @param {Claim} claim
   * @param {Page} page
   * @param {Observer} observer
   */
  constructor(claim, page, { unseated, refused }) {
    this.claim = claim;
    this.#controls = new GamepadControls(page.screen, () => (this.missingSince === null && !this.inMenu ? claim.index : -1));
    this.#join(page, { unseated: (failure) => this.#gone || unseated(failure), refused }).catch((error) => this.#gone || unseated(error));
  }

  /**
   * @param {Page} page
   * @param {Observer} observer
   */
  async #join({ core: pagesCore, room, visit: { password, game } }, { unseated, refused }) {
    const core = await pagesCore.twin();
    if (this.#gone) return;
    const { name, secret } = this.claim;
    /** @type {Visit} */
    const visit = { name, secret, password, game, intent: "join" };
    this.session = new Session({ core, screen: this.#controls, room, visit, kind: "gamepad" }, {
      welcomed: () => core.call.party.shareScreen(true),
      changed: () => {
        const before = this.status;
        this.status = core.call.status();
        if (this.status.game !== before?.game) this.#controls.dropPointer();
        if (this.status.noticeCount > (before?.noticeCount ?? 0)) refused(this.status.notice);
        this.#controls.cursor.dataset.seat = String(this.status.seat);
        // The leader has given its seat to a watcher. The session is still at work, and must end later.
        if (this.status.place >= 0 && this.status.seat < 0) queueMicrotask(() => unseated(null));
      },
      failed: unseated,
    });
  }

  /** @param {boolean} backSoon keeps the seat */
  async leave(backSoon) {
    this.#gone = true;
    this.#controls.cursor.remove();
    if (this.session && !this.session.ended) await this.session.leave(backSoon);
  }
}
