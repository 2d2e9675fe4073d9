// The game page, from the link to the goodbye.
import { explainDownloads, loadingCore, loadingInfo, nearlyLoaded } from "./preload.js"; // first, so that it runs first
import { homeURL, roomURL } from "../common/addresses.js";
import { claimSecret, findLeftSeat } from "../net/identity.js";
import { preconnect } from "../net/signaling.js";
import { Screen } from "../screen/screen.js";
import { find, setText } from "../common/dom.js";
import { pause } from "../common/download.js";
import { goTo, hintAtKeys, noteBlockedStorage } from "../common/framing.js";
import { recall, remember } from "../common/storage.js";
import { setTitle } from "../common/title.js";
import { loadVisit, saveVisit } from "../common/visit.js";
import { GamepadSeats } from "../gamepads/seats.js";
import { attachReplays } from "../replay/tools.js";
import { inviteOnTV, startTV } from "../tv/tv.js";
import { gameNamed, getHeadStart, likelyGame, takeBackSeat, wishedGame } from "./arrival.js";
import { ask, explainWait, offerRole, showFailure, showProgress, showWait } from "./overlay.js";
import { startFrame } from "./frame.js";
import { startGraph } from "./graph.js";
import { invitationTo, offerInvitation } from "./invitation.js";
import { OwnFace } from "./own-face.js";
import { offerRehearsedLevel, rehearse } from "./rehearsal.js";
import { isTV, isWatching, peerKind, showAddress } from "./role.js";
import { Session } from "./session.js";
import { explainFailure } from "./trouble.js";
import { View } from "./view.js";
import { warmUp } from "./warm-up.js";

/**
 * @import { ServerInfo } from "../common/server.js"
 * @import { HeadStart } from "../net/head-start.js"
 * @import { Core } from "./core.js"
 */

const REFRESH_MS = 500;
// A page that has no session by then is waiting for the download or for a name.
const IDLE_AFTER_MS = 300;
const EXPLAIN_AFTER_MS = 2000;
const NO_FIGURES = {
  seat: -1, game: "", players: [], roster: [], watchers: [], joinMs: 0, tick: 0, snapshots: 0, bytesPerSnapshot: 0,
  longestGapMs: 0, hostChanges: 0, isHost: false, corrections: 0, path: "",
};

const { room } = roundtableStart;
const visit = loadVisit(room);
const screen = new Screen(find("stage", HTMLElement));
/** @type {Session | null} */
let session = null;
/** @type {GamepadSeats | null} */
let gamepads = null;
/** @type {HeadStart | undefined} */
let headStart;
let endedBy = "";

/** Moves ?name= and ?game= into the visit: the address then stays fit to send to a friend. */
function takeWishes() {
  const address = new URL(location.href);
  for (const key of /** @type {const} */ (["name", "game"])) {
    visit[key] = address.searchParams.get(key) || visit[key];
    address.searchParams.delete(key);
  }
  saveVisit(room, visit);
  showAddress(address);
}

/** @param {string} name */
function showRoomName(name) {
  setText(find("room-name", HTMLElement), name);
  setTitle(name);
}

/** @param {string} complaint about the last answer */
async function askName(complaint) {
  const seat = complaint || isWatching() ? undefined : await findLeftSeat(room);
  const value = seat?.name ?? visit.name ?? recall("localStorage", "name") ?? "";
  const question = seat
    ? { title: "Your seat is kept for you", text: "Join under the same name to take it back, or type another for a new seat." }
    : { title: "What shall we call you?", text: "The other players will see this name." };
  visit.name = await ask({ ...question, label: "Your name", value, complaint });
  remember("localStorage", "name", visit.name);
  showWait("Loading the game…");
}

/** Gets a name that the core accepts, and a head start for a player of that name. @param {Promise<unknown>} claiming the secret */
async function settleName(claiming) {
  if (!isTV && !visit.name?.trim()) {
    const typing = new AbortController();
    // If it fails, the real match says why.
    loadingCore.then((core) => rehearse(core, likelyGame(core, room, visit), screen, typing.signal)).catch(() => {});
    await askName("");
    typing.abort();
  }
  await Promise.all([claiming, Promise.race([nearlyLoaded, loadingCore])]);
  headStart = await getHeadStart(room, visit);
  const core = await loadingCore;
  while (!isTV) {
    const { name, error } = core.call.cleanName(visit.name ?? "");
    if (!error) return name;
    headStart?.giveUp();
    await askName(error);
  }
  return visit.name;
}

/** @param {Core} core */
function settleGame(core) {
  const wish = wishedGame(core, room, visit);
  visit.game = undefined; // a wish that fails must not outlive a reload
  return gameNamed(core, wish);
}

/**
 * Runs one session, and resolves with what ended it.
 * @param {Core} core
 * @param {View} view
 * @param {ServerInfo} info
 * @returns {Promise<{code?: string, message: string}>}
 */
function attend(core, view, info) {
  return new Promise((resolve) => {
    const show = () => {
      view.show(current);
      if (current.running) screen.viewSlot.view?.front.refresh();
    };
    const timer = setInterval(() => current.ended || show(), REFRESH_MS);
    const current = new Session({ core, screen, room, visit, kind: peerKind(), headStart }, {
      changed: show,
      welcomed: (welcome) => {
        offerRehearsedLevel(core);
        showRoomName(welcome.room);
        const invitation = invitationTo(welcome.room, info.origin, welcome.locked === true);
        offerInvitation(invitation);
        if (isTV) inviteOnTV(welcome.room, invitation);
      },
      failed: (failure) => {
        clearInterval(timer);
        gamepads?.leave(false);
        view.clear();
        resolve(failure);
      },
    });
    session = current;
    show();
  });
}

/** Says why the game is still loading, for as long as it is. */
async function narrateDownloads() {
  let loading = true;
  Promise.allSettled([loadingInfo, loadingCore]).then(() => (loading = false));
  for (await pause(EXPLAIN_AFTER_MS); loading; await pause(REFRESH_MS)) {
    explainWait(explainDownloads());
  }
}

async function play() {
  pause(IDLE_AFTER_MS).then(() => session || endedBy || warmUp());
  find("answer", HTMLElement).addEventListener("input", preconnect);
  narrateDownloads();
  const claiming = claimSecret(visit).then(() => saveVisit(room, visit));
  const [info, core, name] = await Promise.all([loadingInfo, loadingCore, settleName(claiming)]);
  showProgress(0);
  if (!isWatching()) await takeBackSeat(room, visit, name);
  Object.assign(visit, { name, game: settleGame(core) });
  gamepads = new GamepadSeats({ core, screen, room, visit });
  const view = new View(core, screen, new OwnFace(core, visit, () => saveVisit(room, visit)), gamepads);
  screen.viewSlot.call = core.call;
  attachReplays(core, screen);
  startGraph(core, () => session);
  for (;;) {
    const failure = await attend(core, view, info);
    if (failure.code !== "password-needed" && failure.code !== "password-wrong") throw failure;
    visit.password = await ask({
      title: "This room has a password",
      text: "Ask whoever sent you the link.",
      label: "Password",
      secret: true,
      complaint: failure.code === "password-wrong" ? failure.message : "",
    });
    visit.intent = "join";
  }
}

/** @param {{code?: string, message: string}} failure */
function giveUp(failure) {
  const { title, text, action, without = [], otherRole } = explainFailure(failure);
  endedBy = failure.message;
  headStart?.giveUp();
  showFailure(title, text, action, () => without.forEach((wish) => delete visit[wish]));
  if (otherRole && !isTV) offerRole(otherRole);
}

/** The figures of `roundtable bot --json`, and what the page shows. */
function status() {
  if (!session?.running) {
    return { ...NO_FIGURES, name: visit.name ?? "", phase: endedBy ? "ended" : "connecting", error: endedBy };
  }
  const { call } = session.core;
  return { ...call.stats(), ...call.status(), online: session.offlineSince === null };
}

find("leave", HTMLButtonElement).onclick = async () => {
  showWait("Leaving…");
  visit.name = visit.face = visit.password = visit.unlisted = visit.game = undefined;
  await Promise.all([gamepads?.leave(false), session?.leave(false)]);
  goTo(homeURL());
};
addEventListener("pagehide", () => {
  headStart?.giveUp();
  if (session?.running) session.leave(true);
  gamepads?.leave(true);
  visit.open = false;
  saveVisit(room, visit);
});
// A page from the back-forward cache has said goodbye, and starts afresh.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

Object.assign(window, { roundtable: { status } });
takeWishes();
showRoomName(room);
startFrame(screen);
hintAtKeys(find("keys-hint", HTMLElement));
noteBlockedStorage(roomURL(room));
if (isTV) startTV(screen);
roundtableStart.done();
play().catch(giveUp);
