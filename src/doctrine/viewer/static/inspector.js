// The panel about the unit that was clicked.
import { button, el, icon, setText, whenChanged } from "viewer/dom.js";
import { badge } from "viewer/teams.js";

export function inspector(root, show, painter) {
  const [title, doing, facts] = [el("h3"), el("p.doing"), el("dl")];
  const follow = button(
    ".chip",
    "Follow it (F)",
    () => show.set({ following: !show.following }),
    "Follow",
  );
  const close = button(".quiet", "Close (Esc)", () => show.set({ selected: null }), icon("close"));
  root.append(el("header", title, follow, close), doing, facts);

  const fill = whenChanged((_film, selected) => {
    root.hidden = selected === null;
    if (root.hidden) return;
    const { unit } = show;
    if (!unit) {
      setText(doing, "Not on the board in this round.");
      return facts.replaceChildren();
    }
    const about = painter.describeUnit(unit, show);
    const { seat } = show.teamOf(unit.side);
    const rows =
      seat === null ? about.rows : [["seat", show.match.seats[seat].name], ...about.rows];
    title.replaceChildren(badge(seat), about.title);
    setText(doing, about.doing ?? "");
    facts.replaceChildren(...rows.flatMap(([name, value]) => [el("dt", name), el("dd", value)]));
  });

  // On a phone the panel may open below the screen.
  const bringIntoView = whenChanged((selected) => {
    if (selected !== null) requestAnimationFrame(() => root.scrollIntoView({ block: "nearest" }));
  });

  return () => {
    follow.ariaPressed = show.following;
    bringIntoView(show.selected);
    fill(show.film, show.selected, show.round);
  };
}
