// The events so far, newest first. Each is a way back to its round and place.
import { button, el, whenChanged, whole } from "viewer/dom.js";
import { badge } from "viewer/teams.js";

export function feed(root, show) {
  const list = el("ol");
  let items = [];
  root.append(el("h2", "Events"), list);

  const build = whenChanged((game) => {
    items = game.events.map((event) => {
      const go = () => show.visit(event);
      const label = `Go to round ${event.round}: ${event.text}`;
      const parts = [el("time", whole(event.round)), badge(event.seat), el("span", event.text)];
      return el(`li.${event.mark?.weight ?? "minor"}`, button("", label, go, parts));
    });
  });

  const listKnown = whenChanged((game, known) => {
    const map = el("li.map.dim", `The map is ${game.map}: ${game.card}.`);
    list.replaceChildren(...items.slice(0, known).reverse(), map);
  });

  const fill = whenChanged((game, known, past) => {
    items.forEach((item, index) => item.classList.toggle("later", index >= past));
    listKnown(game, known);
    if (past > 0) list.scrollTop = items[past - 1].offsetTop - list.clientHeight / 2;
  });

  return () => {
    const upTo = (round) => show.game.events.filter((event) => event.round <= round).length;
    build(show.game);
    fill(show.game, upTo(show.known), upTo(show.round));
  };
}
