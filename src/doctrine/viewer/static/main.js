// Puts the viewer together and runs its clock. Tests and the benchmark import this module.
import makePainter from "painter/main.js";
import { Board } from "viewer/board.js";
import { cards } from "viewer/cards.js";
import { charts } from "viewer/charts.js";
import { checks } from "viewer/checks.js";
import { feed } from "viewer/feed.js";
import { inspector } from "viewer/inspector.js";
import { helpDialog, listenToKeys } from "viewer/keys.js";
import { followLink, keepLink } from "viewer/link.js";
import { masthead } from "viewer/masthead.js";
import { sheets } from "viewer/sheets.js";
import { Show } from "viewer/show.js";
import { shares, standing } from "viewer/standing.js";
import { transport } from "viewer/transport.js";

const PANEL_MILLISECONDS = 100; // while playing; numbers cannot be read any faster
const part = (id) => document.getElementById(id);

const match = JSON.parse(part("match").textContent);
const painter = makePainter(match.scene);
export const show = new Show(match);
await followLink(show);
part("loading").remove();
part("arena").hidden = false;

export const board = new Board(part("stage"), show, painter);
const help = helpDialog(show, painter);
const panels = [
  masthead(part("masthead"), show, help),
  standing(part("standing"), show, painter),
  shares(part("shares"), show),
  charts(part("charts"), show),
  feed(part("feed"), show),
  transport(part("transport"), show, board),
  cards(part("stage"), show),
  inspector(part("inspector"), show, painter),
];
sheets(part("sheets"), match);
checks(part("checks"), match);

let [requested, lastFrame, lastPanels] = [false, null, 0];

export function render(now = performance.now()) {
  if (!show.playing || now - lastPanels >= PANEL_MILLISECONDS) {
    lastPanels = now;
    for (const update of panels) update();
  }
  board.update();
}

function onFrame(now) {
  if (show.playing) show.tick((now - (lastFrame ?? now)) / 1000);
  render(now);
  lastFrame = show.playing ? now : null;
  requested = show.playing;
  if (requested) requestAnimationFrame(onFrame);
}

show.addEventListener("change", () => {
  if (!requested) requestAnimationFrame(onFrame);
  requested = true;
});
show.addEventListener("look", () => {
  // Wait for the frame that may change the height of what is above the board.
  requestAnimationFrame(() => part("stage").scrollIntoView({ block: "nearest" }));
});
listenToKeys(show, board, help);
keepLink(show);
render();
export const preloaded = new Promise((done) => setTimeout(done, 200)).then(() => {
  board.rehearse();
  return show.preload();
});
