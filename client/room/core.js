// The wasm bundle: the games and all the netcode. peer/internal/driver/browser is the other side.
//
// What happens every tick or message crosses as numbers and bytes in the bundle's
// memory. What is rare crosses as ordinary values, through Calls and Driver.
import { measureText } from "../screen/fonts.js";

/**
 * @import { Member, Packet } from "../net/signaling.js"
 *
 * @typedef {{name: string, color: number}} Team
 * @typedef {"lobby" | "playing" | "ended"} Stage a game with no lobby is always playing
 *
 * @typedef {object} GameInfo
 * @property {string} name
 * @property {string} title
 * @property {string} about
 * @property {string} help
 * @property {number} maxPlayers
 * @property {number} width
 * @property {number} height
 * @property {boolean} pixelated
 * @property {boolean} stick
 * @property {boolean} aimStick
 * @property {boolean} levels
 * @property {boolean} secrets it hides some of its state from some players
 * @property {Team[]} teams
 * @property {{name: string, label: string, keys: string[], toggle: boolean}[]} buttons
 * @property {{name: string, label: string, options: string[]}[]} settings
 *
 * @typedef {"direct" | "turn" | "server"} Path
 * @typedef {{seat: number, name: string, pingMs: number, isHost: boolean, away: boolean, bot: boolean,
 *   fillIn: boolean, path: Path, loading: boolean, otherBuild: boolean, x: number, y: number, face: string,
 *   ready: boolean, team: number}} Player
 *   a fill-in is a bot that the host runs; face names the player's picture, or is ""; team is an index of the game's teams, or -1
 * @typedef {{place: number, name: string, tv: boolean, isHost: boolean, away: boolean, bot: boolean, queue: number,
 *   loading: boolean, otherBuild: boolean, face: string}} Watcher queue is the position in the queue for a seat, or 0
 * @typedef {{number: number, seat: number, name: string, text: string}} ChatLine a notice has no name
 *
 * @typedef {object} Status
 * @property {string} phase
 * @property {string} problem what is wrong for now
 * @property {string} error what has ended the visit
 * @property {string} notice the last refusal of something that this player asked for
 * @property {number} noticeCount
 * @property {string} game
 * @property {Stage} stage
 * @property {string} level
 * @property {number} seat -1 if none
 * @property {number} place this peer's seat, or its place among the watchers, or -1
 * @property {number} shown the seat whose view the screen shows, or -1
 * @property {number} leader a seat, or -1
 * @property {boolean} leads this player is the leader
 * @property {boolean} isHost
 * @property {boolean} provisional
 * @property {boolean} headlessHost
 * @property {boolean} headless a dedicated host is in the room, hosting or not
 * @property {boolean} headlessOwns it opened the room
 * @property {string[]} removed who is kept out
 * @property {number} bots
 * @property {number[]} settings
 * @property {Player[]} roster
 * @property {Watcher[]} watchers with the TVs
 * @property {boolean} noWatching
 * @property {boolean} faceCleared the leader has cleared this player's picture
 * @property {number} stuck how many have reached the server, but no seat
 * @property {ChatLine[]} chat
 *
 * @typedef {{roundTripMs: number, jitterMs: number, bufferMs: number, loss: number,
 *   bytesIn: number, bytesOut: number, messagesIn: number, messagesOut: number,
 *   corrections: number, path: Path, snapshots: number, bytesPerSnapshot: number}} Stats the part that the graph shows
 *
 * @typedef {(data: Uint8Array, error: string) => void} LevelCallback
 *
 * @typedef {object} Driver what the core asks of the page; it must not call back at once
 * @property {(to: string, reliable: boolean, data: Uint8Array<ArrayBuffer>) => void} send
 * @property {(to: bigint, reliable: boolean, data: Uint8Array) => void} forward
 * @property {() => void} checkServer
 * @property {(id: string) => void} dial
 * @property {(id: string) => void} hangup
 * @property {(game: string, name: string, version: string, arrived: LevelCallback) => void} fetchLevel
 * @property {(fault: string) => void} report
 * @property {(slot: string, file: string, replaces: string) => void} store
 *
 * @typedef {object} PartyCalls
 * @property {(seat: number) => void} follow
 * @property {(shared: boolean) => void} shareScreen has the game draw for several players, as on a TV
 * @property {(wanted: boolean) => void} queue
 * @property {() => void} giveUpSeat
 * @property {(seat: number, watcherPlace: number) => void} swap
 * @property {(allowed: boolean) => void} allowWatching
 * @property {(ready: boolean) => void} setReady
 * @property {(team: number) => void} chooseTeam
 * @property {() => void} startMatch
 * @property {(pixels: Uint8Array) => string} setFace returns an error, or ""; no pixels means no picture
 * @property {(place: number) => Uint8Array} face
 * @property {(place: number) => void} clearFace
 *
 * @typedef {object} Calls
 * @property {GameInfo[]} games
 * @property {(name: string) => {name: string, error: string}} cleanName
 * @property {(config: {game: string, name: string, kind: "laptop" | "phone" | "tv" | "gamepad", watch: boolean,
 *   instance: number, seed: Uint8Array, browser: string, checkpoint: string, anyBuild: boolean,
 *   driver: Driver}) => string} start returns an error, or ""
 * @property {(id: string, members: Member[], forwarding: boolean) => void} welcome
 * @property {(member: Member) => void} joined
 * @property {(id: string) => void} left
 * @property {() => void} serverLost
 * @property {(id: string) => void} linkUp
 * @property {(id: string) => void} linkDown
 * @property {(id: string, turn: boolean) => void} linkUsesTURN
 * @property {(data: Uint8Array) => void} offerLevel spares a fetch, if the room's match turns out to use that level
 * @property {(keepSeat: boolean) => void} leave
 * @property {(text: string) => {reply: string, error: string}} chat
 * @property {(game: string, level: string) => void} playGame
 * @property {(index: number, option: number) => void} setSetting
 * @property {(count: number) => void} setBots
 * @property {(place: number) => void} remove
 * @property {() => void} removeHeadless
 * @property {(index: number) => void} letBackIn
 * @property {() => string} checkpoint
 * @property {(delayMs: number, jitterMs: number, loss: number) => void} impair
 * @property {(show: boolean) => void} showGhosts
 * @property {import("../front/room.js").FrontCalls} front
 * @property {PartyCalls} party
 * @property {import("../replay/tools.js").ReplayCalls} replays
 * @property {import("./worlds.js").WorldCalls} worlds
 * @property {() => Status} status
 * @property {() => Stats} stats
 * @property {() => {field: string, bytes: number}[]} costs what each field of State takes in a snapshot now, the dearest first
 *
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} mem
 * @property {(size: number) => number} inbox the address of that many bytes, or 0 if it is too many
 * @property {(from: bigint, forwarded: boolean, reliable: boolean) => void} receive
 * @property {() => number} advance
 * @property {(frameAt: number) => number} draw
 * @property {() => number} frame
 * @property {() => number} revision
 */

const utf8 = new TextDecoder();

export class Core {
  /** Called if the bundle stops, which only a fault in it can cause. */
  onCrash = () => {};
  /** The server's tag for the bundle that this page runs. @type {string | null} */
  version = null;
  /** @type {Driver | null} */
  #driver = null;
  #module;
  #exports;
  #frame = new Uint8Array(0);

  /**
   * @param {Response} response the bundle
   * @param {Promise<unknown>} [runtime] resolves once wasm_exec.js has run, if it may not have yet
   */
  static async load(response, runtime) {
    const [module] = await Promise.all([WebAssembly.compileStreaming(response), runtime]);
    return Core.#run(module, response.headers.get("ETag"));
  }

  /** @param {WebAssembly.Module} module @param {string | null} version */
  static async #run(module, version) {
    const go = new Go();
    /** @type {Core} */
    let core = /** @type {never} */ (null);
    const page = {
      now: () => performance.now(),
      wallClock: () => Date.now(),
      /** @type {(to: bigint, forwarded: number, reliable: number, address: number, size: number) => void} */
      send: (to, forwarded, reliable, address, size) => {
        const data = core.#bytes(address, size);
        if (forwarded) core.#driver?.forward(to, reliable !== 0, data);
        else core.#driver?.send(BigInt.asUintN(64, to).toString(16).padStart(16, "0"), reliable !== 0, data);
      },
      /** Each of the three strings is an address and a size. @param {...number} spans */
      measureText: (...spans) => {
        const [game, font, text] = [0, 2, 4].map((i) => utf8.decode(core.#bytes(spans[i], spans[i + 1])));
        return measureText(game, font, text);
      },
    };
    const instance = await WebAssembly.instantiate(module, { ...go.importObject, page });
    go.exit = () => core?.onCrash();
    go.run(instance);
    const calls = Reflect.get(globalThis, "roundtableCore");
    if (!calls) throw new Error("the game stopped as it started: the browser's console says why");
    core = new Core(/** @type {Exports} */ (/** @type {unknown} */ (instance.exports)), calls, module);
    core.version = version;
    return core;
  }

  /**
   * @param {Exports} exports
   * @param {Calls} calls
   * @param {WebAssembly.Module} module
   */
  constructor(exports, calls, module) {
    this.#module = module;
    this.#exports = exports;
    this.call = calls;
    this.games = calls.games;
  }

  /** Returns another core, which shares only the compiled code with this one. */
  async twin() {
    const twin = await Core.#run(this.#module, this.version);
    Reflect.set(globalThis, "roundtableCore", this.call); // or the twin's memory could never be freed
    return twin;
  }

  /** @param {Omit<Parameters<Calls["start"]>[0], "seed">} config */
  start(config) {
    this.#driver = config.driver;
    const error = this.call.start({ ...config, seed: crypto.getRandomValues(new Uint8Array(32)) });
    if (error) throw new Error(error);
  }

  /**
   * @param {string} from
   * @param {boolean} reliable
   * @param {Uint8Array} message
   */
  receive(from, reliable, message) {
    if (this.#put(message)) this.#exports.receive(BigInt(`0x${from}`), false, reliable);
  }

  /** @param {Packet} packet */
  receiveForwarded({ from, reliable, data }) {
    if (this.#put(data)) this.#exports.receive(from, true, reliable);
  }

  /**
   * Runs what is due.
   * @param {Uint8Array} input from Screen.input
   * @returns {number} the milliseconds until more is due
   */
  advance(input) {
    this.#put(input);
    return this.#exports.advance();
  }

  /**
   * @param {number} frameAt when the display began the frame, on the clock of performance.now
   * @returns {Uint8Array | null} the draw list, valid until the next call
   */
  draw(frameAt) {
    const size = this.#exports.draw(frameAt);
    if (size < 0) return null;
    if (size > this.#frame.length) this.#frame = new Uint8Array(size * 2);
    this.#frame.set(this.#bytes(this.#exports.frame(), size));
    return this.#frame.subarray(0, size);
  }

  /** Changes whenever the status does, but for pings and positions. */
  get revision() {
    return this.#exports.revision();
  }

  /** @param {Uint8Array} data */
  #put(data) {
    const address = this.#exports.inbox(data.length);
    if (address !== 0) this.#bytes(address, data.length).set(data);
    return address !== 0;
  }

  /**
   * A view that lasts until the next call into the bundle, whose memory may then grow and move.
   * @param {number} address
   * @param {number} size
   */
  #bytes(address, size) {
    return new Uint8Array(this.#exports.mem.buffer, address >>> 0, size);
  }
}
