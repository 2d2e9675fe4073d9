// Shows a session: the overlay or the game, the banner, and the panel.
import { serverURL } from "../common/addresses.js";
import { find, sentence, setText } from "../common/dom.js";
import { GamepadList } from "../gamepads/list.js";
import { Pad } from "../pad/pad.js";
import { TV } from "../tv/tv.js";
import { Audience } from "./audience.js";
import { Chat } from "./chat.js";
import { Choices } from "./choices.js";
import { Faces } from "./faces.js";
import { hideOverlay, showWait } from "./overlay.js";
import { showRoomControls } from "./frame.js";
import { Lobby } from "./lobby.js";
import { MemberParts } from "./member-parts.js";
import { isPad, isTV } from "./role.js";
import { Roster } from "./roster.js";
import { explainNoLink, explainOffline, nameIsLost } from "./trouble.js";
import { WatchBar } from "./watch-bar.js";
import { Worlds } from "./worlds.js";

/**
 * @import { GamepadSeats } from "../gamepads/seats.js"
 * @import { Screen } from "../screen/screen.js"
 * @import { Core, GameInfo, Status } from "./core.js"
 * @import { OwnFace } from "./own-face.js"
 * @import { Session } from "./session.js"
 */

const NOTICE_MS = 4000;
const LEVEL_WAIT_MS = 500;
const MENTION_SERVER_AFTER_MS = 3000;
const MENTION_LINK_AFTER_MS = 7000;

export class View {
  /** @type {GameInfo | null} */
  #game = null;
  #levelDueAt = 0;
  #notice = { count: 0, until: 0 };
  #screen;
  #faces;
  #ownFace;
  #roster;
  #audience;
  #watchBar;
  #lobby;
  #choices;
  #worlds;
  #chat;
  #tv;
  #pad;
  #gamepads;
  #gamepadList;

  /**
   * @param {Core} core
   * @param {Screen} screen
   * @param {OwnFace} ownFace
   * @param {GamepadSeats} gamepads
   */
  constructor(core, screen, ownFace, gamepads) {
    this.#gamepads = gamepads;
    this.#gamepadList = new GamepadList(gamepads);
    // A gamepad's player has no panel, so when they lead, this one acts in their name.
    /** @type {Core} */
    const leading = Object.create(core, { call: { get: () => (gamepads.leader ?? core).call } });
    this.#screen = screen;
    this.#faces = new Faces(core);
    this.#ownFace = ownFace;
    const parts = new MemberParts(leading, this.#faces, ownFace);
    this.#roster = new Roster(leading, parts);
    this.#audience = new Audience(leading, parts);
    this.#watchBar = new WatchBar(core);
    this.#lobby = new Lobby(core, this.#faces, gamepads);
    this.#choices = new Choices(leading);
    this.#worlds = new Worlds(core.call.worlds);
    this.#chat = new Chat(core);
    this.#tv = isTV ? new TV(screen, this.#faces) : null;
    this.#pad = isPad ? new Pad(screen, this.#faces) : null;
  }

  /** @param {Session} session */
  show(session) {
    const status = session.running ? session.core.call.status() : null;
    const game = session.core.games.find(({ name }) => name === status?.game);
    if (!status || !game || status.place < 0 || this.#awaitsFirstLevel(status)) {
      const { title, text } = explainWait(session, status);
      showWait(title, text);
      return;
    }
    hideOverlay();
    showRoomControls(true);
    this.#setGame(game);
    this.#screen.setPlayerNames(status.roster.map(({ name }) => name));
    // The help changes as the screen learns the keyboard's layout.
    setText(find("help", HTMLElement), this.#screen.help());
    this.#ownFace.tend(status);
    this.#faces.update(status);
    this.#gamepads.tend(status, game);
    this.#gamepadList.show();
    const gamepadLeads = this.#gamepads.leader !== undefined;
    const asLeader = { ...status, leads: status.leads || gamepadLeads };
    this.#roster.show(asLeader, game, session.knock);
    this.#audience.show(asLeader);
    this.#watchBar.show(status);
    this.#lobby.show(asLeader, game, this.#screen.help());
    this.#choices.show(asLeader, game);
    if (session.worldStore) this.#worlds.show(status, session.worldStore);
    this.#chat.show(status.chat);
    this.#tv?.show(status, game, gamepadLeads);
    this.#pad?.show(status, game);
    const { refusal } = session.admission;
    const lostName = nameIsLost(refusal) ? "Someone else has this room's name now. Your match goes on." : "";
    setText(find("banner", HTMLElement), this.#freshNotice(status) || sentence(this.#gamepads.notice) || sentence(status.problem) || lostName);
    const serverNote = find("server-note", HTMLElement);
    serverNote.hidden = !lostName && !serverIsGone(session);
    setText(serverNote, explainOffline(refusal));
  }

  clear() {
    showRoomControls(false);
    this.#watchBar.hide();
    this.#lobby.hide();
    this.#pad?.hide();
    this.#setGame(null);
  }

  /**
   * A room that is shown before its level is laid out and painted twice, and the level waits for that.
   * @param {Status} status
   */
  #awaitsFirstLevel({ phase }) {
    if (this.#game || phase !== "loading") return false;
    this.#levelDueAt ||= performance.now() + LEVEL_WAIT_MS;
    return performance.now() < this.#levelDueAt;
  }

  /** @param {Status} status */
  #freshNotice({ notice, noticeCount }) {
    if (noticeCount !== this.#notice.count) this.#notice = { count: noticeCount, until: performance.now() + NOTICE_MS };
    return performance.now() < this.#notice.until ? sentence(notice) : "";
  }

  /** @param {GameInfo | null} game */
  #setGame(game) {
    if (game === this.#game) return;
    this.#game = game;
    this.#screen.setGame(game);
    setText(find("game-title", HTMLElement), game?.title ?? "");
    setText(find("help", HTMLElement), this.#screen.help());
  }
}

/** @param {Session} session */
const serverIsGone = ({ offlineSince }) =>
  offlineSince !== null && performance.now() - offlineSince > MENTION_SERVER_AFTER_MS;

/**
 * @param {Session} session
 * @param {Status | null} status
 */
function explainWait(session, status) {
  const { refusal } = session.admission;
  if (refusal?.code === "closed") {
    return { title: "Waiting for the room's players…", text: "The server has just restarted, and they are not back yet." };
  }
  if (refusal?.code === "full") {
    return { title: "Waiting for your seat…", text: "The room is full just now. This page keeps trying for a minute." };
  }
  if (refusal) {
    return { title: "Waiting for the server…", text: `${sentence(refusal.message)} This page keeps trying.` };
  }
  if (serverIsGone(session)) {
    return { title: "Cannot reach the server", text: `Is the server still running at ${new URL(serverURL("")).host}? This page keeps trying.` };
  }
  if (!status) return { title: "Joining the room…", text: "" };
  if (status.phase === "waiting") return { title: "No one is playing yet", text: "You will see the match as soon as someone joins." };
  const unreachable = status.phase === "unreachable";
  // The page knows which step fails, so its words come before the core's. With a server that forwards, no link is needed.
  const attempts = !session.forwarding && session.mesh.failure();
  if (attempts && (unreachable || performance.now() - attempts.since > MENTION_LINK_AFTER_MS)) return explainNoLink(attempts);
  return { title: unreachable ? "Cannot reach the other players" : "Joining the room…", text: sentence(status.problem) };
}
