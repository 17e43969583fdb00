// Blows, leaps and deaths, by the names in rules/constants.py. An age runs from 0 to 1.
import * as sprites from "painter/sprites.js";
import { burst, cross } from "viewer/pen.js";

const DEATH_SIZES = [1, 3, 2]; // by kind of body

function rays(pen, x, y, radius, colour) {
  burst(pen.at(x, y), colour, pen.atLeast(0.09, 1.5), radius);
}

function damage(pen, { toX, toY, amount }, age) {
  if (pen.isClose) pen.label(toX + 0.3, toY + 0.6 + age * 0.6, `-${amount}`, "#ff9aa4");
}

const heading = ({ x, y, toX, toY }) => Math.atan2(toX - x, toY - y);

export const EFFECTS = {
  bite(pen, effect, age) {
    const { x, y, toX, toY, team } = effect;
    pen.line((x + toX) / 2, (y + toY) / 2, toX, toY, team.colour, pen.atLeast(0.2, 3));
    const context = pen.at(
      toX * 0.8 + x * 0.2,
      toY * 0.8 + y * 0.2,
      heading(effect) + Math.PI / 2,
      pen.atLeast(0.85, 14),
    );
    sprites.fangs(context, Math.max(0.03, 0.3 - age));
    damage(pen, effect, age);
  },

  scratch(pen, effect, age) {
    sprites.claws(pen.at(effect.toX, effect.toY, 0, pen.atLeast(1, 16)));
    damage(pen, effect, age);
  },

  pounce(pen, { x, y, toX, toY }, age) {
    pen.line(x + 0.5, y + 0.5, toX + 0.5, toY + 0.5, "#ffffff38", 1.1);
    pen.ring(toX + 0.5, toY + 0.5, 1 + age * 1.4, "#fff", pen.atLeast(0.1, 2));
  },

  throw(pen, { x, y, toX, toY, team }) {
    pen.line(x, y, toX, toY, team.light, pen.atLeast(0.14, 2), [0.1, 0.35]);
  },

  impact(pen, effect, age) {
    rays(pen, effect.x, effect.y, 0.6 + age * 0.7, "#fff");
    damage(pen, effect, age);
  },

  trap(pen, effect, age) {
    rays(pen, effect.x, effect.y, 0.7 + age, effect.team.colour);
    pen.ring(effect.x, effect.y, 0.45, effect.team.light, pen.atLeast(0.1, 1.5));
    damage(pen, effect, age);
  },

  death(pen, { x, y, team, amount: kind }, age) {
    const size = DEATH_SIZES[kind];
    const shift = size === 2 ? 0.5 : 0;
    cross(pen.at(x + shift, y + shift, 0, size), team, age);
  },

  delivery(pen, { x, y, toX, toY, amount }, age) {
    const way = Math.min(1, 2 * age);
    sprites.cheese(pen.at(x + (toX - x) * way, y + (toY - y) * way, 0, 0.7));
    if (pen.isClose) pen.label(toX, toY + 0.6 + age, `+${amount}`, sprites.CHEESE);
  },

  crowning(pen, { x, y }, age) {
    rays(pen, x, y, 2.5 + 2 * age, "#ffd23e");
  },

  backstab(pen, { x, y }, age) {
    for (const reach of [3, 6]) pen.ring(x, y, 0.8 + reach * age, "#ff5d6c", pen.atLeast(0.16, 3));
  },
};
