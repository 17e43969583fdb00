// Shots, burials and drownings, by the names in rules/constants.py. An age runs from 0 to 1.
import { DIRT, SOUP } from "painter/sprites.js";
import { burst, cross, oval } from "viewer/pen.js";

function toss(pen, { x, y, toX, toY }, age, colour, radius) {
  const way = Math.min(1, 2 * age);
  oval(pen.at(x + (toX - x) * way, y + (toY - y) * way + way * (1 - way)), colour, 0, 0, radius);
}

export const EFFECTS = {
  shot(pen, { x, y, toX, toY, team }, age) {
    pen.line(x, y, toX, toY, team.light, pen.atLeast(0.1, 1.5));
    burst(pen.at(toX, toY), "#fff", pen.atLeast(0.08, 1.5), 0.5 + 0.4 * age);
  },

  burying(pen, effect, age) {
    toss(pen, effect, age, DIRT, pen.atLeast(0.22, 3));
    if (age < 0.5)
      pen.ring(effect.toX, effect.toY, 0.7 + 0.5 * age, effect.team.colour, pen.atLeast(0.08, 1.5));
  },

  splash(pen, { x, y, team }, age) {
    pen.ring(x, y, 0.3 + 0.9 * age, "#bfe3ff", pen.atLeast(0.08, 1.5));
    cross(pen.at(x, y, 0, 0.7), team, 0);
  },

  wreck: (pen, { x, y, team }, age) => cross(pen.at(x, y), team, age),

  snatch: (pen, { x, y, team }, age) =>
    pen.ring(x, y, 1.1 - 0.6 * age, team.light, pen.atLeast(0.1, 2)),

  earthwork(pen, effect, age) {
    if (pen.isClose && age < 0.6) toss(pen, effect, age, DIRT, 0.14);
  },

  mining(pen, { x, y, toX, toY }, age) {
    if (pen.isClose && age < 0.6) toss(pen, { x: toX, y: toY, toX: x, toY: y }, age, SOUP, 0.1);
  },
};
