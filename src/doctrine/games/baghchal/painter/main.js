// How baghchal looks: lines between points, and a face on each piece.
import { boardPainter, disc } from "viewer/board_kit.js";
import { box, cross, oval, polygon, stroke } from "viewer/pen.js";
import { TEAMS } from "viewer/teams.js";

const [INK, WOOL] = ["#14161c", "#f4f1e8"];
// Each of the eight lines from a point, as a step with y upwards.
const LINES = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));

function sheep(context, team) {
  disc(context, team, 0.3);
  for (let curl = 0; curl < 7; curl++) {
    const angle = (2 * Math.PI * curl) / 7;
    oval(context, WOOL, 0.14 * Math.sin(angle), -0.02 - 0.14 * Math.cos(angle), 0.075);
  }
  oval(context, WOOL, 0, -0.02, 0.14);
  oval(context, INK, 0, 0.02, 0.07, 0.1);
  for (const sign of [1, -1]) {
    oval(context, INK, 0.1 * sign, -0.04, 0.05, 0.022);
    oval(context, WOOL, 0.03 * sign, -0.01, 0.012);
  }
}

function tiger(context, team, isTrapped) {
  for (const sign of [1, -1]) oval(context, team.dark, 0.25 * sign, -0.26, 0.11);
  disc(context, team, 0.36);
  oval(context, WOOL, 0, 0.14, 0.15, 0.11);
  polygon(context, INK, [-0.05, 0.07, 0.05, 0.07, 0, 0.13]);
  stroke(context, INK, 0.035, [0, -0.32, 0, -0.17]);
  for (const sign of [1, -1]) {
    oval(context, INK, 0.12 * sign, -0.05, 0.035);
    stroke(context, INK, 0.03, [0.11 * sign, -0.3, 0.08 * sign, -0.2]);
    for (const y of [-0.02, 0.08])
      stroke(context, INK, 0.03, [0.31 * sign, y, 0.21 * sign, y + 0.02]);
  }
  if (isTrapped)
    for (const x of [-0.24, -0.08, 0.08, 0.24])
      stroke(context, "#d5dbe8", 0.03, [x, -0.38, x, 0.38]);
}

export default (scene) =>
  boardPainter(scene, {
    lookOf: (x, y, { film }) =>
      LINES.map(
        ([dx, dy]) =>
          film.at("mark", x + dx, y + dy) !== undefined && (!dx || !dy || (x + y) % 2 === 0),
      ),
    drawTile(context, leadsOn) {
      box(context, "#2b241c", 0, 0, 1, 1);
      LINES.forEach(([dx, dy], line) => {
        if (leadsOn[line]) stroke(context, "#8d7a5c", 0.022, [0.5, 0.5, 0.5 + dx, 0.5 - dy]);
      });
      oval(context, "#8d7a5c", 0.5, 0.5, 0.04);
    },
    drawPiece: (context, team, side, mark) => (side ? tiger : sheep)(context, team, mark),
    nameOf: (side, isTrapped) => (side ? (isTrapped ? "Trapped tiger" : "Tiger") : "Sheep"),
    standing: (show) => show.figure("inHand") > 0 && `${show.figure("inHand")} sheep in hand`,
    taken: "Killed by a tiger",
    primer: [
      "The sheep are put on the board one by one, and then step along the lines. A tiger steps, " +
        "or jumps over a sheep and kills it. The tigers win by killing five, and the sheep by " +
        "leaving no tiger a move.",
    ],
    legend: [
      { label: "A sheep", draw: (context) => sheep(context, TEAMS[0]) },
      { label: "A tiger", draw: (context) => tiger(context, TEAMS[1]) },
      { label: "A tiger that cannot move", draw: (context) => tiger(context, TEAMS[1], true) },
      { label: "A sheep is killed", draw: (context) => cross(context, TEAMS[0], 0) },
    ],
  });
