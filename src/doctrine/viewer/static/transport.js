// Play, step, speed, and the scrubber with its marks.
import { button, el, icon, setText, whenChanged, whole } from "viewer/dom.js";
import { SPEEDS } from "viewer/show.js";
import { ofSeat } from "viewer/teams.js";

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

  // A mark that lies ahead tells that something happens, and not to whom.
  const showMarks = whenChanged((game, told) => {
    const mark = (event, index) => {
      const label = `Round ${whole(event.round)}: ${index < told ? event.text : event.mark.label}`;
      const name = event.mark.weight === "pivotal" && el("span", event.mark.label);
      const node = button(`.mark.${event.mark.weight}`, label, () => show.seek(event.round), name);
      const holder = ofSeat(index < told ? event.seat : null, "div", node);
      holder.style.left = `${(100 * event.round) / Math.max(1, show.film.lastRound)}%`;
      return holder;
    };
    marks.replaceChildren(
      ...game.events.flatMap((event, index) => (event.mark ? mark(event, index) : [])),
    );
  });

  return () => {
    const { game, round, film } = show;
    Object.assign(scrubber, { max: film.lastRound, value: round });
    scrubber.style.setProperty("--played", `${(100 * round) / Math.max(1, film.lastRound)}%`);
    speed.value = show.speed;
    setText(clock, `Round ${whole(round)} / ${whole(film.lastRound)}`);
    showPlaying(show.playing);
    showMarks(game, game.events.filter((event) => event.round <= show.known).length);
  };
}
