import { Method } from "./format.js";

/**
 * Follows the mouse anywhere in the window, and the first finger on the game.
 * @param {HTMLCanvasElement} canvas
 * @param {import("./device.js").Device} device
 * @param {() => {width: number, height: number} | null} gameSize
 */
export function watchPointer(canvas, device, gameSize) {
  /** @type {number | undefined} the pointer that is down */
  let active;

  /** @param {PointerEvent} event */
  const move = (event) => {
    const size = gameSize();
    const box = canvas.getBoundingClientRect();
    if (!size || box.width === 0) return;
    device.point({
      x: clamp((event.clientX - box.left) / box.width) * size.width,
      y: clamp((event.clientY - box.top) / box.height) * size.height,
      present: true,
    });
  };

  /** @param {boolean} present */
  const release = (present) => {
    active = undefined;
    device.point({ down: false });
    device.point({ present });
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (active !== undefined || event.button !== 0) return;
    active = event.pointerId;
    if (event.pointerType === "mouse") device.method = Method.Keys;
    canvas.setPointerCapture(active);
    move(event);
    device.point({ down: true });
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && (event.movementX || event.movementY)) device.method = Method.Keys;
    if (active === undefined ? event.pointerType !== "touch" : event.pointerId === active) move(event);
  });
  addEventListener("pointerup", (event) => {
    if (event.pointerId !== active) return;
    move(event);
    release(event.pointerType !== "touch");
  });
  addEventListener("pointercancel", (event) => event.pointerId === active && release(false));
  addEventListener("blur", () => active !== undefined && release(device.method !== Method.Touch));
}

/** @param {number} part */
const clamp = (part) => Math.min(Math.max(part, 0), 1);
