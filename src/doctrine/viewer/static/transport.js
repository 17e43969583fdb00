// Play, step, speed, zoom, and the scrubber with its marks.
import { button, el, icon, setText, whenChanged, whole } from "viewer/dom.js";
import { SPEEDS } from "viewer/show.js";
import { paint } from "viewer/teams.js";

export function transport(root, show, board) {
  const play = button(".primary.play", "Play", () => show.toggle());
  const forward = button("", "", () => show.step(1));
  const scrubber = el("input", { type: "range", min: 0, ariaLabel: "Round" });
  const speed = el(
    "select",
    { ariaLabel: "Speed", title: "Speed (↑ ↓)" },
    SPEEDS.map((value) => el("option", { value }, `${value}×`)),
  );
  const [marks, clock] = [el(".marks"), el("span")];
  scrubber.oninput = () => show.seek(scrubber.valueAsNumber);
  speed.onchange = () => show.set({ speed: Number(speed.value) });
  root.append(
    el(
      ".buttons",
      button("", "Back a round (←)", () => show.step(-1), icon("back")),
      play,
      forward,
    ),
    el(".scrubber", marks, scrubber),
    el("p.clock", "Round ", clock),
    speed,
    el(
      ".buttons.zooming",
      button("", "Zoom in (+)", () => board.zoom(1), icon("plus")),
      button("", "Zoom out (-)", () => board.zoom(-1), icon("minus")),
      button("", "Whole board (0)", () => board.fit(), icon("fit")),
    ),
  );

  // After the last round, the next thing to see is the end card.
  const showForward = whenChanged((cardIsNext) => {
    forward.replaceChildren(icon(cardIsNext ? "flag" : "forward"));
    forward.title = forward.ariaLabel = cardIsNext ? "Show the end card (End)" : "On a round (→)";
    forward.classList.toggle("inviting", cardIsNext);
  });

  const showPlaying = whenChanged((playing) => {
    play.replaceChildren(icon(playing ? "pause" : "play"));
    play.ariaLabel = playing ? "Pause" : "Play";
    play.title = `${play.ariaLabel} (space)`;
  });

  let marked = [];
  const placeMarks = whenChanged((game) => {
    const { lastRound } = show.film;
    marked = game.events.map((event) => {
      if (!event.mark || event.round > lastRound) return null;
      const name = event.mark.weight === "pivotal" && el("span", event.mark.label);
      const node = button(`.mark.${event.mark.weight}`, "", () => show.visit(event), name);
      const holder = el("div", node);
      holder.style.setProperty("--at", event.round / Math.max(1, lastRound));
      return { event, node, holder, told: null };
    });
    marks.replaceChildren(...marked.flatMap((mark) => mark?.holder ?? []));
  });

  // A mark that lies ahead tells that something happens, and not to whom.
  function tellMark(mark) {
    const { event, node } = mark;
    const told = event.round <= show.known;
    if (told === mark.told) return;
    mark.told = told;
    node.title =
      node.ariaLabel = `Round ${whole(event.round)}: ${told ? event.text : event.mark.label}`;
    paint(node, told ? event.seat : null);
  }

  return () => {
    const { game, round, film } = show;
    Object.assign(scrubber, { max: film.lastRound, value: round });
    scrubber.style.setProperty("--played", `${(100 * round) / Math.max(1, film.lastRound)}%`);
    speed.value = show.speed;
    setText(clock, `${whole(round)} / ${whole(film.lastRound)}`);
    showPlaying(show.playing);
    showForward(show.atEnd && show.cardClosed);
    placeMarks(game);
    for (const mark of marked) if (mark) tellMark(mark);
  };
}
