// Decides whom each gamepad of this machine steers: the page's own player, a player of its own, or no one.
import { recall, remember } from "../common/storage.js";
import { randomTag } from "../net/identity.js";
import { isTV } from "../room/role.js";
import { connectedGamepads } from "../screen/gamepad-reader.js";
import { Gestures } from "./gestures.js";
import { GamepadPlayer } from "./player.js";

/**
 * @import { Core, GameInfo, Status } from "../room/core.js"
 * @import { Order } from "../room/lobby-orders.js"
 * @import { Gesture } from "./gestures.js"
 * @import { Claim, Page } from "./player.js"
 *
 * @typedef {object} Plugged a gamepad that the browser lists
 * @property {Gestures} gestures
 * @property {"new" | "page" | "idle" | GamepadPlayer} steers
 *   A new one has pressed no button, and may be pedals, so it steers with the page's player.
 */

/** As long as a room keeps the seat of a player who is away. */
const KEPT_MS = 60_000;
const NOTICE_MS = 5000;

export class GamepadSeats {
  /** @type {GamepadPlayer[]} */
  players = [];
  /** Hears what a gamepad would mean in a lobby, with the core of its player. @type {(order: Order, core: Core, index: number) => void} */
  onOrder = () => {};
  /** @type {Map<number, Plugged>} */
  #plugged = new Map();
  /** The room as the page's own peer sees it, while that is in it. @type {{status: Status, game: GameInfo} | null} */
  #room = null;
  #notice = { text: "", until: 0 };
  #page;
  #storageKey;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    // Filed under the page's secret, so that a frame or a duplicated tab has claims of its own.
    this.#storageKey = `gamepads/${page.visit.secret}`;
    page.screen.chooseGamepads = () => this.#poll();
  }

  /** What the gamepads' players should read now, or "". */
  get notice() {
    return performance.now() < this.#notice.until ? this.#notice.text : "";
  }

  /** The core of the player who leads the room, if that is one of these. */
  get leader() {
    return this.players.find(({ status, session }) => status?.leads && session?.running)?.session?.core;
  }

  /** The indexes of the gamepads that steer the page's own player. */
  get pagesOwn() {
    return [...this.#plugged].filter(([, { steers }]) => steers === "page").map(([index]) => index);
  }

  /**
   * @param {Status} status of the page's own peer, which the room holds
   * @param {GameInfo} game
   */
  tend(status, game) {
    const arriving = !this.#room;
    this.#room = { status, game };
    if (arriving) {
      const { claims = [], at = 0 } = recall("sessionStorage", this.#storageKey) ?? {};
      if (Date.now() - at < KEPT_MS) claims.forEach((/** @type {Claim} */ claim) => this.#add(claim));
    }
    this.#store(this.players); // a page that crashes says no goodbye
  }

  /** @param {GamepadPlayer[]} players whose seats this page's next load takes back */
  #store(players) {
    remember("sessionStorage", this.#storageKey, { claims: players.map(({ claim }) => claim), at: Date.now() });
  }

  /** @param {boolean} backSoon keeps the seats for this page's next load */
  async leave(backSoon) {
    if (!this.#room) return;
    const players = this.players.splice(0);
    this.#store(backSoon ? players : []);
    this.#room = null;
    this.#plugged.clear();
    await Promise.all(players.map((player) => player.leave(backSoon)));
  }

  /** Gives a gamepad a seat of its own. @param {number} index */
  seat(index) {
    const plugged = this.#plugged.get(index);
    if (!plugged || !this.#room || plugged.steers instanceof GamepadPlayer) return;
    const { status, game } = this.#room;
    const joining = this.players.filter((player) => (player.status?.seat ?? -1) < 0);
    if (status.roster.filter(({ fillIn }) => !fillIn).length + joining.length >= game.maxPlayers) {
      if (plugged.steers === "new") plugged.steers = "idle";
      this.#say("The room is full: there is no seat for that gamepad.");
      return;
    }
    const taken = [...status.roster, ...this.players.map(({ claim }) => claim)].map(({ name }) => name);
    let number = 1;
    while (taken.includes(`Pad ${number}`)) number++;
    const secret = `${this.#page.visit.secret}-${randomTag()}`;
    this.#bind(this.#add({ id: plugged.gestures.id, index, name: `Pad ${number}`, secret }), index);
  }

  /**
   * Gives up a player's seat. If the page's own player has no gamepad, this one steers that player from now on.
   * @param {GamepadPlayer} player
   */
  unseat(player) {
    player.leave(false);
    this.#remove(player, !isTV && this.pagesOwn.length === 0 ? "page" : "idle");
  }

  /**
   * A name is given on joining, so the player leaves and comes back to the same seat.
   * @param {GamepadPlayer} player
   * @param {string} wanted
   */
  rename(player, wanted) {
    const { name, error } = this.#page.core.call.cleanName(wanted);
    if (error) this.#say(error);
    if (error || name === player.claim.name || !this.players.includes(player)) return;
    player.leave(true);
    this.#remove(player, "new");
    this.#add({ ...player.claim, name });
  }

  /** @returns {(index: number) => boolean} whether a gamepad steers the page's own player */
  #poll() {
    const now = performance.now();
    const pads = this.#room ? connectedGamepads() : [];
    for (const [index, { gestures, steers }] of this.#plugged) {
      if (pads[index]?.id === gestures.id) continue;
      this.#plugged.delete(index);
      if (steers instanceof GamepadPlayer) steers.missingSince = now;
    }
    pads.forEach((pad, index) => pad && this.#read(pad, index, now));
    for (const player of this.players) if (now - (player.missingSince ?? now) > KEPT_MS) this.unseat(player);
    return this.#steersPage;
  }

  /** @param {number} index */
  #steersPage = (index) => {
    const plugged = this.#plugged.get(index);
    return !isTV && document.hasFocus() && (plugged?.steers === "new" || plugged?.steers === "page");
  };

  /**
   * @param {Gamepad} pad
   * @param {number} index
   * @param {number} now
   */
  #read(pad, index, now) {
    const plugged = this.#plugged.get(index) ?? { gestures: new Gestures(pad), steers: "new" };
    this.#plugged.set(index, plugged);
    const gesture = plugged.gestures.read(pad, now);
    // One that comes back at another index may be someone else's of the same make, so it must press a button.
    const waiting = plugged.steers === "new" ? this.players.filter(({ missingSince, claim }) => missingSince !== null && claim.id === pad.id) : [];
    const returning = waiting.find(({ claim }) => claim.index === index) ?? (gesture && waiting.find(({ claim }) => claim.id !== connectedGamepads()[claim.index]?.id));
    if (returning) {
      this.#bind(returning, index);
    } else if (plugged.steers instanceof GamepadPlayer) {
      plugged.steers.inMenu = plugged.gestures.inMenu;
      if (gesture) this.#obey(plugged.steers, gesture);
    } else if (gesture && document.hasFocus()) {
      if (plugged.steers === "new" && !isTV && this.pagesOwn.length === 0) plugged.steers = "page";
      if (gesture === (plugged.steers === "page" ? "hold" : "press")) this.seat(index);
    }
    if (!returning) this.#passOrder(plugged, index);
  }

  /**
   * @param {Plugged} plugged
   * @param {number} index
   */
  #passOrder({ gestures: { order }, steers }, index) {
    if (!order) return;
    if (steers instanceof GamepadPlayer && steers.session?.running) this.onOrder(order, steers.session.core, index);
    else if (steers === "page" && document.hasFocus()) this.onOrder(order, this.#page.core, index);
  }

  /**
   * @param {GamepadPlayer} player
   * @param {Gesture} gesture
   */
  #obey(player, gesture) {
    if (gesture === "hold") this.unseat(player);
    if ((gesture !== "previous" && gesture !== "next") || !player.session?.running) return;
    const { games, call } = player.session.core;
    const current = games.findIndex(({ name }) => name === player.status?.game);
    if (player.status?.leads) call.playGame(games[(current + (gesture === "next" ? 1 : games.length - 1)) % games.length].name, "");
    else this.#say("Only the leader changes the game.");
  }

  /** @param {Claim} claim */
  #add(claim) {
    /** @type {GamepadPlayer} */
    const player = new GamepadPlayer(claim, this.#page, {
      unseated: (failure) => {
        player.leave(false);
        this.#remove(player, "idle");
        if (failure) this.#say(`${claim.name} has no seat: ${failure.message}`);
      },
      refused: (notice) => this.#say(notice),
    });
    this.players.push(player);
    this.#page.core.call.party.shareScreen(true);
    return player;
  }

  /**
   * @param {GamepadPlayer} player
   * @param {number} index
   */
  #bind(player, index) {
    const plugged = /** @type {Plugged} */ (this.#plugged.get(index));
    plugged.steers = player;
    plugged.gestures.finish();
    player.claim.index = index;
    player.missingSince = null;
  }

  /**
   * @param {GamepadPlayer} player
   * @param {Plugged["steers"]} next for its gamepad
   */
  #remove(player, next) {
    this.players = this.players.filter((other) => other !== player);
    for (const plugged of this.#plugged.values()) if (plugged.steers === player) plugged.steers = next;
    this.#page.core.call.party.shareScreen(this.players.length > 0);
  }

  /** @param {string} text */
  #say(text) {
    this.#notice = { text, until: performance.now() + NOTICE_MS };
  }
}
