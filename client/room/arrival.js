// What a page settles before its session begins.
import { lastGameIn } from "../common/last-games.js";
import { keptSeat } from "../common/seats.js";
import { HeadStart } from "../net/head-start.js";
import { findLeftSeat } from "../net/identity.js";
import { Admission } from "./admission.js";
import { isWatching } from "./role.js";

/**
 * @import { Visit } from "../common/visit.js"
 *
 * @typedef {{games: {name: string}[]}} Program
 */

/**
 * Gives the visit the seat that a closed tab of this browser has left under that name.
 * @param {string} room
 * @param {Visit} visit
 * @param {string | undefined} name
 */
export async function takeBackSeat(room, visit, name) {
  const seat = !keptSeat(room, visit.secret) && (await findLeftSeat(room, name));
  if (!seat) return;
  // The password is not stored. Without it, a locked room that has closed meanwhile must not open again.
  Object.assign(visit, { secret: seat.secret, unlisted: visit.unlisted || seat.unlisted, intent: seat.locked && !visit.password ? "join" : "open" });
}

/** Returns the game's exact name, or throws if the program has no such game. @param {Program} program @param {string} wish */
export function gameNamed({ games }, wish) {
  const wanted = wish.trim().toLowerCase();
  if (games.some(({ name }) => name === wanted)) return wanted;
  throw new Error(`there is no game called "${wanted}" here, only ${games.map(({ name }) => name).join(", ")}`);
}

/** Returns the game that the player asked for, or else the room's last. @param {Program} program @param {string} room @param {Visit} visit */
export const wishedGame = ({ games }, room, visit) => visit.game ?? (games.find(({ name }) => name === lastGameIn(room)) ?? games[0]).name;

/** Returns the game of the room as the server listed it, or else the one that the page would open it with. @type {typeof wishedGame} */
export const likelyGame = (program, room, visit) => gamesTag().dataset.playing || wishedGame(program, room, visit);

const gamesTag = () => /** @type {HTMLMetaElement} */ (document.querySelector('meta[name="games"]'));

/**
 * Enters the room as the session will, if the core then accepts the name and the game as they are.
 * @param {string} room
 * @param {Visit} visit
 */
export async function getHeadStart(room, visit) {
  const program = { games: gamesTag().content.trim().split(" ").map((name) => ({ name })) };
  const game = wishedGame(program, room, visit);
  if (!program.games.some(({ name }) => name === game)) return undefined;
  if (!isWatching()) await takeBackSeat(room, visit, visit.name);
  const hello = { ...new Admission(room, { ...visit, game }).hello(), watcher: isWatching() };
  return new HeadStart(hello, keptSeat(room, visit.secret) !== undefined || visit.intent === "return");
}
