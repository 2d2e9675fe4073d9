// Starts the slow parts of joining, and knows how they are getting on.
import { fileURL } from "../common/addresses.js";
import { bundleVersion, streamBundle } from "../common/bundle.js";
import { sentence } from "../common/dom.js";
import { DownloadError, STALL_MS, keepTrying, pause } from "../common/download.js";
import { getOnce, isCompiling, serverInfo } from "../common/server.js";
import { preconnect } from "../net/signaling.js";
import { Core } from "./core.js";
import { showProgress } from "./overlay.js";

const COMPILING_POLL_MS = 500;
// About what the server and a link need, on a slow device.
const NEARLY_MS = 1000;
// A page that is running this soon is on a fast network, though a busy processor may not show it yet.
const QUICK_MS = 500;

/** The downloads that have failed and not yet come, by name. @type {Map<string, {reason: string, count: number}>} */
const failing = new Map();
let bundleBytes = 0;
/** Is 0 if unknown. Both count unpacked bytes, which are five times what the network carries. */
let bundleSize = 0;
let compiling = false;
let noteNearlyLoaded = () => {};
/** Resolves shortly before the bundle's download ends, if its size is known. @type {Promise<void>} */
export const nearlyLoaded = new Promise((resolve) => (noteNearlyLoaded = resolve));

/** Whether a download has failed even when tried again. */
const keepsFailing = () => [...failing.values()].some(({ count }) => count > 1);

/**
 * @param {string} name
 * @param {string} reason
 */
function noteFailure(name, reason) {
  failing.set(name, { reason, count: (failing.get(name)?.count ?? 0) + 1 });
  if (keepsFailing()) roundtableStart.knock("download");
}

/**
 * @template T
 * @param {string} name
 * @param {(failures: number) => Promise<T>} attempt
 */
async function obtain(name, attempt) {
  const result = await keepTrying(attempt, ({ message }) => (compiling ? compiled : noteFailure(name, message))).catch((error) => {
    throw error instanceof DownloadError ? Object.assign(new Error(error.message), { code: "download" }) : error;
  });
  failing.delete(name);
  if (!keepsFailing()) roundtableStart.knock(null);
  return result;
}

/** @param {number} failures */
async function loadGoRuntime(failures) {
  // A page remembers a module that failed, and cannot call off one that hangs, so each try has its own address.
  const url = fileURL(failures === 0 ? "wasm_exec.js" : `wasm_exec.js?retry=${failures}`);
  if (failures > 0) await getOnce(url);
  await Promise.race([import(url).catch(() => {}), pause(STALL_MS)]);
  if (typeof Go === "undefined") throw new DownloadError(`a part of the game did not come from ${location.host}`);
}

/** @param {number} failures */
function loadBundle(failures) {
  const onBytes = (/** @type {number} */ count, /** @type {number} */ total) => {
    [bundleBytes, bundleSize] = [count, total];
    showProgress(total && count / total);
    const now = performance.now();
    if (now < QUICK_MS || (total && (now * (total - count)) / count < NEARLY_MS)) noteNearlyLoaded();
  };
  bundleBytes = 0;
  const options = { version: bundleVersion(), onBytes };
  return streamBundle(failures === 0 ? { ...options, begun: window.roundtableDownload } : { ...options, cache: "reload" }, async (response) => {
    const damaged = new DownloadError("the game arrived damaged");
    if (response.headers.get("Content-Type") !== "application/wasm") throw damaged;
    return Core.load(response, loadingGoRuntime).catch((error) => {
      // Firefox calls a bundle that ends early "InternalError: out of memory".
      throw error.name === "CompileError" || error.name === "InternalError" ? damaged : error;
    });
  });
}

/** The server holds the bundle back while it compiles it, which may outlast every try. */
async function awaitCompiler() {
  while (bundleBytes === 0 && (compiling = await isCompiling())) await pause(COMPILING_POLL_MS);
  compiling = false;
}

/** Says why the downloads have not ended yet. */
export function explainDownloads() {
  if (compiling) return "The server is compiling the game, which only its first start needs.";
  const [failure] = failing.values();
  const progress = bundleBytes > 0 && `${bundleSize ? `${Math.floor((100 * bundleBytes) / bundleSize)}%` : "Part"} of the game has come so far.`;
  if (failure) return `${sentence(failure.reason)} This page keeps trying.${progress && failing.has("bundle") ? ` ${progress}` : ""}`;
  return `The connection to ${location.host} is slow. ${progress || "Nothing has come yet."}`;
}

preconnect();
const compiled = pause(COMPILING_POLL_MS).then(awaitCompiler);
const loadingGoRuntime = obtain("runtime", loadGoRuntime);
export const loadingCore = obtain("bundle", loadBundle);
export const loadingInfo = obtain("info", serverInfo);
// main.js reports a failure, but may not be here yet.
Promise.allSettled([loadingGoRuntime, loadingCore, loadingInfo]);

try {
  // A page's first connection starts WebRTC's threads, which would otherwise hold up the first link.
  new RTCPeerConnection().close();
} catch {
  // WebRTC is missing or forbidden, and the links will go through the server.
}
