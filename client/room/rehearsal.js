// A browser compiles each function when it is first called, and the first frame waits for that.
// So while the player types a name, the page plays one frame alone, on a core that it then throws away.
import { levelURL } from "../common/addresses.js";
import { pause } from "../common/download.js";
import { getOnce } from "../common/server.js";

/**
 * @import { Screen } from "../screen/screen.js"
 * @import { Core, Driver } from "./core.js"
 */

const STEP_MS = 20;
const MOST_STEPS = 50;

/** The game's default level, once it has come. @type {Uint8Array | undefined} */
let level;

/** Spares a core that has started the wait for its level, if that is the rehearsal's. @param {Core} core */
export function offerRehearsedLevel(core) {
  if (level) core.call.offerLevel(level);
  level = undefined;
}

/**
 * Talks to no one, stores nothing and shows nothing.
 * @param {Core} original
 * @param {string} name of the game
 * @param {Screen} screen
 * @param {AbortSignal} signal says that the real match is about to start
 */
export async function rehearse(original, name, screen, signal) {
  const game = original.games.find((game) => game.name === name);
  if (!game || signal.aborted) return;
  const core = await original.twin();
  core.start({ game: name, name: "Player", kind: "laptop", watch: false, instance: 1, browser: "", checkpoint: "", anyBuild: false, driver: offline });
  core.call.welcome("0000000000000001", [], false);
  for (let step = 0; step < MOST_STEPS && !signal.aborted; step++) {
    core.advance(screen.input());
    const list = core.call.status().phase === "playing" && core.draw(performance.now());
    if (list) return screen.rehearse(game, list);
    await pause(STEP_MS);
  }
}

const ignore = () => {};

/** @type {Driver} */
const offline = {
  send: ignore, forward: ignore, checkServer: ignore, dial: ignore, hangup: ignore, report: ignore, store: ignore,
  fetchLevel(game, name, version, arrived) {
    getOnce(levelURL(game, name, version))
      .then(async (response) => arrived((level = new Uint8Array(await response.arrayBuffer())), ""))
      .catch(ignore);
  },
};
