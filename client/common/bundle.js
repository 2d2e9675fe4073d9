// Downloads the game's wasm.
import { exported } from "../export/manifest.js";
import { fileURL } from "./addresses.js";
import { DownloadError, stream } from "./download.js";

const GZIP_MAGIC = 0x1f;

/** The version of the bundle that the server had when it sent this page, or "". */
export const bundleVersion = () => document.querySelector('meta[name="bundle-version"]')?.getAttribute("content") ?? "";

/**
 * Is stream for the bundle.
 * @template T
 * @param {Parameters<typeof stream>[1] & {version?: string}} options with a version, a cached bundle needs no request
 * @param {(response: Response) => Promise<T>} use
 */
export function streamBundle({ version, ...options }, use) {
  if (!exported) return stream(fileURL(version ? `game.wasm?v=${version}` : "game.wasm"), options, use);
  // Few static hosts compress wasm, so the page does the unpacking, if it can. Safari can since 16.4.
  const file = "DecompressionStream" in globalThis ? "game-gzip.bin" : "game.wasm";
  return stream(fileURL(file), options, async (response) => use(await asWasm(response)));
}

/**
 * A static host may give a file any type. It may also notice gzip, and have the browser unpack it.
 * @param {Response} response
 */
async function asWasm(response) {
  let bytes = await response.arrayBuffer();
  if (new Uint8Array(bytes)[0] === GZIP_MAGIC) {
    const unpacked = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
    bytes = await unpacked.arrayBuffer().catch(() => Promise.reject(new DownloadError("the game arrived damaged")));
  }
  return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
}
