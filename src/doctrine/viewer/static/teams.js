// A seat keeps its look for the whole match. The colours stay apart under the common kinds of
// colour blindness, and a shape and a line style repeat the difference.
import { el } from "viewer/dom.js";

export const TEAMS = [
  { seat: 0, colour: "#56b9ff", dark: "#17538a", light: "#c4e6ff", dash: [] },
  { seat: 1, colour: "#ff8a3d", dark: "#7d3308", light: "#ffd6b8", dash: [5, 3] },
  { seat: 2, colour: "#f4f0dc", dark: "#6f6a4e", light: "#ffffff", dash: [2, 3] },
  { seat: 3, colour: "#d1589b", dark: "#5e1c41", light: "#f3c3dd", dash: [8, 3, 2, 3] },
];
export const NEUTRAL = { seat: null, colour: "#b9b4c9", dark: "#4b475c", light: "#f1eefb" };

export const ofSeat = (seat, selector, ...children) => paint(el(selector, ...children), seat);

/** Make an element's CSS variable --team the seat's colour. */
export function paint(node, seat) {
  node.style.setProperty("--team", (TEAMS[seat] ?? NEUTRAL).colour);
  return node;
}

export const badge = (seat) => ofSeat(seat, `i.badge.shape-${seat ?? "none"}`);
