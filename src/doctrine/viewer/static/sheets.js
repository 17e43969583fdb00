// The sheets side by side, with where they differ first.
import { capitalised, el } from "viewer/dom.js";
import { seatName } from "viewer/names.js";
import { ofSeat } from "viewer/teams.js";

const words = (name) => name.replaceAll("_", " ");

export function sheets(root, match) {
  const columns = (cells) => el(".columns", cells);
  const differing = match.knobs.filter((knob) => knob.differs);
  const shared = match.knobs.filter((knob) => !knob.differs);
  const knobRow = (knob) =>
    el(
      ".knob",
      el("p", el("b", capitalised(words(knob.name))), " ", el("span.dim", words(knob.meaning))),
      knob.differs ? columns(knob.seats.map(knobValue)) : knobValue(knob.seats[0], null),
    );
  root.append(
    el("h2", "Sheets"),
    el(
      ".scroll",
      el(
        ".columns.names",
        match.seats.map((_, seat) => seatName(match, seat)),
      ),
      columns(match.seats.map(remarks)),
      match.houseRules.length > 0 && el("h3", "House rules, for all sides"),
      match.houseRules.map((rule) => el(".knob", el("p", capitalised(words(rule))))),
      el("h3", differing.length ? "Where they differ" : "The sheets are the same"),
      differing.map(knobRow),
      differing.length > 0 && shared.length > 0 && el("h3", "Where they agree"),
      shared.map(knobRow),
      match.seats.map(exchange),
    ),
  );
}

function knobValue({ value, effect, is_default: isDefault }, seat) {
  return ofSeat(
    seat,
    ".setting",
    el("b", words(value)),
    isDefault && el("small", " default"),
    effect && el("p", words(effect)),
  );
}

function remarks(seat) {
  return el(
    ".remarks",
    seat.model && el("p.dim", `Written by ${seat.model}`),
    seat.chassis && el("p.repair", el("b", `${capitalised(seat.chassis)}.`)),
    seat.fallback !== null &&
      el("p.fallback", el("b", "Fallback to the standard sheet: "), seat.fallback),
    seat.motto && el("q", seat.motto),
    seat.notes && el("p.notes", seat.notes),
    seat.repairs.map((repair) => el("p.repair", el("b", "Repaired: "), repair)),
  );
}

function exchange(seat) {
  const folded = (title, text) => el("details.exchange", el("summary", title), el("pre", text));
  return [
    seat.brief && folded(`What ${seat.name} was told`, seat.brief),
    ...seat.replies.map((reply, index) => folded(`Reply ${index + 1} of ${seat.name}`, reply)),
  ];
}
