// The picture of the board: ground, units and effects, and picking things on it.
import { clamp, el, setText, sharpen } from "viewer/dom.js";
import { Ground } from "viewer/ground.js";
import { Pen } from "viewer/pen.js";
import { Viewport } from "viewer/viewport.js";

const BACKDROP = "#0b0e14";
const SPOT = "#ffd45e";
const ZOOM_STEP = 1.5;
const FOLLOW_SCALE = 26; // CSS pixels a tile, to which a click on a unit zooms in
const PICK_SLOP = 14; // CSS pixels
const EFFECT_ROUNDS = [3, 12]; // an effect lasts for this few when slow, and this many when fast
const EFFECT_SECONDS = 0.3;

export class Board {
  viewport = new Viewport();
  #canvas = el("canvas");
  #context = this.#canvas.getContext("2d", { alpha: false });
  #pen = new Pen(this.#context);
  #caption = el("p.caption");
  #ratio = 1;
  #film = null;
  #hovered = null;
  #spot = null;

  constructor(root, show, painter) {
    Object.assign(this, { root, show, painter, ground: new Ground(painter, show) });
    root.append(this.#canvas, this.#caption);
    this.#measure();
    new ResizeObserver(() => {
      this.#measure();
      this.update();
    }).observe(root);
    this.viewport.listen(this.#canvas, {
      onMove: () => show.set({}),
      onPan: () => show.set({ following: false }),
      onClick: (place) => this.#select(place),
      onHover: (place) => {
        this.#hovered = place;
        this.#describeHovered();
      },
    });
  }

  zoom(steps) {
    this.viewport.zoomBy(ZOOM_STEP ** steps);
    this.show.set({});
  }

  fit() {
    this.viewport.zoom = 1;
    this.show.set({ following: false });
  }

  update() {
    const { show, viewport, painter } = this;
    if (show.film !== this.#film) {
      this.#film = show.film;
      Object.assign(viewport, { columns: show.film.width, rows: show.film.height, zoom: 1 });
      this.root.style.setProperty("--aspect", show.film.width / show.film.height);
    }
    const chosen = show.unit && this.#placed(show.unit);
    const centre = show.following && chosen ? chosen : viewport;
    viewport.lookAt(centre.x, centre.y);
    const { spot } = show;
    if (spot && spot !== this.#spot) viewport.lookAt(...spot);
    this.#spot = spot;
    const isHigh = spot && viewport.toScreen(...spot)[1] < viewport.height / 2;
    this.root.classList.toggle("spot-above", Boolean(isHigh));
    this.root.classList.toggle("zoomed", viewport.zoom > 1);

    const [context, pen, ratio] = [this.#context, this.#pen, this.#ratio];
    context.resetTransform();
    context.fillStyle = BACKDROP;
    context.fillRect(0, 0, this.#canvas.width, this.#canvas.height);
    this.ground.draw(context, viewport, ratio);
    pen.begin(
      viewport.toScreen(0, 0).map((css) => css * ratio),
      viewport.scale * ratio,
      ratio,
    );
    context.save();
    pen.at(0, 0).beginPath();
    context.rect(-0.5, 0.5, show.film.width, -show.film.height);
    context.clip();
    if (chosen) painter.drawFocus?.(pen, chosen, show);
    context.restore();
    for (const placed of this.#inView()) painter.drawUnit(pen, placed, show);
    this.#drawEffects();
    painter.drawOver?.(pen, show);
    if (chosen)
      pen.ring(chosen.x, chosen.y, chosen.size * 0.56 + 0.2, "#fff", pen.atLeast(0.06, 1.5));
    if (spot) this.#drawSpot(...spot);
    this.#describeHovered();
  }

  #drawSpot(x, y) {
    const pen = this.#pen;
    const radius = pen.atLeast(0.62, 18);
    pen.ring(x, y, radius, BACKDROP, pen.atLeast(0.1, 6));
    pen.ring(x, y, radius, SPOT, pen.atLeast(0.05, 3));
  }

  /** Draw some later rounds unseen, so that the first real seek finds sprites and code ready. */
  rehearse() {
    const { show, viewport } = this;
    const [time, x, y] = [show.time, viewport.x, viewport.y];
    for (const share of [0.3, 0.9, 0.6]) {
      show.time = Math.round(share * show.film.lastRound);
      show.film.seek(show.time);
      this.update();
    }
    show.time = time;
    show.film.seek(show.round);
    viewport.lookAt(x, y);
    this.update();
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.root;
    Object.assign(this.viewport, { width, height });
    this.viewport.zoomBy(1);
    this.#ratio = sharpen(this.#canvas, width, height);
  }

  /** Where a unit is at this moment, part of the way through its round. */
  #placed(unit) {
    const { show } = this;
    const moving = unit.changed === show.round && unit.born !== show.round;
    const left = moving ? show.round - show.time : 0;
    const { size = 1, shift = 0, height = 0 } = this.painter.bodyOf?.(unit) ?? {};
    const turn = (((unit.facing ?? 0) - unit.fromFacing + 12) % 8) - 4;
    return {
      unit,
      size,
      height,
      team: show.teamOf(unit.side),
      x: unit.x + (unit.fromX - unit.x) * left + shift,
      y: unit.y + (unit.fromY - unit.y) * left + shift,
      angle: (((unit.facing ?? 0) - turn * left) * Math.PI) / 4,
      progress: 1 - left,
      stride: moving ? Math.max(Math.abs(unit.x - unit.fromX), Math.abs(unit.y - unit.fromY)) : 0,
    };
  }

  #inView() {
    const { viewport } = this;
    const reach = [viewport.width, viewport.height].map(
      (pixels) => pixels / viewport.scale / 2 + 3,
    );
    return Array.from(this.show.film.units.values(), (unit) => this.#placed(unit))
      .filter(
        ({ x, y }) => Math.abs(x - viewport.x) < reach[0] && Math.abs(y - viewport.y) < reach[1],
      )
      .sort((a, b) => a.height - b.height);
  }

  #drawEffects() {
    const { show, painter } = this;
    if (!painter.drawEffect) return;
    const life = clamp(show.playing ? show.rate * EFFECT_SECONDS : 0, ...EFFECT_ROUNDS);
    for (let round = Math.max(1, Math.floor(show.time - life) + 2); round <= show.round; round++) {
      const age = (show.time - (round - 1)) / life;
      for (const effect of show.film.effectsOf(round)) {
        this.#context.globalAlpha = Math.min(1, 2 * (1 - age));
        painter.drawEffect(this.#pen, { ...effect, team: show.teamOf(effect.side) }, age);
      }
    }
    this.#context.globalAlpha = 1;
  }

  #unitNear([x, y], slop) {
    let [nearest, least] = [null, slop];
    for (const placed of this.#inView()) {
      const gap = Math.max(Math.abs(placed.x - x), Math.abs(placed.y - y)) - placed.size / 2;
      if (gap < least) [nearest, least] = [placed.unit, gap];
    }
    return nearest;
  }

  #select(place) {
    const { viewport } = this;
    const unit = this.#unitNear(place, Math.max(0, PICK_SLOP / viewport.scale - 0.5));
    if (unit && viewport.scale < FOLLOW_SCALE) viewport.zoomBy(FOLLOW_SCALE / viewport.scale);
    this.show.set({ selected: unit?.key ?? null, following: Boolean(unit) });
  }

  #describeHovered() {
    const { show } = this;
    const [x, y] = (this.#hovered ?? [-1, -1]).map(Math.round);
    const onBoard = x >= 0 && y >= 0 && x < show.film.width && y < show.film.height;
    setText(this.#caption, onBoard ? this.painter.describeTile(x, y, show) : "");
    this.#canvas.classList.toggle("pointing", onBoard && Boolean(this.#unitNear(this.#hovered, 0)));
  }
}
