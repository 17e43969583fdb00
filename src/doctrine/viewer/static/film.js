// One game's frames. The page holds deltas (sim/film.py writes them); reading them through once
// leaves keyframes, so that any round is a keyframe and a few deltas away.

const KEYFRAME_INTERVAL = 32;
const [END_OF_FRAME, GONE, PRESENT] = [0, 1, 2];

class Track {
  constructor(bytes) {
    this.bytes = bytes;
    this.position = 0;
  }

  read() {
    let number = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.position++];
      number += (byte & 127) * scale;
      if (!(byte & 128)) return number;
    }
  }

  readSigned() {
    const number = this.read();
    return number % 2 ? -(number + 1) / 2 : number / 2;
  }
}

async function unpack(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("deflate"));
  const data = new DataView(await new Response(stream).arrayBuffer());
  const tracks = [];
  for (let start = 0; start < data.byteLength; start += 4 + tracks.at(-1).bytes.length) {
    tracks.push(new Track(new Uint8Array(data.buffer, start + 4, data.getUint32(start, true))));
  }
  return tracks;
}

export class Film {
  static async load(scene, game) {
    const packed = document.getElementById(`film-${game.number}`).textContent;
    return new Film(scene, game, await unpack(packed));
  }

  #tiles;
  #changes;
  #effects;
  #fields;
  #blank;
  #keyframes = [];
  #effectsStart = [];
  #lives = new Map(); // by key, a list: a game may bring a unit back

  constructor(scene, { width, height, frames }, [tiles, changes, effects, figures]) {
    const area = width * height;
    Object.assign(this, { width, height, lastRound: frames - 1, round: -1, units: new Map() });
    this.cells = new Int32Array(area * scene.layers.length);
    this.layers = Object.fromEntries(
      scene.layers.map((name, index) => [
        name,
        this.cells.subarray(index * area, (index + 1) * area),
      ]),
    );
    [this.#tiles, this.#changes, this.#effects] = [tiles, changes, effects];
    this.#fields = ["x", "y", ...scene.details, "kind", "side"];
    // `changed` is the last round in which a unit changed, and `from...` what it was before that.
    const bookkeeping = ["key", "born", "changed", "fromX", "fromY", "fromFacing"];
    this.#blank = Object.fromEntries([...this.#fields, ...bookkeeping].map((name) => [name, 0]));
    this.figures = readFigures(figures, frames);
    while (this.round < this.lastRound) {
      this.#advance();
      if (this.round % KEYFRAME_INTERVAL === 0) this.#keyframes.push(this.#snapshot());
      this.#effectsStart.push(effects.position);
      this.#readEffects();
    }
  }

  /** Make `units` and `layers` those at the end of a round. */
  seek(round) {
    const keyframe = this.#keyframes[Math.floor(round / KEYFRAME_INTERVAL)];
    if (round < this.round || keyframe.round > this.round + KEYFRAME_INTERVAL)
      this.#restore(keyframe);
    while (this.round < round) this.#advance();
  }

  /** The rounds in which a unit was last `born` and then `gone`, or in which it first will be. */
  lifeOf(key) {
    const lives = this.#lives.get(key);
    return lives.findLast(({ born }) => born <= this.round) ?? lives[0];
  }

  /** Call `read` with the film at another round, and come back. */
  peek(round, read) {
    const now = this.round;
    this.seek(round);
    const found = read();
    this.seek(now);
    return found;
  }

  effectsOf(round) {
    this.#effects.position = this.#effectsStart[round];
    return this.#readEffects();
  }

  /** A layer's value at a tile, or undefined off the board. */
  at(layer, x, y) {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return undefined;
    return this.layers[layer][y * this.width + x];
  }

  #advance() {
    this.round++;
    const [tiles, changes] = [this.#tiles, this.#changes];
    for (let cell; (cell = tiles.read()) !== END_OF_FRAME;)
      this.cells[cell - 1] += tiles.readSigned();
    for (let code, key = 0; (code = changes.read()) !== END_OF_FRAME;) {
      key += changes.readSigned();
      if (code === GONE) this.#remove(key);
      else this.#change(key, code - PRESENT);
    }
  }

  #add(key) {
    const unit = { ...this.#blank, key, born: this.round };
    this.units.set(key, unit);
    if (!this.#lives.has(key)) this.#lives.set(key, []);
    const lives = this.#lives.get(key);
    if (!(lives.at(-1)?.born >= this.round)) lives.push({ born: this.round, gone: Infinity });
    return unit;
  }

  #remove(key) {
    this.#lives.get(key).findLast(({ born }) => born < this.round).gone = this.round;
    this.units.delete(key);
  }

  #change(key, changedFields) {
    const unit = this.units.get(key) ?? this.#add(key);
    unit.changed = this.round;
    unit.fromX = unit.x;
    unit.fromY = unit.y;
    unit.fromFacing = unit.facing ?? 0;
    for (let field = 0; changedFields; field++, changedFields >>= 1) {
      if (changedFields & 1) unit[this.#fields[field]] += this.#changes.readSigned();
    }
  }

  #readEffects() {
    const [track, found] = [this.#effects, []];
    for (let code; (code = track.read()) !== END_OF_FRAME;) {
      const [side, x, y] = [track.readSigned(), track.readSigned(), track.readSigned()];
      const [toX, toY] = [x + track.readSigned(), y + track.readSigned()];
      found.push({ kind: code - 1, side, x, y, toX, toY, amount: track.readSigned() });
    }
    return found;
  }

  #snapshot() {
    return {
      round: this.round,
      cells: this.cells.slice(),
      units: Array.from(this.units.values(), (unit) => ({ ...unit })),
      positions: [this.#tiles.position, this.#changes.position],
    };
  }

  #restore(keyframe) {
    this.round = keyframe.round;
    this.cells.set(keyframe.cells);
    this.units = new Map(keyframe.units.map((unit) => [unit.key, { ...unit }]));
    [this.#tiles.position, this.#changes.position] = keyframe.positions;
  }
}

/** Give each figure as an array by round. */
function readFigures(track, frames) {
  const numbers = track.bytes.reduce((count, byte) => count + (byte < 128), 0);
  const figures = Array.from({ length: numbers / frames }, () => new Float64Array(frames));
  for (let round = 0; round < frames; round++) {
    for (const values of figures) values[round] = (round && values[round - 1]) + track.readSigned();
  }
  return figures;
}
