// The fonts of the canvas: the page's own, and those in games' assets.
import { getOnce } from "../common/server.js";
import { Files } from "./files.js";
import { surface } from "./surfaces.js";

/** @typedef {{weight: number, family: string, bySize: Map<number, string>}} Typeface */

/** @type {Typeface} */
export const PAGE_TYPEFACE = { weight: 600, family: 'ui-rounded, system-ui, "Segoe UI", Roboto, sans-serif', bySize: new Map() };

/** Large enough that the rounding of each letter's width matters little. */
const MEASURED_SIZE = 64;

/** Each game's fonts. A document keeps a font for good, so the screen and replays share these. @type {Map<string, Files<Typeface>>} */
const byGame = new Map();
let requestedCount = 0;
let loadedCount = 0;
/** @type {CanvasRenderingContext2D | undefined} */
let ruler;

/** Counts the fonts that have arrived. */
export const fontArrivals = () => loadedCount;

/**
 * Returns the same string each time, as a new one would have to be compared and hashed letter by letter.
 * @param {Typeface} typeface @param {number} size in whole pixels
 */
export function cssFont({ weight, family, bySize }, size) {
  const font = bySize.get(size) ?? `${weight} ${size}px ${family}`;
  bySize.set(size, font);
  return font;
}

/** Returns a game's font, or nothing while it loads. @param {string} game @param {string} name empty for the page's own */
export function typefaceOf(game, name) {
  if (name === "") return PAGE_TYPEFACE;
  const files = byGame.get(game) ?? new Files(game, "font", load);
  byGame.set(game, files);
  return files.get(name);
}

/** Is draw.List's Ruler. @param {string} game @param {string} name of the font @param {string} text */
export function measureText(game, name, text) {
  const typeface = typefaceOf(game, name);
  if (!typeface) return -1;
  ruler ??= surface(1, 1);
  ruler.font = cssFont(typeface, MEASURED_SIZE);
  return ruler.measureText(text).width / MEASURED_SIZE;
}

/** @param {string} url @returns {Promise<Typeface>} */
async function load(url) {
  const family = `game-font-${++requestedCount}`;
  document.fonts.add(await new FontFace(family, await (await getOnce(url)).arrayBuffer()).load());
  loadedCount++;
  // At any other weight the browser would thicken the letters itself. The page's font supplies those that the file lacks.
  return { weight: 400, family: `${family}, ${PAGE_TYPEFACE.family}`, bySize: new Map() };
}
