// How bc20 looks. scene.py names the layers, details and facts that are used here.
import { EFFECTS } from "painter/effects.js";
import { endOf } from "painter/ends.js";
import { DIRT, ROBOTS, SOUP, heap, soup } from "painter/sprites.js";
import {
  describeTile,
  drawTile,
  floodRound,
  lookOf,
  nextToFlood,
  waterLevel,
} from "painter/terrain.js";
import { capitalised, whole } from "viewer/dom.js";
import { cross, offsetsWithin } from "viewer/pen.js";
import { NEUTRAL, TEAMS } from "viewer/teams.js";

const [HQ, MINER, LANDSCAPER, DRONE, NET_GUN, COW] = [0, 1, 6, 7, 8, 9];
const SPRITE_TILES = 1.3;
const BODIES = {
  ground: { height: 0 },
  hq: { height: 1 },
  drone: { height: 3 },
  carried: { height: 2 },
};
const isUnit = (kind) => [MINER, LANDSCAPER, DRONE, COW].includes(kind);
const dirtLimit = (show, kind) =>
  kind === HQ ? show.figure("hqDirtLimit") : show.match.scene.facts.dirtLimits[kind];

export default ({ facts }) => ({
  lookOf,
  drawTile,
  describeTile,
  endOf,
  seasonOf: nextToFlood,
  bodyOf: ({ kind, carried }) =>
    carried
      ? BODIES.carried
      : kind === DRONE
        ? BODIES.drone
        : kind === HQ
          ? BODIES.hq
          : BODIES.ground,
  drawEffect: (pen, effect, age) => EFFECTS[facts.effects[effect.kind]](pen, effect, age),

  drawUnit(pen, { unit, team, x, y }, show) {
    const { kind } = unit;
    const name = 5 * kind + (team.seat ?? 4);
    pen.stampAt(x, unit.carried ? y - 0.4 : y, name, SPRITE_TILES, (context) =>
      ROBOTS[kind](context, team),
    );
    if (unit.carried) return;
    if (kind === MINER && unit.soup > 0)
      pen.bar(x, y - 0.42, 0.8, unit.soup / facts.minerLoad, SOUP);
    if (kind === LANDSCAPER && unit.dirt > 1)
      pen.bar(x, y - 0.5, 0.8, unit.dirt / dirtLimit(show, kind), DIRT);
    if (isUnit(kind) || unit.dirt === 0) return;
    heap(pen.at(x, y), unit.dirt / dirtLimit(show, kind));
  },

  drawOver(pen, show) {
    for (const { kind, x, y, dirt } of show.film.units.values()) {
      if (dirt > 0 && (kind === HQ || (!isUnit(kind) && pen.isClose))) {
        pen.label(x, y + 0.85, `${dirt}/${dirtLimit(show, kind)}`, "#ffd45e");
      }
    }
  },

  drawFocus(pen, { unit, x, y, team }) {
    if (unit.kind !== COW) pen.tint(unit.x, unit.y, offsetsWithin(unit.sight), `${team.light}30`);
    if (unit.kind === HQ || unit.kind === NET_GUN)
      pen.tint(x, y, offsetsWithin(facts.gunReach), "#ff5d6c40");
    if (unit.targetX >= 0 && !unit.carried) pen.aim(x, y, unit.targetX, unit.targetY, team.light);
  },

  describeUnit: (unit, show) => ({
    title: `${capitalised(facts.kinds[unit.kind])} ${unit.id}`,
    doing: unit.carried ? "Being carried" : capitalised(facts.intents[unit.intent] ?? ""),
    rows: [
      ["at", `(${unit.x}, ${unit.y})`],
      unit.kind !== DRONE &&
        !unit.carried && ["height", whole(show.film.at("elevation", unit.x, unit.y))],
      unit.soup !== 0 && ["soup", whole(unit.soup)],
      facts.dirtLimits[unit.kind] > 0 && ["dirt", `${unit.dirt} of ${dirtLimit(show, unit.kind)}`],
      unit.targetX >= 0 && ["aim", `(${unit.targetX}, ${unit.targetY})`],
    ].filter(Boolean),
  }),

  status(show) {
    const next = nextToFlood(show);
    const round = floodRound(show, next);
    const level = `Water ${waterLevel(show).toFixed(2)}`;
    if (!round) return { text: level };
    return {
      text: `${level}; over ${next} in round ${whole(round)}`,
      alarm: round - show.round < 60,
    };
  },

  primer: [
    "Miners dig soup, which pays for robots and buildings. The water rises, and destroys all " +
      "that it reaches except drones.",
    "A team loses as soon as its HQ is flooded or buried. If both HQs last, or fall together, " +
      "the team with more robots wins.",
  ],

  legend: [
    ...ROBOTS.map((draw, kind) => ({
      label: `${capitalised(facts.kinds[kind])}: ${ROLES[kind]}`,
      tiles: SPRITE_TILES,
      draw: (context) => draw(context, kind === COW ? NEUTRAL : TEAMS[kind % 2]),
    })),
    { label: "Soup", draw: soup },
    tile("Land: lighter is higher; a dark edge is a cliff", [8, 3, false, 0, 0]),
    tile("Hatched land: the next to flood", [4, 0, true, 0, 0]),
    tile("A pit, dug for its dirt", [0, 0, false, 0, 0]),
    tile("Water", [-2, 0, false, 0, 0]),
    tile("Pollution: slows robots and dims their sight", [5, 0, false, 0, 5]),
    {
      label: "A building half buried",
      tiles: SPRITE_TILES,
      draw(context) {
        ROBOTS[HQ](context, TEAMS[0]);
        heap(context, 0.5);
      },
    },
    { label: "A robot destroyed", draw: (context) => cross(context, TEAMS[1], 0) },
  ],
});

const ROLES = [
  "a team without one loses",
  "digs soup, and builds",
  "takes soup from miners",
  "makes soup from the air",
  "builds landscapers",
  "builds drones",
  "moves dirt",
  "lifts and drowns units",
  "shoots drones",
  "pollutes",
];

const tile = (label, look) => ({
  label,
  draw(context) {
    context.translate(-0.5, -0.5);
    drawTile(context, look);
  },
});
