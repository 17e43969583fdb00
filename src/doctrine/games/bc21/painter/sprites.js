// Centers and units. Each is drawn round the origin, within one tile.
import { box, oval, polygon, shape } from "viewer/pen.js";

const INK = "#0b0e14";
export const GOLD = "#ffe066";

/** The second seat's units have a dark eye, so that colour is never the only difference. */
function eye(context, team, y = 0) {
  if (team.seat % 2) oval(context, INK, 0, y, 0.13);
}

function center(context, team) {
  const hall = "M-.44.42V.28H-.34V-.1H-.44L0-.46.44-.1H.34V.28H.44V.42z";
  shape(context, hall, { outline: INK, width: 0.2 });
  shape(context, hall, { fill: team.colour, outline: "#fff", width: 0.08 });
  for (const x of [-0.2, 0.08]) box(context, team.dark, x, -0.04, 0.12, 0.3);
  if (team.seat % 2) oval(context, INK, 0, -0.22, 0.07);
}

function politician(context, team) {
  oval(context, INK, 0, 0, 0.5);
  oval(context, team.colour, 0, 0, 0.42);
  eye(context, team);
}

function slanderer(context, team) {
  shape(context, "M-.36-.36H.36V.36H-.36z", { fill: team.dark, outline: team.colour, width: 0.2 });
  polygon(context, GOLD, [0, -0.24, 0.24, 0, 0, 0.24, -0.24, 0]);
  if (team.seat % 2) oval(context, INK, 0, 0, 0.07);
}

function muckraker(context, team) {
  shape(context, "M0-.48L.5.4H-.5z", { fill: team.light, outline: INK, width: 0.12 });
  polygon(context, team.colour, [0, -0.3, 0.35, 0.31, -0.35, 0.31]);
  eye(context, team, 0.1);
}

// By kind, as in rules/constants.py.
export const ROBOTS = [center, politician, slanderer, muckraker];
