// The socket to the signaling server: docs/signaling.md has the protocol.
import { roomListURL, serverURL, socketURL } from "../common/addresses.js";
import { exported } from "../export/manifest.js";
import { explainOldServer, explainOrigin, mixedContent } from "../export/obstacles.js";
import { debug } from "./debug.js";

/**
 * @typedef {{id: string, instance: number, headless?: boolean}} Member
 * @typedef {{link: number, kind: string, sdp?: string, candidate?: string}} Signal
 * @typedef {{room: string, secret?: string, instance: number, game?: string, password?: string, unlisted?: boolean,
 *   watcher?: boolean, intent: string}} Hello
 * @typedef {{from: bigint, reliable: boolean, data: Uint8Array}} Packet
 * @typedef {{type: "welcome", id: string, room: string, game: string, locked?: boolean, unlisted?: boolean,
 *   members: Member[], iceServers: RTCIceServer[], packets?: boolean, app?: string}} Welcome
 * @typedef {{type: "error", code: string, message: string, retry?: boolean}} Refusal
 * @typedef {Welcome | Refusal | ({type: "joined"} & Member) | {type: "left", id: string}
 *   | {type: "signal", from: string, payload: Signal} | {type: "ice", iceServers: RTCIceServer[]}
 *   | {type: "knock", reason: string}} Message
 *
 * @typedef {object} Listener
 * @property {() => Hello} hello what to say on a new socket
 * @property {(message: Message) => void} message
 * @property {(packet: Packet) => void} packet
 * @property {() => void} lost the socket has gone, and another will be tried
 */

const PROTOCOL = 1;
// WebSocket close codes. A page may send none between these two.
const GOODBYE = 1000;
const BACK_SOON = 3000;
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 500;
const OPEN_TIMEOUT_MS = 4000;
const QUIET_BEFORE_PING_MS = 3000;
const ANSWER_TIMEOUT_MS = 6000;
const LEAST_CHECK_TIMEOUT_MS = 700;
// The server closes a socket that has said no hello for 10 s.
const SPARE_LASTS_MS = 8000;
const PACKET_HEAD_BYTES = 9;
const LOSSY_BACKLOG_BYTES = 32 << 10;
const RELIABLE_BACKLOG_BYTES = 1 << 20;

/** @type {{socket: WebSocket, at: number} | null} */
let spare = window.roundtableSocket ?? null;

function openSocket() {
  return new WebSocket(socketURL("signal"));
}

function takeSpare() {
  const taken = spare;
  spare = null;
  if (taken && taken.socket.readyState <= WebSocket.OPEN && performance.now() - taken.at < SPARE_LASTS_MS) return taken;
  taken?.socket.close();
  return null;
}

/** Opens a socket ahead of need, unless one is ready. It joins no room until a Signaling takes it. */
export function preconnect() {
  if (!mixedContent) spare = takeSpare() ?? { socket: openSocket(), at: performance.now() };
}

/** Keeps a socket to the server open, from construction until close(). */
export class Signaling {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {AbortController | null} */
  #probe = null;
  #welcomed = false;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;
  #greetedAt = 0;
  #roundTripMs = 0;
  /** @type {boolean | undefined} replaces the role in the listener's hello, once setWatcher has been called */
  #watcher;
  #serverHasWatcher = false;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#connect();
  }

  /**
   * Sends a message, or drops it if this peer is not in the server's room now.
   * @param {object} message
   */
  send(message) {
    if (this.#welcomed) this.#socket?.send(JSON.stringify(message));
  }

  /**
   * Has the server forward bytes to another member, or drops them. The core sends reliable ones again.
   * @param {bigint} to
   * @param {boolean} reliable
   * @param {Uint8Array} data
   */
  forward(to, reliable, data) {
    const socket = this.#socket;
    if (!this.#welcomed || socket?.readyState !== WebSocket.OPEN) return;
    if (socket.bufferedAmount > (reliable ? RELIABLE_BACKLOG_BYTES : LOSSY_BACKLOG_BYTES)) return;
    const packet = new Uint8Array(PACKET_HEAD_BYTES + data.length);
    packet[0] = Number(reliable);
    new DataView(packet.buffer).setBigInt64(1, to);
    packet.set(data, PACKET_HEAD_BYTES);
    socket.send(packet);
  }

  /**
   * Tells the server whether this peer watches, if that has changed. Each later hello says the same.
   * @param {boolean} watcher
   */
  setWatcher(watcher) {
    this.#watcher = watcher;
    this.#stateRole();
  }

  /** Connects anew unless the server answers at once. */
  check() {
    if (!this.#welcomed) return;
    this.send({ type: "ping" });
    // No HTTP request goes first: it could take a kept connection, which is as dead as this one.
    this.#after(Math.max(LEAST_CHECK_TIMEOUT_MS, 2 * this.#roundTripMs), () => {
      this.close();
      this.#connect();
      this.#listener.lost(); // last, because the listener may close this for good
    });
  }

  /** @param {boolean} [forGood] gives up the place in the room, which the server otherwise keeps for a minute */
  close(forGood = false) {
    clearTimeout(this.#timer);
    this.#probe?.abort();
    this.#welcomed = false;
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close(forGood ? GOODBYE : BACK_SOON);
  }

  #connect() {
    if (mixedContent) {
      this.#after(0, () => this.#listener.message({ type: "error", code: "mixed-content", message: mixedContent }));
      return;
    }
    const socket = takeSpare()?.socket ?? openSocket();
    this.#socket = socket;
    this.#after(OPEN_TIMEOUT_MS, () => this.#retry());
    socket.onopen = () => this.#greet(socket);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => (typeof data === "string" ? this.#receive(JSON.parse(data)) : this.#receivePacket(data));
    socket.onclose = () => this.#retry();
    if (socket.readyState === WebSocket.OPEN) this.#greet(socket);
  }

  // Firefox holds back a socket for up to a minute after others have failed, so HTTP asks first.
  async #reconnect() {
    const probe = new AbortController();
    this.#probe = probe;
    this.#after(OPEN_TIMEOUT_MS, () => this.#retry());
    // The room list is all that a page of another site may read. With 403, the socket will say what is wrong.
    const response = await fetch(exported ? roomListURL() : serverURL("api/info"), { cache: "no-store", signal: probe.signal }).catch(() => null);
    if (probe.signal.aborted) return;
    if (response?.ok || (exported && response?.status === 403)) this.#connect();
    else this.#retry();
  }

  /** @param {WebSocket} socket */
  #greet(socket) {
    const hello = this.#listener.hello();
    const watcher = this.#watcher ?? hello.watcher ?? false;
    socket.send(JSON.stringify({ type: "hello", protocol: PROTOCOL, packets: true, app: exported?.app, ...hello, watcher }));
    this.#serverHasWatcher = watcher;
    this.#greetedAt = performance.now();
    this.#after(ANSWER_TIMEOUT_MS, () => this.#retry());
  }

  #stateRole() {
    if (!this.#welcomed || this.#watcher === undefined || this.#watcher === this.#serverHasWatcher) return;
    this.#serverHasWatcher = this.#watcher;
    this.send({ type: "role", watcher: this.#watcher });
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type !== "signal") debug("server", JSON.stringify(message, withoutCredentials));
    if (exported && message.type === "error" && message.code === "origin") message.message = explainOrigin();
    if (message.type === "welcome" && message.app !== exported?.app) {
      this.close(true); // this is another game's room
      this.#retry();
      this.#listener.message({ type: "error", code: "old-server", message: explainOldServer() });
      return;
    }
    if (message.type === "welcome") {
      this.#welcomed = true;
      this.#retryMs = FIRST_RETRY_MS;
      this.#roundTripMs = performance.now() - this.#greetedAt;
      this.#stateRole(); // it may have changed since the hello
    }
    this.#noteLife();
    this.#listener.message(message);
  }

  /** @param {ArrayBuffer} packet */
  #receivePacket(packet) {
    const head = new DataView(packet);
    this.#noteLife();
    this.#listener.packet({ from: head.getBigInt64(1), reliable: head.getUint8(0) === 1, data: new Uint8Array(packet, PACKET_HEAD_BYTES) });
  }

  // A page cannot see the server's own pings, so it must ask in order to notice a dead socket.
  #noteLife() {
    this.#after(QUIET_BEFORE_PING_MS, () => {
      this.send({ type: "ping" });
      this.#after(ANSWER_TIMEOUT_MS, () => this.#retry());
    });
  }

  #retry() {
    debug("server", "no connection");
    this.close();
    this.#after(this.#retryMs * (0.5 + Math.random() / 2), () => this.#reconnect());
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    this.#listener.lost();
  }

  /**
   * @param {number} delayMs
   * @param {() => void} action replaces the action that was waiting
   */
  #after(delayMs, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }
}

/**
 * People paste debug logs in public.
 * @param {string} key
 * @param {unknown} value
 */
const withoutCredentials = (key, value) => (key === "credential" ? undefined : value);
