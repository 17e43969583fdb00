// How reversi looks. A disc has its side's black or white, in a rim of its seat's colour.
import { boardPainter, disc } from "viewer/board_kit.js";
import { box, oval } from "viewer/pen.js";
import { TEAMS } from "viewer/teams.js";

function drawPiece(context, team, side) {
  disc(context, team);
  oval(context, side ? "#f4f1e8" : "#14161c", 0, -0.02, 0.25);
}

export default (scene) =>
  boardPainter(scene, {
    lookOf: () => [],
    drawTile(context) {
      box(context, "#12301f", 0, 0, 1, 1);
      box(context, "#1f4f35", 0.015, 0.015, 0.97, 0.97);
    },
    drawPiece,
    nameOf: (side) => (side ? "White disc" : "Black disc"),
    primer: [
      "A move encloses straight runs of rival discs, and turns them. A side with no move passes. " +
        "When neither side has a move, more discs win.",
    ],
    legend: [
      { label: "A black disc, in its seat's colour", draw: (c) => drawPiece(c, TEAMS[0], 0) },
      { label: "A white disc", draw: (context) => drawPiece(context, TEAMS[1], 1) },
    ],
  });
