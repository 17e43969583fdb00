// What a painter draws with. After `at`, one unit is one tile, and y runs down as on any canvas.

export class Pen {
  #sprites = new Map();
  #easel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  #origin = [0, 0];
  #ratio = 1;
  scale = 0; // pixels a tile

  constructor(context) {
    this.context = context;
  }

  /** Start a picture. `origin` is where tile (0, 0) is centred, in pixels. */
  begin(origin, scale, ratio) {
    if (scale !== this.scale) this.#sprites.clear();
    [this.#origin, this.scale, this.#ratio] = [origin, scale, ratio];
    this.context.lineCap = this.context.lineJoin = "round";
  }

  /** Whether tiles are large enough on screen for numbers and fine detail. */
  get isClose() {
    return this.scale / this.#ratio >= 20;
  }

  /** A length in tiles, but no less than some CSS pixels. */
  atLeast(tiles, pixels) {
    return Math.max(tiles, (pixels * this.#ratio) / this.scale);
  }

  /** Move to the middle of a tile, turned clockwise by an angle. */
  at(x, y, angle = 0, size = 1) {
    const [cos, sin] = [Math.cos(angle) * this.scale * size, Math.sin(angle) * this.scale * size];
    const [left, top] = [this.#origin[0] + x * this.scale, this.#origin[1] - y * this.scale];
    this.context.setTransform(cos, sin, -sin, cos, left, top);
    return this.context;
  }

  /** Stamp a picture that spans some tiles. `draw` makes it, once for each name and zoom. */
  stamp(name, tiles, draw) {
    const sprite = this.#sprite(name, tiles, 1.5, draw); // larger, to stay sharp when turned
    this.context.drawImage(sprite, -tiles / 2, -tiles / 2, tiles, tiles);
  }

  /** Stamp one that is never turned or resized, which is much quicker. */
  stampAt(x, y, name, tiles, draw) {
    const sprite = this.#sprite(name, tiles, 1, draw);
    const left = this.#origin[0] + x * this.scale - sprite.width / 2;
    const top = this.#origin[1] - y * this.scale - sprite.width / 2;
    this.context.resetTransform();
    this.context.drawImage(sprite, Math.round(left), Math.round(top));
  }

  #sprite(name, tiles, sharpness, draw) {
    let sprite = this.#sprites.get(name);
    if (!sprite) {
      const size = Math.ceil(tiles * this.scale * sharpness);
      const context = this.#easel;
      context.canvas.width = context.canvas.height = size;
      context.reset();
      context.setTransform(size / tiles, 0, 0, size / tiles, size / 2, size / 2);
      context.lineCap = context.lineJoin = "round";
      draw(context);
      sprite = context.canvas.transferToImageBitmap();
      this.#sprites.set(name, sprite);
    }
    return sprite;
  }

  /** A gauge, centred on a place. */
  bar(x, y, tiles, share, colour) {
    const [context, height] = [this.at(x, y), this.atLeast(0.11, 2)];
    const rim = height / 3;
    context.fillStyle = "#0b0e14";
    context.fillRect(-tiles / 2 - rim, -rim, tiles + 2 * rim, height + 2 * rim);
    context.fillStyle = colour;
    context.fillRect(-tiles / 2, 0, tiles * Math.max(0, Math.min(1, share)), height);
  }

  label(x, y, text, colour, tiles = 0.42) {
    const { context } = this;
    const pixels = Math.round(this.atLeast(tiles, 11) * this.scale);
    this.at(x, y, 0, 1 / this.scale);
    context.font = `700 ${pixels}px system-ui, sans-serif`;
    [context.textAlign, context.textBaseline] = ["center", "middle"];
    [context.lineWidth, context.strokeStyle, context.fillStyle] = [pixels / 4, "#0b0e14", colour];
    context.strokeText(text, 0, 0);
    context.fillText(text, 0, 0);
  }

  line(x, y, toX, toY, colour, width, dash = []) {
    const context = this.at(x, y);
    context.setLineDash(dash);
    stroke(context, colour, width, [0, 0, toX - x, y - toY]);
    context.setLineDash([]);
  }

  ring(x, y, radius, colour, width) {
    const context = this.at(x, y);
    context.beginPath();
    context.arc(0, 0, radius, 0, 2 * Math.PI);
    [context.strokeStyle, context.lineWidth] = [colour, width];
    context.stroke();
  }

  /** Show where a unit means to go. */
  aim(x, y, toX, toY, colour) {
    const width = this.atLeast(0.06, 1.5);
    this.line(x, y, toX, toY, colour, width, [0.25, 0.25]);
    this.ring(toX, toY, 0.42, colour, width);
  }

  /** Tint the tiles at some [dx, dy] offsets from a tile. */
  tint(x, y, offsets, colour) {
    const context = this.at(x, y);
    context.beginPath();
    for (const [dx, dy] of offsets) context.rect(dx - 0.5, -dy - 0.5, 1, 1);
    context.fillStyle = colour;
    context.fill();
  }
}

export function box(context, colour, left, top, width, height) {
  context.fillStyle = colour;
  context.fillRect(left, top, width, height);
}

export function oval(context, colour, x, y, radiusX, radiusY = radiusX) {
  context.beginPath();
  context.ellipse(x, y, radiusX, radiusY, 0, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}

function trace(context, points) {
  context.beginPath();
  for (let index = 0; index < points.length; index += 2)
    context.lineTo(points[index], points[index + 1]);
}

export function polygon(context, colour, points) {
  trace(context, points);
  context.closePath();
  context.fillStyle = colour;
  context.fill();
}

export function stroke(context, colour, width, points) {
  trace(context, points);
  [context.strokeStyle, context.lineWidth] = [colour, width];
  context.stroke();
}

const figures = new Map();

/** Draw an SVG path, filled, outlined or both. */
export function shape(context, path, { fill, outline, width = 0.05 }) {
  if (!figures.has(path)) figures.set(path, new Path2D(path));
  const figure = figures.get(path);
  if (outline) {
    [context.strokeStyle, context.lineWidth] = [outline, width];
    context.stroke(figure);
  }
  if (fill) {
    context.fillStyle = fill;
    context.fill(figure);
  }
}

/** Eight rays round the origin. */
export function burst(context, colour, width, radius) {
  for (let ray = 0; ray < 8; ray++) {
    context.rotate(Math.PI / 4);
    stroke(context, colour, width, [0, radius * 0.55, 0, radius]);
  }
}

/** The mark of a death, which swells with age. */
export function cross(context, team, age) {
  oval(context, `${team.colour}50`, 0, 0, 0.4 + 0.35 * age);
  for (const sign of [1, -1])
    stroke(context, team.light, 0.13, [-0.25, -0.25 * sign, 0.25, 0.25 * sign]);
}

/** The [dx, dy] offsets within a squared distance. */
export function offsetsWithin(squared) {
  const reach = Math.floor(Math.sqrt(squared));
  const span = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
  return span
    .flatMap((dx) => span.map((dy) => [dx, dy]))
    .filter(([dx, dy]) => dx * dx + dy * dy <= squared);
}

/** A steady number from 0 to 1 for a tile, to vary a texture. */
export function grain(x, y) {
  const mixed = Math.imul((x * 374761393 + y * 668265263) | 0, 1274126177);
  return (Math.imul(mixed ^ (mixed >>> 15), 2246822519) >>> 8) / 2 ** 24;
}
