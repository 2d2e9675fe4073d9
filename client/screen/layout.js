// The least room for touch controls, in CSS pixels. screen.css draws them to fit.
const STICK_WIDTH = 132;
const BUTTON_WIDTH = 84;
const BELOW_HEIGHT = 148;

/** @typedef {{width: number, height: number}} Size */

/**
 * Fits a game into a space, with touch controls below it or beside it, whichever leaves it larger.
 * The result's shape is that of the largest game that would fit.
 * @param {Size} space in CSS pixels
 * @param {Size} game
 * @param {boolean} stick whether there is a touch stick
 * @param {number} buttons how many touch buttons there are
 */
export function fit(space, game, stick, buttons) {
  const perColumn = Math.max(Math.floor(space.height / BUTTON_WIDTH), 1);
  const left = stick ? STICK_WIDTH : 0;
  const right = Math.ceil(buttons / perColumn) * BUTTON_WIDTH;
  const bottom = stick ? BELOW_HEIGHT : buttons && BUTTON_WIDTH;
  const roomBeside = { width: Math.max(space.width - left - right, 1), height: Math.max(space.height, 1) };
  const roomBelow = { width: Math.max(space.width, 1), height: Math.max(space.height - bottom, 1) };
  const largest = area(roomBelow) > area(roomBeside) ? roomBelow : roomBeside;
  const shape = largest.width / largest.height;

  /** @param {Size} room */
  const scaleIn = (room) => Math.min(room.width / game.width, room.height / game.height);
  const below = scaleIn(roomBelow) > scaleIn(roomBeside);
  const scale = scaleIn(below ? roomBelow : roomBeside);
  const width = game.width * scale;
  const height = game.height * scale;
  const centered = (space.width - width) / 2;
  const x = below ? centered : Math.min(Math.max(centered, left), space.width - width - right);
  const y = below ? Math.max((space.height - height - 2 * BELOW_HEIGHT) / 3, 0) : (space.height - height) / 2;
  return { below, shape, x, y, width, height };
}

/** @param {Size} size */
const area = ({ width, height }) => width * height;
