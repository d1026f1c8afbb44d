// The mouse and fingers on the picture: a drag looks round, the wheel or a pinch zooms, and a click
// points at something.
import { Vector2 } from "three";

export interface PointerListener {
  swing(yaw: number, pitch: number): void;
  zoom(factor: number): void;
  /** From -1 to 1 across the picture, and up it. */
  click(at: Vector2): void;
}

const RADIANS_PER_PIXEL = 0.006;
const CLICK_PIXELS = 6;

export function listenToPointer(canvas: HTMLCanvasElement, listener: PointerListener): void {
  const pointers = new Map<number, Vector2>();
  let travelled = 0;

  canvas.onpointerdown = ({ pointerId, clientX, clientY }) => {
    canvas.setPointerCapture(pointerId);
    pointers.set(pointerId, new Vector2(clientX, clientY));
    travelled = 0;
  };
  canvas.onpointermove = ({ pointerId, clientX, clientY }) => {
    const [was, is] = [pointers.get(pointerId), new Vector2(clientX, clientY)];
    const other = [...pointers.values()].find((pointer) => pointer !== was);
    if (was === undefined) {
      return;
    }
    if (other) {
      listener.zoom((was.distanceTo(other) + 1) / (is.distanceTo(other) + 1));
    } else {
      listener.swing((is.x - was.x) * RADIANS_PER_PIXEL, (is.y - was.y) * RADIANS_PER_PIXEL);
    }
    travelled += was.distanceTo(is);
    was.copy(is);
  };
  canvas.onlostpointercapture = ({ pointerId }) => pointers.delete(pointerId);
  canvas.onclick = ({ clientX, clientY }) => {
    if (travelled < CLICK_PIXELS) {
      listener.click(
        new Vector2(
          (2 * clientX) / canvas.clientWidth - 1,
          1 - (2 * clientY) / canvas.clientHeight,
        ),
      );
    }
  };
  canvas.addEventListener("wheel", ({ deltaY }) => listener.zoom(Math.exp(deltaY / 700)), {
    passive: true,
  });
}
