// Reloads a page whose game is older than the server's, so that everyone plays by the same rules.
import { fileURL } from "../common/addresses.js";
import { loadVisit, saveVisit } from "../common/visit.js";

/**
 * @import { Visit } from "../common/visit.js"
 * @import { Status } from "./core.js"
 */

// How long the host waits for a player or a TV to come back and take the match over.
const HANDOVER_MS = 8000;
// For this long after an update, a room of the old version may only be waiting for its host's turn.
const SETTLE_MS = 20_000;
const RETRY_MS = 2000;
// Nodes with different bundles could send a page back and forth.
const MOST_IN_A_ROW = 5;

/**
 * A proxy may weaken a tag, or mark it with an encoding.
 * @param {string | null} etag
 */
const hashIn = (etag) => /[0-9a-f]{16,}/.exec(etag ?? "")?.[0];

export class Update {
  /** The server's bundle, if that is not this page's. @type {{hash: string, since: number} | null} */
  #newer = null;
  #tried = false;
  #own;
  #room;
  #visit;

  /**
   * @param {string | null} etag of the bundle that this page runs
   * @param {string} room
   * @param {Visit & {update?: {hash: string, at: number, inARow: number}}} visit
   */
  constructor(etag, room, visit) {
    this.#room = room;
    this.#own = hashIn(etag);
    this.#visit = visit;
  }

  /** Asks the server, which answers once it has compiled its game. */
  async check() {
    // An uncached answer from the bundle's own address would make Chrome drop the code that it has compiled and kept.
    const response = await fetch(fileURL("game.wasm?check"), { method: "HEAD", cache: "no-store" }).catch(() => null);
    const hash = response?.ok && hashIn(response.headers.get("ETag"));
    // If a reload has not brought this bundle, a cache or another node is in the way, and a second would not either.
    if (hash && this.#own && hash !== this.#own && hash !== this.#visit.update?.hash) {
      this.#newer = { hash, since: this.#newer?.since ?? performance.now() };
    }
  }

  /**
   * Reloads if that is due. The host goes last, so that someone holds the match throughout.
   * @param {() => Status} currentStatus
   */
  tend(currentStatus) {
    if (!this.#newer || this.#tried) return;
    const { isHost, place, roster, watchers } = currentStatus();
    const players = roster.filter(({ seat, fillIn }) => seat !== place && !fillIn);
    const tvs = watchers.filter((watcher) => watcher.place !== place && watcher.tv);
    const others = [...players, ...tvs];
    const successor = others.some(({ otherBuild, bot, away, loading }) => (otherBuild || bot) && !away && !loading);
    if (isHost && others.length > 0 && !successor && performance.now() - this.#newer.since < HANDOVER_MS) return;
    this.#tried = true;
    const inARow = (this.#justUpdated() ? (this.#visit.update?.inARow ?? 0) : 0) + 1;
    this.#visit.update = { hash: this.#newer.hash, at: Date.now(), inARow };
    saveVisit(this.#room, this.#visit);
    // With storage blocked, a reload would lose the seat. The roster still marks the other build.
    if ("update" in loadVisit(this.#room) && inARow <= MOST_IN_A_ROW) location.reload();
  }

  #justUpdated() {
    return Date.now() - (this.#visit.update?.at ?? 0) < SETTLE_MS;
  }

  /**
   * Tries again soon if this page was turned away only because it updated before its host.
   * @param {string} error
   */
  failed(error) {
    if (this.#justUpdated() && error.includes("another version")) setTimeout(() => location.reload(), RETRY_MS);
  }
}
