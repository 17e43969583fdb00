// The panel about the unit that was clicked.
import { button, el, icon, setText, whenChanged, whole } from "viewer/dom.js";
import { fateOf } from "viewer/fate.js";
import { seatName } from "viewer/names.js";
import { badge } from "viewer/teams.js";

export function inspector(root, show, painter) {
  const [title, doing, facts, ways] = [el("h3"), el("p.doing"), el("dl"), el(".ways")];
  const follow = button(
    ".chip",
    "Follow it (F)",
    () => show.set({ following: !show.following }),
    "Follow",
  );
  const close = button(".quiet", "Close (Esc)", () => show.set({ selected: null }), icon("close"));
  root.append(el("header", title, follow, close), doing, facts, ways);

  function describe(unit) {
    const { seat } = show.teamOf(unit.side);
    const about = painter.describeUnit(unit, show);
    title.replaceChildren(badge(seat), about.title);
    return { ...about, seat };
  }

  function fillPresent(unit) {
    const about = describe(unit);
    const owner = about.seat === null ? [] : [["seat", seatName(show.match, about.seat)]];
    const rows = [...owner, ...about.rows];
    setText(doing, about.doing ?? "");
    facts.replaceChildren(...rows.flatMap(([name, value]) => [el("dt", name), el("dd", value)]));
    ways.replaceChildren();
  }

  function fillAbsent(film, key, { born, gone }, isAhead) {
    const way = (label, act) => button(".chip", label, act, label);
    film.peek(isAhead ? born : gone - 1, () => describe(film.units.get(key)));
    facts.replaceChildren();
    if (isAhead) {
      setText(doing, `Not on the board until round ${whole(born)}.`);
      return ways.replaceChildren(way("Go there", () => show.step(born - show.round)));
    }
    const { text, place, heir } = fateOf(key, gone, show, painter);
    setText(doing, `${text} in round ${whole(gone)}.`);
    ways.replaceChildren(way("See it", () => show.visit({ round: gone, place })));
    if (heir === undefined) return;
    const followOn = () => show.set({ selected: heir, following: true });
    ways.append(way("Follow it on its new side", followOn));
  }

  // An absent unit's panel is the same from round to round, and its buttons must stay put.
  const fill = whenChanged((film, key, round, life, isAhead) => {
    root.hidden = key === null;
    follow.hidden = round === null;
    if (life) fillAbsent(film, key, life, isAhead);
    else if (key !== null) fillPresent(show.unit);
  });

  // On a phone the panel may open below the screen.
  const bringIntoView = whenChanged((selected) => {
    if (selected !== null) requestAnimationFrame(() => root.scrollIntoView({ block: "nearest" }));
  });

  return () => {
    follow.ariaPressed = show.following;
    const { film, selected, round, unit } = show;
    const life = selected === null || unit ? null : film.lifeOf(selected);
    bringIntoView(selected);
    fill(film, selected, unit ? round : null, life, round < life?.born);
  };
}
