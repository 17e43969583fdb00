// Which part of the board is on screen, and the gestures that change it.
import { clamp } from "viewer/dom.js";

const LARGEST_TILE = 96; // CSS pixels
const CLICK_SLOP = 5;
const MARGIN = 8;

export class Viewport {
  width = 1;
  height = 1;
  columns = 1;
  rows = 1;
  zoom = 1; // 1 fits the whole board
  x = 0; // the tile in the middle of the screen
  y = 0;

  get #fittedScale() {
    const across = (this.width - MARGIN) / this.columns;
    return Math.max(1, Math.min(across, (this.height - MARGIN) / this.rows));
  }

  /** CSS pixels a tile. */
  get scale() {
    return this.#fittedScale * this.zoom;
  }

  toScreen(x, y) {
    return [
      this.width / 2 + (x - this.x) * this.scale,
      this.height / 2 - (y - this.y) * this.scale,
    ];
  }

  toBoard(left, top) {
    const { scale } = this;
    return [this.x + (left - this.width / 2) / scale, this.y - (top - this.height / 2) / scale];
  }

  /** Centre on a tile, as far as the edges of the board allow. */
  lookAt(x, y) {
    const within = (value, tiles, pixels) => {
      const slack = Math.max(0, (tiles - (pixels - MARGIN) / this.scale) / 2);
      return clamp(value, (tiles - 1) / 2 - slack, (tiles - 1) / 2 + slack);
    };
    this.x = within(x, this.columns, this.width);
    this.y = within(y, this.rows, this.height);
  }

  zoomBy(factor, left = this.width / 2, top = this.height / 2) {
    const [x, y] = this.toBoard(left, top);
    this.zoom = clamp(this.zoom * factor, 1, Math.max(1, LARGEST_TILE / this.#fittedScale));
    const [movedX, movedY] = this.toBoard(left, top);
    this.lookAt(this.x + x - movedX, this.y + y - movedY);
  }

  /** Drag pans, the wheel and a pinch zoom, and a press that goes nowhere is a click. */
  listen(canvas, { onMove, onPan, onClick, onHover }) {
    const pointers = new Map();
    let travelled = 0;
    const place = (event) => [event.offsetX, event.offsetY];
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, place(event));
      travelled = pointers.size > 1 ? Infinity : 0;
    };
    canvas.onpointermove = (event) => {
      const [before, now] = [pointers.get(event.pointerId), place(event)];
      if (!before) return onHover(this.toBoard(...now));
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      const [dx, dy] = [now[0] - before[0], now[1] - before[1]];
      pointers.set(event.pointerId, now);
      travelled += Math.hypot(dx, dy);
      if (other) {
        const span = ([left, top]) => Math.max(1, Math.hypot(left - other[0], top - other[1]));
        this.zoomBy(span(now) / span(before), ...other);
        onMove();
      } else if (travelled > CLICK_SLOP) {
        this.lookAt(this.x - dx / this.scale, this.y + dy / this.scale);
        onPan();
      }
    };
    canvas.onpointerup = (event) => {
      if (pointers.delete(event.pointerId) && travelled <= CLICK_SLOP) {
        onClick(this.toBoard(...place(event)));
      }
    };
    canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
    // Unless we claim a quick drag or pinch, Chromium ends it in an unseen fling, and takes the
    // next tap on any button for a finger that stops the fling.
    const claim = (event) => {
      if (event.cancelable && (this.zoom > 1 || event.touches.length > 1)) event.preventDefault();
    };
    canvas.addEventListener("touchmove", claim, { passive: false });
    canvas.onpointerleave = () => onHover(null);
    canvas.onwheel = (event) => {
      event.preventDefault();
      const pixels =
        event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      this.zoomBy(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), ...place(event));
      onMove();
    };
  }
}
