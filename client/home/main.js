// The home page: choose a name, a game and a room, or join an open one.
import { homeURL, roomURL } from "../common/addresses.js";
import { find, sentence, setText } from "../common/dom.js";
import { goTo, noteBlockedStorage } from "../common/framing.js";
import { newRoomName, openRooms, serverInfo } from "../common/server.js";
import { canRemember, recall, remember } from "../common/storage.js";
import { startTheme } from "../common/theme.js";
import { loadVisit, saveVisit } from "../common/visit.js";
import { attachOpener } from "../replay/opener.js";
import { GamePicker } from "./game-picker.js";
import { RoomList } from "./room-list.js";

/** @import { Visit } from "../common/visit.js" */

// In code points, as the core and the server count.
const LONGEST = { name: 24, room: 64, password: 128 };
const REFRESH_MS = 2500;

const nameField = find("name", HTMLInputElement);
const roomField = find("room", HTMLInputElement);
const passwordField = find("password", HTMLInputElement);
const unlistedBox = find("unlisted", HTMLInputElement);
const refusal = find("refusal", HTMLElement);
const trouble = find("trouble", HTMLElement);
const gamePicker = new GamePicker();
const roomList = new RoomList((room, seatName, query) => attempt(() => join(room, seatName, query)));

let suggestedRoom = "";

async function refresh() {
  try {
    if (gamePicker.games.length === 0) {
      const wanted = new URLSearchParams(location.search).get("game") ?? recall("localStorage", "game");
      const { games, version } = await serverInfo();
      gamePicker.show(games, wanted);
      setText(find("version", HTMLElement), `Roundtable ${version}`);
    }
    if (!suggestedRoom) await suggestRoom();
    if (!document.hidden) await roomList.show(await openRooms(), gamePicker.games);
    setText(trouble, "");
  } catch (error) {
    setText(trouble, `${sentence(/** @type {Error} */ (error).message)} Trying again…`);
  }
  setTimeout(refresh, REFRESH_MS);
}

/** Fills in a room name, unless the player has typed their own. */
async function suggestRoom() {
  const name = await newRoomName(unlistedBox.checked);
  // On a slow network the first comes late, and the player's letters would be added to it.
  const aboutToType = suggestedRoom === "" && document.activeElement === roomField;
  if (!aboutToType && (roomField.value === suggestedRoom || roomField.value.trim() === "")) roomField.value = name;
  suggestedRoom = name;
}

/**
 * The name and the password travel in the tab's storage, so that the address is fit to share.
 * @param {string} room
 * @param {Visit} wishes
 * @param {string} query of the room's link
 */
function enter(room, wishes, query) {
  const name = nameField.value.trim();
  checkLength(nameField, "a name", LONGEST.name);
  if (name) remember("localStorage", "name", name);
  saveVisit(room, { ...loadVisit(room), name, ...wishes });
  if ((wishes.password || wishes.unlisted) && loadVisit(room).intent !== wishes.intent) {
    throw new Error("this browser blocks site data, so it cannot make a private room");
  }
  goTo(roomURL(room, canRemember() ? query : withWishes(query, { name, game: wishes.game })));
}

/**
 * Without storage the address must carry these. The room's page takes them out of it again.
 * @param {string} query
 * @param {{name: string, game?: string}} wishes
 */
function withWishes(query, wishes) {
  const all = new URLSearchParams(query);
  for (const [key, value] of Object.entries(wishes)) if (value) all.set(key, value);
  return `?${all}`;
}

/**
 * @param {HTMLInputElement} field
 * @param {string} what
 * @param {number} limit
 */
function checkLength(field, what, limit) {
  const { length } = [...field.value.trim()];
  if (length <= limit) return;
  field.focus();
  throw new Error(`${what} has at most ${limit} characters, and this one has ${length}`);
}

async function play() {
  if (nameField.value.trim() === "") {
    nameField.focus();
    throw new Error("type your name first");
  }
  await openRoom("");
}

/** @param {string} query of the room's link */
async function openRoom(query) {
  if (roomField.value.trim() === "") roomField.value = suggestedRoom = await newRoomName(unlistedBox.checked);
  const room = roomField.value.trim();
  if (room === "." || room === "..") throw new Error("a room needs a longer name than that");
  checkLength(roomField, "a room's name", LONGEST.room);
  checkLength(passwordField, "a password", LONGEST.password);
  remember("localStorage", "game", gamePicker.selected);
  enter(room, { game: gamePicker.selected, password: passwordField.value, unlisted: unlistedBox.checked, intent: "open" }, query);
}

/**
 * Enters a listed room. Only a player who returns to their seat brings what this tab knew of it.
 * @param {string} room
 * @param {string | undefined} seatName
 * @param {string} query
 */
async function join(room, seatName, query) {
  enter(room, seatName ? { name: seatName } : { game: undefined, password: undefined, unlisted: undefined, intent: undefined }, query);
}

/** @param {() => Promise<void>} action */
function attempt(action) {
  setText(refusal, "");
  action().catch((error) => setText(refusal, sentence(error.message)));
}

startTheme();
attachOpener();
noteBlockedStorage(homeURL());
nameField.value = recall("localStorage", "name") ?? "";
// Back brings the form as it was left, and the next room must not be locked by a password that is out of sight.
addEventListener("pageshow", ({ persisted }) => persisted && (passwordField.value = ""));
roomField.oninput = () => gamePicker.followRoom(roomField.value);
unlistedBox.onchange = () => attempt(suggestRoom);
find("reroll", HTMLButtonElement).onclick = () => {
  suggestedRoom = roomField.value;
  attempt(suggestRoom);
};
find("start", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  attempt(play);
};
find("open-tv", HTMLButtonElement).onclick = () => attempt(() => openRoom("?tv"));
roundtableStart.done();
refresh();
