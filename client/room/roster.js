// The list of players.
import { changeDetector, find, make, setText } from "../common/dom.js";

/** @import { Core, GameInfo, Player, Status } from "./core.js" */

const SLOW_PING_MS = 100;
const BAD_PING_MS = 250;

export class Roster {
  #list = find("players", HTMLElement);
  #changed = changeDetector();
  #core;

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
  }

  /**
   * @param {Status} status
   * @param {GameInfo} game
   */
  show(status, game) {
    const players = status.roster;
    // Pings are written in place, so that a button is not replaced under the pointer.
    const marks = players.map(({ seat, name, isHost, bot, away }) => [seat, name, isHost, bot, away]);
    if (this.#changed([marks, status.seat, status.leader, status.provisional, status.headlessHost])) {
      this.#list.replaceChildren(...players.map((player) => this.#row(player, status)));
      if (status.headlessHost) {
        this.#list.append(make("li", { className: "faint" }, "Dedicated host", hostTag(status)));
      }
    }
    this.#list.querySelectorAll(".ping").forEach((cell, index) => showPing(cell, players[index]));
    setText(find("seat-count", HTMLElement), `${players.length} of ${game.maxPlayers}`);
    const people = players.filter((player) => !player.filler).length;
    find("invite-row", HTMLElement).hidden = people >= game.maxPlayers;
  }

  /**
   * @param {Player} player
   * @param {Status} status
   */
  #row(player, status) {
    const isMe = player.seat === status.seat;
    const row = make("li", { className: player.away ? "away" : "" }, make("bdi", { title: player.name }, player.name));
    row.dataset.seat = String(player.seat);
    if (isMe) row.append(tag("you", "This is you"));
    if (player.isHost) row.append(hostTag(status));
    if (player.seat === status.leader) row.append(tag("leader", "Chooses the game and its settings"));
    if (player.away) row.append(tag("away", "Lost their connection. A bot plays for them for up to a minute."));
    if (player.bot) row.append(tag("bot", player.filler ? "Gives its seat to the next who joins" : "A program"));
    row.append(make("span", { className: "ping", title: "Round trip to the host" }));
    if (status.seat === status.leader && !isMe && !player.filler) row.append(this.#removeButton(player));
    return row;
  }

  /**
   * It asks on the button itself, since confirm() would freeze the match that this page may host.
   * @param {Player} player
   */
  #removeButton(player) {
    const label = `Remove ${player.name}`;
    const button = make("button", { className: "plain icon icon-close remove", title: label, ariaLabel: label });
    const sure = make("button", { className: "tag error remove-sure" }, "Remove?");
    button.onclick = () => {
      button.replaceWith(sure);
      setTimeout(() => sure.replaceWith(button), 4000);
    };
    sure.onclick = () => this.#core.call.remove(player.seat);
    return button;
  }
}

/**
 * @param {string} text
 * @param {string} title
 */
const tag = (text, title) => make("span", { className: `tag ${text}`, title }, text);

/** @param {Status} status */
const hostTag = (status) =>
  status.provisional
    ? tag("host for now", "Hears no one else, and hosts until the others are back")
    : tag("host", "Runs the match. If they go, another takes over.");

/**
 * @param {Element} cell
 * @param {Player} player
 */
function showPing(cell, { pingMs, isHost, filler, away }) {
  setText(cell, isHost || filler || away ? "" : `${pingMs} ms`);
  cell.classList.toggle("slow", pingMs >= SLOW_PING_MS);
  cell.classList.toggle("bad", pingMs >= BAD_PING_MS);
}
