// Seats' names where there is little room. What tells two names apart is the last thing to be cut.
import { el } from "viewer/dom.js";
import { badge, ofSeat } from "viewer/teams.js";

const SHORT = 5; // letters; an ellipsis would save nothing on fewer
const LONG = 20; // letters; a longer name is shortened inside a line of text
const [HEAD_KEPT, TAIL_KEPT] = [6, 12];
const isLetter = (letter) => /[\p{L}\p{N}#]/u.test(letter); // seats of one name end in #0, #1

/** Find where a name parts from a rival's: at the start of that word, if it is near. */
function partingOf(letters, rival) {
  const differs = letters.findIndex((letter, index) => letter !== rival[index]);
  const at = differs < 0 ? letters.length - 1 : differs;
  const word = letters.findLastIndex((letter, index) => index < at && !isLetter(letter)) + 1;
  return at - word < SHORT ? word : at - 2;
}

/** Cut a seat's name wherever it parts from another's. Each piece is a list of letters. */
function piecesOf(match, seat) {
  const names = match.seats.map(({ name }) => [...name]);
  const letters = names[seat];
  const partings = names.filter((name) => name !== letters).map((name) => partingOf(letters, name));
  const cuts = [0, ...new Set(partings.filter((at) => at >= SHORT).sort((a, b) => a - b))];
  return cuts.map((start, index) => letters.slice(start, cuts[index + 1]));
}

/** A seat's badge and name. The style sheet shortens the earlier pieces first. */
export function seatName(match, seat) {
  const pieces = piecesOf(match, seat).map((letters) =>
    el(letters.length < SHORT ? "span.whole" : "span", letters.join("")),
  );
  return ofSeat(seat, "span.name", { title: match.seats[seat].name }, badge(seat), pieces);
}

function shortName(match, seat) {
  const pieces = piecesOf(match, seat);
  const lastKept = pieces.length > 1 ? TAIL_KEPT : LONG;
  const clip = (letters, index) => {
    const kept = index < pieces.length - 1 ? HEAD_KEPT : lastKept;
    return letters.length > kept + 1 ? `${letters.slice(0, kept).join("")}…` : letters.join("");
  };
  return pieces.map(clip).join("");
}

/** Give a function that shortens the long names in a line of text. */
export function shortening(match) {
  // The longest come first, since one name may hold another.
  const long = match.seats
    .map(({ name }, seat) => [name, shortName(match, seat)])
    .filter(([name]) => name.length > LONG)
    .sort(([a], [b]) => b.length - a.length);
  return (text) => long.reduce((line, [name, short]) => line.split(name).join(short), text);
}
