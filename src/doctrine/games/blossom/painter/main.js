// How blossom looks. A base is a flower, and what is doomed lies on red until the turn ends.
import { boardPainter, disc } from "viewer/board_kit.js";
import { box, oval } from "viewer/pen.js";
import { TEAMS } from "viewer/teams.js";

const DOOM = "#7d2233";

function stone(context, team, isFresh) {
  disc(context, team, 0.42);
  if (isFresh) oval(context, "#fff", 0, -0.02, 0.12);
}

function flower(context, team) {
  for (const [colour, radius] of [
    ["#fff", 0.22],
    [team.colour, 0.17],
  ]) {
    for (let petal = 0; petal < 5; petal++) {
      const angle = (2 * Math.PI * petal) / 5;
      oval(context, colour, 0.27 * Math.sin(angle), -0.27 * Math.cos(angle), radius);
    }
  }
  oval(context, "#ffd45e", 0, 0, 0.15);
}

export default (scene) => {
  const { base, fresh, doomed } = scene.facts.marks;
  return boardPainter(scene, {
    lookOf: (x, y, { film }) => [film.at("mark", x, y) & doomed, (x + y) % 2],
    drawTile: (context, [isDoomed, odd]) =>
      box(context, isDoomed ? DOOM : odd ? "#1b2622" : "#1f2c27", 0, 0, 1, 1),
    drawPiece: (context, team, _side, mark) =>
      mark & base ? flower(context, team) : stone(context, team, mark & fresh),
    nameOf: (_side, mark) => (mark & base ? "Base" : mark & doomed ? "Doomed stone" : "Stone"),
    standing: (show) => show.figure("mover") >= 0 && `${show.figure("placementsLeft")} to lay`,
    primer: [
      "In a turn, a side lays several stones next to its own. Circles, straight cuts and " +
        "walled-off territories doom rival stones, which change sides when the turn ends.",
      "A side that loses its base is out, and the last side left wins. On a full board, most " +
        "stones win, and then most stones captured.",
    ],
    legend: [
      { label: "A base", draw: (context) => flower(context, TEAMS[0]) },
      { label: "A stone", draw: (context) => stone(context, TEAMS[1]) },
      { label: "A stone of this turn", draw: (context) => stone(context, TEAMS[1], true) },
      {
        label: "Doomed: the mover's when the turn ends",
        draw: (context) => box(context, DOOM, -0.5, -0.5, 1, 1),
      },
    ],
  });
};
