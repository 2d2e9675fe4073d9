// The least room for touch controls, in CSS pixels. screen.css draws them to fit.
const STICK_WIDTH = 132;
const BUTTON_WIDTH = 84;
const BELOW_HEIGHT = 148;

/**
 * Fits a game into a space, with touch controls below it or beside it, whichever leaves it larger.
 * @param {{width: number, height: number}} space in CSS pixels
 * @param {{width: number, height: number}} game
 * @param {boolean} stick whether there is a touch stick
 * @param {number} buttons how many touch buttons there are
 */
export function fit(space, game, stick, buttons) {
  const perColumn = Math.max(Math.floor(space.height / BUTTON_WIDTH), 1);
  const left = stick ? STICK_WIDTH : 0;
  const right = Math.ceil(buttons / perColumn) * BUTTON_WIDTH;
  /** @param {number} width @param {number} height */
  const scaleIn = (width, height) => Math.max(Math.min(width / game.width, height / game.height), 0);
  const scaleBeside = scaleIn(space.width - left - right, space.height);
  const scaleBelow = scaleIn(space.width, space.height - (stick ? BELOW_HEIGHT : BUTTON_WIDTH));

  const below = left + right > 0 && scaleBelow > scaleBeside;
  const scale = below ? scaleBelow : scaleBeside;
  const width = game.width * scale;
  const height = game.height * scale;
  const centered = (space.width - width) / 2;
  if (below) return { below, width, height, x: centered, y: Math.max((space.height - height - 2 * BELOW_HEIGHT) / 3, 0) };
  return { below, width, height, x: Math.min(Math.max(centered, left), space.width - width - right), y: (space.height - height) / 2 };
}
