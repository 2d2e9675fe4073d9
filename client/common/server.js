/**
 * @typedef {{name: string, title: string, about: string, cover: boolean, levels: boolean}} GameCard
 * @typedef {{origin: string, games: GameCard[]}} ServerInfo
 * @typedef {{name: string, game: string, players: number, locked: boolean}} OpenRoom
 * @typedef {{name: string, title: string}} LevelCard
 */

const TIMEOUT_MS = 15_000;

/**
 * Fetches a path, and throws an error that a player can read unless it answers 200.
 * @param {string} path
 */
export async function get(path) {
  const response = await fetch(path, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {
    throw new Error(`the server at ${location.host} does not answer`);
  });
  if (!response.ok) throw new Error((await response.text()).trim() || response.statusText);
  return response;
}

/** @param {string} path */
const getJSON = async (path) => (await get(path)).json();

/** @returns {Promise<ServerInfo>} */
export const serverInfo = () => getJSON("/api/info");

/** @returns {Promise<OpenRoom[]>} */
export const openRooms = () => getJSON("/api/rooms");

/**
 * @param {boolean} unlisted asks for a name that cannot be guessed
 * @returns {Promise<string>}
 */
export const newRoomName = async (unlisted) =>
  (await getJSON(`/api/room-name${unlisted ? "?unlisted" : ""}`)).name;

/**
 * @param {string} game
 * @returns {Promise<LevelCard[]>}
 */
export const levelsOf = (game) => getJSON(`/levels/${encodeURIComponent(game)}`);

/** @param {string} room */
export const roomPath = (room) => `/r/${encodeURIComponent(room)}`;
