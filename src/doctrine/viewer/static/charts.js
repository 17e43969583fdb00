// Each gauge over time, drawn only as far as the viewer knows. Pressing on a chart seeks.
import { el, setText, sharpen, whenChanged, whole } from "viewer/dom.js";
import { TEAMS, ofSeat } from "viewer/teams.js";

export function charts(root, show) {
  const all = show.match.scene.gauges.map((label, gauge) => chart(show, label, gauge));
  root.hidden = all.length === 0;
  root.append(...all.map(({ node }) => node));
  return () => all.forEach(({ update }) => update());
}

function chart(show, label, gauge) {
  const [canvas, cursor, ceiling] = [el("canvas"), el(".cursor"), el("small.ceiling")];
  const values = show.match.seats.map((_, seat) => ofSeat(seat, "b"));
  const plot = el(".plot", canvas, ceiling, cursor);
  const node = el("figure.chart", el("figcaption", el("span", label), values), plot);
  let size = [0, 0];

  const seekTo = (event) => show.seek((event.offsetX / size[0]) * show.film.lastRound);
  canvas.onclick = (event) => {
    seekTo(event);
    show.look();
  };
  canvas.onpointerdown = (event) => {
    if (event.pointerType === "mouse") canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (event.pointerType === "mouse" && canvas.hasPointerCapture(event.pointerId)) seekTo(event);
  };

  const redraw = whenChanged((score, known) => {
    const lines = score.seats.map((seat) => seat.gauges[gauge].subarray(0, known + 1));
    const top = Math.max(1, ...lines.map((line) => Math.max(...line)));
    setText(ceiling, whole(top));
    draw(canvas, size, lines, top, show);
  });

  function update() {
    const { score, round, film } = show;
    values.forEach((value, seat) => setText(value, whole(score.seats[seat].gauges[gauge][round])));
    cursor.style.left = `${(100 * round) / Math.max(1, film.lastRound)}%`;
    if (size[0]) redraw(score, show.known, size);
  }

  new ResizeObserver(() => {
    size = [plot.clientWidth, plot.clientHeight];
    sharpen(canvas, ...size);
    update();
  }).observe(plot);
  return { node, update };
}

function draw(canvas, [width, height], lines, top, { film, game, known }) {
  const context = canvas.getContext("2d");
  const ratio = canvas.width / width;
  const left = (round) => (round / Math.max(1, film.lastRound)) * width;
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.fillStyle = "#ffffff0d";
  context.fillRect(0, 0, left(known), height);
  context.fillStyle = "#ff5d6c";
  for (const { mark, round } of game.events) {
    if (mark?.weight === "pivotal" && round <= known) context.fillRect(left(round), 0, 1, height);
  }
  const stride = Math.max(1, Math.floor(film.lastRound / width));
  lines.forEach((line, seat) => {
    const reach = (round) =>
      context.lineTo(left(round), height - 2 - (Math.max(0, line[round]) / top) * (height - 5));
    context.beginPath();
    for (let round = 0; round < known; round += stride) reach(round);
    reach(known);
    context.setLineDash(TEAMS[seat].dash);
    Object.assign(context, { strokeStyle: TEAMS[seat].colour, lineWidth: 1.6, lineJoin: "round" });
    context.stroke();
  });
}
