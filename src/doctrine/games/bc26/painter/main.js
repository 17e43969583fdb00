// How bc26 looks. scene.py names the layers, details and facts that are used here.
import { EFFECTS } from "painter/effects.js";
import { endOf } from "painter/ends.js";
import * as sprites from "painter/sprites.js";
import { describeTile, dirt, drawTile, lookOf, wall } from "painter/terrain.js";
import { capitalised, whole } from "viewer/dom.js";
import { burst, cross, oval, stroke } from "viewer/pen.js";
import { TEAMS } from "viewer/teams.js";

const [RAT, CAT] = [0, 2];
const NAMES = ["Rat", "Rat king", "Cat"];
const BODIES = [
  { size: 1, height: 1 },
  { size: 3, height: 0 },
  { size: 2, shift: 0.5, height: 3 },
];
const LIFTED = { carried: { size: 0.6, height: 2 }, flying: { size: 1, height: 4 } };
const PLIGHTS = {
  carried: "Being carried",
  flying: "Flying through the air",
  asleep: "Asleep after a meal",
};

export default ({ facts }) => {
  const poseOf = (unit) => facts.poses[unit.pose];
  const fullHealth = (unit, show) => facts.health[unit.kind] ?? show.figure("catHealth");
  const hasTarget = (unit) => unit.targetX >= 0 && !PLIGHTS[poseOf(unit)];

  function drawRat(pen, { unit, team, x, y, angle }) {
    const pose = poseOf(unit);
    if (pose === "flying") oval(pen.at(x, y), "#00000070", 0.1, 0.25, 0.4, 0.25);
    const [lift, size] = { flying: [0.4, 1.3], carried: [0.12, 0.68] }[pose] ?? [0, 1.08];
    pen.at(x, y + lift, pose === "carried" ? angle + 1 : angle, size);
    pen.stamp(`rat ${team.seat}`, 1.35, (context) => sprites.rat(context, team));
    if (unit.cheese > 0) {
      const load = Math.min(0.72, 0.46 + unit.cheese / 400);
      pen.at(x - 0.14 * Math.sin(angle), y + lift - 0.14 * Math.cos(angle), 0, load);
      pen.stamp("cheese", 1, sprites.cheese);
    }
  }

  function drawKing(pen, { team, x, y, angle }) {
    pen.at(x, y);
    pen.stamp(`dais ${team.seat}`, 3, (context) => sprites.king(context, team));
    pen.at(x, y, angle);
    pen.stamp(`king ${team.seat}`, 3, (context) => sprites.kingsBody(context, team));
    pen.at(x - 0.25 * Math.sin(angle), y - 0.25 * Math.cos(angle));
    pen.stamp("crown", 1.3, sprites.crown);
  }

  function drawCat(pen, { unit, x, y, angle, stride, progress }) {
    const pose = poseOf(unit);
    const leap = stride > 1 ? Math.sin(Math.PI * progress) : 0;
    pen.at(x, y + 0.5 * leap, angle, 1 + 0.3 * leap);
    pen.stamp(`cat ${pose}`, 2.4, (context) => sprites.cat(context, pose));
    if (pose === "asleep") pen.label(x + 0.9, y + 0.9, "zZ", "#fff", 0.6);
  }

  function doing(unit, round) {
    const pose = poseOf(unit);
    if (PLIGHTS[pose]) return PLIGHTS[pose];
    if (unit.kind === CAT)
      return pose === "attacking" ? "Looking for prey" : "Prowling to a waypoint";
    if (unit.born === round) return "Waiting for its first turn";
    return capitalised(facts.intents[unit.intent] ?? "its chassis has not said what it is doing");
  }

  return {
    lookOf,
    drawTile,
    describeTile,
    endOf,
    bodyOf: (unit) => LIFTED[poseOf(unit)] ?? BODIES[unit.kind],
    drawEffect: (pen, effect, age) => EFFECTS[facts.effects[effect.kind]](pen, effect, age),

    drawUnit(pen, placed, show) {
      const { unit, x, y, size, team } = placed;
      [drawRat, drawKing, drawCat][unit.kind](pen, placed);
      const health = unit.health / fullHealth(unit, show);
      if (unit.kind !== RAT || (health < 1 && poseOf(unit) !== "carried")) {
        pen.bar(x, y - size / 2 - 0.04, size * 0.8, health, team.light);
      }
    },

    drawFocus(pen, { unit, x, y, team }) {
      pen.tint(unit.x, unit.y, facts.sight[unit.kind][unit.facing], `${team.light}40`);
      if (hasTarget(unit)) pen.aim(x, y, unit.targetX, unit.targetY, team.light);
    },

    describeUnit: (unit, show) => ({
      title: `${NAMES[unit.kind]} ${unit.id}`,
      doing: doing(unit, show.round),
      rows: [
        ["health", `${whole(unit.health)} of ${whole(fullHealth(unit, show))}`],
        unit.kind === RAT && ["load", `${whole(unit.cheese)} cheese`],
        ["at", `(${unit.x}, ${unit.y})`],
        ["facing", facts.directions[unit.facing]],
        hasTarget(unit) && ["aim", `(${unit.targetX}, ${unit.targetY})`],
      ].filter(Boolean),
    }),

    status(show) {
      if (show.figure("traitor") < 0) return { text: "The truce holds" };
      const { name } = show.match.seats[show.teamOf(show.figure("traitor")).seat];
      return {
        text: `Backstab by ${name}, round ${whole(show.figure("backstabRound"))}`,
        alarm: true,
      };
    },

    primer: PRIMER,
    legend: LEGEND,
  };
};

const cornered = (draw) => (context) => {
  context.translate(-0.5, -0.5);
  draw(context);
};

const PRIMER = [
  "Rats carry cheese to their kings, who eat it and build more rats. A clan loses as soon as its " +
    "last king dies. Otherwise more points win, after the last round or when the last cat dies " +
    "during the truce.",
  "The clans begin in a truce. The first to bite, lift or trap a rival breaks it for good. That " +
    "is the backstab: after it, living kings count for more points, and damage to cats for fewer.",
];

const LEGEND = [
  {
    label: "Rat of the first seat",
    tiles: 1.35,
    draw: (context) => sprites.rat(context, TEAMS[0]),
  },
  {
    label: "Rat of the second seat",
    tiles: 1.35,
    draw: (context) => sprites.rat(context, TEAMS[1]),
  },
  {
    label: "King: builds rats; a clan without one loses",
    tiles: 3,
    draw(context) {
      sprites.king(context, TEAMS[0]);
      context.scale(2, 2);
      sprites.crown(context);
    },
  },
  {
    label: "Cat: red eyes when it hunts",
    tiles: 2.3,
    draw: (context) => sprites.cat(context, "attacking"),
  },
  { label: "Cheese, on the floor or on a rat", draw: sprites.cheese },
  { label: "Mine: cheese appears round it", draw: sprites.mine },
  { label: "Wall", draw: cornered((context) => wall(context, true, true)) },
  {
    label: "Dirt: blocks the way until dug",
    draw: cornered((context) => dirt(context, 0, true, true)),
  },
  {
    label: "Rat trap, hidden from the rival",
    draw: (context) => sprites.ratTrap(context, TEAMS[1]),
  },
  { label: "Cat trap", draw: (context) => sprites.catTrap(context, TEAMS[0]) },
  { label: "A bite", draw: (context) => sprites.fangs(context, 0.1) },
  { label: "A trap springs", draw: (context) => burst(context, TEAMS[1].colour, 0.08, 0.45) },
  {
    label: "A thrown rat's flight",
    draw(context) {
      context.setLineDash([0.02, 0.22]);
      stroke(context, TEAMS[0].light, 0.12, [-0.35, 0.35, 0.4, -0.4]);
    },
  },
  { label: "A thrown rat lands", draw: (context) => burst(context, "#fff", 0.08, 0.45) },
  { label: "A death", draw: (context) => cross(context, TEAMS[0], 0) },
  { label: "A cat's scratch", tiles: 1.2, draw: sprites.claws },
];
