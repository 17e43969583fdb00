// How bc21 looks. scene.py names the layers, details and facts that are used here.
import { endOf } from "painter/ends.js";
import { GOLD, ROBOTS } from "painter/sprites.js";
import { capitalised, whole } from "viewer/dom.js";
import { box, burst, cross, offsetsWithin, oval } from "viewer/pen.js";
import { NEUTRAL, TEAMS } from "viewer/teams.js";

const [CENTER, SLANDERER] = [0, 2];
// A unit is drawn at the size of the last class whose influence it reaches.
const CLASSES = [0, 10, 40, 130, 400, 1200, 5000];
const SIZES = [0.55, 0.66, 0.78, 0.9, 1.02, 1.18, 1.36];
const CENTER_SIZE = 1.8;
const SPRITE_TILES = 1.15;
const BODIES = [{ size: CENTER_SIZE, height: 1 }, { height: 0 }];
const SHADES = 10;

const classOf = (influence) => CLASSES.findLastIndex((least) => influence >= least);
const short = (number) => (number < 10_000 ? whole(number) : `${whole(number / 1000)}k`);

function drawTile(context, [shade, odd]) {
  const mud = 1 - shade / SHADES;
  box(context, `rgb(${28 + 50 * mud} ${35 + 30 * mud} ${48 - 12 * mud})`, 0, 0, 1, 1);
  if (odd) box(context, "#ffffff05", 0, 0, 1, 1);
  if (shade === 0) box(context, "#000", 0.1, 0.1, 0.8, 0.8);
}

const EFFECTS = {
  speech(pen, { x, y, team, amount }, age) {
    const radius = (Math.sqrt(amount) + 0.4) * Math.min(1, 0.5 + 1.5 * age);
    oval(pen.at(x, y), `${team.colour}38`, 0, 0, radius);
    pen.ring(x, y, radius, team.colour, pen.atLeast(0.07, 1.2));
  },

  conversion(pen, { x, y, team, amount: kind }, age) {
    const size = kind === CENTER ? 2.2 + 2 * age : 0.7 + 0.5 * age;
    burst(pen.at(x, y), team.light, pen.atLeast(kind === CENTER ? 0.25 : 0.1, 1.5), size);
  },

  expose(pen, { x, y, toX, toY, amount }, age) {
    pen.line(x, y, toX, toY, GOLD, pen.atLeast(0.12, 2));
    burst(pen.at(toX, toY), GOLD, pen.atLeast(0.1, 1.5), 0.8 + 0.6 * age);
    if (pen.isClose) pen.label(toX, toY + 0.8 + age, `exposed ${short(amount)}`, GOLD);
  },

  death: (pen, { x, y, team }, age) => cross(pen.at(x, y, 0, 0.7), team, age),
};

export default ({ facts }) => ({
  lookOf: (x, y, { film }) => [
    Math.ceil((film.at("passability", x, y) * SHADES) / 100),
    (x + y) % 2,
  ],
  drawTile,
  describeTile: (x, y, { film }) =>
    `(${x}, ${y}) · passability ${(film.at("passability", x, y) / 100).toFixed(2)}`,
  endOf,
  bodyOf: (unit) => BODIES[unit.kind === CENTER ? 0 : 1],
  drawEffect: (pen, effect, age) => EFFECTS[facts.effects[effect.kind]](pen, effect, age),

  drawUnit(pen, { unit, team, x, y }) {
    const rank = unit.kind === CENTER ? 0 : classOf(unit.influence);
    const size = unit.kind === CENTER ? CENTER_SIZE : SIZES[rank];
    const name = (4 * rank + unit.kind) * 5 + (team.seat ?? 4);
    pen.stampAt(x, y, name, SPRITE_TILES * size, (context) => {
      context.scale(size, size);
      ROBOTS[unit.kind](context, team);
    });
    if (unit.kind === CENTER) pen.label(x, y + 1.4, short(unit.influence), team.light, 0.6);
  },

  drawFocus(pen, { unit, x, y, team }) {
    pen.tint(unit.x, unit.y, offsetsWithin(facts.sight[unit.kind]), `${team.light}30`);
    if (unit.targetX >= 0) pen.aim(x, y, unit.targetX, unit.targetY, team.light);
  },

  describeUnit: (unit, { round }) => ({
    title: `${capitalised(facts.kinds[unit.kind])} ${unit.id}`,
    doing: capitalised(facts.intents[unit.intent] ?? ""),
    rows: [
      ["influence", whole(unit.influence)],
      unit.kind !== CENTER && ["conviction", whole(unit.conviction)],
      ["at", `(${unit.x}, ${unit.y})`],
      ["age", whole(round - unit.born)],
      unit.kind === SLANDERER && ["paying", round - unit.born <= facts.payingRounds ? "yes" : "no"],
    ].filter(Boolean),
  }),

  status(show) {
    const factors = show.game.sides.map(
      (side) => 1 + facts.buffPerPoint * show.figure(["buffOfA", "buffOfB"][side]),
    );
    if (factors.every((factor) => factor === 1)) return { text: "No speech is buffed" };
    const text = `Speeches ${factors.map((factor) => `×${factor.toFixed(2)}`).join(" against ")}`;
    return { text, alarm: Math.max(...factors) >= 2 };
  },

  primer: [
    "Centers earn influence, and spend it on robots and on votes.",
    "Votes: one is auctioned in each round. The higher bid wins it and is paid in full, and a " +
      "losing or tied bid costs half. After the last round, the party with more votes wins. " +
      "A party with no robot left loses at once.",
    "Speeches: a politician spends itself on one speech. Its conviction, less a tax, is split " +
      "evenly among all in reach. Friends gain their share, and rivals lose it. A rival that " +
      "falls below 0 dies, or changes sides if it is a politician or a Center.",
    "Buffs: a muckraker that exposes a slanderer destroys it, and makes its own party's speeches " +
      "stronger for a while. The line under the scoreboard shows by how much.",
  ],

  legend: [
    {
      label: "Center, with its influence",
      tiles: 1.2,
      draw: (context) => ROBOTS[0](context, TEAMS[0]),
    },
    { label: "Neutral Center", tiles: 1.2, draw: (context) => ROBOTS[0](context, NEUTRAL) },
    {
      label: "Politician: gives a speech. Any larger unit has more influence",
      tiles: 1.3,
      draw: (context) => ROBOTS[1](context, TEAMS[1]),
    },
    {
      label: "Slanderer: pays its Center",
      tiles: 1.3,
      draw: (context) => ROBOTS[2](context, TEAMS[0]),
    },
    {
      label: "Muckraker: exposes slanderers",
      tiles: 1.3,
      draw: (context) => ROBOTS[3](context, TEAMS[1]),
    },
    {
      label: "A speech, as far as it reaches",
      draw: (context) => oval(context, `${TEAMS[0].colour}70`, 0, 0, 0.45),
    },
    {
      label: "A robot changes sides",
      draw: (context) => burst(context, TEAMS[1].light, 0.08, 0.45),
    },
    { label: "A slanderer is exposed", draw: (context) => burst(context, GOLD, 0.08, 0.45) },
    { label: "A robot is killed", draw: (context) => cross(context, TEAMS[0], 0) },
    {
      label: "Mud: the browner, the slower",
      draw(context) {
        context.translate(-0.5, -0.5);
        drawTile(context, [1, 0]);
      },
    },
  ],
});
