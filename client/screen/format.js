// The numbers shared with peer/internal/draw, which documents them.

export const Op = Object.freeze({
  Clear: 1,
  Camera: 2,
  Rect: 3,
  Gradient: 4,
  Circle: 5,
  Path: 6,
  Text: 7,
  Sheet: 8,
  Sprite: 9,
  Tile: 10,
  Light: 11,
  Darkness: 12,
  Glow: 13,
  Record: 14,
  Replay: 15,
  Sound: 16,
  Music: 17,
  Size: 18,
  SeatColor: 19,
  Face: 20,
  Font: 21,
  Ask: 22,
  State: 23,
});

export const Flip = Object.freeze({ Diagonal: 1, Y: 2, X: 4 });
export const TextStyle = Object.freeze({ Alignment: 3, Wrapped: 4, RightToLeft: 16 });
export const Method = Object.freeze({ Keys: 0, Touch: 1, Pad: 2 });
export const Direction = Object.freeze({ Left: 1, Right: 2, Up: 4, Down: 8 });
export const Report = Object.freeze({
  Method: 0, StickX: 1, StickY: 2, Held: 3, Pressed: 4, Lost: 5, Window: 6, Count: 7, Pointers: 8,
  HasField: 76, AimX: 77, AimY: 78, Wheel: 79, End: 80,
});

/** Steps in a pixel. */
export const PX = 256;
/** The most opacity, in a colour's low byte or by itself. */
export const OPAQUE = 0xff;
export const MAX_CLICKS = 16;

/** @param {number} index of a button in the game's list */
export const buttonBit = (index) => 1 << (4 + index);

const ratioWord = new Int32Array(1);
const ratioValue = new Float32Array(ratioWord.buffer);

/** @param {number} word */
export function ratio(word) {
  ratioWord[0] = word;
  return ratioValue[0];
}

/** @param {Int32Array} words @param {number} from @param {number} to */
export function text(words, from, to) {
  let result = "";
  for (let i = from; i < to; i++) result += String.fromCodePoint(words[i]);
  return result;
}

/** Finds the instructions of one kind in a draw list. @param {number} op @param {Int32Array} words */
export function startsOf(op, words) {
  const starts = [];
  for (let i = 0; i < words.length; i += 1 + (words[i] >>> 8)) {
    if ((words[i] & 0xff) === op) starts.push(i);
  }
  return starts;
}

/** @param {number} color 0xRRGGBBAA */
export const cssColor = (color) => "#" + (color >>> 0).toString(16).padStart(8, "0");
