// Relic's pictures, each in a unit square about the origin. The live page draws with them too.
import { box, oval, polygon, stroke } from "viewer/pen.js";

export const GOLD = "#ffd45e";

export function floor(context, isOdd) {
  box(context, isOdd ? "#272b36" : "#2c313d", -0.5, -0.5, 1, 1);
}

export function base(context, team) {
  box(context, `${team.colour}38`, -0.5, -0.5, 1, 1);
  stroke(
    context,
    team.colour,
    0.03,
    [-0.42, -0.42, 0.42, -0.42, 0.42, 0.42, -0.42, 0.42, -0.42, -0.42],
  );
}

export function wall(context) {
  box(context, "#4a5060", -0.5, -0.5, 1, 1);
  for (const [row, shift] of [
    [-0.47, 0],
    [-0.15, -0.25],
    [0.17, 0],
  ]) {
    for (let left = -0.48 + shift; left < 0.5; left += 0.5) {
      const from = Math.max(left, -0.48);
      box(context, "#848c9f", from, row, Math.min(left + 0.46, 0.48) - from, 0.29);
    }
  }
}

export function bush(context) {
  for (const [x, y, radius] of [
    [-0.2, 0.12, 0.25],
    [0.2, 0.12, 0.25],
    [0, -0.14, 0.28],
  ]) {
    oval(context, "#1f5a34", x, y, radius);
    oval(context, "#2f7d48", x - 0.03, y - 0.04, radius * 0.72);
  }
}

export function fire(context) {
  polygon(
    context,
    "#c93a2b",
    [-0.3, 0.34, -0.33, -0.08, -0.16, 0.02, 0, -0.4, 0.15, -0.02, 0.3, -0.16, 0.3, 0.34],
  );
  polygon(context, GOLD, [-0.14, 0.34, 0, -0.04, 0.14, 0.34]);
}

export function trap(context, team) {
  oval(context, "#14161c", 0, 0, 0.3);
  for (let tooth = 0; tooth < 8; tooth++) {
    context.rotate(Math.PI / 4);
    polygon(context, team.colour, [-0.09, -0.29, 0.09, -0.29, 0, -0.1]);
  }
}

export function dashPack(context) {
  for (const x of [-0.18, 0.02]) stroke(context, "#b8f3ff", 0.08, [x, -0.17, x + 0.16, 0, x, 0.17]);
}

export function bigHeal(context) {
  box(context, "#8ff0a4", -0.2, -0.07, 0.4, 0.14);
  box(context, "#8ff0a4", -0.07, -0.2, 0.14, 0.4);
}

export function relic(context) {
  polygon(context, "#14161c", [0, -0.34, 0.27, -0.06, 0, 0.34, -0.27, -0.06]);
  polygon(context, GOLD, [0, -0.28, 0.21, -0.06, 0, 0.27, -0.21, -0.06]);
  polygon(context, "#fff6d6", [0, -0.28, 0, -0.02, -0.21, -0.06]);
}

export function fighter(context, team, isDown) {
  oval(context, "#14161c", 0, 0, 0.36);
  oval(context, isDown ? team.dark : team.colour, 0, 0, 0.32);
  box(context, "#14161c", -0.22, -0.1, 0.44, 0.11);
  box(context, "#14161c", -0.04, -0.1, 0.08, 0.3);
  if (isDown)
    for (const x of [-0.2, 0, 0.2]) oval(context, GOLD, x, -0.38 + Math.abs(x) / 3, 0.045);
}
