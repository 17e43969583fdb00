// Play, step, speed, and the scrubber with its marks.
import { button, el, icon, setText, whenChanged, whole } from "viewer/dom.js";
import { SPEEDS } from "viewer/show.js";
import { paint } from "viewer/teams.js";

export function transport(root, show) {
  const play = button(".primary.play", "Play", () => show.toggle());
  const scrubber = el("input", { type: "range", min: 0, ariaLabel: "Round" });
  const speed = el(
    "select",
    { ariaLabel: "Speed", title: "Speed (↑ ↓)" },
    SPEEDS.map((value) => el("option", { value }, `${value}×`)),
  );
  const [marks, clock] = [el(".marks"), el("p.clock")];
  scrubber.oninput = () => show.seek(scrubber.valueAsNumber);
  speed.onchange = () => show.set({ speed: Number(speed.value) });
  root.append(
    el(
      ".buttons",
      button("", "Back a round (←)", () => show.step(-1), icon("back")),
      play,
      button("", "On a round (→)", () => show.step(1), icon("forward")),
    ),
    el(".scrubber", marks, scrubber),
    clock,
    speed,
  );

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
      const node = button(`.mark.${event.mark.weight}`, "", () => show.seek(event.round), name);
      const holder = el("div", node);
      holder.style.left = `${(100 * event.round) / Math.max(1, lastRound)}%`;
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
    setText(clock, `Round ${whole(round)} / ${whole(film.lastRound)}`);
    showPlaying(show.playing);
    placeMarks(game);
    for (const mark of marked) if (mark) tellMark(mark);
  };
}
