// The home page: the games, and the lists of tournaments and matches.
import { el } from "viewer/dom.js";
import { address, byId, call, guarded, matchLinks, showTrouble } from "./api.js";
import { setUpHosting } from "./hosting.js";
import { counted, matchOutcome, moment, tournamentState } from "./wording.js";

const PAGE = 50;
const TYPING_PAUSE = 200;

function row({ id, created, game }, who, state, last) {
  const firsts = [`${id}`, created ? moment(created) : "", game];
  return el(
    "tr",
    firsts.map((cell) => el("td.whole.dim", cell)),
    el("td.names", who),
    el("td.state", state),
    el("td.whole", last),
  );
}

const matchRow = (match) =>
  row(
    match,
    match.seats.map((seat) => seat.name).join(" vs "),
    matchOutcome(match),
    match.results && matchLinks(match),
  );

const tournamentRow = (each) =>
  row(
    each,
    el("a", { href: address(`tournaments/${each.id}`) }, each.name),
    tournamentState(each),
    counted(each.entrants.length, "entrant"),
  );

/** Give a function that lists afresh. An answer counts only if no later one was asked for. */
function paged(body, older, path, rowOf) {
  let [oldest, asked] = [0, 0];
  async function list(before) {
    const own = ++asked;
    const found = await call(`${path()}count=${PAGE}${before ? `&before=${before}` : ""}`);
    if (own !== asked) return;
    body[before ? "append" : "replaceChildren"](...found.map(rowOf));
    oldest = found.at(-1)?.id;
    older.hidden = found.length < PAGE;
    byId("none").hidden = byId("matches").rows.length > 0;
    byId("tournament-list").hidden = byId("tournaments").rows.length === 0;
  }
  older.onclick = guarded(() => list(oldest));
  return () => list().catch((error) => showTrouble(error.message));
}

const matchesPath = () => `api/matches?search=${encodeURIComponent(byId("search").value)}&`;
const listMatches = paged(byId("matches"), byId("older"), matchesPath, matchRow);
const listTournaments = paged(
  byId("tournaments"),
  byId("older-tournaments"),
  () => "api/tournaments?",
  tournamentRow,
);
const listAll = () => Promise.all([listMatches(), listTournaments()]);

let typing;
byId("search").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(listMatches, TYPING_PAUSE);
};
guarded(async () => {
  const games = await call("api/games");
  byId("games").append(
    ...games.map(({ name, title }) =>
      el(
        "div.panel",
        el("h2", title),
        el("a", { href: address(`editor?game=${name}`) }, `Write a ${name} sheet`),
      ),
    ),
  );
  setUpHosting(games, listAll);
  await listAll();
})();
