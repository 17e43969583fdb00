// Land shaded by elevation, cliffs, water, the ground that floods next, soup and smog.
import { soup } from "painter/sprites.js";
import { clamp, whole } from "viewer/dom.js";
import { box, stroke } from "viewer/pen.js";

// From below 0 up to 9, then three classes of heights. Each step is lighter than the last.
const LAND = [
  "#15120f",
  "#262a22",
  "#2c3828",
  "#33472f",
  "#3c5736",
  "#4b663d",
  "#5f7446",
  "#788153",
  "#958f66",
  "#a69d78",
  "#b4aa89",
  "#c2b9a0",
  "#d2ccbb",
  "#e9e6de",
];
const WATER = ["#1d4a73", "#173d63", "#112e50"];
const CLIMB = 3;
const DEEP = -1000;
const SOUP_SIZES = [0, 60, 300, 1000];
const HAZE_STEPS = [1, 3, 6, 12, 24];

const shadeOf = (elevation) =>
  elevation < 10 ? Math.max(0, elevation + 1) : elevation < 20 ? 11 : elevation < 60 ? 12 : 13;
const classOf = (value, bounds) => bounds.filter((bound) => value > bound).length;

export const waterLevel = (show) => show.figure("waterLevel") / show.match.scene.facts.levelScale;

/** The first round in which an elevation can flood, at this game's speed; NaN if far above. */
export const floodRound = (show, elevation) =>
  Math.ceil((show.match.scene.facts.floodRounds[elevation] * 100) / show.figure("floodSpeed"));

/** The lowest elevation that is still above the water; it is the next to go. */
export const nextToFlood = (show) =>
  Math.max(1, elevationsPassed(show));

const elevationsPassed = (show) =>
  show.match.scene.facts.floodRounds.filter((_, n) => floodRound(show, n) <= show.round).length;

export function lookOf(x, y, show) {
  const { film } = show;
  const elevation = film.at("elevation", x, y);
  const load = film.at("soup", x, y);
  const pollution = film.at("pollution", x, y);
  const soupSize = load && classOf(load, SOUP_SIZES);
  const haze = pollution && classOf(pollution, HAZE_STEPS);
  if (film.at("flooded", x, y))
    return [-1 - (elevation < 0) - (elevation < -10), 0, 0, soupSize, haze];
  const cliffs =
    (elevation - film.at("elevation", x, y - 1) > CLIMB) +
    2 * (elevation - film.at("elevation", x + 1, y) > CLIMB);
  return [shadeOf(elevation), cliffs, elevation <= nextToFlood(show), soupSize, haze];
}

export function drawTile(context, [shade, cliffs, doomed, soupSize, haze]) {
  box(context, shade < 0 ? WATER[-1 - shade] : LAND[shade], 0, 0, 1, 1);
  if (shade >= 0) {
    box(context, "#00000014", 0, 0, 1, 0.05);
    box(context, "#00000014", 0, 0, 0.05, 1);
  }
  if (cliffs & 1) box(context, "#00000059", 0, 0.8, 1, 0.2);
  if (cliffs & 2) box(context, "#00000033", 0.88, 0, 0.12, 1);
  if (doomed && shade > 0) {
    for (const shift of [-1, 0, 1])
      stroke(context, "#56a8f02e", 0.14, [shift - 0.1, 1.1, shift + 1.1, -0.1]);
  }
  if (haze) box(context, `rgb(190 50 230 / ${0.075 * haze})`, 0, 0, 1, 1);
  if (soupSize) {
    context.translate(0.5, 0.5);
    context.scale(0.5 + 0.125 * soupSize, 0.5 + 0.125 * soupSize);
    context.globalAlpha = shade < 0 ? 0.4 : 1;
    soup(context);
  }
}

export function describeTile(x, y, show) {
  const { film, match, round } = show;
  const { pollutionStep } = match.scene.facts;
  const at = (layer) => film.at(layer, x, y);
  const elevation = at("elevation");
  const floods = floodRound(show, clamp(elevation, 0, Infinity));
  const fate =
    floods > round ? `can flood from round ${whole(floods)}` : floods && "below the water's level";
  return [
    `(${x}, ${y})`,
    elevation < DEEP ? "deep" : `elevation ${whole(elevation)}`,
    at("flooded") ? "water" : fate,
    at("soup") && `${whole(at("soup"))} soup`,
    at("pollution") && `pollution about ${whole(at("pollution") * pollutionStep)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
