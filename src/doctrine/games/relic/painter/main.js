// How relic looks. scene.py names the layers, details and facts that are used here.
import * as sprites from "painter/sprites.js";
import { capitalised } from "viewer/dom.js";
import { burst, cross } from "viewer/pen.js";
import { TEAMS } from "viewer/teams.js";

const RELIC = 1;
const FULL_HEALTH = 10;
const BUFFS = ["", "dash pack", "big heal"];

const EFFECTS = {
  attack: (pen, { x, y, toX, toY, team }) => pen.line(x, y, toX, toY, team.light, 0.08),
  damage: (pen, { x, y, amount }, age) =>
    pen.label(x + 0.3, y + 0.3 + age / 2, `-${amount}`, "#ff5d6c", 0.32),
  knockout: (pen, { x, y, team }, age) => cross(pen.at(x, y, 0, 0.7), team, age),
  trap_triggered: (pen, { x, y }, age) => burst(pen.at(x, y), "#fff", 0.05, 0.5 + age / 3),
};

const tileName = (x, y) => "ABCDEFGHI"[x] + (9 - y);

export default ({ facts, layers }) => ({
  lookOf(x, y, show) {
    const [wall, bush, fire, base, trap, buff] = layers.map((name) => show.film.at(name, x, y));
    const seat = (side) => (side ? show.teamOf(side - 1).seat + 1 : 0);
    return [(x + y) % 2, wall, bush, fire, seat(base), seat(trap), buff];
  },

  drawTile(context, [isOdd, wall, bush, fire, base, trap, buff]) {
    context.translate(0.5, 0.5);
    if (wall) return sprites.wall(context);
    sprites.floor(context, isOdd);
    if (base) sprites.base(context, TEAMS[base - 1]);
    if (bush) sprites.bush(context);
    if (fire) sprites.fire(context);
    if (trap) sprites.trap(context, TEAMS[trap - 1]);
    if (buff) [sprites.dashPack, sprites.bigHeal][buff - 1](context);
  },

  describeTile(x, y, { film }) {
    const found = layers.filter((name) => film.at(name, x, y));
    const told = found.map((name) => (name === "buff" ? BUFFS[film.at(name, x, y)] : name));
    return [tileName(x, y), ...told].join(" · ");
  },

  bodyOf: (unit) => ({ height: unit.kind }),

  drawUnit(pen, { unit, team, x, y }, show) {
    if (unit.kind !== RELIC) {
      sprites.fighter(pen.at(x, y), team, unit.stunned || unit.health === 0);
      return pen.bar(x, y - 0.38, 0.7, unit.health / FULL_HEALTH, team.light);
    }
    const isCarried = show.figure("carrier") >= 0;
    sprites.relic(isCarried ? pen.at(x - 0.28, y + 0.26, 0, 0.75) : pen.at(x, y));
  },

  drawEffect: (pen, effect, age) =>
    age < 0.5 && EFFECTS[facts.effects[effect.kind]](pen, effect, age),

  drawOver(pen) {
    for (let n = 0; pen.isClose && n < 9; n++) {
      pen.label(n + 0.36, 8.36, "ABCDEFGHI"[n], "#aab4c8", 0.17);
      pen.label(-0.36, n - 0.34, String(9 - n), "#aab4c8", 0.17);
    }
  },

  describeUnit: (unit) =>
    unit.kind === RELIC
      ? { title: "The relic", rows: [["at", tileName(unit.x, unit.y)]] }
      : {
          title: "Fighter",
          doing: capitalised(facts.intents[unit.intent] ?? ""),
          rows: [
            ["at", tileName(unit.x, unit.y)],
            ["health", `${unit.health}`],
            ["last action", facts.actions[unit.action]],
            ...facts.items.map((item) => [`${item} left`, `${unit[item]}`]),
          ],
        },

  status(show) {
    const side = show.figure("carrier");
    if (side < 0) return { text: "The relic is loose" };
    return { text: `${show.match.seats[show.teamOf(side).seat].name} has the relic`, alarm: true };
  },

  primer: [
    "Both fighters choose an action in secret, and the two happen at once. Whoever stands on its " +
      "own base with the relic wins. A hard blow makes a carrier drop it.",
    "Side A is the one that the rules and the transcript call blue, and side B is red. On this " +
      "page, each seat keeps its own colour on either side.",
  ],

  legend: [
    { label: "The relic", draw: sprites.relic },
    { label: "A fighter", draw: (context) => sprites.fighter(context, TEAMS[0]) },
    {
      label: "Stunned or knocked out",
      draw: (context) => sprites.fighter(context, TEAMS[1], true),
    },
    { label: "A base", draw: (context) => sprites.base(context, TEAMS[0]) },
    {
      label: "A trap, which the rival cannot see",
      draw: (context) => sprites.trap(context, TEAMS[1]),
    },
    { label: "A bush: it hides, and blows from it are harder", draw: sprites.bush },
    { label: "Fire", draw: sprites.fire },
    { label: "A dash pack", draw: sprites.dashPack },
    { label: "A big heal", draw: sprites.bigHeal },
  ],
});
