// The scoreboard, and the shares that make up the points.
import { el, percent, setText, whenChanged, whole } from "viewer/dom.js";
import { seatName, shortening } from "viewer/names.js";
import { ofSeat } from "viewer/teams.js";

export function standing(root, show, painter) {
  const { match } = show;
  const [status, shorten] = [el("p.status"), shortening(match)];
  const points = match.seats.map(() =>
    el("output.points", { title: "Points as things stand", ariaLive: "off" }),
  );
  const sides = match.seats.map(() => el("small.side", { title: "Its side in this game" }));
  const plates = match.seats.map((seat, index) =>
    ofSeat(
      index,
      ".plate",
      el(
        ".who",
        seatName(match, index),
        seat.fallback === null
          ? el("q", { title: seat.motto }, seat.motto)
          : el("em", "fallback sheet"),
      ),
      el(".tally", points[index], sides[index]),
    ),
  );
  root.append(el(".plates", plates), status);

  return () => {
    show.score.seats.forEach((seat, index) =>
      setText(points[index], whole(seat.points[show.round])),
    );
    show.game.sides.forEach((side, seat) => setText(sides[seat], match.sideNames[side]));
    const { text = "", alarm = false, isLong = false } = painter.status?.(show) ?? {};
    setText(status, shorten(text));
    status.classList.toggle("alarm", alarm);
    status.classList.toggle("long", isLong);
  };
}

export function shares(root, show) {
  let rows = [];

  const build = whenChanged((game) => {
    rows = game.scoreParts.map((name) => {
      const seats = show.match.seats.map((_, seat) => ofSeat(seat, "span"));
      return { name, weight: el("span.weight"), bars: seats };
    });
    root.hidden = rows.length === 0;
    root.replaceChildren(
      el("h2", "Shares of the points"),
      ...rows.map(({ name, weight, bars }) =>
        el(".share", el("p", name, weight), el(".bar", bars)),
      ),
    );
  });

  return () => {
    const { score, round } = show;
    build(show.game);
    rows.forEach(({ weight, bars }, part) => {
      setText(weight, `${whole(score.weights[part][round])} points`);
      bars.forEach((bar, seat) => {
        const share = score.seats[seat].parts[part].shares[round];
        bar.style.width = `${100 * share}%`;
        setText(bar, share >= 0.14 ? percent(share) : "");
      });
    });
  };
}
