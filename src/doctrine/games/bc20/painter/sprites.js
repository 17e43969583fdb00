// Robots, cows and soup. Each is drawn round the origin, within one tile.
import { box, oval, polygon, shape, stroke } from "viewer/pen.js";

const INK = "#0b0e14";
export const SOUP = "#ffe066";
export const DIRT = "#6b4426";

export function soup(context) {
  oval(context, "#8a6410", 0, 0.03, 0.48, 0.42);
  oval(context, SOUP, 0, 0, 0.42, 0.35);
  oval(context, "#e5484d", -0.14, -0.06, 0.08);
  oval(context, "#5da845", 0.15, 0.09, 0.07);
}

/** Buildings are dark plates with a bright rim: square for the first seat, cut for the second. */
function plate(context, team) {
  const outline =
    team.seat % 2
      ? "M-.22-.43H.22L.43-.22V.22L.22.43H-.22L-.43.22V-.22z"
      : "M-.41-.41H.41V.41H-.41z";
  shape(context, outline, { outline: INK, width: 0.2 });
  shape(context, outline, { fill: team.dark, outline: team.colour, width: 0.14 });
}

const building = (emblem) => (context, team) => {
  plate(context, team);
  emblem(context, team);
};

/** Units are bright, and the second seat's have a dark eye. */
function eye(context, team, y = 0) {
  oval(context, team.seat % 2 ? INK : "#fff", 0, y, 0.1);
}

function hq(context, team) {
  const outline =
    team.seat % 2 ? "M-.26-.52H.26L.52-.26V.26L.26.52H-.26L-.52.26V-.26z" : "M-.5-.5H.5V.5H-.5z";
  shape(context, outline, { outline: INK, width: 0.26 });
  shape(context, outline, { fill: team.colour, outline: "#fff", width: 0.14 });
  const star = Array.from({ length: 10 }, (_, index) => {
    const [radius, angle] = [index % 2 ? 0.18 : 0.42, (index * Math.PI) / 5];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
  polygon(context, INK, star.flat());
}

function miner(context, team) {
  shape(context, "M-.3.14C-.3-.46.3-.46.3.14H.42V.28H-.42V.14z", {
    fill: team.colour,
    outline: INK,
    width: 0.14,
  });
  box(context, team.dark, -0.3, 0.1, 0.6, 0.05);
  eye(context, team, -0.08);
}

function landscaper(context, team) {
  const spade =
    "M-.06-.28H-.17V-.42H.17V-.28H.06V-.16H.32V.1Q.28.36 0 .45Q-.28.36-.32.1V-.16H-.06z";
  shape(context, spade, { fill: team.colour, outline: INK, width: 0.13 });
  eye(context, team, 0.1);
}

function drone(context, team) {
  shape(context, "M-.22-.22L.22.22M.22-.22L-.22.22", { outline: INK, width: 0.2 });
  for (const [x, y] of [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ]) {
    oval(context, INK, 0.23 * x, 0.23 * y, 0.18);
    oval(context, team.colour, 0.23 * x, 0.23 * y, 0.14);
  }
  shape(context, "M-.2-.2L.2.2M.2-.2L-.2.2", { outline: team.colour, width: 0.11 });
  eye(context, team);
}

function cow(context) {
  const hide = { fill: "#f4f1ea", outline: INK, width: 0.1 };
  shape(context, "M-.2-.25L-.42-.4-.34-.14zM.2-.25L.42-.4.34-.14z", hide);
  shape(context, "M0-.34C.42-.34.32.38 0 .38S-.42-.34 0-.34z", hide);
  oval(context, "#3a3540", -0.12, -0.12, 0.12, 0.15);
  oval(context, INK, 0.12, -0.08, 0.04);
  oval(context, "#f2a7b0", 0, 0.23, 0.19, 0.13);
}

// By kind, as in rules/constants.py.
export const ROBOTS = [
  hq,
  miner,
  building((context) => {
    shape(context, "M-.26-.06H.26Q.24.26 0 .26T-.26-.06z", { fill: SOUP });
    shape(context, "M-.1-.15V-.26M.1-.15V-.26", { outline: "#fff", width: 0.07 });
  }),
  building((context, team) =>
    shape(context, "M0-.3C.34.08.2.28 0 .28S-.34.08 0-.3z", { fill: team.light }),
  ),
  building((context, team) => polygon(context, team.light, [0, -0.26, 0.28, 0.22, -0.28, 0.22])),
  building((context, team) =>
    shape(context, "M-.16-.2V.2M.16-.2V.2M-.16 0H.16", { outline: team.light, width: 0.11 }),
  ),
  landscaper,
  drone,
  building((context) => {
    oval(context, "#fff", 0, 0, 0.27);
    oval(context, INK, 0, 0, 0.17);
    stroke(context, "#fff", 0.06, [-0.2, 0, 0.2, 0]);
    stroke(context, "#fff", 0.06, [0, -0.2, 0, 0.2]);
  }),
  cow,
];

/** Dirt that covers some share of a building, from the bottom up. */
export function heap(context, share) {
  const top = 0.5 - share;
  polygon(context, DIRT, [
    -0.52,
    0.52,
    -0.52,
    top + 0.1,
    -0.15,
    top - 0.06,
    0.2,
    top + 0.04,
    0.52,
    top - 0.02,
    0.52,
    0.52,
  ]);
}
