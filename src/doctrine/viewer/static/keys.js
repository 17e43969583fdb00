// The keyboard, and the help that lists it beside the board's legend.
import { button, el, icon, sharpen } from "viewer/dom.js";

const LEAP = 50; // rounds
const LEGEND_PIXELS = 36;

export function listenToKeys(show, board, help) {
  const stride = (event) => (event.shiftKey ? 10 : 1);
  const actions = {
    " ": () => show.toggle(),
    k: () => show.toggle(),
    arrowleft: (event) => show.step(-stride(event)),
    arrowright: (event) => show.step(stride(event)),
    ",": () => show.step(-1),
    ".": () => show.step(1),
    j: () => show.seek(show.round - LEAP),
    l: () => show.seek(show.round + LEAP),
    arrowup: () => show.changeSpeed(1),
    arrowdown: () => show.changeSpeed(-1),
    "[": () => show.skipToEvent(-1),
    "]": () => show.skipToEvent(1),
    home: () => show.seek(0),
    end: () => show.seek(Infinity),
    "+": () => board.zoom(1),
    "=": () => board.zoom(1),
    "-": () => board.zoom(-1),
    0: () => board.fit(),
    f: () => show.set({ following: !show.following }),
    escape: () => show.set({ selected: null, following: false }),
    r: () => show.toggleResult(),
    "?": help,
  };
  for (const game of show.played) actions[game.number] ??= () => show.open(game);

  addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    const isShortcut =
      (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isPress = event.key === " " && event.target.matches("button, summary");
    const isScroll =
      /^Arrow(Up|Down)$/.test(event.key) && event.target.matches(".scroll:focus-visible");
    if (!action || isShortcut || isPress || isScroll || document.querySelector("dialog[open]"))
      return;
    event.preventDefault();
    action(event);
  });
}

const KEYS = [
  ["Space, K", "play or pause"],
  ["← →", "step a round; with Shift, ten"],
  ["J L", `leap ${LEAP} rounds`],
  ["[ ]", "previous or next event"],
  ["Home End", "start, or end with its card"],
  ["↑ ↓", "faster or slower"],
  ["1 to 9", "choose a game"],
  ["+ - 0", "zoom in, out, or fit"],
  ["F Esc", "follow the chosen unit; let it go"],
  ["R", "reveal the result"],
];

/** Make the help dialog, and give the function that opens it. */
export function helpDialog(show, painter) {
  const entry = ({ label, tiles = 1, draw }) => {
    const canvas = el("canvas");
    sharpen(canvas, LEGEND_PIXELS, LEGEND_PIXELS);
    const [context, unit] = [canvas.getContext("2d"), canvas.width / tiles];
    context.setTransform(unit, 0, 0, unit, canvas.width / 2, canvas.width / 2);
    context.lineCap = context.lineJoin = "round";
    draw(context);
    return el("li", canvas, label);
  };
  const dialog = el(
    "dialog",
    button(".quiet.close", "Close", () => dialog.close(), icon("close")),
    painter.primer && [
      el("h2", "The game"),
      el(
        ".primer",
        painter.primer.map((paragraph) => el("p", paragraph)),
      ),
    ],
    el("h2", "The board"),
    el("p.dim", "Click a unit to inspect and follow it. Drag to pan; scroll or pinch to zoom."),
    el("ul.legend", (painter.legend ?? []).map(entry)),
    el(
      "p.dim",
      "Marks on the scrubber are events; they take a seat's colour once you have seen them.",
    ),
    el("h2", "Keys"),
    el(
      "dl",
      KEYS.map(([keys, meaning]) => [el("dt", keys), el("dd", meaning)]),
    ),
  );
  document.body.append(dialog);
  dialog.closedBy = "any";
  return () => {
    show.set({ playing: false });
    dialog.showModal();
  };
}
