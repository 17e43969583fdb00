// The look of a game that brings no painter: shaded tiles and discs.
import { whole } from "viewer/dom.js";
import { box, oval } from "viewer/pen.js";

export default (scene) => ({
  lookOf: (x, y, { film }) => [
    (x + y) % 2,
    ...scene.layers.map((name) => film.at(name, x, y) !== 0),
  ],

  drawTile(context, [odd, ...filled]) {
    box(context, odd ? "#1d2330" : "#222938", 0, 0, 1, 1);
    filled.forEach((isFilled, layer) => {
      if (isFilled) box(context, `hsl(${50 + 110 * layer} 30% 60% / 0.6)`, 0.1, 0.1, 0.8, 0.8);
    });
  },

  drawUnit(pen, { x, y, team }) {
    oval(pen.at(x, y), team.colour, 0, 0, 0.4);
    if (team.seat !== null && pen.isClose) pen.label(x, y, String(team.seat), team.light);
  },

  describeUnit: (unit) => ({
    title: "Piece",
    rows: scene.details.map((name) => [name, whole(unit[name])]),
  }),

  describeTile: (x, y, { film }) =>
    [
      `(${x}, ${y})`,
      ...scene.layers.map((layer) => `${layer} ${whole(film.at(layer, x, y))}`),
    ].join(" · "),
});
