// What the painters of board games share. kit/boards/scene.py names the layers and figures.
import { whole } from "viewer/dom.js";
import { box, cross, oval } from "viewer/pen.js";
import { TEAMS } from "viewer/teams.js";

const [TURNED, TAKEN] = [0, 1];

export function disc(context, team, radius = 0.4) {
  oval(context, "#0007", 0.02, 0.04, radius);
  oval(context, team.dark, 0, 0, radius);
  oval(context, team.colour, 0, -0.02, radius - 0.04);
}

const teamDisc = (context) => disc(context, TEAMS[0]);

/** Give a whole painter. `own` may replace members, and add `drawPiece`, `nameOf`, `standing`
 * and `taken`, the words for a piece that leaves the board. */
export function boardPainter({ facts }, own = {}) {
  const rowName = (y, film) => (facts.rowsCountDown ? film.height - y : y + 1);
  const squareName = (x, y, film) => String.fromCharCode(97 + x) + rowName(y, film);
  const seatOf = (show, figure) => show.match.seats[show.teamOf(show.figure(figure)).seat].name;

  function how(show) {
    const [depth, value] = [show.figure("depth"), show.figure("value")];
    if (!depth) return facts.intents[show.figure("intent")];
    const signed = `value ${value < 0 ? "-" : "+"}${whole(Math.abs(value))}`;
    const judged = Math.abs(value) < facts.win ? signed : `sees a ${value > 0 ? "win" : "loss"}`;
    const nodes = show.figure("nodes");
    return `depth ${depth}, ${whole(nodes)} ${nodes === 1 ? "node" : "nodes"}, ${judged}`;
  }

  function lastMove(show) {
    if (show.round === 0) return `${seatOf(show, "mover")} starts`;
    if (show.figure("passed")) {
      const movedBefore = show.score.figures.lastMover[show.round - 1] === show.figure("lastMover");
      return `${seatOf(show, "lastMover")} ${movedBefore ? "has no further move" : "passed"}`;
    }
    const square = squareName(show.figure("lastX"), show.figure("lastY"), show.film);
    const reason = how(show);
    return `${seatOf(show, "lastMover")}: ${square}${reason ? ` (${reason})` : ""}`;
  }

  function drawCoordinates(pen, { film }) {
    if (!pen.isClose) return;
    for (let x = 0; x < film.width; x++)
      pen.label(x + 0.34, -0.34, String.fromCharCode(97 + x), "#aab4c8", 0.17);
    for (let y = 0; y < film.height; y++)
      pen.label(-0.32, y + 0.34, String(rowName(y, film)), "#aab4c8", 0.17);
  }

  function drawLegalMoves(pen, show) {
    const { film } = show;
    if (show.figure("mover") < 0 || show.time < show.round) return;
    const colour = `${show.teamOf(show.figure("mover")).colour}70`;
    film.layers.legal.forEach((isLegal, cell) => {
      if (isLegal)
        oval(pen.at(cell % film.width, Math.floor(cell / film.width)), colour, 0, 0, 0.07);
    });
  }

  return {
    lookOf: (x, y) => [(x + y) % 2],
    drawTile: (context, [odd]) => box(context, odd ? "#1d2330" : "#222938", 0, 0, 1, 1),
    describeTile: (x, y, { film }) => squareName(x, y, film),

    drawUnit(pen, { unit, team, x, y }, show) {
      const mark = show.film.at("mark", unit.x, unit.y);
      pen.stampAt(x, y, `${team.seat} ${unit.side} ${mark}`, 1, (context) =>
        own.drawPiece ? own.drawPiece(context, team, unit.side, mark) : disc(context, team),
      );
    },

    describeUnit: (unit, { film }) => ({
      title: own.nameOf?.(unit.side, film.at("mark", unit.x, unit.y)) ?? "Piece",
      rows: [
        ["at", squareName(unit.x, unit.y, film)],
        ["on the board since", `round ${whole(unit.born)}`],
      ],
    }),

    endOf(unit, effects, index) {
      const { kind, x, y } = effects[index];
      return kind === TAKEN && x === unit.x && y === unit.y && { x, y, text: own.taken ?? "Taken" };
    },

    drawEffect(pen, { kind, x, y, team }, age) {
      if (kind === TAKEN) cross(pen.at(x, y, 0, 0.7), team, age);
      if (kind === TURNED && age < 0.5) pen.ring(x, y, 0.45, team.light, 0.04);
    },

    drawOver(pen, show) {
      drawCoordinates(pen, show);
      drawLegalMoves(pen, show);
      if (show.figure("lastX") >= 0 && show.time >= show.round)
        pen.ring(show.figure("lastX"), show.figure("lastY"), 0.47, "#fff", 0.05);
    },

    status: (show) => ({
      text: [lastMove(show), own.standing?.(show)].filter(Boolean).join(" · "),
      isLong: true,
    }),
    ...own,
    legend: [
      ...(own.legend ?? [{ label: "A piece, in its seat's colour", draw: teamDisc }]),
      {
        label: "The last move",
        draw(context) {
          oval(context, "#fff", 0, 0, 0.48);
          teamDisc(context);
        },
      },
      { label: "A legal move", draw: (context) => oval(context, TEAMS[0].colour, 0, 0, 0.1) },
    ],
  };
}
