// Rats, kings, cats and what lies about. Each is drawn round the origin, facing up, in tiles.
import { oval, polygon, shape, stroke } from "viewer/pen.js";

const INK = "#0b0e14";
const PINK = "#f2b3b8";
export const CHEESE = "#ffe066";
const RIND = "#c99a1e";
const RAT_BODY =
  "M0-.5C.14-.38.2-.22.2-.12C.34 0 .34.38 0 .4C-.34.38-.34 0-.2-.12C-.2-.22-.14-.38 0-.5z";

function bothSides(context, draw) {
  draw();
  context.scale(-1, 1);
  draw();
  context.scale(-1, 1);
}

/** The second seat's rats are striped, so that colour is never the only difference. */
export function rat(context, team, tail = true) {
  if (tail) shape(context, "M0 .36C.02.58.24.42.3.6", { outline: PINK, width: 0.06 });
  shape(context, RAT_BODY, { fill: team.colour, outline: INK, width: 0.1 });
  if (team.seat % 2) {
    stroke(context, team.dark, 0.075, [-0.17, 0.12, 0, 0.03, 0.17, 0.12]);
    stroke(context, team.dark, 0.075, [-0.14, 0.28, 0, 0.19, 0.14, 0.28]);
  } else {
    oval(context, team.light, 0, 0.14, 0.1, 0.16);
  }
  bothSides(context, () => {
    oval(context, INK, 0.22, -0.16, 0.145);
    oval(context, team.colour, 0.22, -0.16, 0.115);
    oval(context, PINK, 0.225, -0.165, 0.065);
    oval(context, INK, 0.07, -0.3, 0.032);
    stroke(context, "#ffffffb0", 0.014, [0.24, -0.47, 0.06, -0.42, 0.26, -0.39]);
  });
  oval(context, PINK, 0, -0.49, 0.045);
}

/** A great rat on a dais of knotted tails that fills its nine tiles. */
export function king(context, team) {
  context.beginPath();
  context.roundRect(-1.44, -1.44, 2.88, 2.88, 0.55);
  Object.assign(context, { fillStyle: team.dark, strokeStyle: team.colour, lineWidth: 0.1 });
  context.fill();
  context.stroke();
  for (let tail = 0; tail < 8; tail++) {
    context.rotate(Math.PI / 4);
    shape(context, "M0 .5C.45.7-.3 1 .2 1.22", { outline: `${PINK}80`, width: 0.07 });
  }
}

export function kingsBody(context, team) {
  context.scale(2.35, 2.35);
  rat(context, team, false);
}

export function crown(context) {
  const points = "M-.4.24L-.5-.26-.22-.02 0-.38.22-.02.5-.26.4.24z";
  shape(context, points, { fill: "#ffd23e", outline: INK, width: 0.12 });
  oval(context, "#fff", 0, 0.08, 0.07);
}

export function cat(context, pose) {
  const [fur, stripe] = ["#dcd8e8", "#7d7896"];
  const outlined = { fill: fur, outline: INK, width: 0.12 };
  shape(context, "M0 .7C.2 1.1.85 1 .8.45", { outline: INK, width: 0.3 });
  shape(context, "M0 .7C.2 1.1.85 1 .8.45", { outline: fur, width: 0.18 });
  bothSides(context, () => shape(context, "M.42.1C.85 0 .88-.5.68-.5S.5-.25.3-.2z", outlined));
  shape(context, "M0-.3C.72-.3.72.86 0 .86S-.72-.3 0-.3z", outlined);
  for (const y of [0.2, 0.4, 0.6]) stroke(context, stripe, 0.09, [-0.3, y, 0, y + 0.07, 0.3, y]);
  shape(
    context,
    "M-.48-.5L-.52-1-.2-.8Q0-.85.2-.8L.52-1 .48-.5C.6-.1.25.05 0 .05S-.6-.1-.48-.5z",
    outlined,
  );
  bothSides(context, () => {
    polygon(context, PINK, [0.44, -0.87, 0.42, -0.64, 0.27, -0.76]);
    stroke(context, INK, 0.025, [0.7, -0.3, 0.2, -0.22, 0.66, -0.12]);
    if (pose === "asleep")
      return stroke(context, INK, 0.05, [0.1, -0.44, 0.21, -0.39, 0.33, -0.44]);
    oval(context, pose === "attacking" ? "#f0263c" : "#7bd88f", 0.21, -0.45, 0.125, 0.11);
    oval(context, INK, 0.21, -0.45, 0.035, 0.1);
  });
  polygon(context, "#d9707c", [-0.08, -0.3, 0.08, -0.3, 0, -0.2]);
}

export function cheese(context) {
  shape(context, "M-.4-.02L.16-.34Q.38-.24.4-.02V.3H-.4z", {
    fill: RIND,
    outline: INK,
    width: 0.08,
  });
  shape(context, "M-.4-.02L.16-.34Q.38-.24.4-.02z", { fill: "#fff0a8" });
  shape(context, "M-.4-.02H.4V.27H-.4z", { fill: CHEESE });
  oval(context, RIND, -0.16, 0.13, 0.07);
  oval(context, RIND, 0.18, 0.1, 0.05);
}

export function mine(context) {
  oval(context, RIND, 0, 0, 0.47);
  oval(context, CHEESE, 0, 0, 0.39);
  oval(context, "#2a1f06", 0, 0.02, 0.27);
  oval(context, INK, 0, 0.06, 0.19);
}

/** Toothed jaws. */
export function ratTrap(context, team) {
  const teeth = Array.from({ length: 16 }, (_, index) => {
    const [radius, angle] = [index % 2 ? 0.14 : 0.3, (index * Math.PI) / 8];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  oval(context, team.colour, 0, 0, 0.37);
  polygon(context, INK, teeth.flat());
}

/** A net. */
export function catTrap(context, team) {
  shape(context, "M0-.42L.42 0 0 .42-.42 0z", {
    fill: team.dark,
    outline: team.colour,
    width: 0.12,
  });
  shape(context, "M-.2-.2L.2.2M.2-.2L-.2.2", { outline: team.light, width: 0.06 });
}

export function fangs(context, gap) {
  for (const sign of [1, -1]) {
    const jaw = [
      -0.36, 0.2, -0.24, -0.06, -0.12, 0.12, 0, -0.02, 0.12, 0.12, 0.24, -0.06, 0.36, 0.2, 0, 0.3,
    ];
    polygon(
      context,
      "#fff",
      jaw.map((value, index) => (index % 2 ? sign * (value + gap) : value)),
    );
    [context.strokeStyle, context.lineWidth] = [INK, 0.035];
    context.stroke();
  }
}

export function claws(context) {
  for (const x of [-0.26, 0, 0.26])
    stroke(context, "#ff4757", 0.11, [x + 0.2, -0.45, x - 0.2, 0.45]);
}
