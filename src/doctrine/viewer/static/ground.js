// The tiles in view, painted once and then only where they change. Tiles that look alike share
// one picture, which is copied as raw pixels: that is several times faster than canvas calls.
import { clamp } from "viewer/dom.js";

const SPARE_TILES = 4; // painted beyond the screen, so that most pans need no repainting

export class Ground {
  #canvas = document.createElement("canvas");
  #easel = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  #image = null;
  #pixels = null;
  #film = null;
  #season;
  #scale = 0;
  #window = null; // [left, bottom, right, top] in tiles, inclusive
  #cells = null; // as they were when last painted
  #pictures = new Map(); // by look

  constructor(painter, show) {
    this.painter = painter;
    this.show = show;
  }

  draw(context, viewport, ratio) {
    const { film } = this.show;
    const scale = viewport.scale * ratio;
    const [left, bottom, right, top] = tilesInView(viewport, 0);
    const held = this.#window;
    const covered =
      held && held[0] <= left && held[1] <= bottom && held[2] >= right && held[3] >= top;
    const season = this.painter.seasonOf?.(this.show);
    const afresh =
      season !== this.#season || film !== this.#film || scale !== this.#scale || !covered;
    this.#season = season;
    if (afresh) this.#start(film, scale, tilesInView(viewport, SPARE_TILES));
    const stale = afresh ? new Uint8Array(film.width * film.height).fill(1) : this.#staleTiles();
    if (stale) this.#paint(stale);
    const corner = viewport.toScreen(this.#window[0] - 0.5, this.#window[3] + 0.5);
    context.drawImage(this.#canvas, ...corner.map((css) => Math.round(css * ratio)));
  }

  #start(film, scale, window) {
    if (Math.ceil(scale) !== Math.ceil(this.#scale)) this.#pictures.clear();
    [this.#film, this.#scale, this.#window] = [film, scale, window];
    this.#canvas.width = Math.round((window[2] - window[0] + 1) * scale);
    this.#canvas.height = Math.round((window[3] - window[1] + 1) * scale);
    this.#easel.canvas.width = this.#easel.canvas.height = Math.ceil(scale);
    this.#image = new ImageData(this.#canvas.width, this.#canvas.height);
    this.#pixels = new Int32Array(this.#image.data.buffer);
    this.#cells = film.cells.slice();
  }

  /** Flag the tiles that changed, and the four beside each, whose looks may depend on it. */
  #staleTiles() {
    const { cells, width, height } = this.#film;
    const [before, area] = [this.#cells, width * height];
    let stale = null;
    for (let cell = 0; cell < cells.length; cell++) {
      if (cells[cell] === before[cell]) continue;
      before[cell] = cells[cell];
      stale ??= new Uint8Array(area + width);
      const tile = cell % area;
      stale[tile] = stale[tile + 1] = stale[tile + width] = 1;
      stale[Math.max(0, tile - 1)] = stale[Math.max(0, tile - width)] = 1;
    }
    return stale;
  }

  #paint(stale) {
    const [left, bottom, right, top] = this.#window;
    for (let y = bottom; y <= top; y++) {
      for (let x = left; x <= right; x++) {
        if (!stale[y * this.#film.width + x]) continue;
        this.#copy(this.#pictureOf(this.painter.lookOf(x, y, this.show)), x - left, top - y);
      }
    }
    this.#canvas.getContext("2d", { alpha: false }).putImageData(this.#image, 0, 0);
  }

  /** Tiles begin and end on whole pixels, so that no seam shows. */
  #copy(picture, column, row) {
    const scale = this.#scale;
    const pixels = this.#pixels;
    const size = Math.ceil(scale);
    const stride = this.#image.width;
    const left = Math.round(column * scale);
    const top = Math.round(row * scale);
    const width = Math.round((column + 1) * scale) - left;
    const height = Math.round((row + 1) * scale) - top;
    for (let line = 0; line < height; line++) {
      const start = (top + line) * stride + left;
      for (let step = 0; step < width; step++) pixels[start + step] = picture[line * size + step];
    }
  }

  #pictureOf(look) {
    const name = look.join();
    let picture = this.#pictures.get(name);
    if (!picture) {
      const [easel, size] = [this.#easel, Math.ceil(this.#scale)];
      easel.save();
      easel.scale(size, size);
      this.painter.drawTile(easel, look);
      easel.restore();
      picture = new Int32Array(easel.getImageData(0, 0, size, size).data.buffer);
      this.#pictures.set(name, picture);
    }
    return picture;
  }
}

function tilesInView(viewport, spare) {
  const [left, top] = viewport.toBoard(0, 0);
  const [right, bottom] = viewport.toBoard(viewport.width, viewport.height);
  const column = (x) => clamp(Math.round(x), 0, viewport.columns - 1);
  const row = (y) => clamp(Math.round(y), 0, viewport.rows - 1);
  return [column(left - spare), row(bottom - spare), column(right + spare), row(top + spare)];
}
