// The home page: the games, the matches, and the host's form.
import { el } from "viewer/dom.js";
import { byId, call, fillOptions, guarded } from "./api.js";

const PAGE = 50;
let oldest;

function outcome({ state, results, seats, error }) {
  if (state === "waiting")
    return `${seats.filter((seat) => seat.receipt).length} of ${seats.length} sheets are in`;
  if (!results) return error ?? "being played";
  const wins = seats.map((_, seat) => results.games.filter((game) => game.winner === seat).length);
  const who = results.winner === null ? "drawn" : `${seats[results.winner].name} won`;
  return `${who}, ${wins.sort((a, b) => b - a).join("-")}`;
}

function matchRow(match) {
  const links = [
    el("a", { href: `/matches/${match.id}` }, "Watch"),
    " · ",
    el(
      "a",
      { href: `/api/matches/${match.id}/replay`, download: `match-${match.id}.json` },
      "Replay",
    ),
  ];
  const names = match.seats.map((seat) => seat.name).join(" vs ");
  const cells = [`${match.id}`, match.game, names, outcome(match), match.results ? links : ""];
  return el(
    "tr",
    cells.map((cell) => el("td", cell)),
  );
}

async function listMatches(before) {
  const matches = await call(`/api/matches?count=${PAGE}${before ? `&before=${before}` : ""}`);
  byId("matches")[before ? "append" : "replaceChildren"](...matches.map(matchRow));
  oldest = matches.at(-1)?.id;
  byId("none").hidden = byId("matches").rows.length > 0;
  byId("older").hidden = matches.length < PAGE;
}

async function host() {
  const { game, seats, minutes, token } = Object.fromEntries(new FormData(byId("host")));
  const names = seats.split(",").map((name) => name.trim());
  const body = JSON.stringify({ game, seats: names, deadline_seconds: 60 * minutes });
  const made = await call("/api/matches", { body, token: token.trim() });
  byId("invitations").append(
    el("p", `Match ${made.id}. Send each seat its link, which is shown only now.`),
    ...made.seats.map(({ name, link }) =>
      el("p", `${name}: `, el("a", { href: link, target: "_blank" }, link)),
    ),
  );
  await listMatches();
}

byId("host").onsubmit = guarded(host);
byId("older").onclick = guarded(() => listMatches(oldest));
guarded(async () => {
  const games = await call("/api/games");
  byId("games").append(
    ...games.map(({ name, title }) =>
      el(
        "div.panel",
        el("h2", title),
        el("a", { href: `/editor?game=${name}` }, `Write a ${name} sheet`),
      ),
    ),
  );
  fillOptions(
    byId("host").game,
    games.map((game) => game.name),
  );
  await listMatches();
})();
