// The floor, walls, dirt, and what lies on a tile.
import * as sprites from "painter/sprites.js";
import { whole } from "viewer/dom.js";
import { box, grain, oval } from "viewer/pen.js";
import { TEAMS } from "viewer/teams.js";

const [WALL, DIRT, MINE] = [1, 2, 4];
const TRAP_LAYERS = ["trapOfA", "trapOfB"];
const TRAPS = [
  null,
  { name: "rat trap", draw: sprites.ratTrap },
  { name: "cat trap", draw: sprites.catTrap },
];
const DIRT_TEXTURES = 4;
const CHEESE_SIZES = 6;

export function lookOf(x, y, show) {
  const { film } = show;
  const terrain = film.at("terrain", x, y);
  const [above, below] = [1, -1].map((dy) => film.at("terrain", x, y + dy) & (WALL | DIRT));
  const texture = terrain & DIRT ? Math.floor(grain(x, y) * DIRT_TEXTURES) : (x + y) % 2;
  const cheese = Math.min(CHEESE_SIZES, Math.ceil(Math.sqrt(film.at("cheese", x, y) / 5)));
  const traps = show.game.sides.map((side) => film.at(TRAP_LAYERS[side], x, y));
  return [terrain, above, terrain && below, texture, cheese, ...traps];
}

export function drawTile(context, [terrain, above, below, texture, cheese, ...trapsBySeat]) {
  if (terrain & WALL) return wall(context, !(above & WALL), !(below & WALL));
  box(context, texture ? "#1c2330" : "#1f2735", 0, 0, 1, 1);
  if (above & WALL) box(context, "#0000004d", 0, 0, 1, 0.22);
  if (terrain & DIRT) dirt(context, texture, !(above & DIRT), !(below & DIRT));
  context.translate(0.5, 0.5);
  context.globalAlpha = terrain & DIRT ? 0.45 : 1;
  if (terrain & MINE) sprites.mine(context);
  context.globalAlpha = 1;
  trapsBySeat.forEach((trap, seat) => {
    if (!trap) return;
    TRAPS[trap].draw(context, TEAMS[seat]);
    context.scale(0.65, 0.65); // what else lies here goes on top
  });
  if (cheese) {
    context.scale(0.6 + 0.08 * cheese, 0.6 + 0.08 * cheese);
    sprites.cheese(context);
  }
}

export function wall(context, openAbove, openBelow) {
  box(context, "#55617a", 0, 0, 1, 1);
  if (openAbove) box(context, "#717f9c", 0, 0, 1, 0.12);
  if (openBelow) box(context, "#39425a", 0, 0.7, 1, 0.3);
}

export function dirt(context, texture, openAbove, openBelow) {
  box(context, "#54402f", 0, 0, 1, 1);
  if (openAbove) box(context, "#695139", 0, 0, 1, 0.12);
  if (openBelow) box(context, "#3e2e22", 0, 0.82, 1, 0.18);
  for (let pebble = 0; pebble < 3; pebble++) {
    const [left, top] = [
      0.15 + 0.7 * grain(texture, pebble),
      0.2 + 0.5 * grain(pebble + 5, texture),
    ];
    oval(context, pebble ? "#6e563e" : "#3e2e22", left, top, 0.08, 0.055);
  }
}

export function describeTile(x, y, show) {
  const { film, match } = show;
  const [terrain, cheese] = [film.at("terrain", x, y), film.at("cheese", x, y)];
  const traps = TRAP_LAYERS.map((layer, side) => {
    const trap = TRAPS[film.at(layer, x, y)];
    return trap && `${trap.name} of ${match.seats[show.teamOf(side).seat].name}`;
  });
  const things = [
    terrain & WALL && "wall",
    terrain & DIRT && "dirt",
    terrain & MINE && "cheese mine",
  ];
  return [`(${x}, ${y})`, ...things, cheese && `${whole(cheese)} cheese`, ...traps]
    .filter(Boolean)
    .join(" · ");
}
